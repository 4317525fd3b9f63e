// The structure of a match: names, instructions and their operands, then the guards.
#include "match/terms.h"

#include "ir/module.h"

void matcher_init(Matcher *matcher, const Program *program, IrModule module, Analyses *analyses,
                  const Host *host) {
    *matcher = (Matcher){.program = program, .analyses = analyses};
    matcher->environment =
        (Environment){module, ir_module_context(module), host, &matcher->scratch, .rule = NULL};
}

void matcher_forget_names(Matcher *matcher) {
    map_free(&matcher->names);
    arena_free(&matcher->lasting);
}

void matcher_forget_module(Matcher *matcher) {
    matcher_forget_names(matcher);
    map_free(&matcher->resolved);
}

void matcher_free(Matcher *matcher) {
    matcher_forget_module(matcher);
    arena_free(&matcher->scratch);
    vec_free(&matcher->trail);
    vec_free(&matcher->postponed);
    free(matcher->environment.slots);
    *matcher = (Matcher){0};
}

static bool match_operation(Matcher *matcher, const Term *term, IrValue instruction,
                            const Ancestor *above);

// As match_term, with the commonest case first: a name for any value or for an instruction.
bool match_value(Matcher *matcher, const Term *term, IrValue value, const Ancestor *above) {
    const Variable *variable = term->kind == TERM_VARIABLE && !term->type
                                   ? &matcher->environment.rule->variables.items[term->slot]
                                   : NULL;
    const Term *line = variable ? variable->definition : NULL;
    Datum *slot = variable ? &matcher->environment.slots[term->slot] : NULL;
    if (!variable || variable->sort != SORT_VALUE || slot->kind ||
        (line && (line->kind != TERM_OPERATION || line->type)))
        return match_term(matcher, term, (Datum){DATUM_VALUE, .value = value}, above);
    slot->kind = DATUM_VALUE;
    slot->value = value;
    matcher->trail.items[matcher->trail.count++] = term->slot;
    if (line && !match_operation(matcher, line, value, above))
        return false;
    matcher->progress += line ? 2 : 1;
    return true;
}

static bool is_same(Matcher *matcher, Datum a, Datum b) {
    if (a.kind == DATUM_VALUE && b.kind == DATUM_VALUE)
        return a.value == b.value;
    return match_computed(matcher, a, b);
}

static bool match_variable(Matcher *matcher, const Term *term, Datum found, const Ancestor *above) {
    const Variable *variable = &matcher->environment.rule->variables.items[term->slot];
    Datum *slot = &matcher->environment.slots[term->slot];
    if (variable->has_lanes) {
        if (!datum_has_lanes(found))
            return miss(matcher, MISS_NOT_LANES, term, found);
    } else if (variable->sort == SORT_CONSTANT && found.kind == DATUM_VALUE) {
        IrValue scalar = ir_scalar_constant(found.value);
        if (!scalar)
            return miss(matcher, MISS_NOT_CONSTANT, term, found);
        if (slot->kind == DATUM_VALUE && ir_scalar_constant(slot->value) == scalar)
            return true;
    }
    if (slot->kind)
        return is_same(matcher, *slot, found) || miss(matcher, MISS_NOT_THE_SAME, term, found);
    if ((variable->sort == SORT_VALUE && found.kind != DATUM_VALUE) ||
        (variable->sort == SORT_TYPE && found.kind != DATUM_TYPE) || !found.kind)
        return miss(matcher, MISS_CONSTANT, term, found);
    *slot = found;
    matcher->trail.items[matcher->trail.count++] = term->slot;
    return !variable->definition || match_term(matcher, variable->definition, found, above);
}

// The shape of its operands says which opcodes `$op` can stand for.
bool match_opcode(const Term *term, IrOpcode actual) {
    const Operation *operation = term->operation;
    if (operation->opcode || !actual)
        return actual && (actual == operation->opcode ||
                          (operation->opcode == IR_CALL && actual == IR_INVOKE));
    IrShape shape = ir_opcode_shape(actual);
    if (operation->qualifier_term)
        return shape == IR_SHAPE_COMPARE;
    if (!operation->opcode_term || operation->any_operands || operation->has_rest)
        return true;
    return term->count == 2 ? ir_opcode_is_binary(actual)
                            : shape == IR_SHAPE_CAST || shape == IR_SHAPE_UNARY;
}

