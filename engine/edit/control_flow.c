#include "edit/control_flow.h"

#include "edit/changes.h"
#include "edit/placement.h"

const char *edit_check_terminated(Editor *editor, IrValue function) {
    return analyses_can_run(&editor->analyses, function)
               ? NULL
               : "every block needs its terminator first, at its end and within the function";
}

const char *edit_add_block(Editor *editor, IrValue function, const char *name, IrValue after,
                           IrValue *block) {
    const char *problem = after ? editor_check_owner(editor, after, function) : NULL;
    if (problem)
        return problem;
    if (slice_starts_with(ir_name(function), "llvm."))
        return "an intrinsic cannot have a body";
    if (!ir_first_block(function)) // a declaration becomes a definition
        editor_changed(editor, NULL, CHANGE_CODE);
    editor_changed(editor, function, CHANGE_CONTROL_FLOW);
    *block = ir_add_block(function, name, after);
    return NULL;
}

// Moves what belongs in the entry block ahead of `instruction`, and returns where to split then.
static IrValue keep_in_entry(Editor *editor, IrValue instruction) {
    IrValue entry = ir_block_of(instruction);
    while (placement_belongs_in_entry(instruction))
        instruction = ir_next_instruction(instruction);
    for (IrValue each = instruction, next; each; each = next) {
        next = ir_next_instruction(each);
        if (placement_belongs_in_entry(each))
            editor_insert(editor, each, (IrPoint){entry, instruction});
    }
    return instruction;
}

IrValue editor_split_block(Editor *editor, IrValue instruction, const char *name) {
    if (ir_block_of(instruction) == ir_first_block(ir_function_of(instruction)))
        instruction = keep_in_entry(editor, instruction);
    IrValue rest = ir_split_block(instruction, name);
    editor_changed(editor, ir_function_of(rest), CHANGE_CONTROL_FLOW);
    return rest;
}

const char *edit_split_block(Editor *editor, IrValue instruction, const char *name, IrValue *rest) {
    if (!ir_terminator(ir_block_of(instruction)))
        return "a block needs its terminator before it can be split";
    if (ir_opcode(instruction) == IR_PHI || placement_is_pad(instruction) ||
        placement_musttail_before(instruction))
        return "a block cannot be split before a phi or a pad, nor after a musttail call";
    *rest = editor_split_block(editor, instruction, name);
    return NULL;
}

static size_t entry_for(IrValue phi, IrValue block) {
    size_t entry = 0, count = ir_operand_count(phi) / 2;
    while (entry < count && ir_operand(phi, 2 * entry + 1) != block)
        entry++;
    return entry < count ? entry : SIZE_MAX;
}

void editor_remove_edge(IrValue from, IrValue to) {
    for (IrValue phi = ir_first_instruction(to); phi && ir_opcode(phi) == IR_PHI;
         phi = ir_next_instruction(phi))
        if (entry_for(phi, from) != SIZE_MAX)
            ir_phi_remove(phi, entry_for(phi, from));
}

IrValue editor_split_edge(Editor *editor, IrValue terminator, size_t index) {
    IrValue from = ir_block_of(terminator), to = ir_successor(terminator, index);
    IrValue middle = ir_add_block(ir_function_of(from), "", from);
    IrValue branch = ir_create(&(IrBlueprint){IR_BR, .operands = &to, .count = 1}, editor->module);
    editor_insert(editor, branch, (IrPoint){middle, NULL});
    ir_inherit_location(branch, terminator);
    ir_set_successor(terminator, index, middle);
    for (IrValue phi = ir_first_instruction(to); phi && ir_opcode(phi) == IR_PHI;
         phi = ir_next_instruction(phi))
        if (entry_for(phi, from) != SIZE_MAX)
            ir_set_operand(phi, 2 * entry_for(phi, from) + 1, middle);
    return middle;
}

// The jump goes to an address that was taken elsewhere, whatever block the instruction lists.
static bool jumps_by_address(IrValue terminator, size_t index) {
    return ir_opcode(terminator) == IR_INDIRECTBR || (ir_opcode(terminator) == IR_CALLBR && index);
}

const char *edit_split_edge(Editor *editor, IrValue from, IrValue to, IrValue *middle) {
    IrValue terminator = ir_terminator(from);
    size_t index = 0, count = ir_successor_count(terminator);
    while (index < count && ir_successor(terminator, index) != to)
        index++;
    if (index == count)
        return editor_refuse(editor, "there is no edge to %s", editor_operand_text(editor, to));
    if (placement_is_pad(placement_after_phis(to).before))
        return "an unwind edge cannot be split";
    if (jumps_by_address(terminator, index))
        return editor_refuse(editor, "this edge cannot be split: '%s' jumps to the address of %s",
                             ir_opcode_name(ir_opcode(terminator)),
                             editor_operand_text(editor, to));
    *middle = editor_split_edge(editor, terminator, index);
    return NULL;
}

static bool is_unwind_edge(IrValue terminator, size_t index) {
    IrOpcode opcode = ir_opcode(terminator);
    return opcode == IR_INVOKE ? index == 1 : opcode == IR_CATCHSWITCH || opcode == IR_CLEANUPRET;
}

const char *editor_check_redirect(Editor *editor, IrValue terminator, IrValue old, IrValue target) {
    if (old == target)
        return NULL;
    for (size_t i = 0; i < ir_successor_count(terminator); i++) {
        if (ir_successor(terminator, i) != old)
            continue;
        if (jumps_by_address(terminator, i))
            return editor_refuse(
                editor, "this edge cannot be redirected: '%s' jumps to the address of %s",
                ir_opcode_name(ir_opcode(terminator)), editor_operand_text(editor, old));
        IrValue first = placement_after_phis(target).before;
        bool unwinds = is_unwind_edge(terminator, i);
        if (!unwinds && placement_is_pad(first))
            return "only an unwind edge can lead to a block that starts with a pad";
        if (unwinds && !placement_is_pad(first) && ir_terminator(target)) // else it may yet get one
            return "an unwind edge must lead to a block that starts with a pad";
    }
    return NULL;
}

const char *edit_replace_successor(Editor *editor, IrValue block, IrValue old, IrValue target) {
    IrValue terminator = ir_terminator(block);
    const char *problem = editor_check_owner(editor, target, ir_function_of(block));
    if (problem || (problem = editor_check_redirect(editor, terminator, old, target)))
        return problem;
    for (size_t i = 0; old != target && i < ir_successor_count(terminator); i++) {
        if (ir_successor(terminator, i) == old) {
            editor_remove_edge(block, old);
            ir_set_successor(terminator, i, target);
            editor_note_edit(editor, terminator, IR_REWIRED);
        }
    }
    editor_changed(editor, ir_function_of(block), CHANGE_CONTROL_FLOW);
    return NULL;
}

const char *edit_add_incoming(Editor *editor, IrValue phi, IrValue value, IrValue from) {
    IrValue function = ir_function_of(phi);
    const char *problem = editor_check_owner(editor, value, function);
    if (!problem)
        problem = editor_check_owner(editor, from, function);
    if (problem)
        return problem;
    ir_phi_add(phi, value, from);
    editor_changed(editor, function, CHANGE_CODE);
    return NULL;
}

void edit_remove_incoming(Editor *editor, IrValue phi, IrValue from) {
    for (size_t entry = ir_operand_count(phi) / 2; entry-- > 0;)
        if (ir_operand(phi, 2 * entry + 1) == from)
            ir_phi_remove(phi, entry);
    editor_changed(editor, ir_function_of(phi), CHANGE_CODE);
}
