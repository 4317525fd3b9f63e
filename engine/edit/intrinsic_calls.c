// LLVM's analyses assume that a call of an intrinsic has its signature, and constants for `immarg`
// parameters. They run before a step's result is verified, so an edit that breaks this is refused.
#include "edit/changes.h"
#include "ir/constant.h"

static const char *check_call(Editor *editor, IrValue call, const char *name, IrType type) {
    if (ir_subject_type(call) != type)
        return editor_refuse(editor, "`%s` does not have the type of the intrinsic @%s",
                             editor_line(editor, call, &editor->scratch), name);
    for (size_t i = 0; i < ir_type_length(type); i++)
        if (!ir_scalar_constant(ir_operand(call, i)) && ir_intrinsic_needs_literal(name, type, i))
            return editor_refuse(editor, "argument %zu of @%s must be a constant, in `%s`", i + 1,
                                 name, editor_line(editor, call, &editor->scratch));
    return NULL;
}

const char *editor_check_calls_fit(Editor *editor, IrValue callee, const char *name, IrType type) {
    const char *problem = NULL;
    for (IrUse use = ir_first_use(callee); use && !problem; use = ir_next_use(use)) {
        IrValue user = ir_user(use);
        if (ir_constant_opcode(user) && ir_strip_pointer_casts(user) != user)
            problem = editor_check_calls_fit(editor, user, name, type);
        else if (ir_opcode(user) && ir_called_value(user) == callee)
            problem = check_call(editor, user, name, type);
    }
    return problem;
}

const char *editor_check_new_callee(Editor *editor, IrValue user, IrValue value,
                                    IrValue replacement) {
    if (!ir_is_constant(replacement))
        return NULL;
    IrValue target = ir_strip_pointer_casts(replacement);
    if (ir_value_kind(target) != IR_VALUE_FUNCTION || !ir_name(target).length ||
        !ir_is_known_intrinsic(ir_name(target).bytes))
        return NULL;
    const char *name = ir_name(target).bytes;
    IrType type = ir_global_value_type(target);
    if (!user)
        return editor_check_calls_fit(editor, value, name, type);
    return ir_called_value(user) == value ? check_call(editor, user, name, type) : NULL;
}
