#include "edit/changes.h"

#include "ir/constant.h"

// Drops what is kept by a function's address, which a new function may get.
static void forget_function(Editor *editor, IrValue function) {
    map_free(&editor->analyses.function_numbers);
    map_put(&editor->made_up, function, NULL);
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
    vec_free(&editor->edits);
    vec_free(&editor->vouches);
    map_free(&editor->cache);
    map_free(&editor->globals);
    map_free(&editor->made_up);
    map_free(&editor->lost_definition);
    map_free(&editor->copied_recursion);
    text_free(&editor->problem);
    arena_free(&editor->scratch);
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
    if (!editor->unverified.count || vec_last(&editor->unverified) != function)
        vec_push(&editor->unverified, function);
}

const IrValues *editor_changed_functions(Editor *editor) {
    PointerMap seen = {0};
    size_t count = editor->unverified.count;
    editor->unverified.count = 0;
    for (size_t i = 0; i < count; i++)
        if (map_add(&seen, editor->unverified.items[i]))
            editor->unverified.items[editor->unverified.count++] = editor->unverified.items[i];
    map_free(&seen);
    return &editor->unverified;
}

void editor_verified(Editor *editor) {
    editor->module_is_unverified = false;
    editor->unverified.count = 0;
}

const char *editor_refuse(Editor *editor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_truncate(&editor->problem, 0);
    text_vprintf(&editor->problem, format, arguments);
    va_end(arguments);
    arena_reset(&editor->scratch);
    return text_string(&editor->problem);
}

const char *editor_operand_text(Editor *editor, IrValue value) {
    return ir_operand_text(editor->module, value, false, &editor->scratch);
}

const char *editor_check_owner(Editor *editor, IrValue value, IrValue function) {
    IrValue owner = ir_function_of(value);
    if (!owner || owner == function)
        return NULL;
    return editor_refuse(editor, "this %s belongs to another function, @%.*s",
                         ir_value_kind_name(ir_value_kind(value)), SLICE_ARGS(ir_name(owner)));
}

void editor_drop_empty_phis(Editor *editor, IrValue block) {
    IrValue phi;
    while ((phi = ir_first_instruction(block)) && ir_opcode(phi) == IR_PHI &&
           !ir_operand_count(phi)) {
        editor_replace_uses(editor, phi, ir_poison(ir_type_of(phi)), NULL, 0);
        editor_erase(editor, phi);
    }
}
