#include "edit/globals.h"

#include "edit/changes.h"
#include "edit/control_flow.h"
#include "ir/constant.h"

static void module_changed(Editor *editor) {
    editor_changed(editor, NULL, CHANGE_CODE);
}

static const char *check_new_name(Editor *editor, const char *name) {
    if (ir_global_named(editor->module, slice_of(name)))
        return editor_refuse(editor, "the module already has an @%s", name);
    if (ir_is_known_intrinsic(name))
        return editor_refuse(
            editor,
            "@%s is one of LLVM's intrinsics\nhint: a builder declares it when it is called", name);
    return NULL;
}

const char *edit_add_function(Editor *editor, const char *name, IrType type, IrValue *function) {
    const char *problem = check_new_name(editor, name);
    if (problem)
        return problem;
    if (ir_type_kind(type) != IR_TYPE_FUNCTION)
        return "expected a function type, such as \"i32 (i32, float)\"";
    *function = ir_add_function(editor->module, name, type);
    module_changed(editor);
    return NULL;
}

static bool has_block_address(IrValue function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_USE (use, block)
            if (!ir_opcode(ir_user(use)))
                return true;
    return false;
}

const char *edit_clone_function(Editor *editor, IrValue function, const char *name, IrType type,
                                IrValue *copy) {
    const char *problem = check_new_name(editor, name);
    if (!problem && ir_first_block(function))
        problem = edit_check_terminated(editor, function);
    if (problem)
        return problem;
    if (has_block_address(function)) // the copy would jump into the original
        return "a function cannot be cloned if the address of one of its blocks is taken";
    *copy = ir_clone_function(function, name, type);
    editor_changed(editor, *copy, CHANGE_CONTROL_FLOW);
    module_changed(editor);
    return NULL;
}

const char *edit_add_variable(Editor *editor, const char *name, IrType type, unsigned address_space,
                              IrValue *variable) {
    const char *problem = check_new_name(editor, name);
    if (problem)
        return problem;
    if (!ir_type_is_data(type) || ir_type_is_scalable(type) || !ir_zero(type))
        return "a global needs a type that has a size";
    *variable = ir_add_variable(editor->module, name, type, address_space);
    return edit_set_initializer(editor, *variable, ir_zero(type));
}

IrValue edit_add_string(Editor *editor, Slice bytes, unsigned address_space) {
    IrValue variable, pointer = ir_add_string(editor->module, bytes, address_space, &variable);
    module_changed(editor);
    return pointer;
}

static bool can_be_intrinsic(Editor *editor, IrValue global, const char *name) {
    bool fits = ir_value_kind(global) == IR_VALUE_FUNCTION &&
                ir_intrinsic_full_name(editor->module, name, ir_global_value_type(global),
                                       &editor->scratch);
    arena_reset(&editor->scratch);
    return fits;
}

const char *edit_rename_global(Editor *editor, IrValue global, const char *name) {
    IrValue holder = ir_global_named(editor->module, slice_of(name));
    if (holder && holder != global)
        return editor_refuse(
            editor, "the module already has an @%s\nhint: replace_uses can redirect to it", name);
    if (ir_is_known_intrinsic(name) && !can_be_intrinsic(editor, global, name))
        return editor_refuse(editor, "this does not have the type of the intrinsic @%s", name);
    ir_set_name(global, slice_of(name));
    module_changed(editor);
    return NULL;
}

static bool holds(IrValue constant, IrValue global) {
    for (size_t i = 0; ir_value_kind(constant) == IR_VALUE_CONSTANT && i < ir_input_count(constant);
         i++)
        if (holds(ir_input(constant, i), global))
            return true;
    return constant == global;
}

const char *edit_replace_global(Editor *editor, IrValue global, IrValue replacement) {
    if (!ir_is_constant(replacement) || holds(replacement, global))
        return "a global can only be replaced by a constant that does not hold it";
    if (ir_value_kind(global) == IR_VALUE_FUNCTION) {
        IR_EACH_BLOCK (block, global) { // its address may be taken
            const char *problem = editor_check_unused(editor, block, global);
            if (problem)
                return problem;
        }
    }
    editor_note_replacing(editor, global, replacement);
    editor_forget_constant_users(editor, global);
    ir_replace_uses(global, replacement);
    analyses_clear(&editor->analyses);
    module_changed(editor);
    return NULL;
}

const char *edit_set_linkage(Editor *editor, IrValue global, const char *linkage) {
    if (!ir_set_linkage(global, linkage))
        return editor_refuse(editor, "'%s' is no linkage for this %s", linkage,
                             ir_value_kind_name(ir_value_kind(global)));
    module_changed(editor);
    return NULL;
}

void edit_set_section(Editor *editor, IrValue global, const char *section) {
    ir_set_section(global, section);
    module_changed(editor);
}

const char *edit_set_initializer(Editor *editor, IrValue variable, IrValue value) {
    if (value && !ir_is_constant(value))
        return "an initializer must be a constant";
    ir_set_initializer(variable, value);
    module_changed(editor);
    return NULL;
}

void edit_set_read_only(Editor *editor, IrValue variable, bool read_only) {
    ir_set_read_only(variable, read_only);
    module_changed(editor);
}
