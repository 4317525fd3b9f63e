// Copying code and moving it between functions, with LLVM's utilities.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace {
// InlineFunction frees the phis of an unwind block that it finds trivial, under the editor's feet.
// While this lives, two more entries keep each of them from looking so.
class PinnedPhis {
public:
    explicit PinnedPhis(CallBase &call) : nowhere(BasicBlock::Create(call.getContext())) {
        if (auto *invoke = dyn_cast<InvokeInst>(&call))
            append_range(phis, make_pointer_range(invoke->getUnwindDest()->phis()));
        for (PHINode *phi : phis) {
            phi->addIncoming(UndefValue::get(phi->getType()), nowhere.get());
            phi->addIncoming(PoisonValue::get(phi->getType()), nowhere.get());
        }
    }
    ~PinnedPhis() {
        for (PHINode *phi : phis)
            while (phi->getBasicBlockIndex(nowhere.get()) >= 0)
                phi->removeIncomingValue(nowhere.get(), false);
    }

private:
    std::unique_ptr<BasicBlock> nowhere;
    SmallVector<PHINode *> phis;
};
} // namespace

IrValue ir_clone_function(IrValue function, const char *name, IrType type) {
    auto *old = as<Function>(function);
    auto *copy = Function::Create(cast<FunctionType>(unwrap(type)), old->getLinkage(),
                                  old->getAddressSpace(), name, old->getParent());
    ValueToValueMapTy copies;
    for (Argument &parameter : old->args()) {
        copies[&parameter] = copy->getArg(parameter.getArgNo());
        copy->getArg(parameter.getArgNo())->setName(parameter.getName());
    }
    SmallVector<ReturnInst *> returns;
    CloneFunctionInto(copy, old, copies, CloneFunctionChangeType::LocalChangesOnly, returns);
    return handle(copy);
}

void ir_move_body_traits(IrValue from, IrValue to) {
    auto *source = as<Function>(from), *target = as<Function>(to);
    target->setPersonalityFn(source->hasPersonalityFn() ? source->getPersonalityFn() : nullptr);
    target->setSubprogram(source->getSubprogram());
    source->setSubprogram(nullptr);
    if (source->hasGC())
        target->setGC(source->getGC());
    for (const char *name : {"strictfp", "null_pointer_is_valid", "naked", "presplitcoroutine"})
        if (Attribute::AttrKind kind = Attribute::getAttrKindFromName(name);
            kind != Attribute::None && source->hasFnAttribute(kind))
            target->addFnAttr(kind);
    if (source->hasFnAttribute("coroutine.presplit"))
        target->addFnAttr(source->getFnAttribute("coroutine.presplit"));
}

void ir_forget_function_metadata(IrValue instruction) {
    auto *moved = as<Instruction>(instruction);
    moved->setDebugLoc({});
    for (const char *kind :
         {"llvm.loop", "llvm.access.group", "alias.scope", "noalias", "DIAssignID"})
        if (moved->hasMetadata())
            moved->setMetadata(kind, nullptr);
}

const char *ir_inlining_obstacle(IrValue call) {
    auto *site = as<CallBase>(call);
    Function *caller = site->getFunction(), *callee = site->getCalledFunction();
    for (unsigned i = 0; i < site->getNumOperandBundles(); i++)
        if (!is_contained(ArrayRef<StringRef>{"deopt", "funclet", "convergencectrl"},
                          site->getOperandBundleAt(i).getTagName()))
            return "the call has an operand bundle that its body cannot take over";
    if (caller->hasGC() && callee->hasGC() && caller->getGC() != callee->getGC())
        return "the caller has another garbage collector";
    if (caller->hasPersonalityFn() && callee->hasPersonalityFn() &&
        caller->getPersonalityFn()->stripPointerCasts() !=
            callee->getPersonalityFn()->stripPointerCasts())
        return "the caller has another personality";
    return nullptr;
}

const char *ir_inline(IrValue call, IrValue *result) {
    auto *site = as<CallBase>(call);
    Function *caller = site->getFunction(), *callee = site->getCalledFunction();
    PinnedPhis pinned(*site);
    // The inliner tells what stands for the result only by replacing its uses.
    unique_value user(site->getType()->isVoidTy() ? nullptr : new FreezeInst(site));
    InlineFunctionInfo info;
    InlineResult outcome = InlineFunction(*site, info);
    if (!outcome.isSuccess())
        return outcome.getFailureReason();
    AttributeFuncs::mergeAttributesForInlining(*caller, *callee);
    *result = user ? handle(cast<User>(user.get())->getOperand(0)) : nullptr;
    return nullptr;
}
