// Runs the lines of a result, and takes them back if one fails.
#include "edit/draft.h"

#include "edit/annotations.h"

Draft draft_start(Editor *editor, Environment *environment, IrValue function) {
    return (Draft){editor, environment, environment->arena, function, .made_before_keep = SIZE_MAX};
}

static void draft_attachments(Draft *draft, const Action *action) {
    Datum target = evaluate(draft->environment, action->target, 0);
    if (target.kind != DATUM_VALUE || !ir_can_attach(target.value)) {
        draft_fail(draft, BUILD_REFUSED, action->target->span, "%s cannot hold metadata",
                   datum_text(draft->environment, target));
        return;
    }
    for (size_t i = 0; i < action->attachments.count; i++) {
        const Attachment *attachment = &action->attachments.items[i];
        PendingAttachment pending = {target.value, draft_attachment_kind(draft, attachment),
                                     attachment->node ? draft_metadata(draft, attachment->node)
                                                      : NULL};
        if (pending.node && !ir_attachment_fits(pending.target, pending.kind, pending.node))
            draft_fail(draft, BUILD_ERROR, attachment->span, "!%s cannot hold this node",
                       attachment->kind.bytes);
        arena_push(draft->arena, &draft->attachments, pending);
    }
}

static void draft_definition(Draft *draft, const Action *action) {
    Environment *environment = draft->environment;
    bool replaces = action->target && action->target->slot == environment->rule->replacement;
    draft->outcome.value =
        draft_value(draft, action->source, replaces ? ir_type_of(environment->root) : NULL);
    if (action->target)
        environment->slots[action->target->slot] = datum_value(draft->outcome.value);
}

bool draft_action(Draft *draft, const Action *action) {
    Environment *environment = draft->environment;
    if (action->kind == ACTION_DEFINE) {
        draft_definition(draft, action);
    } else if (action->kind == ACTION_ATTACH) {
        draft_attachments(draft, action);
    } else if (action->kind == ACTION_KEEP) {
        draft->made_before_keep = draft->outcome.made.count;
    } else if (action->kind == ACTION_WARN) {
        arena_push(draft->arena, &draft->outcome.warnings, draft_message(draft, action->message));
    } else if (action->kind != ACTION_REPLACE) {
        Datum result = evaluate(environment, action->source, 0);
        if (action->kind == ACTION_LET ? !datum_is_present(result) : !datum_is_true(result))
            draft_fail(draft, BUILD_UNDEFINED, action->source->span, "this is %s",
                       datum_text(environment, result));
        if (action->target)
            environment->slots[action->target->slot] = result;
    }
    return !draft_failed(draft);
}

void draft_end_actions(Draft *draft) {
    if (draft->made_before_keep == SIZE_MAX)
        draft->made_before_keep = draft->outcome.made.count;
}

bool draft_actions(Draft *draft) {
    const Actions *actions = &draft->environment->rule->actions;
    for (size_t i = 0; i < actions->count; i++)
        if (!draft_action(draft, &actions->items[i]))
            return false;
    draft_end_actions(draft);
    return true;
}

Decision *draft_decision(Draft *draft, const Term *term) {
    Decision *decision = map_get(draft->decisions, term);
    if (!decision)
        map_put(draft->decisions, term, decision = ARENA_NEW(draft->arena, Decision));
    return decision;
}

__attribute__((noinline)) void draft_attach(Draft *draft) {
    for (size_t i = 0; i < draft->attachments.count; i++) {
        const PendingAttachment *pending = &draft->attachments.items[i];
        edit_attach(draft->editor, pending->target, pending->kind, pending->node);
    }
}

Outcome draft_abandon(Draft *draft) {
    Editor *editor = draft->editor;
    IrValues *made = &draft->outcome.made;
    for (; made->count; made->count--) {
        if (editor->on_erase) // Lua may have seen it
            editor->on_erase(editor->listener, vec_last(made));
        ir_unlink(vec_last(made));
        ir_delete(vec_last(made));
    }
    uint64_t revision = editor->revision;
    bool was_unverified = editor->module_is_unverified;
    for (size_t i = 0; i < draft->globals.count; i++)
        editor_erase(editor, draft->globals.items[i]);
    editor->revision = revision;
    editor->module_is_unverified = was_unverified;
    draft->outcome.value = NULL;
    return draft->outcome;
}

static void check_owners(Draft *draft, IrValue instruction) {
    for (size_t i = 0, count = ir_operand_count(instruction); i < count + 3; i++) {
        size_t inputs = ir_input_count(instruction); // a callee and an invoke's blocks come last
        IrValue operand = i < count            ? ir_operand(instruction, i)
                          : i - count < inputs ? ir_input(instruction, inputs - 1 - (i - count))
                                               : NULL;
        const char *problem =
            operand ? editor_check_owner(draft->editor, operand, draft->function) : NULL;
        IrValue owner = problem ? ir_function_of(operand) : NULL;
        if (owner)
            draft_fail(draft, BUILD_ERROR, NO_SPAN, "%s belongs to another function, @%.*s",
                       ir_operand_text(draft->editor->module, operand, false, draft->arena),
                       SLICE_ARGS(ir_name(owner)));
        else if (problem)
            draft_fail(draft, BUILD_ERROR, NO_SPAN, "%s", problem);
    }
}

Outcome build_fragment(Editor *editor, Environment *environment, IrPoint point,
                       IrValue located_like) {
    Draft draft =
        draft_start(editor, environment, point.block ? ir_function_of(point.block) : NULL);
    draft_actions(&draft);
    const IrValues *made = &draft.outcome.made;
    for (size_t i = 0; i < made->count; i++)
        check_owners(&draft, made->items[i]);
    if (draft_failed(&draft))
        return draft_abandon(&draft);
    for (size_t i = 0; i < made->count; i++) {
        editor_insert(editor, made->items[i], point);
        ir_inherit_location(made->items[i], located_like);
        editor_note_made(editor, made->items[i],
                         ir_is_terminator(made->items[i]) ? NULL : located_like);
    }
    if (draft.globals.count)
        editor_changed(editor, NULL, CHANGE_CODE);
    draft_attach(&draft);
    return draft.outcome;
}

Outcome build_declaration(Editor *editor, Environment *environment,
                          const Declaration *declaration) {
    Draft draft = draft_start(editor, environment, NULL);
    draft.outcome.value = draft_declare(&draft, declaration, declaration->type->span);
    if (draft_failed(&draft))
        return draft_abandon(&draft);
    if (draft.globals.count)
        editor_changed(editor, NULL, CHANGE_CODE);
    return draft.outcome;
}
