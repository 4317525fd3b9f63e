// The instructions of a result, with the types that it leaves out filled in.
#include "edit/draft.h"

IrValue draft_create(Draft *draft, const IrBlueprint *blueprint, Span span) {
    if (draft_failed(draft))
        return NULL;
    const char *fault = ir_blueprint_fault(blueprint, draft->function, draft->arena);
    if (fault)
        return draft_fail(draft, BUILD_ERROR, span, "%s", fault);
    IrValue instruction = ir_create(blueprint, draft->editor->module);
    arena_push(draft->arena, &draft->outcome.made, instruction);
    return instruction;
}

IrValue draft_adapt_pointer(Draft *draft, IrValue pointer, IrType wanted, Span span) {
    if (!pointer || !wanted || !ir_types_differ_in_pointee(ir_type_of(pointer), wanted))
        return pointer;
    if (ir_is_constant(pointer))
        return ir_constant_bitcast(pointer, wanted);
    return draft_create(
        draft, &(IrBlueprint){IR_BITCAST, .type = wanted, .operands = &pointer, .count = 1}, span);
}

static IrType place_type(Draft *draft, const IrBlueprint *blueprint, size_t index,
                         IrType expected) {
    IrType type = ir_blueprint_operand_type(blueprint, index, draft->function);
    return !type && ir_operand_is_as_result(blueprint->opcode, blueprint->count, index) ? expected
                                                                                        : type;
}

size_t draft_operand_count(const Draft *draft, const Term *part) {
    if (part->kind != TERM_REST)
        return 1;
    Datum list = draft->environment->slots[term_list_slot(draft->environment->rule, part)];
    return (list.kind == DATUM_LIST ? list.list.count : 1) * (part->count ? part->count : 1);
}

// The operands of one instruction, as they are being evaluated.
typedef struct Gathering {
    Draft *draft;
    IrBlueprint *blueprint;
    IrType expected;
    Operands operands;
} Gathering;

static void add_operand(Gathering *g, Operand operand) {
    g->operands.items[g->operands.count] = operand;
    g->blueprint->operands[g->operands.count++] = draft_settled(g->draft, &operand);
}

// Several edges from one block must bring one value. Its index, if it was built already.
static size_t earlier_entry(Gathering *g, const Term *value, const Term *block) {
    Datum from = evaluate(g->draft->environment, block, 0);
    for (size_t i = 0; from.kind == DATUM_VALUE && i + 1 < g->operands.count; i += 2)
        if (g->operands.items[i].term == value && g->blueprint->operands[i + 1] == from.value)
            return i;
    return SIZE_MAX;
}

static void gather(Gathering *g, Term *const *parts, size_t count);

static void gather_repetition(Gathering *g, const Term *repetition) {
    const Rule *rule = g->draft->environment->rule;
    Datum *slots = g->draft->environment->slots;
    size_t rounds = draft_operand_count(g->draft, repetition) / repetition->count;
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Variable *member = &rule->variables.items[i];
        if (member->repetition == repetition &&
            (slots[member->list].kind != DATUM_LIST || slots[member->list].list.count != rounds))
            draft_fail(g->draft, BUILD_UNDEFINED, repetition->span, "these lists differ in length");
    }
    for (size_t round = 0; round < rounds && !draft_failed(g->draft); round++) {
        for (size_t i = 0; i < rule->variables.count; i++)
            if (rule->variables.items[i].repetition == repetition)
                slots[i] = datum_value(slots[rule->variables.items[i].list].list.items[round]);
        gather(g, repetition->parts, repetition->count);
    }
}

static void gather(Gathering *g, Term *const *parts, size_t count) {
    Draft *draft = g->draft;
    for (size_t i = 0; i < count && !draft_failed(draft); i++) {
        const Term *part = parts[i];
        size_t index = g->operands.count, made = draft->outcome.made.count;
        if (part->kind == TERM_REST && part->count) {
            gather_repetition(g, part);
            continue;
        }
        bool is_on_edge = g->blueprint->opcode == IR_PHI && draft->environment->root &&
                          part->kind == TERM_OPERATION && index % 2 == 0 && i + 1 < count;
        size_t earlier = is_on_edge ? earlier_entry(g, part, parts[i + 1]) : SIZE_MAX;
        bool asks = part->kind == TERM_OPERATION || term_is_computed(part);
        Operand operand =
            earlier != SIZE_MAX
                ? g->operands.items[earlier]
                : draft_operand(draft, part,
                                asks ? place_type(draft, g->blueprint, index, g->expected) : NULL);
        if (is_on_edge && made < draft->outcome.made.count)
            arena_push(draft->arena, &draft->edges,
                       (EdgeCode){NULL, index, made, draft->outcome.made.count, part->span});
        if (part->kind != TERM_REST || operand.datum.kind != DATUM_LIST)
            add_operand(g, operand);
        else
            for (size_t j = 0; j < operand.datum.list.count; j++)
                add_operand(g, (Operand){part, datum_value(operand.datum.list.items[j])});
    }
}

