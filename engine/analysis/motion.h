// What stands between two instructions, and whether one may move to the other.
#ifndef LLRW_ANALYSIS_MOTION_H
#define LLRW_ANALYSIS_MOTION_H

#include "analysis/cache.h"

// Why two instructions cannot be treated as neighbours. Zeroed if they can.
typedef struct Hindrance {
    const char *reason;
    IrValue culprit; // the instruction in between that `reason` speaks of; or NULL
} Hindrance;

// Whether `earlier` has run whenever `later` is reached.
bool motion_precedes(Analyses *analyses, IrValue earlier, IrValue later);
// For an instruction that precedes another: its memory must not be written in between.
Hindrance motion_check_memory(Analyses *analyses, IrValue earlier, IrValue later);
// For the same, if its side effects are put off until `later`: nothing may notice.
Hindrance motion_check_delay(Analyses *analyses, IrValue earlier, IrValue later);
// Adds to `moved`, in order, what must move up to `before` for `value` to be available there.
Hindrance motion_plan_hoist(Analyses *analyses, IrValue value, IrValue before, Arena *arena,
                            IrValues *moved);

#endif
