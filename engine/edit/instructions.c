#include "edit/instructions.h"

#include "edit/changes.h"
#include "ir/constant.h"

static void changed(Editor *editor, IrValue instruction) {
    editor_changed(editor, ir_function_of(instruction),
                   ir_is_terminator(instruction) ? CHANGE_CONTROL_FLOW : CHANGE_CODE);
}

// Some parameters of intrinsics take only a literal.
static bool can_pass(IrValue callee, size_t index, IrValue argument) {
    return ir_scalar_constant(argument) || !ir_is_immediate_parameter(callee, index);
}

const char *edit_set_operand(Editor *editor, IrValue instruction, size_t index, IrValue operand) {
    IrValue old = ir_operand(instruction, index);
    const char *problem = editor_check_owner(editor, operand, ir_function_of(instruction));
    if (!problem)
        problem = editor_check_pad_use(editor, instruction, old, operand);
    if (!problem && ir_value_kind(operand) == IR_VALUE_BLOCK)
        problem = editor_check_redirect(editor, instruction, old, operand);
    if (problem)
        return problem;
    IrOpcode opcode = ir_opcode(instruction);
    if (ir_value_kind(old) == IR_VALUE_METADATA ||
        (ir_calls_intrinsic(instruction) && !can_pass(ir_callee(instruction), index, operand)) ||
        !ir_set_operand(instruction, index, operand))
        return editor_refuse(editor,
                             "operand %zu of this '%s' cannot be that; build a new instruction",
                             (opcode == IR_PHI ? index / 2 : index) + 1, ir_opcode_name(opcode));
    if (old != operand)
        editor_note_operand(editor, instruction, old, operand);
    if (old != operand && ir_called_value(instruction))
        ir_forget_argument_facts(instruction, index);
    changed(editor, instruction);
    return NULL;
}

const char *edit_set_callee(Editor *editor, IrValue call, IrValue function) {
    if (!ir_called_value(call) || ir_subject_type(call) != ir_global_value_type(function) ||
        ir_type_of(function) != ir_type_of(ir_called_value(call)))
        return "set_callee needs a call, and a function of the type that it calls";
    for (size_t i = 0; i < ir_operand_count(call); i++)
        if (!can_pass(function, i, ir_operand(call, i)))
            return editor_refuse(editor, "argument %zu of %s must be a constant", i + 1,
                                 editor_operand_text(editor, function));
    editor_note_retargeted(editor, call);
    ir_set_input(call, ir_input_count(call) - 1, function);
    ir_set_convention(call, ir_convention(function));
    changed(editor, call);
    return NULL;
}

const char *edit_set_flag(Editor *editor, IrValue instruction, const char *flag, bool on) {
    IrFlags named = ir_flags_named(flag), flags = ir_flags(instruction);
    IrFlags settable = ir_allowed_flags(instruction) & ~IR_ATOMIC; // which needs an ordering
    if (!named || (on && (named & ~settable)))
        return editor_refuse(editor, "this '%s' cannot be made '%s'",
                             ir_opcode_name(ir_opcode(instruction)), flag);
    ir_set_flags(instruction, on ? flags | named : flags & ~named);
    if (on && (named & ~flags & IR_VOLATILE))
        editor_note_edit(editor, instruction, IR_NEW);
    changed(editor, instruction);
    return NULL;
}

const char *edit_set_predicate(Editor *editor, IrValue instruction, const char *predicate) {
    IrQualifier qualifier = ir_qualifier_named(ir_opcode(instruction), predicate);
    if (qualifier == IR_NO_QUALIFIER)
        return editor_refuse(editor, "'%s' is no predicate for this instruction", predicate);
    ir_set_qualifier(instruction, qualifier);
    changed(editor, instruction);
    return NULL;
}

void editor_insert(Editor *editor, IrValue instruction, IrPoint point) {
    editor_changed(editor, ir_function_of(point.block), CHANGE_TOLD);
    if (point.before == instruction)
        return;
    if (!analyses_exist(&editor->analyses)) {
        ir_insert(instruction, point);
        return;
    }
    analyses_note_removing(&editor->analyses, instruction);
    ir_insert(instruction, point);
    analyses_note_inserted(&editor->analyses, instruction);
}

IrPoint editor_point_before(IrValue anchor) {
    return ir_opcode(anchor) ? (IrPoint){ir_block_of(anchor), anchor}
                             : (IrPoint){anchor, ir_terminator(anchor)};
}

const char *edit_move_before(Editor *editor, IrValue instruction, IrValue anchor) {
    const char *problem = editor_check_owner(editor, anchor, ir_function_of(instruction));
    if (!problem)
        editor_insert(editor, instruction, editor_point_before(anchor));
    return problem;
}

const char *edit_move_after(Editor *editor, IrValue instruction, IrValue previous) {
    const char *problem = editor_check_owner(editor, previous, ir_function_of(instruction));
    if (problem)
        return problem;
    IrValue next = previous == instruction ? instruction : ir_next_instruction(previous);
    editor_insert(editor, instruction, (IrPoint){ir_block_of(previous), next});
    return NULL;
}

const char *edit_clone_before(Editor *editor, IrValue instruction, IrValue anchor, IrValue *copy) {
    const char *problem = editor_check_owner(editor, anchor, ir_function_of(instruction));
    if (problem)
        return problem;
    *copy = ir_clone(instruction);
    editor_insert(editor, *copy, editor_point_before(anchor));
    editor_note_made(editor, *copy, ir_is_terminator(instruction) ? NULL : instruction);
    return NULL;
}
