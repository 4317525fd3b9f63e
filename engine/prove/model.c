#include "prove/model.h"

#include <inttypes.h>

bool model_says(Query *query, Formula truth) {
    const char *value = query_value(query, truth);
    return value && string_is(value, "true");
}

Bits model_bits(Query *query, Formula bits, unsigned width) {
    Arena *arena = query->encoder->arena;
    const char *value = query_value(query, bits);
    if (!value || value[0] != '#')
        return bits_from_int(arena, width, 0);
    return bits_resize(arena, bits_parse(arena, slice_of(value + 2), value[1] == 'x' ? 16 : 2),
                       width, false);
}

static IrValue lane_constant(Query *query, Symbol lane, IrType type) {
    if (model_says(query, lane.absent))
        return ir_poison(type);
    if (lane.object)
        return ir_zero(type);
    return (lane.format ? ir_float_from_bits
                        : ir_int_constant)(type, model_bits(query, lane.bits, lane.width));
}

static IrValue constant_from(Query *query, const Symbol *lanes, size_t count, IrType type) {
    if (ir_type_kind(type) == IR_TYPE_STRUCT) {
        IrValue members[] = {
            constant_from(query, lanes, count / 2, ir_type_member(type, 0)),
            constant_from(query, lanes + count / 2, count / 2, ir_type_member(type, 1))};
        return ir_aggregate(type, members, COUNT_OF(members));
    }
    if (ir_type_kind(type) != IR_TYPE_VECTOR || ir_type_is_scalable(type))
        return lane_constant(query, lanes[0], type);
    IrValue *elements = ARENA_ARRAY(query->encoder->arena, IrValue, ir_type_length(type));
    for (size_t i = 0; i < ir_type_length(type); i++)
        elements[i] = lane_constant(query, lanes[i < count ? i : 0], ir_type_scalar(type));
    return ir_aggregate(type, elements, ir_type_length(type));
}

IrValue model_constant(Query *query, const Value *value) {
    return constant_from(query, value->lanes, value->count, value->type);
}

static const char *pointer_text(Query *query, Symbol lane) {
    Encoder *encoder = query->encoder;
    if (model_says(query, lane.absent))
        return "poison";
    uint64_t object = bits_low_word(model_bits(query, lane.object, OBJECT_BITS));
    return SMT("0x%" PRIx64 "%s", bits_low_word(model_bits(query, lane.bits, lane.width)),
               object ? SMT(" in object %" PRIu64, object) : "");
}

const char *model_text(Query *query, const Value *value) {
    Encoder *encoder = query->encoder;
    if (value->lanes[0].object) {
        Text lanes = {0};
        for (size_t i = 0; i < value->count; i++)
            text_add_listed(&lanes, pointer_text(query, value->lanes[i]));
        return SMT("%s %s", ir_type_text(value->type, encoder->arena),
                   text_move_to(encoder->arena, &lanes));
    }
    IrValue constant = model_constant(query, value);
    bool says_its_type = ir_is_poison(constant) || ir_type_is_integer(value->type, 1);
    const char *text =
        ir_operand_text(encoder->environment->module, constant, !says_its_type, encoder->arena);
    double number;
    bool is_in_hex = strstr(text, " 0x") && ir_constant_double(constant, &number);
    return is_in_hex ? SMT("%s (%g)", text, number) : text;
}