OUT_OF_LINE static bool match_rest(Matcher *matcher, const Term *rest, IrValue instruction,
                                   size_t first, size_t count, const Ancestor *above) {
    if (rest->count)
        return match_repetition(matcher, rest, instruction, first, count, above);
    // As in IR, a type straight after the opcode is that of the first operand alone.
    bool leads = !first && !ir_opcode_is_call(ir_opcode(instruction));
    for (size_t i = 0; rest->type && i < count && !(leads && i); i++)
        if (!match_optional(matcher, rest->type,
                            datum_type(ir_type_of(ir_operand(instruction, first + i)))))
            return false;
    if (rest->slot == NO_SLOT)
        return true;
    Datum list = {DATUM_LIST, .list = {ARENA_ARRAY(&matcher->scratch, IrValue, count), count}};
    for (size_t i = 0; i < count; i++)
        list.list.items[i] = ir_operand(instruction, first + i);
    return match_variable(matcher, rest, list, NULL);
}

static bool match_operands(Matcher *matcher, const Term *term, IrValue instruction,
                           const Ancestor *above) {
    const Operation *operation = term->operation;
    size_t count = ir_operand_count(instruction), fixed = term->count - operation->has_rest;
    if (operation->has_rest ? count < fixed : count != fixed)
        return miss(matcher, MISS_OPERAND_COUNT, term, datum_value(instruction));
    Ancestor here = {instruction, above};
    const Ancestor *ancestors = ir_opcode(instruction) == IR_PHI ? NULL : &here;
    for (size_t i = 0, index = 0; i < term->count; i++) {
        const Term *part = term->parts[i];
        if (part->kind == TERM_REST) {
            if (!match_rest(matcher, part, instruction, index, count - fixed, ancestors))
                return false;
            index += count - fixed;
            continue;
        }
        size_t actual = commuted_index(operation, matcher->form, index++);
        IrValue operand = ir_operand(instruction, actual);
        // Only unreachable code can hold a value that is its own operand without a phi.
        for (const Ancestor *ancestor = ancestors; ancestor; ancestor = ancestor->above)
            if (ancestor->instruction == operand)
                return miss(matcher, MISS_CYCLE, part, datum_value(operand));
        if (!match_value(matcher, part, operand, ancestors) ||
            (part->attributes &&
             !match_attributes(matcher, part, instruction, (int)actual, part->attributes)))
            return false;
    }
    return true;
}

static bool match_callee(Matcher *matcher, const Term *term, IrValue callee) {
    if (term->kind != TERM_GLOBAL || term->type)
        return match_value(matcher, term, callee, NULL);
    bool matches = match_global(matcher, term, callee);
    matcher->progress += matches;
    return matches;
}

static bool match_operation(Matcher *matcher, const Term *term, IrValue instruction,
                            const Ancestor *above) {
    const Operation *operation = term->operation;
    IrOpcode opcode = ir_opcode(instruction);
    Datum found = {DATUM_VALUE, .value = instruction};
    if (!match_opcode(term, opcode))
        return miss(matcher, MISS_OPCODE, term, found);
    bool swapped = commuted_index(operation, matcher->form, 0) != 0;
    if (swapped && opcode != IR_PHI && !ir_is_commutative(instruction))
        return miss(matcher, MISS_NOT_COMMUTATIVE, term, found);
    matcher->progress++;
    if (operation->opcode_term &&
        !match_optional(matcher, operation->opcode_term, datum_string(ir_opcode_name(opcode))))
        return false;
    if (operation->callee &&
        !match_callee(matcher, operation->callee, ir_called_value(instruction)))
        return false;
    if (!operation->any_operands && !match_operands(matcher, term, instruction, above))
        return false;
    if (operation->qualifier != IR_NO_QUALIFIER || operation->qualifier_term) {
        IrQualifier qualifier =
            swapped ? ir_predicate_swapped(ir_qualifier(instruction)) : ir_qualifier(instruction);
        if (operation->qualifier != IR_NO_QUALIFIER && operation->qualifier != qualifier)
            return miss(matcher, MISS_QUALIFIER, term, found);
        if (operation->qualifier_term &&
            !match_optional(matcher, operation->qualifier_term,
                            datum_string(ir_qualifier_name(opcode, qualifier))))
            return false;
        matcher->progress++;
    }
    if (operation->flags | operation->forbidden) {
        IrFlags flags = ir_flags(instruction);
        if (operation->flags & ~flags)
            return miss(matcher, MISS_FLAGS, term, found);
        if (operation->forbidden & flags)
            return miss(matcher, MISS_SPECIAL_ACCESS, term, found);
    }
    return !operation->details || match_details(matcher, term, instruction);
}

