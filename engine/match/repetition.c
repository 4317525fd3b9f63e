// `(PATTERN)...` in a list of operands. Each round binds the names of the repetition afresh, and
// adds their values to their lists.
#include "match/terms.h"

// Names from outside the repetition stay bound, so that all rounds must agree on them.
static void end_round(Matcher *matcher, const Term *repetition, size_t bound, size_t round) {
    const Variable *variables = matcher->environment.rule->variables.items;
    Datum *slots = matcher->environment.slots;
    size_t kept = bound;
    for (size_t i = bound; i < matcher->trail.count; i++) {
        int slot = matcher->trail.items[i];
        if (variables[slot].repetition != repetition) {
            matcher->trail.items[kept++] = slot;
            continue;
        }
        slots[variables[slot].list].list.items[round] = slots[slot].value;
        slots[slot].kind = DATUM_UNDEFINED;
    }
    matcher->trail.count = kept;
}

static bool match_round(Matcher *matcher, const Term *repetition, IrValue instruction, size_t first,
                        const Ancestor *above) {
    for (size_t i = 0; i < repetition->count; i++)
        if (!match_value(matcher, repetition->parts[i], ir_operand(instruction, first + i), above))
            return false;
    return true;
}

// Each round has its own order of commutative operands.
static bool match_any_order(Matcher *matcher, const Term *repetition, IrValue instruction,
                            size_t first, const Ancestor *above, unsigned forms) {
    size_t bound = matcher->trail.count, postponed = matcher->postponed.count;
    unsigned outer = matcher->form;
    bool matches = false;
    for (unsigned form = 0; !matches && form < forms; form++) {
        matcher_unbind_to(matcher, bound);
        matcher->postponed.count = postponed;
        matcher->form = outer | form << FIRST_REPEATED_BIT;
        matches = match_round(matcher, repetition, instruction, first, above);
    }
    matcher->form = outer;
    return matches;
}

bool match_repetition(Matcher *matcher, const Term *repetition, IrValue instruction, size_t first,
                      size_t count, const Ancestor *above) {
    const Rule *rule = matcher->environment.rule;
    size_t rounds = count / repetition->count;
    unsigned forms = 1;
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Variable *variable = &rule->variables.items[i];
        if (variable->repetition != repetition)
            continue;
        const Term *line = variable->definition;
        forms <<= line && line->kind == TERM_OPERATION && line->operation->commute_bit >= 0;
        matcher->environment.slots[variable->list] =
            (Datum){DATUM_LIST, .list = {ARENA_ARRAY(&matcher->scratch, IrValue, rounds), rounds}};
        matcher->trail.items[matcher->trail.count++] = variable->list;
    }
    for (size_t round = 0; round < rounds; round++, first += repetition->count) {
        size_t bound = matcher->trail.count;
        if (!match_any_order(matcher, repetition, instruction, first, above, forms))
            return false;
        end_round(matcher, repetition, bound, round);
    }
    return true;
}
