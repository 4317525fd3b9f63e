// Guards and computed constants, from the leaves up. What is known is left to the engine itself.
#include "prove/encoder.h"

static const Piece *piece_in(const Encoder *encoder, int slot) {
    const Sample *sample = encoder->sample;
    const Variable *variables = encoder->rule->variables.items;
    for (size_t i = 0; variables[slot].repetition && i < encoder->rule->variables.count; i++)
        if (sample->by_slot[i] && variables[i].repetition &&
            variables[i].list == variables[slot].list)
            return sample->by_slot[i];
    return sample->by_slot[slot];
}

static Quantity encode_variable(Encoder *encoder, int slot) {
    if (encoder->bound[slot].undefined)
        return encoder->bound[slot];
    const Piece *piece = piece_in(encoder, slot);
    Quantity quantity = known(encoder->environment->slots[slot]);
    quantity.piece = piece;
    if (!piece ||
        (piece->kind == PIECE_LITERAL && encoder->rule->variables.items[slot].sort != SORT_VALUE))
        return quantity;
    quantity.value = value_of_piece(encoder, piece);
    quantity.is_open = piece->kind == PIECE_INPUT || piece->kind == PIECE_INSTRUCTION;
    if (piece->kind == PIECE_CONSTANT && !piece->may_have_poison)
        quantity.symbol = quantity.value->lanes[0];
    return quantity;
}

static Quantity encode_logic(Encoder *encoder, const Term *call) {
    bool is_and = call->builtin->id == BUILTIN_BOTH;
    Quantity a = encode_expression(encoder, call->parts[0], 0);
    Formula first = is_true(encoder, a), goes_on = is_and ? first : negation(encoder, first);
    if (!a.datum.kind || string_is(goes_on, "false"))
        return unknown_truth(encoder, first, a.undefined);
    Quantity b = encode_expression(encoder, call->parts[1], 0);
    return unknown_truth(encoder, (is_and ? both : either)(encoder, first, is_true(encoder, b)),
                         either(encoder, a.undefined, both(encoder, goes_on, b.undefined)));
}

static Quantity encode_if(Encoder *encoder, const Term *call, unsigned width) {
    Quantity condition = encode_expression(encoder, call->parts[0], 0), result;
    Formula truth = is_true(encoder, condition);
    if (word_in(truth, "true false")) {
        result = encode_expression(encoder, call->parts[truth[0] == 't' ? 1 : 2], width);
    } else {
        Quantity first = encode_expression(encoder, call->parts[1], width);
        result = either_quantity(encoder, truth, first,
                                 encode_expression(encoder, call->parts[2], width));
    }
    return also_undefined(encoder, result, condition.undefined);
}

static Formula are_equal(Encoder *encoder, Quantity a, Quantity b) {
    Quantity same = also_undefined(encoder, encode_equality(encoder, a, b), b.undefined);
    return both(encoder, negation(encoder, same.undefined), is_true(encoder, same));
}

static Quantity encode_lookup(Encoder *encoder, const Term *call, unsigned width) {
    Quantity key = encode_expression(encoder, call->parts[0], 0);
    size_t at = 1;
    while (
        at + 1 < call->count &&
        !decide(encoder, are_equal(encoder, key, encode_expression(encoder, call->parts[at], 0))))
        at += 2;
    if (at == call->count)
        return known(UNDEFINED);
    return also_undefined(
        encoder, encode_expression(encoder, call->parts[at + (at + 1 < call->count)], width),
        key.undefined);
}

static Quantity apply_to_known(Encoder *encoder, const Term *call, const Quantity *arguments,
                               unsigned width) {
    Datum *data = ARENA_ARRAY(encoder->arena, Datum, call->count);
    for (size_t i = 0; i < call->count; i++)
        data[i] = arguments[i].datum;
    IrType asked = IS_ONE_OF(call->builtin, BUILTIN_WIDTH, BUILTIN_SIZE)
                       ? datum_type_of(encoder->environment, data[0])
                       : NULL;
    encoder->asks_pointer_width |= asked && ir_scalar_kind(asked) == IR_TYPE_POINTER;
    return known(builtin_apply(
        &(Call){encoder->environment, encoder->arena, call, call->builtin->code, data, width}));
}

