#include "cli/spawn.h"

#include "cli/crash_handler.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <unistd.h>

static void redirect(const Spawn *spawn, posix_spawn_file_actions_t *actions) {
    if (spawn->input)
        posix_spawn_file_actions_addopen(actions, STDIN_FILENO, spawn->input, O_RDONLY, 0);
    if (spawn->output == OUTPUT_DISCARDED)
        posix_spawn_file_actions_addopen(actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (spawn->output != OUTPUT_SHOWN)
        posix_spawn_file_actions_adddup2(actions, STDERR_FILENO, STDOUT_FILENO);
}

// The command must not inherit the signals that llrw ignores or blocks.
static void reset_signals(posix_spawnattr_t *attributes) {
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
}

bool spawn_command(Cli *cli, const Spawn *spawn, pid_t *child) {
    char **words = ARENA_ARRAY(&cli->arena, char *, spawn->words.count + 1);
    memcpy(words, spawn->words.items, spawn->words.count * sizeof *words);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    redirect(spawn, &actions);
    reset_signals(&attributes);
    signal(SIGCHLD, SIG_DFL); // if it were ignored, there would be no status to wait for
    int error = posix_spawnp(child, words[0], &actions, &attributes, words,
                             spawn->environment ? spawn->environment : environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        report_error(&cli->diagnostics, NO_SPAN, "cannot run '%s': %s", words[0], strerror(error));
    return !error;
}

const char *make_temporary_file(Cli *cli, const char *extension) {
    const char *folder = getenv("TMPDIR");
    folder = path_absolute(&cli->arena, folder && *folder ? folder : "/tmp");
    char *path = arena_printf(&cli->arena, "%s/llrw-XXXXXX%s", folder, extension);
    int descriptor = mkstemps(path, (int)strlen(extension));
    if (descriptor < 0) {
        report_error(&cli->diagnostics, NO_SPAN, "cannot write '%s': %s", path, strerror(errno));
        return NULL;
    }
    close(descriptor);
    remove_on_crash(path);
    return path;
}

void remove_temporary_file(const char *path) {
    unlink(path);
    remove_on_crash(NULL);
}
