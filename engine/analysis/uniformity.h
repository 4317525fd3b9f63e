// Which values of a function are the same in every lane. The analysis knows no target: a model
// says what holds at entry and what each call does.
#ifndef LLRW_ANALYSIS_UNIFORMITY_H
#define LLRW_ANALYSIS_UNIFORMITY_H

#include "analysis/cache.h"

typedef enum CallKind {
    CALL_DIVERGENT,
    CALL_UNIFORM,
    CALL_FOLLOWS_ALL,     // uniform if all its arguments are
    CALL_FOLLOWS_EITHER,  // uniform if its first or its second argument is
    CALL_ASSUMES_UNIFORM, // promises that the alloca behind its argument is
    // Uniform if its first argument is, or is absent. This plus N is the same for argument N.
    CALL_FOLLOWS_ARGUMENT,
} CallKind;

typedef enum FunctionMode {
    FUNCTION_ANALYSED,
    FUNCTION_ALL_UNIFORM,
    FUNCTION_ALL_DIVERGENT
} FunctionMode;

typedef struct UniformityModel {
    FunctionMode mode;
    const bool *uniform_parameters;
    CallKind (*call_kind)(const void *self, IrValue call);
    const void *self;
    bool asks_each_call;            // calls of one function may differ in kind
    const uint64_t *private_spaces; // where each lane loads its own value from one address
    size_t private_space_count;
    bool allocas_diverge, switches_diverge, phi_booleans_diverge;
    bool vector_chains_diverge, aggregate_chains_diverge; // backwards, from any divergent link
    bool joins_outside_loops_diverge;
} UniformityModel;

typedef struct Divergence {
    const char *reason;
    IrValue culprit;  // what to ask about next, or NULL
    IrValue via;      // the store that it reached an alloca through, or NULL
    bool is_from_use; // it would be uniform where it stands, but is used elsewhere
    uint64_t rank;    // higher than that of what it diverges by
} Divergence;

typedef struct Uniformity Uniformity;

// Cached under `key`, which names the model, until the function's code changes. NULL if it is not.
// One that has followed an edit has no reasons, only answers.
Uniformity *analyses_cached_uniformity(Analyses *analyses, IrValue function, const void *key,
                                       bool needs_reasons);
// Gives the cached one this key, if it is right for this model. `callee_has_kind`
// stands for the model's `call_kind`.
void analyses_reuse_uniformity(Analyses *analyses, IrValue function, const void *key,
                               const UniformityModel *model,
                               bool (*callee_has_kind)(void *, IrValue, CallKind), void *self);
Uniformity *analyses_uniformity(Analyses *analyses, IrValue function, const void *key,
                                const UniformityModel *model);
void uniformity_free(Uniformity *uniformity);

// Each follows an edit, or returns false if the Uniformity must be computed again.
bool uniformity_add(Uniformity *uniformity, IrValue instruction);
bool uniformity_remove(Uniformity *uniformity, IrValue instruction); // before it goes
bool uniformity_replace(Uniformity *uniformity, IrValue value, IrValue replacement); // likewise

// NULL for a uniform value.
const Divergence *divergence_of(const Uniformity *uniformity, IrValue value);

#endif
