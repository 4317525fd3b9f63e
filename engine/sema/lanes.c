// Arithmetic on a constant vector goes lane by lane. This pass wraps each such expression in a
// builtin that loops over the lanes, and each vector in it in one that takes the current lane.
#include "eval/builtins.h"
#include "sema/lower.h"

// A written type stays with the whole vector.
static void wrap(Lowering *lowering, Term *term, const Builtin *builtin) {
    Term *inner = arena_copy(lowering->arena, term, sizeof *term);
    *term = *term_new(lowering, TERM_BUILTIN, inner->span, 1);
    term->builtin = builtin;
    term->parts[0] = inner;
    term->attributes = inner->attributes;
    inner->attributes = NULL;
    if (builtin == &each_lane_builtin) {
        term->type = inner->type;
        inner->type = NULL;
    }
}

static void spread(void *self, const Term *term);

// For a term within an expression. Whether it now depends on the current lane.
static bool spread_part(Lowering *lowering, Term *term) {
    if (term->kind != TERM_BUILTIN || !builtin_is_lanewise(term->builtin)) {
        spread(lowering, term);
        if (!term_has_lanes(lowering->rule, term))
            return false;
        wrap(lowering, term, &this_lane_builtin);
        return true;
    }
    bool depends = false;
    for (size_t i = 0; i < term->count; i++) {
        if (builtin_parameter(term->builtin, i) == 't')
            spread(lowering, term->parts[i]);
        else
            depends |= spread_part(lowering, term->parts[i]);
    }
    return depends;
}

static void spread_condition(Lowering *lowering, Term *condition) {
    if (condition && spread_part(lowering, condition))
        wrap(lowering, condition, &all_lanes_builtin);
}

static void check_vector_arguments(Lowering *lowering, const Term *call) {
    for (size_t i = 0; i < call->count; i++) {
        const Term *part = call->parts[i];
        const Variable *variable =
            part->kind == TERM_VARIABLE ? &lowering->rule->variables.items[part->slot] : NULL;
        if (builtin_parameter(call->builtin, i) == 'c' && variable &&
            variable->sort == SORT_CONSTANT && !variable->has_lanes && !lowering->names_are_open)
            lower_error(lowering, part->span,
                        arena_printf(lowering->arena, "match it as <%s...>", variable->name),
                        "'%s' needs a vector, and %s matches only a number or a splat",
                        call->builtin->name, variable->name);
    }
}

static void spread(void *self, const Term *term) {
    Lowering *lowering = self;
    if (term->kind == TERM_BUILTIN && term->builtin->id >= BUILTIN_THIS_LANE)
        return;
    if (term->kind == TERM_BUILTIN && builtin_is_lanewise(term->builtin)) {
        if (spread_part(lowering, (Term *)term))
            wrap(lowering, (Term *)term, &each_lane_builtin);
        return;
    }
    if (term->kind == TERM_BUILTIN)
        check_vector_arguments(lowering, term);
    const Details *details = term->kind == TERM_OPERATION ? term->operation->details : NULL;
    for (size_t i = 0; details && i < details->conditions.count; i++)
        spread_condition(lowering, details->conditions.items[i].condition);
    term_each_inner(term, spread, lowering);
}

static void spread_actions(Lowering *lowering, const Actions *actions) {
    for (size_t i = 0; i < actions->count; i++) {
        const Action *action = &actions->items[i];
        if (action->kind == ACTION_WHERE)
            spread_condition(lowering, action->source);
        else if (action->source)
            spread(lowering, action->source);
        for (size_t j = 0; j < action->attachments.count; j++)
            if (action->attachments.items[j].node)
                spread(lowering, action->attachments.items[j].node);
        if (action->kind != ACTION_LET || !action->source)
            continue;
        Variable *variable = action->target->kind == TERM_VARIABLE
                                 ? &lowering->rule->variables.items[action->target->slot]
                                 : NULL;
        if (variable && variable->sort == SORT_CONSTANT)
            variable->has_lanes |= term_has_lanes(lowering->rule, action->source);
        spread(lowering, action->target);
    }
}

void spread_over_lanes(Lowering *lowering) {
    const Rule *rule = lowering->rule;
    spread_actions(lowering, &rule->guards);
    for (size_t i = 0; i < rule->variables.count; i++)
        if (rule->variables.items[i].definition)
            spread(lowering, rule->variables.items[i].definition);
    spread_actions(lowering, &rule->actions);
}
