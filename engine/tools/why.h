// Says where a rule fires, and elsewhere where it came closest and what stopped it.
#ifndef LLRW_TOOLS_WHY_H
#define LLRW_TOOLS_WHY_H

#include "match/explain.h"
#include "tools/module_diff.h"

typedef struct Question {
    const char *rule;     // a name, or a family member's label
    const char *function; // look only in this one; or NULL
    const char *at;       // look only at instructions with this name or start; or NULL
    size_t most;          // of the misses to give
    Original input;
} Question;

// A place where the rule fires or misses.
typedef struct Finding {
    const char *label, *function, *instruction;
    Explanation explanation; // of a miss
} Finding;
typedef struct Findings {
    Finding *items;
    size_t count, capacity;
} Findings;

typedef struct Answer {
    const RuleGroup *rule;
    bool is_in_a_step; // otherwise nothing runs it
    Findings firings;  // in the order of the run
    Findings misses;   // the closest first
} Answer;

// Prepares the session and runs it several times, without its scripts' prints and remarks. The
// answer lives in `arena` and the session. False after reporting an error.
bool explain_rule(Session *session, const Question *question, Arena *arena, Answer *answer);

#endif
