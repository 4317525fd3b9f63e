// The plans of rules, resolved for the types that they have met in one module.
#ifndef LLRW_EDIT_PLANS_H
#define LLRW_EDIT_PLANS_H

#include "support/map.h"

// Zeroed is empty. They hold callees, so they last only while no global is erased or renamed.
typedef struct Plans {
    Arena arena;
    PointerMap by_rule;
} Plans;

void plans_free(Plans *plans);

#endif
