// The parts of instructions, the same way on every LLVM.
#include "ir/shim/bridge.hpp"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

#include <array>

namespace {
constexpr auto opcodeByValueID = [] {
    std::array<uint8_t, 256> table{};
    for (unsigned ours = 1; ours < IR_OPCODE_COUNT; ours++)
        table[Value::InstructionVal + llvmOpcodes[ours]] = ours;
    return table;
}();

// Quicker than asking for them, which finds where they would be.
bool isWithoutBundles(const CallInst *call) {
    struct Open : CallInst {
        using CallInst::hasDescriptor;
    };
    return !(call->*(&Open::hasDescriptor))();
}

IrValue indexConstant(IrValue near, unsigned index) {
    return handle(ConstantInt::get(Type::getInt32Ty(unwrap(near)->getContext()), index));
}
} // namespace

IrOpcode ir_opcode(IrValue value) {
    return static_cast<IrOpcode>(opcodeByValueID[unwrap(value)->getValueID()]);
}

IrOpcode ir_constant_opcode(IrValue value) {
    auto *expression = maybe<ConstantExpr>(value);
    return static_cast<IrOpcode>(
        expression ? opcodeByValueID[Value::InstructionVal + expression->getOpcode()] : 0);
}

size_t ir_operand_count(IrValue instruction) {
    size_t inputs = as<User>(instruction)->getNumOperands();
    if (isa<BinaryOperator>(unwrap(instruction)))
        return inputs;
    if (auto *call = maybe<CallInst>(instruction); call && isWithoutBundles(call))
        return inputs - 1;
    switch (ir_opcode(instruction)) {
    case IR_CALL:
    case IR_INVOKE:
    case IR_CALLBR: return as<CallBase>(instruction)->arg_size();
    case IR_PHI: return 2 * inputs;
    case IR_SWITCH: return 2 + 2 * size_t{as<SwitchInst>(instruction)->getNumCases()};
    case IR_SHUFFLEVECTOR: return 3;
    case IR_EXTRACTVALUE: return inputs + as<ExtractValueInst>(instruction)->getNumIndices();
    case IR_INSERTVALUE: return inputs + as<InsertValueInst>(instruction)->getNumIndices();
    default: return inputs;
    }
}

static IrValue unusualOperand(IrValue instruction, IrOpcode opcode, size_t index) {
    switch (opcode) {
    case IR_PHI:
        return index % 2 ? handle(as<PHINode>(instruction)->getIncomingBlock(index / 2))
                         : ir_input(instruction, index / 2);
    case IR_BR: return index ? ir_successor(instruction, index - 1) : ir_input(instruction, 0);
    case IR_SWITCH:
        if (index % 2)
            return ir_successor(instruction, index / 2);
        if (!index)
            return ir_input(instruction, 0);
        return handle(
            (as<SwitchInst>(instruction)->case_begin() + (index / 2 - 1))->getCaseValue());
    case IR_SHUFFLEVECTOR:
        return index < 2 ? ir_input(instruction, index)
                         : handle(as<ShuffleVectorInst>(instruction)->getShuffleMaskForBitcode());
    case IR_EXTRACTVALUE:
        return index < 1
                   ? ir_input(instruction, index)
                   : indexConstant(instruction,
                                   as<ExtractValueInst>(instruction)->getIndices()[index - 1]);
    default:
        return index < 2 ? ir_input(instruction, index)
                         : indexConstant(instruction,
                                         as<InsertValueInst>(instruction)->getIndices()[index - 2]);
    }
}

IrValue ir_operand(IrValue instruction, size_t index) {
    switch (IrOpcode opcode = ir_opcode(instruction)) {
    case IR_PHI:
    case IR_BR:
    case IR_SWITCH:
    case IR_SHUFFLEVECTOR:
    case IR_EXTRACTVALUE:
    case IR_INSERTVALUE: return unusualOperand(instruction, opcode, index);
    default: return handle(as<User>(instruction)->getOperand(index));
    }
}

[[gnu::noinline]] static IrValue rarerOperand(IrValue value, size_t index) {
    return ir_opcode(value) && index < ir_operand_count(value) ? ir_operand(value, index) : nullptr;
}

IrValue ir_operand_if_any(IrValue value, size_t index) {
    if (auto *binary = maybe<BinaryOperator>(value))
        return index < 2 ? handle(binary->getOperand(index)) : nullptr;
    if (auto *call = maybe<CallInst>(value); call && isWithoutBundles(call))
        return index + 1 < call->getNumOperands() ? handle(call->getOperand(index)) : nullptr;
    return rarerOperand(value, index);
}

IrOperandPair ir_first_operands(IrValue instruction) {
    if (auto *binary = maybe<BinaryOperator>(instruction))
        return {handle(binary->getOperand(0)), handle(binary->getOperand(1))};
    return {ir_operand_if_any(instruction, 0), ir_operand_if_any(instruction, 1)};
}

