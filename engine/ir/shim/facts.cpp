// LLVM's analyses and utilities.
#include "ir/shim/bridge.hpp"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/Local.h"

struct IrDominatorTree : DominatorTree {
    using DominatorTree::DominatorTree;
};

struct IrPostDominatorTree : PostDominatorTree {
    using PostDominatorTree::PostDominatorTree;
};

struct IrLoopForest : LoopInfo {
    using LoopInfo::LoopInfo;
};

static IrValue parentBlock(const DomTreeNode *node) {
    return node && node->getIDom() ? handle(node->getIDom()->getBlock()) : nullptr;
}

IrDominators ir_dominators_new(IrValue function) {
    return new IrDominatorTree(*as<Function>(function));
}

void ir_dominators_free(IrDominators dominators) {
    delete dominators;
}

bool ir_is_reachable(IrDominators dominators, IrValue block) {
    return dominators->isReachableFromEntry(as<BasicBlock>(block));
}

bool ir_block_dominates(IrDominators dominators, IrValue a, IrValue b) {
    return dominators->dominates(as<BasicBlock>(a), as<BasicBlock>(b));
}

bool ir_value_reaches_block(IrDominators dominators, IrValue instruction, IrValue block) {
    return dominators->dominates(as<Instruction>(instruction), as<BasicBlock>(block));
}

IrValue ir_immediate_dominator(IrDominators dominators, IrValue block) {
    return parentBlock(dominators->getNode(as<BasicBlock>(block)));
}

IrValue ir_common_dominator(IrDominators dominators, IrValue a, IrValue b) {
    return handle(dominators->findNearestCommonDominator(as<BasicBlock>(a), as<BasicBlock>(b)));
}

IrPostDominators ir_post_dominators_new(IrValue function) {
    return new IrPostDominatorTree(*as<Function>(function));
}

void ir_post_dominators_free(IrPostDominators dominators) {
    delete dominators;
}

bool ir_block_post_dominates(IrPostDominators dominators, IrValue a, IrValue b) {
    return dominators->dominates(as<BasicBlock>(a), as<BasicBlock>(b));
}

IrValue ir_immediate_post_dominator(IrPostDominators dominators, IrValue block) {
    return parentBlock(dominators->getNode(as<BasicBlock>(block)));
}

IrLoops ir_loops_new(IrDominators dominators) {
    return new IrLoopForest(*dominators);
}

void ir_loops_free(IrLoops loops) {
    delete loops;
}

static IrValue headerOf(const Loop *loop) {
    return loop ? handle(loop->getHeader()) : nullptr;
}

IrValue ir_loop_of(IrLoops loops, IrValue block) {
    return headerOf(loops->getLoopFor(as<BasicBlock>(block)));
}

IrValue ir_loop_parent(IrLoops loops, IrValue header) {
    return headerOf(loops->getLoopFor(as<BasicBlock>(header))->getParentLoop());
}

bool ir_loop_contains(IrLoops loops, IrValue header, IrValue block) {
    return loops->getLoopFor(as<BasicBlock>(header))->contains(as<BasicBlock>(block));
}

IrValue *ir_loop_blocks(IrLoops loops, IrValue header, Arena *arena, size_t *count) {
    ArrayRef<BasicBlock *> blocks = loops->getLoopFor(as<BasicBlock>(header))->getBlocks();
    *count = blocks.size();
    return static_cast<IrValue *>(arena_copy(arena, blocks.data(), *count * sizeof(IrValue)));
}

bool ir_known_bits(IrModule module, IrValue value, Arena *arena, Bits *zeros, Bits *ones) {
    if (!unwrap(value)->getType()->getScalarType()->isIntOrPtrTy())
        return false;
    KnownBits known = computeKnownBits(unwrap(value), unwrap(module)->getDataLayout());
    *zeros = toBits(arena, known.Zero);
    *ones = toBits(arena, known.One);
    return true;
}

bool ir_is_never_poison(IrValue value) {
    return isGuaranteedNotToBeUndefOrPoison(unwrap(value));
}

bool ir_constant_string(IrValue pointer, Slice *string) {
    StringRef found;
    Value *value = unwrap(pointer);
    if (auto *data = dyn_cast<ConstantDataArray>(value); data && data->isString())
        found = data->getAsString().split('\0').first;
    else if (!value->getType()->isPointerTy() || !getConstantStringInfo(value, found))
        return false;
    *string = toSlice(found);
    return true;
}

IrValue ir_fold(IrModule module, IrValue instruction) {
    auto *folded = as<Instruction>(instruction);
    if (folded->getType()->isVoidTy() ||
        !all_of(folded->operands(), [](Value *operand) { return isa<Constant>(operand); }))
        return nullptr;
    if (auto *load = dyn_cast<LoadInst>(folded); load && !load->isSimple())
        return nullptr;
    Constant *result = ConstantFoldInstruction(folded, unwrap(module)->getDataLayout());
    // An expression would hide the instruction from other rules, and on LLVM 14 it may trap.
    if (!result || isa<ConstantExpr>(result) || result->containsConstantExpression())
        return nullptr;
    return handle(result);
}

bool ir_is_trivially_dead(IrValue instruction) {
    return !ir_has_uses(instruction) && isInstructionTriviallyDead(as<Instruction>(instruction));
}

void ir_salvage_debug_values(IrValue instruction) {
    if (unwrap(instruction)->isUsedByMetadata())
        salvageDebugInfo(*as<Instruction>(instruction));
}
