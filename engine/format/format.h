// The one layout of rule files. Only white space changes.
#ifndef LLRW_FORMAT_FORMAT_H
#define LLRW_FORMAT_FORMAT_H

#include "support/diagnostics.h"

// Fills the empty `out` with `text` laid out, in lines that end as its first does. False after
// reporting an error, such as one of syntax.
bool format_rules(const char *path, Slice text, Diagnostics *diagnostics, Text *out);

#endif
