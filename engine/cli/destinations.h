// Where results and reports go, and the checks that keep them from overwriting a user's files.
#ifndef LLRW_CLI_DESTINATIONS_H
#define LLRW_CLI_DESTINATIONS_H

#include "cli/cli.h"

const char *output_path(Cli *cli, const char *input); // NULL for standard output
bool is_same_file(Cli *cli, const char *output, const char *input);
// These are false after reporting an error.
bool check_report_path(Cli *cli, const char *flag, const char *path);
bool spares_rules(Cli *cli, Session *session);

#endif
