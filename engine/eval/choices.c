// Builtins that choose among their arguments, or read a number from text.
#include "eval/builtins.h"

static Datum part(const Call *call, size_t index, unsigned width) {
    return evaluate(call->environment, call->term->parts[index], width);
}

static bool are_equal(const Call *call, Datum a, Datum b) {
    return datum_is_true(datum_equal(call->arena, a, b));
}

static Datum is_among(const Call *call) {
    for (size_t i = 1; i < call->term->count; i++)
        if (are_equal(call, call->arguments[0], call->arguments[i]))
            return datum_boolean(true);
    return datum_boolean(false);
}

static Datum choose(const Call *call) {
    Datum condition = part(call, 0, 0);
    return condition.kind ? part(call, datum_is_true(condition) ? 1 : 2, call->width) : UNDEFINED;
}

// Its parts are the key, each entry's key and value, and perhaps a default.
static Datum lookup(const Call *call) {
    Datum key = part(call, 0, 0);
    size_t count = call->term->count, at = 1;
    while (key.kind && at + 1 < count && !are_equal(call, key, part(call, at, 0)))
        at += 2;
    return key.kind && at < count ? part(call, at + (at + 1 < count), call->width) : UNDEFINED;
}

static Datum number(const Call *call) {
    enum { LONGEST = 256 };
    Slice string = call->arguments[0].string;
    const char *text = arena_strndup(call->arena, string.bytes, string.length);
    bool is_negative = text[0] == '-', is_hex = string_starts_with(text + is_negative, "0x");
    const char *digits = text + is_negative + (is_hex ? 2 : 0), *end = text + string.length;
    size_t length = strspn(digits, is_hex ? "0123456789abcdefABCDEF" : "0123456789");
    if (!length || string.length > LONGEST)
        return UNDEFINED;
    const char *rest = digits + length;
    if (rest == end) {
        Bits bits = bits_parse(call->arena, (Slice){digits, length}, is_hex ? 16 : 10);
        if (is_negative)
            bits_binary(call->arena, IR_SUB, 0, bits_from_int(call->arena, bits.width, 0), bits,
                        &bits);
        return (Datum){DATUM_NUMBER,
                       .bits = bits_resize(call->arena, bits, bits_signed_width(bits), true)};
    }
    bool is_decimal = !is_hex && *rest == '.' && rest + 1 + strspn(rest + 1, "0123456789") == end;
    double real = is_decimal ? parse_real(text) : 0;
    return is_decimal ? (Datum){DATUM_REAL, .real = real, .digits = real != 0 ? text : NULL}
                      : UNDEFINED;
}

const Builtin choice_builtins[] = {
#define CHOICE(id, ...) {BUILTIN_##id, __VA_ARGS__},
#include "eval/builtins.def"
    {0}};
