#include "edit/cloning.h"

#include "edit/changes.h"
#include "edit/control_flow.h"
#include "ir/constant.h"

// Whole functions

bool editor_has_edits(Editor *editor, IrValue function, IrValue instruction) {
    while (editor->indexed_edits < editor->edits.count)
        map_add(&editor->edited, editor->edits.items[editor->indexed_edits++].instruction);
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (each, block)
            if (map_get(&editor->edited, each))
                return true;
    return instruction && map_get(&editor->edited, instruction);
}

static void note_body(Editor *editor, IrValue function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block)
            editor_note_made(editor, instruction, NULL);
}

static const char *check_clonable(Editor *editor, IrValue function) {
    if (editor_is_changing_signature(editor, function))
        return "a function cannot be cloned while its signature is changing";
    const char *problem = ir_first_block(function) ? edit_check_terminated(editor, function) : NULL;
    if (!problem && editor_has_block_address(function)) // the copy would jump into the original
        return "a function cannot be cloned if the address of one of its blocks is taken";
    return problem;
}

static void note_copied_recursion(Editor *editor, IrValue function, IrValue copy) {
    IR_EACH_BLOCK (block, copy)
        IR_EACH_INSTRUCTION (instruction, block)
            if (editor_has_input_holding(instruction, function))
                map_put(&editor->copied_recursion, instruction, function);
}

const char *edit_clone_function(Editor *editor, IrValue function, const char *name, IrType type,
                                IrValue *copy) {
    const char *problem = editor_check_new_name(editor, name);
    if (problem || (problem = check_clonable(editor, function)))
        return problem;
    *copy = ir_clone_function(function, name, type);
    note_copied_recursion(editor, function, *copy);
    if (editor_has_edits(editor, function, NULL))
        note_body(editor, *copy);
    editor_changed(editor, *copy, CHANGE_CONTROL_FLOW);
    editor_changed(editor, NULL, CHANGE_CODE);
    return NULL;
}

// Bodies

// NULL if nothing can stand for it.
static IrValue parameter_in(IrValue target, IrValue parameter, Substitutes given) {
    for (size_t i = 0; i < given.count; i++)
        if (given.items[i].old == parameter)
            return given.items[i].value;
    size_t index = ir_parameter_index(parameter);
    return ir_type_member(ir_global_value_type(target), index) == ir_type_of(parameter)
               ? ir_parameter(target, index)
               : NULL;
}

static bool is_by_value(IrValue value) {
    return ir_value_kind(value) == IR_VALUE_ARGUMENT && ir_points_into_frame(value);
}

static const char *check_parameter(Editor *editor, IrValue parameter, IrValue value,
                                   IrValue target) {
    if (!value && ir_has_uses(parameter))
        return editor_refuse(editor,
                             "%s has no parameter of the type of %s at its position\n"
                             "hint: the map can say what stands for it",
                             editor_operand_text(editor, target),
                             editor_operand_text(editor, parameter));
    if (value && is_by_value(parameter) && !is_by_value(value) && ir_has_uses(parameter))
        return editor_refuse(editor,
                             "%s is a copy that the body may write to, so only a byval parameter "
                             "can stand for it",
                             editor_operand_text(editor, parameter));
    if (!value)
        return NULL;
    const char *problem = editor_check_owner(editor, value, target);
    return problem ? problem : editor_check_new_callee(editor, NULL, parameter, value);
}

static const char *check_body_fits(Editor *editor, IrValue source, IrValue target,
                                   Substitutes given) {
    IrType from = ir_global_value_type(source), to = ir_global_value_type(target);
    if (!ir_first_block(source))
        return editor_refuse(editor, "%s has no body", editor_operand_text(editor, source));
    if (ir_first_block(target))
        return editor_refuse(
            editor, "%s has a body already\nhint: to add to it, build a call and inline it",
            editor_operand_text(editor, target));
    if (slice_starts_with(ir_name(target), "llvm."))
        return "an intrinsic cannot have a body";
    if (editor_is_changing_signature(editor, source) ||
        editor_is_changing_signature(editor, target))
        return "a body cannot come or go while its function's signature is changing";
    if (ir_type_result(from) != ir_type_result(to) ||
        ir_type_is_variadic(from) > ir_type_is_variadic(to) ||
        ir_type_address_space(ir_type_of(source)) != ir_type_address_space(ir_type_of(target)))
        return "a body needs a function with the same result and address space, and a variadic "
               "body a variadic one";
    for (size_t i = 0; i < given.count; i++)
        if (ir_value_kind(given.items[i].old) != IR_VALUE_ARGUMENT ||
            ir_function_of(given.items[i].old) != source)
            return editor_refuse(editor, "the keys of this map must be parameters of %s",
                                 editor_operand_text(editor, source));
    const char *problem = edit_check_terminated(editor, source);
    for (size_t i = 0; !problem && i < ir_parameter_count(source); i++) {
        IrValue parameter = ir_parameter(source, i);
        problem =
            check_parameter(editor, parameter, parameter_in(target, parameter, given), target);
    }
    return problem;
}

