// legacy [--keep] FILE...: a host with passes of its own, in legacy pass managers. Each module goes
// through two pipelines, "Add one, Double it" and "Add one", and is printed. Both passes work on
// the constant that @f returns. With --keep, no module is freed.
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Pass.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;

namespace {
struct Arithmetic : FunctionPass {
    static inline char ids[2];
    bool doubles;

    explicit Arithmetic(bool doubles) : FunctionPass(ids[doubles]), doubles(doubles) {
    }
    void getAnalysisUsage(AnalysisUsage &usage) const override {
        if (doubles && getenv("DOUBLING_REQUIRES_ADDING"))
            usage.addRequiredID(ids[false]);
    }
    StringRef getPassName() const override {
        return doubles ? "Double it" : "Add one";
    }
    bool runOnFunction(Function &function) override {
        if (function.getName() != "f")
            return false;
        Instruction *end = function.back().getTerminator();
        uint64_t old = cast<ConstantInt>(end->getOperand(0))->getZExtValue();
        end->setOperand(0, ConstantInt::get(function.getReturnType(), doubles ? 2 * old : old + 1));
        return true;
    }
};

void runPipeline(Module &module, std::initializer_list<bool> passes) {
    legacy::PassManager manager;
    for (bool doubles : passes)
        manager.add(new Arithmetic(doubles));
    manager.run(module);
}
} // namespace

int main(int count, char **arguments) {
    LLVMContext context;
    std::vector<std::unique_ptr<Module>> kept;
    bool keeps = count > 1 && StringRef(arguments[1]) == "--keep";
    for (int i = 1 + keeps; i < count; i++) {
        SMDiagnostic problem;
        std::unique_ptr<Module> module = parseIRFile(arguments[i], problem, context);
        if (!module)
            return 1;
        runPipeline(*module, {false, true});
        runPipeline(*module, {false});
        module->print(outs(), nullptr);
        if (keeps)
            kept.push_back(std::move(module));
    }
    return 0;
}
