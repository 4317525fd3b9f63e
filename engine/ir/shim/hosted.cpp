#include "ir/shim/bridge.hpp"

extern "C" {
#include "ir/hosted.h"
}

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/Cloning.h"

bool ir_materialize(IrModule module, Text *problem) {
    Error error = unwrap(module)->materializeAll();
    if (!error)
        return true;
    append(problem, toString(std::move(error)));
    return false;
}

IrModule ir_module_copy(IrModule module) {
    ValueToValueMapTy copies;
    std::unique_ptr<Module> copy = CloneModule(*unwrap(module), copies);
#if LLVM_VERSION_MAJOR >= 21
    // LLVM numbers the source atoms of each copy afresh, so that no two copies would be equal.
    for (Function &function : *unwrap(module))
        for (Instruction &original : instructions(function)) {
            auto *copied = cast<Instruction>(copies[&original]);
            const DILocation *old = original.getDebugLoc(), *at = copied->getDebugLoc();
            if (old && old->getAtomGroup())
                copied->setDebugLoc(DILocation::get(at->getContext(), at->getLine(),
                                                    at->getColumn(), at->getScope(),
                                                    at->getInlinedAt(), at->isImplicitCode(),
                                                    old->getAtomGroup(), old->getAtomRank()));
        }
#endif
    return wrap(copy.release());
}

void ir_module_free_copy(IrModule copy) {
    delete unwrap(copy);
}

bool ir_set_discards_names(IrModule module, bool discards) {
    LLVMContext &context = unwrap(module)->getContext();
    bool old = context.shouldDiscardValueNames();
    context.setDiscardValueNames(discards);
    return old;
}

// Each watched function holds a reference to `token`.
struct IrLifetime {
    std::shared_ptr<char> token = std::make_shared<char>();
};

namespace {
// It frees itself with its function, as only the thread that owns the context may touch it.
class Watcher final : CallbackVH {
public:
    Watcher(Function *function, std::shared_ptr<char> token)
        : CallbackVH(function), token(std::move(token)) {
    }

private:
    void deleted() override {
        delete this;
    }

    std::shared_ptr<char> token;
};
} // namespace

IrLifetime *ir_lifetime_new(void) {
    return new IrLifetime;
}

void ir_lifetime_watch(IrLifetime *lifetime, IrModule module) {
    size_t watched = lifetime->token.use_count() - 1;
    if (2 * watched > unwrap(module)->size()) // so that watchers do not pile up
        return;
    for (Function &function : *unwrap(module))
        new Watcher(&function, lifetime->token); // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks)
}

bool ir_lifetime_has_ended(const IrLifetime *lifetime) {
    return lifetime->token.use_count() == 1;
}

void ir_lifetime_free(IrLifetime *lifetime) {
    delete lifetime;
}
