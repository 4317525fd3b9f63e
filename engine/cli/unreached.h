// Says why rules never ran inside a command.
#ifndef LLRW_CLI_UNREACHED_H
#define LLRW_CLI_UNREACHED_H

#include "cli/supervise.h"

// False after reporting that no pipeline was reached, or that a position's pass never came. If the
// rules ran in some of the command's compilers only, that is a warning.
bool check_reached(Cli *cli, const Observed *observed);
// NAME, or NAME#N from the second occurrence on.
const char *pass_label(Arena *arena, PassSeen pass);

#endif
