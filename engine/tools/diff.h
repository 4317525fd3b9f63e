// Unified diffs of modules.
#ifndef LLRW_TOOLS_DIFF_H
#define LLRW_TOOLS_DIFF_H

#include "support/file.h"

// Adds nothing if the texts have the same lines.
void diff_lines(Slice before, Slice after, const char *before_name, const char *after_name,
                bool color, Text *out);

// The same for two decoded versions of a file, as a patch for it. It changes both texts.
void diff_file(Arena *arena, const char *path, Text *before, Text *after, TextEncoding encoding,
               bool color, Text *out);

// Marks what the two do not share: first for `before`, then for `after`.
void diff_sequences(const Slice *before, size_t before_count, const Slice *after,
                    size_t after_count, bool *is_changed);

#endif
