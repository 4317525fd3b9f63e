// LLVM's analyses and utilities.
#include "ir/shim/bridge.hpp"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/Local.h"
#if LLVM_VERSION_MAJOR < 17
#include "llvm/ADT/Triple.h"
#endif
#if LLVM_VERSION_MAJOR >= 21
#include "llvm/Support/KnownFPClass.h"
#endif

extern "C" {
#include "ir/aliasing.h"
#include "ir/expression.h"
}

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

bool ir_input_may_vary(IrValue instruction, size_t index) {
    auto *user = as<Instruction>(instruction);
    // The verifier or the lowering of these intrinsics wants constants, and no attribute says so.
    if (auto *intrinsic = dyn_cast<IntrinsicInst>(user))
        for (const char *name : {"llvm.eh.", "llvm.localrecover", "llvm.coro.", "llvm.instrprof.",
                                 "llvm.threadlocal.", "llvm.var.annotation", "llvm.ptr.annotation",
                                 "llvm.annotation", "llvm.experimental.gc.statepoint"})
            if (slice_starts_with(toSlice(intrinsic->getCalledFunction()->getName()), name))
                return false;
    return !user->isEHPad() && canReplaceOperandWithVariable(user, index);
}

namespace {
bool hasAllEntries(const PHINode &phi) {
    SmallVector<const BasicBlock *, 8> entries(phi.blocks()), edges(predecessors(phi.getParent()));
    llvm::sort(entries);
    llvm::sort(edges);
    return !entries.empty() && entries == edges;
}

// Halfway through a script a phi may lack entries, and LLVM's analyses then read out of bounds.
bool dependsOnUnfinishedPhi(ArrayRef<const Value *> values) {
    constexpr size_t longestWalk = 256;
    SmallVector<const Value *, 32> pending(values.begin(), values.end());
    SmallPtrSet<const Instruction *, 32> seen;
    while (!pending.empty()) {
        const auto *at = dyn_cast<Instruction>(pending.pop_back_val());
        if (!at || !seen.insert(at).second)
            continue;
        if (!at->getParent()) // part of a result that is being drafted
            return true;
        if (seen.size() > longestWalk)
            return any_of(*at->getFunction(), [](const BasicBlock &block) {
                return !pred_empty(&block) && !all_of(block.phis(), hasAllEntries);
            });
        if (isa<PHINode>(at) && !hasAllEntries(*cast<PHINode>(at)))
            return true;
        if (!isa<LoadInst>(at) || is_contained(values, at))
            pending.append(at->value_op_begin(), at->value_op_end());
    }
    return false;
}

// Given the real function, an AssumptionCache would scan all of it for each query. So it gets an
// empty one, which also serves for questions about constants.
class AliasQuery {
public:
    AliasQuery(const Module &module, const Function *function)
        : empty(Function::Create(FunctionType::get(Type::getVoidTy(module.getContext()), false),
                                 GlobalValue::ExternalLinkage, 0)),
          assumptions(*empty), libraries(Triple(module.getTargetTriple())),
          library(libraries, function ? function : empty.get()),
          basic(module.getDataLayout(), function ? *function : *empty, library, assumptions),
          results(library) {
        results.addAAResult(basic);
        results.addAAResult(scoped);
        results.addAAResult(typed);
    }
    AAResults *operator->() {
        return &results;
    }

private:
    std::unique_ptr<Function> empty;
    AssumptionCache assumptions;
    TargetLibraryInfoImpl libraries;
    TargetLibraryInfo library;
    BasicAAResult basic;
    ScopedNoAliasAAResult scoped;
#if LLVM_VERSION_MAJOR >= 20
    TypeBasedAAResult typed{false};
#else
    TypeBasedAAResult typed;
#endif
    AAResults results;
};

bool mayTouch(const Instruction *instruction, const Instruction *access, bool writing) {
    if (!(writing ? instruction->mayWriteToMemory() : instruction->mayReadFromMemory()) ||
        !access->mayReadOrWriteMemory())
        return false;
    if (dependsOnUnfinishedPhi({instruction, access}) ||
        instruction->getFunction() != access->getFunction())
        return true;
    AliasQuery query(*access->getModule(), access->getFunction());
    auto includes = [&](ModRefInfo info) { return writing ? isModSet(info) : isRefSet(info); };
    if (auto accessed = MemoryLocation::getOrNone(access))
        return includes(query->getModRefInfo(instruction, accessed));
    const auto *call = dyn_cast<CallBase>(access);
    if (!call || instruction->isAtomic())
        return true;
    if (auto touched = MemoryLocation::getOrNone(instruction))
        return isModOrRefSet(query->getModRefInfo(call, *touched));
    // Between two calls LLVM reports only dependences, and two reads are none.
    const auto *other = dyn_cast<CallBase>(instruction);
    return !other || (!writing && call->mayReadFromMemory()) ||
           includes(query->getModRefInfo(other, call));
}

MemoryLocation locationAt(IrValue pointer, uint64_t size) {
    constexpr uint64_t largest = uint64_t{1} << 60; // the bits above are flags to LLVM
    return size > largest ? MemoryLocation::getBeforeOrAfter(unwrap(pointer))
                          : MemoryLocation(unwrap(pointer), LocationSize::precise(size));
}
} // namespace

