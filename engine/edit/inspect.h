// Drafts a rule's result line by line, and tells what the builder made of each term. Nothing is
// inserted. The prover reads its types from here, so they are the ones that a rewrite would have.
#ifndef LLRW_EDIT_INSPECT_H
#define LLRW_EDIT_INSPECT_H

#include "edit/build.h"
#include "ir/create.h"

typedef struct Inspection Inspection;

typedef struct Inspected {
    IrValue value;
    unsigned width;               // that an expression was evaluated for
    const IrBlueprint *blueprint; // NULL unless it became an instruction
} Inspected;

// The environment holds a match.
Inspection *inspect_begin(Editor *editor, Environment *environment);
const Outcome *inspect_action(Inspection *inspection, const Action *action);
Inspected inspect_term(const Inspection *inspection, const Term *term); // of a line that was built
// After the last line: whether the result reads memory in place of this matched instruction. A
// rewrite is then refused unless that could move to the root.
bool inspect_takes_over(Inspection *inspection, IrValue matched);
void inspect_end(Inspection *inspection);

#endif
