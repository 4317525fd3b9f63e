// Small pieces of SMT-LIB.
#include "prove/encoder.h"

Symbol obstruct(Encoder *encoder, Obstacle obstacle, const char *format, ...) {
    if (!encoder->obstacle) {
        va_list args;
        va_start(args, format);
        encoder->obstacle = obstacle;
        encoder->reason = arena_vprintf(encoder->arena, format, args);
        va_end(args);
        encoder->script_before_obstacle = encoder->script.length;
        encoder->applied_before_obstacle = SMT("(and %s %s)", encoder->assumed, encoder->applies);
    }
    return (Symbol){"#b0", 1, false, "false"};
}

const Symbol *recall(const Encoder *encoder, const void *question, int slot) {
    for (size_t i = 0; i < encoder->known.count; i++)
        if (encoder->known.items[i].question == question && encoder->known.items[i].slot == slot)
            return &encoder->known.items[i].answer;
    return NULL;
}

Symbol remember(Encoder *encoder, const void *question, int slot, Symbol answer) {
    arena_push(encoder->arena, &encoder->known, (Known){question, slot, answer});
    return answer;
}

static Formula sort_of(Encoder *encoder, unsigned width) {
    return width ? SMT("(_ BitVec %u)", width) : "Bool";
}

static Formula define(Encoder *encoder, unsigned width, Formula body) {
    if (body[0] != '(')
        return body;
    unsigned name = encoder->names++;
    text_printf(&encoder->script, "(define-fun t%u (%s) %s %s)\n", name,
                encoder->undef_bits ? SMT("(u %s)", sort_of(encoder, encoder->undef_bits)) : "",
                sort_of(encoder, width), body);
    return encoder->undef_bits ? SMT("(t%u u)", name) : SMT("t%u", name);
}

Formula define_bits(Encoder *encoder, unsigned width, Formula body) {
    return define(encoder, width, body);
}

Formula define_truth(Encoder *encoder, Formula body) {
    return define(encoder, 0, body);
}

Formula fresh_bits(Encoder *encoder, unsigned width) {
    text_printf(&encoder->script, "(declare-const v%u %s)\n", encoder->names,
                sort_of(encoder, width));
    return SMT("v%u", encoder->names++);
}

Formula fresh_truth(Encoder *encoder) {
    return fresh_bits(encoder, 0);
}

Formula literal(Encoder *encoder, Bits bits) {
    return SMT("(_ bv%s %u)", bits_text(encoder->arena, bits, false), bits.width);
}

Formula small(Encoder *encoder, unsigned width, int64_t number) {
    return literal(encoder, bits_from_int(encoder->arena, width, number));
}

Formula either(Encoder *encoder, Formula a, Formula b) {
    return string_is(a, "false")   ? b
           : string_is(b, "false") ? a
                                   : define_truth(encoder, SMT("(or %s %s)", a, b));
}

Formula both(Encoder *encoder, Formula a, Formula b) {
    if (string_is(a, "false") || string_is(b, "false"))
        return "false";
    return string_is(a, "true")   ? b
           : string_is(b, "true") ? a
                                  : define_truth(encoder, SMT("(and %s %s)", a, b));
}

Formula resized(Encoder *encoder, Symbol symbol, unsigned width, bool is_signed) {
    if (width <= symbol.width)
        return width == symbol.width ? symbol.bits
                                     : SMT("((_ extract %u 0) %s)", width - 1, symbol.bits);
    return SMT("((_ %s_extend %u) %s)", is_signed ? "sign" : "zero", width - symbol.width,
               symbol.bits);
}

Formula is_set(Encoder *encoder, Symbol symbol) {
    return SMT("(distinct %s %s)", symbol.bits, small(encoder, symbol.width, 0));
}

Symbol from_truth(Encoder *encoder, Formula truth, Formula absent) {
    return (Symbol){define_bits(encoder, 1, SMT("(ite %s #b1 #b0)", truth)), 1, false, absent};
}
