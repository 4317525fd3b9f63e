// --depfile: what the outputs depend on, for Make and Ninja.
#ifndef LLRW_CLI_DEPFILE_H
#define LLRW_CLI_DEPFILE_H

#include "cli/cli.h"

// False after reporting an error.
bool depfile_write(Cli *cli, const Strings *targets, const Strings *files);

#endif
