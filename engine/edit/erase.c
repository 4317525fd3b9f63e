#include "edit/erase.h"

#include "edit/changes.h"
#include "edit/control_flow.h"
#include "ir/constant.h"
#include "support/excerpt.h"

static void unlink_value(Editor *editor, IrValue value) {
    if (editor->on_erase)
        editor->on_erase(editor->listener, value);
    ir_unlink(value);
    vec_push(&editor->erased, value);
}

void editor_forget_constant_users(Editor *editor, IrValue global) {
    IrValues pending = {0};
    PointerMap seen = {0};
    vec_push(&pending, global);
    while (pending.count && editor->on_erase) {
        IrValue used = vec_pop(&pending);
        IR_EACH_USE (use, used) {
            IrValue user = ir_user(use);
            if (ir_value_kind(user) == IR_VALUE_CONSTANT && map_add(&seen, user)) {
                editor->on_erase(editor->listener, user);
                vec_push(&pending, user);
            }
        }
    }
    vec_free(&pending);
    map_free(&seen);
}

static void unlink_block(Editor *editor, IrValue block) {
    for (IrValue instruction; (instruction = ir_last_instruction_or_marker(block));)
        unlink_value(editor, instruction);
    unlink_value(editor, block);
}

static void erase_instruction(Editor *editor, IrValue instruction) {
    editor_changed(editor, ir_function_of(instruction), CHANGE_TOLD);
    if (analyses_exist(&editor->analyses))
        analyses_note_removing(&editor->analyses, instruction);
    ir_salvage_debug_values(instruction);
    unlink_value(editor, instruction);
}

void editor_erase(Editor *editor, IrValue value) {
    IrValueKind kind = ir_value_kind(value);
    if (kind == IR_VALUE_INSTRUCTION) {
        erase_instruction(editor, value);
        return;
    }
    if (kind == IR_VALUE_BLOCK) {
        editor_changed(editor, ir_function_of(value), CHANGE_CONTROL_FLOW);
        unlink_block(editor, value);
        return;
    }
    editor_changed(editor, NULL, CHANGE_CODE);
    if (kind == IR_VALUE_FUNCTION) {
        analyses_invalidate(&editor->analyses, value, CHANGE_CONTROL_FLOW);
        for (IrValue block; (block = ir_first_block(value));)
            unlink_block(editor, block);
        for (size_t i = 0; editor->on_erase && i < ir_parameter_count(value); i++)
            editor->on_erase(editor->listener, ir_parameter(value, i));
    }
    editor_forget_constant_users(editor, value);
    editor->global_left_metadata |= ir_is_in_metadata(value) || ir_has_uses(value);
    ir_leave_comdat(value);
    unlink_value(editor, value);
    ir_remove_dead_constant_users(value);
}

static void erase_noting_operands(Editor *editor, IrValue instruction) {
    for (size_t i = ir_input_count(instruction); i-- > 0;)
        if (ir_opcode(ir_input(instruction, i)))
            vec_push(&editor->lost_a_use, ir_input(instruction, i));
    erase_instruction(editor, instruction);
}

void editor_erase_and_sweep(Editor *editor, IrValue instruction) {
    editor->lost_a_use.count = 0;
    erase_noting_operands(editor, instruction);
    // One that is listed twice has no block the second time.
    for (size_t i = 0; i < editor->lost_a_use.count && !editor->keep_dead; i++) {
        IrValue operand = editor->lost_a_use.items[i];
        if (ir_block_of(operand) && ir_is_trivially_dead(operand))
            erase_noting_operands(editor, operand);
    }
}

static bool is_inside(IrValue user, IrValue container) {
    return user == container || ir_function_of(user) == container ||
           (ir_opcode(user) && ir_block_of(user) == container);
}

// A constant expression counts as a user only if something uses it in turn.
static bool is_used_outside(IrValue value, IrValue container) {
    IR_EACH_USE (use, value) {
        IrValue user = ir_user(use);
        bool is_expression = ir_value_kind(user) == IR_VALUE_CONSTANT && ir_is_constant(value);
        if (is_expression ? is_used_outside(user, container) : !is_inside(user, container))
            return true;
    }
    return false;
}

static void collect_users_outside(IrValue value, IrValue container, IrValues *instructions,
                                  IrValue *global) {
    IR_EACH_USE (use, value) {
        IrValue user = ir_user(use);
        if (ir_value_kind(user) == IR_VALUE_CONSTANT)
            collect_users_outside(user, container, instructions, global);
        else if (is_inside(user, container))
            continue;
        else if (ir_opcode(user) && ir_block_of(user))
            vec_push(instructions, user);
        else if (ir_is_global(user) &&
                 (!*global || strcmp(ir_name(user).bytes, ir_name(*global).bytes) < 0))
            *global = user;
    }
}

