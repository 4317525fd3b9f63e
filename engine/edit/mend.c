// Notes which instructions are new or changed, and when a step is over mends what that means for
// their places and for the attributes of the module.
#include "edit/changes.h"

#include "ir/constant.h"

void editor_note_edit(Editor *editor, IrValue instruction, IrNovelty novelty) {
    vec_push(&editor->edits, ((IrEdit){instruction, NULL, novelty}));
}

void editor_note_made(Editor *editor, IrValue instruction, IrValue model) {
    if (ir_is_inert(instruction))
        return;
    IrNovelty novelty = ir_novelty(instruction, model);
    bool has_model = novelty != IR_NEW || (model && ir_is_convergent(model));
    editor->edits_have_models |= has_model;
    vec_push(&editor->edits, ((IrEdit){instruction, has_model ? model : NULL, novelty}));
}

void editor_note_retargeted(Editor *editor, IrValue call) {
    vec_push(&editor->edits, ((IrEdit){call, ir_called_value(call), IR_RETARGETED}));
}

static void truncate_edits(Editor *editor, size_t count) {
    editor->edits.count = count;
    if (editor->indexed_edits)
        map_free(&editor->edited);
    editor->indexed_edits = 0;
}

static bool passes_pointer_on(IrValue user) {
    IrOpcode opcode = ir_opcode(user) ? ir_opcode(user) : ir_constant_opcode(user);
    return ir_scalar_kind(ir_type_of(user)) == IR_TYPE_POINTER &&
           (opcode == IR_GEP || opcode == IR_PHI || opcode == IR_SELECT ||
            (opcode && ir_opcode_shape(opcode) == IR_SHAPE_CAST));
}

static void note_users(Editor *editor, IrValue pointer) {
    IrValues pending = {0};
    PointerMap seen = {0};
    for (; pointer; pointer = pending.count ? vec_pop(&pending) : NULL) {
        IR_EACH_USE (use, pointer) {
            IrValue user = ir_user(use);
            if (passes_pointer_on(user)) {
                if (map_add(&seen, user))
                    vec_push(&pending, user);
            } else if (ir_opcode(user) && ir_called_value(user) == pointer) {
                editor_note_retargeted(editor, user);
            } else if (ir_opcode(user)) {
                editor_note_edit(editor, user, IR_REPOINTED);
            }
        }
    }
    vec_free(&pending);
    map_free(&seen);
}

void editor_note_replacing(Editor *editor, IrValue value, IrValue replacement) {
    if (ir_may_point_elsewhere(value, replacement))
        note_users(editor, value);
}

void editor_note_operand(Editor *editor, IrValue instruction, IrValue old, IrValue operand) {
    if (ir_value_kind(operand) == IR_VALUE_BLOCK && ir_is_terminator(instruction))
        editor_note_edit(editor, instruction, IR_REWIRED);
    else if (!passes_pointer_on(instruction))
        editor_note_edit(editor, instruction, IR_REPOINTED);
    else if (ir_may_point_elsewhere(old, operand))
        note_users(editor, instruction);
}

// To repeat a new instruction is as new as that was.
static void inherit_novelty(IrEdit *edits, size_t count) {
    PointerMap newest = {0};
    for (IrEdit *edit = edits; edit < edits + count; edit++) {
        bool has_model = edit->model && edit->novelty != IR_RETARGETED;
        const IrEdit *model = has_model ? map_get(&newest, edit->model) : NULL;
        if (model && model->novelty >= edit->novelty) {
            edit->novelty = model->novelty == IR_RETARGETED ? IR_NEW : model->novelty;
            edit->model = model->novelty == IR_RETARGETED ? NULL : model->model;
        }
        const IrEdit *earlier = map_get(&newest, edit->instruction);
        if (!earlier || earlier->novelty < edit->novelty)
            map_put(&newest, edit->instruction, edit);
    }
    map_free(&newest);
}

// Leaves the edits of instructions that are still there, and did change.
static void sift_edits(Editor *editor) {
    IrEdit *edits = editor->edits.items;
    size_t kept = editor->sifted_edits;
    if (editor->edits_have_models)
        inherit_novelty(edits + kept, editor->edits.count - kept);
    for (size_t i = kept; i < editor->edits.count; i++) {
        IrEdit edit = edits[i];
        if (edit.novelty == IR_RETARGETED && edit.model == ir_called_value(edit.instruction))
            edit.novelty = IR_REPEATED;
        if (edit.novelty == IR_RETARGETED)
            edit.model = NULL;
        if (ir_block_of(edit.instruction))
            edits[kept++] = edit;
    }
    truncate_edits(editor, kept);
    editor->edits_have_models = false;
}

static void erase_replaced(void *editor, IrValue instruction) {
    editor_erase(editor, instruction);
}

static void meet_demands(Editor *editor, IrValue function, IrEdit *edits, size_t count) {
    if (ir_places_have_demands(function, edits, count) &&
        analyses_can_run(&editor->analyses, function)) {
        // ir_meet_demands does not report its edits to the analyses.
        analyses_invalidate(&editor->analyses, function, CHANGE_CONTROL_FLOW);
        ir_meet_demands(function, edits, count, erase_replaced, editor);
    }
}

void editor_mend_function(Editor *editor, IrValue function) {
    size_t first = editor->sifted_edits;
    if (editor->edits.count > first)
        sift_edits(editor);
    meet_demands(editor, function, editor->edits.items + first, editor->edits.count - first);
    editor->sifted_edits = editor->edits.count;
}

typedef VEC(IrEdit) Edits;

void editor_mend_functions(Editor *editor) {
    sift_edits(editor);
    PointerMap by_function = {0};
    Arena arena = {0};
    for (size_t i = 0; i < editor->edits.count; i++) {
        IrValue function = ir_function_of(editor->edits.items[i].instruction);
        Edits *own = map_get(&by_function, function);
        if (!own) {
            map_put(&by_function, function, own = ARENA_NEW(&arena, Edits));
            editor_changed(editor, function, CHANGE_ANNOTATION);
        }
        arena_push(&arena, own, editor->edits.items[i]);
    }
    truncate_edits(editor, 0);
    const IrValues *changed = editor_changed_functions(editor);
    for (size_t i = 0, count = changed->count; i < count; i++) {
        IrValue function = changed->items[i];
        IR_EACH_BLOCK (block, function)
            if (!ir_has_uses(block))
                editor_drop_empty_phis(editor, block);
        const Edits *own = map_get(&by_function, function);
        for (size_t j = 0; own && j < own->count; j++)
            vec_push(&editor->edits, own->items[j]);
        editor_mend_function(editor, function);
    }
    map_free(&by_function);
    arena_free(&arena);
}

void editor_keep_promises(Editor *editor) {
    if (editor->sifted_edits)
        ir_keep_promises(editor->edits.items, editor->sifted_edits, editor->vouches.items,
                         editor->vouches.count, editor->needs);
    truncate_edits(editor, 0);
    editor->sifted_edits = editor->vouches.count = 0;
}
