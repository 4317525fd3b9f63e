// Puts a failed match into words: the part of the rule at fault, and what stood in its place.
#ifndef LLRW_MATCH_EXPLAIN_H
#define LLRW_MATCH_EXPLAIN_H

#include "match/matcher.h"

// A piece of a rule as it is written, and what it came to.
typedef struct Shown {
    const char *name, *value;
} Shown;
typedef struct ShownList {
    Shown *items;
    size_t count, capacity;
} ShownList;

typedef struct Explanation {
    const char *cause; // one word, for programs
    const char *message;
    Span span;
    ShownList values;
} Explanation;

// The matcher holds the last attempt, and every text that is returned lives in `arena`.
typedef struct Explainer {
    Matcher *matcher;
    IrPrinter printer;
    Arena *arena;
} Explainer;

const char *explain_instruction(const Explainer *explainer, IrValue instruction);
// The names bound so far, but for the root.
ShownList explain_captures(const Explainer *explainer);
// Evaluates a failed guard again, part by part.
Explanation explain_miss(const Explainer *explainer);

#endif
