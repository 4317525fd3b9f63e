// What all values have: a kind, a type, a name and uses.
#ifndef LLRW_IR_VALUE_H
#define LLRW_IR_VALUE_H

#include "ir/type.h"

typedef enum IrValueKind {
    IR_VALUE_INSTRUCTION,
    IR_VALUE_ARGUMENT,
    IR_VALUE_BLOCK,
    IR_VALUE_FUNCTION,
    IR_VALUE_VARIABLE, // a global one
    IR_VALUE_ALIAS,    // or ifunc
    IR_VALUE_CONSTANT, // any other
    IR_VALUE_ASSEMBLY,
    IR_VALUE_METADATA,
} IrValueKind;

IrValueKind ir_value_kind(IrValue value);
const char *ir_value_kind_name(IrValueKind kind);
IrType ir_type_of(IrValue value);
IrContext ir_context_of(IrValue value);
bool ir_is_constant(IrValue value); // globals too
bool ir_is_global(IrValue value);
// The function that holds an instruction, block or argument; NULL for anything else, or if it
// was unlinked.
IrValue ir_function_of(IrValue value);

Slice ir_name(IrValue value);

// Plain constants have no uses to list. The order of uses must never show in any output.
IrUse ir_first_use(IrValue value);
IrUse ir_next_use(IrUse use);
IrValue ir_user(IrUse use);
size_t ir_use_index(IrUse use); // among the user's inputs
bool ir_has_uses(IrValue value);
bool ir_has_one_use(IrValue value);
bool ir_is_in_metadata(IrValue value); // which is no use
#define IR_EACH_USE(use, value) for (IrUse use = ir_first_use(value); use; (use) = ir_next_use(use))

// Every value that an instruction or constant holds, in LLVM's order: a call's callee and bundles
// too, but not a phi's blocks.
size_t ir_input_count(IrValue user);
IrValue ir_input(IrValue user, size_t index);

IrValue ir_strip_pointer_casts(IrValue value);
bool ir_is_block_address(IrValue value);
bool ir_points_into_frame(IrValue value); // plainly into an alloca or a byval parameter

// For a single use, as these number the whole module; printer.h is for more. The first gives an
// instruction's line or a function's definition, and anything else as a typed operand.
const char *ir_value_text(IrModule module, IrValue value, Arena *arena);
const char *ir_operand_text(IrModule module, IrValue value, bool with_type, Arena *arena);

#endif
