// Lays out IR as the expected half of a test, in place of the one that is there.
#ifndef LLRW_TEXT_EXPECTATION_H
#define LLRW_TEXT_EXPECTATION_H

#include "text/tokens.h"

// `old` is all that stands between the test's `=>` and its `}`, and `out` gets the same for `ir`.
// That is LLVM's printing without comments, or the word `unchanged`, and each line ends in "\n".
// `margin` is the indentation of the test. Every comment that a person wrote in `old` is kept.
void expectation_write(Slice old, Slice ir, Slice margin, Text *out);

#endif
