// The analyses of a module's functions, computed when asked for. They follow the edits that they
// are told of in detail, and are dropped after any other.
#ifndef LLRW_ANALYSIS_CACHE_H
#define LLRW_ANALYSIS_CACHE_H

#include "analysis/flow.h"
#include "analysis/numbering.h"
#include "ir/facts.h"
#include "support/map.h"

typedef enum Change {
    CHANGE_ANNOTATION,   // metadata or a name: every analysis stays
    CHANGE_TOLD,         // already reported in detail, through the analyses_note_ functions
    CHANGE_CODE,         // to instructions; any insertion, removal or move was reported in detail
    CHANGE_CONTROL_FLOW, // or anything else
} Change;

typedef struct FunctionFacts {
    Flow *flow;
    uint64_t flow_serial; // which no other Flow has had
    struct Uniformity *uniformity;
    LocalNumbering *numbering;
    // Cheaper ways to tell order serve until edits have spoilt them often.
    PointerMap block_numbers;
    bool order_was_asked; // since the last edit
    unsigned times_order_spoilt;
    IrOpcodeSet chain_opcodes;
    PointerMap chain_starts; // remembered for long chains only
} FunctionFacts;

// Zeroed is empty.
typedef struct Analyses {
    PointerMap by_function;
    VEC(FunctionFacts *) all;
    PointerMap function_numbers;
    IrValue last_numbered; // function, if there are any numbers
    uint64_t flows_made, module_changes;
} Analyses;

FunctionFacts *analyses_facts(Analyses *analyses, IrValue function);
void analyses_invalidate(Analyses *analyses, IrValue function, Change change);
void analyses_clear(Analyses *analyses);

// Edits, in detail. A value that moves is removed and inserted.
static inline bool analyses_exist(const Analyses *analyses) {
    return analyses->all.count != 0;
}
void analyses_note_inserted(Analyses *analyses, IrValue instruction_or_block);
void analyses_note_removing(Analyses *analyses, IrValue instruction);
// Of all uses of `value`, whose name the replacement may take next.
void analyses_note_replacing(Analyses *analyses, IrValue value, IrValue replacement);
void analyses_note_renamed(Analyses *analyses, IrValue value);
void analyses_note_edges(Analyses *analyses, IrValue block); // its successors changed
// `block` is now one of `head` and `rest`, and the other is new.
void analyses_note_split(Analyses *analyses, IrValue block, IrValue head, IrValue rest);

// Whether it has a body in which every block ends in a terminator, and no branch stands mid-block
// or crosses functions. A script may be halfway through an edit, and nothing below may be asked of
// a function then.
bool analyses_can_run(Analyses *analyses, IrValue function);
Flow *analyses_flow(Analyses *analyses, IrValue function); // valid until the next edit
const Dominance *analyses_dominators(Analyses *analyses, IrValue function);
const Dominance *analyses_post_dominators(Analyses *analyses, IrValue function);
// Whether `user`, an instruction in a block, may use `value`.
bool analyses_is_available(Analyses *analyses, IrValue value, IrValue user);

// Follows first operands through these opcodes. NULL if that goes round in a circle.
IrValue analyses_chain_start(Analyses *analyses, IrValue value, const IrOpcodeSet *opcodes);

// order.c

size_t analyses_local_number(Analyses *analyses, IrValue unnamed);    // as in %7
bool analyses_comes_before(Analyses *analyses, IrValue a, IrValue b); // instructions of one block
// Sorts instructions, blocks or functions as the text of the module shows them, without repeats.
void analyses_sort(Analyses *analyses, IrValues *values);
// The same for many instructions from a list of uses, which is mostly in order or in reverse.
void analyses_sort_uses(Analyses *analyses, IrModule module, IrValues *instructions);

#endif
