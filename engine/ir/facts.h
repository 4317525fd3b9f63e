// LLVM's own analyses. Every block of the function must end in a terminator.
#ifndef LLRW_IR_FACTS_H
#define LLRW_IR_FACTS_H

#include "ir/bits.h"
#include "ir/value.h"

typedef void IrBlockPair(void *self, IrValue block, IrValue other);
// Tells of each block in the tree, with its parent or NULL.
void ir_dominator_tree(IrValue function, bool is_post, IrBlockPair *take, void *self);
// Tells of the header of each natural loop, outer ones first, with that of its parent or NULL; then
// of each block in a loop, with the header of the innermost.
void ir_loop_forest(IrValue function, IrBlockPair *take_loop, IrBlockPair *take_member, void *self);
bool ir_is_defined_on_first_edge(IrValue instruction); // as an invoke's value is

// For an integer or pointer, or a vector of them; else false.
bool ir_known_bits(IrModule module, IrValue value, Arena *arena, Bits *zeros, Bits *ones);
bool ir_is_never_poison(IrValue value); // nor undef

#endif
