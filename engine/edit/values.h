// Changes that apply to several kinds of value. See editor.h for what operations return.
#ifndef LLRW_EDIT_VALUES_H
#define LLRW_EDIT_VALUES_H

#include "edit/editor.h"

const char *edit_rename(Editor *editor, IrValue value, const char *name);
// Of an instruction, argument or global, by a value of the same type. The replacement's own use of
// the value stays, so that a value can be wrapped.
const char *edit_replace_uses(Editor *editor, IrValue value, IrValue replacement);
// Replaces its uses, hands its name to an unnamed replacement, erases it and sweeps.
const char *edit_replace_instruction(Editor *editor, IrValue instruction, IrValue replacement);
// Of an instruction, function or variable.
const char *edit_set_alignment(Editor *editor, IrValue value, uint64_t alignment);
// Of a call or function, by its name in IR.
const char *edit_set_convention(Editor *editor, IrValue value, const char *convention);
// Line 0 takes it away. See ir_set_location.
const char *edit_set_location(Editor *editor, IrValue instruction, IrLocation location);
const char *edit_copy_location(Editor *editor, IrValue instruction, IrValue from);

#endif
