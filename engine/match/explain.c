#include "match/explain.h"

#include "eval/builtins.h"

const char *explain_instruction(const Explainer *explainer, IrValue instruction) {
    Text text = {0};
    ir_print(explainer->printer, instruction, &text);
    const char *line = text_move_to(explainer->arena, &text);
    return line + strspn(line, " ");
}

// Like datum_text, but with one printer, so that the function's values are numbered only once.
static const char *value_text(const Explainer *explainer, Datum datum) {
    Text text = {0};
    if (datum.kind == DATUM_VALUE)
        ir_print_operand(explainer->printer, datum.value, true, &text);
    else if (datum.kind != DATUM_LIST)
        text_add(&text, datum_text(&explainer->matcher->environment, datum));
    for (size_t i = 0; datum.kind == DATUM_LIST && i < datum.list.count; i++)
        text_add_listed(&text, value_text(explainer, datum_value(datum.list.items[i])));
    return text_move_to(explainer->arena, &text);
}

// An instruction is shown whole, since its name alone would not say what is wrong with it.
static const char *found_text(const Explainer *explainer, Datum datum) {
    if (datum.kind == DATUM_VALUE && ir_opcode(datum.value))
        return arena_printf(explainer->arena, "'%s'", explain_instruction(explainer, datum.value));
    bool is_argument = datum.kind == DATUM_VALUE && ir_value_kind(datum.value) == IR_VALUE_ARGUMENT;
    bool is_expression = datum.kind == DATUM_VALUE && ir_constant_opcode(datum.value);
    return arena_printf(explainer->arena, "%s%s",
                        is_argument     ? "the argument "
                        : is_expression ? "the constant expression "
                                        : "",
                        value_text(explainer, datum));
}

static const char *written(const Explainer *explainer, const Term *term) {
    Slice text = span_text(term->span);
    return arena_printf(explainer->arena, "%.*s", SLICE_ARGS(text));
}

Captures explain_captures(const Explainer *explainer) {
    const Environment *environment = &explainer->matcher->environment;
    const Rule *rule = environment->rule;
    Captures list = {0};
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Variable *variable = &rule->variables.items[i];
        if (variable->name && !variable->is_private && environment->slots[i].kind &&
            (int)i != rule->root->slot)
            arena_push(explainer->arena, &list,
                       (Capture){variable->name, value_text(explainer, environment->slots[i])});
    }
    return list;
}

static const Term *failed_conjunct(Environment *environment, const Term *term) {
    while (term_calls(term, BUILTIN_BOTH))
        term = term->parts[datum_is_true(evaluate(environment, term->parts[0], 0))];
    return term;
}

static void show_once(const Explainer *explainer, const Term *term, Datum value, Captures *list) {
    const Variable *variables = explainer->matcher->environment.rule->variables.items;
    const char *name = term->kind == TERM_VARIABLE ? variables[term->slot].name : NULL;
    name = name ? name : written(explainer, term);
    for (size_t i = 0; i < list->count; i++)
        if (string_is(list->items[i].name, name))
            return;
    const char *text = value_text(explainer, value);
    if (!string_is(name, text))
        arena_push(explainer->arena, list, (Capture){name, text});
}

static void show_parts(const Explainer *explainer, const Term *term, Captures *list) {
    for (size_t i = 0; term_is_computed(term) && i < term->count; i++) {
        const Term *part = term->parts[i];
        bool is_logical = term_calls(term, BUILTIN_BOTH) || term_calls(term, BUILTIN_EITHER);
        bool is_shown = part->kind == TERM_VARIABLE || term_is_computed(part);
        if (!is_shown && !is_logical)
            continue;
        Datum value = evaluate(&explainer->matcher->environment, part, 0);
        if (is_shown && (value.kind || !term_calls(term, BUILTIN_ALL_LANES)))
            show_once(explainer, part, value, list);
        show_parts(explainer, part, list);
        // Short-circuit as the guard did: evaluating the other side may be an error.
        if (is_logical && (!value.kind || datum_is_true(value) == term_calls(term, BUILTIN_EITHER)))
            return;
    }
}

static Explanation explain_guard(const Explainer *explainer, const Miss *miss) {
    Environment *environment = &explainer->matcher->environment;
    bool is_let = miss->kind == MISS_LET;
    const Term *term = is_let ? miss->term : failed_conjunct(environment, miss->term);
    Datum result = term == miss->term ? miss->found : evaluate(environment, term, 0);
    Explanation explanation = {
        is_let ? "let" : "guard",
        arena_printf(explainer->arena, "%s '%s' is %s", is_let ? "the value of" : "the condition",
                     written(explainer, term), value_text(explainer, result)),
        term->span};
    show_parts(explainer, term, &explanation.values);
    return explanation;
}

static const char *flags_text(Arena *arena, IrFlags flags) {
    Text text = {0};
    ir_flags_print(flags, &text);
    text_trim_end(&text);
    return text_move_to(arena, &text);
}

