#include "edit/changes.h"

#include "ir/constant.h"

// Its address may be reused.
static void forget_function(Editor *editor, IrValue function) {
    map_free(&editor->analyses.function_numbers);
    map_put(&editor->made_up, function, NULL);
    editor->module_is_unverified |= map_get(&editor->is_unverified, function) != NULL;
}

void editor_collect(Editor *editor) {
    for (size_t i = 0; i < editor->erased.count; i++) {
        IrValue value = editor->erased.items[i];
        if (ir_value_kind(value) == IR_VALUE_FUNCTION)
            forget_function(editor, value);
        ir_delete(value);
    }
    editor->erased.count = 0;
}

void editor_free(Editor *editor) {
    editor_collect(editor);
    analyses_clear(&editor->analyses);
    vec_free(&editor->erased);
    vec_free(&editor->lost_a_use);
    vec_free(&editor->unverified);
    map_free(&editor->is_unverified);
    map_free(&editor->cache);
    map_free(&editor->globals);
    map_free(&editor->made_up);
    arena_free(&editor->lasting);
}

IrValue editor_global_named(Editor *editor, const char *name) {
    IrValue global = map_get(&editor->globals, name);
    if (!global && (global = ir_global_named(editor->module, slice_of(name))))
        map_put(&editor->globals, name, global);
    return global;
}

void editor_annotated(Editor *editor) {
    editor->revision++;
}

void editor_changed(Editor *editor, IrValue function, Change change) {
    editor->revision++;
    if (!function) {
        editor->module_is_unverified = true;
        map_clear(&editor->globals);
        return;
    }
    analyses_invalidate(&editor->analyses, function, change);
    if (map_add(&editor->is_unverified, function))
        vec_push(&editor->unverified, function);
}

void editor_verified(Editor *editor) {
    editor->module_is_unverified = false;
    editor->unverified.count = 0;
    map_clear(&editor->is_unverified);
}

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
    for (IrValue instruction; (instruction = ir_last_instruction(block));)
        unlink_value(editor, instruction);
    unlink_value(editor, block);
}

void editor_erase(Editor *editor, IrValue value) {
    IrValueKind kind = ir_value_kind(value);
    if (kind == IR_VALUE_INSTRUCTION) {
        editor_changed(editor, ir_function_of(value),
                       ir_is_terminator(value) ? CHANGE_CONTROL_FLOW : CHANGE_CODE);
        ir_salvage_debug_values(value);
        unlink_value(editor, value);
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
    unlink_value(editor, value);
    ir_remove_dead_constant_users(value);
}

static void erase_noting_operands(Editor *editor, IrValue instruction) {
    for (size_t i = ir_input_count(instruction); i-- > 0;)
        if (ir_opcode(ir_input(instruction, i)))
            vec_push(&editor->lost_a_use, ir_input(instruction, i));
    editor_erase(editor, instruction);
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

void editor_drop_empty_phis(Editor *editor, IrValue block) {
    IrValue phi;
    while ((phi = ir_first_instruction(block)) && ir_opcode(phi) == IR_PHI &&
           !ir_operand_count(phi)) {
        ir_replace_uses(phi, ir_poison(ir_type_of(phi)));
        editor_erase(editor, phi);
    }
}

IrValue editor_split_edge(Editor *editor, IrValue terminator, size_t index) {
    IrValue from = ir_block_of(terminator), to = ir_successor(terminator, index);
    IrValue function = ir_function_of(from), middle = ir_add_block(function, "", from);
    IrValue branch = ir_create(&(IrBlueprint){IR_BR, .operands = &to, .count = 1}, editor->module);
    ir_insert(branch, (IrPoint){middle, NULL});
    ir_inherit_location(branch, terminator);
    ir_set_successor(terminator, index, middle);
    for (IrValue phi = ir_first_instruction(to); phi && ir_opcode(phi) == IR_PHI;
         phi = ir_next_instruction(phi))
        if (entry_for(phi, from) != SIZE_MAX)
            ir_set_operand(phi, 2 * entry_for(phi, from) + 1, middle);
    editor_changed(editor, function, CHANGE_CONTROL_FLOW);
    return middle;
}

static void erase_replaced(void *editor, IrValue call) {
    editor_erase(editor, call);
}

void editor_mend_funclets(Editor *editor, IrValue function) {
    if (ir_uses_funclets(function) && analyses_can_run(&editor->analyses, function))
        ir_add_funclet_bundles(function, erase_replaced, editor);
}
