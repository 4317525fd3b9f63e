// Builtins on numbers. An integer with a width wraps at that width. One without, such as a
// literal, is exact until it meets one that has, and must then fit it.
#include "eval/builtins.h"
#include "eval/floats.h"
#include "ir/instruction.h"
#include "support/limits.h"

#include <math.h>

static unsigned own_width(Datum datum) {
    return datum.kind == DATUM_INTEGER ? datum.bits.width : datum.kind == DATUM_BOOLEAN;
}

bool datums_to_common_bits(Arena *arena, Datum a, Datum b, Bits *x, Bits *y) {
    if (a.kind == DATUM_INTEGER && b.kind == DATUM_INTEGER) {
        *x = a.bits;
        *y = b.bits;
        return x->width == y->width;
    }
    unsigned width = own_width(a) ? own_width(a) : own_width(b);
    if (!width && a.kind == DATUM_NUMBER && b.kind == DATUM_NUMBER)
        width = a.bits.width > b.bits.width ? a.bits.width : b.bits.width;
    return datum_to_bits(arena, a, width, x) && datum_to_bits(arena, b, width, y);
}

static Datum sized(Bits bits) {
    return (Datum){DATUM_INTEGER, .bits = bits};
}

static Datum exact(Arena *arena, Bits bits) {
    return (Datum){DATUM_NUMBER, .bits = bits_resize(arena, bits, bits_signed_width(bits), true)};
}

static bool is_negative_number(Datum datum) {
    return datum.kind == DATUM_NUMBER && bits_is_negative(datum.bits);
}

// A negative number has no unsigned reading until it has a width, so it takes that of its place.
static Datum as_unsigned(const Call *call, Datum datum) {
    Bits bits;
    if (!is_negative_number(datum))
        return datum;
    return datum_to_bits(call->arena, datum, call->width, &bits) ? sized(bits) : UNDEFINED;
}

static Datum float_argument(const Call *call, size_t index) {
    return datum_among_floats(call->term->parts[index], call->arguments[index]);
}

static Datum exact_arithmetic(Arena *arena, IrOpcode opcode, Datum a, Datum b) {
    uint64_t shift = 0;
    if ((opcode == IR_SHL || opcode == IR_LSHR || opcode == IR_ASHR) && !datum_to_index(b, &shift))
        return UNDEFINED;
    if (shift > LIMIT_INTEGER_BITS || a.bits.width + b.bits.width > 2 * LIMIT_INTEGER_BITS)
        return UNDEFINED;
    unsigned width = a.bits.width + b.bits.width + (unsigned)shift + 1; // so that nothing wraps
    Bits result;
    if (!bits_binary(arena, opcode, 0, bits_resize(arena, a.bits, width, true),
                     bits_resize(arena, b.bits, width, true), &result))
        return UNDEFINED;
    return exact(arena, result);
}

static Datum arithmetic(const Call *call, IrOpcode opcode, Datum a, Datum b) {
    if (a.kind == DATUM_NUMBER && b.kind == DATUM_NUMBER &&
        (opcode == IR_LSHR || opcode == IR_UDIV || opcode == IR_UREM)) {
        a = as_unsigned(call, a);
        b = as_unsigned(call, b);
    }
    if (a.kind == DATUM_NUMBER && b.kind == DATUM_NUMBER)
        return exact_arithmetic(call->arena, opcode, a, b);
    Bits x, y;
    bool defined = datums_to_common_bits(call->arena, a, b, &x, &y) &&
                   bits_binary(call->arena, opcode, 0, x, y, &x);
    return defined ? sized(x) : UNDEFINED;
}

static Datum binary(const Call *call) {
    if (datum_is_floating(call->arguments[0]) || datum_is_floating(call->arguments[1]) ||
        call->code == IR_FDIV)
        return float_arithmetic(call->environment, (IrOpcode)call->code, float_argument(call, 0),
                                float_argument(call, 1));
    return arithmetic(call, (IrOpcode)call->code, call->arguments[0], call->arguments[1]);
}

static Datum negate(const Call *call) {
    Datum a = call->arguments[0];
    return datum_is_floating(a) ? float_negate(call->arena, a)
                                : arithmetic(call, IR_SUB, datum_number(0), a);
}

static Datum invert(const Call *call) {
    return arithmetic(call, IR_XOR, call->arguments[0], datum_number(-1));
}

static Datum negation(const Call *call) {
    return datum_boolean(!datum_is_true(call->arguments[0]));
}

