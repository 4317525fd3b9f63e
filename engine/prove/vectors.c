// The instructions that move or combine lanes.
#include "prove/encoder.h"

static Formula is_past(Encoder *encoder, Symbol index, size_t count) {
    if (index.width < 64 && count >> index.width)
        return "false";
    return SMT("(bvuge %s %s)", index.bits, small(encoder, index.width, (int64_t)count));
}

Symbol lane_named(Encoder *encoder, const Value *first, const Value *second, Symbol index,
                  Symbol none) {
    Symbol lane = none;
    for (size_t i = 0; i < first->count * (second ? 2 : 1); i++)
        lane =
            either_lane(encoder, is_number(encoder, index, i),
                        i < first->count ? first->lanes[i] : second->lanes[i - first->count], lane);
    lane.absent = either(encoder, index.absent, lane.absent);
    return lane;
}

void encode_lane_motion(Encoder *encoder, const Instruction *instruction, Value *result) {
    const Value *vector = instruction->operands[0],
                *indices = instruction->operands[instruction->count - 1];
    for (size_t i = 0; i < result->count; i++) {
        Symbol index = lane_at(indices, i), *lane = &result->lanes[i];
        if (instruction->opcode == IR_EXTRACTELEMENT) {
            *lane = lane_named(encoder, vector, NULL, index, *lane);
        } else if (instruction->opcode == IR_SHUFFLEVECTOR) {
            demand(encoder,
                   either(encoder, index.absent,
                          negation(encoder, is_past(encoder, index, 2 * vector->count))),
                   "the mask of a shuffle names a lane that is not there");
            *lane = lane_named(encoder, vector, instruction->operands[1], index, *lane);
        } else {
            *lane = either_lane(encoder, is_number(encoder, index, i),
                                instruction->operands[1]->lanes[0], vector->lanes[i]);
            lane->absent =
                either(encoder, lane->absent,
                       either(encoder, index.absent, is_past(encoder, index, result->count)));
        }
    }
}

// A lane of the result is poison if any lane that it takes a bit from is.
void encode_bitcast(Encoder *encoder, const Value *from, Value *result) {
    unsigned narrow = from->lanes[0].width, wide = result->lanes[0].width;
    if (narrow == wide) {
        for (size_t i = 0; i < result->count; i++) {
            Symbol lane = from->lanes[i];
            lane.number = lane.format == result->lanes[i].format ? lane.number : NULL;
            lane.format = result->lanes[i].format;
            result->lanes[i] = lane;
        }
        return;
    }
    encoder->asks_byte_order = true;
    Formula all = NULL;
    for (size_t i = 0; i < from->count; i++) {
        Formula bits = from->lanes[encoder->is_big_endian ? from->count - 1 - i : i].bits;
        all =
            all ? define_bits(encoder, narrow * (unsigned)(i + 1), SMT("(concat %s %s)", bits, all))
                : bits;
    }
    for (size_t i = 0; i < result->count; i++) {
        Formula poison = "false";
        for (size_t j = i * wide / narrow; j * narrow < (i + 1) * wide; j++)
            poison = either(encoder, poison, from->lanes[j].absent);
        size_t place = encoder->is_big_endian ? result->count - 1 - i : i;
        result->lanes[i] = lane_of(encoder, result->type,
                                   bits_at(encoder, all, (unsigned)place * wide, wide), poison);
    }
}

// Without reassoc, floats are combined in the order of their lanes.
Symbol encode_reduction(Encoder *encoder, const Instruction *instruction) {
    const char *name = strrchr(instruction->intrinsic->name, '.') + 1;
    const Value *vector = instruction->operands[instruction->count - 1];
    IrOpcode opcode = ir_opcode_named(name);
    Symbol pair[2] = {instruction->operands[0]->lanes[0]};
    for (size_t i = instruction->count == 1 && (!pair[0].format || vector->count > 1);
         i < vector->count; i++) {
        pair[1] = vector->lanes[i];
        if (pair[0].format && opcode)
            pair[0] = float_instruction(encoder,
                                        &(Instruction){opcode, .type = instruction->type,
                                                       .flags = instruction->flags, .count = 2},
                                        pair);
        else if (pair[0].format)
            pair[0] = float_intrinsic(encoder, name + 1, instruction->flags, pair);
        else if (opcode)
            pair[0] = binary_operation(encoder, opcode, NULL, pair[0], pair[1], encoder->fails);
        else
            pair[0] = integer_intrinsic(encoder, name, pair, pair[0].width);
    }
    return pair[0];
}
