// llrw exec
#include "cli/destinations.h"
#include "cli/output.h"
#include "cli/stats.h"
#include "cli/unreached.h"

static bool check_options(Cli *cli) {
    const Options *options = &cli->options;
    if (options->arguments.count)
        return usage_error(cli, "'%s' is no flag; the command follows '--'",
                           options->arguments.items[0]);
    if (options->print_env && (options->list || options->stats))
        return usage_error(cli, "--%s needs 'llrw exec' to run the command",
                           options->list ? "list" : "stats");
    if (options->print_env && options->remarks && string_is(options->remarks, "-"))
        return usage_error(cli, "with --print-env, --remarks needs a file");
    if (options->print_env && options->command.count)
        report(&cli->diagnostics, SEVERITY_WARNING, NO_SPAN, NULL,
               "--print-env does not run the command");
    if (!options->print_env && !options->command.count)
        return usage_error(cli, "no command; it follows '--'");
    if (!options->list && !options->positions.count)
        return usage_error(cli, "no rules");
    return check_report_path(cli, "--remarks", options->remarks);
}

static bool check_outputs(Cli *cli, const ExecSetup *setup) {
    for (size_t i = 0; i < setup->session_count; i++)
        if (!spares_rules(cli, &setup->sessions[i]))
            return false;
    return output_check(cli, cli->options.remarks) &&
           (!cli->options.dump || make_folders(cli, cli->options.dump));
}

static void say_quoted(Cli *cli, const char *value) {
    if (!strpbrk(value, " \t\n\"#$&'()*;<>?[\\]`{|}~!")) {
        say(cli, "%s", value);
        return;
    }
    say(cli, "'");
    for (; *value; value++)
        say_slice(cli, *value == '\'' ? slice_of("'\\''") : (Slice){value, 1});
    say(cli, "'");
}

static int print_environment(Cli *cli, ExecSetup *setup) {
    // The terminal is not the one that the compiler will have.
    setup->settings.output_has_color = setup->settings.messages_have_color =
        cli->reporter.messages_have_color && string_is(cli->options.color, "always");
    Strings variables = exec_variables(cli, setup);
    for (size_t i = 0; i < variables.count; i++) {
        Slice name = {variables.items[i], strcspn(variables.items[i], "=")};
        const char *value = name.bytes + name.length + 1;
        if (cli->options.json) {
            say_json(cli, json_pack("{ss so so}", "kind", "variable", "name", json_slice(name),
                                    "value", json_text(value)));
        } else {
            say(cli, "%.*s=", SLICE_ARGS(name));
            say_quoted(cli, value);
            say(cli, "\n");
        }
    }
    return STATUS_SUCCESS;
}

static void list_passes(Cli *cli, const Observed *observed) {
    for (size_t i = 0; i < observed->passes.count; i++) {
        PassSeen pass = observed->passes.items[i];
        if (cli->options.json)
            say_json(cli, json_pack("{ss so sI}", "kind", "pass", "name", json_text(pass.name),
                                    "occurrence", (json_int_t)pass.occurrence));
        else
            say(cli, "%s\n", pass_label(&cli->arena, pass));
    }
}

static void show_stats(Cli *cli, const ExecSetup *setup, const Observed *observed) {
    for (size_t i = 0; i < setup->session_count; i++) {
        const Position *position = &setup->settings.positions.items[i];
        const char *kind = position_kind_name(position->kind);
        cli->reporter.position = position->pass
                                     ? arena_printf(&cli->arena, "%s %s", kind, position->pass)
                                     : "before " PIPELINE;
        if (setup->session_count > 1 && !cli->options.json)
            tell(slice_of(arena_printf(&cli->arena, "%s:\n", cli->reporter.position)));
        stats_report(cli, &setup->sessions[i], observed->positions[i].stats);
    }
}

static int run_command(Cli *cli, const ExecSetup *setup) {
    const Options *options = &cli->options;
    Observed observed;
    if (!supervise(cli, setup, options->list ? OUTPUT_WITH_ERRORS : OUTPUT_SHOWN, &observed))
        return STATUS_ERROR;
    if (options->list)
        list_passes(cli, &observed);
    bool ok = !observed.failed && check_reached(cli, &observed);
    if (options->stats && observed.modules.count)
        show_stats(cli, setup, &observed);
    if (options->remarks && (ok || cli->remarks.length))
        ok &= output_text(cli, options->remarks, text_slice(&cli->remarks));
    return !ok                 ? STATUS_ERROR
           : observed.status   ? observed.status
           : observed.differed ? STATUS_NEGATIVE
                               : STATUS_SUCCESS;
}

int command_exec(Cli *cli) {
    if (!check_options(cli))
        return STATUS_ERROR;
    ExecSetup setup;
    int status = STATUS_ERROR;
    if (exec_setup_start(cli, &setup) && check_outputs(cli, &setup))
        status = cli->options.print_env ? print_environment(cli, &setup) : run_command(cli, &setup);
    exec_setup_free(&setup);
    return status;
}
