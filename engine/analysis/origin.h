// Where a value comes from in the user's source, and which line of that a report should stand at.
#ifndef LLRW_ANALYSIS_ORIGIN_H
#define LLRW_ANALYSIS_ORIGIN_H

#include "ir/module.h"
#include "support/diagnostics.h"
#include "support/source_files.h"

typedef struct Frame {
    Place place;        // without a line, its file is the input, if that has a name
    const char *path;   // the canonical one of a source file; NULL if the place has no line
    const char *symbol; // its function or variable; or NULL
    const char *name;   // the same, demangled
    // Where debug info has only a relative path, which other files may share, this tells them
    // apart; else it is empty.
    Slice file_id;
    bool is_vague; // the code has no line, so the place is that of its function
} Frame;

typedef struct Origin {
    VEC(Frame) frames; // at least one: the value's own, then each call that it was inlined through
    size_t user;       // the frame with the user's own line
    bool is_variable;
    bool lacks_debug_info; // its function has none
} Origin;

// A parameter or a block stands for its function. `value` is NULL for the whole module, and so is
// `module` while there is none.
Origin value_origin(SourceFiles *files, IrModule module, IrValue value, Arena *arena);

#endif
