// Floats in expressions. A DATUM_FLOAT has a format and is computed in it. A DATUM_REAL, such as a
// literal, has none until it meets a float that has one, or becomes an operand.
#ifndef LLRW_EVAL_FLOATS_H
#define LLRW_EVAL_FLOATS_H

#include "eval/evaluate.h"
#include "ir/floats.h"

static inline bool datum_is_floating(Datum datum) {
    return datum.kind == DATUM_FLOAT || datum.kind == DATUM_REAL;
}

// What `term`, whose value is `datum`, means where a float is wanted: an integer written with 16
// hexadecimal digits is the bits of a double.
Datum datum_among_floats(const Term *term, Datum datum);
// A float or a number of no width as a constant of `type`; NULL for anything else. An integer that
// has to be rounded counts as out of range.
IrValue datum_to_float(Arena *arena, Datum datum, IrType type, IrRounding *rounding);
// Whether `number` is what `wanted` becomes in its format, bit for bit.
bool float_matches(Arena *arena, Datum wanted, IrValue number);

// The opcode is IR_ADD, IR_SUB, IR_MUL or IR_FDIV; any other is undefined.
Datum float_arithmetic(Environment *environment, IrOpcode opcode, Datum a, Datum b);
Datum float_negate(Arena *arena, Datum datum);
Datum float_compare(Arena *arena, IrQualifier predicate, Datum a, Datum b);

#endif
