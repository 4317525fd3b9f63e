#include "ir/shim/bridge.hpp"

#include "llvm/IR/DebugInfoMetadata.h"

extern "C" {
#include "ir/frames.h"
}

namespace {
IrLocation placeIn(const DIFile *file, unsigned line, unsigned column) {
    if (!file || file->getFilename().empty())
        return {toSlice(""), toSlice(""), 0, 0};
    return {toSlice(file->getFilename()), toSlice(file->getDirectory()), line, column};
}

Slice checksumOf(const DIFile *file) {
    return toSlice(file && file->getChecksum() ? file->getChecksum()->Value : "");
}

template <typename Entity> IrFrame frameOf(const Entity &entity, const DICompileUnit *unit) {
    StringRef symbol = entity.getLinkageName();
    return {placeIn(entity.getFile(), entity.getLine(), 0),
            placeIn(unit ? unit->getFile() : nullptr, 0, 0),
            toSlice(symbol.empty() ? entity.getName() : symbol), checksumOf(entity.getFile()),
            false};
}

SmallVector<IrFrame, 4> framesOf(const Instruction &instruction) {
    SmallVector<IrFrame, 4> frames;
    SmallPtrSet<const DILocation *, 8> seen; // unverified metadata may hold a cycle
    for (const DILocation *at = instruction.getDebugLoc().get(); at && seen.insert(at).second;
         at = at->getInlinedAt()) {
        const DISubprogram *function = at->getScope()->getSubprogram();
        frames.push_back(frameOf(*function, function->getUnit()));
        if (at->getLine()) {
            frames.back().location = placeIn(at->getFile(), at->getLine(), at->getColumn());
            frames.back().checksum = checksumOf(at->getFile());
        }
        frames.back().is_vague = !at->getLine();
    }
    const DISubprogram *own = instruction.getFunction()->getSubprogram();
    if (frames.empty() && own) {
        frames.push_back(frameOf(*own, own->getUnit()));
        frames.back().is_vague = true;
    }
    return frames;
}

SmallVector<IrFrame, 4> framesOf(const Value &value) {
    if (const auto *instruction = dyn_cast<Instruction>(&value))
        return framesOf(*instruction);
    const auto *function = dyn_cast<Function>(&value);
    if (const DISubprogram *own = function ? function->getSubprogram() : nullptr)
        return {frameOf(*own, own->getUnit())};
    SmallVector<DIGlobalVariableExpression *, 1> descriptions;
    if (const auto *variable = dyn_cast<GlobalVariable>(&value))
        variable->getDebugInfo(descriptions);
    if (descriptions.empty() || !descriptions[0]->getVariable())
        return {};
    return {frameOf(*descriptions[0]->getVariable(), nullptr)};
}
} // namespace

IrFrames ir_frames(IrValue instruction_or_global, Arena *arena) {
    SmallVector<IrFrame, 4> frames = framesOf(*unwrap(instruction_or_global));
    void *items = arena_copy(arena, frames.data(), frames.size() * sizeof(IrFrame));
    return {static_cast<IrFrame *>(items), frames.size(), frames.size()};
}