static const char *computed_text(const Explainer *explainer, const Miss *miss) {
    Environment *environment = &explainer->matcher->environment;
    IrType type = datum_type_of(environment, miss->found);
    return value_text(explainer, evaluate(environment, miss->term, type ? ir_type_width(type) : 0));
}

// What the pattern asks for, to follow "expected".
static const char *expectation(const Explainer *explainer, const Miss *miss) {
    Arena *arena = explainer->arena;
    const Term *term = miss->term;
    const Operation *operation = term->operation;
    switch (miss->kind) {
    case MISS_OPCODE:
        return operation->opcode ? arena_printf(arena, "'%s'", ir_opcode_name(operation->opcode))
                                 : "an instruction of this shape";
    case MISS_NOT_COMMUTATIVE: return "an instruction whose operands commute";
    case MISS_OPERAND_COUNT: {
        unsigned count = term->count - operation->has_rest;
        return arena_printf(arena, "%s%u operand%s", operation->has_rest ? "at least " : "", count,
                            count == 1 ? "" : "s");
    }
    case MISS_QUALIFIER:
        return arena_printf(
            arena, "'%s'%s", ir_qualifier_name(ir_opcode(miss->found.value), operation->qualifier),
            commuted_index(operation, explainer->matcher->form, 0) ? " with the operands swapped"
                                                                   : "");
    case MISS_FLAGS:
        return arena_printf(arena, "'%s'",
                            flags_text(arena, operation->flags & ~ir_flags(miss->found.value)));
    case MISS_SPECIAL_ACCESS:
        return arena_printf(arena, "an access that is not %s",
                            flags_text(arena, operation->forbidden & ir_flags(miss->found.value)));
    case MISS_DETAIL: return miss->wanted;
    case MISS_ATTRIBUTE: return arena_printf(arena, "the attribute %s", miss->wanted);
    case MISS_ATTACHMENT: return arena_printf(arena, "the attachment !%s", miss->wanted);
    case MISS_TYPE: return arena_printf(arena, "the type %s", written(explainer, term));
    case MISS_NOT_CONSTANT: return "a constant or a splat";
    case MISS_NOT_LANES: return "a constant vector";
    case MISS_NOT_THE_SAME:
        return arena_printf(
            arena, "%s again, which is %s", written(explainer, term),
            value_text(explainer, explainer->matcher->environment.slots[term->slot]));
    case MISS_COMPUTED: return computed_text(explainer, miss);
    case MISS_CYCLE: return "a value that is not its own operand";
    default: return written(explainer, term);
    }
}

static const char *const causes[] = {
    [MISS_OPCODE] = "opcode",
    [MISS_NOT_COMMUTATIVE] = "order",
    [MISS_OPERAND_COUNT] = "operands",
    [MISS_QUALIFIER] = "predicate",
    [MISS_FLAGS] = "flags",
    [MISS_SPECIAL_ACCESS] = "access",
    [MISS_DETAIL] = "detail",
    [MISS_ATTRIBUTE] = "attribute",
    [MISS_ATTACHMENT] = "attachment",
    [MISS_NAME] = "name",
    [MISS_TYPE] = "type",
    [MISS_CONSTANT] = "constant",
    [MISS_NOT_CONSTANT] = "not-constant",
    [MISS_NOT_THE_SAME] = "not-the-same",
    [MISS_COMPUTED] = "computed",
    [MISS_CYCLE] = "cycle",
    [MISS_NOT_LANES] = "not-constant",
    [MISS_NO_OTHER] = "no-other",
    [MISS_APART] = "apart",
};

static const char *miss_text(const Explainer *explainer, const Miss *miss) {
    Arena *arena = explainer->arena;
    if (miss->kind == MISS_NO_OTHER)
        return "no other instruction near the root fits this line";
    const char *found = found_text(explainer, miss->found);
    if (miss->kind == MISS_APART)
        return arena_printf(arena, "%s fits, but %s%s%s", found, miss->wanted,
                            miss->culprit ? ", at " : "",
                            miss->culprit ? found_text(explainer, datum_value(miss->culprit)) : "");
    if (miss->kind == MISS_NAME && miss->found.kind == DATUM_VALUE &&
        ir_is_global(miss->found.value))
        found = arena_printf(arena, "@%.*s", SLICE_ARGS(ir_name(miss->found.value)));
    if (miss->kind == MISS_NOT_CONSTANT && datum_has_lanes(miss->found))
        found = arena_printf(
            arena, "%s, which <%s...> would match", found,
            explainer->matcher->environment.rule->variables.items[miss->term->slot].name);
    return arena_printf(arena, "expected %s, found %s", expectation(explainer, miss), found);
}

Explanation explain_miss(const Explainer *explainer) {
    const Miss *miss = &explainer->matcher->miss;
    if (miss->kind == MISS_GUARD || miss->kind == MISS_LET)
        return explain_guard(explainer, miss);
    return (Explanation){causes[miss->kind], miss_text(explainer, miss), miss->term->span,
                         explain_captures(explainer)};
}
