// The command line.
#ifndef LLRW_CLI_OPTIONS_H
#define LLRW_CLI_OPTIONS_H

#include "hosts/exec/settings.h"

enum { STATUS_SUCCESS = 0, STATUS_NEGATIVE = 1, STATUS_ERROR = 2 };

typedef struct Options {
    Setup setup;
    Strings arguments, rules;
    Positions positions; // the same rules, by where they run in a compiler
    Strings command;     // what follows `--`, for exec and bisect
    const char *depfile, *function, *at, *widths, *lanes, *counterexamples;
    const char *output, *out_dir, *emit, *remarks, *dump, *color, *format;
    bool diff, stats, phases, trace, watch, count, in_place, list, print_env, json, help, strict,
        preserve, update, check, stdio;
    Strings given_arguments; // before folders gave way to their files
    StringMap members;       // an input that was found in a folder -> its path from there
    uint64_t most, timeout, jobs;
} Options;

typedef struct Cli Cli;

typedef struct Command {
    const char *name, *usage, *summary;
    int (*run)(Cli *cli);
} Command;

extern const Command commands[]; // ends in a NULL name

// False after reporting an error.
bool options_parse(Cli *cli, const Command *command, int count, char **arguments);
void options_help(const Command *command, Text *out);

#endif
