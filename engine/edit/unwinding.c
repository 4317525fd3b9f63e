#include "edit/unwinding.h"

#include "edit/changes.h"
#include "edit/constants.h"
#include "edit/placement.h"
#include "ir/global.h"

static bool handles_exceptions(IrValue function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block)
            if (placement_is_pad(instruction) || ir_opcode(instruction) == IR_RESUME)
                return true;
    return false;
}

const char *edit_set_personality(Editor *editor, IrValue function, IrValue personality) {
    const char *problem = personality ? editor_check_constant(editor, personality) : NULL;
    if (problem)
        return problem;
    if (personality && ir_type_kind(ir_global_value_type(personality)) != IR_TYPE_FUNCTION)
        return "a personality must be a function";
    if (personality && ir_is_declaration(function))
        return "a function needs a body before it can have a personality";
    if (!personality && handles_exceptions(function))
        return "a function that has a pad or a 'resume' needs its personality";
    ir_set_personality(function, personality);
    editor_changed(editor, function, CHANGE_CODE);
    editor_changed(editor, NULL, CHANGE_CODE);
    return NULL;
}

static const char *check_invoke(Editor *editor, IrValue call, IrValue pad) {
    if (ir_opcode(call) != IR_CALL)
        return editor_refuse(editor, "only a call can become an invoke, and this is a '%s'",
                             ir_opcode_name(ir_opcode(call)));
    if (placement_is_musttail(call) || !ir_can_be_invoked(call))
        return "a musttail call cannot become an invoke, nor can most intrinsics";
    IrValue function = ir_function_of(call), first = placement_after_phis(pad).before;
    const char *problem = editor_check_owner(editor, pad, function);
    if (problem)
        return problem;
    if (!ir_personality(function))
        return "this function has no personality\nhint: assign its 'personality' first";
    if (!placement_is_pad(first) || ir_opcode(first) == IR_CATCHPAD ||
        pad == ir_first_block(function))
        return "an invoke must unwind to a block that starts with a 'landingpad', a 'cleanuppad' "
               "or a 'catchswitch'";
    return NULL;
}

const char *edit_make_invoke(Editor *editor, IrValue call, IrValue pad, Split *halves) {
    const char *problem = check_invoke(editor, call, pad);
    bool is_in_pad = pad == ir_block_of(call);
    if (problem || (problem = edit_split_block(editor, call, "", halves)))
        return problem;
    IrValue invoke = ir_recreate_call(call, call, halves->rest, is_in_pad ? halves->head : pad);
    editor_erase(editor, ir_terminator(halves->head));
    editor_insert(editor, invoke, (IrPoint){halves->head, NULL});
    // It does what the call did, though its new edge may close a cycle.
    vec_push(&editor->edits, ((IrEdit){invoke, call, IR_REPEATED}));
    editor->edits_have_models = true;
    editor_note_edit(editor, invoke, IR_REWIRED);
    editor_remade(editor, call, invoke);
    ir_replace_uses(call, invoke);
    ir_take_name(invoke, call);
    analyses_note_renamed(&editor->analyses, invoke);
    editor_erase(editor, call);
    editor_changed(editor, ir_function_of(invoke), CHANGE_CODE);
    return NULL;
}
