// A `with` line: the search for an instruction that does not feed the root. It fits if it could
// stand just before the root, and the nearest that also satisfies the later lines wins.
#include "match/terms.h"

#include "support/limits.h"

// An operand of the line that is already bound, and whose uses are few enough to try them all.
static IrValue shared_operand(const Matcher *matcher, const Term *line) {
    for (size_t i = 0; i < line->count; i++) {
        const Term *part = line->parts[i];
        if (part->kind != TERM_VARIABLE)
            continue;
        Datum bound = matcher->environment.slots[part->slot];
        if (bound.kind != DATUM_VALUE ||
            (ir_is_constant(bound.value) && !ir_is_global(bound.value)) ||
            ir_value_kind(bound.value) == IR_VALUE_BLOCK) // which a phi does not use
            continue;
        evaluate_needs_uses(&matcher->environment, bound.value);
        size_t uses = 0;
        for (IrUse use = ir_first_use(bound.value); use && uses <= LIMIT_WITH_USES;
             use = ir_next_use(use))
            uses++;
        if (uses <= LIMIT_WITH_USES)
            return bound.value;
    }
    return NULL;
}

static void list_users(Matcher *matcher, const Term *line, IrValue shared, IrValues *candidates) {
    IrValue root = matcher->environment.root;
    IrValues users = {0};
    IR_EACH_USE (use, shared)
        if (match_opcode(line, ir_opcode(ir_user(use))) &&
            ir_function_of(ir_user(use)) == ir_function_of(root))
            arena_push(&matcher->scratch, &users, ir_user(use));
    analyses_sort(matcher->analyses, &users);
    size_t earlier = 0;
    for (size_t i = users.count; i-- > 0;)
        if (motion_precedes(matcher->analyses, users.items[i], root))
            arena_push(&matcher->scratch, candidates, users.items[i]);
    // The text need not show dominators in their order.
    for (; earlier < candidates->count; earlier++)
        for (IrValue *at = &candidates->items[earlier];
             at > candidates->items && motion_precedes(matcher->analyses, at[-1], at[0]); at--) {
            IrValue farther = at[-1];
            at[-1] = at[0];
            at[0] = farther;
        }
    for (size_t i = 0; i < users.count; i++)
        if (!motion_precedes(matcher->analyses, users.items[i], root))
            arena_push(&matcher->scratch, candidates, users.items[i]);
}

// Back through the dominators, and then on to the end of the block.
static void list_neighbours(Matcher *matcher, const Term *line, IrValues *candidates) {
    IrValue root = matcher->environment.root, block = ir_block_of(root), at = root;
    for (size_t steps = 0; steps < LIMIT_WITH_DISTANCE; steps++) {
        if (!(at = ir_previous_instruction(at))) {
            const Dominance *tree = analyses_dominators(matcher->analyses, ir_function_of(root));
            if (!dominance_has(tree, block) || !(block = dominance_parent(tree, block)))
                break;
            at = ir_last_instruction(block);
        }
        if (match_opcode(line, ir_opcode(at)))
            arena_push(&matcher->scratch, candidates, at);
    }
    at = root;
    for (size_t steps = 0; steps < LIMIT_WITH_DISTANCE && (at = ir_next_instruction(at)); steps++)
        if (match_opcode(line, ir_opcode(at)))
            arena_push(&matcher->scratch, candidates, at);
}

static bool is_matched_already(const Matcher *matcher, IrValue instruction) {
    const Rule *rule = matcher->environment.rule;
    for (size_t i = 0; i < rule->variables.count; i++)
        if (rule->variables.items[i].definition &&
            matcher->environment.slots[i].kind == DATUM_VALUE &&
            matcher->environment.slots[i].value == instruction)
            return true;
    return false;
}

static Hindrance check_place(Matcher *matcher, IrValue other) {
    IrValue root = matcher->environment.root;
    bool is_elsewhere = ir_block_of(other) != ir_block_of(root);
    if (is_elsewhere && ir_is_convergent(other))
        return (Hindrance){"it is convergent and in another block"};
    if (motion_precedes(matcher->analyses, other, root))
        return motion_check_memory(matcher->analyses, other, root);
    if (is_elsewhere)
        return (Hindrance){"it is not on every path to the root"};
    return motion_plan_hoist(matcher->analyses, other, root, &matcher->scratch, &(IrValues){0});
}

static bool try_candidate(Matcher *matcher, size_t guard, IrValue other) {
    const Term *name = matcher->environment.rule->guards.items[guard].target;
    if (!match_value(matcher, name, other, NULL) || !match_postponed(matcher))
        return false;
    Hindrance hindrance = check_place(matcher, other);
    if (hindrance.reason) {
        matcher->miss = (Miss){MISS_APART, term_definition(matcher->environment.rule, name),
                               datum_value(other), hindrance.reason, hindrance.culprit};
        return false;
    }
    return match_guards(matcher, guard + 1);
}

typedef struct Orders {
    const Environment *environment;
    unsigned bits; // of a form, that swap the operands of the line or of those that feed it
} Orders;

static void find_orders(void *self, const Term *term) {
    Orders *orders = self;
    const Environment *environment = orders->environment;
    if (term->kind == TERM_OPERATION && term->operation->commute_bit >= 0 &&
        term->operation->commute_bit < FIRST_REPEATED_BIT)
        orders->bits |= 1U << term->operation->commute_bit;
    if (term->kind == TERM_VARIABLE && !environment->slots[term->slot].kind &&
        !environment->rule->variables.items[term->slot].is_with &&
        term_definition(environment->rule, term)->kind == TERM_OPERATION)
        find_orders(orders, term_definition(environment->rule, term));
    term_each_inner(term, find_orders, orders);
}

bool match_with(Matcher *matcher, size_t guard) {
    Environment *environment = &matcher->environment;
    const Term *line =
        term_definition(environment->rule, environment->rule->guards.items[guard].target);
    // Each candidate is tried in all its orders at once, so that the nearest wins.
    Orders orders = {environment};
    find_orders(&orders, line);
    unsigned form = matcher->form, closest_form = form;
    IrValues candidates = {0};
    if (!(form & orders.bits) && evaluate_can_analyse(environment, environment->root)) {
        IrValue shared = shared_operand(matcher, line);
        if (shared)
            list_users(matcher, line, shared, &candidates);
        else
            list_neighbours(matcher, line, &candidates);
    }
    size_t bound = matcher->trail.count;
    unsigned progress = matcher->progress, best = progress;
    IrValue closest = NULL;
    for (size_t i = 0; i < candidates.count && !environment->failed; i++) {
        if (is_matched_already(matcher, candidates.items[i]))
            continue;
        unsigned swapped = 0;
        do {
            matcher->form = form | swapped;
            if (try_candidate(matcher, guard, candidates.items[i]))
                return true;
            if (matcher->progress > best) {
                closest = candidates.items[i];
                closest_form = form | swapped;
                best = matcher->progress;
            }
            matcher_unbind_to(matcher, bound);
            matcher->postponed.count = 0;
            matcher->progress = progress;
        } while ((swapped = (swapped - orders.bits) & orders.bits) && !environment->failed);
    }
    matcher->form = closest_form;
    if (closest && matcher->explains && !environment->failed)
        return try_candidate(matcher, guard, closest);
    return miss(matcher, MISS_NO_OTHER, line, NIL);
}
