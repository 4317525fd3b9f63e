// Builtins on constant vectors, such as the masks of shuffles, and arithmetic lane by lane.
#include "eval/builtins.h"
#include "eval/floats.h"

enum { MOST_LANES = 1 << 16 };

#define VECTOR(index) (call->arguments[index].value)

static bool is_missing(IrValue lane) {
    return ir_is_undef(lane) || ir_is_poison(lane);
}

static size_t length_of(IrValue vector) {
    return ir_type_length(ir_type_of(vector));
}

static IrType lane_type(IrValue vector) {
    return ir_type_scalar(ir_type_of(vector));
}

bool datum_has_lanes(Datum datum) {
    if (datum.kind != DATUM_VALUE || ir_value_kind(datum.value) != IR_VALUE_CONSTANT ||
        ir_type_kind(ir_type_of(datum.value)) != IR_TYPE_VECTOR ||
        ir_type_is_scalable(ir_type_of(datum.value)) || length_of(datum.value) > MOST_LANES)
        return false;
    for (size_t i = 0; i < length_of(datum.value); i++) {
        IrValue lane = ir_constant_element(datum.value, i);
        if (!lane || !(is_missing(lane) || ir_scalar_constant(lane)))
            return false;
    }
    return true;
}

// Undefined if a lane is NULL, or they differ in type.
static Datum vector_of(IrValue *lanes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!lanes[i])
            return UNDEFINED;
    IrType type = count ? ir_vector_type(ir_type_of(lanes[0]), count, false) : NULL;
    IrValue vector = type ? ir_aggregate(type, lanes, count) : NULL;
    return vector ? datum_value(vector) : UNDEFINED;
}

// A number without a type of its own gets `type`. NULL if it does not fit, or is no number.
static IrValue as_lane(const Call *call, Datum number, IrType type) {
    number = datum_unwrapped(number);
    if (number.kind == DATUM_FLOAT)
        return number.value;
    if (number.kind == DATUM_INTEGER || number.kind == DATUM_BOOLEAN)
        type = datum_type_of(call->environment, number);
    IrRounding rounding;
    Bits bits;
    if (ir_type_kind(type) == IR_TYPE_FLOAT)
        return datum_to_float(call->arena, number, type, &rounding);
    return ir_type_kind(type) == IR_TYPE_INTEGER &&
                   datum_to_bits(call->arena, number, ir_type_width(type), &bits)
               ? ir_int_constant(type, bits)
               : NULL;
}

static Datum lane_at(IrValue vector, uint64_t index) {
    IrValue lane = index < length_of(vector) ? ir_constant_element(vector, index) : NULL;
    return lane && !is_missing(lane) ? datum_value(lane) : UNDEFINED;
}

static Datum lane(const Call *call) {
    uint64_t index;
    return datum_to_index(call->arguments[1], &index) ? datum_unwrapped(lane_at(VECTOR(0), index))
                                                      : UNDEFINED;
}

static Datum lane_numbers(const Call *call) {
    uint64_t count;
    if (!datum_to_index(call->arguments[0], &count) || count > MOST_LANES)
        return UNDEFINED;
    IrValue *lanes = ARENA_ARRAY(call->arena, IrValue, count);
    for (size_t i = 0; i < count; i++)
        lanes[i] = ir_small_int(ir_integer_type(call->environment->context, 32), (int64_t)i);
    return vector_of(lanes, count);
}

static Datum permute(const Call *call) {
    size_t count = length_of(VECTOR(1));
    IrValue *lanes = ARENA_ARRAY(call->arena, IrValue, count);
    for (size_t i = 0; i < count; i++) {
        IrValue chosen = ir_constant_element(VECTOR(1), i);
        uint64_t index;
        if (is_missing(chosen))
            lanes[i] = (ir_is_undef(chosen) ? ir_undef : ir_poison)(lane_type(VECTOR(0)));
        else if (ir_constant_index(chosen, &index) && index < length_of(VECTOR(0)))
            lanes[i] = ir_constant_element(VECTOR(0), index);
    }
    return vector_of(lanes, count);
}

