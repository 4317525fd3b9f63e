// The changes that rules and scripts have in common, one function for each kind. They check
// nothing: their callers, the edit_ operations and the builder of results, have done so. Private
// to this folder.
#ifndef LLRW_EDIT_CHANGES_H
#define LLRW_EDIT_CHANGES_H

#include "edit/editor.h"
#include "ir/mend.h"
#include "ir/mutate.h"

// editor.c

// Drops stale analyses, and lists the function for verifying. It is NULL for a change to the
// module itself.
void editor_changed(Editor *editor, IrValue function, Change change);
// For a change that neither the verifier nor an analysis can notice.
void editor_annotated(Editor *editor);
// Formats a problem for an operation to return. Its arguments may live in `editor->scratch`.
const char *editor_refuse(Editor *editor, const char *format, ...) PRINTF_LIKE(2, 3);
const char *editor_operand_text(Editor *editor, IrValue value); // for editor_refuse
// A problem if `value` is an instruction, block or argument of some other function, or a global
// that nothing may use.
const char *editor_check_owner(Editor *editor, IrValue value, IrValue function);
// A block that lost its last edge cannot keep its phis: older LLVMs cannot read them back.
void editor_drop_empty_phis(Editor *editor, IrValue block);
// Hands a script's handle of `old`, and its word for the attributes, to what takes its place.
void editor_remade(Editor *editor, IrValue old, IrValue made);

// mend.c

void editor_note_edit(Editor *editor, IrValue instruction, IrNovelty novelty);
// Of a new instruction in its block. `model` is the one that it may stand for, or NULL.
void editor_note_made(Editor *editor, IrValue instruction, IrValue model);
void editor_note_operand(Editor *editor, IrValue instruction, IrValue old, IrValue operand);
// These two come before the change.
void editor_note_retargeted(Editor *editor, IrValue call);
void editor_note_replacing(Editor *editor, IrValue value, IrValue replacement);

// erase.c

// Erases an instruction, block, function or variable that nothing outside it uses.
void editor_erase(Editor *editor, IrValue value);
// Erases an instruction, then its operands as they become trivially dead.
void editor_erase_and_sweep(Editor *editor, IrValue instruction);
// Call before the uses of a global are replaced, which remakes the constants that hold it.
void editor_forget_constant_users(Editor *editor, IrValue global);

// globals.c

// For a function that lost its last block, or a variable that lost its initializer.
void editor_lost_definition(Editor *editor, IrValue global);
const char *editor_check_new_name(Editor *editor, const char *name);
bool editor_has_block_address(IrValue function);
bool editor_has_input_holding(IrValue user, IrValue global); // within a constant too

// cloning.c

// Whether this step has changed `instruction`, or the body of `function`, so that the attributes
// which describe them may be false until it ends.
bool editor_has_edits(Editor *editor, IrValue function, IrValue instruction);

// signature.c

bool editor_is_changing_signature(const Editor *editor, IrValue function);
// For when a parameter may have come to point into the frame, which `tail` promises to leave alone.
void editor_unmark_tail_calls(IrValue function);

// intrinsic_calls.c

// A problem if a call of `callee` could not be one of the intrinsic with this name and type.
const char *editor_check_calls_fit(Editor *editor, IrValue callee, const char *name, IrType type);
// The same if `replacement` is an intrinsic, for `user` or else for every user of `value`.
const char *editor_check_new_callee(Editor *editor, IrValue user, IrValue value,
                                    IrValue replacement);

// values.c

// A problem if `user` needs `value` to be a pad of its kind, and `replacement` is none.
const char *editor_check_pad_use(Editor *editor, IrValue user, IrValue value, IrValue replacement);
// Replaces the uses of an instruction or argument, except those by the instructions in `except`.
void editor_replace_uses(Editor *editor, IrValue value, IrValue replacement, const IrValue *except,
                         size_t except_count);

// instructions.c

// Puts a new instruction in a block, or moves one within its function.
void editor_insert(Editor *editor, IrValue instruction, IrPoint point);
IrPoint editor_point_before(IrValue anchor); // an instruction, or a block for its end

// control_flow.c

// Moves `instruction` and what follows it into a new block, and returns that. What belongs in the
// entry block stays there.
IrValue editor_split_block(Editor *editor, IrValue instruction, const char *name);
// Puts a new block on the edge to successor `index`, and returns it.
IrValue editor_split_edge(Editor *editor, IrValue terminator, size_t index);
// A problem if the edge between these blocks cannot be split.
const char *editor_check_split(Editor *editor, IrValue from, IrValue to);
// A problem if the edges from `terminator`, which may be NULL, to `old` cannot lead to `target`.
const char *editor_check_redirect(Editor *editor, IrValue terminator, IrValue old, IrValue target);
// For an edge that is about to go: removes one entry for `from` from each phi of `to`.
void editor_remove_edge(IrValue from, IrValue to);

#endif
