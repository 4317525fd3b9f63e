// Decides which of the module's globals stands for each one of a library, and brings in the
// definitions that are used. Names are resolved as for an archive: what the module defines wins,
// what it only declares is filled in, and a local name that is taken gets a number.
//
// The record of what was linked goes by names, since LLVM's passes may remake every global.
#include "edit/draft.h"
#include "edit/libraries.h"

typedef struct Origin {
    OpenLibrary *from;
    bool is_private;   // to its library
    bool was_declared; // by the module, whose calls may promise more than the definition keeps
} Origin;

// One linking, which is made whole or not at all.
typedef struct Linking {
    Editor *editor;
    Linker *linker;
    const Libraries *visible;
    IrValues declared; // for it
    PointerMap queued; // globals of the module
    VEC(struct Queued {
        Definition definition;
        IrValue target;
    })
    queue;
} Linking;

static Linking start_linking(Editor *editor, const Libraries *visible) {
    return (Linking){editor, editor_linker(editor), visible};
}

static Span place_of(Definition definition) {
    return library_place(definition.from->library, ir_name(definition.global));
}

static const Origin *origin_of(const Linker *linker, IrValue global) {
    return global ? string_map_get(&linker->origins, ir_name(global)) : NULL;
}

static Slice kept_name(Linker *linker, IrValue global) {
    Slice name = ir_name(global);
    return (Slice){arena_strndup(&linker->arena, name.bytes, name.length), name.length};
}

static void record(Linker *linker, Definition definition, IrValue target, bool was_declared) {
    OpenLibrary *from = definition.from;
    Origin origin = {from,
                     from->library->kind == LIBRARY_FILE && ir_has_local_linkage(definition.global),
                     was_declared};
    Slice name = kept_name(linker, target);
    string_map_put(&linker->origins, name, arena_copy(&linker->arena, &origin, sizeof origin));
    string_map_put(&from->linked, kept_name(linker, definition.global), (void *)name.bytes);
}

static IrValue linked_before(const Linking *linking, Definition definition) {
    const char *name = string_map_get(&definition.from->linked, ir_name(definition.global));
    IrValue global = name ? ir_global_named(linking->editor->module, slice_of(name)) : NULL;
    return global && origin_of(linking->linker, global)->from == definition.from ? global : NULL;
}

static IrValue declare(Linking *linking, IrValue model) {
    IrValue global = ir_declare_like(linking->editor->module, model);
    vec_push(&linking->declared, global);
    return global;
}

static bool check_fit(Linking *linking, Definition model, IrValue global) {
    const char *clash = ir_link_clash(global, model.global,
                                      ir_is_declaration(global) && !ir_is_declaration(model.global),
                                      &linking->linker->arena);
    return !clash || link_fail(linking->editor, place_of(model), NULL, "the module's @%.*s %s",
                               SLICE_ARGS(ir_name(global)), clash);
}

// Whether the module's global of the same name is another thing than the definition. `is_named`
// tells that a result or a script asks for that name.
static bool is_unrelated(const Linker *linker, IrValue global, Definition definition,
                         bool is_named) {
    bool is_local = ir_has_local_linkage(definition.global);
    if (definition.from->library->kind == LIBRARY_IN_SCRIPT)
        return is_local && !ir_is_declaration(global);
    return origin_of(linker, global) || (!is_named && (is_local || ir_has_local_linkage(global)));
}

static bool accept_own_definition(Linking *linking, Definition definition, IrValue own) {
    if (ir_is_weak(definition.global))
        return true;
    if (definition.from->library->kind == LIBRARY_IN_SCRIPT)
        return link_fail(linking->editor, place_of(definition), NULL,
                         "the module already defines @%.*s", SLICE_ARGS(ir_name(own)));
    if (!ir_is_weak(own))
        report(linking->editor->program->diagnostics, SEVERITY_WARNING, place_of(definition),
               "if that is not meant, rename one; if it is, make this one 'weak'",
               "the module has its own @%.*s, which is used instead of this one",
               SLICE_ARGS(ir_name(own)));
    return true;
}