bool ir_set_operand(IrValue instruction, size_t index, IrValue value) {
    IrOpcode opcode = ir_opcode(instruction);
    if (opcode == IR_PHI && index % 2) {
        as<PHINode>(instruction)->setIncomingBlock(index / 2, as<BasicBlock>(value));
    } else if (opcode == IR_PHI) {
        ir_set_input(instruction, index / 2, value);
    } else if (opcode == IR_BR && index) {
        ir_set_successor(instruction, index - 1, value);
    } else if (opcode == IR_SWITCH && index % 2) {
        ir_set_successor(instruction, index / 2, value);
    } else if (opcode == IR_SWITCH && index) {
        if (!isa<ConstantInt>(unwrap(value)))
            return false;
        (as<SwitchInst>(instruction)->case_begin() + (index / 2 - 1))
            ->setValue(as<ConstantInt>(value));
    } else if (index >= ir_input_count(instruction) ||
               (opcode == IR_LANDINGPAD && !ir_is_constant(value))) {
        return false;
    } else {
        if (auto *gep = maybe<GetElementPtrInst>(instruction); gep && index) {
            SmallVector<Value *> indices(gep->indices());
            indices[index - 1] = unwrap(value);
            if (GetElementPtrInst::getIndexedType(gep->getSourceElementType(), indices) !=
                gep->getResultElementType())
                return false;
        }
        ir_set_input(instruction, index, value);
    }
    return true;
}

const char *shim_atomic_operation_name(int operation) {
    if (operation < 0 || operation > static_cast<int>(AtomicRMWInst::LAST_BINOP))
        return nullptr;
    return AtomicRMWInst::getOperationName(static_cast<AtomicRMWInst::BinOp>(operation)).data();
}

IrQualifier ir_qualifier(IrValue instruction) {
    if (auto *compare = maybe<CmpInst>(instruction))
        return compare->getPredicate();
    auto *update = maybe<AtomicRMWInst>(instruction);
    return update ? static_cast<IrQualifier>(update->getOperation()) : IR_NO_QUALIFIER;
}

void ir_set_qualifier(IrValue instruction, IrQualifier qualifier) {
    if (auto *compare = maybe<CmpInst>(instruction))
        compare->setPredicate(static_cast<CmpInst::Predicate>(qualifier));
    else if (auto *update = maybe<AtomicRMWInst>(instruction))
        update->setOperation(static_cast<AtomicRMWInst::BinOp>(qualifier));
}

IrOrdering ir_ordering(IrValue instruction) {
    switch (ir_opcode(instruction)) {
    case IR_LOAD: return static_cast<IrOrdering>(as<LoadInst>(instruction)->getOrdering());
    case IR_STORE: return static_cast<IrOrdering>(as<StoreInst>(instruction)->getOrdering());
    case IR_FENCE: return static_cast<IrOrdering>(as<FenceInst>(instruction)->getOrdering());
    case IR_ATOMICRMW:
        return static_cast<IrOrdering>(as<AtomicRMWInst>(instruction)->getOrdering());
    case IR_CMPXCHG:
        return static_cast<IrOrdering>(as<AtomicCmpXchgInst>(instruction)->getSuccessOrdering());
    default: return IR_NOT_ATOMIC;
    }
}

static SyncScope::ID scopeOf(IrValue instruction) {
    switch (ir_opcode(instruction)) {
    case IR_LOAD: return as<LoadInst>(instruction)->getSyncScopeID();
    case IR_STORE: return as<StoreInst>(instruction)->getSyncScopeID();
    case IR_FENCE: return as<FenceInst>(instruction)->getSyncScopeID();
    case IR_ATOMICRMW: return as<AtomicRMWInst>(instruction)->getSyncScopeID();
    case IR_CMPXCHG: return as<AtomicCmpXchgInst>(instruction)->getSyncScopeID();
    default: return SyncScope::System;
    }
}

Slice ir_sync_scope(IrValue instruction) {
    SmallVector<StringRef> names;
    unwrap(instruction)->getContext().getSyncScopeNames(names);
    return toSlice(names[scopeOf(instruction)]);
}

IrValue ir_called_value(IrValue call) {
    auto *base = maybe<CallBase>(call);
    return base ? handle(base->getCalledOperand()) : nullptr;
}

IrValue ir_callee(IrValue call) {
    Value *called = unwrap(ir_called_value(call));
    if (called && !isa<Function>(called))
        called = called->stripPointerCasts();
    return isa_and_nonnull<Function, GlobalAlias, GlobalIFunc>(called) ? handle(called) : nullptr;
}

bool ir_is_ordinary(IrValue instruction) {
    auto *i = as<Instruction>(instruction);
    if (auto *call = dyn_cast<CallInst>(i))
        return !call->isMustTailCall() && isWithoutBundles(call);
    return !i->isTerminator() && !i->isEHPad() && !isa<PHINode, BitCastInst>(i);
}

bool ir_calls_intrinsic(IrValue call) {
    auto *callee = dyn_cast_or_null<Function>(unwrap(ir_callee(call)));
    return callee && callee->isIntrinsic();
}

bool ir_has_bundles(IrValue call) {
    return maybe<CallBase>(call) && as<CallBase>(call)->hasOperandBundles();
}

