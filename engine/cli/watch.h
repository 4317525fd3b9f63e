// --watch, for run and test.
#ifndef LLRW_CLI_WATCH_H
#define LLRW_CLI_WATCH_H

#include "cli/cli.h"

// Calls `run` in a process of its own, now and after each save. `run` adds the rule files and
// scripts that it read to `files`, with the Cli's arena. Returns only after an error of its own.
int watch(Cli *cli, int (*run)(Cli *cli, Strings *files));

#endif
