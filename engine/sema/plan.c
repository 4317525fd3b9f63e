#include "sema/plan.h"

#include "eval/builtins.h"

typedef struct Planner {
    const Rule *rule;
    Arena *arena;
    Plan plan;
    bool failed;
} Planner;

static bool is_bound_by_let(const Rule *rule, int slot) {
    for (size_t i = 0; rule->variables.items[slot].in_result && i < rule->actions.count; i++) {
        const Action *action = &rule->actions.items[i];
        if (action->kind == ACTION_LET && action->target->slot == slot)
            return true;
    }
    return false;
}

static void add_input(Planner *planner, int slot, bool by_value) {
    // What the result builds has a type that follows from the inputs; what it computes need not.
    if (planner->rule->variables.items[slot].in_result) {
        planner->failed |= by_value || is_bound_by_let(planner->rule, slot);
        return;
    }
    for (size_t i = 0; i < planner->plan.inputs.count; i++) {
        if (planner->plan.inputs.items[i].slot == slot) {
            planner->plan.inputs.items[i].by_value |= by_value;
            return;
        }
    }
    arena_push(planner->arena, &planner->plan.inputs, (PlanInput){slot, by_value});
}

// For a term that is evaluated when the plan is resolved: a type, an opcode, an alignment.
static void add_fixed(void *self, const Term *term) {
    Planner *planner = self;
    if (!term)
        return;
    if (term->kind == TERM_VARIABLE) {
        add_input(planner, term->slot,
                  planner->rule->variables.items[term->slot].sort != SORT_VALUE);
        return;
    }
    // Only arithmetic and questions about types depend on nothing but their arguments.
    const char *sorts = term->kind == TERM_BUILTIN ? term->builtin->parameters : "t";
    planner->failed |=
        !*sorts || sorts[strspn(sorts, "nt")] || term->kind == TERM_LUA || term->kind == TERM_REST;
    term_each_inner(term, add_fixed, planner);
}

// An expression is evaluated again if the plan turns out not to fit, which Lua could notice.
static void refuse_lua(void *self, const Term *term) {
    ((Planner *)self)->failed |= term->kind == TERM_LUA;
    term_each_inner(term, refuse_lua, self);
}

static bool is_literal(const Term *term) {
    for (size_t i = 0; i < term->count; i++)
        if (!is_literal(term->parts[i]) ||
            (term->parts[i]->type && !type_term_is_concrete(term->parts[i]->type)))
            return false;
    // Each use of a string makes a global.
    return term->kind >= TERM_INTEGER && term->kind <= TERM_GLOBAL && term->kind != TERM_STRING;
}

static void add_value(Planner *planner, const Term *term, const Action *action);

static void add_instruction(Planner *planner, const Term *term) {
    const Operation *operation = term->operation;
    const Details *details = operation->details;
    add_fixed(planner, operation->opcode_term);
    add_fixed(planner, operation->qualifier_term);
    add_fixed(planner, operation->callee);
    planner->failed |=
        operation->is_optional || (operation->callee && operation->callee->kind != TERM_GLOBAL);
    if (details) {
        planner->failed |= details->function_attributes.has_terms ||
                           details->result_attributes.has_terms || details->conditions.count;
        add_fixed(planner, details->sync_scope);
        add_fixed(planner, details->subject_type);
        add_fixed(planner, details->alignment);
        add_fixed(planner, details->address_space);
        for (size_t i = 0; i < details->like.count; i++)
            refuse_lua(planner, details->like.items[i]);
    }
    for (size_t i = 0; i < term->count; i++)
        add_value(planner, term->parts[i], NULL);
}

static void add_value(Planner *planner, const Term *term, const Action *action) {
    PlanStepKind kind = PLAN_COMPUTED;
    planner->failed |= term->attributes && term->attributes->has_terms;
    add_fixed(planner, term->type);
    add_fixed(planner, term->type_source);
    if (term->kind == TERM_OPERATION) {
        kind = PLAN_INSTRUCTION;
        add_instruction(planner, term);
    } else if (term->kind == TERM_VARIABLE && !is_bound_by_let(planner->rule, term->slot)) {
        kind = PLAN_NAME;
        add_input(planner, term->slot, false);
    } else if (is_literal(term)) {
        kind = PLAN_LITERAL;
    } else {
        planner->failed |= term->kind != TERM_VARIABLE && !term_is_computed(term);
    }
    arena_push(planner->arena, &planner->plan.steps, (PlanStep){kind, term, action});
}

const Plan *plan_result(const Rule *rule, Arena *arena) {
    Planner planner = {rule, arena, .failed = rule->has_with || rule->warns};
    bool defines = false;
    if (rule->root)
        add_input(&planner, rule->root->slot, false);
    for (size_t i = 0; rule->root && i < rule->actions.count; i++) {
        const Action *action = &rule->actions.items[i];
        if (action->source)
            refuse_lua(&planner, action->source);
        for (size_t j = 0; j < action->attachments.count; j++)
            if (action->attachments.items[j].node)
                refuse_lua(&planner, action->attachments.items[j].node);
        defines |= action->kind == ACTION_DEFINE;
        if (action->kind == ACTION_DEFINE && action->source)
            add_value(&planner, action->source, action);
        else
            arena_push(arena, &planner.plan.steps, (PlanStep){PLAN_ACTION, NULL, action});
    }
    for (size_t i = 0; defines && i < rule->variables.count; i++) {
        const Term *line = rule->variables.items[i].definition;
        if (!line || line->kind != TERM_OPERATION || (int)i == rule->root->slot)
            continue;
        IrOpcode opcode = line->operation->opcode;
        planner.plan.may_absorb |= !opcode || opcode == IR_LOAD || ir_opcode_is_call(opcode);
    }
    return defines && !planner.failed ? arena_copy(arena, &planner.plan, sizeof(Plan)) : NULL;
}
