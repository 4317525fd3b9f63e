// The analyses of a module's functions, computed when asked for and dropped when they go stale.
#ifndef LLRW_ANALYSIS_CACHE_H
#define LLRW_ANALYSIS_CACHE_H

#include "ir/facts.h"
#include "ir/module.h"
#include "support/map.h"

typedef enum Change {
    CHANGE_ANNOTATION, // metadata or a name: every analysis stays
    CHANGE_CODE,
    CHANGE_CONTROL_FLOW,
} Change;

typedef struct FunctionFacts {
    IrDominators dominators;
    IrPostDominators post_dominators;
    IrLoops loops;
    struct Uniformity *uniformity;
    PointerMap block_numbers;
    bool is_well_formed; // once checked
    IrOpcodeSet chain_opcodes;
    PointerMap chain_starts; // remembered for long chains only
} FunctionFacts;

// Zeroed is empty.
typedef struct Analyses {
    PointerMap by_function;
    VEC(FunctionFacts *) all;
    PointerMap function_numbers;
} Analyses;

FunctionFacts *analyses_facts(Analyses *analyses, IrValue function);
void analyses_invalidate(Analyses *analyses, IrValue function, Change change);
void analyses_clear(Analyses *analyses);

// Whether it has a body in which every block ends in a terminator, and no branch stands mid-block
// or crosses functions. A script may be halfway through an edit, and nothing below may be asked of
// a function then.
bool analyses_can_run(Analyses *analyses, IrValue function);
IrDominators analyses_dominators(Analyses *analyses, IrValue function);
IrPostDominators analyses_post_dominators(Analyses *analyses, IrValue function);
IrLoops analyses_loops(Analyses *analyses, IrValue function);
// Whether `user`, an instruction in a block, may use `value`.
bool analyses_is_available(Analyses *analyses, IrValue value, IrValue user);

// Follows first operands through these opcodes. NULL if that goes round in a circle.
IrValue analyses_chain_start(Analyses *analyses, IrValue value, const IrOpcodeSet *opcodes);

// Sorts instructions, blocks or functions as the text of the module shows them, without repeats.
void analyses_sort(Analyses *analyses, IrValues *values);
// The same for many instructions from a list of uses, which is mostly in order or in reverse.
void analyses_sort_uses(Analyses *analyses, IrModule module, IrValues *instructions);

#endif
