// Shared by the shim's files: the C declarations that they define, and conversions.
#ifndef LLRW_IR_SHIM_BRIDGE_HPP
#define LLRW_IR_SHIM_BRIDGE_HPP

#include "llvm-c/Core.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

extern "C" {
#include "ir/assembly.h"
#include "ir/constant.h"
#include "ir/create.h"
#include "ir/facts.h"
#include "ir/io.h"
#include "ir/mend.h"
#include "ir/metadata.h"
#include "ir/module.h"
#include "ir/mutate.h"
#include "ir/numbers.h"
#include "ir/printer.h"
#include "ir/shim/shim.h"
}

using namespace llvm;

template <typename T> T *as(IrValue value) {
    return static_cast<T *>(unwrap(value));
}

template <typename T> T *maybe(IrValue value) {
    return dyn_cast<T>(unwrap(value));
}

inline IrValue handle(const Value *value) {
    return wrap(value);
}

inline StringRef toRef(Slice slice) {
    return {slice.bytes, slice.length};
}

inline Slice toSlice(StringRef text) {
    return {text.empty() ? "" : text.data(), text.size()};
}

inline void append(Text *out, StringRef text) {
    text_append(out, text.data(), text.size());
}

inline const char *copyTo(Arena *arena, StringRef text) {
    return arena_strndup(arena, text.data(), text.size());
}

// From LLVM 17 on, whether an invoke throws depends on its pad, which a script may not have built
// yet.
inline bool lacksPad(const Instruction &instruction) {
    const auto *invoke = dyn_cast<InvokeInst>(&instruction);
    return invoke && all_of(*invoke->getUnwindDest(),
                            [](const Instruction &each) { return isa<PHINode>(each); });
}

inline bool mayThrow(const Instruction &instruction) {
    return lacksPad(instruction) || instruction.mayThrow();
}

inline APInt toAPInt(Bits bits) {
    if (!bits.width)
        __builtin_unreachable();
    if (bits.width <= 64)
        return {bits.width, bits.word};
    return {bits.width, ArrayRef<uint64_t>(bits.words, (bits.width + 63) / 64)};
}

// Without an arena, a wide result points into `number`.
inline Bits toBits(Arena *arena, const APInt &number) {
    Bits bits;
    bits.width = number.getBitWidth();
    if (bits.width <= 64)
        bits.word = number.getZExtValue();
    else if (!arena)
        bits.words = number.getRawData();
    else
        bits.words = static_cast<const uint64_t *>(
            arena_copy(arena, number.getRawData(), number.getNumWords() * sizeof(uint64_t)));
    return bits;
}

// The types that tell which overload of an intrinsic has this signature; false if none has.
bool overloadTypes(unsigned intrinsic, FunctionType *type, SmallVectorImpl<Type *> &types);

// Opcodes that this LLVM lacks get a number that no instruction has.
struct Opcodes : Instruction {
#if LLVM_VERSION_MAJOR < 22
    static constexpr unsigned PtrToAddr = OtherOpsEnd;
#endif
};

constexpr unsigned llvmOpcodes[IR_OPCODE_COUNT] = {
    0,
#define OPCODE(name, spelling, llvm, ...) Opcodes::llvm,
#include "ir/opcodes.def"
#undef OPCODE
};

#endif
