// Unified diffs of modules.
#ifndef LLRW_TOOLS_DIFF_H
#define LLRW_TOOLS_DIFF_H

#include "support/text.h"

// Adds nothing if the texts have the same lines.
void diff_lines(Slice before, Slice after, const char *before_name, const char *after_name,
                bool color, Text *out);

#endif
