// Links in code from libraries: the IR that rule files and scripts import or define.
#ifndef LLRW_EDIT_LINK_H
#define LLRW_EDIT_LINK_H

#include "edit/editor.h"
#include "sema/program.h"

// Unlike the editor's other problems, these have a place in a library. They last until the next.
typedef struct LinkProblem {
    Span span;
    const char *text, *hint;
} LinkProblem;

// Reports what keeps LLVM from reading a library at all, whatever the module.
bool check_library(const Program *program, const Library *library);

// Links in a definition now. `global` is NULL if none of the libraries has one of that name.
const LinkProblem *edit_link(Editor *editor, const Libraries *visible, const char *name,
                             IrValue *global);
// Links in every definition of a script's own IR, and lists its functions.
const LinkProblem *edit_define(Editor *editor, const Libraries *visible, const Library *library,
                               Arena *arena, IrValues *functions);
// A result only declares what it takes from a library. This ends a step by linking that in.
const LinkProblem *edit_link_used(Editor *editor);
// The problem and its place in one text, which may end in a line "hint: ...".
const char *link_problem_text(const LinkProblem *problem, Arena *arena);

void linker_forget_ir(struct Linker *linker); // it keeps the names of what was linked
void linker_free(struct Linker *linker);

#endif
