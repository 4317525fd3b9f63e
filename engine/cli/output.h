// Writing a file so that it is the old one or the new one, whole, whatever happens meanwhile.
#ifndef LLRW_CLI_OUTPUT_H
#define LLRW_CLI_OUTPUT_H

#include "cli/cli.h"
#include "text/patch.h"

// These report what goes wrong. A NULL or "-" `path` is standard output.
typedef struct ModuleOutput {
    const IrModule *modules;
    size_t count;
    bool is_bitcode;
    Patch *patch;   // a text to write instead; or NULL
    Slice original; // as for ir_write_bitcode
    bool is_held;   // it waits beside `path` for output_release, in this process or its parent
} ModuleOutput;
bool output_modules(Cli *cli, const char *path, const ModuleOutput *modules);
// Puts the output that is held for `path`, if any, in its place; or else discards it.
bool output_release(Cli *cli, const char *path, bool keep);
bool output_text(Cli *cli, const char *path, Slice text);
// Whether `path` could be written now, so that a run can fail before it changes anything.
bool output_check(Cli *cli, const char *path);
bool make_folders(Cli *cli, const char *path);

#endif
