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

Operands draft_operands(Draft *draft, const Term *term, IrBlueprint *blueprint, IrType expected) {
    const Datum *slots = draft->environment->slots;
    for (size_t i = 0; i < term->count; i++) {
        const Term *part = term->parts[i];
        blueprint->count += part->kind == TERM_REST && slots[part->slot].kind == DATUM_LIST
                                ? slots[part->slot].list.count
                                : 1;
    }
    Operands operands = {ARENA_ARRAY(draft->arena, Operand, blueprint->count), 0, blueprint->count};
    blueprint->operands = ARENA_ARRAY(draft->arena, IrValue, blueprint->count);
    for (size_t i = 0; i < term->count && !draft_failed(draft); i++) {
        const Term *part = term->parts[i];
        bool asks = part->kind == TERM_OPERATION || term_is_computed(part);
        Operand operand = draft_operand(
            draft, part, asks ? place_type(draft, blueprint, operands.count, expected) : NULL);
        bool is_list = part->kind == TERM_REST && operand.datum.kind == DATUM_LIST;
        for (size_t j = 0; j < (is_list ? operand.datum.list.count : 1); j++) {
            Operand *added = &operands.items[operands.count];
            *added = is_list ? (Operand){part, datum_value(operand.datum.list.items[j])} : operand;
            blueprint->operands[operands.count++] = draft_settled(draft, added);
        }
    }
    return operands;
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

static const char *evaluate_word(Draft *draft, const Term *term) {
    Datum word = evaluate(draft->environment, term, 0);
    if (word.kind == DATUM_STRING)
        return arena_strndup(draft->arena, word.string.bytes, word.string.length);
    draft_fail(draft, word.kind <= DATUM_NIL ? BUILD_UNDEFINED : BUILD_ERROR, term->span,
               "expected an opcode or a predicate here, not %s",
               datum_text(draft->environment, word));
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

static void read_head(Draft *draft, const Term *term, IrBlueprint *b) {
    const Operation *operation = term->operation;
    *b = (IrBlueprint){operation->opcode, operation->flags, operation->qualifier,
                       .address_space = -1};
    if (operation->opcode_term) {
        const char *name = evaluate_word(draft, operation->opcode_term);
        if (!(b->opcode = ir_opcode_named(name)) || ir_opcode_is_call(b->opcode))
            draft_fail(draft, BUILD_ERROR, operation->opcode_term->span,
                       "'%s' cannot be built from a name", name);
    }
    if (operation->qualifier_term)
        b->qualifier =
            ir_qualifier_named(b->opcode, evaluate_word(draft, operation->qualifier_term));
    const Details *details = operation->details;
    // A rule's call becomes an invoke when it replaces one.
    if (b->opcode == IR_INVOKE && draft->environment->root)
        b->opcode = IR_CALL;
    if (!details)
        return;
    b->ordering = details->ordering;
    b->failure_ordering = details->failure_ordering;
    b->sync_scope = details->sync_scope;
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
    if (ir_type_is_chosen(b->opcode))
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
    bool is_call = ir_opcode_is_call(blueprint.opcode);
    if (is_call)
        draft_call(draft, term, &blueprint, expected);
    else
        fill_blueprint(draft, term, &blueprint, expected);
    // So that a rule written for typed pointers works on opaque ones.
    if (!draft_failed(draft) && blueprint.opcode == IR_BITCAST && blueprint.count == 1 &&
        ir_type_of(blueprint.operands[0]) == blueprint.type)
        return blueprint.operands[0];
    IrValue instruction = draft_create(draft, &blueprint, term->span);
    if (!instruction)
        return NULL;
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
