// A z3 process, started on first use, that we talk SMT-LIB to.
#ifndef LLRW_PROVE_SOLVER_H
#define LLRW_PROVE_SOLVER_H

#include "support/text.h"

#include <sys/types.h>

// Zeroed is ready.
typedef struct Solver {
    pid_t process;
    int channel;
    Text reply; // the last one; or why there was none
} Solver;

typedef enum Answer { ANSWER_UNSAT, ANSWER_SAT, ANSWER_UNKNOWN, ANSWER_FAILURE } Answer;

// Checks `assertions` afresh. A solver that overruns the time is killed, and gives ANSWER_UNKNOWN.
Answer solver_check(Solver *solver, const char *assertions, unsigned milliseconds);
// After ANSWER_SAT: a formula that holds these constants to their values; or NULL.
const char *solver_model(Solver *solver, const Strings *constants, Arena *arena);
// After ANSWER_SAT: the value of a term, as z3 writes it; or NULL.
const char *solver_value(Solver *solver, const char *term);
void solver_stop(Solver *solver);

#endif