// The global of the module that stands for a definition, or NULL after link_fail. If that is a
// declaration, it has yet to get the definition.
static IrValue target_of(Linking *linking, Definition definition, bool is_named) {
    Linker *linker = linking->linker;
    if (ir_value_kind(definition.global) == IR_VALUE_ALIAS) {
        link_fail(linking->editor, place_of(definition), NULL, "an ifunc cannot be linked");
        return NULL;
    }
    IrValue global = linked_before(linking, definition);
    if (global)
        return check_fit(linking, definition, global) ? global : NULL;
    global = ir_global_named(linking->editor->module, ir_name(definition.global));
    if (!global || is_unrelated(linker, global, definition, is_named))
        record(linker, definition, global = declare(linking, definition.global), false);
    else if (!check_fit(linking, definition, global))
        return NULL;
    else if (ir_is_declaration(global))
        record(linker, definition, global, true);
    else if (!accept_own_definition(linking, definition, global))
        return NULL;
    return global;
}

static IrValue bring(Linking *linking, Definition definition, bool is_named) {
    IrValue target = target_of(linking, definition, is_named);
    if (target && ir_is_declaration(target) && map_add(&linking->queued, target))
        vec_push(&linking->queue, (struct Queued){definition, target});
    return target;
}

// What a library only declares comes from another one, from the module, or from outside.
static IrValue resolve_declaration(Linking *linking, Definition declaration) {
    Editor *editor = linking->editor;
    Slice name = ir_name(declaration.global);
    IrValue global = ir_global_named(editor->module, name);
    const Origin *origin = origin_of(linking->linker, global);
    // IR that was written for this module may name its local globals.
    bool sees_locals = declaration.from->library->kind != LIBRARY_FILE;
    Definition definition;
    if (!find_definition(editor, linking->visible, name, &definition))
        return NULL;
    if (definition.global) {
        global = bring(linking, definition, sees_locals);
    } else if (!global) {
        return declare(linking, declaration.global);
    } else if (origin ? origin->is_private : !sees_locals && ir_has_local_linkage(global)) {
        link_fail(editor, place_of(declaration), "rename one",
                  "this needs an external @%.*s, and the module has a local one", SLICE_ARGS(name));
        return NULL;
    }
    return global && check_fit(linking, declaration, global) ? global : NULL;
}

static bool bring_what_is_needed(Linking *linking) {
    Arena *arena = &linking->linker->arena;
    IrValues used = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < linking->queue.count; i++) {
        struct Queued next = linking->queue.items[i];
        OpenLibrary *from = next.definition.from;
        arena_push(arena, &from->links, (IrLink){next.definition.global, next.target, true});
        used.count = 0;
        ir_globals_used_by(next.definition.global, &used);
        for (size_t j = 0; ok && j < used.count; j++) {
            Definition needed = {from, used.items[j]};
            IrValue target = ir_is_declaration(needed.global) ? resolve_declaration(linking, needed)
                                                              : bring(linking, needed, false);
            arena_push(arena, &from->links, (IrLink){needed.global, target, false});
            ok = target != NULL;
        }
    }
    vec_free(&used);
    return ok;
}

static void warn_of_caveats(Linking *linking, OpenLibrary *open) {
    Strings caveats = {0};
    if (!open->has_warned)
        ir_library_caveats(open->ir, &linking->linker->arena, &caveats);
    open->has_warned = true;
    const Library *library = open->library;
    for (size_t i = 0; i < caveats.count; i++)
        report(linking->editor->program->diagnostics, SEVERITY_WARNING, library->span, NULL,
               "linking '%s': %s", library->kind == LIBRARY_FILE ? library->source->path : "define",
               caveats.items[i]);
}

typedef VEC(IrEdit) Edits;

// Calls of what was only declared may lack the location that inlining needs, and may promise what
// the body does not keep.
static void revisit_calls(IrValue callee, bool was_declared, Edits *doubted) {
    IR_EACH_USE (use, callee) {
        IrValue user = ir_user(use);
        if (ir_constant_opcode(user) && ir_strip_pointer_casts(user) != user) {
            revisit_calls(user, was_declared, doubted);
        } else if (ir_opcode(user) && ir_block_of(user) && ir_called_value(user) == callee) {
            ir_inherit_location(user, user);
            if (was_declared)
                vec_push(doubted, (IrEdit){user, NULL, IR_RETARGETED});
        }
    }
}

