// Constants that hold other constants, and named structs. See editor.h for what operations return.
#ifndef LLRW_EDIT_CONSTANTS_H
#define LLRW_EDIT_CONSTANTS_H

#include "edit/editor.h"

// A problem unless `value` is a constant that another may hold.
const char *editor_check_constant(Editor *editor, IrValue value);

// Turns the constant expressions that an instruction uses, or all of a function's instructions do,
// into instructions: only those that hold the global `only`, unless that is NULL. Returns how many
// instructions it made.
size_t edit_expand_constants(Editor *editor, IrValue holder, IrValue only);

// NULL `members` leave it opaque.
typedef struct StructBody {
    IrType *members;
    size_t count;
    bool is_packed;
} StructBody;
const char *edit_add_struct(Editor *editor, const char *name, StructBody body, IrType *type);
const char *edit_set_struct_body(Editor *editor, IrType type, StructBody body);

#endif
