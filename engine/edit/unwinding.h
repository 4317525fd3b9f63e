// What adding a landing pad takes. See editor.h for what operations return.
#ifndef LLRW_EDIT_UNWINDING_H
#define LLRW_EDIT_UNWINDING_H

#include "edit/control_flow.h"

const char *edit_set_personality(Editor *editor, IrValue function, IrValue personality); // or NULL
// Replaces a call by an invoke, which ends `halves->head` and goes on in `halves->rest`. The caller
// fills the phis of `pad`.
const char *edit_make_invoke(Editor *editor, IrValue call, IrValue pad, Split *halves);

#endif
