// Runs a command with the hook in it, passes on its reports, and gathers what happened.
#ifndef LLRW_CLI_SUPERVISE_H
#define LLRW_CLI_SUPERVISE_H

#include "cli/exec_setup.h"
#include "cli/spawn.h"

typedef struct PassSeen {
    const char *name;
    uint64_t occurrence;
} PassSeen;

typedef struct ModuleSeen {
    uint64_t key, rewrites;
} ModuleSeen;

typedef struct PositionSeen {
    bool ran;
    RuleStats *stats; // by RuleGroup.index
} PositionSeen;

// It lives in the command's arena.
typedef struct Observed {
    int status; // as a shell gives it
    bool failed, differed;
    size_t reports; // on standard output
    PositionSeen *positions;
    VEC(PassSeen) passes;    // in the order in which they were first met
    VEC(ModuleSeen) modules; // once for each time that rules ran
    // The libraries in which no rules ran.
    Strings loaded, without_build, linked_statically;
} Observed;

// With OUTPUT_DISCARDED, messages are shown only if the rules fail. False after reporting an error.
bool supervise(Cli *cli, const ExecSetup *setup, CommandOutput output, Observed *observed);

#endif