// `holder` has the body now: `source` itself, or a clone.
static void transfer_body(Editor *editor, IrValue source, IrValue holder, IrValue target,
                          Substitutes given) {
    editor_changed(editor, holder, CHANGE_CONTROL_FLOW);
    editor_forget_constant_users(editor, holder);
    ir_move_blocks(holder, target);
    ir_move_body_traits(holder, target);
    bool gains_frame = false;
    for (size_t i = 0; i < ir_parameter_count(source); i++) {
        IrValue old = ir_parameter(holder, i);
        IrValue value = parameter_in(target, ir_parameter(source, i), given);
        if (value && ir_value_kind(value) == IR_VALUE_ARGUMENT && !ir_name(value).length)
            ir_set_name(value, ir_name(old));
        gains_frame |= value && is_by_value(value) && !is_by_value(old);
        ir_replace_uses(old, value ? value : ir_poison(ir_type_of(old)));
    }
    if (gains_frame)
        editor_unmark_tail_calls(target);
    editor_changed(editor, target, CHANGE_CONTROL_FLOW);
    editor_changed(editor, NULL, CHANGE_CODE);
    note_body(editor, target);
}

const char *edit_clone_body(Editor *editor, IrValue source, IrValue target, Substitutes given) {
    const char *problem = check_body_fits(editor, source, target, given);
    if (problem || (problem = check_clonable(editor, source)))
        return problem;
    IrValue copy = ir_clone_function(source, "", ir_global_value_type(source));
    transfer_body(editor, source, copy, target, given);
    note_copied_recursion(editor, source, target);
    editor_erase(editor, copy);
    return NULL;
}

const char *edit_move_body(Editor *editor, IrValue source, IrValue target, Substitutes given) {
    const char *problem = check_body_fits(editor, source, target, given);
    if (problem)
        return problem;
    transfer_body(editor, source, source, target, given);
    editor_lost_definition(editor, source);
    return NULL;
}

// Instructions

// A phi's blocks count too.
static size_t reference_count(IrValue instruction) {
    return ir_opcode(instruction) == IR_PHI ? ir_operand_count(instruction)
                                            : ir_input_count(instruction);
}

static IrValue reference(IrValue instruction, size_t index) {
    return ir_opcode(instruction) == IR_PHI ? ir_operand(instruction, index)
                                            : ir_input(instruction, index);
}

typedef struct Copying {
    const IrValue *instructions;
    size_t count;
    IrValue function;   // where they go
    PointerMap listed;  // the instructions
    PointerMap becomes; // a value -> its substitute or copy
} Copying;

static const char *check_references(Editor *editor, Copying *copying, IrValue instruction) {
    for (size_t i = 0; i < reference_count(instruction); i++) {
        IrValue old = reference(instruction, i), value = map_get(&copying->becomes, old);
        IrValue owner = ir_function_of(old);
        if (map_get(&copying->listed, old))
            continue;
        if (!value && owner && owner != copying->function)
            return editor_refuse(editor,
                                 "`%s` uses %s, which stays in %s\n"
                                 "hint: the map can say what stands for it",
                                 editor_line(editor, instruction, &editor->scratch),
                                 editor_operand_text(editor, old),
                                 editor_operand_text(editor, owner));
        const char *problem;
        if (value && ((problem = editor_check_owner(editor, value, copying->function)) ||
                      (problem = editor_check_pad_use(editor, instruction, old, value)) ||
                      (problem = editor_check_new_callee(editor, instruction, old, value))))
            return problem;
    }
    return NULL;
}

