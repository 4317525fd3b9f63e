// For the preloaded library: finds the LLVM that a call was meant for, and the hook for that LLVM.
#ifndef LLRW_HOSTS_EXEC_LOCATE_H
#define LLRW_HOSTS_EXEC_LOCATE_H

#include "hosts/exec/hook.h"

typedef void AnyFunction(void);

typedef struct Target {
    AnyFunction *real;
    const Hook *hook; // NULL if the call must go straight to `real`
} Target;

// A process may hold several LLVMs. `clue` is an address in the one that is meant, or in a library
// that uses it.
Target locate(const char *symbol, const void *clue);
// The dynamic linker's own dlopen.
typedef void *Dlopen(const char *path, int flags);
Dlopen *real_dlopen(void);

#endif
