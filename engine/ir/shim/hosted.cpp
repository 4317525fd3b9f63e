#include "ir/shim/bridge.hpp"

extern "C" {
#include "ir/hosted.h"
}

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
    return wrap(CloneModule(*unwrap(module)).release());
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
