// Puts a failed match into words: the part of the rule at fault, and what stood in its place.
#ifndef LLRW_MATCH_EXPLAIN_H
#define LLRW_MATCH_EXPLAIN_H

#include "ir/printer.h"
#include "match/matcher.h"

// A name or an expression as the rule writes it, and its value in this match.
typedef struct Capture {
    const char *name, *value;
} Capture;
typedef struct Captures {
    Capture *items;
    size_t count, capacity;
} Captures;

typedef struct Explanation {
    const char *cause; // one word, as in the JSON of `llrw why`
    const char *message;
    Span span;
    Captures values;
} Explanation;

// The matcher holds the last attempt, and every text that is returned lives in `arena`.
typedef struct Explainer {
    Matcher *matcher;
    IrPrinter printer;
    Arena *arena;
} Explainer;

const char *explain_instruction(const Explainer *explainer, IrValue instruction);
// The names bound so far, except the root.
Captures explain_captures(const Explainer *explainer);
// Evaluates a failed guard again, part by part.
Explanation explain_miss(const Explainer *explainer);

#endif
