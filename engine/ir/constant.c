#include "ir/constant.h"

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
