// The search of `llrw bisect`, over the rewrites of a file or of a running compiler.
#ifndef LLRW_CLI_BISECT_H
#define LLRW_CLI_BISECT_H

#include "cli/cli.h"

typedef enum Trial { TRIAL_PASSED, TRIAL_FAILED, TRIAL_BROKE } Trial;

typedef struct Bisection {
    void *self;
    // Runs the command with the first `fuel` rewrites. With UNLIMITED_FUEL, it counts them.
    Trial (*try_fuel)(void *self, uint64_t fuel, uint64_t *total);
    bool (*show_culprit)(void *self, uint64_t number, uint64_t total);
    const char *hint; // for a command that fails without any rewrite
} Bisection;

// These give the exit status.
int bisect_search(Cli *cli, const Bisection *bisection);
int bisect_file(Cli *cli);
int bisect_compiler(Cli *cli);

#endif