static void copy_definitions(Linking *linking) {
    Editor *editor = linking->editor;
    for (size_t i = 0; i < linking->linker->libraries.count; i++) {
        OpenLibrary *open = linking->linker->libraries.items[i];
        if (!open->links.count)
            continue;
        warn_of_caveats(linking, open);
        ir_copy_definitions(open->ir, open->links.items, open->links.count,
                            open->library->kind == LIBRARY_IN_SCRIPT);
    }
    Edits doubted = {0};
    for (size_t i = 0; i < linking->queue.count; i++) {
        IrValue target = linking->queue.items[i].target;
        if (ir_value_kind(target) == IR_VALUE_FUNCTION) {
            editor_changed(editor, target, CHANGE_CONTROL_FLOW);
            revisit_calls(target, origin_of(linking->linker, target)->was_declared, &doubted);
        }
        editor_changed(editor, NULL, CHANGE_CODE);
    }
    ir_keep_promises(doubted.items, doubted.count, editor->vouches.items, editor->vouches.count,
                     editor->needs);
    vec_free(&doubted);
}

static const LinkProblem *finish_linking(Linking *linking, bool ok) {
    ok = ok && bring_what_is_needed(linking);
    if (ok)
        copy_definitions(linking);
    for (size_t i = 0; !ok && i < linking->declared.count; i++)
        editor_erase(linking->editor, linking->declared.items[i]);
    for (size_t i = 0; i < linking->linker->libraries.count; i++)
        linking->linker->libraries.items[i]->links.count = 0;
    vec_free(&linking->declared);
    vec_free(&linking->queue);
    map_free(&linking->queued);
    return ok ? NULL : &linking->linker->problem;
}

const LinkProblem *edit_link(Editor *editor, const Libraries *visible, const char *name,
                             IrValue *global) {
    Linking linking = start_linking(editor, visible);
    Definition definition;
    *global = NULL;
    return finish_linking(&linking, find_definition(editor, visible, slice_of(name), &definition) &&
                                        (!definition.global ||
                                         (*global = bring(&linking, definition, true)) != NULL));
}

const LinkProblem *edit_define(Editor *editor, const Libraries *visible, const Library *library,
                               Arena *arena, IrValues *functions) {
    Linking linking = start_linking(editor, visible);
    OpenLibrary *open = library_open(editor, library);
    if (!open)
        return &linking.linker->problem;
    IrModule source = ir_library_module(open->ir);
    bool ok = true;
    for (IrValue at = ir_first_variable(source); ok && at; at = ir_next_variable(at))
        if (!ir_is_declaration(at) && !slice_starts_with(ir_name(at), "llvm."))
            ok = bring(&linking, (Definition){open, at}, true) != NULL;
    for (IrValue at = ir_first_function(source); ok && at; at = ir_next_function(at)) {
        if (!ir_is_declaration(at)) {
            arena_push(arena, functions, bring(&linking, (Definition){open, at}, true));
            ok = vec_last(functions) != NULL;
        }
    }
    const LinkProblem *problem = finish_linking(&linking, ok);
    library_close(open);
    return problem;
}

const LinkProblem *edit_link_used(Editor *editor) {
    Linker *linker = editor->linker;
    const LinkProblem *problem = NULL;
    for (size_t i = 0; linker && i < linker->wanted.count && !problem; i++) {
        Wanted wanted = linker->wanted.items[i];
        Linking linking = start_linking(editor, wanted.visible);
        IrValue global = linked_before(&linking, wanted.definition);
        if (global && ir_is_declaration(global) && ir_has_uses(global))
            problem = finish_linking(&linking, bring(&linking, wanted.definition, true) != NULL);
    }
    if (linker)
        linker->wanted.count = 0;
    return problem;
}

// What a global of the module or of a library will stand for once all is linked: a definition in
// the module, whose `from` is NULL, or else one in a library. Failing both, the module's
// declaration.
static Definition final_definition(Linking *linking, Definition global) {
    Editor *editor = linking->editor;
    Definition offered = global;
    if (ir_is_declaration(global.global))
        find_definition(editor, linking->visible, ir_name(global.global), &offered);
    if (!offered.from)
        return offered.global
                   ? offered
                   : (Definition){NULL, ir_global_named(editor->module, ir_name(global.global))};
    IrValue own = linked_before(linking, offered);
    if (!own && !ir_has_local_linkage(offered.global))
        own = ir_global_named(editor->module, ir_name(offered.global));
    return own && !ir_is_declaration(own) ? (Definition){NULL, own} : offered;
}

