// Names and strings in a rule that are well-formed, but almost surely not what was meant.
#ifndef LLRW_LANG_LINT_WORDS_H
#define LLRW_LANG_LINT_WORDS_H

#include "lang/program.h"

void lint_words(const Rule *rule, Arena *arena, Diagnostics *diagnostics);

#endif
