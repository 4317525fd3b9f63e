// Proves that a rule's result refines its match, with z3, at each of a list of types.
#ifndef LLRW_PROVE_PROVE_H
#define LLRW_PROVE_PROVE_H

#include "eval/evaluate.h"
#include "prove/solver.h"
#include "sema/program.h"

enum { WIDEST_PROVED = 256, LONGEST_PROVED = 16, SCALABLE_LENGTH = 1 << 20 };

typedef VEC(unsigned) Numbers;
void numbers_add(Arena *arena, Numbers *numbers, unsigned number); // unless it is there

typedef struct OptionValue {
    Slice name;
    Datum value;
    bool is_fixed; // by the user; else it is the default
} OptionValue;

typedef struct ProofSettings {
    const Program *program;
    Numbers widths, lengths; // or none, for the prover's own choice
    unsigned milliseconds;   // for one choice of types
    VEC(OptionValue) options;
} ProofSettings;

// One for each thread. Starts zeroed, but for its settings.
typedef struct Prover {
    const ProofSettings *settings;
    Solver solver;
} Prover;

typedef enum ProofStatus {
    PROOF_PROVED,
    PROOF_SKIPPED,
    PROOF_UNKNOWN,
    PROOF_REFUTED,
    PROOF_FAILED
} ProofStatus;

// Stands for every choice of types in which this is the widest lane, and the longest vector.
typedef struct Tried {
    IrTypeKind kind;
    unsigned width;
    const char *lane; // as IR spells it
    unsigned length;  // 0 if there is no vector
} Tried;
typedef VEC(Tried) Trials;

typedef struct Assignment {
    const char *name, *value;
} Assignment;

typedef struct Counterexample {
    Tried at;
    VEC(Assignment) inputs;
    const char *source, *target; // what each side gives; NULL if the result is ill-formed
    const char *function;        // IR that the rule matches
    const char *caller;          // IR that runs it on the inputs
} Counterexample;

typedef struct Proof {
    ProofStatus status;
    const char *reason; // unless it is proved, or has a counterexample
    bool never_matches;
    bool is_lanewise; // so it holds for vectors of any length
    Trials proved, undecided;
    Strings assumptions;
    Counterexample counterexample;
} Proof;

// For the alternatives of one rule, which must all hold. PROOF_FAILED means that z3 did not work.
Proof prove_rules(Prover *prover, Rule *const *alternatives, size_t count, Arena *arena);
void prover_free(Prover *prover);

const char *tried_text(Tried tried, Arena *arena);

#endif
