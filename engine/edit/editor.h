// Every change to a module passes through its Editor, which drops stale analyses, remembers what
// must be verified again, and delays freeing. An erased value keeps its address until
// editor_collect, so that worklists and iterators can tell that it is gone.
#ifndef LLRW_EDIT_EDITOR_H
#define LLRW_EDIT_EDITOR_H

#include "analysis/cache.h"

typedef struct Editor {
    IrModule module;
    Analyses analyses;
    bool keep_dead;
    uint64_t revision; // counts changes

    IrValues unverified; // functions
    PointerMap is_unverified;
    bool module_is_unverified; // something outside a function body changed

    // Told of each value just before it goes.
    void (*on_erase)(void *listener, IrValue value);
    void *listener;

    IrValues erased;
    IrValues lost_a_use; // instructions that lost a use in the last sweep
    Arena lasting;
    PointerMap cache;   // what the builder has resolved for a term, for this module
    PointerMap globals; // by the address of a name, until the module itself changes
    PointerMap made_up; // the functions that were declared with no `declare` to go by
} Editor;

void editor_free(Editor *editor);
void editor_collect(Editor *editor);

// As ir_global_named, for a name whose bytes stay put and unchanged for as long as the editor.
IrValue editor_global_named(Editor *editor, const char *name);

void editor_verified(Editor *editor);

// Erases an instruction, block, function or variable that nothing outside it uses.
void editor_erase(Editor *editor, IrValue value);
// Erases an instruction, then its operands as they become trivially dead.
void editor_erase_and_sweep(Editor *editor, IrValue instruction);
// Call before the uses of a global are replaced, which remakes the constants that hold it.
void editor_forget_constant_users(Editor *editor, IrValue global);

// Removes one entry for `from` from each phi of `to`.
void editor_remove_edge(IrValue from, IrValue to);
// A block that lost its last edge cannot keep its phis: older LLVMs cannot read them back.
void editor_drop_empty_phis(Editor *editor, IrValue block);
// Puts a new block on the edge to successor `index`, and returns it.
IrValue editor_split_edge(Editor *editor, IrValue terminator, size_t index);

// Gives the calls that were added inside funclets the bundle that they need there.
void editor_mend_funclets(Editor *editor, IrValue function);

#endif
