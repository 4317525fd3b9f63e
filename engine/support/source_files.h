// The source files that debug info names: where they are, and their lines.
#ifndef LLRW_SUPPORT_SOURCE_FILES_H
#define LLRW_SUPPORT_SOURCE_FILES_H

#include "support/map.h"

typedef struct SourceFile {
    const char *path;  // absolute, and the same for each way of writing it
    const char *shown; // for messages; it opens from the current folder if the file exists
    bool was_read;
    VEC(Slice) lines;
} SourceFile;

// Zeroed is empty.
typedef struct SourceFiles {
    Arena arena;
    StringMap by_spelling;
} SourceFiles;

// A relative `name` starts in `folder`, which may be empty or relative itself.
SourceFile *source_file(SourceFiles *files, Slice folder, Slice name);
// Without its line break. The bytes are NULL if there is no such line to read.
Slice source_file_line(SourceFiles *files, SourceFile *file, unsigned line);
void source_files_free(SourceFiles *files);

// An absolute path without `.`, `..` or links to folders. It need not exist.
const char *path_canonical(Arena *arena, const char *path);
// The rest of a canonical path that is below the current folder; else NULL.
const char *path_from_here(Arena *arena, const char *canonical);

#endif
