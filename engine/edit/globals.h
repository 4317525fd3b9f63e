// Functions and global variables. See editor.h for what operations return.
#ifndef LLRW_EDIT_GLOBALS_H
#define LLRW_EDIT_GLOBALS_H

#include "edit/editor.h"

const char *edit_add_function(Editor *editor, const char *name, IrType type, IrValue *function);
// `type` is that of `function`, perhaps with more parameters at the end.
const char *edit_clone_function(Editor *editor, IrValue function, const char *name, IrType type,
                                IrValue *copy);
// A variable that holds zero.
const char *edit_add_variable(Editor *editor, const char *name, IrType type, unsigned address_space,
                              IrValue *variable);
// A pointer to a new private constant that holds `bytes` and a NUL.
IrValue edit_add_string(Editor *editor, Slice bytes, unsigned address_space);

const char *edit_rename_global(Editor *editor, IrValue global, const char *name);
// Replaces its uses by another value of the same type.
const char *edit_replace_global(Editor *editor, IrValue global, IrValue replacement);
const char *edit_set_linkage(Editor *editor, IrValue global, const char *linkage);
void edit_set_section(Editor *editor, IrValue global, const char *section); // "" for none
// `value` has the type that the variable holds, or is NULL to leave only a declaration.
const char *edit_set_initializer(Editor *editor, IrValue variable, IrValue value);
void edit_set_read_only(Editor *editor, IrValue variable, bool read_only);

#endif
