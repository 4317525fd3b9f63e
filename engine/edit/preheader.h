#ifndef LLRW_EDIT_PREHEADER_H
#define LLRW_EDIT_PREHEADER_H

#include "edit/editor.h"

// Gives the loop's preheader, which is made if there is none. `loop` may be gone afterwards. See
// editor.h for what operations return.
const char *edit_ensure_preheader(Editor *editor, const Loop *loop, IrValue *preheader);

#endif
