// Constants. Wherever a number is read or made, a vector type means a splat.
#ifndef LLRW_IR_CONSTANT_H
#define LLRW_IR_CONSTANT_H

#include "ir/bits.h"
#include "ir/value.h"

// The integer, float or null pointer that `value` is, or has in every lane; else NULL.
IrValue ir_scalar_constant(IrValue value);
// A wide result borrows its words from the context.
bool ir_constant_bits(IrValue value, Bits *bits);
bool ir_constant_index(IrValue value, uint64_t *index); // an integer below 2^64
// False for a number that a double cannot hold.
bool ir_constant_double(IrValue value, double *number);
// The bytes, up to a NUL, that a pointer into a constant string points to.
bool ir_constant_string(IrValue pointer, Slice *string);
IrValue ir_constant_element(IrValue aggregate, uint64_t index); // or NULL
bool ir_is_zero(IrValue value);
bool ir_is_undef(IrValue value); // not poison
bool ir_is_poison(IrValue value);
IrOpcode ir_constant_opcode(IrValue value); // of a constant expression

IrValue ir_int_constant(IrType type, Bits bits); // of the type's width
IrValue ir_small_int(IrType type, int64_t value);
// Rounds to the type; `exact`, if given, says whether that changed nothing.
IrValue ir_float_constant(IrType type, double number, bool *exact);
IrValue ir_float_from_bits(IrType type, Bits bits);
IrValue ir_splat(IrType type, IrValue scalar);
IrValue ir_zero(IrType type); // NULL for a target type that has none
IrValue ir_undef(IrType type);
IrValue ir_poison(IrType type);
IrValue ir_string_constant(IrContext context, Slice bytes, bool add_nul);
// NULL unless `members` are constants that fit `type`.
IrValue ir_aggregate(IrType type, IrValue *members, size_t count);
IrValue ir_constant_bitcast(IrValue constant, IrType type);
// Returns `value`, which may be NULL. Linking frees the constant arrays that nothing uses, so one
// that is held from outside LLVM is given a user.
IrValue ir_kept_alive(IrValue value);
IrValue ir_constant_pointer_cast(IrValue constant, IrType type); // across address spaces too

// What an instruction with constant operands computes; NULL if that is no plain constant.
IrValue ir_fold(IrModule module, IrValue instruction);

#endif
