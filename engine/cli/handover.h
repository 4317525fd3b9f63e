// Plain `llrw` is the oldest installed build. IR that it cannot read, or changes by reading, goes
// to the oldest build beside it that can, so that the output goes back to the tool that made it.
#ifndef LLRW_CLI_HANDOVER_H
#define LLRW_CLI_HANDOVER_H

#include "cli/cli.h"

// The input about to be read; NULL `path` once it has been. Does not return if it hands over.
void handover_consider(Cli *cli, const char *path, Slice bytes);
// Returns only if no newer build reads that input either.
void handover_after_failure(void);
// This build has read the input, but changed it. Returns only if no newer build reads it as it is.
void handover_after_misreading(void);
// If another build started this one only to ask whether it reads the input, gives the answer.
void handover_answer_probe(bool is_unchanged);

// The LLVM that wrote this bitcode, or the oldest of ours that knows this text's syntax; else 0.
int needed_llvm_major(Slice bytes);
// How to get that build; NULL if this one is new enough.
const char *handover_hint(Cli *cli, Slice bytes);

#endif
