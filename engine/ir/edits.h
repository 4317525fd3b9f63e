// The editor's notes of what a step has changed, which mend.h acts on.
#ifndef LLRW_IR_EDITS_H
#define LLRW_IR_EDITS_H

#include "ir/metadata.h"

// In rising order of what may be new about an instruction.
typedef enum IrNovelty {
    IR_REPEATED,  // it does what another instruction of its function did
    IR_REWIRED,   // a terminator with another successor
    IR_REPOINTED, // the same access or callee as before, with other operands
    IR_NEW,
    IR_RETARGETED // a call whose own attributes were written for another callee
} IrNovelty;

typedef struct IrEdit {
    IrValue instruction;
    IrValue model; // what it is compared with: an instruction, or the former callee; or NULL
    IrNovelty novelty;
} IrEdit;

// Attributes that the author has just given a function or call, and so answers for.
typedef struct IrVouch {
    IrValue holder;
    IrAttributeSet set;
} IrVouch;

// For a module that lacks some bodies: hears what an edit or a question would have looked at.
typedef enum IrNeed { IR_NEEDS_BODY, IR_NEEDS_CALLERS, IR_NEEDS_EVERYTHING } IrNeed;
typedef struct IrNeeds {
    void (*hear)(void *self, IrNeed need, IrValue function);
    void *self;
} IrNeeds;

// `needs` is NULL for a whole module.
static inline void ir_need(const IrNeeds *needs, IrNeed need, IrValue function) {
    if (needs)
        needs->hear(needs->self, need, function);
}

#endif
