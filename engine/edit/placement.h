// Where new code may stand. LLVM wants phis first in their block and then any pad, nothing after a
// terminator, and nothing but a bitcast between a musttail call and its `ret`.
#ifndef LLRW_EDIT_PLACEMENT_H
#define LLRW_EDIT_PLACEMENT_H

#include "edit/editor.h"

// Both take NULL too.
bool placement_is_musttail(IrValue instruction);
bool placement_is_pad(IrValue instruction); // a catchswitch is one
// The musttail call that an instruction must follow with nothing new in between; or NULL.
IrValue placement_musttail_before(IrValue instruction);
// Whether an instruction of the entry block must stay there when it is split: a static alloca, or
// an intrinsic that LLVM allows nowhere else and whose arguments stay too.
bool placement_belongs_in_entry(IrValue instruction);

IrPoint placement_after_phis(IrValue block); // the place for a new phi or a pad

// The nearest place for any other instruction. The block of a catchswitch has none, which
// ir_first_insertion_point tells.
IrPoint placement_at_start(IrValue block);
IrPoint placement_before(IrValue instruction);
// After an invoke is on its normal edge, which is split if need be. A problem for any other
// terminator, and for a musttail call.
const char *placement_after(Editor *editor, IrValue instruction, IrPoint *point);
bool placement_after_splits_edge(IrValue instruction);

#endif
