// Reading and editing instructions. Each accessor checks the opcode, and gives zero, NULL or
// "none" for an instruction that lacks the property.
#ifndef LLRW_IR_INSTRUCTION_H
#define LLRW_IR_INSTRUCTION_H

#include "ir/opcode.h"
#include "ir/value.h"

IrOpcode ir_opcode(IrValue value); // IR_NO_OPCODE if it is no instruction
bool ir_is_terminator(IrValue value);

// Operands are what the text shows, in its order: a call's arguments, a phi's values and blocks
// in turn, a switch's cases, a shuffle's mask, the indices of extractvalue.
size_t ir_operand_count(IrValue instruction);
IrValue ir_operand(IrValue instruction, size_t index);
IrValue ir_operand_if_any(IrValue value, size_t index); // of any value; else NULL
// False where the operand is part of the instruction itself, like a mask or a field's index.
bool ir_set_operand(IrValue instruction, size_t index, IrValue value);

IrFlags ir_flags(IrValue instruction);
IrFlags ir_allowed_flags(IrValue instruction);         // by its opcode and type
void ir_set_flags(IrValue instruction, IrFlags flags); // all but `atomic`
IrQualifier ir_qualifier(IrValue instruction);
void ir_set_qualifier(IrValue instruction, IrQualifier qualifier);
uint64_t ir_alignment(IrValue value); // of a global too
bool ir_is_valid_alignment(uint64_t alignment);
void ir_set_alignment(IrValue value, uint64_t alignment);
IrOrdering ir_ordering(IrValue instruction);
IrOrdering ir_failure_ordering(IrValue instruction);
Slice ir_sync_scope(IrValue instruction);
// The type that an alloca holds, a GEP indexes, a load or store moves, or a call calls.
IrType ir_subject_type(IrValue instruction);
IrValue ir_pointer_operand(IrValue instruction); // of a memory access or GEP
// The bytes that a GEP, instruction or constant, adds to its pointer, if that is constant.
bool ir_gep_offset(IrModule module, IrValue gep, int64_t *offset);
// Adds a GEP's constant bytes to `offset`, and ORs the bytes for each variable index into
// `strides`.
bool ir_gep_steps(IrModule module, IrValue gep, uint64_t *offset, uint64_t *strides);

IrValue ir_called_value(IrValue call);
IrValue ir_callee(IrValue call);       // the function or alias behind any casts; NULL if indirect
bool ir_calls_intrinsic(IrValue call); // any `llvm.` function
int ir_convention(IrValue call_or_function);
void ir_set_convention(IrValue call_or_function, int convention);
bool ir_has_bundles(IrValue call);

size_t ir_successor_count(IrValue terminator);
IrValue ir_successor(IrValue terminator, size_t index);
void ir_set_successor(IrValue terminator, size_t index, IrValue block);

void ir_phi_add(IrValue phi, IrValue value, IrValue block);
void ir_phi_remove(IrValue phi, size_t entry);
IrValue ir_phi_value_from(IrValue phi, IrValue block); // or NULL

bool ir_is_commutative(IrValue instruction); // comparisons and intrinsics too
bool ir_is_debug_marker(IrValue instruction);
bool ir_is_lifetime_marker(IrValue instruction);
bool ir_is_lifetime_start(IrValue instruction);
bool ir_is_convergent(IrValue instruction);
bool ir_may_read_memory(IrValue instruction);
bool ir_may_write_memory(IrValue instruction);
bool ir_may_throw(IrValue instruction);
bool ir_has_side_effects(IrValue instruction);
bool ir_is_trivially_dead(IrValue instruction);

// Walks pass over debug intrinsics, so that -g never changes what a rewrite sees.
IrValue ir_first_instruction(IrValue block);
IrValue ir_last_instruction(IrValue block);
IrValue ir_next_instruction(IrValue instruction);
IrValue ir_previous_instruction(IrValue instruction);
IrValue ir_block_of(IrValue instruction);   // NULL if unlinked
bool ir_comes_before(IrValue a, IrValue b); // in one block
#define IR_EACH_INSTRUCTION(instruction, block)                                                    \
    for (IrValue instruction = ir_first_instruction(block); instruction;                           \
         (instruction) = ir_next_instruction(instruction))

// A walk waits on memory, and the readers allocate instructions mostly in the order of the text.
static inline void ir_prefetch_after(IrValue instruction) {
    enum { DISTANCE = 2048, CACHE_LINE = 64 };
    __builtin_prefetch((const void *)((uintptr_t)instruction + DISTANCE));
    __builtin_prefetch((const void *)((uintptr_t)instruction + DISTANCE + CACHE_LINE));
}

// A place between instructions: before `before`, or at the end of `block` if that is NULL.
typedef struct IrPoint {
    IrValue block, before;
} IrPoint;

void ir_insert(IrValue instruction, IrPoint point); // moves it, if it is in a block
IrValue ir_clone(IrValue instruction);
void ir_salvage_debug_values(IrValue instruction);
// Takes an instruction, block or global out of the module and drops its operands. Its address
// stays taken until ir_delete, by when nothing may use it.
void ir_unlink(IrValue value);
void ir_delete(IrValue value);

typedef struct IrLocation {
    Slice file, directory;
    unsigned line, column;
} IrLocation;

bool ir_location(IrValue instruction_or_function, IrLocation *location);
// Gives a new instruction in a block the location of `from`, which may be NULL. Failing that, a
// call in a function with debug info gets line 0, which the verifier asks for.
void ir_inherit_location(IrValue instruction, IrValue from);

#endif
