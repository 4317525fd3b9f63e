// Between attributes and the effects that they rule out, in the spellings of each LLVM.
#include "ir/shim/effects.hpp"

#if LLVM_VERSION_MAJOR >= 16
#include "llvm/Support/ModRef.h"
#endif

using namespace effect;

namespace {
struct Promise {
    Attribute::AttrKind kind;
    Effects rulesOut;
};

constexpr Promise functionPromises[] = {
    {Attribute::NoUnwind, Unwinds},
    {Attribute::WillReturn, Diverges | Loops},
    {Attribute::MustProgress, Loops},
    {Attribute::NoFree, Frees},
    {Attribute::NoSync, Synchronizes},
    {Attribute::NoRecurse, Recurses},
    {Attribute::NoCallback, Recurses},
    {Attribute::Speculatable, Traps | Writes | Unwinds | Diverges | Loops},
    {Attribute::NoReturn, Returns},
#if LLVM_VERSION_MAJOR < 16
    {Attribute::ReadNone, OnMemory},
    {Attribute::ReadOnly, Writes},
    {Attribute::WriteOnly, Reads},
    {Attribute::ArgMemOnly, OnMemory & ~OnArgument},
    {Attribute::InaccessibleMemOnly, OnMemory & ~(ReadsHidden | WritesHidden)},
    {Attribute::InaccessibleMemOrArgMemOnly, ReadsOther | WritesOther},
#endif
};

constexpr Promise parameterPromises[] = {
    {Attribute::ReadNone, OnArgument},     {Attribute::ReadOnly, WritesArgument},
    {Attribute::WriteOnly, ReadsArgument}, {Attribute::NoFree, Frees},
    {Attribute::Returned, IsNotReturned},
#if LLVM_VERSION_MAJOR < 21
    {Attribute::NoCapture, Captures},
#endif
};

Effects ruledOut(AttributeSet set, ArrayRef<Promise> promises) {
    Effects effects = 0;
    for (const Promise &promise : promises)
        if (set.hasAttribute(promise.kind))
            effects |= promise.rulesOut;
    return effects;
}

AttributeSet without(LLVMContext &context, AttributeSet set, ArrayRef<Promise> promises,
                     Effects effects) {
    for (const Promise &promise : promises)
        if ((effects & promise.rulesOut) && set.hasAttribute(promise.kind))
            set = set.removeAttribute(context, promise.kind);
    return set;
}

// What `readnone` becomes when only reads, or only writes, are added.
AttributeSet withRestOfReadNone(LLVMContext &context, AttributeSet set, Effects effects) {
    if (!(effects & Reads) == !(effects & Writes))
        return set;
    return set.addAttribute(context, effects & Reads ? Attribute::ReadOnly : Attribute::WriteOnly);
}

#if LLVM_VERSION_MAJOR >= 16
// The bits of an effect on memory are those of a ModRefInfo, shifted by this.
unsigned shiftOf(MemoryEffects::Location location) {
    return location == MemoryEffects::Location::ArgMem            ? 0
           : location == MemoryEffects::Location::InaccessibleMem ? 2
                                                                  : 4;
}

Effects memoryAllowedBy(AttributeSet set) {
    MemoryEffects memory = set.getMemoryEffects();
    Effects effects = 0;
    for (auto location : MemoryEffects::locations())
        effects |= static_cast<Effects>(memory.getModRef(location)) << shiftOf(location);
    return effects;
}

AttributeSet allowingMemory(LLVMContext &context, AttributeSet set, Effects effects) {
    MemoryEffects memory = set.getMemoryEffects();
    for (auto location : MemoryEffects::locations())
        memory |=
            MemoryEffects(location, static_cast<ModRefInfo>(effects >> shiftOf(location) & 3));
    if (memory == set.getMemoryEffects())
        return set;
    set = set.removeAttribute(context, Attribute::Memory);
    if (memory == MemoryEffects::unknown())
        return set;
    return set.addAttributes(
        context, AttributeSet::get(context, {Attribute::getWithMemoryEffects(context, memory)}));
}
#endif
} // namespace

