#include "edit/lists.h"

#include "edit/changes.h"
#include "edit/constants.h"
#include "ir/constant.h"

const char *const global_list_names[LIST_COUNT + 1] = {"llvm.used", "llvm.compiler.used",
                                                       "llvm.global_ctors", "llvm.global_dtors"};

static IrValue holder_of_name(const Editor *editor, GlobalList list) {
    return ir_global_named(editor->module, slice_of(global_list_names[list]));
}

static bool is_entry_type(GlobalList list, IrType type) {
    if (!list_has_priorities(list))
        return ir_type_kind(type) == IR_TYPE_POINTER;
    return ir_type_kind(type) == IR_TYPE_STRUCT && ir_type_length(type) == 3 &&
           ir_type_is_integer(ir_type_member(type, 0), 32) &&
           ir_type_kind(ir_type_member(type, 1)) == IR_TYPE_POINTER &&
           ir_type_kind(ir_type_member(type, 2)) == IR_TYPE_POINTER;
}

// A script may have given the name to anything.
IrValue list_variable(const Editor *editor, GlobalList list) {
    IrValue global = holder_of_name(editor, list);
    if (!global || ir_value_kind(global) != IR_VALUE_VARIABLE || ir_is_used(global) ||
        !string_is(ir_linkage(global), "appending"))
        return NULL;
    IrType type = ir_global_value_type(global);
    return ir_type_kind(type) == IR_TYPE_ARRAY && is_entry_type(list, ir_type_element(type))
               ? global
               : NULL;
}

// NULL if it has no entries.
static IrValue array_of(const Editor *editor, GlobalList list) {
    IrValue variable = list_variable(editor, list);
    IrValue array = variable ? ir_initializer(variable) : NULL;
    return array && !ir_constant_opcode(array) && ir_input_count(array) ? array : NULL;
}

size_t list_length(const Editor *editor, GlobalList list) {
    IrValue array = array_of(editor, list);
    return array ? ir_input_count(array) : 0;
}

static ListEntry read_entry(GlobalList list, IrValue constant) {
    if (!list_has_priorities(list) || !ir_constant_element(constant, 0))
        return (ListEntry){ir_strip_pointer_casts(constant)};
    uint64_t priority = LAST_PRIORITY;
    ir_constant_index(ir_constant_element(constant, 0), &priority);
    IrValue data = ir_strip_pointer_casts(ir_constant_element(constant, 2));
    return (ListEntry){ir_strip_pointer_casts(ir_constant_element(constant, 1)), (int64_t)priority,
                       ir_is_global(data) ? data : NULL};
}

ListEntry list_entry(const Editor *editor, GlobalList list, size_t index) {
    return read_entry(list, ir_input(array_of(editor, list), index));
}

// The length is part of the type, so the variable is made again.
static void replace_entries(Editor *editor, GlobalList list, IrValues *entries) {
    IrValue old = list_variable(editor, list), old_array = array_of(editor, list);
    if (entries->count) {
        IrType type = ir_array_type(ir_type_of(entries->items[0]), entries->count);
        IrValue variable = ir_add_list(editor->module, global_list_names[list],
                                       ir_aggregate(type, entries->items, entries->count), old);
        if (!list_has_priorities(list))
            ir_set_section(variable, "llvm.metadata");
    }
    if (old)
        editor_erase(editor, old);
    // Left to the context, the arrays of a list that grows one by one would take quadratic memory.
    if (old_array && !ir_has_uses(old_array) && !ir_is_in_metadata(old_array)) {
        if (editor->on_erase)
            editor->on_erase(editor->listener, old_array);
        ir_destroy_constant(old_array);
    }
    editor_changed(editor, NULL, CHANGE_CODE);
}

static const char *check_entry(Editor *editor, GlobalList list, ListEntry entry) {
    const char *problem = editor_check_constant(editor, entry.global);
    if (problem || (entry.data && (problem = editor_check_constant(editor, entry.data))))
        return problem;
    if (!list_has_priorities(list))
        return ir_name(entry.global).length ? NULL : "a global needs a name to be listed as used";
    IrType nothing = ir_primitive_type(ir_context_of(entry.global), IR_VOID);
    if (ir_global_value_type(entry.global) != ir_function_type(nothing, NULL, 0, false))
        return editor_refuse(editor, "@%s takes functions of type void (), and %s is %s",
                             global_list_names[list], editor_operand_text(editor, entry.global),
                             ir_type_text(ir_global_value_type(entry.global), &editor->scratch));
    if (entry.priority < 0 || entry.priority > LAST_PRIORITY)
        return editor_refuse(editor, "a priority is from 0 to %d", LAST_PRIORITY);
    return NULL;
}

static IrType entry_type(const Editor *editor, GlobalList list, IrValue first) {
    IrValue variable = list_variable(editor, list);
    if (variable)
        return ir_type_element(ir_global_value_type(variable));
    IrContext context = ir_context_of(first);
    IrType members[] = {ir_integer_type(context, 32), ir_type_of(first),
                        ir_pointer_type(context, NULL, 0)};
    return list_has_priorities(list) ? ir_struct_type(context, members, 3, false) : members[2];
}

static IrValue make_entry(GlobalList list, IrType type, ListEntry entry) {
    if (!list_has_priorities(list))
        return ir_constant_pointer_cast(entry.global, type);
    IrType data = ir_type_member(type, 2);
    IrValue members[] = {ir_small_int(ir_type_member(type, 0), entry.priority),
                         ir_constant_pointer_cast(entry.global, ir_type_member(type, 1)),
                         entry.data ? ir_constant_pointer_cast(entry.data, data) : ir_zero(data)};
    return ir_aggregate(type, members, 3);
}

const char *edit_add_to_list(Editor *editor, GlobalList list, const ListEntry *entries,
                             size_t count) {
    if (holder_of_name(editor, list) && !list_variable(editor, list))
        return editor_refuse(editor, "this module's @%s is not the list that LLVM expects",
                             global_list_names[list]);
    for (size_t i = 0; i < count; i++) {
        const char *problem = check_entry(editor, list, entries[i]);
        if (problem)
            return problem;
    }
    IrValues all = {0};
    PointerMap listed = {0};
    IrValue array = array_of(editor, list);
    for (size_t i = 0; array && i < ir_input_count(array); i++) {
        vec_push(&all, ir_input(array, i));
        map_add(&listed, read_entry(list, vec_last(&all)).global);
    }
    size_t old_count = all.count;
    IrType type = count ? entry_type(editor, list, entries[0].global) : NULL;
    for (size_t i = 0; i < count; i++)
        if (map_add(&listed, entries[i].global) || list_has_priorities(list))
            vec_push(&all, make_entry(list, type, entries[i]));
    if (all.count > old_count)
        replace_entries(editor, list, &all);
    vec_free(&all);
    map_free(&listed);
    return NULL;
}

size_t edit_remove_from_list(Editor *editor, GlobalList list, const IrValue *globals,
                             size_t count) {
    PointerMap leaving = {0};
    for (size_t i = 0; i < count; i++)
        map_add(&leaving, globals[i]);
    IrValues kept = {0};
    IrValue array = array_of(editor, list);
    size_t length = list_length(editor, list);
    for (size_t i = 0; i < length; i++)
        if (!map_get(&leaving, read_entry(list, ir_input(array, i)).global))
            vec_push(&kept, ir_input(array, i));
    size_t removed = length - kept.count;
    if (removed)
        replace_entries(editor, list, &kept);
    vec_free(&kept);
    map_free(&leaving);
    return removed;
}