Operands draft_operands(Draft *draft, const Term *term, IrBlueprint *blueprint, IrType expected) {
    for (size_t i = 0; i < term->count; i++)
        blueprint->count += draft_operand_count(draft, term->parts[i]);
    Gathering gathering = {
        draft,
        blueprint,
        expected,
        {ARENA_ARRAY(draft->arena, Operand, blueprint->count), 0, blueprint->count}};
    blueprint->operands = ARENA_ARRAY(draft->arena, IrValue, blueprint->count);
    gather(&gathering, term->parts, term->count);
    return gathering.operands;
}

static IrType pointee_of(IrValue pointer) {
    if (!pointer || ir_scalar_kind(ir_type_of(pointer)) != IR_TYPE_POINTER)
        return NULL;
    if (ir_opcode(pointer) == IR_ALLOCA)
        return ir_subject_type(pointer);
    return ir_is_global(pointer) ? ir_global_value_type(pointer)
                                 : ir_type_element(ir_type_scalar(ir_type_of(pointer)));
}

static void settle_operands(Draft *draft, IrBlueprint *b, const Operands *operands,
                            IrType expected) {
    // Those with a width of their own go first, so that bare literals can follow them.
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < operands->count && !draft_failed(draft); i++) {
            const Operand *operand = &operands->items[i];
            bool has_width =
                operand->datum.kind == DATUM_VALUE || operand->datum.kind == DATUM_INTEGER;
            if (b->operands[i] || (!round && !has_width))
                continue;
            IrType type = place_type(draft, b, i, expected);
            if (!type && b->count == 2 && (b->opcode == IR_STORE || b->opcode == IR_ATOMICRMW) &&
                !has_width)
                type = pointee_of(b->operands[1 - i]);
            // A constant compared or selected on takes the lanes of the result.
            if (!type && expected && has_width && ir_opcode_shape(b->opcode) != IR_SHAPE_OTHER &&
                b->opcode != IR_BITCAST)
                type = ir_type_with_element(
                    expected, ir_type_scalar(datum_type_of(draft->environment, operand->datum)));
            b->operands[i] = draft_settle(draft, operand, type);
        }
    }
}

static void adapt_pointers(Draft *draft, IrBlueprint *b, Span span) {
    size_t index = b->opcode == IR_STORE;
    bool is_access = ir_opcode_shape(b->opcode) == IR_SHAPE_MEMORY && b->opcode != IR_ALLOCA;
    if ((is_access || b->opcode == IR_GEP) && b->count > index) {
        IrType pointer = ir_type_of(b->operands[index]);
        IrType pointee = b->opcode == IR_LOAD || b->opcode == IR_GEP
                             ? b->type
                             : ir_type_of(b->operands[b->opcode == IR_STORE ? 0 : b->count - 1]);
        if (pointee && ir_type_kind(pointer) == IR_TYPE_POINTER)
            b->operands[index] =
                draft_adapt_pointer(draft, b->operands[index],
                                    ir_pointer_type(draft->environment->context, pointee,
                                                    ir_type_address_space(pointer)),
                                    span);
    } else if ((b->opcode == IR_ICMP || b->opcode == IR_SELECT) && b->count >= 2) {
        IrValue *last = &b->operands[b->count - 1];
        *last = draft_adapt_pointer(draft, *last, ir_type_of(last[-1]), span);
    }
}

static const char *evaluate_word(Draft *draft, const Term *term, const char *wanted) {
    Datum word = evaluate(draft->environment, term, 0);
    if (word.kind == DATUM_STRING)
        return arena_strndup(draft->arena, word.string.bytes, word.string.length);
    draft_fail(draft, word.kind <= DATUM_NIL ? BUILD_UNDEFINED : BUILD_ERROR, term->span,
               "expected %s here, not %s", wanted, datum_text(draft->environment, word));
    return "";
}

