#include "edit/globals.h"

#include "edit/changes.h"
#include "edit/control_flow.h"
#include "edit/lists.h"
#include "ir/constant.h"

static void module_changed(Editor *editor) {
    editor_changed(editor, NULL, CHANGE_CODE);
}

const char *editor_check_new_name(Editor *editor, const char *name) {
    if (ir_global_named(editor->module, slice_of(name)))
        return editor_refuse(editor, "the module already has an @%s", name);
    if (ir_is_known_intrinsic(name))
        return editor_refuse(
            editor,
            "@%s is one of LLVM's intrinsics\nhint: a builder declares it when it is called", name);
    return NULL;
}

const char *edit_add_function(Editor *editor, const char *name, IrType type, IrValue *function) {
    const char *problem = editor_check_new_name(editor, name);
    if (problem)
        return problem;
    if (ir_type_kind(type) != IR_TYPE_FUNCTION)
        return "expected a function type, such as \"i32 (i32, float)\"";
    *function = ir_add_function(editor->module, name, type);
    module_changed(editor);
    return NULL;
}

bool editor_has_block_address(IrValue function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_USE (use, block)
            if (!ir_opcode(ir_user(use)))
                return true;
    return false;
}

static bool holds(IrValue constant, IrValue global) {
    for (size_t i = 0; ir_value_kind(constant) == IR_VALUE_CONSTANT && i < ir_input_count(constant);
         i++)
        if (holds(ir_input(constant, i), global))
            return true;
    return constant == global;
}

bool editor_has_input_holding(IrValue user, IrValue global) {
    for (size_t i = 0; i < ir_input_count(user); i++)
        if (ir_input(user, i) && holds(ir_input(user, i), global))
            return true;
    return false;
}

