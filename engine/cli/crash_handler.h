// LLVM aborts or crashes on some input. The crash handler turns that into a message and status 2,
// and removes a half-written output. It is process-wide, as signals are. Its timer also ends a
// reader or a script that runs away, by the limits of docs/limits.md.
#ifndef LLRW_CLI_CRASH_HANDLER_H
#define LLRW_CLI_CRASH_HANDLER_H

#include "cli/cli.h"

// Installs the handler, and calls `body` on a stack that deeply nested IR does not overflow.
int run_with_crash_handler(Cli *cli, int (*body)(Cli *cli));
// Between these two, a crash is blamed on the file; at other times it is a bug of ours.
void begin_reading(const char *file);
void end_reading(void);
// The same for a library, with NULL for the end. The limits then go by the input again.
void note_reading_library(const char *file);
// A file to remove if the process dies; or NULL.
void remove_on_crash(const char *path);

#endif
