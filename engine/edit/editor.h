// Every change to a module passes through its Editor, which drops stale analyses, remembers what
// must be verified again, and delays freeing. An erased value keeps its address until
// editor_collect, so that worklists and iterators can tell that it is gone.
//
// The operations are the edit_ functions of this folder's other headers. One that can be refused
// returns NULL after making the change, or else the problem, with nothing changed. That text lasts
// until the next operation, and may end in a line "hint: ...". They refuse what would leave LLVM
// with a dangling or ill-typed reference; the verifier finds the rest when the step is over.
#ifndef LLRW_EDIT_EDITOR_H
#define LLRW_EDIT_EDITOR_H

#include "analysis/cache.h"

typedef struct Editor {
    IrModule module;
    Analyses analyses;
    bool keep_dead;
    uint64_t revision; // counts changes

    IrValues unverified;       // functions, perhaps repeated
    bool module_is_unverified; // something outside a function body changed

    // Told of each value just before it goes.
    void (*on_erase)(void *listener, IrValue value);
    void *listener;

    IrValues erased;
    IrValues lost_a_use; // the operands of what the last sweep erased
    Text problem;        // the last one
    Arena scratch;       // for the parts of its text
    Arena lasting;       // for what `cache` holds
    PointerMap cache;    // what the builder has resolved for a term, for this module
    PointerMap globals;  // by the address of a name, until the module itself changes
    PointerMap made_up;  // functions whose declaration was inferred from a call
} Editor;

void editor_free(Editor *editor);
void editor_collect(Editor *editor);                      // frees what was erased
const IrValues *editor_changed_functions(Editor *editor); // since it was last verified
void editor_verified(Editor *editor);                     // nothing is left to verify

// As ir_global_named, for a name whose bytes stay put and unchanged for as long as the editor.
IrValue editor_global_named(Editor *editor, const char *name);

// Repairs that wait until a rewrite or a script is over.

// A block that lost its last edge cannot keep its phis: older LLVMs cannot read them back.
void editor_drop_empty_phis(Editor *editor, IrValue block);
// Gives the calls that were added inside funclets the bundle that they need there.
void editor_mend_funclets(Editor *editor, IrValue function);

#endif
