// Proves that a rule's result refines its match, with z3, at each of a list of widths.
#ifndef LLRW_PROVE_PROVE_H
#define LLRW_PROVE_PROVE_H

#include "eval/rule.h"
#include "ir/handles.h"
#include "prove/solver.h"

// Up to this width a question takes milliseconds, so every rule can be expected to be decided.
enum { NARROW_WIDTH = 4 };

typedef VEC(unsigned) Widths;

// Starts zeroed, but for its settings.
typedef struct Prover {
    Widths widths;
    unsigned milliseconds; // for one choice of widths
    unsigned needed_width; // a rule that is undecided at this width or below is unknown
    Solver solver;
    IrModule module;
} Prover;

typedef enum ProofStatus {
    PROOF_PROVED,
    PROOF_SKIPPED,
    PROOF_UNKNOWN,
    PROOF_REFUTED,
    PROOF_FAILED
} ProofStatus;

typedef struct Assignment {
    const char *name, *value;
} Assignment;

typedef struct Proof {
    ProofStatus status;
    const char *reason; // unless it is proved, or has a counterexample
    bool never_matches;
    Widths proved, undecided; // each stands for every choice whose widest type it is
    unsigned refuted_at;
    VEC(Assignment) inputs;
    const char *source, *target; // what each side gives
} Proof;

// For the alternatives of one rule, which must all hold. PROOF_FAILED means that z3 did not work.
Proof prove_rules(Prover *prover, Rule *const *alternatives, size_t count, Arena *arena);
void prover_free(Prover *prover);

#endif
