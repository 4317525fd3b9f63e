// What a place demands of the code that is put there: strict floating point, and operand bundles.
#include "ir/shim/effects.hpp"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#if LLVM_VERSION_MAJOR >= 17
#include "llvm/IR/EHPersonalities.h"
#else
#include "llvm/Analysis/EHPersonalities.h"
#endif

#include <optional>

namespace {
constexpr StringLiteral funcletTag = "funclet", convergenceTag = "convergencectrl";

Function *declareIntrinsic(Module *module, Intrinsic::ID id, ArrayRef<Type *> overloads = {}) {
#if LLVM_VERSION_MAJOR >= 20
    return Intrinsic::getOrInsertDeclaration(module, id, overloads);
#else
    return Intrinsic::getDeclaration(module, id, overloads);
#endif
}

// Strict floating point

struct Constrained {
    Intrinsic::ID id;
    bool takesRounding;
};

Constrained constrainedFormOf(const Instruction &instruction) {
    const auto *call = dyn_cast<IntrinsicInst>(&instruction);
    Intrinsic::ID called = call ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
#define INSTRUCTION(NAME, OPERANDS, ROUNDING, INTRINSIC)                                           \
    if (instruction.getOpcode() == Instruction::NAME)                                              \
        return {Intrinsic::INTRINSIC, (ROUNDING) != 0};
#define FUNCTION(NAME, OPERANDS, ROUNDING, INTRINSIC)                                              \
    if (called == Intrinsic::NAME)                                                                 \
        return {Intrinsic::INTRINSIC, (ROUNDING) != 0};
#include "llvm/IR/ConstrainedOps.def"
    return {Intrinsic::not_intrinsic, false};
}

// It assumes nothing of the rounding mode, and keeps every exception. Null if it needs no such
// form.
Instruction *constrained(Instruction &plain) {
    Constrained form = constrainedFormOf(plain);
    if (form.id == Intrinsic::not_intrinsic)
        return nullptr;
    LLVMContext &context = plain.getContext();
    auto word = [&](StringRef text) {
        return MetadataAsValue::get(context, MDString::get(context, text));
    };
    auto *call = dyn_cast<CallBase>(&plain);
    SmallVector<Value *> arguments(call ? call->args() : plain.operands());
    if (auto *comparison = dyn_cast<FCmpInst>(&plain)) {
        CmpInst::Predicate predicate = comparison->getPredicate();
        if (predicate == CmpInst::FCMP_TRUE || predicate == CmpInst::FCMP_FALSE)
            return nullptr;
        arguments.push_back(word(CmpInst::getPredicateName(predicate)));
    }
    if (form.takesRounding)
        arguments.push_back(word("round.dynamic"));
    arguments.push_back(word("fpexcept.strict"));
    SmallVector<Type *> types, overloads;
    for (Value *argument : arguments)
        types.push_back(argument->getType());
    if (!overloadTypes(form.id, FunctionType::get(plain.getType(), types, false), overloads))
        return nullptr;
    CallInst *strict =
        CallInst::Create(declareIntrinsic(plain.getModule(), form.id, overloads), arguments);
    if (isa<FPMathOperator>(strict) && isa<FPMathOperator>(plain))
        strict->copyFastMathFlags(&plain);
    return strict;
}

// Operand bundles

bool isDirect(const CallBase &call) {
    return isa<Function>(call.getCalledOperand());
}

bool fits(StringRef tag, const CallBase &call) {
    if (tag == "ptrauth" || tag == "kcfi" || tag == "cfguardtarget")
        return !isDirect(call);
    if (tag == "clang.arc.attachedcall")
        return call.getType()->isPointerTy() || call.doesNotReturn();
    return tag != convergenceTag || call.isConvergent();
}

bool hasUnfitBundle(const CallBase &call) {
    for (unsigned i = 0; i < call.getNumOperandBundles(); i++)
        if (!fits(call.getOperandBundleAt(i).getTagName(), call))
            return true;
    return false;
}

bool usesFunclets(const Function &function) {
    return function.hasPersonalityFn() &&
           isScopedEHPersonality(classifyEHPersonality(function.getPersonalityFn()));
}

// Code generation takes a call in a funclet to be unreachable unless a bundle names the pad.
bool needsFuncletBundle(const CallBase &call) {
    const Function *callee = call.getCalledFunction();
    bool exempt = call.isInlineAsm() || (callee && callee->isIntrinsic() && call.doesNotThrow());
#if LLVM_VERSION_MAJOR >= 16
    exempt &= !(callee && IntrinsicInst::mayLowerToFunctionCall(callee->getIntrinsicID()));
#endif
    return !exempt;
}

bool definesConvergenceToken(const CallBase &call) {
    return call.getType()->isTokenTy() && isDirect(call) &&
           slice_starts_with(toSlice(call.getCalledOperand()->getName()),
                             "llvm.experimental.convergence.");
}

// The token that an instruction defines or runs under; or null.
Value *convergenceTokenOf(Instruction &instruction) {
    auto *call = dyn_cast<CallBase>(&instruction);
    if (!call || definesConvergenceToken(*call))
        return call;
    auto bundle = call->getOperandBundle(convergenceTag);
    return bundle ? bundle->Inputs.front().get() : nullptr;
}

bool lacksConvergenceToken(CallBase &call) {
    return LLVM_VERSION_MAJOR >= 17 && call.isConvergent() && !convergenceTokenOf(call);
}

bool mayControlConvergence(const Module &module) {
    return LLVM_VERSION_MAJOR >= 17 && (module.getFunction("llvm.experimental.convergence.entry") ||
                                        module.getFunction("llvm.experimental.convergence.anchor"));
}

class Place {
public:
    Place(Function &function, IrReplaced *replaced, void *self)
        : function(function), replaced(replaced), self(self) {
        if (usesFunclets(function))
            funclets = colorEHFunclets(function);
        if (mayControlConvergence(*function.getParent()))
            for (BasicBlock &block : function)
                controlsConvergence |= any_of(block, convergenceTokenOf);
    }

