// The state of the uniformity analysis while it runs. Private to this folder.
#ifndef LLRW_ANALYSIS_DIVERGENCE_H
#define LLRW_ANALYSIS_DIVERGENCE_H

#include "analysis/uniformity.h"

struct Uniformity {
    const void *key;
    PointerMap divergent; // value -> Divergence
    Arena arena;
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

void diverge(Propagation *propagation, IrValue value, Divergence why);
// Tells a store that a divergent branch decides whether it runs.
void control_store(Propagation *propagation, IrValue store, IrValue branch);

// regions.c: the effects of the waiting branches.
void follow_branches(Propagation *propagation);
void regions_free(struct Regions *regions);

#endif
