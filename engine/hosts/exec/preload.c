// The library that `llrw exec` preloads into every process of a command. It has no LLVM in it. It
// defines the functions by which a program starts LLVM's passes, and loads the hook for that LLVM
// only when one of them is called.
#include "hosts/exec/events.h"
#include "hosts/exec/locate.h"

#include <dlfcn.h>
#include <stdlib.h>

#define EXPORT __attribute__((visibility("default")))
#define CALLER __builtin_return_address(0)

#define ADD_PASS "_ZN4llvm6legacy11PassManager3addEPNS_4PassE"
#define RUN_MANAGER "_ZN4llvm6legacy11PassManager3runERNS_6ModuleE"
#define START_FUNCTION_MANAGER "_ZN4llvm6legacy19FunctionPassManager16doInitializationEv"
#define RUN_NEW_MANAGER                                                                            \
    "_ZN4llvm11PassManagerINS_6ModuleENS_15AnalysisManagerIS1_JEEEJEE3runERS1_RS3_"

// A library that is opened with RTLD_DEEPBIND would bind straight to LLVM. This must end in a tail
// call, since dlopen searches the run path of whoever its return address is in.
EXPORT void *dlopen(const char *path, int flags) {
    return real_dlopen()(path, getenv(SETTINGS_VARIABLE) ? flags & ~RTLD_DEEPBIND : flags);
}

// A program with AddressSanitizer would refuse to start, as its runtime is not the first library.
EXPORT const char *__asan_default_options(void) {
    return "verify_asan_link_order=0";
}

// How LLVM's two legacy pass managers begin.
typedef struct LegacyManager {
    const void *methods;               // the host's, if it has derived a class
    const void *const *implementation; // begins with a table of methods that is LLVM's own
    void *module;                      // only in a manager of function passes
} LegacyManager;

static Target locate_by_manager(const char *symbol, const LegacyManager *manager) {
    return locate(symbol, *manager->implementation);
}

EXPORT void add_pass(LegacyManager *manager, void *pass) __asm__(ADD_PASS);
void add_pass(LegacyManager *manager, void *pass) {
    Target target = locate_by_manager(ADD_PASS, manager);
    if (target.hook)
        target.hook->add_pass(manager, pass, (AddPass *)target.real);
    else
        ((AddPass *)target.real)(manager, pass);
}

EXPORT Preserved run_new_manager(void *manager, void *module,
                                 void *analyses) __asm__(RUN_NEW_MANAGER);
Preserved run_new_manager(void *manager, void *module, void *analyses) {
    Target target = locate(RUN_NEW_MANAGER, CALLER);
    if (target.hook)
        return target.hook->run_new_manager(manager, module, analyses,
                                            (RunNewManager *)target.real);
    return ((RunNewManager *)target.real)(manager, module, analyses);
}

// A call that runs a pipeline, held back until the hook is ready for it.
typedef struct Call {
    Target target;
    void *arguments[4];
    int file_type;
    union {
        bool changed;
        int status;
        void *error;
    };
} Call;

static bool run_pipeline(Call *call, void (*make)(void *), void *manager, void *module) {
    if (call->target.hook)
        return call->target.hook->run_pipeline(manager, module, make, call);
    if (make)
        make(call);
    return false;
}

static void call_run_manager(void *self) {
    Call *call = self;
    call->changed =
        ((bool (*)(void *, void *))call->target.real)(call->arguments[0], call->arguments[1]);
}

EXPORT bool run_manager(LegacyManager *manager, void *module) __asm__(RUN_MANAGER);
bool run_manager(LegacyManager *manager, void *module) {
    Call call = {locate_by_manager(RUN_MANAGER, manager), {manager, module}};
    return run_pipeline(&call, call_run_manager, manager, module) || call.changed;
}

static void call_run_manager_from_c(void *self) {
    Call *call = self;
    call->status =
        ((int (*)(void *, void *))call->target.real)(call->arguments[0], call->arguments[1]);
}

EXPORT int LLVMRunPassManager(LegacyManager *manager, void *module) {
    Call call = {locate_by_manager(__func__, manager), {manager, module}};
    return run_pipeline(&call, call_run_manager_from_c, manager, module) || call.status;
}

EXPORT bool start_function_manager(LegacyManager *manager) __asm__(START_FUNCTION_MANAGER);
bool start_function_manager(LegacyManager *manager) {
    Call call = {locate_by_manager(START_FUNCTION_MANAGER, manager)};
    bool changed = run_pipeline(&call, NULL, NULL, manager->module);
    return ((bool (*)(void *))call.target.real)(manager) || changed;
}

EXPORT int LLVMInitializeFunctionPassManager(LegacyManager *manager) {
    Call call = {locate_by_manager(__func__, manager)};
    bool changed = run_pipeline(&call, NULL, NULL, manager->module);
    return ((int (*)(void *))call.target.real)(manager) || changed;
}

static void call_run_passes(void *self) {
    Call *call = self;
    void **given = call->arguments;
    call->error = ((void *(*)(void *, void *, void *, void *))call->target.real)(
        given[0], given[1], given[2], given[3]);
}

EXPORT void *LLVMRunPasses(void *module, void *passes, void *machine, void *options) {
    Call call = {locate(__func__, CALLER), {module, passes, machine, options}};
    run_pipeline(&call, call_run_passes, NULL, module);
    return call.error;
}

static void call_emit_to_file(void *self) {
    Call *call = self;
    void **given = call->arguments;
    call->status = ((int (*)(void *, void *, void *, int, void *))call->target.real)(
        given[0], given[1], given[2], call->file_type, given[3]);
}

EXPORT int LLVMTargetMachineEmitToFile(void **machine, void *module, void *path, int file_type,
                                       void *error) {
    Call call = {locate(__func__, *machine), {machine, module, path, error}, file_type};
    run_pipeline(&call, call_emit_to_file, NULL, module);
    return call.status;
}

static void call_emit_to_buffer(void *self) {
    Call *call = self;
    void **given = call->arguments;
    call->status = ((int (*)(void *, void *, int, void *, void *))call->target.real)(
        given[0], given[1], call->file_type, given[2], given[3]);
}

EXPORT int LLVMTargetMachineEmitToMemoryBuffer(void **machine, void *module, int file_type,
                                               void *error, void *buffer) {
    Call call = {locate(__func__, *machine), {machine, module, error, buffer}, file_type};
    run_pipeline(&call, call_emit_to_buffer, NULL, module);
    return call.status;
}
