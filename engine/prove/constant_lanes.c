// The builtins on constant vectors, and arithmetic lane by lane.
#include "prove/encoder.h"

typedef struct LaneCursor {
    size_t index;
    IrType type; // of the first vector that the expression met
} LaneCursor;

const Value *value_of_quantity(Encoder *encoder, Quantity constant) {
    if (constant.value)
        return constant.value;
    return constant.symbol.bits
               ? value_splat(encoder, ir_type_of(constant.datum.value), constant.symbol)
               : value_of_constant(encoder, constant.datum.value);
}

// The type that as_lane gives a number.
static IrType type_as_lane(Encoder *encoder, Quantity number, IrType otherwise) {
    Datum datum = datum_unwrapped(number.datum);
    if (datum.kind == DATUM_NUMBER ||
        (datum.kind == DATUM_REAL && ir_type_kind(otherwise) == IR_TYPE_FLOAT))
        return ir_type_width(otherwise) ? otherwise : NULL;
    if (datum.kind == DATUM_FLOAT)
        return ir_type_of(datum.value);
    return datum.kind == DATUM_INTEGER || datum.kind == DATUM_BOOLEAN
               ? datum_type_of(encoder->environment, datum)
               : NULL;
}

static Quantity as_lane(Encoder *encoder, Quantity number, IrType otherwise) {
    IrType type = type_as_lane(encoder, number, otherwise);
    return type ? unknown_number(encoder, as_operand(encoder, number, type)) : known(UNDEFINED);
}

static Value *vector_like(Encoder *encoder, IrType lane, size_t count) {
    return value_new(encoder, ir_vector_type(ir_type_scalar(lane), count, false));
}

static Quantity this_lane(Encoder *encoder, Quantity vector, const Value *value) {
    LaneCursor *cursor = encoder->cursor;
    cursor->type = cursor->type ? cursor->type : value->type;
    if (ir_type_length(cursor->type) != value->count)
        return known(UNDEFINED);
    if (!is_known(vector))
        return unknown_number(encoder, value->lanes[cursor->index]);
    return known(datum_value(ir_constant_element(vector.datum.value, cursor->index)));
}

static Quantity picked_lanes(Encoder *encoder, const Value *vector, const Value *mask) {
    if (mask->lanes[0].format)
        return known(UNDEFINED);
    Value *result = vector_like(encoder, vector->type, mask->count);
    Formula is_past = "false";
    for (size_t i = 0; i < result->count; i++) {
        Formula is_named = mask->lanes[i].absent;
        for (size_t j = 0; j < vector->count; j++)
            is_named = either(encoder, is_named, is_number(encoder, mask->lanes[i], j));
        is_past = either(encoder, is_past, negation(encoder, is_named));
        result->lanes[i] = lane_named(encoder, vector, NULL, mask->lanes[i], result->lanes[i]);
    }
    add_paths(encoder, result, vector);
    result->repeats_lanes = true;
    return also_undefined(encoder, unknown_constant(encoder, result), is_past);
}

static Quantity joined(Encoder *encoder, const Value *first, const Value *second) {
    if (ir_type_scalar(first->type) != ir_type_scalar(second->type))
        return known(UNDEFINED);
    Value *result = vector_like(encoder, first->type, first->count + second->count);
    for (size_t i = 0; i < result->count; i++)
        result->lanes[i] = i < first->count ? first->lanes[i] : second->lanes[i - first->count];
    add_paths(encoder, result, first);
    add_paths(encoder, result, second);
    return unknown_constant(encoder, result);
}

// An undef lane counts as missing too, though it has some value.
static Formula has_missing_lane(Encoder *encoder, const Value *vector) {
    Formula is_missing = "false";
    for (size_t i = 0; i < vector->count; i++)
        is_missing = either(encoder, is_missing, vector->lanes[i].absent);
    for (size_t i = 0; i < origin_count(encoder); i++) {
        if (!vector->paths[i])
            continue;
        Formula has_undef = named_unknown(encoder, SMT("origin %zu has undef", i), 0);
        trust_only(encoder, negation(encoder, has_undef), "it depends on which lanes are undef");
        is_missing = either(encoder, is_missing, has_undef);
    }
    return is_missing;
}

static Quantity filled(Encoder *encoder, const Value *vector, Quantity filler) {
    Value *result = value_new(encoder, vector->type);
    IrType type = ir_type_scalar(vector->type);
    bool fits = type_as_lane(encoder, filler, type) == type;
    Symbol lane = fits ? as_operand(encoder, filler, type) : result->lanes[0];
    Formula undefined = both(encoder, lane.absent, has_missing_lane(encoder, vector));
    lane.absent = "false";
    for (size_t i = 0; i < result->count; i++) {
        result->lanes[i] = either_lane(encoder, vector->lanes[i].absent, lane, vector->lanes[i]);
        result->lanes[i].absent = "false";
    }
    add_paths(encoder, result, vector);
    return also_undefined(encoder, unknown_constant(encoder, result), undefined);
}

static Formula is_splat(Encoder *encoder, const Value *vector) {
    Formula holds = negation(encoder, has_missing_lane(encoder, vector));
    for (size_t i = 1; i < vector->count; i++)
        holds = both(encoder, holds, have_same_bits(encoder, vector->lanes[0], vector->lanes[i]));
    return holds;
}

static Formula is_in_order(Encoder *encoder, const Value *mask, IrType shuffled, bool is_backward) {
    if (ir_type_kind(shuffled) != IR_TYPE_VECTOR || ir_type_length(shuffled) != mask->count)
        return "false";
    Formula holds = "true";
    for (size_t i = 0; i < mask->count; i++) {
        Symbol lane = mask->lanes[i];
        holds = both(encoder, holds,
                     either(encoder, lane.absent,
                            lane.format
                                ? "false"
                                : is_number(encoder, lane, is_backward ? mask->count - 1 - i : i)));
    }
    return holds;
}

