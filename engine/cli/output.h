// Writing a file so that it is the old one or the new one, whole, whatever happens meanwhile.
#ifndef LLRW_CLI_OUTPUT_H
#define LLRW_CLI_OUTPUT_H

#include "cli/cli.h"

// These report what goes wrong. A NULL or "-" `path` is standard output.
bool output_module(Cli *cli, const char *path, IrModule module, bool bitcode);
bool output_text(Cli *cli, const char *path, Slice text);
// Whether `path` could be written now, so that a run can fail before it changes anything.
bool output_check(Cli *cli, const char *path);
bool make_folders(Cli *cli, const char *path);

#endif
