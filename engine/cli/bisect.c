// llrw bisect
#include "cli/guard.h"
#include "cli/input.h"
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum Trial { TRIAL_PASSED, TRIAL_FAILED, TRIAL_BROKE } Trial;

typedef struct Bisector {
    Cli *cli;
    Session session;
    Input input;
    char *path; // of the rewritten file
    Strings command;
} Bisector;

static void fill_in_command(Bisector *bisector) {
    Cli *cli = bisector->cli;
    bool names_file = false;
    for (size_t i = 0; i < cli->options.command.count; i++) {
        Text word = {0};
        const char *rest = cli->options.command.items[i];
        for (const char *hole; (hole = strstr(rest, "{}")); rest = hole + 2, names_file = true)
            text_printf(&word, "%.*s%s", (int)(hole - rest), rest, bisector->path);
        text_add(&word, rest);
        arena_push(&cli->arena, &bisector->command, text_move_to(&cli->arena, &word));
    }
    if (!names_file)
        arena_push(&cli->arena, &bisector->command, bisector->path);
    arena_push(&cli->arena, &bisector->command, NULL);
}

// Returns 0 or an errno value.
static int spawn(const Bisector *bisector, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, bisector->path, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    sigset_t ignored; // by the guard, which the command must not inherit
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    int error = posix_spawnp(child, bisector->command.items[0], &actions, &attributes,
                             (char *const *)bisector->command.items, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static Trial try_fuel(Bisector *bisector, uint64_t fuel) {
    Cli *cli = bisector->cli;
    bisector->session.settings.fuel = fuel;
    IrModule module = input_parse(cli, &bisector->input, fuel != 0);
    bool ok = module && session_run(&bisector->session, module, false) &&
              output_module(cli, bisector->path, module, false);
    guard_temporary(bisector->path);
    ir_module_free(module);
    if (!ok)
        return TRIAL_BROKE;
    pid_t child;
    int status = 0, error = spawn(bisector, &child);
    if (!error && waitpid(child, &status, 0) < 0)
        error = errno;
    if (error)
        report_error(&cli->diagnostics, NO_SPAN, "cannot run '%s': %s", bisector->command.items[0],
                     strerror(error));
    return error ? TRIAL_BROKE : status ? TRIAL_FAILED : TRIAL_PASSED;
}

static int show_culprit(Bisector *bisector, uint64_t number, uint64_t total) {
    Cli *cli = bisector->cli;
    Original original = input_original(&bisector->input);
    Rewrite culprit = find_rewrite(&bisector->session, &original, number, &cli->arena);
    Text diff = {0};
    bool ok = culprit.label && module_diff(&bisector->session, &original, number - 1, number,
                                           cli->reporter.output_has_color, &diff);
    if (ok)
        reporter_culprit(&cli->reporter, &culprit, total, text_slice(&diff));
    text_free(&diff);
    return ok ? STATUS_SUCCESS : STATUS_ERROR;
}

static int show_no_culprit(Cli *cli, uint64_t total) {
    if (cli->options.json)
        say_json(cli, json_pack("{ss sn sI}", "kind", "bisect", "number", "rewrites",
                                (json_int_t)total));
    else
        say(cli, "the command %s on the full result (rewrites: %" PRIu64 ")\n",
            styled(cli, GOOD, "passes"), total);
    return STATUS_NEGATIVE;
}

static int search(Bisector *bisector) {
    Cli *cli = bisector->cli;
    Trial trial = try_fuel(bisector, 0);
    if (trial == TRIAL_FAILED)
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
               "it must end with status 0 on the input as it is",
               "the command fails before any rewrite");
    if (trial != TRIAL_PASSED || (trial = try_fuel(bisector, UNLIMITED_FUEL)) == TRIAL_BROKE)
        return STATUS_ERROR;
    uint64_t total = bisector->session.rewrites, good = 0, bad = total;
    if (trial == TRIAL_PASSED)
        return show_no_culprit(cli, total);
    if (!total) {
        report_error(&cli->diagnostics, NO_SPAN, "the command passes and fails on the same module");
        return STATUS_ERROR;
    }
    while (bad - good > 1) {
        uint64_t middle = good + (bad - good) / 2;
        if ((trial = try_fuel(bisector, middle)) == TRIAL_BROKE)
            return STATUS_ERROR;
        *(trial == TRIAL_PASSED ? &good : &bad) = middle;
    }
    return show_culprit(bisector, bad, total);
}

static int search_with_file(Bisector *bisector) {
    Cli *cli = bisector->cli;
    const char *folder = getenv("TMPDIR");
    bisector->path =
        arena_printf(&cli->arena, "%s/llrw-XXXXXX.ll", folder && *folder ? folder : "/tmp");
    int descriptor = mkstemps(bisector->path, (int)strlen(".ll"));
    if (descriptor < 0) {
        report_error(&cli->diagnostics, NO_SPAN, "cannot write '%s': %s", bisector->path,
                     strerror(errno));
        return STATUS_ERROR;
    }
    close(descriptor);
    guard_temporary(bisector->path);
    signal(SIGCHLD, SIG_DFL);
    fill_in_command(bisector);
    int status = search(bisector);
    unlink(bisector->path);
    guard_temporary(NULL);
    return status;
}

static bool check_options(Cli *cli) {
    if (!cli->options.rules.count)
        return usage_error(cli, "no rules");
    if (!cli->options.command.count)
        return usage_error(cli, "no command; it follows '--'");
    return cli->options.arguments.count == 1 || usage_error(cli, "bisect takes one input");
}

int command_bisect(Cli *cli) {
    if (!check_options(cli))
        return STATUS_ERROR;
    Bisector bisector = {.cli = cli};
    bool ok = start_session(cli, &bisector.session, &cli->options.rules);
    silence_session(&bisector.session);
    ok = ok && session_prepare(&bisector.session) &&
         input_read(cli, cli->options.arguments.items[0], &bisector.input);
    int status = ok ? search_with_file(&bisector) : STATUS_ERROR;
    text_free(&bisector.input.bytes);
    session_free(&bisector.session);
    return status;
}
