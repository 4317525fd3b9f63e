// Blocks, the edges between them, and the entries of phis. See editor.h for what operations return.
#ifndef LLRW_EDIT_CONTROL_FLOW_H
#define LLRW_EDIT_CONTROL_FLOW_H

#include "edit/editor.h"

// A problem while a block of the function is still being built, so that no analysis can run.
const char *edit_check_terminated(Editor *editor, IrValue function);

// An empty block, at the end if `after` is NULL.
const char *edit_add_block(Editor *editor, IrValue function, const char *name, IrValue after,
                           IrValue *block);
// Ends a block before `instruction`, with a branch to the rest. Either half may be the new block,
// whichever is cheaper to make, so the caller must from now on take `head` for the old one.
typedef struct Split {
    IrValue head, rest;
} Split;
const char *edit_split_block(Editor *editor, IrValue instruction, const char *name, Split *halves);
// Puts a new block on the first edge between two blocks.
const char *edit_split_edge(Editor *editor, IrValue from, IrValue to, IrValue *middle);
// Redirects the edges from `block` to `old`. The caller fills the phis of `target`.
const char *edit_replace_successor(Editor *editor, IrValue block, IrValue old, IrValue target);

// `value` has the type of the phi.
const char *edit_add_incoming(Editor *editor, IrValue phi, IrValue value, IrValue from);
void edit_remove_incoming(Editor *editor, IrValue phi, IrValue from); // every such entry

#endif
