// The plan of a rule's result: its lines and operands as a flat list of steps, and the names on
// which its types depend. The editor resolves a plan once for each set of types that it meets.
#ifndef LLRW_SEMA_PLAN_H
#define LLRW_SEMA_PLAN_H

#include "eval/rule.h"

// Each step but an action leaves one value on a stack.
typedef enum PlanStepKind {
    PLAN_NAME,        // a matched value, or one that an earlier line has built
    PLAN_LITERAL,     // the same at every firing
    PLAN_COMPUTED,    // an expression
    PLAN_INSTRUCTION, // takes its operands from the stack
    PLAN_ACTION,      // a line that builds nothing
} PlanStepKind;

typedef struct PlanStep {
    PlanStepKind kind;
    const Term *term;
    const Action *action; // the line that this step completes, or NULL
} PlanStep;

typedef struct PlanInput {
    int slot;
    bool by_value; // as for an opcode or a vector's length; otherwise only its type counts
} PlanInput;

typedef struct Plan {
    VEC(PlanStep) steps;
    VEC(PlanInput) inputs;
    bool may_absorb; // the match has a line, besides its root, that may be a load or a call
} Plan;

// NULL for a result that builds nothing, or whose shape depends on more than its inputs: one with a
// list, a call of Lua, a computed callee, a `?`, a `with` or a `warn`. Such a result is resolved
// again at each firing.
const Plan *plan_result(const Rule *rule, Arena *arena);

#endif
