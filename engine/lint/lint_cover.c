// A pattern covers a subject, which is a term of another rule, if it matches all the IR that the
// subject can stand for: `add %x, $c` covers `add nsw i8 %y, 1`.
#include "lint/lint_cover.h"

#include "eval/builtins.h"

// The pattern is a term of `rule`, and the subject a term of `other`.
typedef struct Cover {
    const Rule *rule, *other;
    bool of_result;     // the subject is in the result of `other`, not in its match
    unsigned form;      // which of the pattern's commutative operands are swapped
    const Term **bound; // subjects by slot; a type is bound to a subject that has it
} Cover;

static const Term *built_for(const Rule *rule, int slot) {
    for (size_t i = 0; i < rule->actions.count; i++) {
        const Action *action = &rule->actions.items[i];
        if (action->kind == ACTION_DEFINE && action->target && action->target->slot == slot)
            return action->source;
    }
    return NULL;
}

// Looks through the names of both the match and the result.
static const Term *resolve(const Rule *rule, const Term *term) {
    for (;;) {
        term = term_definition(rule, term);
        const Term *built = term->kind == TERM_VARIABLE ? built_for(rule, term->slot) : NULL;
        if (!built)
            return term;
        term = built;
    }
}

static bool is_named(const Term *term) {
    return (term->kind == TERM_VARIABLE || term->kind == TERM_REST) && term->slot != NO_SLOT;
}

static bool is_literal(const Term *term) {
    return term->kind >= TERM_INTEGER && term->kind <= TERM_BYTES;
}

static bool same_value(const Rule *rule, const Term *a, const Term *b) {
    a = resolve(rule, a);
    b = resolve(rule, b);
    return a == b || (is_named(a) && is_named(b) && a->slot == b->slot);
}

// Pointees count here, since the IR may have typed pointers.
static bool same_concrete_type(const Term *a, const Term *b) {
    if (!a || !b || !type_term_is_concrete(a) || !type_term_is_concrete(b) ||
        !terms_spell_the_same(a, b))
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!same_concrete_type(a->parts[i], b->parts[i]))
            return false;
    return true;
}

// A term of the result has no class of its own.
static const Term *type_source_of(const Term *term) {
    return term->type_class < 0 && term->type_source ? term->type_source : term;
}

static const TypeClass *class_of(const Rule *rule, const Term *term) {
    term = type_source_of(term);
    bool is_type = term_is_type(term) || (term->kind == TERM_VARIABLE &&
                                          rule->variables.items[term->slot].sort == SORT_TYPE);
    return is_type || (size_t)term->type_class >= rule->classes.count
               ? NULL
               : &rule->classes.items[term->type_class];
}

static const Term *written_type(const Rule *rule, const Term *term) {
    if (term->type && type_term_is_concrete(term->type))
        return term->type;
    if (term_is_type(type_source_of(term)))
        return type_source_of(term);
    return class_of(rule, term) ? class_of(rule, term)->written : NULL;
}

static bool same_type(const Rule *rule, const Term *a, const Term *b) {
    return same_value(rule, a, b) ||
           (class_of(rule, a) && class_of(rule, a) == class_of(rule, b)) ||
           same_concrete_type(written_type(rule, a), written_type(rule, b));
}

static bool covers_type(Cover *cover, const Term *type, const Term *subject) {
    if (!type || type->kind == TERM_ANY)
        return true;
    if (type->kind != TERM_VARIABLE)
        return same_concrete_type(type, written_type(cover->other, subject));
    if (!cover->bound[type->slot])
        cover->bound[type->slot] = subject;
    return same_type(cover->other, cover->bound[type->slot], subject);
}

static bool is_number(const Rule *rule, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        return rule->variables.items[term->slot].sort == SORT_CONSTANT &&
               !rule->variables.items[term->slot].has_lanes;
    if (term->kind == TERM_BUILTIN)
        return term->builtin->result == 'n';
    return term->kind >= TERM_INTEGER && term->kind <= TERM_BOOLEAN;
}

static bool bind(Cover *cover, const Term *name, const Term *subject) {
    if (!cover->bound[name->slot])
        cover->bound[name->slot] = subject;
    return same_value(cover->other, cover->bound[name->slot], subject);
}

static bool covers(Cover *cover, const Term *pattern, const Term *subject);

static bool covers_variable(Cover *cover, const Term *pattern, const Term *subject) {
    const Variable *variable = &cover->rule->variables.items[pattern->slot];
    const Term *found = resolve(cover->other, subject);
    bool has_lanes =
        found->kind == TERM_VARIABLE && cover->other->variables.items[found->slot].has_lanes;
    if (variable->has_lanes ? !has_lanes
                            : variable->sort == SORT_CONSTANT && !is_number(cover->other, found))
        return false;
    bool is_new = !cover->bound[pattern->slot];
    return bind(cover, pattern, subject) &&
           (!is_new || !variable->definition || covers(cover, variable->definition, subject));
}

