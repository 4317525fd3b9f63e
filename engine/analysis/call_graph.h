// Which functions call which. An edge is a direct call or invoke, through casts and aliases too.
// Nothing is cached, so the answers are right after any edit.
#ifndef LLRW_ANALYSIS_CALL_GRAPH_H
#define LLRW_ANALYSIS_CALL_GRAPH_H

#include "analysis/cache.h"

// Both fill an empty list, without repeats, and return how many instructions or uses they read.
size_t call_graph_callees(IrValue function, IrValues *callees); // in the order of their first calls
size_t call_graph_callers(Analyses *analyses, IrValue function,
                          IrValues *callers); // in module order

// A strongly connected component: the functions of a cycle, or one that is on none.
typedef struct CallGroup {
    IrValue *functions; // in module order
    size_t count;
    bool is_recursive;
} CallGroup;

typedef struct CallGroups {
    CallGroup *items;
    size_t count, capacity;
    size_t visited; // functions and instructions
} CallGroups;

// Every function of the module, each group after those that it calls. The result lives in `arena`.
CallGroups call_graph_bottom_up(Analyses *analyses, IrModule module, Arena *arena);

#endif
