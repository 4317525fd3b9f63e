// LLVM's own analyses. Every block of the function must end in a terminator.
#ifndef LLRW_IR_FACTS_H
#define LLRW_IR_FACTS_H

#include "ir/bits.h"
#include "ir/value.h"

typedef struct IrDominatorTree *IrDominators;
IrDominators ir_dominators_new(IrValue function);
void ir_dominators_free(IrDominators dominators);
bool ir_is_reachable(IrDominators dominators, IrValue block);
// Every block dominates itself, and every unreachable one.
bool ir_block_dominates(IrDominators dominators, IrValue a, IrValue b);
// Whether an instruction's value can be used at the start of `block`.
bool ir_value_reaches_block(IrDominators dominators, IrValue instruction, IrValue block);
IrValue ir_immediate_dominator(IrDominators dominators, IrValue block);     // or NULL
IrValue ir_common_dominator(IrDominators dominators, IrValue a, IrValue b); // of reachable blocks

typedef struct IrPostDominatorTree *IrPostDominators;
IrPostDominators ir_post_dominators_new(IrValue function);
void ir_post_dominators_free(IrPostDominators dominators);
bool ir_block_post_dominates(IrPostDominators dominators, IrValue a, IrValue b);
IrValue ir_immediate_post_dominator(IrPostDominators dominators, IrValue block); // or NULL

// A natural loop is known by its header.
typedef struct IrLoopForest *IrLoops;
IrLoops ir_loops_new(IrDominators dominators);
void ir_loops_free(IrLoops loops);
IrValue ir_loop_of(IrLoops loops, IrValue block); // the innermost, or NULL
IrValue ir_loop_parent(IrLoops loops, IrValue header);
bool ir_loop_contains(IrLoops loops, IrValue header, IrValue block);
IrValue *ir_loop_blocks(IrLoops loops, IrValue header, Arena *arena, size_t *count);

// For an integer or pointer, or a vector of them; else false.
bool ir_known_bits(IrModule module, IrValue value, Arena *arena, Bits *zeros, Bits *ones);
bool ir_is_never_poison(IrValue value); // nor undef

#endif
