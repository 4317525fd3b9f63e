#include "ir/value.h"

#include "ir/mutate.h"

#include <llvm-c/Core.h>

IrContext ir_context_of(IrValue value) {
    return LLVMGetTypeContext(LLVMTypeOf(value));
}

bool ir_is_constant(IrValue value) {
    IrValueKind kind = ir_value_kind(value);
    return kind >= IR_VALUE_FUNCTION && kind <= IR_VALUE_CONSTANT;
}

bool ir_is_global(IrValue value) {
    IrValueKind kind = ir_value_kind(value);
    return kind >= IR_VALUE_FUNCTION && kind <= IR_VALUE_ALIAS;
}

Slice ir_name(IrValue value) {
    Slice name;
    name.bytes = LLVMGetValueName2(value, &name.length);
    return name.length ? name : slice_of("");
}

void ir_set_name(IrValue value, Slice name) {
    LLVMSetValueName2(value, name.bytes, name.length);
}

bool ir_has_uses(IrValue value) {
    return ir_first_use(value) != NULL;
}

bool ir_has_one_use(IrValue value) {
    IrUse use = ir_first_use(value);
    return use && !ir_next_use(use);
}

void ir_set_input(IrValue user, size_t index, IrValue value) {
    LLVMSetOperand(user, (unsigned)index, value);
}

void ir_replace_uses(IrValue old_value, IrValue new_value) {
    LLVMReplaceAllUsesWith(old_value, new_value);
}

const char *ir_value_kind_name(IrValueKind kind) {
    static const char *const names[] = {"instruction", "argument", "block",    "function", "global",
                                        "alias",       "constant", "assembly", "metadata"};
    return names[kind];
}
