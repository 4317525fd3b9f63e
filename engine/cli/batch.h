// Works on many inputs. Each gets a forked copy of this process, which has the rules compiled and
// the scripts loaded: so nothing is shared or carried over, and a crash costs one input alone.
// What each one prints comes out in the order of the inputs.
#ifndef LLRW_CLI_BATCH_H
#define LLRW_CLI_BATCH_H

#include "cli/cli.h"

typedef struct Batch {
    const char **inputs;
    size_t count;
    void *self;
    // Returns a status. What it adds to `result` reaches `collect`, in this process.
    int (*work)(Cli *cli, void *self, const char *input, Text *result);
    void (*collect)(Cli *cli, void *self, Slice result);
    bool always_forks; // even for one input, so that this process outlives a crash
} Batch;

// A worker that hands its input to another build names in this the descriptor for the result.
#define BATCH_CHANNEL_VARIABLE "LLRW_INTERNAL_CHANNEL"

// The highest status of any input.
int batch_run(Cli *cli, const Batch *batch);

#endif
