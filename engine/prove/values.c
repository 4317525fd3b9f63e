// The values of the IR, lane by lane, and when one may stand for another.
#include "ir/floats.h"
#include "prove/encoder.h"

unsigned lane_width(Encoder *encoder, IrType type) {
    IrLayout layout;
    if (ir_scalar_kind(type) == IR_TYPE_POINTER &&
        ir_type_layout(encoder->environment->module, ir_type_scalar(type), &layout))
        return 8 * (unsigned)layout.store_size;
    IrPrimitive format = ir_type_primitive(ir_type_scalar(type));
    if (format == IR_X86_FP80 || format == IR_PPC_FP128)
        return obstruct(encoder, OUT_OF_SCOPE, "it has floats of the type %s",
                        ir_primitive_name(format))
            .width;
    if (!ir_type_width(type))
        return obstruct(encoder, OUT_OF_SCOPE, "it has aggregates or metadata").width;
    if (ir_type_width(type) > 2 * WIDEST_PROVED)
        return obstruct(encoder, OUT_OF_SCOPE, "its integers are too wide").width;
    return ir_type_width(type);
}

Symbol lane_of(Encoder *encoder, IrType type, Formula bits, Formula absent) {
    Symbol lane = {bits, lane_width(encoder, type), false, absent};
    lane.bits = bits ? define_bits(encoder, lane.width, bits) : small(encoder, lane.width, 0);
    if (ir_scalar_kind(type) == IR_TYPE_FLOAT)
        lane.format = ir_type_primitive(ir_type_scalar(type));
    if (ir_scalar_kind(type) == IR_TYPE_POINTER)
        lane.object = small(encoder, OBJECT_BITS, 0);
    lane.may_be_at_zero = lane.object && ir_type_address_space(type);
    return lane;
}

static size_t lane_count(Encoder *encoder, IrType type) {
    if (ir_type_kind(type) != IR_TYPE_VECTOR)
        return 1;
    if (encoder->shared_lanes)
        return encoder->shared_lanes;
    if (ir_type_is_scalable(type) || ir_type_length(type) > 4 * LONGEST_PROVED)
        return obstruct(encoder, OUT_OF_SCOPE, "its vectors are scalable or too long").width;
    return ir_type_length(type);
}

Value *value_new(Encoder *encoder, IrType type) {
    bool is_pair = ir_type_kind(type) == IR_TYPE_STRUCT && ir_type_length(type) == 2;
    size_t members = is_pair ? 2 : ir_type_kind(type) != IR_TYPE_VOID;
    size_t each = lane_count(encoder, is_pair ? ir_type_member(type, 0) : type);
    Value *value = ARENA_NEW(encoder->arena, Value);
    *value = (Value){type, ARENA_ARRAY(encoder->arena, Symbol, members * each), members * each,
                     ARENA_ARRAY(encoder->arena, uint8_t, origin_count(encoder))};
    if (is_pair && ir_type_member(type, 1) !=
                       ir_type_with_element(ir_type_member(type, 0),
                                            ir_integer_type(encoder->environment->context, 1)))
        obstruct(encoder, OUT_OF_SCOPE, "it has aggregates");
    for (size_t i = 0; i < value->count; i++)
        value->lanes[i] =
            lane_of(encoder, is_pair ? ir_type_member(type, i / each) : type, NULL, "true");
    return value;
}

Value *value_splat(Encoder *encoder, IrType type, Symbol lane) {
    Value *value = value_new(encoder, type);
    for (size_t i = 0; i < value->count; i++)
        value->lanes[i] = lane;
    return value;
}

Symbol fresh_lane(Encoder *encoder, IrType type, bool may_be_poison) {
    Symbol lane = lane_of(encoder, type, fresh_bits(encoder, lane_width(encoder, type)),
                          may_be_poison ? fresh_truth(encoder) : "false");
    if (lane.object)
        lane.object = fresh_bits(encoder, OBJECT_BITS);
    if (lane.format) {
        prefer(encoder, negation(encoder, is_nan(encoder, lane)));
        prefer(encoder, negation(encoder, is_signaling(encoder, lane)));
    }
    return lane;
}

const Value *value_of_constant(Encoder *encoder, IrValue constant) {
    Value *value = value_new(encoder, ir_type_of(constant));
    bool is_whole = ir_type_kind(value->type) != IR_TYPE_VECTOR || ir_is_poison(constant) ||
                    ir_is_undef(constant) || ir_scalar_constant(constant);
    for (size_t i = 0; i < value->count; i++) {
        IrValue element = is_whole ? constant : ir_constant_element(constant, i);
        Symbol *lane = &value->lanes[i];
        Bits bits;
        if (element && (ir_is_poison(element) || (encoder->in_mask && ir_is_undef(element))))
            continue;
        lane->absent = "false";
        if (element && ir_is_undef(element)) {
            encoder->lane = i;
            lane->bits = choose_undef(encoder, lane->width);
            value->holds_undef = true;
        } else if (element && ir_scalar_float(element)) {
            lane->bits = literal(encoder, ir_float_bits(ir_scalar_float(element), encoder->arena));
        } else if (element && ir_constant_bits(element, &bits)) {
            lane->bits = literal(encoder, bits);
        } else if (!element || !ir_is_zero(element)) {
            obstruct(encoder, OUT_OF_SCOPE, "it has strings, globals or constant expressions");
        }
    }
    return value;
}

Symbol lane_at(const Value *value, size_t index) {
    return value->lanes[index < value->count ? index : 0];
}

Symbol either_lane(Encoder *encoder, Formula condition, Symbol a, Symbol b) {
    if (string_is(condition, "true") || string_is(condition, "false"))
        return condition[0] == 't' ? a : b;
    Symbol lane = a;
    lane.bits = if_else(encoder, condition, a.width, a.bits, b.bits);
    lane.absent = if_else(encoder, condition, 0, a.absent, b.absent);
    if (a.number || b.number)
        lane.number = either_number(encoder, condition, a, b);
    if (a.object && b.object)
        lane.object = if_else(encoder, condition, OBJECT_BITS, a.object, b.object);
    return lane;
}

Formula have_same_bits(Encoder *encoder, Symbol a, Symbol b) {
    Formula same = equal(encoder, a.bits, b.bits);
    if ((!a.number && !b.number) || string_is(same, "true"))
        return same;
    return both(encoder, equal(encoder, float_number(encoder, a), float_number(encoder, b)),
                either(encoder, negation(encoder, is_nan(encoder, a)), same));
}

// A pointer that is based on no object can do nothing that another with its address cannot.
Formula lane_refines(Encoder *encoder, Symbol source, Symbol target) {
    Formula same = have_same_bits(encoder, source, target);
    if (source.object && target.object && !string_is(source.object, target.object))
        same = both(encoder, same,
                    either(encoder, equal(encoder, source.object, small(encoder, OBJECT_BITS, 0)),
                           equal(encoder, source.object, target.object)));
    if (string_is(source.absent, target.absent))
        return either(encoder, source.absent, same);
    return either(encoder, source.absent, both(encoder, negation(encoder, target.absent), same));
}
