// Types, values and constants.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/Error.h"

IrTypeKind ir_type_kind(IrType type) {
    switch (unwrap(type)->getTypeID()) {
    case Type::VoidTyID: return IR_TYPE_VOID;
    case Type::IntegerTyID: return IR_TYPE_INTEGER;
    case Type::PointerTyID: return IR_TYPE_POINTER;
    case Type::FixedVectorTyID:
    case Type::ScalableVectorTyID: return IR_TYPE_VECTOR;
    case Type::ArrayTyID: return IR_TYPE_ARRAY;
    case Type::StructTyID: return IR_TYPE_STRUCT;
    case Type::FunctionTyID: return IR_TYPE_FUNCTION;
    case Type::LabelTyID: return IR_TYPE_LABEL;
    case Type::MetadataTyID: return IR_TYPE_METADATA;
    case Type::TokenTyID: return IR_TYPE_TOKEN;
    default: return unwrap(type)->isFloatingPointTy() ? IR_TYPE_FLOAT : IR_TYPE_OTHER;
    }
}

IrType ir_type_scalar(IrType type) {
    return wrap(unwrap(type)->getScalarType());
}

unsigned ir_type_width(IrType type) {
    Type *scalar = unwrap(type)->getScalarType();
    if (auto *integer = dyn_cast<IntegerType>(scalar))
        return integer->getBitWidth();
    return scalar->isFloatingPointTy() ? scalar->getScalarSizeInBits() : 0;
}

IrType shim_array_type(IrType element, uint64_t length) {
    return wrap(ArrayType::get(unwrap(element), length));
}

uint64_t shim_array_length(IrType array) {
    return unwrap(array)->getArrayNumElements();
}

IrType shim_parameter_type(IrType function_type, unsigned index) {
    return wrap(unwrap(function_type)->getFunctionParamType(index));
}

bool shim_pointer_is_typed([[maybe_unused]] IrType pointer) {
#if LLVM_VERSION_MAJOR < 17
    return !unwrap(pointer)->isOpaquePointerTy();
#else
    return false;
#endif
}

IrType ir_target_type([[maybe_unused]] IrContext context,
                      [[maybe_unused]] const IrTargetType *target) {
#if LLVM_VERSION_MAJOR >= 16
    ArrayRef<Type *> types(unwrap(target->types), target->type_count);
    ArrayRef<unsigned> numbers(target->numbers, target->number_count);
#endif
#if LLVM_VERSION_MAJOR >= 20
    auto type = TargetExtType::getOrError(*unwrap(context), toRef(target->name), types, numbers);
    return wrap(expectedToOptional(std::move(type)).value_or(nullptr));
#elif LLVM_VERSION_MAJOR >= 16
    return wrap(TargetExtType::get(*unwrap(context), toRef(target->name), types, numbers));
#else
    return nullptr;
#endif
}

bool ir_read_target_type([[maybe_unused]] IrType type, [[maybe_unused]] IrTargetType *target) {
#if LLVM_VERSION_MAJOR >= 16
    if (auto *found = dyn_cast<TargetExtType>(unwrap(type))) {
        *target = {toSlice(found->getName()),
                   wrap(const_cast<Type **>(found->type_params().data())),
                   found->int_params().data(), found->getNumTypeParameters(),
                   found->getNumIntParameters()};
        return true;
    }
#endif
    return false;
}

IrValue ir_zero(IrType type) {
#if LLVM_VERSION_MAJOR >= 16
    auto *target = dyn_cast<TargetExtType>(unwrap(type));
    if (target && !target->hasProperty(TargetExtType::HasZeroInit))
        return nullptr;
#endif
    return handle(Constant::getNullValue(unwrap(type)));
}

bool ir_type_layout(IrModule module, IrType type, IrLayout *layout) {
    const DataLayout &data = unwrap(module)->getDataLayout();
    if (!unwrap(type)->isSized() || data.getTypeAllocSize(unwrap(type)).isScalable())
        return false;
    *layout = {data.getTypeAllocSize(unwrap(type)).getKnownMinValue(),
               data.getTypeStoreSize(unwrap(type)).getKnownMinValue(),
               data.getABITypeAlign(unwrap(type)).value()};
    return true;
}

IrValueKind ir_value_kind(IrValue value) {
    if (isa<Instruction>(unwrap(value)))
        return IR_VALUE_INSTRUCTION;
    switch (unwrap(value)->getValueID()) {
    case Value::ArgumentVal: return IR_VALUE_ARGUMENT;
    case Value::BasicBlockVal: return IR_VALUE_BLOCK;
    case Value::FunctionVal: return IR_VALUE_FUNCTION;
    case Value::GlobalVariableVal: return IR_VALUE_VARIABLE;
    case Value::GlobalAliasVal:
    case Value::GlobalIFuncVal: return IR_VALUE_ALIAS;
    case Value::InlineAsmVal: return IR_VALUE_ASSEMBLY;
    case Value::MetadataAsValueVal: return IR_VALUE_METADATA;
    default: return IR_VALUE_CONSTANT;
    }
}

