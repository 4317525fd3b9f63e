// Lowers `(OPERAND)...` and `[ VALUE, BLOCK ]...`, which stand for any number of operands.
#include "sema/lower.h"
#include "support/limits.h"

static void make_member(Lowering *lowering, int slot, int list) {
    Variable *member = &lowering->rule->variables.items[slot];
    member->repetition = lowering->repetition;
    member->list = list;
}

Term *lower_member_of_list(Lowering *lowering, const char *name, Span span) {
    const Binding *list = scope_find(lowering->scope, SORT_LIST, name);
    if (!list || list->node)
        return NULL;
    int list_slot = list->slot;
    if (!lowering->repetition || lowering->side == SIDE_PATTERN) {
        if ((lowering->side != SIDE_RESULT || lowering->names_are_open) &&
            !lowering->rule->variables.items[list_slot].is_repeated)
            return NULL; // it may be just another name
        lower_error(lowering, span,
                    lowering->side == SIDE_PATTERN
                        ? "for one value in every round, name it before the repetition"
                        : arena_printf(
                              lowering->arena,
                              "write %%%s... for all its members, or (OPERAND)... to build on each",
                              name),
                    "%%%s is a list", name);
        return term_new(lowering, TERM_ANY, span, 0);
    }
    lowering->rule->variables.items[list_slot].mentions++;
    int slot = variable_new(lowering, SORT_VALUE, name, span);
    make_member(lowering, slot, list_slot);
    return term_for_slot(lowering, slot, span);
}

// Each value that a pattern's repetition names or describes gets a list, of the same name.
static void add_lists(Lowering *lowering, size_t first) {
    Rule *rule = lowering->rule;
    for (size_t slot = first, end = rule->variables.count; slot < end; slot++) {
        Variable member = rule->variables.items[slot];
        if (member.sort == SORT_LIST)
            lower_error(lowering, member.span, NULL, "a repetition cannot hold another list");
        if (member.sort != SORT_VALUE)
            continue;
        bool is_visible = member.name && member.is_private == lowering->scope->is_pattern;
        int list =
            variable_new(lowering, SORT_LIST, is_visible ? member.name + 1 : NULL, member.span);
        rule->variables.items[list].mentions = member.mentions;
        rule->variables.items[list].is_repeated = true;
        make_member(lowering, (int)slot, list);
    }
}

// The names of the members mean nothing outside.
static void forget_members(Lowering *lowering) {
    Scope *scope = lowering->scope;
    size_t kept = 0;
    for (size_t i = 0; i < scope->bindings.count; i++) {
        Binding binding = scope->bindings.items[i];
        if (binding.node || !lowering->rule->variables.items[binding.slot].repetition)
            scope->bindings.items[kept++] = binding;
    }
    scope->bindings.count = kept;
}

Term *lower_repetition(Lowering *lowering, const Node *node) {
    if (lowering->repetition) {
        lower_error(lowering, node->span, NULL, "a repetition cannot hold another");
        return term_new(lowering, TERM_ANY, node->span, 0);
    }
    Rule *rule = lowering->rule;
    const Node *body = node->first;
    bool is_entry = body->kind == NODE_BRACKETS;
    Term *term = term_new(lowering, TERM_REST, node->span, is_entry ? body->count : 1);
    term->slot = NO_SLOT;
    size_t first = rule->variables.count;
    unsigned commute_bits = rule->commute_bits;
    rule->commute_bits = FIRST_REPEATED_BIT;
    lowering->repetition = term;
    const Node *part = is_entry ? body->first : body;
    for (size_t i = 0; i < term->count; i++, part = part->next) {
        term->parts[i] = lower_operand(lowering, part);
        if (term->parts[i]->kind == TERM_REST || term_is_type(term->parts[i]))
            lower_error(lowering, part->span, NULL, "expected one operand here");
    }
    if (lowering->side == SIDE_PATTERN)
        add_lists(lowering, first);
    else if (term_list_slot(rule, term) == NO_SLOT && !lowering->failed)
        lower_error(lowering, node->span,
                    "inside it, %xs stands for each member of the list %xs...",
                    "this repeats over no list");
    if (rule->commute_bits > FIRST_REPEATED_BIT + LIMIT_COMMUTED_BITS)
        lower_error(lowering, node->span, NULL, "this repetition has more than %d commuted forms",
                    1 << LIMIT_COMMUTED_BITS);
    forget_members(lowering);
    lowering->repetition = NULL;
    rule->commute_bits = commute_bits;
    return term;
}
