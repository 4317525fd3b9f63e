// Floats in each of LLVM's formats, with APFloat doing the arithmetic. A float is a scalar
// constant.
#ifndef LLRW_IR_FLOATS_H
#define LLRW_IR_FLOATS_H

#include "ir/bits.h"
#include "ir/opcode.h"
#include "ir/type.h"

typedef enum IrRounding {
    IR_UNROUNDED,
    IR_ROUNDED,
    IR_OUT_OF_RANGE, // it became infinite or zero, or a NaN lost some of its payload
} IrRounding;

// The float that `value` is, or has in every lane; else NULL.
IrValue ir_scalar_float(IrValue value);

// These round to the nearest value of `type`, and make a splat if that is a vector. A signaling NaN
// stays one. `digits` may be NULL, or spell `number` more exactly than a double can hold it.
IrValue ir_float_from_real(IrType type, double number, const char *digits, IrRounding *rounding);
IrValue ir_float_convert(IrType type, IrValue number, IrRounding *rounding);

// The narrowest format that holds every value of both; NULL if there is none.
IrType ir_common_float_type(IrType a, IrType b);
// Operands have one type. The opcode is IR_FADD, IR_FSUB, IR_FMUL or IR_FDIV.
IrValue ir_float_binary(IrOpcode opcode, IrValue a, IrValue b);
bool ir_float_compare(IrQualifier predicate, IrValue a, IrValue b);
IrValue ir_float_negate(IrValue number);
bool ir_float_is_negative(IrValue number);
bool ir_float_is_nan(IrValue number);
Bits ir_float_bits(IrValue number, Arena *arena);
const char *ir_float_digits(IrValue number, Arena *arena); // exact; NULL unless it is finite

#endif
