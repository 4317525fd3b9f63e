// Which bytes are read and written through a pointer, its bitcasts and its constant offsets.
#ifndef LLRW_ANALYSIS_POINTER_USES_H
#define LLRW_ANALYSIS_POINTER_USES_H

#include "analysis/cache.h"

typedef enum AccessKinds { ACCESS_LOADS = 1, ACCESS_STORES = 2, ACCESS_ALL = 3 } AccessKinds;

typedef struct PointerUse {
    IrValue instruction; // a load or store
    int64_t first, last; // inclusive, from the pointer
} PointerUse;

typedef struct PointerUses {
    PointerUse *items; // in program order, without accesses of no bytes
    size_t count;
    // NULL if every use is understood. Else the first instruction that does anything else with the
    // pointer or, failing that, a global that holds it.
    IrValue escape;
} PointerUses;

// `kinds` chooses what is listed, and has no effect on `escape`. The list lives in `arena`.
// `visited` receives the number of uses examined.
PointerUses pointer_uses(Analyses *analyses, IrModule module, IrValue pointer, AccessKinds kinds,
                         Arena *arena, size_t *visited);

#endif
