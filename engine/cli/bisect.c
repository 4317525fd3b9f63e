// llrw bisect
#include "cli/bisect.h"

#include <inttypes.h>

static int show_no_culprit(Cli *cli, uint64_t total) {
    if (cli->options.json)
        say_json(cli, json_pack("{ss sn sI}", "kind", "bisect", "number", "rewrites",
                                (json_int_t)total));
    else
        say(cli, "the command %s on the full result (rewrites: %" PRIu64 ")\n",
            styled(cli, GOOD, "passes"), total);
    return STATUS_NEGATIVE;
}

int bisect_search(Cli *cli, const Bisection *bisection) {
    uint64_t total = 0;
    Trial trial = bisection->try_fuel(bisection->self, 0, &total);
    if (trial == TRIAL_FAILED)
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN, bisection->hint,
               "the command fails before any rewrite");
    if (trial != TRIAL_PASSED ||
        (trial = bisection->try_fuel(bisection->self, UNLIMITED_FUEL, &total)) == TRIAL_BROKE)
        return STATUS_ERROR;
    if (trial == TRIAL_PASSED)
        return show_no_culprit(cli, total);
    if (!total) {
        report_error(&cli->diagnostics, NO_SPAN, "the command passes and fails on the same module");
        return STATUS_ERROR;
    }
    uint64_t good = 0, bad = total;
    while (bad - good > 1) {
        uint64_t middle = good + (bad - good) / 2;
        if ((trial = bisection->try_fuel(bisection->self, middle, &total)) == TRIAL_BROKE)
            return STATUS_ERROR;
        *(trial == TRIAL_PASSED ? &good : &bad) = middle;
    }
    return bisection->show_culprit(bisection->self, bad, total) ? STATUS_SUCCESS : STATUS_ERROR;
}

static bool check_options(Cli *cli) {
    const Options *options = &cli->options;
    if (!options->rules.count)
        return usage_error(cli, "no rules");
    if (!options->command.count)
        return usage_error(cli, "no command; it follows '--'");
    if (options->arguments.count && vec_last(&options->positions).pass)
        return usage_error(cli, "a position is inside the command, so there can be no input");
    return options->arguments.count <= 1 || usage_error(cli, "bisect takes one input");
}

int command_bisect(Cli *cli) {
    if (!check_options(cli))
        return STATUS_ERROR;
    return cli->options.arguments.count ? bisect_file(cli) : bisect_compiler(cli);
}
