// Plain `llrw` is the oldest installed build. IR that it cannot read goes to the oldest build
// beside it that can, so that the output goes back to the tool that made it. Until reading fails,
// all this costs is a look at who wrote a bitcode file.
#ifndef LLRW_CLI_HANDOVER_H
#define LLRW_CLI_HANDOVER_H

#include "cli/cli.h"

// The input about to be read; NULL `path` once it has been. Does not return if it hands over.
void handover_consider(Cli *cli, const char *path, Slice bytes);
// Returns only if no newer build reads that input either.
void handover_after_failure(void);

// The LLVM that wrote this bitcode, or the oldest of ours that knows this text's syntax; else 0.
int needed_llvm_major(Slice bytes);
// How to get that build; NULL if this one is new enough.
const char *handover_hint(Cli *cli, Slice bytes);

#endif
