// Builds the result of a rule, or a script's fragment of IR, whole or not at all. Everything is
// made and checked outside the function, and put in only when nothing can fail any more.
#ifndef LLRW_EDIT_BUILD_H
#define LLRW_EDIT_BUILD_H

#include "edit/editor.h"
#include "edit/plans.h"
#include "eval/evaluate.h"
#include "sema/program.h"

typedef enum Verdict {
    BUILT,
    BUILD_UNDEFINED, // a constant of the result is undefined or does not fit, so there is no match
    BUILD_REFUSED,   // it would be wrong at this place
    BUILD_BLOCKED,   // as that, where the rule's author should hear of it
    BUILD_ERROR,     // the result is ill-formed; if `environment->failed`, that was reported
} Verdict;

// What it points to lives in the environment's arena.
typedef struct Outcome {
    Verdict verdict;
    const char *problem, *hint;
    Span span;
    IrValues made;    // the new instructions, in order
    IrValue value;    // what replaced the root, or the value of a fragment's last line; or NULL
    Strings warnings; // the texts of its `warn` lines
} Outcome;

// The environment holds a match of a rule.
Outcome build_rewrite(Editor *editor, Environment *environment, Plans *plans);
// The verdict that build_rewrite would give, with the module left as it was.
Outcome build_rehearse(Editor *editor, Environment *environment);
// The environment holds the names of a fragment. `point` has no block for a bare constant.
Outcome build_fragment(Editor *editor, Environment *environment, IrPoint point,
                       IrValue located_like);
// The function that a declaration names, added to the module if it is missing.
Outcome build_declaration(Editor *editor, Environment *environment, const Declaration *declaration);

#endif
