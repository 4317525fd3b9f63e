// Blueprints of instructions, with the type rules that they must meet, and LLVM's intrinsics.
#ifndef LLRW_IR_CREATE_H
#define LLRW_IR_CREATE_H

#include "ir/instruction.h"

typedef struct IrBlueprint {
    IrOpcode opcode;
    IrFlags flags;
    IrQualifier qualifier;
    // The result of a cast, load, phi, va_arg or landingpad; else as ir_subject_type.
    IrType type;
    IrValue *operands; // as ir_operand
    size_t count;
    uint64_t alignment; // 0 for the type's own
    int address_space;  // of an alloca; -1 for the module's
    IrOrdering ordering, failure_ordering;
    const char *sync_scope; // or NULL
    IrValue callee;
    IrValue normal, unwind; // the blocks of an invoke
} IrBlueprint;

bool ir_can_build(IrOpcode opcode);
bool ir_cast_is_valid(IrOpcode opcode, IrType from, IrType to);
// Whether the value of this operand, and not just its type, decides if the instruction is valid.
bool ir_operand_must_be_constant(const IrBlueprint *blueprint, size_t index);
// NULL if the blueprint describes a valid instruction of `function`; else what is wrong with it.
const char *ir_blueprint_fault(const IrBlueprint *blueprint, IrValue function, Arena *arena);
// The type that operand `index` must have, given the operands that are not NULL so far. Where
// many would do, the one that a bare literal gets. NULL if there is no telling.
IrType ir_blueprint_operand_type(const IrBlueprint *blueprint, size_t index, IrValue function);

// The declaration of LLVM's intrinsic `name`, given without its suffixes or with them, that takes
// these arguments. A NULL type is worked out from the others. NULL if no overload fits.
IrType ir_intrinsic_type(IrContext context, const char *name, IrType result, IrType *arguments,
                         size_t count);
const char *ir_intrinsic_full_name(IrModule module, const char *name, IrType type, Arena *arena);
bool ir_is_known_intrinsic(const char *name);
const char *ir_intrinsic_name(unsigned index); // without suffixes; NULL past the last
bool ir_is_immediate_parameter(IrValue callee, size_t index); // it must be a constant
bool ir_intrinsic_needs_literal(const char *name, IrType type, size_t index); // the same, by name
bool ir_intrinsic_may_commute(const char *name);
// The name of an `llvm.` function without the suffixes that tell its overloads apart.
Slice ir_overload_base_name(IrValue function);

#endif
