// What one script offers to rule files, for an editor to show.
#ifndef LLRW_SCRIPT_EXPORTS_H
#define LLRW_SCRIPT_EXPORTS_H

#include "script/script.h"

typedef struct Export {
    const char *name; // as it is written after the alias
    Span line;        // where the function starts; nowhere if that is in no script
} Export;

typedef struct Exports {
    Export *items;
    size_t count, capacity;
    ScriptInfo info;
} Exports;

// Runs just this import, so errors elsewhere in the program do not matter. Empty if it fails.
Exports script_exports(const Program *program, const ScriptSettings *settings,
                       const LuaImport *import, Arena *arena);
const char *script_path(const SearchPath *search, const LuaImport *import, Arena *arena); // or NULL

#endif
