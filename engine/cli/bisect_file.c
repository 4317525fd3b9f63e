// Bisects the rewrites of one input, whose result is given to the command.
#include "cli/bisect.h"
#include "cli/crash_handler.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/spawn.h"

#include <sys/wait.h>

typedef struct Bisector {
    Cli *cli;
    Session session;
    Input input;
    const char *path; // of the rewritten file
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
}

static Trial try_fuel(void *self, uint64_t fuel, uint64_t *total) {
    Bisector *bisector = self;
    Cli *cli = bisector->cli;
    bisector->session.settings.fuel = fuel;
    IrModule module = input_parse(cli, &bisector->input, fuel != 0);
    bool ok = module && session_run(&bisector->session, module, false) &&
              output_modules(cli, bisector->path, &(ModuleOutput){&module, 1});
    remove_on_crash(bisector->path);
    ir_module_free(module);
    if (fuel == UNLIMITED_FUEL)
        *total = bisector->session.rewrites;
    pid_t child;
    int status = 0;
    if (!ok ||
        !spawn_command(cli, &(Spawn){bisector->command, NULL, bisector->path, OUTPUT_DISCARDED},
                       &child))
        return TRIAL_BROKE;
    waitpid(child, &status, 0);
    return status ? TRIAL_FAILED : TRIAL_PASSED;
}

static bool show_culprit(void *self, uint64_t number, uint64_t total) {
    Bisector *bisector = self;
    Cli *cli = bisector->cli;
    Original original = input_original(&bisector->input);
    Rewrite culprit = find_rewrite(&bisector->session, &original, number, &cli->arena);
    Text diff = {0};
    bool ok = culprit.label && module_diff(&bisector->session, &original, number - 1, number,
                                           cli->reporter.output_has_color, &diff);
    if (ok)
        reporter_culprit(&cli->reporter, &culprit, total, text_slice(&diff));
    text_free(&diff);
    return ok;
}

int bisect_file(Cli *cli) {
    Bisector bisector = {.cli = cli};
    int status = STATUS_ERROR;
    bool ok = start_session(cli, &bisector.session, &cli->options.rules);
    silence_session(&bisector.session);
    // The first run gives the rules' warnings, and those of later runs are dropped as repeats.
    bisector.session.settings.mutes_warnings = false;
    if (ok && session_prepare(&bisector.session) &&
        input_read(cli, cli->options.arguments.items[0], &bisector.input) &&
        (bisector.path = make_temporary_file(cli, ".ll"))) {
        fill_in_command(&bisector);
        status =
            bisect_search(cli, &(Bisection){&bisector, try_fuel, show_culprit,
                                            "it must end with status 0 on the input as it is"});
        remove_temporary_file(bisector.path);
    }
    text_free(&bisector.input.bytes);
    session_free(&bisector.session);
    return status;
}
