// The instructions that `with` lines matched. A result may use one that stands later, which then
// moves up, and may replace or erase one. If it replaces one that is used before the root, the root
// moves up to it.
#include "edit/draft.h"
#include "edit/placement.h"

#define MADE (draft->outcome.made)
#define ANALYSES (&draft->editor->analyses)
#define ROOT (draft->environment->root)
#define EACH_CHANGE(action)                                                                        \
    for (const Action *action = draft->environment->rule->actions.items,                           \
                      *end = (action) + draft->environment->rule->actions.count;                   \
         (action) < end; (action)++)                                                               \
        if ((action)->kind == ACTION_REPLACE)

static IrValue old_value(const Draft *draft, const Action *change) {
    return draft->environment->slots[change->target->slot].value;
}

static Datum *new_value(const Draft *draft, const Action *change) {
    return change->source ? &draft->environment->slots[change->source->slot] : NULL;
}

static bool is_new(IrValue value) {
    return ir_opcode(value) && !ir_block_of(value);
}

static bool is_removed(const Draft *draft, IrValue instruction) {
    EACH_CHANGE (change)
        if (old_value(draft, change) == instruction)
            return true;
    return instruction == ROOT && draft->environment->rule->fate == ROOT_ERASED;
}

static bool refuse(Draft *draft, const Action *change, const char *what, Hindrance hindrance) {
    const char *culprit =
        hindrance.culprit ? editor_line(draft->editor, hindrance.culprit, draft->arena) : "";
    draft_fail(draft, BUILD_REFUSED, change->span, "%s: %s%s%s", what, hindrance.reason,
               *culprit ? ", at: " : "", culprit + strspn(culprit, " "));
    return false;
}

// Whether `value` can stand for `old` in every use that outlives the rewrite.
static bool reaches_uses(Draft *draft, IrValue old, IrValue value) {
    bool is_made_after_root = false;
    for (size_t i = draft->made_before_keep; i < MADE.count; i++)
        is_made_after_root |= MADE.items[i] == value;
    IR_EACH_USE (use, old) {
        IrValue user = ir_user(use);
        if (is_new(user) || is_removed(draft, user) ||
            (user == ROOT && is_new(value) && !is_made_after_root && ir_opcode(ROOT) != IR_PHI))
            continue;
        if (ir_opcode(user) == IR_PHI)
            user = ir_terminator(ir_operand(user, 2 * ir_use_index(use) + 1));
        if (!analyses_is_available(ANALYSES, is_new(value) ? ROOT : value, user))
            return false;
    }
    return true;
}

static Hindrance plan_lift(Draft *draft, IrValue before) {
    draft->hoisted.count = 0;
    draft->hoisted_before = before;
    Hindrance hindrance = {0};
    for (size_t i = 0; i < MADE.count; i++) {
        if (ir_opcode(MADE.items[i]) == IR_PHI)
            return (Hindrance){"its result has a phi"};
        for (size_t j = 0; !hindrance.reason && j < ir_input_count(MADE.items[i]); j++) {
            IrValue input = ir_input(MADE.items[i], j);
            if (!is_new(input) && input != ROOT)
                hindrance =
                    motion_plan_hoist(ANALYSES, input, before, draft->arena, &draft->hoisted);
        }
    }
    if (!hindrance.reason && draft->outcome.value && !is_new(draft->outcome.value))
        hindrance = motion_plan_hoist(ANALYSES, draft->outcome.value, before, draft->arena,
                                      &draft->hoisted);
    if (!hindrance.reason)
        hindrance = motion_plan_hoist(ANALYSES, ROOT, before, draft->arena, &draft->hoisted);
    for (size_t i = 0; !hindrance.reason && i < draft->hoisted.count; i++)
        for (size_t j = 0; j < ir_input_count(draft->hoisted.items[i]); j++)
            if (is_removed(draft, ir_input(draft->hoisted.items[i], j)) &&
                !is_removed(draft, draft->hoisted.items[i]))
                hindrance.reason = "it depends on what the result replaces";
    return hindrance;
}

