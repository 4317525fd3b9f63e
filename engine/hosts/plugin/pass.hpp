// Runs rules on a module, and passes what they report on to the host.
#ifndef LLRW_HOSTS_PLUGIN_PASS_HPP
#define LLRW_HOSTS_PLUGIN_PASS_HPP

extern "C" {
#include "hosts/plugin/settings.h"
}

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>

enum class Outcome { Unchanged, Changed, Failed };

// Runs the stage's rules, or else those that `parameters` name, if it is not empty.
Outcome run_rules(llvm::Module &module, Stage stage, const std::string &parameters);

void tell_host(llvm::LLVMContext &context, llvm::DiagnosticSeverity severity, llvm::StringRef text);

#endif
