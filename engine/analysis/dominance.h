// A tree of dominators or of post-dominators. LLVM computes it; this copy takes a new block in
// logarithmic time, where LLVM's would renumber everything below that block.
#ifndef LLRW_ANALYSIS_DOMINANCE_H
#define LLRW_ANALYSIS_DOMINANCE_H

#include "ir/module.h"

typedef struct Dominance Dominance;

Dominance *dominance_new(IrValue function, bool is_post);
void dominance_free(Dominance *tree);

// A tree of dominators has the reachable blocks, and one of post-dominators has all.
bool dominance_has(const Dominance *tree, IrValue block);
// Every block dominates itself, and every one that the tree lacks.
bool dominance_holds(const Dominance *tree, IrValue a, IrValue b);
IrValue dominance_parent(const Dominance *tree, IrValue block);        // or NULL
IrValue dominance_common(const Dominance *tree, IrValue a, IrValue b); // of blocks that it has
// Whether an instruction's value can be used at the start of `block`.
bool dominance_reaches(const Dominance *tree, IrValue instruction, IrValue block);
// Whether a root of the post-dominators is a block that LLVM picked from an endless loop.
bool dominance_has_endless_root(const Dominance *tree);

void dominance_add_leaf(Dominance *tree, IrValue block, IrValue parent);
void dominance_add_above(Dominance *tree, IrValue block, IrValue child);
void dominance_add_below(Dominance *tree, IrValue block, IrValue parent); // above all its children
void dominance_rename(Dominance *tree, IrValue old, IrValue block);

#endif
