// One run of a session on one module. Private to this folder.
#ifndef LLRW_REWRITE_RUN_H
#define LLRW_REWRITE_RUN_H

#include "edit/build.h"
#include "rewrite/session.h"

typedef struct Run {
    Session *session;
    const RunSettings *settings;
    Editor editor;
    Matcher matcher;
    bool can_retry, failed;
    bool out_of_fuel;

    VEC(const RuleGroup *) suspects; // the rules that fired since the last verification
    bool *is_suspect, *was_blocked;  // by RuleGroup.index
} Run;

// Counts a rewrite, and tells whoever traces.
void run_count(Run *run, Rewrite rewrite);
// Verifies what has changed. `script` is the step that just ran, or NULL to blame the suspects.
bool run_verify(Run *run, const Step *script);
// Links in what the step has used. `script` is the step that just ran, or NULL after rules.
// False after reporting an error.
bool run_link(Run *run, const Step *script);
void run_rules(Run *run, const PlannedStep *step);

#endif
