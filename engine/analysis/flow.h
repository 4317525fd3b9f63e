// A function's control flow graph, with its dominators, post-dominators and loops, each computed
// when first asked for. They follow the edits that only refine the graph: putting new blocks in the
// place of a block, or on an edge.
#ifndef LLRW_ANALYSIS_FLOW_H
#define LLRW_ANALYSIS_FLOW_H

#include "analysis/dominance.h"

typedef struct Flow Flow;
typedef struct Loop Loop; // a natural one

// Whether the block ends in a terminator whose successors are in its function.
bool flow_block_is_finished(IrValue block);
Flow *flow_new(IrValue function); // all of whose blocks are finished
void flow_free(Flow *flow);

// Edits are noted as they happen, while the graph may be unfinished.
void flow_note_block(Flow *flow, IrValue block); // it is new, or its terminator changes
void flow_rename(Flow *flow, IrValue old, IrValue block);
bool flow_is_finished(const Flow *flow);
// Takes in what was noted. False if that is no refinement, and then the Flow can only be freed.
bool flow_update(Flow *flow);

// These need a Flow that is up to date.
const Dominance *flow_dominators(Flow *flow);
const Dominance *flow_post_dominators(Flow *flow);
const Loop *flow_loop_of(Flow *flow, IrValue block); // the innermost, or NULL

IrValue loop_header(const Loop *loop);
const Loop *loop_parent(const Loop *loop);
size_t loop_depth(const Loop *loop);                      // from 1
bool loop_contains(const Loop *outer, const Loop *inner); // or is it; `inner` may be NULL
// In no useful order, but a block keeps its index for as long as the loop lasts.
size_t loop_block_count(const Loop *loop);
IrValue loop_block(const Loop *loop, size_t index);

#endif
