// Makes two printings of a module comparable, though LLVM numbers each afresh.
#ifndef LLRW_TOOLS_RENUMBER_H
#define LLRW_TOOLS_RENUMBER_H

#include "support/text.h"

// Adds `after` to `out`, with each metadata node and attribute group under the number that its
// counterpart has in `before`, and defined in that order. Those with none get unused numbers.
void renumber_like(Slice before, Slice after, Text *out);

#endif