// With opaque pointers, a cast or a GEP of zeros that the text shows is not there.
OUT_OF_LINE static bool match_constant_expression(Matcher *matcher, const Term *term,
                                                  IrValue value) {
    IrOpcode opcode = term->operation->opcode;
    if (ir_constant_opcode(value) == opcode && ir_input_count(value) == term->count) {
        for (size_t i = 0; i < term->count; i++)
            if (!match_value(matcher, term->parts[i], ir_input(value, i), NULL))
                return false;
        return true;
    }
    bool vanishes =
        term->count && ir_is_constant(value) && (opcode == IR_BITCAST || opcode == IR_GEP);
    for (size_t i = 1; vanishes && i < term->count; i++)
        vanishes =
            term->parts[i]->kind == TERM_INTEGER && !bits_population(term->parts[i]->integer);
    return vanishes ? match_value(matcher, term->parts[0], value, NULL)
                    : miss(matcher, MISS_CONSTANT, term, datum_value(value));
}

void matcher_unbind_to(Matcher *matcher, size_t count) {
    while (matcher->trail.count > count)
        matcher->environment.slots[vec_pop(&matcher->trail)].kind = DATUM_UNDEFINED;
}

// The farthest value that matches wins, so a bare name gets the very start of the chain.
OUT_OF_LINE static bool match_through(Matcher *matcher, const Term *term, IrValue value,
                                      const Ancestor *above) {
    IrValues chain = {0};
    for (size_t mark = 0;; value = ir_input(value, 0)) {
        if (chain.count > mark && chain.items[mark] == value) // Brent's way to find a cycle
            return miss(matcher, MISS_CYCLE, term, datum_value(value));
        arena_push(&matcher->scratch, &chain, value);
        if (chain.count > 2 * mark + 1)
            mark = chain.count - 1;
        if (!term->through->has[ir_opcode(value)] || !ir_input_count(value))
            break;
    }
    size_t bound = matcher->trail.count, postponed = matcher->postponed.count;
    unsigned progress = matcher->progress, best = progress;
    Miss nearest = {0};
    for (size_t i = chain.count; i-- > 0;) {
        if (match_value(matcher, term->parts[0], chain.items[i], above))
            return true;
        if (!nearest.term || matcher->progress > best) {
            nearest = matcher->miss;
            best = matcher->progress;
        }
        matcher_unbind_to(matcher, bound);
        matcher->postponed.count = postponed;
        matcher->progress = progress;
    }
    matcher->miss = nearest;
    matcher->progress = best;
    return false;
}

