#include "hosts/plugin/pass.hpp"

extern "C" {
#include "hosts/plugin/record.h"
#include "hosts/plugin/setup.h"
}

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace {

// clang 14 drops every byte that is not printable ASCII, and with a newline the space between
// words.
std::string printable(StringRef text) {
    if (LLVM_VERSION_MAJOR != 14)
        return text.str();
    std::string result;
    for (char byte : text)
        result += byte == '\n'    ? " \n"
                  : isASCII(byte) ? std::string(1, byte)
                                  : "\\" + toHex(StringRef(&byte, 1));
    return result;
}

struct Message : DiagnosticInfo {
    StringRef text;

    Message(DiagnosticSeverity severity, StringRef text)
        : DiagnosticInfo(kind(), severity), text(text.rtrim()) {
    }
    void print(DiagnosticPrinter &printer) const override {
        printer << printable(text);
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

// clang starts a warning with its place, as editors expect, only if it is of one of LLVM's own
// kinds. This one takes its place from debug info, and belongs to a block, so both are made up.
void warn_at_source(LLVMContext &context, const llrw_diagnostic &diagnostic) {
    Module scratch("", context);
    DIBuilder builder(scratch);
    DIFile *file = builder.createFile(diagnostic.file, "");
    DISubprogram *scope = builder.createFunction(file, "", "", file, 0, nullptr, 0);
    DebugLoc place = DILocation::get(context, diagnostic.line, diagnostic.column, scope);
    Function *function = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                                          Function::ExternalLinkage, "", scratch);
    DiagnosticInfoOptimizationFailure warning("llrw", diagnostic.rule, place,
                                              BasicBlock::Create(context, "", function));
    warning << printable(diagnostic.message) << " [" << diagnostic.rule << "]";
    context.diagnose(warning);
}

// For a warning or note. clang 14 prints it on one line, where a caret would point at nothing.
std::string without_excerpt(const llrw_diagnostic &diagnostic) {
    const char *label = diagnostic.severity == LLRW_NOTE ? ": note: " : ": warning: ";
    return StringRef(diagnostic.formatted).split(label).first.str() + label + diagnostic.message +
           (diagnostic.hint ? std::string("\nhint: ") + diagnostic.hint : "");
}

void on_diagnostic(const llrw_diagnostic *diagnostic, void *self) {
    auto &reporter = *static_cast<Reporter *>(self);
    bool is_of_error = diagnostic->severity == LLRW_ERROR ||
                       (diagnostic->severity == LLRW_NOTE && reporter.last_was_error);
    std::string text = LLVM_VERSION_MAJOR == 14 && !is_of_error && diagnostic->line
                           ? without_excerpt(*diagnostic)
                           : diagnostic->formatted;
    switch (diagnostic->severity) {
    case LLRW_ERROR:
        reporter.errors += reporter.errors.empty() ? without_severity(text, "error") : text;
        reporter.last_was_error = true;
        break;
    case LLRW_WARNING:
        if (diagnostic->rule && diagnostic->line)
            warn_at_source(reporter.context, *diagnostic);
        else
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

void record(llrw_rewriter *rewriter, Reporter &reporter) {
    const char *list = nullptr;
    for (size_t i = 0; flag_value(SETTING_RECORD, i); i++) // the last one counts
        list = flag_value(SETTING_RECORD, i);
    if (int error = list ? record_files(rewriter, list) : 0)
        reporter.errors += "llrw: cannot list the files that the rules read in '" +
                           std::string(list) + "': " + strerror(error);
}

} // namespace

void tell_host(LLVMContext &context, DiagnosticSeverity severity, StringRef text) {
    context.diagnose(Message(severity, text));
}

Outcome run_rules(Module &module, Stage stage, const std::string &parameters) {
    Reporter reporter{module.getContext(), "", false};
    llrw_rewriter *rewriter = llrw_create();
    llrw_set_diagnostic_handler(rewriter, on_diagnostic, &reporter);
    llrw_set_remark_handler(rewriter, on_remark, &reporter);
    PluginSetup setup = parameters.empty()
                            ? setup_for_stage(rewriter, stage, on_diagnostic, &reporter)
                            : setup_from_parameters(rewriter, parameters.c_str());
    if (setup == PLUGIN_NO_RULES)
        reporter.errors = std::string("llrw: no rules; write llrw<RULES>, or set ") +
                          setting_table[rules_of(stage)].variable;

    bool ok = setup == PLUGIN_READY &&
              (setting_is_given(SETTING_LOAD_ONLY) ? llrw_prepare(rewriter)
                                                   : llrw_run(rewriter, wrap(&module)));
    bool changed = llrw_rewrite_count(rewriter);
    record(rewriter, reporter);
    llrw_destroy(rewriter);

    if (!ok)
        empty_functions(module);
    if (!reporter.errors.empty())
        tell_host(module.getContext(), DS_Error, reporter.errors);
    return !ok ? Outcome::Failed : changed ? Outcome::Changed : Outcome::Unchanged;
}
