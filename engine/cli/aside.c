#include "cli/aside.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void ignore(void *receiver, const Diagnostic *diagnostic) {
    (void)receiver, (void)diagnostic;
}

Hush hush_begin(Cli *cli) {
    Hush hush = {cli, cli->diagnostics};
    cli->diagnostics = (Diagnostics){ignore};
    return hush;
}

bool hush_end(Hush *hush) {
    Diagnostics *diagnostics = &hush->cli->diagnostics;
    bool was_silent = !diagnostics->errors && !diagnostics->warnings;
    diagnostics_forget(diagnostics);
    *diagnostics = hush->diagnostics;
    return was_silent;
}

pid_t aside_start(void) {
    signal(SIGCHLD, SIG_DFL);
    pid_t process = fork();
    if (process)
        return process;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    return 0;
}

void aside_end(bool succeeded) {
    _exit(succeeded ? STATUS_SUCCESS : STATUS_ERROR);
}

bool aside_wait(pid_t process) {
    int status = -1;
    while (process > 0 && waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFEXITED(status) && WEXITSTATUS(status) == STATUS_SUCCESS;
}

void aside_stop(pid_t process) {
    if (process > 0)
        kill(process, SIGKILL);
    aside_wait(process);
}
