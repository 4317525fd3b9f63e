// Constants that are made of other constants: expressions, and the special ones such as `no_cfi
// @f`.
#ifndef LLRW_IR_EXPRESSION_H
#define LLRW_IR_EXPRESSION_H

#include "ir/create.h"

// Describes a constant expression as an instruction. False for any other value.
bool ir_read_expression(IrValue value, Arena *arena, IrBlueprint *blueprint);
// What a valid instruction computes, as a constant, which LLVM may have folded. NULL if an operand
// is no constant, or this LLVM has no such expression.
IrValue ir_as_constant(IrModule module, IrValue instruction);
bool ir_constant_may_trap(IrValue constant); // only LLVM 14 has constants that divide
// Whether an instruction may stand where this input is a constant.
bool ir_input_may_vary(IrValue instruction, size_t index);

typedef enum IrSpecial {
    IR_NOT_SPECIAL,
    IR_DSO_LOCAL_EQUIVALENT, // function
    IR_NO_CFI,               // function
    IR_PTRAUTH,              // pointer, key, discriminator, address and, from LLVM 22, a symbol
    IR_BLOCKADDRESS,         // function, block
} IrSpecial;
enum { IR_MOST_SPECIAL_OPERANDS = 5 };

IrSpecial ir_special_named(const char *name);
// Returns how many operands it has, also those that the text leaves out since they are zero.
size_t ir_read_special(IrValue value, IrSpecial special, // 0 for another kind of value
                       IrValue operands[IR_MOST_SPECIAL_OPERANDS]);
// The type that a bare literal gets in this place; or NULL.
IrType ir_special_operand_type(IrContext context, IrSpecial special, size_t index);
// NULL, and a reason in `fault`, if these constants are not what it takes.
IrValue ir_special_constant(IrSpecial special, const IrValue *operands, size_t count,
                            const char **fault);

#endif
