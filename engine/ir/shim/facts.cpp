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

template <typename Tree> static void listTree(Function &function, IrBlockPair *take, void *self) {
    Tree tree(function);
    for (BasicBlock &block : function)
        if (const DomTreeNode *node = tree.getNode(&block))
            take(self, handle(&block),
                 node->getIDom() ? handle(node->getIDom()->getBlock()) : nullptr);
}

void ir_dominator_tree(IrValue function, bool is_post, IrBlockPair *take, void *self) {
    (is_post ? listTree<PostDominatorTree> : listTree<DominatorTree>)(*as<Function>(function), take,
                                                                      self);
}

static IrValue headerOf(const Loop *loop) {
    return loop ? handle(loop->getHeader()) : nullptr;
}

void ir_loop_forest(IrValue function, IrBlockPair *take_loop, IrBlockPair *take_member,
                    void *self) {
    DominatorTree dominators(*as<Function>(function));
    LoopInfo loops(dominators);
    for (const Loop *loop : loops.getLoopsInPreorder())
        take_loop(self, headerOf(loop), headerOf(loop->getParentLoop()));
    for (BasicBlock &block : *as<Function>(function))
        if (const Loop *loop = loops.getLoopFor(&block))
            take_member(self, handle(&block), headerOf(loop));
}

bool ir_is_defined_on_first_edge(IrValue instruction) {
    return isa<InvokeInst>(unwrap(instruction)) ||
           (LLVM_VERSION_MAJOR < 17 && isa<CallBrInst>(unwrap(instruction)));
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
