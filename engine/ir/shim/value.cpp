// Types, values and constants.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/Error.h"

extern "C" {
#include "ir/expression.h"
}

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

IrValue ir_expression_as_instruction(IrValue expression) {
    return handle(as<ConstantExpr>(expression)->getAsInstruction());
}

namespace {
bool hasExpression([[maybe_unused]] const Instruction &i) {
#if LLVM_VERSION_MAJOR >= 15
    if (i.isBinaryOp())
        return ConstantExpr::isSupportedBinOp(i.getOpcode());
#endif
#if LLVM_VERSION_MAJOR >= 18
    if (i.isCast())
        return ConstantExpr::isSupportedCastOp(i.getOpcode());
    if (const auto *gep = dyn_cast<GetElementPtrInst>(&i))
        return ConstantExpr::isSupportedGetElementPtr(gep->getSourceElementType());
#endif
    return true;
}

Constant *expressionFor(const Instruction &i, ArrayRef<Constant *> v) {
    if (i.isCast())
        return ConstantExpr::getCast(i.getOpcode(), v[0], i.getType());
    if (i.isBinaryOp())
        return ConstantExpr::get(i.getOpcode(), v[0], v[1],
                                 isa<OverflowingBinaryOperator, PossiblyExactOperator>(i)
                                     ? i.getRawSubclassOptionalData()
                                     : 0);
    switch (i.getOpcode()) {
    case Instruction::GetElementPtr: {
        const auto &gep = cast<GetElementPtrInst>(i);
#if LLVM_VERSION_MAJOR >= 19
        auto flags = gep.getNoWrapFlags();
#else
        bool flags = gep.isInBounds();
#endif
        return ConstantExpr::getGetElementPtr(gep.getSourceElementType(), v[0], v.drop_front(),
                                              flags);
    }
    case Instruction::ExtractElement: return ConstantExpr::getExtractElement(v[0], v[1]);
    case Instruction::InsertElement: return ConstantExpr::getInsertElement(v[0], v[1], v[2]);
    case Instruction::ShuffleVector:
        return ConstantExpr::getShuffleVector(v[0], v[1],
                                              cast<ShuffleVectorInst>(i).getShuffleMask());
#if LLVM_VERSION_MAJOR < 19
    case Instruction::ICmp:
    case Instruction::FCmp:
        return ConstantExpr::getCompare(cast<CmpInst>(i).getPredicate(), v[0], v[1]);
#endif
#if LLVM_VERSION_MAJOR < 17
    case Instruction::Select: return ConstantExpr::getSelect(v[0], v[1], v[2]);
#endif
#if LLVM_VERSION_MAJOR < 16
    case Instruction::FNeg: return ConstantExpr::getFNeg(v[0]);
#endif
    default: return nullptr;
    }
}
} // namespace

IrValue ir_as_constant(IrModule module, IrValue instruction) {
    const Instruction &i = *as<Instruction>(instruction);
    SmallVector<Constant *> operands;
    for (Value *operand : i.operands())
        operands.push_back(dyn_cast<Constant>(operand));
    if (is_contained(operands, nullptr) || i.mayReadOrWriteMemory() || isa<PHINode, CallBase>(i))
        return nullptr;
    Constant *expression = hasExpression(i) ? expressionFor(i, operands) : nullptr;
    return expression ? handle(expression) : ir_fold(module, instruction);
}

bool ir_constant_may_trap([[maybe_unused]] IrValue constant) {
#if LLVM_VERSION_MAJOR < 15
    return as<Constant>(constant)->canTrap();
#else
    return false;
#endif
}

size_t ir_read_special(IrValue value, IrSpecial special,
                       IrValue operands[IR_MOST_SPECIAL_OPERANDS]) {
    if (auto *address = maybe<BlockAddress>(value); address && special == IR_BLOCKADDRESS) {
        operands[0] = handle(address->getFunction());
        operands[1] = handle(address->getBasicBlock());
        return 2;
    }
    bool isOne = special == IR_NO_CFI
                     ? isa<NoCFIValue>(unwrap(value))
                     : special == IR_DSO_LOCAL_EQUIVALENT && isa<DSOLocalEquivalent>(unwrap(value));
#if LLVM_VERSION_MAJOR >= 19
    isOne |= special == IR_PTRAUTH && isa<ConstantPtrAuth>(unwrap(value));
#endif
    size_t count = isOne ? ir_input_count(value) : 0;
    for (size_t i = 0; i < count; i++)
        operands[i] = ir_input(value, i);
    return count;
}

static IrValue signedPointer([[maybe_unused]] const IrValue *operands,
                             [[maybe_unused]] size_t count, const char **fault) {
#if LLVM_VERSION_MAJOR >= 19
    *fault = "it takes a pointer, an i32 key, and perhaps an i64 and a pointer to discriminate by";
    if (count < 2 || count > (LLVM_VERSION_MAJOR >= 22 ? 5 : 4) ||
        !unwrap(operands[0])->getType()->isPointerTy())
        return nullptr;
    Constant *v[IR_MOST_SPECIAL_OPERANDS] = {as<Constant>(operands[0])};
    for (size_t i = 1; i < IR_MOST_SPECIAL_OPERANDS; i++) {
        Type *type = unwrap(ir_special_operand_type(wrap(&v[0]->getContext()), IR_PTRAUTH, i));
        v[i] = i < count ? as<Constant>(operands[i]) : Constant::getNullValue(type);
        if (v[i]->getType() != type || (type->isIntegerTy() && !isa<ConstantInt>(v[i])))
            return nullptr;
    }
    auto *key = cast<ConstantInt>(v[1]), *discriminator = cast<ConstantInt>(v[2]);
#if LLVM_VERSION_MAJOR >= 22
    if (!isa<GlobalValue, ConstantPointerNull>(v[4]))
        return nullptr;
    return handle(ConstantPtrAuth::get(v[0], key, discriminator, v[3], v[4]));
#else
    return handle(ConstantPtrAuth::get(v[0], key, discriminator, v[3]));
#endif
#else
    *fault = "it came with LLVM 19";
    return nullptr;
#endif
}

IrValue ir_special_constant(IrSpecial special, const IrValue *operands, size_t count,
                            const char **fault) {
    if (special == IR_PTRAUTH)
        return signedPointer(operands, count, fault);
    *fault = special == IR_BLOCKADDRESS ? "it can only be matched" : "it takes a function";
    auto *global = count == 1 ? maybe<GlobalValue>(operands[0]) : nullptr;
    if (special == IR_BLOCKADDRESS || !global || !global->getValueType()->isFunctionTy())
        return nullptr;
    return special == IR_NO_CFI ? handle(NoCFIValue::get(global))
                                : handle(DSOLocalEquivalent::get(global));
}