static uint64_t evaluate_index(Draft *draft, const Term *term, uint64_t least, uint64_t most) {
    uint64_t number = 0;
    Datum datum = evaluate(draft->environment, term, 0);
    if (!datum_to_index(datum, &number) || number < least || number > most)
        draft_fail(draft, datum.kind <= DATUM_NIL ? BUILD_UNDEFINED : BUILD_ERROR, term->span,
                   "%s is out of range here", datum_text(draft->environment, datum));
    return number;
}

static bool holds(Draft *draft, const Term *condition) {
    Datum truth = evaluate(draft->environment, condition, 0);
    if (!truth.kind)
        draft_fail(draft, BUILD_UNDEFINED, condition->span, "this condition is undefined");
    return datum_is_true(truth);
}

// A cast with `?` whose condition fails, or whose operand has its type but for the pointee.
static bool is_needless_cast(Draft *draft, const Term *term, const IrBlueprint *b) {
    const Details *details = term->operation->details;
    for (size_t i = 0; details && i < details->conditions.count; i++)
        if (!details->conditions.items[i].flags &&
            !holds(draft, details->conditions.items[i].condition))
            return true;
    IrType from = ir_type_of(b->operands[0]);
    return from == b->type ||
           (b->type && b->opcode != IR_BITCAST && ir_types_differ_in_pointee(from, b->type));
}

static void read_head(Draft *draft, const Term *term, IrBlueprint *b) {
    const Operation *operation = term->operation;
    *b = (IrBlueprint){operation->opcode, operation->flags, operation->qualifier,
                       .address_space = -1};
    if (operation->opcode_term) {
        const char *name = evaluate_word(draft, operation->opcode_term, "an opcode or a predicate");
        if (!(b->opcode = ir_opcode_named(name)) || ir_opcode_is_call(b->opcode))
            draft_fail(draft, BUILD_ERROR, operation->opcode_term->span,
                       "'%s' cannot be built from a name", name);
    }
    if (operation->qualifier_term)
        b->qualifier = ir_qualifier_named(
            b->opcode, evaluate_word(draft, operation->qualifier_term, "an opcode or a predicate"));
    const Details *details = operation->details;
    // A rule's call becomes an invoke when it replaces one.
    if (b->opcode == IR_INVOKE && draft->environment->root)
        b->opcode = IR_CALL;
    if (!details)
        return;
    b->ordering = details->ordering;
    b->failure_ordering = details->failure_ordering;
    if (details->sync_scope)
        b->sync_scope = evaluate_word(draft, details->sync_scope, "the name of a scope");
    for (size_t i = 0; i < details->conditions.count; i++)
        if (details->conditions.items[i].flags &&
            holds(draft, details->conditions.items[i].condition))
            b->flags |= details->conditions.items[i].flags;
    b->type = details->subject_type ? draft_type(draft, details->subject_type) : NULL;
    if (details->alignment)
        b->alignment = evaluate_index(draft, details->alignment, 1, UINT32_MAX);
    if (details->address_space)
        b->address_space =
            (int)evaluate_index(draft, details->address_space, 0, IR_LAST_ADDRESS_SPACE);
    if (details->normal && b->opcode == IR_INVOKE) {
        b->normal = draft_value(draft, details->normal, NULL);
        b->unwind = draft_value(draft, details->unwind, NULL);
    }
}

static void fill_blueprint(Draft *draft, const Term *term, IrBlueprint *b, IrType expected) {
    if (ir_type_is_chosen(b->opcode) && !(term->operation->is_optional && b->type))
        b->type = expected;
    Operands operands = draft_operands(draft, term, b, expected);
    if (draft_failed(draft))
        return;
    if (!b->type && b->count && (b->opcode == IR_LOAD || b->opcode == IR_GEP))
        b->type = pointee_of(b->operands[0]);
    for (size_t i = 0; !b->type && b->opcode == IR_PHI && i < b->count; i += 2)
        b->type = b->operands[i] ? ir_type_of(b->operands[i]) : NULL;
    settle_operands(draft, b, &operands, expected);
    if (!draft_failed(draft))
        adapt_pointers(draft, b, term->span);
}

static void attach_written(Draft *draft, IrValue instruction, const Attachments *attachments) {
    for (size_t i = 0; i < attachments->count; i++) {
        const Attachment *attachment = &attachments->items[i];
        IrMetadata node = draft_metadata(draft, attachment->node);
        if (node && !ir_attach(instruction, draft_attachment_kind(draft, attachment), node))
            draft_fail(draft, BUILD_ERROR, attachment->span, "!%s cannot hold this node",
                       attachment->kind.bytes);
    }
}

