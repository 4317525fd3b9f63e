// Walks a rule in the order in which it runs, to see that every name is bound before it is used,
// that every line feeds the root, and which accesses the result would move or repeat.
#include "eval/builtins.h"
#include "sema/lower.h"

typedef struct Walk {
    Lowering *lowering;
    Rule *rule;
    bool *bound;
    VEC(const Term *) computed; // expressions in a pattern, checked once all of it is bound
    bool may_not_dominate;      // below a phi or bound by `let`, so it may not dominate the root
    bool root_is_usable, in_expression;
    IrOpcodeSet built;
} Walk;

static void use_term(void *walker, const Term *term);

// Calls `walk_inner` on the parts of a repetition, whose names are bound only there.
static void walk_repetition(Walk *walk, const Term *repetition,
                            void (*walk_inner)(void *, const Term *)) {
    Variable *variables = walk->rule->variables.items;
    for (size_t i = 0; walk_inner == use_term && i < walk->rule->variables.count; i++) {
        if (variables[i].repetition != repetition)
            continue;
        use_term(walk, &(Term){TERM_REST, .slot = variables[i].list, .span = variables[i].span});
        walk->bound[i] = true;
        variables[i].may_not_dominate = variables[variables[i].list].may_not_dominate;
    }
    term_each_inner(repetition, walk_inner, walk);
    for (size_t i = 0; i < walk->rule->variables.count; i++) {
        if (variables[i].repetition != repetition)
            continue;
        walk->bound[i] = false;
        walk->bound[variables[i].list] = true;
        variables[variables[i].list].may_not_dominate = variables[i].may_not_dominate;
    }
}

static void bind_term(void *walker, const Term *term) {
    Walk *walk = walker;
    if (term_is_computed(term)) {
        arena_push(walk->lowering->arena, &walk->computed, term);
        if (term->type)
            bind_term(walk, term->type);
        return;
    }
    if (term->kind == TERM_REST && term->count) {
        walk_repetition(walk, term, bind_term);
        return;
    }
    if ((term->kind == TERM_VARIABLE || term->kind == TERM_REST) && term->slot != NO_SLOT &&
        !walk->bound[term->slot]) {
        Variable *variable = &walk->rule->variables.items[term->slot];
        walk->bound[term->slot] = true;
        variable->may_not_dominate = walk->may_not_dominate;
        if (variable->definition)
            bind_term(walk, variable->definition);
    }
    bool outer = walk->may_not_dominate;
    if (term->kind == TERM_OPERATION)
        walk->may_not_dominate |= term->operation->opcode == IR_PHI ||
                                  (!term->operation->opcode && term->operation->has_rest);
    if (term->kind == TERM_THROUGH)
        walk->may_not_dominate |= term->through->has[IR_PHI];
    term_each_inner(term, bind_term, walk);
    walk->may_not_dominate = outer;
}

static void bind_pattern(Walk *walk, const Term *pattern) {
    bind_term(walk, pattern);
    for (size_t i = 0; i < walk->computed.count; i++)
        use_term(walk, walk->computed.items[i]);
    walk->computed.count = 0;
}

static void report_unbound(Walk *walk, const Term *term) {
    const Variable *variable = &walk->rule->variables.items[term->slot];
    Suggestion suggestion = {.typed = variable->name};
    for (size_t i = 0; i < walk->rule->variables.count; i++)
        if (walk->bound[i] && walk->rule->variables.items[i].name)
            suggestion_offer(&suggestion, walk->rule->variables.items[i].name);
    // Any one-letter name is one edit from any other.
    bool too_short = strlen(variable->name) == 2 && suggestion.best &&
                     (suggestion.best[1] | 32) != (variable->name[1] | 32);
    const char *hint = "name it in the match, or with an earlier 'let'";
    lower_error(walk->lowering, term->span,
                too_short ? hint : suggestion_hint(&suggestion, walk->lowering->arena, hint),
                "%s is not bound here", variable->name);
}

