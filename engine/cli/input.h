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
} Input;

const char *input_name(const char *path); // for messages
// These report what goes wrong. `path` may be "-".
bool input_read(Cli *cli, const char *path, Input *input);
IrModule input_parse(Cli *cli, const Input *input, bool quietly);
Original input_original(const Input *input); // parses it again for each copy
// The IR at `span` of a rule file.
IrModule parse_embedded_module(Cli *cli, Span span);

#endif
