// The libraries that have been read for one module, and what it has of them. Private to this
// folder.
#ifndef LLRW_EDIT_LIBRARIES_H
#define LLRW_EDIT_LIBRARIES_H

#include "edit/link.h"
#include "ir/library.h"

typedef struct OpenLibrary {
    const Library *library;
    IrLibrary *ir;    // NULL until it is needed, and again after LLVM's passes
    StringMap linked; // the name of a definition -> its name in the module
    bool has_warned;
    VEC(IrLink) links; // of the linking that is under way
} OpenLibrary;

typedef struct Definition {
    OpenLibrary *from;
    IrValue global; // NULL if there is none
} Definition;

// A declaration that gets its definition when the step ends, if it is in use then.
typedef struct Wanted {
    Definition definition;
    const Libraries *visible;
    bool reaches_bodies; // it may call a function that the module defines already
} Wanted;

typedef struct Linker {
    Arena arena;
    VEC(OpenLibrary *) libraries;
    StringMap origins; // a name in the module -> its Origin
    VEC(Wanted) wanted;
    LinkProblem problem;
} Linker;

Linker *editor_linker(Editor *editor);
// Sets the linker's problem, and returns false.
bool link_fail(Editor *editor, Span span, const char *hint, const char *format, ...)
    PRINTF_LIKE(4, 5);
OpenLibrary *library_open(Editor *editor, const Library *library); // NULL after link_fail
void library_close(OpenLibrary *open);
// Where its text defines or declares a global; else its file.
Span library_place(const Library *library, Slice name);
// The definition that one of these libraries offers under a name. False after link_fail.
bool find_definition(Editor *editor, const Libraries *visible, Slice name, Definition *found);

#endif
