// The edges into, around and out of a natural loop.
#ifndef LLRW_ANALYSIS_LOOP_EDGES_H
#define LLRW_ANALYSIS_LOOP_EDGES_H

#include "analysis/cache.h"

typedef enum LoopBlocks {
    LOOP_ENTERING, // outside, with an edge to the header
    LOOP_LATCHES,  // inside, with an edge to the header
    LOOP_EXITING,  // inside, with an edge out
    LOOP_EXITS,    // outside, with an edge from inside
} LoopBlocks;

// Fills an empty list in the function's order. The first two kinds take time for the edges into the
// header, and the others for the whole loop.
void loop_list_blocks(Analyses *analyses, const Loop *loop, LoopBlocks which, IrValues *blocks);
// The only entering block, if it ends in a plain branch to the header; else NULL.
IrValue loop_preheader(Analyses *analyses, const Loop *loop);

#endif