static Datum equality(const Call *call) {
    Datum a = call->arguments[0], b = call->arguments[1];
    if ((call->term->parts[0]->float_format || call->term->parts[1]->float_format) &&
        (datum_is_floating(datum_unwrapped(a)) || datum_is_floating(datum_unwrapped(b)))) {
        a = float_argument(call, 0);
        b = float_argument(call, 1);
    }
    Datum equal = datum_equal(call->arena, a, b);
    return equal.kind ? datum_boolean(equal.boolean == (call->code == IR_EQ)) : equal;
}

static Datum order(const Call *call, IrQualifier predicate, Datum a, Datum b) {
    bool is_unsigned = predicate >= IR_UGT && predicate <= IR_ULE;
    if (is_unsigned && a.kind == DATUM_NUMBER && b.kind == DATUM_NUMBER &&
        (is_negative_number(a) || is_negative_number(b)))
        return UNDEFINED;
    Bits x, y;
    return datums_to_common_bits(call->arena, a, b, &x, &y)
               ? datum_boolean(bits_compare(predicate, x, y))
               : UNDEFINED;
}

static Datum comparison(const Call *call) {
    return order(call, call->code, call->arguments[0], call->arguments[1]);
}

static IrQualifier predicate_named(const Call *call, IrOpcode *opcode) {
    const char *name = arena_strndup(call->arena, call->arguments[0].string.bytes,
                                     call->arguments[0].string.length);
    if (ir_qualifier_named(*opcode, name) == IR_NO_QUALIFIER)
        *opcode = IR_FCMP;
    return ir_qualifier_named(*opcode, name);
}

static Datum compare(const Call *call) {
    bool is_real = datum_is_floating(call->arguments[1]) || datum_is_floating(call->arguments[2]);
    IrOpcode opcode = is_real ? IR_FCMP : IR_ICMP;
    IrQualifier predicate = predicate_named(call, &opcode);
    if (predicate == IR_NO_QUALIFIER)
        return UNDEFINED;
    if (opcode == IR_ICMP)
        return order(call, predicate, call->arguments[1], call->arguments[2]);
    return float_compare(call->arena, predicate, float_argument(call, 1), float_argument(call, 2));
}

enum { SWAPPED, INVERSE, IS_SIGNED, IS_UNSIGNED, IS_EQUALITY };

static Datum of_predicate(const Call *call) {
    // ult and its kin are predicates of fcmp too, with other inverses.
    bool matched_float = false;
    const Rule *rule = call->environment->rule;
    const Term *argument = call->term->parts[0];
    for (size_t i = 0; argument->kind == TERM_VARIABLE && i < rule->variables.count; i++) {
        const Term *line = rule->variables.items[i].definition;
        const Term *bound =
            line && line->kind == TERM_OPERATION ? line->operation->qualifier_term : NULL;
        if (bound && bound->kind == TERM_VARIABLE && bound->slot == argument->slot &&
            call->environment->slots[i].kind == DATUM_VALUE)
            matched_float = ir_opcode(call->environment->slots[i].value) == IR_FCMP;
    }
    IrOpcode opcode = matched_float ? IR_FCMP : IR_ICMP;
    IrQualifier predicate = predicate_named(call, &opcode);
    if (predicate == IR_NO_QUALIFIER)
        return UNDEFINED;
    switch (call->code) {
    case SWAPPED: return datum_string(ir_qualifier_name(opcode, ir_predicate_swapped(predicate)));
    case INVERSE: return datum_string(ir_qualifier_name(opcode, ir_predicate_inverse(predicate)));
    case IS_SIGNED: return datum_boolean(predicate >= IR_SGT);
    case IS_UNSIGNED: return datum_boolean(predicate >= IR_UGT && predicate <= IR_ULE);
    default: return datum_boolean(predicate == IR_EQ || predicate == IR_NE);
    }
}

static Datum extreme(const Call *call) {
    Datum a = call->arguments[0], b = call->arguments[1],
          first_wins = order(call, call->code, a, b);
    if (!first_wins.kind)
        return UNDEFINED;
    // Adding the other's zero gives a bare number the other's width.
    Datum winner = first_wins.boolean ? a : b, loser = first_wins.boolean ? b : a;
    return arithmetic(call, IR_ADD, winner, arithmetic(call, IR_XOR, loser, loser));
}

