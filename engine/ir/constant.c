#include "ir/constant.h"

#include "ir/expression.h"
#include "ir/mutate.h"

#include <llvm-c/Core.h>

bool ir_constant_index(IrValue value, uint64_t *index) {
    Bits bits;
    if (!ir_constant_bits(value, &bits) || bits.width - bits_leading_zeros(bits) > 64)
        return false;
    *index = bits_low_word(bits);
    return true;
}

bool ir_is_zero(IrValue value) {
    return LLVMIsNull(value);
}

bool ir_is_undef(IrValue value) {
    return LLVMIsUndef(value) && !LLVMIsPoison(value);
}

bool ir_is_poison(IrValue value) {
    return LLVMIsPoison(value);
}

IrValue ir_small_int(IrType type, int64_t value) {
    Arena arena = {0};
    IrValue constant = ir_int_constant(type, bits_from_int(&arena, ir_type_width(type), value));
    arena_free(&arena);
    return constant;
}

IrValue ir_undef(IrType type) {
    return LLVMGetUndef(type);
}

IrValue ir_poison(IrType type) {
    return LLVMGetPoison(type);
}

IrValue ir_string_constant(IrContext context, Slice bytes, bool add_nul) {
    return LLVMConstStringInContext(context, bytes.bytes, (unsigned)bytes.length, !add_nul);
}

IrValue ir_aggregate(IrType type, IrValue *members, size_t count) {
    if (!ir_type_is_data(type) || ir_type_is_scalable(type) || ir_type_length(type) != count)
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!ir_is_constant(members[i]) || ir_type_of(members[i]) != ir_type_member(type, i))
            return NULL;
    switch (ir_type_kind(type)) {
    case IR_TYPE_VECTOR: return LLVMConstVector(members, (unsigned)count);
    case IR_TYPE_ARRAY: return LLVMConstArray(ir_type_element(type), members, (unsigned)count);
    case IR_TYPE_STRUCT: return LLVMConstNamedStruct(type, members, (unsigned)count);
    default: return NULL;
    }
}

IrValue ir_constant_bitcast(IrValue constant, IrType type) {
    return LLVMConstBitCast(constant, type);
}

IrValue ir_constant_pointer_cast(IrValue constant, IrType type) {
    return LLVMConstPointerCast(constant, type);
}

IrValue ir_kept_alive(IrValue value) {
    if (LLVMIsAConstantArray(value))
        LLVMConstStructInContext(ir_context_of(value), &value, 1, false);
    return value;
}

bool ir_read_expression(IrValue value, Arena *arena, IrBlueprint *blueprint) {
    if (!ir_constant_opcode(value))
        return false;
    IrValue instruction = ir_expression_as_instruction(value);
    size_t count = ir_operand_count(instruction);
    *blueprint = (IrBlueprint){ir_opcode(instruction),
                               ir_flags(instruction),
                               ir_qualifier(instruction),
                               ir_subject_type(instruction),
                               ARENA_ARRAY(arena, IrValue, count),
                               count};
    for (size_t i = 0; i < count; i++)
        blueprint->operands[i] = ir_operand(instruction, i);
    ir_delete(instruction);
    return true;
}

IrSpecial ir_special_named(const char *name) {
    static const char *const names[] = {[IR_DSO_LOCAL_EQUIVALENT] = "dso_local_equivalent",
                                        [IR_NO_CFI] = "no_cfi",
                                        [IR_PTRAUTH] = "ptrauth",
                                        [IR_BLOCKADDRESS] = "blockaddress"};
    for (size_t special = IR_NOT_SPECIAL + 1; special < COUNT_OF(names); special++)
        if (string_is(names[special], name))
            return (IrSpecial)special;
    return IR_NOT_SPECIAL;
}

IrType ir_special_operand_type(IrContext context, IrSpecial special, size_t index) {
    if (special != IR_PTRAUTH || !index)
        return NULL;
    return index <= 2 ? ir_integer_type(context, 32 * index) : ir_pointer_type(context, NULL, 0);
}
