#ifndef LLRW_SUPPORT_EXCERPT_H
#define LLRW_SUPPORT_EXCERPT_H

#include "support/text.h"

// For quoting in a message: all of a short text, or the part of a long one around `offset`.
const char *slice_excerpt(Slice text, size_t offset, Arena *arena);

#endif
