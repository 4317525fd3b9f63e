// Small pieces of SMT-LIB. Equal terms get one name, so that what both sides of a rule compute
// alike costs the solver nothing.
#include "prove/encoder.h"

Symbol obstruct(Encoder *encoder, Obstacle obstacle, const char *format, ...) {
    if (!encoder->obstacle) {
        va_list args;
        va_start(args, format);
        encoder->obstacle = obstacle;
        encoder->reason = arena_vprintf(encoder->arena, format, args);
        va_end(args);
        encoder->reached = SMT("(and %s %s)", encoder->assumed, encoder->applies);
    }
    return (Symbol){"#b0", 1, false, "false"};
}

void assume(Encoder *encoder, Formula fact) {
    if (depends_on_choices(fact))
        obstruct(encoder, OUT_OF_SCOPE, "it asks about a value that the match is free to choose");
    encoder->assumed = both(encoder, encoder->assumed, fact);
}

void rest_on(Encoder *encoder, const char *assumption) {
    if (!strings_contain(&encoder->assumptions, assumption))
        arena_push(encoder->arena, &encoder->assumptions, assumption);
}

void trust_only(Encoder *encoder, Formula condition, const char *otherwise) {
    encoder->trusted = both(encoder, encoder->trusted, condition);
    encoder->distrust = otherwise;
}

void prefer(Encoder *encoder, Formula condition) {
    if (!encoder->obstacle && !depends_on_choices(condition))
        arena_push(encoder->arena, &encoder->preferences, condition);
}

void fail_if(Encoder *encoder, Formula condition) {
    *encoder->fails = either(encoder, *encoder->fails, condition);
}

void demand(Encoder *encoder, Formula condition, const char *otherwise) {
    if (encoder->piece) {
        assume(encoder, condition);
        return;
    }
    encoder->ill_formed = either(encoder, encoder->ill_formed, negation(encoder, condition));
    encoder->ill_formed_reason = otherwise;
}

static bool is_constant_truth(Formula truth) {
    return string_is(truth, "true") || string_is(truth, "false");
}

bool decide(Encoder *encoder, Formula truth) {
    if (is_constant_truth(truth) || encoder->obstacle)
        return truth[0] == 't';
    Slice key = slice_of(SMT("decision %s", truth));
    Formula answer = string_map_get(&encoder->memos, key);
    if (!answer) {
        answer = odometer_pick(encoder->odometer, 2) ? "false" : "true";
        string_map_put(&encoder->memos, key, (void *)answer);
        encoder->applies =
            both(encoder, encoder->applies, answer[0] == 't' ? truth : negation(encoder, truth));
    }
    return answer[0] == 't';
}

bool depends_on_choices(Formula formula) {
    return strchr(formula, '?') != NULL;
}

static const char *sort_of(Encoder *encoder, unsigned width) {
    return width ? SMT("(_ BitVec %u)", width) : "Bool";
}

Formula define(Encoder *encoder, const char *sort, Formula body) {
    bool is_short = body[0] != '(' || body[1] == '_'; // a name or a literal
    if (is_short || encoder->obstacle)
        return body;
    Formula name = string_map_get(&encoder->names_of_bodies, slice_of(body));
    if (name)
        return name;
    name = SMT("%c%u", depends_on_choices(body) ? '?' : 't', encoder->names++);
    arena_push(encoder->arena, &encoder->definitions, (Definition){name, body, sort});
    string_map_put(&encoder->names_of_bodies, slice_of(body), (void *)name);
    return name;
}

Formula define_bits(Encoder *encoder, unsigned width, Formula body) {
    return encoder->obstacle ? "#b0" : define(encoder, sort_of(encoder, width), body);
}

Formula define_truth(Encoder *encoder, Formula body) {
    return define_bits(encoder, 0, body);
}

Formula fresh_bits(Encoder *encoder, unsigned width) {
    Formula name = SMT("v%u", encoder->names++);
    text_printf(&encoder->declarations, "(declare-const %s %s)\n", name, sort_of(encoder, width));
    arena_push(encoder->arena, &encoder->unknowns, name);
    return name;
}

Formula fresh_truth(Encoder *encoder) {
    return fresh_bits(encoder, 0);
}

Formula named_unknown(Encoder *encoder, const char *name, unsigned width) {
    Formula unknown = string_map_get(&encoder->memos, slice_of(name));
    if (!unknown)
        string_map_put(&encoder->memos, slice_of(name),
                       (void *)(unknown = fresh_bits(encoder, width)));
    return unknown;
}

