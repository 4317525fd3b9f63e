// Reading a module, with a useful message for whatever is not one.
#ifndef LLRW_CLI_INPUT_H
#define LLRW_CLI_INPUT_H

#include "cli/cli.h"
#include "tools/module_diff.h"

typedef struct Input {
    Cli *cli;
    const char *path;
    const char *name; // for messages
    Text bytes;
    bool is_bitcode;
    // A bitcode file may hold several modules. This is the one to parse, from 1; with 0, several
    // are an error.
    size_t module_number;
    TextEncoding encoding;
    bool is_partial;   // some bodies are cut out, so it is not for another build to read
    IrNumbers numbers; // to fill in; or NULL
    // Called with the module before it is verified; or NULL.
    void (*on_read)(void *listener, IrModule module);
    void *listener;
} Input;

const char *input_name(const char *path); // for messages
// These report what goes wrong. `path` may be "-".
bool input_read(Cli *cli, const char *path, Input *input);
IrModule input_parse(Cli *cli, const Input *input, bool quietly);
size_t input_module_count(const Input *input);
Original input_original(const Input *input); // parses it again for each copy
// The IR at `span` of a rule file.
IrModule parse_embedded_module(void *cli, Span span);

#endif
