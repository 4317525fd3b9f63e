// Names and strings in a rule that are well-formed, but almost surely not what was meant.
#ifndef LLRW_LINT_LINT_WORDS_H
#define LLRW_LINT_LINT_WORDS_H

#include "sema/program.h"

void lint_words(const Rule *rule, Arena *arena, Diagnostics *diagnostics);

#endif
