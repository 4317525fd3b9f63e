#include "eval/floats.h"

enum { DOUBLE_PRECISION = 53 };

Datum datum_among_floats(const Term *term, Datum datum) {
    if (term->kind != TERM_INTEGER || term->float_format != IR_DOUBLE)
        return datum;
    Datum real = {DATUM_REAL};
    uint64_t bits = bits_low_word(term->integer);
    memcpy(&real.real, &bits, sizeof bits);
    return real;
}

static Datum as_real(Arena *arena, Datum datum) {
    if (datum.kind != DATUM_NUMBER)
        return datum.kind == DATUM_REAL ? datum : UNDEFINED;
    if (datum.bits.width <= DOUBLE_PRECISION)
        return (Datum){DATUM_REAL, .real = (double)bits_low_signed(datum.bits)};
    const char *digits = bits_text(arena, datum.bits, true);
    return (Datum){DATUM_REAL, .real = parse_real(digits), .digits = digits};
}

IrValue datum_to_float(Arena *arena, Datum datum, IrType type, IrRounding *rounding) {
    if (datum.kind == DATUM_FLOAT)
        return ir_float_convert(type, datum.value, rounding);
    Datum real = as_real(arena, datum);
    if (!real.kind)
        return NULL;
    if (datum.kind == DATUM_REAL)
        return ir_float_from_real(type, real.real, real.digits, rounding);
    IrRounding first = IR_UNROUNDED;
    IrValue number;
    if (real.digits && ir_type_width(type) <= 64) { // a double may have rounded it already
        IrType widest = ir_primitive_type(ir_type_context(type), IR_FP128);
        number = ir_float_convert(type, ir_float_from_real(widest, real.real, real.digits, &first),
                                  rounding);
    } else {
        number = ir_float_from_real(type, real.real, real.digits, rounding);
    }
    if (first != IR_UNROUNDED || *rounding != IR_UNROUNDED)
        *rounding = IR_OUT_OF_RANGE;
    return number;
}

bool float_matches(Arena *arena, Datum wanted, IrValue number) {
    IrRounding rounding;
    return datum_to_float(arena, wanted, ir_type_of(number), &rounding) == number &&
           rounding <= (wanted.kind == DATUM_REAL ? IR_ROUNDED : IR_UNROUNDED);
}

typedef struct FloatPair {
    IrValue a, b;  // of one type; NULL if they cannot be
    IrType format; // of a result
} FloatPair;

// One of them has a format. A literal that it cannot hold takes both to fp128.
static FloatPair to_common_format(Arena *arena, Datum a, Datum b) {
    IrType type = ir_type_of(a.kind == DATUM_FLOAT ? a.value : b.value);
    if (a.kind == b.kind && !(type = ir_common_float_type(type, ir_type_of(b.value))))
        return (FloatPair){0};
    IrRounding first, second;
    FloatPair pair = {datum_to_float(arena, a, type, &first),
                      datum_to_float(arena, b, type, &second), type};
    if (!pair.a || !pair.b)
        return (FloatPair){0};
    if (first == IR_OUT_OF_RANGE || second == IR_OUT_OF_RANGE) {
        IrType widest = ir_primitive_type(ir_type_context(type), IR_FP128);
        pair.a = datum_to_float(arena, a, widest, &first);
        pair.b = datum_to_float(arena, b, widest, &second);
    }
    return pair;
}

// With no format yet, the result is kept both as a double and, in its digits, as an fp128.
static Datum real_arithmetic(Environment *environment, IrOpcode opcode, Datum a, Datum b) {
    if (!a.kind || !b.kind)
        return UNDEFINED;
    Datum result = {DATUM_REAL, .real = opcode == IR_FADD   ? a.real + b.real
                                        : opcode == IR_FSUB ? a.real - b.real
                                        : opcode == IR_FMUL ? a.real * b.real
                                                            : a.real / b.real};
    IrType widest = ir_primitive_type(environment->context, IR_FP128);
    IrRounding rounding;
    IrValue wide = ir_float_binary(opcode, ir_float_from_real(widest, a.real, a.digits, &rounding),
                                   ir_float_from_real(widest, b.real, b.digits, &rounding));
    result.digits = ir_float_digits(wide, environment->arena);
    return result;
}

Datum float_arithmetic(Environment *environment, IrOpcode opcode, Datum a, Datum b) {
    switch (opcode) {
    case IR_ADD: opcode = IR_FADD; break;
    case IR_SUB: opcode = IR_FSUB; break;
    case IR_MUL: opcode = IR_FMUL; break;
    case IR_FDIV: break;
    default: return UNDEFINED;
    }
    Arena *arena = environment->arena;
    if (a.kind != DATUM_FLOAT && b.kind != DATUM_FLOAT)
        return real_arithmetic(environment, opcode, as_real(arena, a), as_real(arena, b));
    FloatPair pair = to_common_format(arena, a, b);
    if (!pair.format)
        return UNDEFINED;
    IrRounding rounding;
    IrValue result = ir_float_binary(opcode, pair.a, pair.b);
    return (Datum){DATUM_FLOAT, .value = ir_float_convert(pair.format, result, &rounding)};
}

Datum float_negate(Arena *arena, Datum datum) {
    if (datum.kind == DATUM_FLOAT)
        return (Datum){DATUM_FLOAT, .value = ir_float_negate(datum.value)};
    datum.real = -datum.real;
    if (datum.digits)
        datum.digits =
            datum.digits[0] == '-' ? datum.digits + 1 : arena_printf(arena, "-%s", datum.digits);
    return datum;
}

Datum float_compare(Arena *arena, IrQualifier predicate, Datum a, Datum b) {
    if (a.kind == DATUM_FLOAT || b.kind == DATUM_FLOAT) {
        FloatPair pair = to_common_format(arena, a, b);
        return pair.format ? datum_boolean(ir_float_compare(predicate, pair.a, pair.b)) : UNDEFINED;
    }
    a = as_real(arena, a);
    b = as_real(arena, b);
    if (!a.kind || !b.kind)
        return UNDEFINED;
    // A predicate of fcmp has a bit for each of equal, greater, less and unordered.
    return datum_boolean(predicate & (a.real == b.real  ? 1
                                      : a.real > b.real ? 2
                                      : a.real < b.real ? 4
                                                        : 8));
}
