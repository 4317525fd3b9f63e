#include "ir/instruction.h"

#include "ir/mutate.h"

#include <llvm-c/Core.h>

bool ir_is_terminator(IrValue value) {
    return ir_opcode_shape(ir_opcode(value)) == IR_SHAPE_TERMINATOR;
}

bool ir_is_valid_alignment(uint64_t alignment) {
    return alignment && !(alignment & (alignment - 1)) && alignment <= 1U << 31;
}

static bool has_alignment(IrValue value) {
    IrValueKind kind = ir_value_kind(value);
    return kind == IR_VALUE_VARIABLE || kind == IR_VALUE_FUNCTION ||
           ir_opcode_shape(ir_opcode(value)) == IR_SHAPE_MEMORY;
}

uint64_t ir_alignment(IrValue value) {
    return has_alignment(value) ? LLVMGetAlignment(value) : 0;
}

void ir_set_alignment(IrValue value, uint64_t alignment) {
    if (has_alignment(value))
        LLVMSetAlignment(value, (unsigned)alignment);
}

IrOrdering ir_failure_ordering(IrValue instruction) {
    return ir_opcode(instruction) == IR_CMPXCHG
               ? (IrOrdering)LLVMGetCmpXchgFailureOrdering(instruction)
               : IR_NOT_ATOMIC;
}

IrType ir_subject_type(IrValue instruction) {
    switch (ir_opcode(instruction)) {
    case IR_ALLOCA: return LLVMGetAllocatedType(instruction);
    case IR_GEP: return LLVMGetGEPSourceElementType(instruction);
    case IR_LOAD: return ir_type_of(instruction);
    case IR_STORE: return ir_type_of(ir_input(instruction, 0));
    case IR_ATOMICRMW:
    case IR_CMPXCHG: return ir_type_of(ir_input(instruction, 1));
    case IR_CALL:
    case IR_INVOKE:
    case IR_CALLBR: return LLVMGetCalledFunctionType(instruction);
    default: return NULL;
    }
}

IrValue ir_pointer_operand(IrValue instruction) {
    switch (ir_opcode(instruction)) {
    case IR_STORE: return ir_input(instruction, 1);
    case IR_LOAD:
    case IR_ATOMICRMW:
    case IR_CMPXCHG:
    case IR_GEP: return ir_input(instruction, 0);
    default: return NULL;
    }
}

int ir_convention(IrValue call_or_function) {
    if (ir_value_kind(call_or_function) == IR_VALUE_FUNCTION)
        return (int)LLVMGetFunctionCallConv(call_or_function);
    if (ir_opcode_is_call(ir_opcode(call_or_function)))
        return (int)LLVMGetInstructionCallConv(call_or_function);
    return IR_NO_CONVENTION;
}

void ir_set_convention(IrValue call_or_function, int convention) {
    if (ir_value_kind(call_or_function) == IR_VALUE_FUNCTION)
        LLVMSetFunctionCallConv(call_or_function, (unsigned)convention);
    else if (ir_opcode_is_call(ir_opcode(call_or_function)))
        LLVMSetInstructionCallConv(call_or_function, (unsigned)convention);
}

size_t ir_successor_count(IrValue terminator) {
    return terminator && ir_is_terminator(terminator) ? LLVMGetNumSuccessors(terminator) : 0;
}

IrValue ir_successor(IrValue terminator, size_t index) {
    return LLVMBasicBlockAsValue(LLVMGetSuccessor(terminator, (unsigned)index));
}

void ir_set_successor(IrValue terminator, size_t index, IrValue block) {
    LLVMSetSuccessor(terminator, (unsigned)index, LLVMValueAsBasicBlock(block));
}

void ir_phi_add(IrValue phi, IrValue value, IrValue block) {
    LLVMBasicBlockRef from = LLVMValueAsBasicBlock(block);
    LLVMAddIncoming(phi, &value, &from, 1);
}

IrValue ir_phi_value_from(IrValue phi, IrValue block) {
    for (size_t i = 0, count = ir_operand_count(phi); i < count; i += 2)
        if (ir_operand(phi, i + 1) == block)
            return ir_operand(phi, i);
    return NULL;
}

IrValue ir_last_instruction_or_marker(IrValue block) {
    return LLVMGetLastInstruction(LLVMValueAsBasicBlock(block));
}

IrValue ir_clone(IrValue instruction) {
    return LLVMInstructionClone(instruction);
}