IrAliasing ir_pointers_alias(IrModule module, IrValue a, uint64_t a_size, IrValue b,
                             uint64_t b_size) {
    IrValue first = ir_function_of(a), second = ir_function_of(b);
    if ((first && second && first != second) || dependsOnUnfinishedPhi({unwrap(a), unwrap(b)}))
        return IR_MAY_ALIAS;
    AliasQuery query(*unwrap(module), as<Function>(first ? first : second));
    AliasResult result = query->alias(locationAt(a, a_size), locationAt(b, b_size));
    return result == AliasResult::NoAlias     ? IR_NO_ALIAS
           : result == AliasResult::MustAlias ? IR_MUST_ALIAS
                                              : IR_MAY_ALIAS;
}

bool ir_may_write_to(IrValue instruction, IrValue access) {
    return mayTouch(as<Instruction>(instruction), as<Instruction>(access), true);
}

bool ir_may_read_from(IrValue instruction, IrValue access) {
    return mayTouch(as<Instruction>(instruction), as<Instruction>(access), false);
}

#if LLVM_VERSION_MAJOR < 17
static unsigned classOf(const APFloat &number) {
    if (number.isNaN())
        return number.isSignaling() ? IR_CLASS_SNAN : IR_CLASS_QNAN;
    unsigned kind = number.isInfinity()   ? IR_CLASS_INF
                    : number.isZero()     ? IR_CLASS_ZERO
                    : number.isDenormal() ? IR_CLASS_SUB
                                          : IR_CLASS_NORM,
             negative = IR_CLASS_NINF | IR_CLASS_NNORM | IR_CLASS_NSUB | IR_CLASS_NZERO;
    return kind & (number.isNegative() ? negative : ~negative);
}

// CannotBeOrderedLessThanZero would tell more, but overlooks that 1.0 / -0.0 is negative.
static unsigned classesOf(const Value *value) {
    if (const auto *number = dyn_cast<ConstantFP>(value))
        return classOf(number->getValueAPF());
    unsigned classes = 0;
    if (isa<ConstantDataVector, ConstantVector, ConstantAggregateZero>(value) &&
        isa<FixedVectorType>(value->getType())) {
        for (unsigned i = cast<FixedVectorType>(value->getType())->getNumElements(); i-- > 0;)
            classes |= classesOf(cast<Constant>(value)->getAggregateElement(i));
        return classes;
    }
    classes = IR_CLASS_ALL;
    if (isKnownNeverNaN(value, nullptr))
        classes &= ~IR_CLASS_NAN;
    if (isKnownNeverInfinity(value, nullptr))
        classes &= ~IR_CLASS_INF;
    if (CannotBeNegativeZero(value, nullptr))
        classes &= ~IR_CLASS_NZERO;
    if (SignBitMustBeZero(value, nullptr))
        classes &= ~(IR_CLASS_NINF | IR_CLASS_NNORM | IR_CLASS_NSUB);
    return classes;
}
#endif

unsigned ir_float_classes([[maybe_unused]] IrModule module, IrValue value) {
    if (!unwrap(value)->getType()->isFPOrFPVectorTy() || dependsOnUnfinishedPhi({unwrap(value)}))
        return IR_CLASS_ALL;
#if LLVM_VERSION_MAJOR >= 17
    return computeKnownFPClass(unwrap(value), unwrap(module)->getDataLayout()).KnownFPClasses;
#else
    return classesOf(unwrap(value));
#endif
}
