// The state of the uniformity analysis while it runs. Private to this folder.
#ifndef LLRW_ANALYSIS_DIVERGENCE_H
#define LLRW_ANALYSIS_DIVERGENCE_H

#include "analysis/uniformity.h"

typedef struct Callee {
    IrValue value; // which may be gone
    Slice name;
} Callee;

struct Uniformity {
    PointerMap divergent; // value -> Divergence
    Arena arena;

    // What it was computed for.
    const void *key;
    bool key_is_current; // the code has not changed since the model was read
    uint64_t module_changes;
    UniformityModel model;
    VEC(Callee) callees;
    PointerMap callee_kinds;

    // For updates.
    PointerMap blocks_in_regions; // where a divergent branch has lanes apart
    bool has_divergent_branch;
    bool has_reasons; // until the first update
};

typedef struct Propagation {
    Uniformity *result;
    const UniformityModel *model;
    Analyses *analyses;
    IrValue function;
    IrValues pending;  // divergent, and their users not yet told
    IrValues branches; // divergent, and their regions not yet looked at
    PointerMap slot_of_store, home_of_slot, pinned;
    struct Regions *regions;
} Propagation;

static inline bool is_divergent(const Propagation *propagation, IrValue value) {
    return map_get(&propagation->result->divergent, value) != NULL;
}

static inline CallKind call_kind(const Propagation *propagation, IrValue call) {
    return propagation->model->call_kind(propagation->model->self, call);
}

// Why an instruction diverges whatever its operands are; or NULL.
const char *source_of_divergence(const Propagation *propagation, IrValue instruction);
bool depends_on(const Propagation *propagation, IrValue user, size_t input); // a divergent one
void diverge(Propagation *propagation, IrValue value, Divergence why);
// Tells a store that a divergent branch decides whether it runs.
void control_store(Propagation *propagation, IrValue store, IrValue branch);

// regions.c: the effects of the waiting branches.
void follow_branches(Propagation *propagation);
void regions_free(struct Regions *regions);

#endif