static void use_variable(Walk *walk, const Term *term) {
    const Rule *rule = walk->rule;
    const Variable *variable = &rule->variables.items[term->slot];
    if (!walk->bound[term->slot] && !walk->lowering->names_are_open && !variable->definition) {
        report_unbound(walk, term);
        walk->bound[term->slot] = true;
    }
    if (rule->root && term->slot == rule->root->slot && !walk->root_is_usable &&
        !walk->in_expression)
        lower_error(walk->lowering, term->span, "write 'keep' on a line before this one",
                    "the root %s does not exist at this point of the result", variable->name);
}

static void use_term(void *walker, const Term *term) {
    Walk *walk = walker;
    if (term->kind == TERM_REST && term->count) {
        walk_repetition(walk, term, use_term);
        return;
    }
    if ((term->kind == TERM_VARIABLE || term->kind == TERM_REST) && term->slot != NO_SLOT)
        use_variable(walk, term);
    bool outer = walk->in_expression;
    if (term->kind == TERM_OPERATION) {
        walk->built.has[term->operation->opcode] = true;
        const Details *details = term->operation->details;
        walk->in_expression = true;
        for (size_t i = 0; details && i < details->like.count; i++)
            use_term(walk, details->like.items[i]);
        walk->in_expression = outer;
    }
    walk->in_expression |= term_is_computed(term);
    term_each_inner(term, use_term, walk);
    walk->in_expression = outer;
}

static void walk_actions(Walk *walk, const Actions *actions) {
    for (size_t i = 0; i < actions->count; i++) {
        const Action *action = &actions->items[i];
        walk->in_expression = action->kind != ACTION_DEFINE;
        walk->root_is_usable |= action->kind == ACTION_KEEP;
        if (action->source)
            use_term(walk, action->source);
        for (size_t j = 0; j < action->attachments.count; j++)
            if (action->attachments.items[j].node)
                use_term(walk, action->attachments.items[j].node);
        for (size_t j = 0; action->message && j < action->message->pieces.count; j++)
            use_term(walk, action->message->pieces.items[j]);
        walk->may_not_dominate = action->kind == ACTION_LET || action->kind == ACTION_WITH;
        if (action->kind == ACTION_WITH && walk->bound[action->target->slot])
            lower_error(walk->lowering, action->span, "leave out 'with'",
                        "an earlier line leads to this instruction already");
        if (action->target)
            (action->kind == ACTION_ATTACH ? use_term : bind_term)(walk, action->target);
        for (size_t j = 0; j < walk->computed.count; j++)
            use_term(walk, walk->computed.items[j]);
        walk->computed.count = 0;
    }
}

// A load or store in a pattern also matches a volatile or atomic one, unless the rule would erase
// it, build another like it, or pair it with another by `with`. Then the pattern has to say
// `volatile` or `atomic`.
static void forbid_special_accesses(const Walk *walk) {
    const Rule *rule = walk->rule;
    if (!rule->root)
        return;
    const Term *root = term_definition(rule, rule->root);
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Term *term = rule->variables.items[i].definition;
        if (!term || term->kind != TERM_OPERATION)
            continue;
        Operation *operation = term->operation;
        bool is_access = operation->opcode == IR_LOAD || operation->opcode == IR_STORE;
        if (is_access &&
            (rule->variables.items[i].is_with || (term == root && rule->builds && rule->has_with) ||
             (term == root && rule->fate == ROOT_ERASED) || walk->built.has[operation->opcode]))
            operation->forbidden = (IR_VOLATILE | IR_ATOMIC) & ~operation->flags;
    }
}

void check_bindings(Lowering *lowering) {
    Rule *rule = lowering->rule;
    Walk walk = {lowering, rule, ARENA_ARRAY(lowering->arena, bool, rule->variables.count),
                 .in_expression = true};
    if (rule->root)
        bind_pattern(&walk, rule->root);
    walk_actions(&walk, &rule->guards);
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Variable *variable = &rule->variables.items[i];
        const Term *definition = variable->definition;
        bool is_nested =
            !variable->name && definition && variable->span.begin != definition->span.begin;
        if (definition && !walk.bound[i] && !is_nested && !variable->is_private &&
            !variable->repetition && !lowering->failed)
            lower_error(lowering, definition->span,
                        "the root is the last instruction. Start the line with 'with' to look for "
                        "it nearby",
                        "this line does not feed the root");
    }
    walk_actions(&walk, &rule->actions);
    forbid_special_accesses(&walk);
}
