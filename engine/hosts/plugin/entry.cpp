// libllrw as a pass for opt and clang.
extern "C" {
#include "hosts/plugin/settings.h"
}

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

namespace {

struct Message : DiagnosticInfo {
    StringRef text;

    Message(DiagnosticSeverity severity, StringRef text)
        : DiagnosticInfo(kind(), severity), text(text.rtrim()) {
    }
    void print(DiagnosticPrinter &printer) const override {
        for (char letter : text) // clang 14 drops newlines, which would run the words together
            printer << (letter == '\n' && LLVM_VERSION_MAJOR == 14 ? " \n" : StringRef(&letter, 1));
    }
    static int kind() {
        static const int kind = getNextAvailablePluginDiagnosticKind();
        return kind;
    }
};

// opt exits at the first error, so errors and their notes are sent last, as one.
struct Reporter {
    LLVMContext &context;
    std::string errors;
    bool last_was_error;
};

// The host writes the severity itself.
std::string without_severity(StringRef formatted, StringRef severity) {
    auto [place, rest] = formatted.split((": " + severity + ": ").str());
    return (place + ": " + rest).str();
}

void on_diagnostic(const llrw_diagnostic *diagnostic, void *self) {
    auto &reporter = *static_cast<Reporter *>(self);
    StringRef text = diagnostic->formatted;
    switch (diagnostic->severity) {
    case LLRW_ERROR:
        reporter.errors += reporter.errors.empty() ? without_severity(text, "error") : text.str();
        reporter.last_was_error = true;
        break;
    case LLRW_WARNING:
        reporter.context.diagnose(Message(DS_Warning, without_severity(text, "warning")));
        reporter.last_was_error = false;
        break;
    case LLRW_NOTE:
        if (reporter.last_was_error)
            reporter.errors += text;
        else
            reporter.context.diagnose(Message(DS_Note, without_severity(text, "note")));
        break;
    case LLRW_PRINT: reporter.context.diagnose(Message(DS_Remark, text)); break;
    }
}

void on_remark(const llrw_remark *remark, void *self) {
    std::string text = remark->function ? "in @" + std::string(remark->function) + ": " : "";
    text += std::string(remark->message) + " [" + remark->rule + "]";
    static_cast<Reporter *>(self)->context.diagnose(Message(DS_Remark, text));
}

// clang goes on to generate code after an error, and half-rewritten functions could crash it.
void empty_functions(Module &module) {
    for (Function &function : module) {
        if (function.isDeclaration())
            continue;
        function.dropAllReferences();
        IRBuilder<>(BasicBlock::Create(module.getContext(), "", &function)).CreateUnreachable();
    }
}

struct RewritePass : PassInfoMixin<RewritePass> {
    std::string parameters; // empty to read the environment

    explicit RewritePass(StringRef parameters) : parameters(parameters) {
    }
    static StringRef name() {
        return "llrw";
    }
    static bool isRequired() {
        return true;
    }

    void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)>) const {
        out << name() << (parameters.empty() ? "" : "<" + parameters + ">");
    }

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &) const {
        LLVMContext &context = module.getContext();
        Reporter reporter{context, "", false};
        llrw_rewriter *rewriter = llrw_create();
        llrw_set_diagnostic_handler(rewriter, on_diagnostic, &reporter);
        llrw_set_remark_handler(rewriter, on_remark, &reporter);
        PluginSetup setup = parameters.empty()
                                ? plugin_read_environment(rewriter)
                                : plugin_read_parameters(rewriter, parameters.c_str());
        if (setup == PLUGIN_NO_RULES)
            reporter.errors = "llrw: no rules; write llrw<RULES>, or set LLRW_RULES";

        bool failed = setup == PLUGIN_READY && !llrw_run(rewriter, wrap(&module));
        bool changed = failed || llrw_rewrite_count(rewriter);
        llrw_destroy(rewriter);

        if (failed)
            empty_functions(module);
        if (!reporter.errors.empty())
            context.diagnose(Message(DS_Error, reporter.errors));
        return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
    }
};

void register_pass(PassBuilder &builder) {
    builder.registerPipelineParsingCallback(
        [](StringRef name, ModulePassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
            if (!name.consume_front("llrw") ||
                !(name.empty() || (name.consume_front("<") && name.consume_back(">"))))
                return false;
            passes.addPass(RewritePass(name));
            return true;
        });
    builder.registerOptimizerLastEPCallback([](ModulePassManager &passes, auto...) {
        if (plugin_environment_has_rules())
            passes.addPass(RewritePass(""));
    });
}

} // namespace

extern "C" LLRW_API PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "llrw", LLRW_VERSION, register_pass};
}