static bool match_untyped(Matcher *matcher, const Term *term, Datum found, const Ancestor *above) {
    if (term->kind == TERM_VARIABLE)
        return match_variable(matcher, term, found, above);
    if (term->kind == TERM_ANY || term->kind == TERM_REST)
        return true;
    if (term_is_computed(term)) {
        vec_push(&matcher->postponed, (Postponed){term, found});
        return true;
    }
    if (term_is_type(term))
        return (found.kind == DATUM_TYPE && match_type(matcher, term, found.type)) ||
               miss(matcher, MISS_TYPE, term, found);
    if (term->kind < TERM_GLOBAL || found.kind != DATUM_VALUE)
        return (term->kind < TERM_GLOBAL && match_constant(matcher, term, found)) ||
               miss(matcher, MISS_CONSTANT, term, found);
    switch (term->kind) {
    case TERM_OPERATION: return match_operation(matcher, term, found.value, above);
    case TERM_GLOBAL: return match_global(matcher, term, found.value);
    case TERM_ASSEMBLY: return match_assembly(matcher, term, found.value);
    case TERM_THROUGH: return match_through(matcher, term, found.value, above);
    default: return match_constant_expression(matcher, term, found.value);
    }
}

bool match_term(Matcher *matcher, const Term *term, Datum found, const Ancestor *above) {
    if (!match_untyped(matcher, term, found, above))
        return false;
    matcher->progress++;
    return !term->type || found.kind != DATUM_VALUE ||
           match_term(matcher, term->type, datum_type(ir_type_of(found.value)), NULL);
}

bool match_part(Matcher *matcher, const Term *term, Datum found) {
    return match_term(matcher, term, found, NULL);
}

bool match_postponed(Matcher *matcher) {
    for (size_t i = 0; i < matcher->postponed.count; i++) {
        Postponed postponed = matcher->postponed.items[i];
        IrType type = datum_type_of(&matcher->environment, postponed.found);
        Datum wanted =
            evaluate(&matcher->environment, postponed.term, type ? ir_type_width(type) : 0);
        if (!match_computed(matcher, wanted, postponed.found))
            return miss(matcher, MISS_COMPUTED, postponed.term, postponed.found);
        matcher->progress++;
    }
    matcher->postponed.count = 0;
    return true;
}

static bool match_guard(Matcher *matcher, const Action *guard) {
    Datum result = evaluate(&matcher->environment, guard->source, 0);
    matcher->progress++;
    if (guard->kind == ACTION_WHERE)
        return datum_is_true(result) || miss(matcher, MISS_GUARD, guard->source, result);
    if (!datum_is_present(result))
        return miss(matcher, MISS_LET, guard->source, result);
    return match_term(matcher, guard->target, result, NULL) && match_postponed(matcher);
}

bool match_guards(Matcher *matcher, size_t first) {
    const Actions *guards = &matcher->environment.rule->guards;
    for (size_t i = first; i < guards->count; i++) {
        if (guards->items[i].kind == ACTION_WITH)
            return match_with(matcher, i);
        if (!match_guard(matcher, &guards->items[i]))
            return false;
    }
    return true;
}

void matcher_start(Matcher *matcher, const Rule *rule) {
    Environment *environment = &matcher->environment;
    size_t count = rule->variables.count;
    if (count > matcher->slot_capacity) {
        matcher->slot_capacity = matcher->trail.capacity = 2 * count;
        environment->slots = mem_resize(environment->slots, matcher->slot_capacity * sizeof(Datum));
        matcher->trail.items =
            mem_resize(matcher->trail.items, matcher->slot_capacity * sizeof(int));
    }
    for (size_t i = 0; i < count; i++)
        environment->slots[i].kind = DATUM_UNDEFINED;
    environment->rule = rule;
    environment->root = NULL;
    matcher->trail.count = matcher->postponed.count = matcher->progress = 0;
    arena_reset(&matcher->scratch);
}

bool match_form(Matcher *matcher, const Rule *rule, unsigned form, IrValue root) {
    matcher_start(matcher, rule);
    matcher->environment.root = root;
    matcher->form = form;
    if (!match_value(matcher, rule->root, root, NULL) ||
        (matcher->postponed.count && !match_postponed(matcher)))
        return false;
    return !rule->guards.count || match_guards(matcher, 0);
}

bool match_any_form(Matcher *matcher, const Rule *rule, IrValue root) {
    for (unsigned form = 0; form < rule_form_count(rule) && !matcher->environment.failed; form++)
        if (match_form(matcher, rule, form, root))
            return true;
    return false;
}