// A new unknown, unless the key equals an earlier one.
Formula applied(Encoder *encoder, const char *function, Formula key, unsigned width) {
    if (depends_on_choices(key))
        obstruct(encoder, OUT_OF_SCOPE, "%s depends on a value that the match is free to choose",
                 function);
    const Application *earlier = encoder->applications.items;
    for (size_t i = 0; i < encoder->applications.count; i++)
        if (string_is(earlier[i].function, function) && string_is(earlier[i].key, key))
            return earlier[i].result;
    Formula result = fresh_bits(encoder, width);
    for (size_t i = 0; i < encoder->applications.count; i++)
        if (string_is(earlier[i].function, function))
            result = if_else(encoder, equal(encoder, key, earlier[i].key), width, earlier[i].result,
                             result);
    arena_push(encoder->arena, &encoder->applications, (Application){function, key, result});
    return result;
}

static Formula are_all_equal(Encoder *encoder, const Costly *a, const Costly *b, bool swapped) {
    Formula holds = "true";
    for (size_t i = 0; i < COUNT_OF(a->operands) && a->operands[i]; i++)
        holds = both(encoder, holds,
                     equal(encoder, a->operands[i], b->operands[i < 2 ? i ^ swapped : i]));
    return holds;
}

void note_costly(Encoder *encoder, Costly costly, bool commutes) {
    enum { MOST_COSTLY = 16 };
    for (size_t i = 0; i < encoder->costly.count; i++)
        if (string_is(encoder->costly.items[i].result, costly.result) || i + 1 == MOST_COSTLY)
            return;
    for (size_t i = 0; i < encoder->costly.count; i++) {
        const Costly *other = &encoder->costly.items[i];
        if (!string_is(other->operation, costly.operation))
            continue;
        Formula alike = either(encoder, are_all_equal(encoder, &costly, other, false),
                               are_all_equal(encoder, &costly, other, commutes));
        encoder->lemmas = both(encoder, encoder->lemmas,
                               either(encoder, negation(encoder, alike),
                                      equal(encoder, costly.result, other->result)));
    }
    arena_push(encoder->arena, &encoder->costly, costly);
}

Formula literal(Encoder *encoder, Bits bits) {
    return SMT("(_ bv%s %u)", bits_text(encoder->arena, bits, false), bits.width);
}

Formula small(Encoder *encoder, unsigned width, int64_t number) {
    return literal(encoder, bits_from_int(encoder->arena, width, number));
}

Formula either(Encoder *encoder, Formula a, Formula b) {
    if (string_is(a, "true") || string_is(b, "false") || string_is(a, b))
        return a;
    return string_is(b, "true") || string_is(a, "false")
               ? b
               : define_truth(encoder, SMT("(or %s %s)", a, b));
}

Formula both(Encoder *encoder, Formula a, Formula b) {
    if (string_is(a, "false") || string_is(b, "true") || string_is(a, b))
        return a;
    return string_is(b, "false") || string_is(a, "true")
               ? b
               : define_truth(encoder, SMT("(and %s %s)", a, b));
}

Formula negation(Encoder *encoder, Formula a) {
    return !is_constant_truth(a) ? SMT("(not %s)", a) : a[0] == 't' ? "false" : "true";
}

Formula equal(Encoder *encoder, Formula a, Formula b) {
    if (string_is(a, b))
        return "true";
    return string_starts_with(a, "(_ bv") && string_starts_with(b, "(_ bv")
               ? "false"
               : SMT("(= %s %s)", a, b);
}

Formula if_else(Encoder *encoder, Formula condition, unsigned width, Formula a, Formula b) {
    if (is_constant_truth(condition) || string_is(a, b))
        return condition[0] == 'f' ? b : a;
    return define_bits(encoder, width, SMT("(ite %s %s %s)", condition, a, b));
}

Formula bits_at(Encoder *encoder, Formula bits, unsigned low, unsigned width) {
    return SMT("((_ extract %u %u) %s)", low + width - 1, low, bits);
}

Formula resized(Encoder *encoder, Symbol symbol, unsigned width, bool is_signed) {
    if (width <= symbol.width)
        return width == symbol.width ? symbol.bits : bits_at(encoder, symbol.bits, 0, width);
    return SMT("((_ %s_extend %u) %s)", is_signed ? "sign" : "zero", width - symbol.width,
               symbol.bits);
}

Formula is_set(Encoder *encoder, Symbol symbol) {
    return negation(encoder, is_number(encoder, symbol, 0));
}

Formula is_number(Encoder *encoder, Symbol symbol, uint64_t number) {
    if (symbol.width < 64 && number >> symbol.width)
        return "false";
    return equal(encoder, symbol.bits, small(encoder, symbol.width, (int64_t)number));
}

Symbol from_truth(Encoder *encoder, Formula truth, Formula absent) {
    return (Symbol){if_else(encoder, truth, 1, "(_ bv1 1)", "(_ bv0 1)"), 1, false, absent};
}