// Whether a call of `start` may come to run `function`; or, if that is NULL, any function that the
// module has a body for.
static bool leads_to(Linking *linking, Definition start, IrValue function) {
    VEC(Definition) pending = {0};
    PointerMap seen = {0};
    IrValues used = {0};
    bool found = false;
    vec_push(&pending, start);
    while (pending.count && !found) {
        Definition at = final_definition(linking, vec_pop(&pending));
        if (!at.global || !map_add(&seen, at.global))
            continue;
        found = function ? at.global == function
                         : !at.from && ir_value_kind(at.global) == IR_VALUE_FUNCTION &&
                               !ir_is_declaration(at.global);
        used.count = 0;
        ir_globals_used_by(at.global, &used);
        for (size_t i = 0; i < used.count; i++)
            vec_push(&pending, (Definition){at.from, used.items[i]});
    }
    vec_free(&pending);
    vec_free(&used);
    map_free(&seen);
    return found;
}

static const Wanted *want(Linking *linking, Definition definition) {
    Linker *linker = linking->linker;
    for (size_t i = linker->wanted.count; i-- > 0;)
        if (linker->wanted.items[i].definition.global == definition.global)
            return &linker->wanted.items[i];
    Wanted wanted = {definition, linking->visible, leads_to(linking, definition, NULL)};
    arena_push(&linker->arena, &linker->wanted, wanted);
    return &vec_last(&linker->wanted);
}

// It may have been linked by an earlier run, which leaves nothing but the name to go by.
static bool is_library_code(const Linker *linker, IrValue function) {
    for (size_t i = 0; i < linker->libraries.count; i++) {
        const IrLibrary *ir = linker->libraries.items[i]->ir;
        IrValue namesake = ir ? ir_global_named(ir_library_module(ir), ir_name(function)) : NULL;
        if (namesake && !ir_is_declaration(namesake))
            return true;
    }
    return origin_of(linker, function) != NULL;
}

// The emulation of an instruction may well use that instruction.
static void refuse_new_recursion(Draft *draft, Linking *linking, Definition callee, Span span) {
    draft->depends_on_place = true;
    IrValue function = draft->function;
    if (function && is_library_code(linking->linker, function) &&
        leads_to(linking, callee, function))
        draft_fail(draft, BUILD_BLOCKED, span, "@%.*s would come to call itself",
                   SLICE_ARGS(ir_name(function)));
}

IrValue draft_linked_global(Draft *draft, const char *name, Span span) {
    const RuleFile *file = draft->environment->rule->group->file;
    if (!file->libraries.count || !draft->editor->program) // a proof links nothing
        return NULL;
    Linking linking = start_linking(draft->editor, &file->libraries);
    bool is_rule = file->syntax != NULL;
    Definition definition;
    IrValue global = NULL;
    if (!find_definition(draft->editor, linking.visible, slice_of(name), &definition) ||
        (definition.global && !(global = target_of(&linking, definition, true)))) {
        const LinkProblem *problem = &linking.linker->problem;
        if (is_rule && !draft_failed(draft))
            draft->outcome.hint = problem->hint;
        return draft_fail(draft, BUILD_ERROR, is_rule ? problem->span : span, "%s",
                          is_rule ? problem->text
                                  : link_problem_text(&(LinkProblem){problem->span, problem->text},
                                                      draft->arena));
    }
    if (linking.declared.count)
        arena_push(draft->arena, &draft->globals, global);
    vec_free(&linking.declared);
    if (!global)
        return NULL;
    bool is_missing = ir_is_declaration(global);
    bool reaches_bodies = !is_missing || want(&linking, definition)->reaches_bodies;
    if (is_rule && reaches_bodies && ir_value_kind(global) == IR_VALUE_FUNCTION)
        refuse_new_recursion(draft, &linking, is_missing ? definition : (Definition){NULL, global},
                             span);
    return draft_failed(draft) ? NULL : global;
}
