#include "edit/control_flow.h"

#include "edit/changes.h"
#include "edit/placement.h"

const char *edit_check_terminated(Editor *editor, IrValue function) {
    return analyses_can_run(&editor->analyses, function)
               ? NULL
               : "every block needs its terminator first, at its end and within the function";
}

static IrValue add_block(Editor *editor, IrValue function, const char *name, IrValue after) {
    IrValue block = ir_add_block(function, name, after);
    analyses_note_inserted(&editor->analyses, block);
    editor_changed(editor, function, CHANGE_TOLD);
    return block;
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
    *block = add_block(editor, function, name, after);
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

static size_t phi_entries_after(IrValue block) {
    IrValue terminator = ir_terminator(block);
    size_t count = ir_successor_count(terminator), entries = count;
    for (size_t i = 0; i < count; i++) {
        IrValue first = ir_first_instruction(ir_successor(terminator, i));
        entries += first && ir_opcode(first) == IR_PHI ? ir_input_count(first) : 0;
    }
    return entries;
}

// Moving the rest costs its instructions and the phis that name it; moving the head costs its
// instructions and the edges into it. Always moving the cheaper keeps many splits near linear.
static bool head_is_cheaper(const Editor *editor, IrValue instruction) {
    enum { CHEAP = 32 };
    IrValue block = ir_block_of(instruction), ahead = instruction, behind = instruction;
    if (map_get(&editor->named_early, block))
        return false;
    size_t steps = 0, entries = phi_entries_after(block);
    for (IrUse use = ir_first_use(block); behind || use || steps < CHEAP; steps++) {
        if (behind)
            behind = ir_previous_instruction(behind);
        else if (use && !ir_is_terminator(ir_user(use))) // its address is taken
            return false;
        else if (use)
            use = ir_next_use(use);
        if (ahead)
            ahead = ir_next_instruction(ahead);
        else if (!entries--)
            return false;
    }
    return true;
}

static Split split(Editor *editor, IrValue instruction, const char *name, bool may_move_head) {
    IrValue block = ir_block_of(instruction), function = ir_function_of(block);
    if (block == ir_first_block(function))
        instruction = keep_in_entry(editor, instruction);
    Split halves = may_move_head && head_is_cheaper(editor, instruction)
                       ? (Split){ir_split_off_head(instruction, name), block}
                       : (Split){block, ir_split_block(instruction, name)};
    analyses_note_split(&editor->analyses, block, halves.head, halves.rest);
    editor_changed(editor, function, CHANGE_TOLD);
    return halves;
}

IrValue editor_split_block(Editor *editor, IrValue instruction, const char *name) {
    return split(editor, instruction, name, false).rest;
}

const char *edit_split_block(Editor *editor, IrValue instruction, const char *name, Split *halves) {
    if (!ir_terminator(ir_block_of(instruction)))
        return "a block needs its terminator before it can be split";
    if (ir_opcode(instruction) == IR_PHI || placement_is_pad(instruction) ||
        placement_musttail_before(instruction))
        return "a block cannot be split before a phi or a pad, nor after a musttail call";
    *halves = split(editor, instruction, name, true);
    return NULL;
}

static size_t place_count(IrValue holder) {
    return ir_opcode(holder) == IR_PHI ? ir_input_count(holder) : ir_successor_count(holder);
}

static IrValue block_at(IrValue holder, size_t place) {
    return ir_opcode(holder) == IR_PHI ? ir_operand(holder, 2 * place + 1)
                                       : ir_successor(holder, place);
}

// The first entry of a phi, or successor of a terminator, that is `block`; or SIZE_MAX.
static size_t place_of(IrValue holder, IrValue block) {
    for (size_t place = 0, count = place_count(holder); place < count; place++)
        if (block_at(holder, place) == block)
            return place;
    return SIZE_MAX;
}

// The same, in constant time when asked for each block of a long one in turn.
static size_t remembered_place_of(Editor *editor, IrValue holder, IrValue block) {
    enum { SHORT_LIST = 32 };
    size_t count = place_count(holder);
    if (count <= SHORT_LIST)
        return place_of(holder, block);
    PointerMap *places = map_get(&editor->block_places, holder);
    if (!places) {
        map_put(&editor->block_places, holder, places = ARENA_NEW(&editor->lasting, PointerMap));
        vec_push(&editor->all_block_places, places);
    }
    size_t place = map_get_index(places, block);
    if (place < count && block_at(holder, place) == block)
        return place;
    if (places->count)
        return place_of(holder, block);
    for (place = count; place-- > 0;)
        map_put_index(places, block_at(holder, place), place);
    return map_get_index(places, block);
}

void editor_remove_edge(IrValue from, IrValue to) {
    for (IrValue phi = ir_first_instruction(to); phi && ir_opcode(phi) == IR_PHI;
         phi = ir_next_instruction(phi))
        if (place_of(phi, from) != SIZE_MAX)
            ir_phi_remove(phi, place_of(phi, from));
}

IrValue editor_split_edge(Editor *editor, IrValue terminator, size_t index) {
    IrValue from = ir_block_of(terminator), to = ir_successor(terminator, index);
    IrValue middle = add_block(editor, ir_function_of(from), "", from);
    IrValue branch = ir_create(&(IrBlueprint){IR_BR, .operands = &to, .count = 1}, editor->module);
    editor_insert(editor, branch, (IrPoint){middle, NULL});
    ir_inherit_location(branch, terminator);
    ir_set_successor(terminator, index, middle);
    analyses_note_edges(&editor->analyses, from);
    for (IrValue phi = ir_first_instruction(to); phi && ir_opcode(phi) == IR_PHI;
         phi = ir_next_instruction(phi)) {
        size_t entry = remembered_place_of(editor, phi, from);
        if (entry != SIZE_MAX)
            ir_set_operand(phi, 2 * entry + 1, middle);
    }
    return middle;
}

// The jump goes to an address that was taken elsewhere, whatever block the instruction lists.
static bool jumps_by_address(IrValue terminator, size_t index) {
    return ir_opcode(terminator) == IR_INDIRECTBR || (ir_opcode(terminator) == IR_CALLBR && index);
}

const char *editor_check_split(Editor *editor, IrValue from, IrValue to) {
    IrValue terminator = ir_terminator(from);
    size_t index = terminator ? remembered_place_of(editor, terminator, to) : SIZE_MAX;
    if (index == SIZE_MAX)
        return editor_refuse(editor, "there is no edge to %s", editor_operand_text(editor, to));
    if (placement_is_pad(placement_after_phis(to).before))
        return "an unwind edge cannot be split";
    if (jumps_by_address(terminator, index))
        return editor_refuse(editor, "this edge cannot be split: '%s' jumps to the address of %s",
                             ir_opcode_name(ir_opcode(terminator)),
                             editor_operand_text(editor, to));
    return NULL;
}

const char *edit_split_edge(Editor *editor, IrValue from, IrValue to, IrValue *middle) {
    const char *problem = editor_check_split(editor, from, to);
    if (!problem)
        *middle = editor_split_edge(editor, ir_terminator(from),
                                    remembered_place_of(editor, ir_terminator(from), to));
    return problem;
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
    analyses_note_edges(&editor->analyses, block);
    editor_changed(editor, ir_function_of(block), CHANGE_TOLD);
    return NULL;
}

const char *edit_add_incoming(Editor *editor, IrValue phi, IrValue value, IrValue from) {
    IrValue function = ir_function_of(phi);
    const char *problem = editor_check_owner(editor, value, function);
    if (!problem)
        problem = editor_check_owner(editor, from, function);
    if (problem)
        return problem;
    IrValue terminator = ir_terminator(from);
    if (!terminator || remembered_place_of(editor, terminator, ir_block_of(phi)) == SIZE_MAX)
        map_add(&editor->named_early, from); // so that a split leaves this entry with the head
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
