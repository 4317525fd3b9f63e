// Reading instructions. Each accessor checks the opcode, and gives zero, NULL or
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
typedef struct IrOperandPair {
    IrValue first, second;
} IrOperandPair;
IrOperandPair ir_first_operands(IrValue instruction); // NULL where it has fewer

IrFlags ir_flags(IrValue instruction);
IrFlags ir_allowed_flags(IrValue instruction); // by its opcode and type
IrQualifier ir_qualifier(IrValue instruction);
uint64_t ir_alignment(IrValue value); // of a global too
bool ir_is_valid_alignment(uint64_t alignment);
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
bool ir_has_bundles(IrValue call);

size_t ir_successor_count(IrValue terminator);
IrValue ir_successor(IrValue terminator, size_t index);

IrValue ir_phi_value_from(IrValue phi, IrValue block); // or NULL

// Whether anything may take its place: it is no phi, pad or terminator, no call with bundles or
// `musttail`, and no bitcast, which may be tied to such a call.
bool ir_is_ordinary(IrValue instruction);
bool ir_is_commutative(IrValue instruction); // comparisons and intrinsics too
bool ir_is_static_alloca(IrValue value);     // of a fixed size, in the entry block
bool ir_is_debug_marker(IrValue instruction);
bool ir_is_lifetime_marker(IrValue instruction);
bool ir_is_lifetime_start(IrValue instruction);
bool ir_is_convergent(IrValue instruction);
bool ir_may_read_memory(IrValue instruction);
bool ir_may_write_memory(IrValue instruction);
bool ir_may_throw(IrValue instruction);
bool ir_has_side_effects(IrValue instruction);
bool ir_is_trivially_dead(IrValue instruction);
bool ir_always_continues(IrValue instruction); // to the next one, or to a successor
// Whether it may run where the program would not have run it. None that reads memory may.
bool ir_is_speculatable(IrValue instruction);

// Walks pass over debug intrinsics, so that -g never changes what a rewrite sees.
IrValue ir_first_instruction(IrValue block);
IrValue ir_last_instruction(IrValue block);
IrValue ir_last_instruction_or_marker(IrValue block); // may be a debug intrinsic
IrValue ir_next_instruction(IrValue instruction);
IrValue ir_previous_instruction(IrValue instruction);
IrValue ir_block_of(IrValue instruction);   // NULL if unlinked
bool ir_comes_before(IrValue a, IrValue b); // in one block
// The same in constant time, where a look at the neighbours of `a` can tell.
typedef enum IrNearby { IR_FAR_APART, IR_COMES_BEFORE, IR_NOT_BEFORE } IrNearby;
IrNearby ir_order_nearby(IrValue a, IrValue b);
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

typedef struct IrLocation {
    Slice file, directory;
    unsigned line, column;
} IrLocation;

bool ir_location(IrValue instruction_or_function, IrLocation *location);

#endif
