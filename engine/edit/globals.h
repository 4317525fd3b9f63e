// Functions and global variables. See editor.h for what operations return.
#ifndef LLRW_EDIT_GLOBALS_H
#define LLRW_EDIT_GLOBALS_H

#include "edit/editor.h"

const char *edit_add_function(Editor *editor, const char *name, IrType type, IrValue *function);
// A variable that holds zero.
const char *edit_add_variable(Editor *editor, const char *name, IrType type, unsigned address_space,
                              IrValue *variable);
// A pointer to a new private constant that holds `bytes` and a NUL.
IrValue edit_add_string(Editor *editor, Slice bytes, unsigned address_space);

const char *edit_rename_global(Editor *editor, IrValue global, const char *name);
// Replaces its uses by another value of the same type. Those in the replacement's own definition
// stay, so that it can be wrapped.
const char *edit_replace_global(Editor *editor, IrValue global, IrValue replacement);
// Refuses a linkage that this kind of global never has. One that only needs a definition to come
// or go is accepted, and edit_check_linkage says when it fits.
const char *edit_set_linkage(Editor *editor, IrValue global, const char *linkage);
const char *edit_check_linkage(Editor *editor, IrValue global);
void edit_set_section(Editor *editor, IrValue global, const char *section); // "" for none
// `value` has the type that the variable holds, or is NULL to leave only a declaration.
const char *edit_set_initializer(Editor *editor, IrValue variable, IrValue value);
void edit_set_read_only(Editor *editor, IrValue variable, bool read_only);

// Call when a script is over. Until then it may take a body apart and build another, so only now
// do the globals that gained or lost a definition drop what they can no longer have.
void edit_settle_globals(Editor *editor);

#endif
