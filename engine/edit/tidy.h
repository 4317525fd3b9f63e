// Prepares a copy of a module to be compared as text. These changes never alter what it means, so
// they need no Editor.
#ifndef LLRW_EDIT_TIDY_H
#define LLRW_EDIT_TIDY_H

#include "ir/handles.h"

typedef struct Numbering {
    const char *prefix;
    bool restarts; // in each function, as LLVM's numbers do
    size_t next;
} Numbering;

// Names each value that has no name with the prefix and the next number.
void tidy_name_unnamed(IrModule module, Numbering *numbering);
void tidy_strip_local_names(IrModule module);
// Deletes the unused declarations of functions, and puts the rest last, sorted by name. The module
// must have no Editor at the time.
void tidy_declarations(IrModule module);

#endif