Effects effectsAllowedBy(AttributeSet set) {
    constexpr Effects allBeforeConverges = Converges - 1;
    Effects effects = allBeforeConverges & ~ruledOut(set, functionPromises);
#if LLVM_VERSION_MAJOR >= 16
    effects &= ~OnMemory | memoryAllowedBy(set);
#endif
    if (set.hasAttribute(Attribute::Convergent))
        effects |= Converges;
    // Freeing and ordered atomics count as writes.
    if (!(effects & Writes))
        effects &= effects & Converges ? ~Frees : ~(Frees | Synchronizes);
    return effects;
}

Effects parameterEffectsAllowedBy(AttributeSet set) {
    Effects effects =
        (OnArgument | Frees | Captures | IsNotReturned) & ~ruledOut(set, parameterPromises);
#if LLVM_VERSION_MAJOR >= 21
    if (capturesNothing(set.getCaptureInfo()))
        effects &= ~Captures;
#endif
    return effects;
}

AttributeSet allowing(LLVMContext &context, AttributeSet set, Effects effects) {
    if (!set.hasAttributes())
        return set;
    AttributeSet weaker = without(context, set, functionPromises, effects);
#if LLVM_VERSION_MAJOR >= 16
    return allowingMemory(context, weaker, effects);
#else
    if (set.hasAttribute(Attribute::ReadNone) && (effects & OnMemory)) {
        weaker = withRestOfReadNone(context, weaker, effects);
    } else if (!(effects & OnMemory)) {
        return weaker;
    }
    // The narrowest of the three that still holds.
    Effects memory = (effectsAllowedBy(set) | effects) & OnMemory;
    if (memory & (ReadsOther | WritesOther))
        return weaker;
    return weaker.addAttribute(context, !(memory & ~OnArgument) ? Attribute::ArgMemOnly
                                        : memory & OnArgument
                                            ? Attribute::InaccessibleMemOrArgMemOnly
                                            : Attribute::InaccessibleMemOnly);
#endif
}

AttributeSet parameterAllowing(LLVMContext &context, AttributeSet set, Effects effects) {
    AttributeSet weaker = without(context, set, parameterPromises, effects);
#if LLVM_VERSION_MAJOR >= 19
    if (effects & ReadsArgument) // it promises a write before any read
        weaker = weaker.removeAttribute(context, Attribute::Initializes);
#endif
#if LLVM_VERSION_MAJOR >= 21
    if (effects & Captures)
        weaker = weaker.removeAttribute(context, Attribute::Captures);
#endif
    return set.hasAttribute(Attribute::ReadNone) ? withRestOfReadNone(context, weaker, effects)
                                                 : weaker;
}

void setAttributesAt(Value *holder, unsigned index, AttributeSet set) {
    AttributeList list = attributesOf(holder);
    if (list.getAttributes(index) == set)
        return;
    LLVMContext &context = holder->getContext();
    setAttributesOf(holder, list.removeAttributesAtIndex(context, index)
                                .addAttributesAtIndex(context, index, AttrBuilder(context, set)));
}

void setAttributesOf(Value *holder, AttributeList list) {
    if (auto *function = dyn_cast<Function>(holder))
        function->setAttributes(list);
    else
        cast<CallBase>(holder)->setAttributes(list);
}

AttributeList attributesOf(const Value *holder) {
    const auto *function = dyn_cast<Function>(holder);
    return function ? function->getAttributes() : cast<CallBase>(holder)->getAttributes();
}

void ir_forget_other_callee(IrValue call) {
    auto *site = as<CallBase>(call);
    Function *callee = functionCalledBy(*site);
    AttributeList own = site->getAttributes(),
                  its = callee ? callee->getAttributes() : AttributeList();
    LLVMContext &context = site->getContext();
    setAttributesAt(site, AttributeList::FunctionIndex,
                    allowing(context, own.getFnAttrs(), effectsAllowedBy(its.getFnAttrs())));
    for (unsigned i = 0; i < site->arg_size(); i++)
        setAttributesAt(site, AttributeList::FirstArgIndex + i,
                        parameterAllowing(context, own.getParamAttrs(i),
                                          parameterEffectsAllowedBy(its.getParamAttrs(i))));
}

void ir_forget_argument_facts(IrValue call, size_t index) {
    auto *site = as<CallBase>(call);
    if (index >= site->arg_size() || site->isPassPointeeByValueArgument(index))
        return;
    for (const char *name :
         {"nonnull", "dereferenceable", "dereferenceable_or_null", "align", "range", "nofpclass"})
        ir_remove_attribute(call, static_cast<int>(index), name);
}
