// Takes an instruction to the file that knows its meaning, lane by lane where it works so.
#include "prove/encoder.h"

Formula flag_of(const Formula *flags, IrFlags flag) {
    return flags && flags[__builtin_ctz(flag)] ? flags[__builtin_ctz(flag)] : "false";
}

IrFlags modelled_flags(IrOpcode opcode, IrType type) {
    IrFlags flags =
        IR_NUW | IR_NSW | IR_EXACT | IR_DISJOINT | IR_NNEG | IR_SAMESIGN | IR_INBOUNDS | IR_NUSW;
    if (opcode == IR_FCMP || ir_scalar_kind(type) == IR_TYPE_FLOAT)
        flags |= IR_NNAN | IR_NINF | (opcode == IR_FCMP ? 0 : IR_NSZ);
    return flags & ir_opcode_flags(opcode);
}

static Symbol frozen(Encoder *encoder, Symbol a) {
    if (string_is(a.absent, "false"))
        return a;
    distrust_if_pinned(encoder, a.absent);
    Symbol any = a;
    any.bits = choose(encoder, a.width);
    any.number = NULL;
    any.object = a.object ? choose(encoder, OBJECT_BITS) : NULL;
    Symbol result = either_lane(encoder, a.absent, any, a);
    result.absent = "false";
    return result;
}

static Symbol selected(Encoder *encoder, const Instruction *instruction, const Symbol *operands) {
    Symbol result = either_lane(encoder, is_set(encoder, operands[0]), operands[1], operands[2]);
    result.absent = either(encoder, operands[0].absent, result.absent);
    return with_fast_math(encoder, instruction->flags, result, NULL, 0);
}

static Symbol encode_lane(Encoder *encoder, const Instruction *instruction,
                          const Symbol *operands) {
    IrOpcode opcode = instruction->opcode;
    if (instruction->intrinsic && instruction->intrinsic->theory == OF_FLOATS)
        return float_intrinsic(encoder, instruction->intrinsic->name, instruction->flags, operands);
    if (instruction->intrinsic)
        return integer_intrinsic(encoder, instruction->intrinsic->name, operands,
                                 ir_type_width(instruction->type));
    switch (opcode) {
    case IR_FREEZE: return frozen(encoder, operands[0]);
    case IR_SELECT: return selected(encoder, instruction, operands);
    case IR_PHI: return with_fast_math(encoder, instruction->flags, operands[0], NULL, 0);
    case IR_GEP: return encode_address(encoder, instruction, operands);
    case IR_ICMP:
        return compare_operation(encoder, instruction->predicate, instruction->flags, operands[0],
                                 operands[1]);
    case IR_TRUNC:
    case IR_ZEXT:
    case IR_SEXT:
        return cast_operation(encoder, opcode, instruction->flags, operands[0],
                              ir_type_width(instruction->type));
    case IR_PTRTOINT:
    case IR_PTRTOADDR:
    case IR_INTTOPTR:
    case IR_ADDRSPACECAST: return pointer_cast(encoder, instruction, operands[0]);
    default: break;
    }
    if (operands[0].format || ir_scalar_kind(instruction->type) == IR_TYPE_FLOAT)
        return float_instruction(encoder, instruction, operands);
    if (!ir_opcode_is_binary(opcode))
        return obstruct(encoder, OUT_OF_SCOPE, "the prover does not know '%s'",
                        ir_opcode_name(opcode));
    return binary_operation(encoder, opcode, instruction->flags, operands[0], operands[1],
                            encoder->fails);
}

static void encode_lanes(Encoder *encoder, const Instruction *instruction, Value *result) {
    bool gives_pair = instruction->intrinsic && instruction->intrinsic->signature[0] == 'P';
    size_t count = gives_pair ? result->count / 2 : result->count;
    Symbol *operands = ARENA_ARRAY(encoder->arena, Symbol, instruction->count);
    for (size_t i = 0; i < count && !encoder->obstacle; i++) {
        for (size_t j = 0; j < instruction->count; j++)
            operands[j] = lane_at(instruction->operands[j], i);
        encoder->lane = i;
        Symbol lane = result->lanes[i] = encode_lane(encoder, instruction, operands);
        if (gives_pair) {
            result->lanes[i] = (Symbol){bits_at(encoder, lane.bits, 0, lane.width - 1),
                                        lane.width - 1, false, lane.absent};
            result->lanes[count + i] =
                (Symbol){bits_at(encoder, lane.bits, lane.width - 1, 1), 1, false, lane.absent};
        }
    }
}

static void encode_by_kind(Encoder *encoder, const Instruction *instruction, Value *result) {
    Theory theory = instruction->intrinsic ? instruction->intrinsic->theory : OF_INTEGERS;
    switch (instruction->opcode) {
    case IR_LOAD: encode_load(encoder, instruction, result); break;
    case IR_STORE: encode_store(encoder, instruction); break;
    case IR_BITCAST: encode_bitcast(encoder, instruction->operands[0], result); break;
    case IR_EXTRACTELEMENT:
    case IR_INSERTELEMENT:
    case IR_SHUFFLEVECTOR: encode_lane_motion(encoder, instruction, result); break;
    case IR_EXTRACTVALUE:
        for (size_t i = 0; i < result->count; i++)
            result->lanes[i] =
                lane_at(instruction->operands[0], instruction->member * result->count + i);
        break;
    default:
        if (theory == OF_MEMORY)
            encode_load(encoder, instruction, result);
        else if (theory == OF_VECTORS)
            result->lanes[0] = encode_reduction(encoder, instruction);
        else
            encode_lanes(encoder, instruction, result);
    }
}

const Value *encode_instruction(Encoder *encoder, const Instruction *instruction) {
    Value *result = value_new(encoder, instruction->type);
    for (size_t i = 0; instruction->intrinsic && i < instruction->count && !encoder->obstacle; i++)
        if (strchr("bi", instruction->intrinsic->signature[i + 1]))
            demand(encoder, negation(encoder, instruction->operands[i]->lanes[0].absent),
                   "an immediate argument is poison");
    encoder->lane = 0;
    if (!encoder->obstacle)
        encode_by_kind(encoder, instruction, result);
    count_paths(encoder, instruction, result);
    return result;
}
