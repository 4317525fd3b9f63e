#include "edit/changes.h"

#include "edit/link.h"
#include "ir/constant.h"

// Drops what is kept by a function's address, which a new function may get.
static void forget_function(Editor *editor, IrValue function) {
    map_free(&editor->analyses.function_numbers);
    map_put(&editor->made_up, function, NULL);
}

static void forget_blocks(Editor *editor) {
    while (editor->all_block_places.count)
        map_free(vec_pop(&editor->all_block_places));
    vec_free(&editor->all_block_places);
    map_free(&editor->block_places);
    map_free(&editor->named_early);
}

void editor_collect(Editor *editor) {
    if (editor->block_places.count || editor->named_early.count) // whose keys may be freed now
        forget_blocks(editor);
    for (size_t i = 0; i < editor->erased.count; i++) {
        IrValue value = editor->erased.items[i];
        if (ir_value_kind(value) == IR_VALUE_FUNCTION)
            forget_function(editor, value);
        ir_delete(value);
    }
    editor->erased.count = 0;
}

void editor_free(Editor *editor) {
    forget_blocks(editor);
    ir_printer_free(editor->printer);
    editor->printer = NULL;
    editor_collect(editor);
    linker_free(editor->linker);
    editor->linker = NULL;
    analyses_clear(&editor->analyses);
    vec_free(&editor->erased);
    vec_free(&editor->lost_a_use);
    vec_free(&editor->unverified);
    vec_free(&editor->edits);
    map_free(&editor->edited);
    vec_free(&editor->vouches);
    vec_free(&editor->changing_signature);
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

static size_t local_number(void *analyses, IrValue unnamed) {
    return analyses_local_number(analyses, unnamed);
}

IrPrinter editor_printer(Editor *editor) {
    if (!editor->printer)
        editor->printer = ir_printer_new(editor->module, local_number, &editor->analyses);
    else if (editor->printed_revision != editor->revision)
        ir_printer_note_edit(editor->printer,
                             editor->printed_module_changes != editor->analyses.module_changes);
    editor->printed_revision = editor->revision;
    editor->printed_module_changes = editor->analyses.module_changes;
    return editor->printer;
}

const char *editor_line(Editor *editor, IrValue instruction, Arena *arena) {
    Text text = {0};
    ir_print(editor_printer(editor), instruction, &text);
    return text_move_to(arena, &text);
}

const char *editor_operand(Editor *editor, IrValue value, bool with_type, Arena *arena) {
    Text text = {0};
    ir_print_operand(editor_printer(editor), value, with_type, &text);
    return text_move_to(arena, &text);
}

void editor_annotated(Editor *editor) {
    editor->revision++;
}

void editor_changed(Editor *editor, IrValue function, Change change) {
    editor->revision++;
    if (!function) {
        editor->module_is_unverified = true;
        editor->analyses.module_changes++;
        map_clear(&editor->globals);
        return;
    }
    if (change >= CHANGE_CODE)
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
    return editor_operand(editor, value, false, &editor->scratch);
}

// Such as @llvm.used. Code generation consumes them, so they have no address.
static bool is_llvms_list(IrValue value) {
    return ir_is_global(value) && ir_value_kind(value) != IR_VALUE_FUNCTION &&
           slice_starts_with(ir_name(value), "llvm.") && string_is(ir_linkage(value), "appending");
}

const char *editor_check_owner(Editor *editor, IrValue value, IrValue function) {
    if (is_llvms_list(value))
        return editor_refuse(editor, "@%.*s is a list for LLVM, which nothing may use",
                             SLICE_ARGS(ir_name(value)));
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

void editor_remade(Editor *editor, IrValue old, IrValue made) {
    for (size_t i = 0, count = editor->vouches.count; i < count; i++)
        if (editor->vouches.items[i].holder == old) {
            IrVouch vouch = {made, editor->vouches.items[i].set};
            vec_push(&editor->vouches, vouch);
        }
    if (editor->on_remake)
        editor->on_remake(editor->listener, old, made);
}
