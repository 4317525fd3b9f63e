// What code may do, as a set of bits: the reverse of what attributes promise.
#ifndef LLRW_IR_SHIM_EFFECTS_HPP
#define LLRW_IR_SHIM_EFFECTS_HPP

#include "ir/shim/bridge.hpp"

using Effects = uint32_t;

namespace effect {
enum : Effects {
    // Memory: behind an argument, out of the module's reach, and the rest.
    ReadsArgument = 1 << 0,
    WritesArgument = 1 << 1,
    ReadsHidden = 1 << 2,
    WritesHidden = 1 << 3,
    ReadsOther = 1 << 4,
    WritesOther = 1 << 5,
    Unwinds = 1 << 6,
    Diverges = 1 << 7,
    Frees = 1 << 8,
    Synchronizes = 1 << 9,
    Recurses = 1 << 10,
    Traps = 1 << 11,
    // These do not pass from a call to the function that holds it.
    Returns = 1 << 12,
    Loops = 1 << 13,
    // This one is had only where an attribute says so.
    Converges = 1 << 14,
    // Of a parameter, beside its reads, writes and Frees.
    Captures = 1 << 15,
    IsNotReturned = 1 << 16,

    OnArgument = ReadsArgument | WritesArgument,
    Reads = ReadsArgument | ReadsHidden | ReadsOther,
    Writes = WritesArgument | WritesHidden | WritesOther,
    OnMemory = Reads | Writes,
};
} // namespace effect

// What the attributes of a function or call, or those of a parameter, leave open.
Effects effectsAllowedBy(AttributeSet set);
Effects parameterEffectsAllowedBy(AttributeSet set);

// The attributes without their promises against `effects`.
AttributeSet allowing(LLVMContext &context, AttributeSet set, Effects effects);
AttributeSet parameterAllowing(LLVMContext &context, AttributeSet set, Effects effects);

// Changes the attributes at one index of a function or call.
void setAttributesAt(Value *holder, unsigned index, AttributeSet set);
AttributeList attributesOf(const Value *holder);
void setAttributesOf(Value *holder, AttributeList list);
AttributeSet toAttributeSet(IrAttributeSet set);

// The function that a call reaches, behind casts and aliases; or null.
inline Function *functionCalledBy(const CallBase &call) {
    Value *callee = call.getCalledOperand();
    return isa<Function>(callee) ? cast<Function>(callee)
                                 : dyn_cast<Function>(callee->stripPointerCastsAndAliases());
}

#endif