static bool check_erased(Draft *draft, const Action *change) {
    IrValue old = old_value(draft, change);
    bool is_used = old == draft->outcome.value;
    IR_EACH_USE (use, old)
        is_used |= !is_removed(draft, ir_user(use));
    if (is_used)
        draft_fail(draft, BUILD_REFUSED, change->span, "this is erased, but it is still used");
    return !is_used;
}

static bool check_change(Draft *draft, const Action *change) {
    IrValue old = old_value(draft, change);
    if (ir_is_terminator(old) || placement_is_pad(old) || placement_is_musttail(old) ||
        placement_musttail_before(old))
        return refuse(draft, change, "this cannot go", (Hindrance){"its place is fixed"});
    Hindrance hindrance = motion_check_delay(ANALYSES, old, ROOT);
    if (hindrance.reason)
        return refuse(draft, change, "this cannot be put off until the root", hindrance);
    return change->source || check_erased(draft, change);
}

bool draft_settle_others(Draft *draft) {
    EACH_CHANGE (change) {
        Datum *value = new_value(draft, change);
        IrType type = ir_type_of(old_value(draft, change));
        if (!value ||
            !(value->value = draft_adapt_pointer(draft, value->value, type, change->span)))
            continue;
        const char *misfit =
            editor_check_new_callee(draft->editor, NULL, old_value(draft, change), value->value);
        if (misfit)
            draft_fail(draft, BUILD_ERROR, change->span, "%s", misfit);
        else if (ir_type_of(value->value) != type)
            draft_fail(draft, BUILD_ERROR, change->span,
                       "the result is ill-typed: this has type %s, but replaces one of type %s",
                       ir_type_text(ir_type_of(value->value), draft->arena),
                       ir_type_text(type, draft->arena));
        else if (is_removed(draft, value->value))
            draft_fail(draft, BUILD_REFUSED, change->span, "its replacement goes too");
    }
    if (draft->environment->rule->fate == ROOT_ERASED)
        draft->made_before_keep = MADE.count;
    return !draft_failed(draft);
}

bool draft_check_others(Draft *draft) {
    const Action *earliest = NULL; // of those whose uses the root's place does not reach
    EACH_CHANGE (change) {
        if (!check_change(draft, change))
            return false;
        IrValue old = old_value(draft, change);
        if (!change->source || reaches_uses(draft, old, new_value(draft, change)->value))
            continue;
        if (!is_new(new_value(draft, change)->value) || !motion_precedes(ANALYSES, old, ROOT))
            return refuse(draft, change, "this cannot be replaced",
                          (Hindrance){"the new value does not reach all its uses"});
        if (!earliest || motion_precedes(ANALYSES, old, old_value(draft, earliest)))
            earliest = change;
    }
    if (!earliest)
        return true;
    Hindrance hindrance =
        plan_lift(draft, placement_before(ir_next_instruction(old_value(draft, earliest))).before);
    return !hindrance.reason ||
           refuse(draft, earliest, "this is used before the root, which cannot move up to it",
                  hindrance);
}

void draft_hoist(Draft *draft) {
    IrPoint point = {ir_block_of(draft->hoisted_before), draft->hoisted_before};
    for (size_t i = 0; i < draft->hoisted.count; i++)
        editor_insert(draft->editor, draft->hoisted.items[i], point);
}

void draft_replace_others(Draft *draft) {
    EACH_CHANGE (change) {
        if (!change->source)
            continue;
        IrValue old = old_value(draft, change), value = new_value(draft, change)->value;
        editor_replace_uses(draft->editor, old, value, MADE.items, MADE.count);
        draft_pass_name(draft, value, old);
    }
}

void draft_erase_others(Draft *draft) {
    // One may be used by another, and one that the result builds on stays.
    for (bool erased = true; erased;) {
        erased = false;
        EACH_CHANGE (change) {
            IrValue old = old_value(draft, change);
            if (!ir_block_of(old) || ir_has_uses(old))
                continue;
            editor_erase_and_sweep(draft->editor, old);
            erased = true;
        }
    }
}