static Datum concat(const Call *call) {
    size_t first = length_of(VECTOR(0)), count = first + length_of(VECTOR(1));
    IrValue *lanes = ARENA_ARRAY(call->arena, IrValue, count);
    for (size_t i = 0; i < count; i++)
        lanes[i] = ir_constant_element(VECTOR(i >= first), i < first ? i : i - first);
    return vector_of(lanes, count);
}

static Datum fill_poison(const Call *call) {
    size_t count = length_of(VECTOR(0));
    IrValue *lanes = ARENA_ARRAY(call->arena, IrValue, count);
    for (size_t i = 0; i < count; i++)
        if (is_missing(lanes[i] = ir_constant_element(VECTOR(0), i)))
            lanes[i] = as_lane(call, call->arguments[1], lane_type(VECTOR(0)));
    return vector_of(lanes, count);
}

static Datum has_poison(const Call *call) {
    for (size_t i = 0; i < length_of(VECTOR(0)); i++)
        if (is_missing(ir_constant_element(VECTOR(0), i)))
            return datum_boolean(true);
    return datum_boolean(false);
}

static Datum is_splat(const Call *call) {
    return datum_boolean(ir_scalar_constant(VECTOR(0)) != NULL);
}

enum { FORWARD, BACKWARD };

static Datum is_in_order(const Call *call) {
    IrType shuffled = call->arguments[1].type;
    size_t count = length_of(VECTOR(0));
    bool holds = ir_type_kind(shuffled) == IR_TYPE_VECTOR && !ir_type_is_scalable(shuffled) &&
                 ir_type_length(shuffled) == count;
    for (size_t i = 0; holds && i < count; i++) {
        IrValue chosen = ir_constant_element(VECTOR(0), i);
        uint64_t index;
        holds = is_missing(chosen) || (ir_constant_index(chosen, &index) &&
                                       index == (call->code == BACKWARD ? count - 1 - i : i));
    }
    return datum_boolean(holds);
}

const Builtin lane_builtins[] = {
#define LANES(id, ...) {BUILTIN_##id, __VA_ARGS__},
#include "eval/builtins.def"
    {0}};

// One evaluation of an expression for each lane.
struct LaneLoop {
    size_t index;
    IrValue vector; // the first that the expression met, which gives the length
};

static Datum this_lane(const Call *call) {
    struct LaneLoop *loop = call->environment->lanes;
    if (!loop) // a part of the expression is being shown by itself
        return call->arguments[0];
    loop->vector = loop->vector ? loop->vector : VECTOR(0);
    return length_of(VECTOR(0)) == length_of(loop->vector) ? lane_at(VECTOR(0), loop->index)
                                                           : UNDEFINED;
}

static Datum in_lane(const Call *call, struct LaneLoop *loop) {
    struct LaneLoop *outer = call->environment->lanes;
    call->environment->lanes = loop;
    Datum result = evaluate(call->environment, call->term->parts[0], call->width);
    call->environment->lanes = outer;
    return result;
}

static Datum all_lanes(const Call *call) {
    struct LaneLoop loop = {0};
    Datum result;
    do
        result = in_lane(call, &loop);
    while (datum_is_true(result) && loop.vector && ++loop.index < length_of(loop.vector));
    return result.kind ? datum_boolean(datum_is_true(result)) : UNDEFINED;
}

static Datum each_lane(const Call *call) {
    struct LaneLoop loop = {0};
    Datum first = in_lane(call, &loop);
    if (!loop.vector) // a condition led past every vector
        return first;
    IrType type = call->width && ir_type_kind(lane_type(loop.vector)) == IR_TYPE_INTEGER
                      ? ir_integer_type(call->environment->context, call->width)
                      : lane_type(loop.vector);
    IrValue *lanes = ARENA_ARRAY(call->arena, IrValue, length_of(loop.vector));
    lanes[0] = as_lane(call, first, type);
    while (lanes[loop.index] && ++loop.index < length_of(loop.vector))
        lanes[loop.index] = as_lane(call, in_lane(call, &loop), type);
    return vector_of(lanes, length_of(loop.vector));
}

const Builtin this_lane_builtin = {BUILTIN_THIS_LANE, "a lane", "c", 'n', this_lane},
              all_lanes_builtin = {BUILTIN_ALL_LANES, "all lanes", "l", 'b', all_lanes},
              each_lane_builtin = {BUILTIN_EACH_LANE, "each lane", "l", 'c', each_lane};