const char *edit_add_variable(Editor *editor, const char *name, IrType type, unsigned address_space,
                              IrValue *variable) {
    const char *problem = editor_check_new_name(editor, name);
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

static const char *check_can_be_intrinsic(Editor *editor, IrValue global, const char *name) {
    bool fits = ir_value_kind(global) == IR_VALUE_FUNCTION &&
                ir_intrinsic_full_name(editor->module, name, ir_global_value_type(global),
                                       &editor->scratch);
    arena_reset(&editor->scratch);
    return fits ? editor_check_calls_fit(editor, global, name, ir_global_value_type(global))
                : editor_refuse(editor, "this does not have the type of the intrinsic @%s", name);
}

const char *edit_rename_global(Editor *editor, IrValue global, const char *name) {
    IrValue holder = ir_global_named(editor->module, slice_of(name));
    if (holder && holder != global)
        return editor_refuse(
            editor, "the module already has an @%s\nhint: replace_uses can redirect to it", name);
    const char *problem =
        ir_is_known_intrinsic(name) ? check_can_be_intrinsic(editor, global, name) : NULL;
    if (problem)
        return problem;
    if (string_starts_with(name, "llvm.") && ir_value_kind(global) == IR_VALUE_FUNCTION &&
        !ir_is_declaration(global))
        return "only an intrinsic's name starts with 'llvm.', and an intrinsic cannot have a body";
    ir_rename_global(global, name);
    module_changed(editor);
    return NULL;
}

// An alias, an ifunc or a personality that needs `value` to remain a global; or NULL.
static IrValue user_needing_a_global(IrValue value, IrValue global) {
    IR_EACH_USE (use, value) {
        IrValue user = ir_user(use), found = NULL;
        if (ir_value_kind(user) == IR_VALUE_ALIAS || ir_is_personality_of(global, user))
            found = user;
        else if (ir_constant_opcode(user))
            found = user_needing_a_global(user, global);
        if (found)
            return found;
    }
    return NULL;
}

static bool points_into_a_global(IrValue constant) {
    while (ir_value_kind(constant) == IR_VALUE_CONSTANT && ir_input_count(constant))
        constant = ir_input(constant, 0);
    return ir_is_global(constant);
}

// Unlike `no_cfi @f` and the like, which LLVM cannot follow from an alias or an ifunc.
static bool is_address_in_a_global(IrValue constant) {
    while (ir_constant_opcode(constant) == IR_GEP ||
           ir_opcode_shape(ir_constant_opcode(constant)) == IR_SHAPE_CAST)
        constant = ir_input(constant, 0);
    return ir_is_global(constant);
}

// The parts of the wrapper's definition that use `global`. What a clone copied from a recursive
// function wraps nothing.
static IrValues wrapping_users(Editor *editor, IrValue wrapper, IrValue global) {
    IrValues users = {0};
    if (ir_is_global(wrapper) && editor_has_input_holding(wrapper, global))
        vec_push(&users, wrapper);
    if (ir_value_kind(wrapper) != IR_VALUE_FUNCTION)
        return users;
    IR_EACH_BLOCK (block, wrapper)
        IR_EACH_INSTRUCTION (instruction, block)
            if (editor_has_input_holding(instruction, global) &&
                map_get(&editor->copied_recursion, instruction) != global)
                vec_push(&users, instruction);
    return users;
}

const char *edit_replace_global(Editor *editor, IrValue global, IrValue replacement) {
    if (!ir_is_constant(replacement) || holds(replacement, global))
        return "a global can only be replaced by a constant that does not hold it";
    IrValue target = ir_strip_pointer_casts(replacement);
    const char *problem = editor_check_owner(editor, target, NULL);
    if (problem || (problem = editor_check_new_callee(editor, NULL, global, replacement)))
        return problem;
    if (!is_address_in_a_global(replacement) && user_needing_a_global(global, global))
        return editor_refuse(
            editor,
            "%s is a personality or the target of an alias, so only another global "
            "can replace it",
            editor_operand_text(editor, global));
    // Only globals may be in these lists, and a null constructor would hide those that follow it.
    for (GlobalList list = 0; list < LIST_COUNT; list++)
        if (!(list_has_priorities(list) ? points_into_a_global(replacement) : ir_is_global(target)))
            edit_remove_from_list(editor, list, &global, 1);
    IrValues kept = wrapping_users(editor, target, global);
    // What is wrapped lives on, and assembly may still refer to it by name.
    for (GlobalList list = 0; kept.count && !list_has_priorities(list); list++)
        if (list_variable(editor, list))
            vec_push(&kept, list_variable(editor, list));
    editor_note_replacing(editor, global, replacement);
    editor_forget_constant_users(editor, global);
    editor->global_left_metadata = true;
    ir_replace_global(global, replacement, kept.items, kept.count);
    vec_free(&kept);
    analyses_clear(&editor->analyses);
    module_changed(editor);
    return NULL;
}

static bool can_ever_have(IrValue global, const char *linkage) {
    IrValueKind kind = ir_value_kind(global);
    if (string_is(linkage, "appending"))
        return kind == IR_VALUE_VARIABLE &&
               ir_type_kind(ir_global_value_type(global)) == IR_TYPE_ARRAY;
    if (string_is(linkage, "common"))
        return kind == IR_VALUE_VARIABLE;
    return kind != IR_VALUE_ALIAS || !string_is(linkage, "extern_weak");
}

const char *edit_set_linkage(Editor *editor, IrValue global, const char *linkage) {
    bool was_local = ir_has_local_linkage(global);
    if (!can_ever_have(global, linkage) || !ir_set_linkage(global, linkage))
        return editor_refuse(editor, "'%s' is no linkage for this %s", linkage,
                             ir_value_kind_name(ir_value_kind(global)));
    ir_fit_to_linkage(global, was_local);
    module_changed(editor);
    return NULL;
}

const char *edit_check_linkage(Editor *editor, IrValue global) {
    const char *linkage = ir_linkage(global), *reason = NULL;
    if (ir_is_declaration(global))
        reason = word_in(linkage, "external extern_weak") ? NULL : "it has no definition";
    else if (string_is(linkage, "extern_weak"))
        reason = "it has a definition";
    else if (string_is(linkage, "common") &&
             (ir_is_read_only(global) || !ir_is_zero(ir_initializer(global))))
        reason = "it is read-only or does not hold zero";
    return reason ? editor_refuse(editor, "@%.*s cannot be '%s', since %s",
                                  SLICE_ARGS(ir_name(global)), linkage, reason)
                  : NULL;
}

void edit_set_section(Editor *editor, IrValue global, const char *section) {
    ir_set_section(global, section);
    module_changed(editor);
}

const char *edit_set_initializer(Editor *editor, IrValue variable, IrValue value) {
    if (value && !ir_is_constant(value))
        return "an initializer must be a constant";
    const char *problem =
        value ? editor_check_owner(editor, ir_strip_pointer_casts(value), NULL) : NULL;
    if (problem)
        return problem;
    if (!value && ir_initializer(variable))
        editor_lost_definition(editor, variable);
    ir_set_initializer(variable, value);
    module_changed(editor);
    return NULL;
}

void edit_set_read_only(Editor *editor, IrValue variable, bool read_only) {
    ir_set_read_only(variable, read_only);
    module_changed(editor);
}

void editor_lost_definition(Editor *editor, IrValue global) {
    map_add(&editor->lost_definition, global);
    module_changed(editor);
}

static void settle(Editor *editor, IrValue global) {
    if (!ir_is_declaration(global))
        ir_fit_to_definition(global);
    else if (map_get(&editor->lost_definition, global))
        ir_fit_to_declaration(global);
}

static bool takes_any_block_address(IrModule module) {
    IR_EACH_FUNCTION (function, module)
        if (editor_has_block_address(function))
            return true;
    return false;
}

// LLVM's text parser confuses an unnamed function with the function of a `blockaddress` that it has
// not yet read.
static void name_unnamed_functions(Editor *editor) {
    IrValue first = ir_first_function(editor->module);
    while (first && ir_name(first).length)
        first = ir_next_function(first);
    if (!first || !takes_any_block_address(editor->module))
        return;
    for (IrValue function = first; function; function = ir_next_function(function))
        if (!ir_name(function).length)
            ir_rename_global(function, "unnamed");
}

void edit_settle_globals(Editor *editor) {
    if (editor->module_is_unverified) {
        IR_EACH_FUNCTION (function, editor->module)
            settle(editor, function);
        for (IrValue at = ir_first_variable(editor->module); at; at = ir_next_variable(at))
            settle(editor, at);
        name_unnamed_functions(editor);
    }
    if (editor->global_left_metadata)
        ir_drop_dangling_attachments(editor->module);
    editor->global_left_metadata = false;
    map_free(&editor->lost_definition);
    map_free(&editor->copied_recursion);
}