static Quantity apply(Encoder *encoder, const Term *call, Quantity *arguments, unsigned width) {
    const Builtin *builtin = call->builtin;
    if (!call->count || builtin->parameters[0] == 'v' ||
        IS_ONE_OF(builtin, BUILTIN_IS_DECLARED, BUILTIN_COUNT))
        return encode_question(encoder, call, arguments);
    bool are_known = builtin->id != BUILTIN_THIS_LANE;
    for (size_t i = 0; i < call->count; i++)
        are_known &= is_known(arguments[i]) || strchr("ts", builtin_parameter(builtin, i));
    if (are_known)
        return apply_to_known(encoder, call, arguments, width);
    if (builtin->id >= BUILTIN_LANE)
        return encode_lane_builtin(encoder, call, arguments);
    if (builtin->id == BUILTIN_NOT)
        return unknown_truth(encoder, negation(encoder, is_true(encoder, arguments[0])), "false");
    if (builtin->id != BUILTIN_IN)
        return encode_arithmetic(encoder, call, arguments, width);
    Formula is_among = "false";
    for (size_t i = 1; i < call->count; i++)
        is_among = either(encoder, is_among, are_equal(encoder, arguments[0], arguments[i]));
    return unknown_truth(encoder, is_among, "false");
}

static Quantity encode_call(Encoder *encoder, const Term *call, unsigned width) {
    const Builtin *builtin = call->builtin;
    switch (builtin->id) {
    case BUILTIN_BOTH:
    case BUILTIN_EITHER: return encode_logic(encoder, call);
    case BUILTIN_IF: return encode_if(encoder, call, width);
    case BUILTIN_LOOKUP: return encode_lookup(encoder, call, width);
    case BUILTIN_ALL_LANES:
    case BUILTIN_EACH_LANE: return encode_lane_loop(encoder, call, width);
    default: break;
    }
    if (builtin->result == 'b' && !encoder->cursor && asks_about_words(call))
        return guess_about_words(encoder, call);
    Quantity *arguments = ARENA_ARRAY(encoder->arena, Quantity, call->count);
    bool passes_width = builtin->result == 'n' && builtin->parameters[0] == 'n';
    Formula undefined = "false";
    for (size_t i = 0; i < call->count; i++) {
        arguments[i] = encode_expression(encoder, call->parts[i], passes_width ? width : 0);
        if (!arguments[i].datum.kind)
            return known(UNDEFINED);
        undefined = either(encoder, undefined, arguments[i].undefined);
    }
    return also_undefined(encoder, apply(encoder, call, arguments, width), undefined);
}

static Quantity encode_untyped(Encoder *encoder, const Term *term, unsigned width) {
    switch (term->kind) {
    case TERM_VARIABLE: return encode_variable(encoder, term->slot);
    case TERM_BUILTIN: return encode_call(encoder, term, width);
    case TERM_OPTION: return encode_option(encoder, term);
    case TERM_GLOBAL: obstruct(encoder, OUT_OF_SCOPE, "it names a global"); return known(UNDEFINED);
    default: break;
    }
    if (term_is_type(term))
        require_known(encoder, term);
    Term untyped = *term;
    untyped.type = NULL;
    return known(evaluate(encoder->environment, &untyped, width));
}

Quantity encode_expression(Encoder *encoder, const Term *term, unsigned place_width) {
    require_known(encoder, term->type);
    IrType type = term->type ? evaluate_type(encoder->environment, term->type) : NULL;
    if (encoder->obstacle || (term->type && !type))
        return known(UNDEFINED);
    Quantity quantity = encode_untyped(encoder, term, type ? ir_type_width(type) : place_width);
    if (type && is_known(quantity))
        return also_undefined(encoder,
                              known(datum_with_type(encoder->environment, quantity.datum, type)),
                              quantity.undefined);
    bool adapts =
        type && (quantity.datum.kind == DATUM_NUMBER
                     ? ir_type_width(type) != 0
                     : quantity.datum.kind == DATUM_FLOAT && ir_scalar_kind(type) == IR_TYPE_FLOAT);
    return adapts ? unknown_number(encoder, as_operand(encoder, quantity, type)) : quantity;
}

void require_known(Encoder *encoder, const Term *term) {
    if (!term || term->kind == TERM_ANY)
        return;
    if (term_is_type(term) || term->kind == TERM_GLOBAL) {
        for (size_t i = 0; i < term->count; i++)
            require_known(encoder, term->parts[i]);
        return;
    }
    Quantity quantity = encode_expression(encoder, term, 0);
    if (!is_known(quantity) && !quantity.is_open)
        obstruct(encoder, OUT_OF_SCOPE,
                 "it computes a type, a name or an alignment from a constant");
}

Datum stand_in_for(Environment *environment, const Term *call, unsigned place_width) {
    Encoder *encoder = encoder_of(environment);
    Formula decided = map_get(&encoder->decided, call);
    return decided ? datum_boolean(decided[0] == 't')
                   : encode_call(encoder, call, place_width).datum;
}
