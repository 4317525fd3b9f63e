// Starting the user's command.
#ifndef LLRW_CLI_SPAWN_H
#define LLRW_CLI_SPAWN_H

#include "cli/cli.h"

#include <sys/types.h>

typedef enum CommandOutput { OUTPUT_SHOWN, OUTPUT_WITH_ERRORS, OUTPUT_DISCARDED } CommandOutput;

typedef struct Spawn {
    Strings words;
    char **environment; // NULL for ours
    const char *input;  // the file to read standard input from; NULL for ours
    CommandOutput output;
} Spawn;

// Runs it without a shell. False after reporting an error.
bool spawn_command(Cli *cli, const Spawn *spawn, pid_t *child);
// Creates an empty file that is removed if llrw is interrupted. NULL after reporting an error.
const char *make_temporary_file(Cli *cli, const char *extension);
void remove_temporary_file(const char *path);

#endif