    Instruction *fit(Instruction *instruction) {
        bool isStrict = function.hasFnAttribute(Attribute::StrictFP);
        if (Instruction *strict = isStrict ? constrained(*instruction) : nullptr)
            instruction = replace(instruction, strict);
        auto *call = dyn_cast<CallBase>(instruction);
        if (!call)
            return instruction;
        if (isStrict)
            call->addFnAttr(Attribute::StrictFP);
        return withBundles(call);
    }

    bool hasFunclets() const {
        return !funclets.empty();
    }

    CallBase *withBundles(CallBase *call) {
        Value *pad = needsFuncletBundle(*call) ? padOf(call->getParent()) : nullptr;
        auto funclet = call->getOperandBundle(funcletTag);
        bool padIsWrong = pad && (!funclet || funclet->Inputs.front() != pad);
        bool lacksToken = controlsConvergence && lacksConvergenceToken(*call);
        if (!padIsWrong && !lacksToken && !hasUnfitBundle(*call))
            return call;
        SmallVector<OperandBundleDef, 1> bundles;
        call->getOperandBundlesAsDefs(bundles);
        erase_if(bundles, [&](const OperandBundleDef &bundle) {
            return !fits(bundle.getTag(), *call) || (padIsWrong && bundle.getTag() == funcletTag);
        });
        if (padIsWrong)
            bundles.emplace_back(funcletTag.str(), pad);
        if (lacksToken)
            bundles.emplace_back(convergenceTag.str(), tokenFor(call));
        return cast<CallBase>(replace(call, CallBase::Create(call, bundles)));
    }

private:
    Function &function;
    IrReplaced *replaced;
    void *self;
    DenseMap<BasicBlock *, ColorVector> funclets;
    bool controlsConvergence = false;
    std::optional<DominatorTree> dominators;
    LoopInfo loops;

    Instruction *replace(Instruction *old, Instruction *made) {
        ir_insert(handle(made), {handle(old->getParent()), handle(old)});
        made->copyMetadata(*old);
        made->takeName(old);
        old->replaceAllUsesWith(made);
        replaced(self, handle(old));
        return made;
    }