static void give_name(Draft *draft, IrValue instruction, const Term *template) {
    const char *name = evaluate_name(draft->environment, template);
    if (!name)
        draft_fail(draft, BUILD_UNDEFINED, template->span, "a part of this name is undefined");
    else if (ir_type_kind(ir_type_of(instruction)) == IR_TYPE_VOID)
        draft_fail(draft, BUILD_ERROR, template->span, "this gives no value, so it has no name");
    else if (*name)
        ir_set_name(instruction, slice_of(name));
    else
        arena_push(draft->arena, &draft->unnamed, instruction);
}

static bool is_among(const IrValues *values, IrValue value) {
    for (size_t i = 0; i < values->count; i++)
        if (values->items[i] == value)
            return true;
    return false;
}

void draft_pass_name(Draft *draft, IrValue value, IrValue old) {
    if (is_among(&draft->outcome.made, value) && !ir_name(value).length &&
        !is_among(&draft->unnamed, value))
        ir_take_name(value, old);
}

IrValue draft_instruction(Draft *draft, const Term *term, IrType expected) {
    if (!draft->function)
        return draft_fail(draft, BUILD_ERROR, term->span,
                          "expected a constant, not an instruction");
    // A pointer's place knows its pointee better than a written `ptr` does.
    IrType inferred = draft_inferred_type(draft, term);
    bool is_open_pointer = term->type && term->type->kind == TERM_POINTER_TYPE &&
                           term->type->parts[0]->kind == TERM_ANY;
    if (inferred &&
        !(expected && is_open_pointer && ir_types_differ_in_pointee(inferred, expected)))
        expected = inferred;
    IrBlueprint blueprint;
    read_head(draft, term, &blueprint);
    IrValues models = draft_models(draft, term);
    if (draft_failed(draft))
        return NULL;
    like_blueprint(&blueprint, &models);
    size_t first_edge = draft->edges.count;
    if (ir_opcode_is_call(blueprint.opcode))
        draft_call(draft, term, &blueprint, expected);
    else
        fill_blueprint(draft, term, &blueprint, expected);
    // So that a rule written for typed pointers works on opaque ones.
    if (!draft_failed(draft) && blueprint.opcode == IR_BITCAST && blueprint.count == 1 &&
        ir_type_of(blueprint.operands[0]) == blueprint.type)
        return blueprint.operands[0];
    if (!draft_failed(draft) && term->operation->is_optional &&
        is_needless_cast(draft, term, &blueprint))
        return draft_adapt_pointer(draft, blueprint.operands[0], blueprint.type, term->span);
    IrValue instruction = draft_create(draft, &blueprint, term->span);
    if (!instruction)
        return NULL;
    for (size_t i = first_edge; blueprint.opcode == IR_PHI && i < draft->edges.count; i++)
        if (!draft->edges.items[i].phi)
            draft->edges.items[i].phi = instruction;
    if (draft->decisions)
        draft_decision(draft, term)->blueprint = blueprint;
    return draft_finish_instruction(draft, term, instruction, &models);
}

IrValue draft_finish_instruction(Draft *draft, const Term *term, IrValue instruction,
                                 const IrValues *models) {
    like_instruction(draft, term, instruction, models);
    if (ir_opcode_is_call(ir_opcode(instruction)))
        draft_call_attributes(draft, term, instruction);
    if (term->operation->details)
        attach_written(draft, instruction, &term->operation->details->attachments);
    if (term->operation->details && term->operation->details->name)
        give_name(draft, instruction, term->operation->details->name);
    // In a rule, it is the call that stands for the root that takes bundles.
    if (models->count == 1 && !draft->environment->root && !draft_failed(draft) &&
        ir_called_value(instruction) && ir_has_own_bundles(models->items[0]) &&
        ir_function_of(models->items[0]) == draft->function &&
        (ir_can_be_invoked(instruction) || ir_callee(instruction) == ir_callee(models->items[0])))
        return draft_remake_call(
            draft, draft->outcome.made.count - 1, models->items[0],
            ir_successor_count(instruction) ? ir_successor(instruction, 0) : NULL,
            ir_successor_count(instruction) ? ir_successor(instruction, 1) : NULL);
    return draft_failed(draft) ? NULL : instruction;
}
