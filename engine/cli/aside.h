// Work that is done on trial, in silence or in another process. If it fails, or has anything to
// say, it is done again in the ordinary way, so users never hear of the trial.
#ifndef LLRW_CLI_ASIDE_H
#define LLRW_CLI_ASIDE_H

#include "cli/cli.h"

#include <sys/types.h>

typedef struct Hush {
    Cli *cli;
    Diagnostics diagnostics;
} Hush;

Hush hush_begin(Cli *cli);
bool hush_end(Hush *hush); // false if something was to be reported

// As fork. A crash of the new process is only a failure.
pid_t aside_start(void);
_Noreturn void aside_end(bool succeeded);
bool aside_wait(pid_t process); // whether it succeeded
void aside_stop(pid_t process);

#endif
