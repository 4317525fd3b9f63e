// Compares modules as a rule's test does: whatever the names of local values, the unused
// declarations and the order of declarations.
#ifndef LLRW_TOOLS_COMPARE_H
#define LLRW_TOOLS_COMPARE_H

#include "ir/handles.h"

typedef struct Comparable {
    const char *label; // for the heading of a diff
    Text with_names, without_names;
} Comparable;

// It strips the module on the way, which is then only fit to be freed.
Comparable comparable_of(IrModule module, const char *label);
void comparable_free(Comparable *comparable);
// Adds a diff if they differ. It keeps the names of values, unless that shows no difference.
void compare_modules(const Comparable *expected, const Comparable *actual, bool color, Text *diff);

#endif
