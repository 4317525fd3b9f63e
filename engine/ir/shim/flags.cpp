// The flags of ir/flags.def, on LLVM's instructions.
#include "ir/shim/bridge.hpp"

#include "llvm/IR/Operator.h"

#include <array>

#if LLVM_VERSION_MAJOR >= 18
#define SINCE_18(code) (code)
#else
#define SINCE_18(code) false
#endif
#if LLVM_VERSION_MAJOR >= 20
#define SINCE_20(code) (code)
#else
#define SINCE_20(code) false
#endif

namespace {
constexpr auto flagsByOpcode = [] {
    std::array<IrFlags, IR_OPCODE_COUNT> table{};
#define FLAG(name, spelling, get, set, ...)                                                        \
    for (IrOpcode opcode : {__VA_ARGS__})                                                          \
        table[opcode] |= IR_##name;
#include "ir/flags.def"
#undef FLAG
    return table;
}();

bool canWrap(const Instruction &i) {
    return isa<OverflowingBinaryOperator>(i) || (LLVM_VERSION_MAJOR >= 19 && isa<TruncInst>(i));
}

bool hasWrapFlag(const Instruction &i, IrFlags flag) {
    const auto *gep = dyn_cast<GetElementPtrInst>(&i);
    if (!gep)
        return canWrap(i) && (flag == IR_NUW ? i.hasNoUnsignedWrap() : i.hasNoSignedWrap());
#if LLVM_VERSION_MAJOR >= 19
    if (flag != IR_INBOUNDS)
        return flag == IR_NUW ? gep->hasNoUnsignedWrap() : gep->hasNoUnsignedSignedWrap();
#endif
    return flag == IR_INBOUNDS && gep->isInBounds();
}

// The rows set nuw, inbounds and nusw in that order, and inbounds implies nusw.
void setWrapFlag(Instruction &i, IrFlags flag, bool on) {
    auto *gep = dyn_cast<GetElementPtrInst>(&i);
    if (!gep && canWrap(i))
        flag == IR_NUW ? i.setHasNoUnsignedWrap(on) : i.setHasNoSignedWrap(on);
#if LLVM_VERSION_MAJOR >= 19
    if (gep && flag == IR_NUW)
        gep->setNoWrapFlags(on ? GEPNoWrapFlags::noUnsignedWrap() : GEPNoWrapFlags::none());
    else if (gep && on)
        gep->setNoWrapFlags(gep->getNoWrapFlags() |
                            (flag == IR_INBOUNDS ? GEPNoWrapFlags::inBounds()
                                                 : GEPNoWrapFlags::noUnsignedSignedWrap()));
#else
    if (gep && flag == IR_INBOUNDS)
        gep->setIsInBounds(on);
#endif
}

void setVolatile(Instruction &i, bool on) {
    if (auto *load = dyn_cast<LoadInst>(&i))
        load->setVolatile(on);
    else if (auto *store = dyn_cast<StoreInst>(&i))
        store->setVolatile(on);
    else if (auto *update = dyn_cast<AtomicRMWInst>(&i))
        update->setVolatile(on);
    else
        cast<AtomicCmpXchgInst>(i).setVolatile(on);
}

CallInst::TailCallKind tailKind(const Instruction &i) {
    return cast<CallInst>(i).getTailCallKind();
}

// A call has one kind. The rows come as tail, musttail and notail, and musttail wins.
void setTailKind(Instruction &i, CallInst::TailCallKind kind, bool on) {
    if (kind == CallInst::TCK_Tail)
        cast<CallInst>(i).setTailCallKind(on ? kind : CallInst::TCK_None);
    else if (on && (kind == CallInst::TCK_MustTail || tailKind(i) == CallInst::TCK_None))
        cast<CallInst>(i).setTailCallKind(kind);
}
} // namespace

IrFlags ir_opcode_flags(IrOpcode opcode) {
    return flagsByOpcode[opcode];
}

IrFlags ir_allowed_flags(IrValue instruction) {
    IrFlags flags = flagsByOpcode[ir_opcode(instruction)];
    return (flags & IR_FAST) && !isa<FPMathOperator>(unwrap(instruction)) ? flags & ~IR_FAST
                                                                          : flags;
}

IrFlags ir_flags(IrValue instruction) {
    const Instruction &i = *as<Instruction>(instruction);
    IrFlags allowed = ir_allowed_flags(instruction), flags = 0;
#define FLAG(name, spelling, get, ...)                                                             \
    if ((allowed & IR_##name) && (get))                                                            \
        flags |= IR_##name;
#include "ir/flags.def"
#undef FLAG
    return flags;
}

void ir_set_flags(IrValue instruction, IrFlags flags) {
    Instruction &i = *as<Instruction>(instruction);
    IrFlags allowed = ir_allowed_flags(instruction);
#define FLAG(name, spelling, get, set, ...)                                                        \
    if ([[maybe_unused]] bool on = flags & IR_##name; allowed & IR_##name)                         \
        (void)(set);
#include "ir/flags.def"
#undef FLAG
}
