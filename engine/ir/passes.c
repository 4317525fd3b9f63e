// Runs LLVM's passes in this process, with a target machine for the module's triple as in opt.
#include "ir/passes.h"

#include "ir/module.h"
#include "ir/shim/shim.h"

#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>

static void register_targets(void) {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllAsmParsers(); // some passes read the symbols of a module's assembly
}

// NULL if LLVM has no such target, and then the passes assume nothing.
static LLVMTargetMachineRef machine_for(const char *triple) {
    LLVMTargetRef target;
    if (LLVMGetTargetFromTriple(triple, &target, NULL) || !LLVMTargetHasTargetMachine(target))
        return NULL;
    return LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelNone, LLVMRelocDefault,
                                   LLVMCodeModelDefault);
}

// False, with nothing run, if LLVM cannot parse the pipeline.
static bool run_pipeline(IrModule module, const char *pipeline, const char *triple, Text *problem) {
    LLVMTargetMachineRef machine = machine_for(triple);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, pipeline, machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (machine)
        LLVMDisposeTargetMachine(machine);
    if (!error)
        return true;
    char *message = LLVMGetErrorMessage(error);
    text_truncate(problem, 0);
    text_add(problem, message);
    LLVMDisposeErrorMessage(message);
    return false;
}

// LLVM's C API cannot parse a pipeline without running it. It does name the first pass that it does
// not know, so one is put at the end.
#define LAST_PASS "llrw-end"

static bool parses(IrModule empty, const char *pipeline, const char *triple) {
    Text marked = {0}, problem = {0};
    text_printf(&marked, "%s," LAST_PASS, pipeline);
    run_pipeline(empty, marked.bytes, triple, &problem);
    bool reaches_end = strstr(text_string(&problem), "'" LAST_PASS "'") != NULL;
    text_free(&marked);
    text_free(&problem);
    return reaches_end;
}

// Without a module, any target's passes may be meant.
static bool check_pipeline(const char *pipeline, Text *problem) {
    IrModule empty = ir_module_new("");
    bool ok = parses(empty, pipeline, "");
    for (LLVMTargetRef target = LLVMGetFirstTarget(); target && !ok;
         target = LLVMGetNextTarget(target))
        ok = parses(empty, pipeline, LLVMGetTargetName(target));
    ok = ok || run_pipeline(empty, pipeline, "", problem);
    ir_module_free(empty);
    return ok;
}

typedef struct Listener {
    const IrPassRun *run;
    bool heard_error;
} Listener;

static void pass_on(LLVMDiagnosticInfoRef diagnostic, void *self) {
    Listener *listener = self;
    LLVMDiagnosticSeverity severity = LLVMGetDiagInfoSeverity(diagnostic);
    if (severity != LLVMDSError && severity != LLVMDSWarning)
        return;
    listener->heard_error |= severity == LLVMDSError;
    char *message = LLVMGetDiagInfoDescription(diagnostic);
    listener->run->report(listener->run->receiver,
                          severity == LLVMDSError ? SEVERITY_ERROR : SEVERITY_WARNING, message);
    LLVMDisposeMessage(message);
}

bool ir_run_passes_here(const IrPasses *passes, const IrPassRun *run) {
    (void)passes;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_targets);
    Text problem = {0};
    Listener listener = {run, false};
    bool parsed;
    if (run->module) {
        IrContext context = ir_module_context(run->module);
        ShimListener host = shim_listen(context, (ShimListener){pass_on, &listener});
        parsed = run_pipeline(run->module, run->pipeline, ir_module_triple(run->module), &problem);
        shim_listen(context, host);
    } else {
        parsed = check_pipeline(run->pipeline, &problem);
    }
    if (!parsed)
        run->report(run->receiver, SEVERITY_ERROR, text_string(&problem));
    text_free(&problem);
    return parsed && !listener.heard_error;
}
