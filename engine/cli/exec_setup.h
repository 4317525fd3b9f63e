// From the options of `exec` or `bisect` to checked settings, and the environment that carries
// them.
#ifndef LLRW_CLI_EXEC_SETUP_H
#define LLRW_CLI_EXEC_SETUP_H

#include "cli/cli.h"

typedef struct ExecSetup {
    ExecSettings settings;
    Session *sessions; // by position, as the hook will load them
    size_t session_count;
    Strings preloading; // NAME=VALUE, for the variables that bring in the preloaded library
} ExecSetup;

// False after reporting an error. Free it either way.
bool exec_setup_start(Cli *cli, ExecSetup *setup);
void exec_setup_free(ExecSetup *setup);
// NAME=VALUE for each variable that a compiler needs, with the settings as they are now.
Strings exec_variables(Cli *cli, const ExecSetup *setup);

#endif