    Value *padOf(BasicBlock *block) {
        auto colors = funclets.find(block);
        if (colors == funclets.end() || colors->second.size() != 1)
            return nullptr;
        return dyn_cast<FuncletPadInst>(&*find_if_not(
            *colors->second.front(), [](const Instruction &each) { return isa<PHINode>(each); }));
    }

    // That of the nearest convergent operation that dominates the call in its own loop, which
    // keeps the regions nested.
    Value *nearestToken(CallBase *call) {
        if (!dominators)
            loops.analyze(dominators.emplace(function));
        const Loop *loop = loops.getLoopFor(call->getParent());
        for (DomTreeNode *node = dominators->getNode(call->getParent()); node;
             node = node->getIDom()) {
            BasicBlock *block = node->getBlock();
            auto at = block == call->getParent() ? call->getReverseIterator() : block->rbegin();
            for (; loops.getLoopFor(block) == loop && at != block->rend(); ++at)
                if (Value *token = convergenceTokenOf(*at))
                    return token;
        }
        return nullptr;
    }

    Value *tokenFor(CallBase *call) {
        if (Value *token = nearestToken(call))
            return token;
        // A token that starts a function or loop must come before every convergent call.
        for (Instruction *next = call; next; next = next->getNextNode())
            if (convergenceTokenOf(*next) == next) {
                ir_insert(handle(next), {handle(call->getParent()), handle(call)});
                return next;
            }
        CallInst *anchor = CallInst::Create(declareIntrinsic(
            function.getParent(), shim_intrinsic_id("llvm.experimental.convergence.anchor")));
        ir_insert(handle(anchor), {handle(call->getParent()), handle(call)});
        return anchor;
    }
};
} // namespace

bool ir_places_have_demands(IrValue function, const IrEdit *edits, size_t count) {
    auto *body = as<Function>(function);
    if (body->hasFnAttribute(Attribute::StrictFP) || usesFunclets(*body))
        return true;
    for (const IrEdit &edit : ArrayRef<IrEdit>(edits, count))
        if (auto *call = maybe<CallBase>(edit.instruction))
            if (call->hasOperandBundles() ||
                (lacksConvergenceToken(*call) && mayControlConvergence(*body->getParent())))
                return true;
    return false;
}

void ir_meet_demands(IrValue function, IrEdit *edits, size_t count, IrReplaced *replaced,
                     void *self) {
    Place place(*as<Function>(function), replaced, self);
    DenseMap<IrValue, IrValue> fitted; // an instruction may have been edited twice
    for (IrEdit &edit : MutableArrayRef<IrEdit>(edits, count)) {
        auto [entry, isNew] = fitted.try_emplace(edit.instruction);
        if (isNew)
            entry->second = handle(place.fit(as<Instruction>(edit.instruction)));
        edit.instruction = entry->second;
    }
    // A new edge can bring old calls into a funclet.
    if (place.hasFunclets())
        for (BasicBlock &block : *as<Function>(function))
            for (Instruction &instruction : make_early_inc_range(block))
                if (auto *call = dyn_cast<CallBase>(&instruction))
                    place.withBundles(call);
}

bool ir_has_own_bundles(IrValue call) {
    auto *site = maybe<CallBase>(call);
    for (unsigned i = 0; site && i < site->getNumOperandBundles(); i++) {
        StringRef tag = site->getOperandBundleAt(i).getTagName();
        if (tag != funcletTag && tag != convergenceTag)
            return true;
    }
    return false;
}

bool ir_can_be_invoked(IrValue call) {
    const Function *callee = as<CallBase>(call)->getCalledFunction();
    if (!callee || !callee->isIntrinsic())
        return true;
    for (const char *name : {"llvm.coro.await.suspend.", "llvm.coro.resume", "llvm.coro.destroy",
                             "llvm.experimental.gc.statepoint", "llvm.experimental.patchpoint",
                             "llvm.wasm.rethrow", "llvm.seh.", "llvm.donothing"})
        if (slice_starts_with(toSlice(callee->getName()), name))
            return true;
    return LLVM_VERSION_MAJOR >= 21 && callee->getName() == "llvm.wasm.throw";
}
