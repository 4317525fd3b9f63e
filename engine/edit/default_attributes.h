// The attributes of functions that a new call declares, by name. Scripts supply them, so that a
// target's intrinsics get theirs as LLVM's own do.
#ifndef LLRW_EDIT_DEFAULT_ATTRIBUTES_H
#define LLRW_EDIT_DEFAULT_ATTRIBUTES_H

#include "edit/editor.h"

// Uses the entry of editor->default_attributes for the function's name or, failing that, for its
// longest prefix that ends before a dot. Returns that entry's text if LLVM refuses it, or else
// NULL.
const char *add_default_attributes(Editor *editor, IrValue function);

#endif
