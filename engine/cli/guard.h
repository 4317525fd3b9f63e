// LLVM aborts or crashes on some input. The guard turns that into a message and status 2, and
// removes a half-written output. It is process-wide, as signals are. It also ends a reader or a
// script that runs away, by the limits of docs/limits.md.
#ifndef LLRW_CLI_GUARD_H
#define LLRW_CLI_GUARD_H

#include "cli/cli.h"

// Calls `body` with the guard up, on a stack that deeply nested IR does not overflow.
int guard_run(Cli *cli, int (*body)(Cli *cli));
// What a crash from now on means for `file`; a NULL `meaning` is a bug of ours.
void guard_enter(const char *file, const char *meaning);
// A file to remove if the process dies; or NULL.
void guard_temporary(const char *path);

#endif
