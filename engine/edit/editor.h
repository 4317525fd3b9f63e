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
#include "ir/edits.h"
#include "ir/printer.h"

typedef struct Editor {
    IrModule module;
    const struct Program *program; // whose libraries it links
    const struct IrPasses *passes;
    struct Linker *linker; // NULL until a library is needed
    Analyses analyses;
    const IrNeeds *needs; // NULL unless the module lacks some bodies
    bool keep_dead;
    const StringMap *default_attributes; // a function's name -> their text; or NULL
    uint64_t revision;                   // counts changes

    IrValues unverified;       // functions, perhaps repeated
    bool module_is_unverified; // something outside a function body changed

    // Since the step began. The first `sifted_edits` are of functions that have been mended.
    VEC(IrEdit) edits;
    size_t sifted_edits;
    PointerMap edited; // the instructions of the first `indexed_edits`, filled on demand
    size_t indexed_edits;
    bool edits_have_models;
    VEC(IrVouch) vouches;

    // Told of each value just before it goes.
    void (*on_erase)(void *listener, IrValue value);
    // Told that a new value takes the place of another.
    void (*on_remake)(void *listener, IrValue value, IrValue remade);
    void *listener;

    IrValues erased;
    IrValues lost_a_use; // the operands of what the last sweep erased
    Text problem;        // the last one
    Arena scratch;       // for the parts of its text
    Arena lasting;       // for what `cache` holds
    PointerMap cache;    // what the builder has resolved for a term, for this module
    PointerMap globals;  // by the address of a name, until the module itself changes
    PointerMap made_up;  // functions whose declaration was inferred from a call

    // What the running script did to globals, until edit_settle_globals.
    PointerMap lost_definition; // functions and variables
    PointerMap
        copied_recursion; // an instruction of a clone -> the original function, which it uses
    bool global_left_metadata;
    IrValues changing_signature; // the new and the old function of each unfinished change

    IrPrinter printer; // or NULL
    uint64_t printed_revision, printed_module_changes;

    PointerMap named_early;  // blocks that a phi named before they had an edge to it
    PointerMap block_places; // a long phi or switch -> where it named each block when last searched
    VEC(PointerMap *) all_block_places;
} Editor;

void editor_free(Editor *editor);
void editor_collect(Editor *editor);                      // frees what was erased
const IrValues *editor_changed_functions(Editor *editor); // since it was last verified
void editor_verified(Editor *editor);                     // nothing is left to verify

// Prints the module as it is now. Ask again after an edit.
IrPrinter editor_printer(Editor *editor);
// As ir_value_text and ir_operand_text, in time that does not grow with the module.
const char *editor_line(Editor *editor, IrValue instruction, Arena *arena);
const char *editor_operand(Editor *editor, IrValue value, bool with_type, Arena *arena);

// As ir_global_named, for a name whose bytes stay put and unchanged for as long as the editor.
IrValue editor_global_named(Editor *editor, const char *name);

// Repairs that wait until the rules are done with a function, or a script with the module. One of
// the first two comes before editor_collect, and the last ends the step.

// Gives new code what its place demands. Only this function may have been edited since the last.
void editor_mend_function(Editor *editor, IrValue function);
void editor_mend_functions(Editor *editor);
// Takes back the attributes that the step has made false, throughout the module.
void editor_keep_promises(Editor *editor);

#endif
