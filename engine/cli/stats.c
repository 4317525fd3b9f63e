#include "cli/stats.h"

#include "support/clock.h"

#include <inttypes.h>

typedef struct Row {
    const RuleGroup *group;
    RuleStats stats;
} Row;

static const char *color(const Cli *cli, const char *code) {
    return cli->reporter.messages_have_color ? code : "";
}

// Not by time, so that the order is the same in every run.
static int busiest_first(const void *left, const void *right) {
    const Row *a = left, *b = right;
    if (a->stats.fired != b->stats.fired)
        return a->stats.fired > b->stats.fired ? -1 : 1;
    if (a->stats.tried != b->stats.tried)
        return a->stats.tried > b->stats.tried ? -1 : 1;
    return (a->group->index > b->group->index) - (a->group->index < b->group->index);
}

static void add_row(const Cli *cli, const Row *row, Text *out) {
    RuleStats stats = row->stats;
    if (cli->options.json) {
        json_t *report =
            json_pack("{ss so sI sI sI}", "kind", "stats", "rule", json_text(row->group->label),
                      "tried", (json_int_t)stats.tried, "fired", (json_int_t)stats.fired,
                      "nanoseconds", (json_int_t)stats.nanoseconds);
        if (cli->reporter.position)
            json_object_set_new(report, "position", json_text(cli->reporter.position));
        json_add_line(json_located(report, row->group->span), out);
        return;
    }
    text_printf(out, "%9" PRIu64 " %9" PRIu64 " %9.3f  %s%s%s\n", stats.tried, stats.fired,
                (double)stats.nanoseconds / 1e6, color(cli, stats.fired ? "\033[32m" : ""),
                row->group->label, color(cli, "\033[0m"));
}

void stats_report(Cli *cli, const Session *session, const RuleStats *stats) {
    RuleGroups planned = session_planned_rules(session, &cli->arena);
    Row *rows = mem_zeroed(planned.count + 1, sizeof *rows);
    for (size_t i = 0; i < planned.count; i++)
        rows[i] = (Row){planned.items[i], stats[planned.items[i]->index]};
    qsort(rows, planned.count, sizeof *rows, busiest_first);
    Text text = {0};
    if (!cli->options.json)
        text_printf(&text, "%s%9s %9s %9s  rule%s\n", color(cli, "\033[1m"), "tried", "fired", "ms",
                    color(cli, "\033[0m"));
    for (size_t i = 0; i < planned.count; i++)
        add_row(cli, &rows[i], &text);
    tell(text_slice(&text));
    text_free(&text);
    free(rows);
}

void phase_end(Cli *cli, Phase phase) {
    uint64_t now = nanoseconds();
    if (phase != PHASE_COUNT)
        cli->phases[phase] += now - cli->phase_start;
    cli->phase_start = now;
}

void phase_end_rewrite(Cli *cli, const Session *session) {
    phase_end(cli, PHASE_REWRITE);
    cli->phases[PHASE_VERIFY_OUTPUT] += session->nanoseconds_verifying;
    cli->phases[PHASE_REWRITE] -= session->nanoseconds_verifying;
}

void phases_report(Cli *cli) {
    static const char *const names[PHASE_COUNT] = {"load",    "read",          "verify_input",
                                                   "rewrite", "verify_output", "write"};
    json_t *report =
        json_pack("{ss so}", "kind", "phases", "input", json_text(cli->reporter.input));
    Text times = {0};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        json_object_set_new(report, names[phase], json_real((double)cli->phases[phase] / 1e9));
        text_add_listed(&times, arena_printf(&cli->arena, "%s %.2f", names[phase],
                                             (double)cli->phases[phase] / 1e6));
    }
    if (cli->options.json)
        tell_json(json_incref(report));
    else
        tell(slice_of(
            arena_printf(&cli->arena, "%s: milliseconds: %s\n", cli->reporter.input, times.bytes)));
    json_decref(report);
    text_free(&times);
}

void stats_add(RuleStats *totals, const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        RuleStats stats;
        memcpy(&stats, bytes + i * sizeof stats, sizeof stats);
        totals[i].tried += stats.tried;
        totals[i].fired += stats.fired;
        totals[i].nanoseconds += stats.nanoseconds;
    }
}
