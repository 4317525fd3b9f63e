// Copying code, moving it to another function, and inlining. See editor.h for what operations
// return.
#ifndef LLRW_EDIT_CLONING_H
#define LLRW_EDIT_CLONING_H

#include "edit/editor.h"

// What stands for an argument, instruction or block in the code's new place. It has the same type.
typedef struct Substitute {
    IrValue old, value;
} Substitute;
typedef struct Substitutes {
    const Substitute *items;
    size_t count;
} Substitutes;

// `type` is that of `function`, perhaps with more parameters at the end.
const char *edit_clone_function(Editor *editor, IrValue function, const char *name, IrType type,
                                IrValue *copy);

// These give a body to `target`, which has none. A parameter without a substitute becomes the one
// at the same position.
const char *edit_clone_body(Editor *editor, IrValue source, IrValue target, Substitutes given);
const char *edit_move_body(Editor *editor, IrValue source, IrValue target, Substitutes given);

// These put instructions, in the order given, before `anchor`, or at the end of that block. They
// may use each other. `made` gets what each has become.
const char *edit_clone_instructions(Editor *editor, const IrValue *instructions, size_t count,
                                    IrValue anchor, Substitutes given, IrValue *made);
const char *edit_move_instructions(Editor *editor, const IrValue *instructions, size_t count,
                                   IrValue anchor, Substitutes given, IrValue *made);

const char *edit_check_inline(Editor *editor, IrValue call);
// `result` gets what has replaced the call's value, or NULL if it had none.
const char *edit_inline(Editor *editor, IrValue call, IrValue *result);

#endif
