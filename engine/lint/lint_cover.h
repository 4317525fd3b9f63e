// Matches rules against rules instead of IR. Wherever it cannot tell, the answer is no.
#ifndef LLRW_LINT_LINT_COVER_H
#define LLRW_LINT_LINT_COVER_H

#include "eval/rule.h"

// Whether `rule` matches wherever `other` does, guards included.
bool lint_covers_match(const Rule *rule, const Rule *other);
// Whether `rule` matches `built`, an instruction of `other`'s result, whatever `other` matched.
bool lint_covers_result(const Rule *rule, const Rule *other, const Term *built);
// Whether a match of `rule` is sure to end in a rewrite that erases the root.
bool lint_always_erases(const Rule *rule);

#endif