// Names the first instruction that uses it or, failing that, a global.
static const char *still_used(Editor *editor, IrValue value, IrValue container) {
    IrValues users = {0};
    IrValue global = NULL;
    collect_users_outside(value, container, &users, &global);
    analyses_sort(&editor->analyses, &users);
    IrValue first = users.count ? users.items[0] : NULL;
    vec_free(&users);
    Arena *arena = &editor->scratch;
    const char *user = "", *hint = "replace its uses first, with replace_uses";
    if (first)
        user =
            arena_printf(arena, ", in %s: %s", editor_operand_text(editor, ir_function_of(first)),
                         slice_excerpt(slice_of(editor_line(editor, first, arena)), 0, arena));
    else if (global)
        user = arena_printf(arena, ", by %s", editor_operand_text(editor, global));
    if (!first && global && slice_starts_with(ir_name(global), "llvm."))
        hint = "take it off that list first, with module:remove_from_list";
    return editor_refuse(editor, "%s is still used%s\nhint: %s", editor_operand_text(editor, value),
                         user, hint);
}

// The phis that a block feeds lose those entries with it, so they do not count as uses.
static IrValue first_used_outside_block(IrValue block) {
    IR_EACH_INSTRUCTION (instruction, block) {
        IR_EACH_USE (use, instruction) {
            IrValue user = ir_user(use);
            bool is_entry =
                ir_opcode(user) == IR_PHI && ir_operand(user, 2 * ir_use_index(use) + 1) == block;
            if (!is_entry && !is_inside(user, block))
                return instruction;
        }
    }
    return NULL;
}

static IrValue first_used_outside_function(IrValue function) {
    IR_EACH_BLOCK (block, function) {
        if (is_used_outside(block, function))
            return block;
        IR_EACH_INSTRUCTION (instruction, block)
            if (is_used_outside(instruction, function))
                return instruction;
    }
    return NULL;
}

static const char *check_erasable(Editor *editor, IrValue value) {
    IrValueKind kind = ir_value_kind(value);
    IrValue used = is_used_outside(value, value) ? value
                   : kind == IR_VALUE_BLOCK      ? first_used_outside_block(value)
                   : kind == IR_VALUE_FUNCTION   ? first_used_outside_function(value)
                                                 : NULL;
    return used ? still_used(editor, used, value) : NULL;
}

// Halfway through a script, a phi may name a block that is no predecessor, so all are searched.
static void remove_phi_entries(Editor *editor, IrValue from) {
    IR_EACH_BLOCK (block, ir_function_of(from))
        IR_EACH_INSTRUCTION (phi, block)
            if (ir_opcode(phi) == IR_PHI)
                edit_remove_incoming(editor, phi, from);
}

static void remove_edges(IrValue instruction) {
    for (size_t i = 0; i < ir_successor_count(instruction); i++)
        editor_remove_edge(ir_block_of(instruction), ir_successor(instruction, i));
}

const char *edit_erase(Editor *editor, IrValue value) {
    const char *problem = check_erasable(editor, value);
    if (problem)
        return problem;
    IrValue function = ir_function_of(value);
    if (ir_value_kind(value) == IR_VALUE_BLOCK)
        remove_phi_entries(editor, value);
    else if (ir_is_terminator(value))
        remove_edges(value);
    editor_erase(editor, value);
    if (function && !ir_first_block(function))
        editor_lost_definition(editor, function);
    return NULL;
}

const char *edit_erase_and_sweep(Editor *editor, IrValue instruction) {
    const char *problem = check_erasable(editor, instruction);
    if (problem)
        return problem;
    if (ir_is_terminator(instruction))
        remove_edges(instruction);
    editor_erase_and_sweep(editor, instruction);
    return NULL;
}

static void remove_unreachable_entries(IrValue phi, const Dominance *dominators) {
    for (size_t entry = ir_operand_count(phi) / 2; entry-- > 0;)
        if (!dominance_has(dominators, ir_operand(phi, 2 * entry + 1)))
            ir_phi_remove(phi, entry);
}

const char *edit_erase_unreachable_blocks(Editor *editor, IrValue function, size_t *count) {
    const char *problem = edit_check_terminated(editor, function);
    if (problem)
        return problem;
    const Dominance *dominators = analyses_dominators(&editor->analyses, function);
    IR_EACH_BLOCK (block, function)
        if (!dominance_has(dominators, block) && is_used_outside(block, function))
            return still_used(editor, block, function); // its address is taken
    IrValues dead = {0};
    IR_EACH_BLOCK (block, function) {
        if (!dominance_has(dominators, block))
            vec_push(&dead, block);
        IR_EACH_INSTRUCTION (phi, block)
            if (ir_opcode(phi) == IR_PHI)
                remove_unreachable_entries(phi, dominators);
    }
    for (size_t i = 0; i < dead.count; i++)
        IR_EACH_INSTRUCTION (instruction, dead.items[i])
            if (ir_has_uses(instruction) && ir_type_is_data(ir_type_of(instruction)))
                editor_replace_uses(editor, instruction, ir_poison(ir_type_of(instruction)), NULL,
                                    0);
    for (size_t i = 0; i < dead.count; i++)
        editor_erase(editor, dead.items[i]);
    *count = dead.count;
    vec_free(&dead);
    return NULL;
}