static Quantity lane_by_index(Encoder *encoder, const Value *vector, Quantity index) {
    index = unwrapped(encoder, index);
    if (index.datum.kind < DATUM_BOOLEAN || index.datum.kind > DATUM_INTEGER)
        return known(UNDEFINED);
    Symbol place = symbol_of(encoder, index);
    if (place.is_exact)
        place.absent = is_negative(encoder, place);
    return unknown_number(encoder, lane_named(encoder, vector, NULL, place,
                                              lane_of(encoder, vector->type, NULL, "true")));
}

Quantity encode_lane_builtin(Encoder *encoder, const Term *call, Quantity *arguments) {
    const Value *vectors[2] = {0};
    for (size_t i = 0; i < call->count; i++) {
        if (builtin_parameter(call->builtin, i) != 'c')
            continue;
        if (arguments[i].is_open)
            return unmodelled(encoder, call);
        if (!datum_has_lanes(arguments[i].datum))
            return known(UNDEFINED);
        vectors[i] = value_of_quantity(encoder, arguments[i]);
    }
    if (!vectors[0] || encoder->obstacle)
        return unmodelled(encoder, call);
    IrType shuffled;
    switch (call->builtin->id) {
    case BUILTIN_THIS_LANE: return this_lane(encoder, arguments[0], vectors[0]);
    case BUILTIN_LANE: return lane_by_index(encoder, vectors[0], arguments[1]);
    case BUILTIN_PERMUTE:
        return vectors[1] ? picked_lanes(encoder, vectors[0], vectors[1]) : known(UNDEFINED);
    case BUILTIN_CONCAT:
        return vectors[1] ? joined(encoder, vectors[0], vectors[1]) : known(UNDEFINED);
    case BUILTIN_FILL_POISON:
        rest_on_no_undef_in(encoder, vectors[0]);
        return filled(encoder, vectors[0], arguments[1]);
    case BUILTIN_HAS_POISON:
        return unknown_truth(encoder, has_missing_lane(encoder, vectors[0]), "false");
    case BUILTIN_IS_SPLAT: return unknown_truth(encoder, is_splat(encoder, vectors[0]), "false");
    case BUILTIN_IS_IDENTITY:
    case BUILTIN_IS_REVERSE:
        shuffled = datum_type_of(encoder->environment, arguments[1].datum);
        return shuffled ? unknown_truth(encoder,
                                        is_in_order(encoder, vectors[0], shuffled,
                                                    call->builtin->id == BUILTIN_IS_REVERSE),
                                        "false")
                        : known(UNDEFINED);
    default: return unmodelled(encoder, call);
    }
}

static Quantity in_all_lanes(Encoder *encoder, const Term *condition, LaneCursor *cursor) {
    Formula holds = "true", undefined = "false";
    do {
        Quantity lane = encode_expression(encoder, condition, 0);
        undefined = either(encoder, undefined, both(encoder, holds, lane.undefined));
        holds = both(encoder, holds, is_true(encoder, lane));
    } while (!string_is(holds, "false") && cursor->type &&
             ++cursor->index < ir_type_length(cursor->type));
    return unknown_truth(encoder, holds, undefined);
}

// The arms of an outermost `if` become lanes first, so that `if($m ult 2, $m, 0)` splits no sample.
static Quantity encode_as_lane(Encoder *encoder, const Term *term, unsigned width) {
    const LaneCursor *cursor = encoder->cursor;
    if (term_calls(term, BUILTIN_IF) && !term->type) {
        Quantity condition = encode_expression(encoder, term->parts[0], 0);
        Formula truth = is_true(encoder, condition);
        if (cursor->type && !word_in(truth, "true false")) {
            Quantity first = encode_as_lane(encoder, term->parts[1], width);
            return also_undefined(encoder,
                                  either_quantity(encoder, truth, first,
                                                  encode_as_lane(encoder, term->parts[2], width)),
                                  condition.undefined);
        }
    }
    Quantity number = encode_expression(encoder, term, width);
    if (!cursor->type)
        return number;
    bool takes_width = width && ir_scalar_kind(cursor->type) == IR_TYPE_INTEGER;
    return as_lane(encoder, number,
                   takes_width ? ir_integer_type(encoder->environment->context, width)
                               : ir_type_scalar(cursor->type));
}

static Quantity for_each_lane(Encoder *encoder, const Term *term, LaneCursor *cursor,
                              unsigned width) {
    Quantity lane = encode_as_lane(encoder, term, width);
    if (!cursor->type || !lane.datum.kind)
        return lane;
    IrType type = type_as_lane(encoder, lane, NULL);
    Value *result = vector_like(encoder, type, ir_type_length(cursor->type));
    Formula undefined = "false";
    for (; cursor->index < result->count; cursor->index++) {
        lane = cursor->index ? encode_as_lane(encoder, term, width) : lane;
        if (!lane.datum.kind || type_as_lane(encoder, lane, NULL) != type)
            return known(UNDEFINED);
        result->lanes[cursor->index] = lane.symbol;
        undefined = either(encoder, undefined, lane.undefined);
    }
    return also_undefined(encoder, unknown_constant(encoder, result), undefined);
}

Quantity encode_lane_loop(Encoder *encoder, const Term *call, unsigned place_width) {
    LaneCursor cursor = {0}, *outer = encoder->cursor;
    encoder->cursor = &cursor;
    Quantity result = call->builtin->id == BUILTIN_ALL_LANES
                          ? in_all_lanes(encoder, call->parts[0], &cursor)
                          : for_each_lane(encoder, call->parts[0], &cursor, place_width);
    encoder->cursor = outer;
    return result;
}
