// Erasing instructions, blocks and globals. See editor.h for what operations return.
#ifndef LLRW_EDIT_ERASE_H
#define LLRW_EDIT_ERASE_H

#include "edit/editor.h"

// Erases an instruction, block, function or variable, unless something outside it uses it. Phis
// lose their entries for the edges that go.
const char *edit_erase(Editor *editor, IrValue value);
// As edit_erase for an instruction, and then erases its operands as they become trivially dead.
const char *edit_erase_and_sweep(Editor *editor, IrValue instruction);
const char *edit_erase_unreachable_blocks(Editor *editor, IrValue function, size_t *count);

#endif
