// What the editor's own operations use to change IR and to record that they did. Private to this
// folder.
#ifndef LLRW_EDIT_CHANGES_H
#define LLRW_EDIT_CHANGES_H

#include "edit/editor.h"
#include "ir/mutate.h"

// Drops stale analyses, and lists the function for verifying. It is NULL for a change to the
// module itself.
void editor_changed(Editor *editor, IrValue function, Change change);
// For a change that the verifier cannot object to.
void editor_annotated(Editor *editor);

#endif