void ir_phi_remove(IrValue phi, size_t entry) {
    // LLVM 22 would move the last entry into the gap.
    auto *node = as<PHINode>(phi);
    unsigned last = node->getNumIncomingValues() - 1;
    for (unsigned i = entry; i < last; i++) {
        node->setIncomingValue(i, node->getIncomingValue(i + 1));
        node->setIncomingBlock(i, node->getIncomingBlock(i + 1));
    }
    node->removeIncomingValue(last, false);
}

bool ir_is_commutative(IrValue instruction) {
    auto *intrinsic = maybe<IntrinsicInst>(instruction);
    return intrinsic ? intrinsic->isCommutative() : ir_opcode_commutes(ir_opcode(instruction));
}

bool ir_is_static_alloca(IrValue value) {
    auto *slot = maybe<AllocaInst>(value);
    return slot && slot->getParent() && slot->isStaticAlloca();
}

bool ir_is_debug_marker(IrValue instruction) {
    return isa<DbgInfoIntrinsic>(unwrap(instruction));
}

bool ir_is_lifetime_marker(IrValue instruction) {
    return as<Instruction>(instruction)->isLifetimeStartOrEnd();
}

bool ir_is_lifetime_start(IrValue instruction) {
    auto *intrinsic = maybe<IntrinsicInst>(instruction);
    return intrinsic && intrinsic->getIntrinsicID() == Intrinsic::lifetime_start;
}

bool ir_is_convergent(IrValue instruction) {
    return maybe<CallBase>(instruction) && as<CallBase>(instruction)->isConvergent();
}

bool ir_may_read_memory(IrValue instruction) {
    return as<Instruction>(instruction)->mayReadFromMemory();
}

bool ir_may_write_memory(IrValue instruction) {
    return as<Instruction>(instruction)->mayWriteToMemory();
}

bool ir_may_throw(IrValue instruction) {
    return mayThrow(*as<Instruction>(instruction));
}

bool ir_always_continues(IrValue instruction) {
    const auto *i = as<Instruction>(instruction);
    return !lacksPad(*i) && isGuaranteedToTransferExecutionToSuccessor(i);
}

bool ir_is_speculatable(IrValue instruction) {
    const auto *i = as<Instruction>(instruction);
    const auto *call = dyn_cast<CallBase>(i);
    if (call &&
        (call->isConvergent() || call->getAttributes().hasAttrSomewhere(Attribute::NoUndef)))
        return false;
    return !i->mayReadFromMemory() && isSafeToSpeculativelyExecute(i);
}

bool ir_has_side_effects(IrValue instruction) {
    const auto *i = as<Instruction>(instruction);
    return lacksPad(*i) || i->mayHaveSideEffects();
}

[[gnu::noinline]] static IrValue firstFrom(BasicBlock *block, BasicBlock::iterator at) {
    while (at != block->end() && isa<DbgInfoIntrinsic>(*at))
        ++at;
    return at == block->end() ? nullptr : handle(&*at);
}

static IrValue lastBefore(BasicBlock *block, BasicBlock::iterator at) {
    while (at != block->begin())
        if (!isa<DbgInfoIntrinsic>(*--at))
            return handle(&*at);
    return nullptr;
}

IrValue ir_first_instruction(IrValue block) {
    return firstFrom(as<BasicBlock>(block), as<BasicBlock>(block)->begin());
}

IrValue ir_last_instruction(IrValue block) {
    return lastBefore(as<BasicBlock>(block), as<BasicBlock>(block)->end());
}

IrValue ir_next_instruction(IrValue instruction) {
    auto *at = as<Instruction>(instruction);
    auto next = std::next(at->getIterator());
    if (next == at->getParent()->end())
        return nullptr;
    return isa<CallInst>(*next) ? firstFrom(at->getParent(), next) : handle(&*next);
}

IrValue ir_previous_instruction(IrValue instruction) {
    auto *at = as<Instruction>(instruction);
    return lastBefore(at->getParent(), at->getIterator());
}

IrValue ir_block_of(IrValue instruction) {
    return handle(as<Instruction>(instruction)->getParent());
}

IrNearby ir_order_nearby(IrValue a, IrValue b) {
    const Instruction *ahead = as<Instruction>(a), *behind = ahead;
    for (int steps = 0; steps < 32; steps++) {
        ahead = ahead->getNextNode();
        behind = behind->getPrevNode();
        if (ahead == unwrap(b) || !behind)
            return a != b ? IR_COMES_BEFORE : IR_NOT_BEFORE;
        if (behind == unwrap(b) || !ahead)
            return IR_NOT_BEFORE;
    }
    return IR_FAR_APART;
}

bool ir_comes_before(IrValue a, IrValue b) {
    // After an insertion LLVM renumbers the whole block to answer, so look nearby first.
    if (IrNearby nearby = ir_order_nearby(a, b))
        return nearby == IR_COMES_BEFORE;
    return as<Instruction>(a)->comesBefore(as<Instruction>(b));
}
