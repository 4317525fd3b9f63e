// What the preloaded library calls in the hook, which is built for one shared LLVM. Each function
// is given LLVM's own, to call in its turn.
#ifndef LLRW_HOSTS_EXEC_HOOK_H
#define LLRW_HOSTS_EXEC_HOOK_H

#include <stdbool.h>

// Stands for llvm::PreservedAnalyses, which is returned through a hidden pointer, as this is. It
// points into itself, so C may pass it on with `return f(...)` but never copy it.
typedef struct Preserved {
    void *opaque[32];
} Preserved;

typedef void AddPass(void *manager, void *pass);
typedef Preserved RunNewManager(void *manager, void *module, void *analyses);

typedef struct Hook {
    void (*add_pass)(void *manager, void *pass, AddPass *real);
    // `manager` is a legacy pass manager, or NULL if the passes are out of reach. `real` is NULL if
    // they run later, a function at a time. True if the rules changed the module.
    bool (*run_pipeline)(void *manager, void *module, void (*real)(void *call), void *call);
    Preserved (*run_new_manager)(void *manager, void *module, void *analyses, RunNewManager *real);
} Hook;

// The hook's one export. Another layout of Hook needs another name.
#define HOOK_SYMBOL llrw_hook_1
// A hook's file is this, the soname of its LLVM, and ".so".
#define HOOK_PREFIX "hook-"

#endif