static bool covers_global(Cover *cover, const Term *pattern, const Term *subject) {
    if (subject->kind != TERM_GLOBAL)
        return false;
    if (pattern->names == subject->names && pattern->count == subject->count) {
        for (size_t i = 0; i < pattern->count; i++)
            if (!covers(cover, pattern->parts[i], subject->parts[i]))
                return false;
        return true;
    }
    const char *name = pattern->count ? NULL : subject->names->exact;
    for (size_t i = 0; name && i < pattern->names->choices.count; i++)
        if (name_choice_matches(&pattern->names->choices.items[i], slice_of(name), NULL))
            return true;
    return false;
}

// `pattern` is a variable for an opcode or a predicate. If the subject has no variable there,
// `word` is NULL, and the subject itself is bound in its place.
static bool covers_word(Cover *cover, const Term *pattern, const Term *word, const Term *subject) {
    return !pattern || pattern->kind == TERM_ANY ||
           (pattern->kind == TERM_VARIABLE && bind(cover, pattern, word ? word : subject));
}

static bool covers_opcode(const Term *pattern, const Term *subject) {
    const Operation *wanted = pattern->operation, *found = subject->operation;
    IrShape shape = found->opcode ? ir_opcode_shape(found->opcode) : IR_SHAPE_OTHER;
    if (wanted->opcode)
        return wanted->opcode == found->opcode;
    if (wanted->qualifier_term)
        return shape == IR_SHAPE_COMPARE;
    if (!wanted->opcode_term || wanted->any_operands || wanted->has_rest)
        return true;
    if (!found->opcode)
        return found->opcode_term && !found->qualifier_term && found->qualifier == IR_NO_QUALIFIER;
    return pattern->count == 2 ? ir_opcode_is_binary(found->opcode)
                               : shape == IR_SHAPE_CAST || shape == IR_SHAPE_UNARY;
}

static bool covers_qualifier(Cover *cover, const Term *pattern, const Term *subject, bool swapped) {
    const Operation *wanted = pattern->operation, *found = subject->operation;
    if (wanted->qualifier == IR_NO_QUALIFIER)
        return covers_word(cover, wanted->qualifier_term, swapped ? NULL : found->qualifier_term,
                           subject);
    return found->qualifier != IR_NO_QUALIFIER &&
           wanted->qualifier ==
               (swapped ? ir_predicate_swapped(found->qualifier) : found->qualifier);
}

static bool covers_details(const Details *wanted, const Details *found) {
    return !wanted || ((!wanted->subject_type ||
                        (found && same_concrete_type(wanted->subject_type, found->subject_type))) &&
                       (wanted->convention == IR_NO_CONVENTION ||
                        (found && wanted->convention == found->convention)) &&
                       !wanted->alignment && !wanted->address_space && !wanted->normal &&
                       !wanted->ordering && !wanted->failure_ordering && !wanted->sync_scope &&
                       !wanted->has_bundles && !wanted->function_attributes.count &&
                       !wanted->result_attributes.count && !wanted->attachments.count);
}

static bool covers_flags(const Cover *cover, const Operation *wanted, const Operation *found) {
    IrFlags possible = cover->of_result ? found->flags : ~found->forbidden;
    return !(wanted->flags & ~found->flags) && !(wanted->forbidden & possible);
}

static bool covers_operands(Cover *cover, const Term *pattern, const Term *subject, bool swapped) {
    for (size_t i = 0; i < pattern->count; i++) {
        const Term *part = pattern->parts[i];
        if (part->kind == TERM_REST) {
            bool is_one = i + 1 == subject->count && subject->parts[i]->kind == TERM_REST;
            return i + 1 == pattern->count && !part->count && !part->type &&
                   (part->slot == NO_SLOT || bind(cover, part, is_one ? subject->parts[i] : part));
        }
        size_t index = swapped && i < 2 ? i ^ 1 : i;
        if (index >= subject->count || subject->parts[index]->kind == TERM_REST ||
            (part->attributes && part->attributes->count) ||
            !covers(cover, part, subject->parts[index]))
            return false;
    }
    return pattern->count == subject->count && !subject->operation->any_operands;
}

static bool covers_operation(Cover *cover, const Term *pattern, const Term *subject) {
    if (subject->kind != TERM_OPERATION || subject->operation->is_optional ||
        !covers_opcode(pattern, subject))
        return false;
    const Operation *wanted = pattern->operation, *found = subject->operation;
    bool swapped = wanted->commute_bit >= 0 && cover->form >> wanted->commute_bit & 1;
    if (swapped && !(found->opcode && ir_opcode_commutes(found->opcode)))
        return false;
    // A commutative subject also matches with its operands swapped, and so must the pattern.
    bool minds_order = !wanted->any_operands || wanted->qualifier != IR_NO_QUALIFIER;
    if (found->commute_bit >= 0 && wanted->commute_bit < 0 && minds_order)
        return false;
    return covers_flags(cover, wanted, found) && covers_details(wanted->details, found->details) &&
           covers_word(cover, wanted->opcode_term, found->opcode_term, subject) &&
           covers_qualifier(cover, pattern, subject, swapped) &&
           (!wanted->callee || (found->callee && covers(cover, wanted->callee, found->callee))) &&
           (wanted->any_operands || covers_operands(cover, pattern, subject, swapped));
}

