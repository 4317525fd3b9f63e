// A pointer is an address, and the object that it is based on. Object 0 is none, as for null.
#include "prove/encoder.h"

typedef struct Extent {
    Formula start, end;
} Extent;

// An object does not wrap around, and takes less than half of the addresses.
static Extent extent_of(Encoder *encoder, Symbol pointer) {
    unsigned width = pointer.width;
    Formula is_none = equal(encoder, pointer.object, small(encoder, OBJECT_BITS, 0)),
            zero = small(encoder, width, 0);
    Formula start =
        applied(encoder, SMT("the start of a %u-bit object", width), pointer.object, width);
    Formula end = applied(encoder, SMT("the end of a %u-bit object", width), pointer.object, width);
    assume(encoder,
           SMT("(and (bvule %s %s) (bvsge (bvsub %s %s) %s))", start, end, end, start, zero));
    if (!pointer.may_be_at_zero)
        assume(encoder, SMT("(distinct %s %s)", start, zero));
    return (Extent){if_else(encoder, is_none, width, zero, start),
                    if_else(encoder, is_none, width, zero, end)};
}

static Formula is_within(Encoder *encoder, Extent extent, Formula address) {
    return SMT("(and (bvule %s %s) (bvule %s %s))", extent.start, address, address, extent.end);
}

Formula can_access(Encoder *encoder, Symbol pointer, uint64_t offset, uint64_t size, bool writes) {
    Extent extent = extent_of(encoder, pointer);
    Formula start = define_bits(
        encoder, pointer.width,
        SMT("(bvadd %s %s)", pointer.bits, small(encoder, pointer.width, (int64_t)offset)));
    Formula fits = SMT("(bvuge (bvsub %s %s) %s)", extent.end, start,
                       small(encoder, pointer.width, (int64_t)size));
    Formula is_allowed =
        SMT("(= %s #b1)", applied(encoder, "whether an object is alive", pointer.object, 1));
    if (writes)
        is_allowed = SMT("(and %s (= %s #b1))", is_allowed,
                         applied(encoder, "whether an object can be written", pointer.object, 1));
    return define_truth(encoder, SMT("(and (not %s) %s %s %s)", pointer.absent,
                                     is_within(encoder, extent, start), fits, is_allowed));
}

Symbol pointer_cast(Encoder *encoder, const Instruction *instruction, Symbol a) {
    unsigned width = lane_width(encoder, instruction->type);
    encoder->asks_pointer_width = true;
    if (instruction->opcode == IR_ADDRSPACECAST) {
        trust_only(encoder, "false", "what 'addrspacecast' computes depends on the target");
        const char *cast = SMT("a cast from address space %u to %u",
                               ir_type_address_space(instruction->operands[0]->type),
                               ir_type_address_space(instruction->type));
        Symbol result =
            lane_of(encoder, instruction->type, applied(encoder, cast, a.bits, width), a.absent);
        result.object = a.object;
        return result;
    }
    Symbol result =
        lane_of(encoder, instruction->type, resized(encoder, a, width, false), a.absent);
    if (instruction->opcode == IR_INTTOPTR)
        result.object = applied(encoder, SMT("the object at a %u-bit address", width), result.bits,
                                OBJECT_BITS);
    return result;
}

static uint64_t offset_of_member(Encoder *encoder, IrType type, uint64_t member) {
    uint64_t offset = 0;
    for (uint64_t i = 0; i <= member; i++) {
        IrLayout layout = {0, 0, 1};
        ir_type_layout(encoder->environment->module, ir_type_member(type, i), &layout);
        if (!ir_type_is_packed(type))
            offset = (offset + layout.alignment - 1) / layout.alignment * layout.alignment;
        offset += i < member ? layout.size : 0;
    }
    return offset;
}

// The bytes that index `place` of a GEP adds; poison where its flags are broken. Steps into
// `*type`.
static Symbol offset_of_index(Encoder *encoder, const Formula *wraps, Symbol index, size_t place,
                              IrType *type, unsigned width) {
    if (place > 1 && ir_type_kind(*type) == IR_TYPE_STRUCT) {
        uint64_t member = 0;
        while (member < ir_type_length(*type) &&
               !string_is(is_number(encoder, index, member), "true"))
            member++;
        if (member == ir_type_length(*type))
            return obstruct(encoder, OUT_OF_SCOPE,
                            "it leaves open which member of a struct it takes");
        uint64_t offset = offset_of_member(encoder, *type, member);
        *type = ir_type_member(*type, member);
        return (Symbol){small(encoder, width, (int64_t)offset), width, false, "false"};
    }
    IrLayout layout;
    *type = place > 1 ? ir_type_member(*type, 0) : *type;
    if (!*type || !ir_type_layout(encoder->environment->module, *type, &layout))
        return obstruct(encoder, OUT_OF_SCOPE, "it indexes a type of no fixed size");
    if (index.width != width)
        index =
            cast_operation(encoder, index.width > width ? IR_TRUNC : IR_SEXT, wraps, index, width);
    Symbol size = {small(encoder, width, (int64_t)layout.size), width, false, "false"};
    return layout.size == 1 ? index
                            : binary_operation(encoder, IR_MUL, wraps, index, size, encoder->fails);
}

Symbol encode_address(Encoder *encoder, const Instruction *instruction, const Symbol *operands) {
    Formula in_bounds = flag_of(instruction->flags, IR_INBOUNDS);
    Formula wraps[IR_FLAG_COUNT] = {
        [IR_NUW_BIT] = flag_of(instruction->flags, IR_NUW),
        [IR_NSW_BIT] = either(encoder, in_bounds, flag_of(instruction->flags, IR_NUSW))};
    Symbol pointer = operands[0], total = {0};
    unsigned width = pointer.width;
    encoder->asks_pointer_width = true;
    bool has_bounds = !string_is(in_bounds, "false");
    Extent extent = has_bounds ? extent_of(encoder, pointer) : (Extent){"", ""};
    Formula stays = is_within(encoder, extent, pointer.bits), moves = "false";
    IrType type = instruction->indexed;
    for (size_t i = 1; i < instruction->count && !encoder->obstacle; i++) {
        Symbol offset = offset_of_index(encoder, wraps, operands[i], i, &type, width),
               before = pointer;
        total = i == 1 ? offset
                       : binary_operation(encoder, IR_ADD, wraps, total, offset, encoder->fails);
        pointer.bits = define_bits(encoder, width, SMT("(bvadd %s %s)", pointer.bits, offset.bits));
        Formula falls = compares(encoder, IR_ULT, pointer, before);
        Formula wrapped = either(encoder, both(encoder, wraps[IR_NUW_BIT], falls),
                                 both(encoder, wraps[IR_NSW_BIT],
                                      SMT("(xor %s %s)", falls, is_negative(encoder, offset))));
        pointer.absent = either(encoder, pointer.absent, either(encoder, total.absent, wrapped));
        moves = either(encoder, moves, is_set(encoder, operands[i]));
        if (has_bounds)
            stays = both(encoder, stays, is_within(encoder, extent, pointer.bits));
    }
    if (has_bounds)
        pointer.absent =
            either(encoder, pointer.absent,
                   both(encoder, in_bounds, both(encoder, moves, negation(encoder, stays))));
    return pointer;
}