static Datum absolute(const Call *call) {
    Datum a = call->arguments[0];
    bool negative = a.kind == DATUM_FLOAT  ? ir_float_is_negative(a.value)
                    : a.kind == DATUM_REAL ? signbit(a.real)
                                           : bits_is_negative(a.bits);
    return negative ? negate(call) : a;
}

enum { LOG2, LEADING_ZEROS, TRAILING_ZEROS, POPULATION, IS_POWER_OF_2, IS_MASK };

static Datum count_bits(const Call *call) {
    Datum a = as_unsigned(call, call->arguments[0]);
    if (a.kind != DATUM_NUMBER && a.kind != DATUM_INTEGER)
        return UNDEFINED;
    unsigned ones = bits_population(a.bits), leading = bits_leading_zeros(a.bits), count;
    switch (call->code) {
    case IS_POWER_OF_2: return datum_boolean(ones == 1);
    case IS_MASK: return datum_boolean(ones && ones + leading == a.bits.width);
    case LOG2: count = a.bits.width - leading - 1; break;
    case LEADING_ZEROS: count = leading; break;
    case TRAILING_ZEROS: count = bits_trailing_zeros(a.bits); break;
    default: count = ones; break;
    }
    bool needs_width = call->code == LEADING_ZEROS || (!ones && call->code == TRAILING_ZEROS);
    if ((!ones && call->code == LOG2) || (needs_width && a.kind == DATUM_NUMBER))
        return UNDEFINED;
    return a.kind == DATUM_NUMBER ? datum_number(count)
                                  : sized(bits_from_int(call->arena, a.bits.width, count));
}

static Datum resize(const Call *call) {
    Datum a = call->arguments[0];
    IrType type = call->arguments[1].type;
    unsigned width = ir_type_width(type);
    if (datum_is_floating(a) || ir_scalar_kind(type) != IR_TYPE_INTEGER ||
        (a.kind == DATUM_INTEGER &&
         (call->code == IR_TRUNC ? width > a.bits.width : width < a.bits.width)))
        return UNDEFINED;
    return sized(
        bits_resize(call->arena, a.bits, width, call->code == IR_SEXT || a.kind == DATUM_NUMBER));
}

static Datum without_width(const Call *call) {
    Datum a = call->arguments[0];
    if (a.kind != DATUM_INTEGER)
        return a;
    return exact(call->arena,
                 bits_resize(call->arena, a.bits, a.bits.width + 1, call->code == IR_SEXT));
}

// The code is the sign bit's value, with the other bits its opposite.
static Datum signed_limit(const Call *call) {
    IrType type = call->arguments[0].type;
    if (ir_scalar_kind(type) != IR_TYPE_INTEGER)
        return UNDEFINED;
    Datum ones = sized(bits_from_int(call->arena, ir_type_width(type), -1));
    Datum most = ones.bits.width == 1 ? sized((Bits){1, .word = 0})
                                      : arithmetic(call, IR_LSHR, ones, datum_number(1));
    return call->code ? arithmetic(call, IR_XOR, most, ones) : most;
}

static Datum overflows(const Call *call) {
    Bits x, y;
    if ((!own_width(call->arguments[0]) && !own_width(call->arguments[1])) ||
        !datums_to_common_bits(call->arena, call->arguments[0], call->arguments[1], &x, &y))
        return UNDEFINED;
    return datum_boolean(!bits_binary(call->arena, OVERFLOW_OPCODE(call->code),
                                      OVERFLOW_FLAG(call->code), x, y, &x));
}

static Datum greatest_common_divisor(const Call *call) {
    Datum a = call->arguments[0], b = call->arguments[1];
    if (call->code &&
        !datum_is_floating(b)) { // an offset counts by its size, and has no say in the width
        Datum offset =
            without_width(&(Call){.arena = call->arena, .code = IR_SEXT, .arguments = &b});
        b = absolute(&(Call){.arena = call->arena, .arguments = &offset});
    }
    if (datum_is_floating(a) || datum_is_floating(b) || is_negative_number(a) ||
        is_negative_number(b))
        return UNDEFINED;
    while (datum_is_true(b)) {
        Datum remainder = arithmetic(call, IR_UREM, a, b);
        if (!remainder.kind)
            return UNDEFINED;
        a = b;
        b = remainder;
    }
    return a;
}

const Builtin arithmetic_builtins[] = {
#define ARITHMETIC(id, ...) {BUILTIN_##id, __VA_ARGS__},
#include "eval/builtins.def"
    {0}};