static bool covers_untyped(Cover *cover, const Term *pattern, const Term *subject) {
    const Term *described = resolve(cover->other, subject);
    switch (pattern->kind) {
    case TERM_ANY: return true;
    case TERM_VARIABLE: return covers_variable(cover, pattern, subject);
    case TERM_GLOBAL: return covers_global(cover, pattern, described);
    case TERM_OPERATION: return covers_operation(cover, pattern, described);
    default: return is_literal(pattern) && terms_spell_the_same(pattern, described);
    }
}

static bool covers(Cover *cover, const Term *pattern, const Term *subject) {
    return covers_untyped(cover, pattern, subject) && covers_type(cover, pattern->type, subject);
}

static bool same_expression(const Cover *cover, const Term *a, const Term *b) {
    if (a->kind == TERM_VARIABLE) {
        const Term *bound = cover->bound[a->slot];
        if (bound && cover->rule->variables.items[a->slot].sort == SORT_TYPE)
            return b->kind == TERM_VARIABLE && bound->type &&
                   same_value(cover->other, bound->type, b);
        return bound && same_value(cover->other, bound, b);
    }
    if (a->kind != TERM_BUILTIN)
        return is_literal(a) && !a->type && !b->type && terms_spell_the_same(a, b);
    bool same = b->kind == TERM_BUILTIN && a->builtin == b->builtin && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = same_expression(cover, a->parts[i], b->parts[i]);
    return same;
}

// A guard is known to hold only if the other rule has the very same one.
static bool guards_hold(const Cover *cover) {
    const Actions *wanted = &cover->rule->guards, *known = &cover->other->guards;
    for (size_t i = 0; i < wanted->count; i++) {
        bool holds = false;
        for (size_t j = 0; !holds && j < known->count; j++)
            holds = wanted->items[i].kind == ACTION_WHERE && known->items[j].kind == ACTION_WHERE &&
                    same_expression(cover, wanted->items[i].source, known->items[j].source);
        if (!holds)
            return false;
    }
    return true;
}

static bool covers_in_some_form(Cover cover, const Term *subject) {
    size_t count = cover.rule->variables.count;
    cover.bound = mem_zeroed(count, sizeof *cover.bound);
    bool found = false;
    for (; !found && cover.form < 1U << cover.rule->commute_bits; cover.form++) {
        memset(cover.bound, 0, count * sizeof *cover.bound);
        found = covers(&cover, cover.rule->root, subject) && guards_hold(&cover);
    }
    free(cover.bound);
    return found;
}

bool lint_covers_match(const Rule *rule, const Rule *other) {
    return covers_in_some_form((Cover){rule, other, .of_result = false}, other->root);
}

bool lint_covers_result(const Rule *rule, const Rule *other, const Term *built) {
    return !rule->guards.count &&
           covers_in_some_form((Cover){rule, other, .of_result = true}, built);
}

// What in a result could make a rewrite be refused after its pattern has matched.
typedef struct Risks {
    const Rule *rule;
    bool may_decline, builds;
} Risks;

static bool literal_fits(const Rule *rule, const Term *literal) {
    const Term *type = written_type(rule, literal);
    return bits_fit(literal->integer, type && type->kind == TERM_INTEGER_TYPE ? type->width : 1);
}

static void find_risks(void *self, const Term *term) {
    Risks *risks = self;
    if (term_is_type(term) && type_term_is_concrete(term))
        return;
    risks->builds |= term->kind == TERM_OPERATION;
    risks->may_decline |=
        term_is_computed(term) ||
        (term->kind == TERM_INTEGER && !literal_fits(risks->rule, term)) ||
        (is_named(term) && risks->rule->variables.items[term->slot].may_not_dominate);
    term_each_inner(term, find_risks, risks);
}

// A rewrite is refused if it would move a matched load or call to the root across a side effect.
static bool matches_immovable(const Rule *rule) {
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Term *term = rule->variables.items[i].definition;
        if (!term || term->kind != TERM_OPERATION || term == term_definition(rule, rule->root))
            continue;
        IrOpcode opcode = term->operation->opcode;
        if (!opcode || opcode == IR_LOAD || ir_opcode_is_call(opcode))
            return true;
    }
    return false;
}

bool lint_always_erases(const Rule *rule) {
    Risks risks = {rule};
    for (size_t i = 0; i < rule->actions.count; i++) {
        const Action *action = &rule->actions.items[i];
        if (action->source)
            find_risks(&risks, action->source);
        for (size_t j = 0; j < action->attachments.count; j++)
            if (action->attachments.items[j].node)
                find_risks(&risks, action->attachments.items[j].node);
    }
    return rule->fate == ROOT_ERASED && !rule->has_with && !risks.may_decline &&
           !(risks.builds && matches_immovable(rule));
}