static const char *check_leaves_no_use(Editor *editor, Copying *copying, IrValue instruction) {
    IR_EACH_USE (use, instruction)
        if (ir_function_of(instruction) != copying->function &&
            !map_get(&copying->listed, ir_user(use)))
            return editor_refuse(editor, "%s is still used in %s\nhint: replace those uses first",
                                 editor_operand_text(editor, instruction),
                                 editor_operand_text(editor, ir_function_of(instruction)));
    return NULL;
}

static const char *check_copying(Editor *editor, Copying *copying, bool moves) {
    for (size_t i = 0; i < copying->count; i++)
        if (!map_add(&copying->listed, copying->instructions[i]))
            return editor_refuse(editor, "item %zu is in the list twice", i + 1);
    const char *problem = NULL;
    for (size_t i = 0; !problem && i < copying->count; i++) {
        problem = check_references(editor, copying, copying->instructions[i]);
        if (!problem && moves)
            problem = check_leaves_no_use(editor, copying, copying->instructions[i]);
    }
    return problem;
}

static void substitute_references(const Copying *copying, IrValue copy) {
    for (size_t i = 0; i < reference_count(copy); i++) {
        IrValue value = map_get(&copying->becomes, reference(copy, i));
        if (value && ir_opcode(copy) == IR_PHI)
            ir_set_operand(copy, i, value);
        else if (value)
            ir_set_input(copy, i, value);
        if (value && ir_opcode(copy) == IR_CALL && (ir_flags(copy) & IR_TAIL))
            ir_set_flags(copy, ir_flags(copy) & ~IR_TAIL); // it may now be passed an alloca
    }
}

static void insert_copies(Editor *editor, Copying *copying, IrValue anchor, IrValue *made) {
    IrPoint point = editor_point_before(anchor);
    for (size_t i = 0; i < copying->count; i++)
        map_put(&copying->becomes, copying->instructions[i],
                made[i] = ir_clone(copying->instructions[i]));
    editor_changed(editor, copying->function, CHANGE_CONTROL_FLOW);
    for (size_t i = 0; i < copying->count; i++) {
        bool is_foreign = ir_function_of(copying->instructions[i]) != copying->function;
        substitute_references(copying, made[i]);
        if (is_foreign)
            ir_forget_function_metadata(made[i]);
        editor_insert(editor, made[i], point);
        ir_inherit_location(made[i], is_foreign ? point.before : NULL);
        bool may_repeat = !is_foreign && !ir_is_terminator(made[i]);
        editor_note_made(editor, made[i], may_repeat ? copying->instructions[i] : NULL);
    }
}

static void retire(Editor *editor, IrValue instruction, IrValue copy) {
    editor_changed(editor, ir_function_of(instruction), CHANGE_CONTROL_FLOW);
    bool leaves_block = ir_block_of(instruction) != ir_block_of(copy);
    for (size_t i = 0; leaves_block && i < ir_successor_count(instruction); i++)
        editor_remove_edge(ir_block_of(instruction), ir_successor(instruction, i));
    if (ir_function_of(instruction) == ir_function_of(copy))
        ir_replace_uses(instruction, copy);
    ir_take_name(copy, instruction);
    editor_remade(editor, instruction, copy);
    editor_erase(editor, instruction);
}

static const char *copy_instructions(Editor *editor, const IrValue *instructions, size_t count,
                                     IrValue anchor, Substitutes given, bool moves, IrValue *made) {
    Copying copying = {instructions, count, ir_function_of(anchor)};
    for (size_t i = 0; i < given.count; i++)
        map_put(&copying.becomes, given.items[i].old, given.items[i].value);
    const char *problem = check_copying(editor, &copying, moves);
    if (!problem)
        insert_copies(editor, &copying, anchor, made);
    map_free(&copying.listed);
    map_free(&copying.becomes);
    for (size_t i = count; !problem && moves && i-- > 0;)
        retire(editor, instructions[i], made[i]);
    for (size_t i = 0; !problem && !moves && i < count; i++)
        ir_set_name(made[i], ir_name(instructions[i]));
    return problem;
}

const char *edit_clone_instructions(Editor *editor, const IrValue *instructions, size_t count,
                                    IrValue anchor, Substitutes given, IrValue *made) {
    return copy_instructions(editor, instructions, count, anchor, given, false, made);
}

const char *edit_move_instructions(Editor *editor, const IrValue *instructions, size_t count,
                                   IrValue anchor, Substitutes given, IrValue *made) {
    return copy_instructions(editor, instructions, count, anchor, given, true, made);
}
