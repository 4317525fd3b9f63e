// Changing, moving and copying instructions; build.h makes new ones. See editor.h for what
// operations return.
#ifndef LLRW_EDIT_INSTRUCTIONS_H
#define LLRW_EDIT_INSTRUCTIONS_H

#include "edit/editor.h"

// `index` is as for ir_operand, and `operand` has the type of the old one.
const char *edit_set_operand(Editor *editor, IrValue instruction, size_t index, IrValue operand);
// The call also takes the function's calling convention.
const char *edit_set_callee(Editor *editor, IrValue call, IrValue function);
const char *edit_set_flag(Editor *editor, IrValue instruction, const char *flag, bool on);
// Of a comparison, or the operation of an atomicrmw.
const char *edit_set_predicate(Editor *editor, IrValue instruction, const char *predicate);

// Both go before `anchor`, or if that is a block, before its terminator or else at its end.
const char *edit_move_before(Editor *editor, IrValue instruction, IrValue anchor);
const char *edit_clone_before(Editor *editor, IrValue instruction, IrValue anchor, IrValue *copy);
const char *edit_move_after(Editor *editor, IrValue instruction, IrValue previous);

#endif
