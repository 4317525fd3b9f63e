#include "edit/global_fields.h"

#include "edit/changes.h"
#include "ir/io.h"

static const char *changed(Editor *editor) {
    editor_changed(editor, NULL, CHANGE_CODE);
    return NULL;
}

static const char *refuse(Editor *editor, IrValue global, const char *what) {
    return editor_refuse(editor, "%s %s", editor_operand_text(editor, global), what);
}

static bool is_llvms(IrValue global) {
    return slice_starts_with(ir_name(global), "llvm.");
}

// Whether an alias or, if `initializers` count, another global holds the address.
static bool is_held(IrValue value, bool initializers) {
    IR_EACH_USE (use, value) {
        IrValue user = ir_user(use);
        IrValueKind kind = ir_value_kind(user);
        if (kind == IR_VALUE_CONSTANT
                ? is_held(user, initializers)
                : kind == IR_VALUE_ALIAS || (initializers && ir_is_global(user) && !is_llvms(user)))
            return true;
    }
    return false;
}

// The calls of llvm.threadlocal.address, which takes nothing but a thread-local global.
static IrValues address_calls(IrValue variable) {
    IrValues calls = {0};
    IR_EACH_USE (use, variable) {
        IrValue user = ir_user(use);
        if (ir_calls_intrinsic(user) &&
            slice_starts_with(ir_name(ir_callee(user)), "llvm.threadlocal.address"))
            vec_push(&calls, user);
    }
    return calls;
}

static const char *prepare_thread_local(Editor *editor, IrValue variable, bool is_wanted) {
    if (is_wanted == (ir_property(variable, IR_THREAD_LOCAL) != NULL))
        return NULL;
    if (is_held(variable, is_wanted))
        return refuse(editor, variable,
                      is_wanted ? "cannot be thread-local while an initializer or an alias holds "
                                  "its address"
                                : "must stay thread-local, like its alias");
    IrValues calls = is_wanted ? (IrValues){0} : address_calls(variable);
    for (size_t i = 0; i < calls.count; i++) {
        editor_replace_uses(editor, calls.items[i], variable, NULL, 0);
        editor_erase(editor, calls.items[i]);
    }
    vec_free(&calls);
    return NULL;
}

const char *edit_set_property(Editor *editor, IrValue global, IrProperty property,
                              const char *word) {
    if (!ir_property_has_word(property, word))
        return editor_refuse(editor, "expected one of %s, not '%s'",
                             ir_property_words(property, &editor->scratch), word ? word : "nil");
    if (is_llvms(global))
        return refuse(editor, global, "is LLVM's own, and no symbol");
    if (property == IR_VISIBILITY && !string_is(word, "default") &&
        (ir_has_local_linkage(global) || ir_property(global, IR_DLL_STORAGE)))
        return editor_refuse(
            editor, "%s is %s, so it cannot be %s", editor_operand_text(editor, global),
            ir_has_local_linkage(global) ? ir_linkage(global) : ir_property(global, IR_DLL_STORAGE),
            word);
    if (property == IR_COMDAT_KIND && !ir_comdat(global).length)
        return refuse(editor, global, "is in no comdat");
    const char *problem =
        property == IR_THREAD_LOCAL ? prepare_thread_local(editor, global, word != NULL) : NULL;
    if (problem)
        return problem;
    ir_set_property(global, property, word);
    return changed(editor);
}

const char *edit_set_dso_local(Editor *editor, IrValue global, bool is_local) {
    const char *storage = ir_property(global, IR_DLL_STORAGE);
    if (!is_local && ir_must_be_dso_local(global))
        return refuse(editor, global, "is dso_local by its linkage or visibility");
    if (is_local && storage && string_is(storage, "dllimport"))
        return refuse(editor, global, "is dllimport, so it cannot be dso_local");
    ir_set_dso_local(global, is_local);
    return changed(editor);
}

const char *edit_set_comdat(Editor *editor, IrValue global, const char *name) {
    if (name && !name[0])
        return "a comdat needs a name";
    if (name && slice_equal(slice_of(name), ir_comdat(global)))
        return NULL;
    if (name && (ir_is_declaration(global) || is_llvms(global) ||
                 word_in(ir_linkage(global), "common available_externally")))
        return refuse(editor, global,
                      "cannot be in a comdat, which takes definitions that are neither common "
                      "nor available_externally");
    IrValue key = name ? ir_global_named(editor->module, slice_of(name)) : NULL;
    if (key && string_is(ir_linkage(key), "private"))
        return refuse(editor, key, "is private, so no comdat can have its name");
    ir_leave_comdat(global);
    if (name)
        ir_join_comdat(global, name);
    return changed(editor);
}

const char *edit_set_address_space(Editor *editor, IrValue variable, unsigned address_space) {
    if (address_space == ir_type_address_space(ir_type_of(variable)))
        return NULL;
    if (is_llvms(variable))
        return refuse(editor, variable, "is LLVM's own, and no symbol");
    IrValues calls = address_calls(variable);
    bool has_calls = calls.count != 0;
    vec_free(&calls);
    if (has_calls)
        return refuse(editor, variable,
                      "is passed to llvm.threadlocal.address, which takes no cast");
    editor_forget_constant_users(editor, variable);
    ir_set_address_space(variable, address_space);
    analyses_clear(&editor->analyses);
    return changed(editor);
}

static const char *set_triple(IrModule module, const char *triple, Arena *arena) {
    (void)arena;
    ir_set_triple(module, triple);
    return NULL;
}

// What is valid depends on the target, in ways that only the verifier knows. A module that is
// invalid either way is halfway through an edit, and is left for the end of the script.
static const char *retarget(Editor *editor, const char *(*set)(IrModule, const char *, Arena *),
                            const char *current, const char *text) {
    const char *old = arena_strdup(&editor->scratch, current);
    bool held_allocas = ir_bitcode_holds_allocas(editor->module);
    const char *fault = set(editor->module, text, &editor->scratch);
    if (fault)
        return editor_refuse(editor, "'%s' is no data layout: %s", text, fault);
    if (held_allocas && !ir_bitcode_holds_allocas(editor->module)) {
        set(editor->module, old, &editor->scratch);
        return editor_refuse(editor,
                             "'%s' has the stack in another address space than the module's "
                             "allocas, which LLVM %d cannot write as bitcode",
                             text, ir_llvm_major());
    }
    Text complaint = {0}, earlier = {0};
    const char *problem = NULL;
    if (!ir_verify_module(editor->module, &complaint)) {
        set(editor->module, old, &editor->scratch);
        if (ir_verify_module(editor->module, &earlier))
            problem =
                editor_refuse(editor, "with '%s' the module would be invalid: %.*s", text,
                              (int)strcspn(text_string(&complaint), "\n"), text_string(&complaint));
        else
            set(editor->module, text, &editor->scratch);
    }
    text_free(&complaint);
    text_free(&earlier);
    arena_reset(&editor->scratch);
    return problem ? problem : changed(editor);
}

const char *edit_set_triple(Editor *editor, const char *triple) {
    return retarget(editor, set_triple, ir_module_triple(editor->module), triple);
}

const char *edit_set_data_layout(Editor *editor, const char *layout) {
    return retarget(editor, ir_set_data_layout, ir_module_data_layout(editor->module), layout);
}
