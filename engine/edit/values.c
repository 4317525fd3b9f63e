#include "edit/values.h"

#include "edit/changes.h"
#include "edit/erase.h"
#include "edit/globals.h"

const char *edit_rename(Editor *editor, IrValue value, const char *name) {
    IrValueKind kind = ir_value_kind(value);
    if (ir_is_global(value))
        return edit_rename_global(editor, value, name);
    if (kind >= IR_VALUE_CONSTANT || ir_type_kind(ir_type_of(value)) == IR_TYPE_VOID)
        return editor_refuse(editor, "this %s cannot have a name", ir_value_kind_name(kind));
    ir_set_name(value, slice_of(name));
    analyses_note_renamed(&editor->analyses, value);
    editor_annotated(editor);
    return NULL;
}

typedef struct Input {
    IrValue user;
    size_t index;
} Input;

// LLVM replaces uses in metadata only along with all others, so the exceptions are put back.
void editor_replace_uses(Editor *editor, IrValue value, IrValue replacement, const IrValue *except,
                         size_t except_count) {
    VEC(Input) kept = {0};
    for (size_t i = 0; i < except_count; i++)
        for (size_t j = 0; j < ir_input_count(except[i]); j++)
            if (ir_input(except[i], j) == value)
                vec_push(&kept, ((Input){except[i], j}));
    editor_note_replacing(editor, value, replacement);
    if (analyses_exist(&editor->analyses))
        analyses_note_replacing(&editor->analyses, value, replacement);
    ir_replace_uses(value, replacement);
    for (size_t i = 0; i < kept.count; i++)
        ir_set_input(kept.items[i].user, kept.items[i].index, value);
    editor_changed(editor, ir_function_of(value), kept.count ? CHANGE_CODE : CHANGE_TOLD);
    if (kept.count)
        vec_free(&kept);
}

// LLVM casts the token of these without looking.
const char *editor_check_pad_use(Editor *editor, IrValue user, IrValue value, IrValue replacement) {
    IrOpcode opcode = ir_opcode(user);
    if ((opcode != IR_CATCHPAD && opcode != IR_CATCHRET && opcode != IR_CLEANUPRET) ||
        ir_type_kind(ir_type_of(value)) != IR_TYPE_TOKEN ||
        ir_opcode(value) == ir_opcode(replacement))
        return NULL;
    return editor_refuse(editor, "a '%s' needs a '%s' here", ir_opcode_name(opcode),
                         ir_opcode_name(ir_opcode(value)));
}

const char *edit_replace_uses(Editor *editor, IrValue value, IrValue replacement) {
    if (replacement == value)
        return NULL;
    if (ir_is_global(value))
        return edit_replace_global(editor, value, replacement);
    const char *problem = editor_check_owner(editor, replacement, ir_function_of(value));
    for (IrUse use = ir_first_use(value); use && !problem; use = ir_next_use(use))
        problem = editor_check_pad_use(editor, ir_user(use), value, replacement);
    if (problem || (problem = editor_check_new_callee(editor, NULL, value, replacement)))
        return problem;
    // A phi may use itself, so one that replaces another wraps nothing.
    bool may_wrap =
        ir_opcode(replacement) && (ir_opcode(replacement) != IR_PHI || ir_opcode(value) != IR_PHI);
    editor_replace_uses(editor, value, replacement, &replacement, may_wrap ? 1 : 0);
    return NULL;
}

static bool is_or_uses(IrValue user, IrValue instruction) {
    for (size_t i = 0; ir_opcode(user) && i < ir_input_count(user); i++)
        if (ir_input(user, i) == instruction)
            return true;
    return user == instruction;
}

// A new call that stands for another takes its bundles, for which it must be made again.
static IrValue with_bundles_of(Editor *editor, IrValue call, IrValue model) {
    if (ir_opcode(call) != IR_CALL || !ir_has_own_bundles(model) || ir_has_bundles(call) ||
        ir_has_uses(call) || ir_block_of(call) != ir_block_of(model) || !ir_can_be_invoked(call))
        return call;
    IrValue remade = ir_recreate_call(call, model, NULL, NULL);
    editor_insert(editor, remade, (IrPoint){ir_block_of(call), call});
    editor_note_made(editor, remade, model);
    ir_take_name(remade, call);
    analyses_note_renamed(&editor->analyses, remade);
    editor_erase(editor, call);
    return remade;
}

const char *edit_replace_instruction(Editor *editor, IrValue instruction, IrValue replacement) {
    if (is_or_uses(replacement, instruction))
        return "an instruction cannot be replaced by a value that uses it\n"
               "hint: replace_uses keeps it";
    replacement = with_bundles_of(editor, replacement, instruction);
    const char *problem = edit_replace_uses(editor, instruction, replacement);
    if (problem)
        return problem;
    if (ir_opcode(replacement) && !ir_name(replacement).length)
        ir_take_name(replacement, instruction);
    return edit_erase_and_sweep(editor, instruction);
}

const char *edit_set_alignment(Editor *editor, IrValue value, uint64_t alignment) {
    if (!ir_is_valid_alignment(alignment) || (ir_opcode(value) && !ir_alignment(value)))
        return "an alignment is a power of two, and only memory has one";
    ir_set_alignment(value, alignment);
    editor_changed(editor, ir_function_of(value), CHANGE_CODE);
    return NULL;
}

const char *edit_set_convention(Editor *editor, IrValue value, const char *convention) {
    if (ir_convention_named(convention) == IR_NO_CONVENTION || !ir_has_attributes(value))
        return editor_refuse(editor, "'%s' is no convention for this %s", convention,
                             ir_value_kind_name(ir_value_kind(value)));
    ir_set_convention(value, ir_convention_named(convention));
    editor_changed(editor, ir_function_of(value), CHANGE_CODE);
    return NULL;
}

const char *edit_set_location(Editor *editor, IrValue instruction, IrLocation location) {
    IrValue function = ir_function_of(instruction);
    if (location.line && !ir_location(function, &(IrLocation){0}))
        return editor_refuse(editor, "%s has no debug information for a location to belong to",
                             editor_operand_text(editor, function));
    ir_set_location(instruction, location);
    editor_changed(editor, function, CHANGE_TOLD);
    return NULL;
}

const char *edit_copy_location(Editor *editor, IrValue instruction, IrValue from) {
    const char *problem = editor_check_owner(editor, from, ir_function_of(instruction));
    if (problem || from == instruction)
        return problem;
    edit_set_location(editor, instruction, (IrLocation){0});
    ir_inherit_location(instruction, from);
    return NULL;
}