IrType ir_type_of(IrValue value) {
    return wrap(unwrap(value)->getType());
}

IrValue ir_function_of(IrValue value) {
    if (auto *instruction = maybe<Instruction>(value))
        return instruction->getParent() ? handle(instruction->getParent()->getParent()) : nullptr;
    if (auto *block = maybe<BasicBlock>(value))
        return handle(block->getParent());
    auto *argument = maybe<Argument>(value);
    return argument ? handle(argument->getParent()) : nullptr;
}

void ir_take_name(IrValue value, IrValue from) {
    if (unwrap(from)->hasName())
        unwrap(value)->takeName(unwrap(from));
}

IrUse ir_first_use(IrValue value) {
    Value *used = unwrap(value);
    return isa<ConstantData>(used) || used->use_empty() ? nullptr : wrap(&*used->use_begin());
}

IrUse ir_next_use(IrUse use) {
    return wrap(unwrap(use)->getNext());
}

IrValue ir_user(IrUse use) {
    return handle(unwrap(use)->getUser());
}

size_t ir_use_index(IrUse use) {
    return unwrap(use) - unwrap(use)->getUser()->op_begin();
}

size_t ir_input_count(IrValue user) {
    auto *holder = maybe<User>(user);
    return holder ? holder->getNumOperands() : 0;
}

IrValue ir_input(IrValue user, size_t index) {
    return handle(as<User>(user)->getOperand(index));
}

IrValue ir_strip_pointer_casts(IrValue value) {
    return isa<Function>(unwrap(value)) ? value : handle(unwrap(value)->stripPointerCasts());
}

IrValue ir_scalar_constant(IrValue value) {
    auto *constant = maybe<Constant>(value);
    if (constant && constant->getType()->isVectorTy())
        constant = constant->getSplatValue();
    bool plain = constant && isa<ConstantInt, ConstantFP, ConstantPointerNull>(constant);
    return plain ? handle(constant) : nullptr;
}

bool ir_constant_bits(IrValue value, Bits *bits) {
    IrValue scalar = ir_scalar_constant(value);
    auto *integer = scalar ? maybe<ConstantInt>(scalar) : nullptr;
    if (integer)
        *bits = toBits(nullptr, integer->getValue());
    return integer != nullptr;
}

IrValue ir_constant_element(IrValue aggregate, uint64_t index) {
    auto *constant = maybe<Constant>(aggregate);
    IrType type = ir_type_of(aggregate);
    if (!constant || index >= ir_type_length(type) || index > UINT32_MAX ||
        ir_type_is_scalable(type))
        return nullptr;
    return handle(constant->getAggregateElement(index));
}

IrValue ir_int_constant(IrType type, Bits bits) {
    return handle(ConstantInt::get(unwrap(type), toAPInt(bits)));
}

IrValue ir_splat(IrType type, IrValue scalar) {
    auto *vector = dyn_cast<VectorType>(unwrap(type));
    return vector
               ? handle(ConstantVector::getSplat(vector->getElementCount(), as<Constant>(scalar)))
               : scalar;
}

bool ir_gep_offset(IrModule module, IrValue gep, int64_t *offset) {
    auto *address = maybe<GEPOperator>(gep);
    if (!address || address->getType()->isVectorTy())
        return false;
    const DataLayout &layout = unwrap(module)->getDataLayout();
    APInt sum(layout.getIndexTypeSizeInBits(address->getType()), 0);
    if (!address->accumulateConstantOffset(layout, sum) || !sum.isSignedIntN(64))
        return false;
    *offset = sum.getSExtValue();
    return true;
}

bool ir_gep_steps(IrModule module, IrValue gep, uint64_t *offset, uint64_t *strides) {
    auto *address = maybe<GEPOperator>(gep);
    if (!address || address->getType()->isVectorTy())
        return false;
    const DataLayout &layout = unwrap(module)->getDataLayout();
    for (auto at = gep_type_begin(address); at != gep_type_end(address); ++at) {
        auto *index = dyn_cast<ConstantInt>(at.getOperand());
        auto size = layout.getTypeAllocSize(at.getIndexedType());
        if (StructType *parent = at.getStructTypeOrNull())
            *offset += layout.getStructLayout(parent)->getElementOffset(index->getZExtValue());
        else if (index && !size.isScalable())
            *offset += index->getValue().sextOrTrunc(64).getZExtValue() * size.getKnownMinValue();
        else
            *strides |= size.getKnownMinValue();
    }
    return true;
}

bool ir_is_in_metadata(IrValue value) {
    return unwrap(value)->isUsedByMetadata();
}
