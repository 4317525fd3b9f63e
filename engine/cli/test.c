// llrw test
#include "cli/input.h"
#include "cli/test_choice.h"
#include "cli/test_update.h"
#include "cli/watch.h"

// One of the command's arguments.
typedef struct Tested {
    const char *name;
    Session session;
    Suite suite;
    bool is_loaded;
} Tested;

// It outlives its session, since --update reports once the files are written.
typedef struct Outcome {
    const char *name, *diff;
    Place place;
    TestStatus status;
    const Update *update; // or NULL
} Outcome;

typedef struct TestRun {
    Cli *cli;
    Tester tester;
    Choice choice;
    Updates updates;
    VEC(Outcome) held;
    size_t passed, failed, updated;
    bool has_error;
} TestRun;

static void report_outcome(TestRun *run, const Outcome *outcome) {
    static const char *const names[] = {
        [TEST_PASSED] = "passed", [TEST_FAILED] = "failed", [TEST_ERROR] = "error"};
    Cli *cli = run->cli;
    TestStatus status = outcome->status;
    bool is_updated = outcome->update && update_is_written(outcome->update);
    ++*(is_updated ? &run->updated : status == TEST_PASSED ? &run->passed : &run->failed);
    run->has_error |=
        status == TEST_ERROR || (status == TEST_FAILED && cli->options.update && !is_updated);
    Place place = outcome->place;
    place.line = updates_line(&run->updates, place);
    if (cli->options.json) {
        json_t *report = json_pack(
            "{ss so ss so so si si}", "kind", "test", "name", json_text(outcome->name), "status",
            names[status], "diff", json_text(*outcome->diff ? outcome->diff : NULL), "file",
            json_text(place.file), "line", (int)place.line, "column", (int)place.column);
        if (cli->options.update)
            json_object_set_new(report, "updated", json_boolean(is_updated));
        say_json(cli, report);
    } else if (status != TEST_PASSED) {
        say(cli, "%s:%u: %s %s\n%s", place.file, place.line,
            is_updated ? styled(cli, WARNING, "UPDATED")
                       : styled(cli, BAD, status == TEST_FAILED ? "FAILED" : "ERROR in"),
            outcome->name, outcome->diff);
    }
}

static void list_unfired(TestRun *run) {
    Cli *cli = run->cli;
    for (size_t i = 0; i < run->tester.rules.count; i++) {
        const RuleCoverage *rule = run->tester.rules.items[i];
        Place place = rule->place;
        if (rule->fired || !rule->is_under_test)
            continue;
        place.line = updates_line(&run->updates, place);
        if (cli->options.json)
            say_json(cli, json_pack("{ss so so si si}", "kind", "unfired", "rule",
                                    json_text(rule->label), "file", json_text(place.file), "line",
                                    (int)place.line, "column", (int)place.column));
        else
            say(cli, "%s:%u: %s %s\n", place.file, place.line,
                styled(cli, WARNING, "no test fires"), rule->label);
    }
}

static void summarize(const TestRun *run) {
    Cli *cli = run->cli;
    if (cli->options.json) {
        json_t *report = json_pack("{ss sI sI}", "kind", "summary", "passed",
                                   (json_int_t)run->passed, "failed", (json_int_t)run->failed);
        if (cli->options.update)
            json_object_set_new(report, "updated", json_integer((json_int_t)run->updated));
        say_json(cli, report);
    } else if (run->passed || run->failed || run->updated || !run->has_error) {
        const char *updated =
            cli->options.update ? arena_printf(&cli->arena, ", %zu updated", run->updated) : "";
        say(cli, "%s\n",
            styled(cli, run->failed ? BAD : GOOD,
                   arena_printf(&cli->arena, "%zu passed, %zu failed%s", run->passed, run->failed,
                                updated)));
    }
}

static void load(TestRun *run, Tested *tested, const char *name) {
    Cli *cli = run->cli;
    tested->name = name;
    tested->suite.session = &tested->session;
    tested->is_loaded = start_session(cli, &tested->session, &(Strings){&name, 1, 1}) &&
                        suite_begin(&run->tester, &tested->session, &tested->suite);
    run->has_error |= !tested->is_loaded;
    if (!tested->is_loaded)
        return;
    choice_offer(&run->choice, &tested->suite);
    if (!tested->suite.has_tests)
        report(&cli->diagnostics, SEVERITY_WARNING,
               span_of_file(tested->session.selected.items[0]->source),
               "write 'test NAME { IR => IR }' in a rule file, or in NAME.test.llrw beside it",
               "this file has no tests");
}

static void run_test(TestRun *run, Tested *tested, const TestCase *test_case) {
    Arena *arena = &run->cli->arena;
    bool updates = run->cli->options.update;
    Text diff = {0}, result = {0};
    TestStatus status =
        suite_run(&run->tester, &tested->suite, test_case, &diff, updates ? &result : NULL);
    Place place = span_place(test_case->test->span);
    Outcome outcome = {arena_strdup(arena, test_case->test->name),
                       text_move_to(arena, &diff),
                       {arena_strdup(arena, place.file), place.line, place.column},
                       status};
    if (updates && status != TEST_ERROR)
        outcome.update =
            updates_note(&run->updates, &run->tester, &tested->suite, test_case, tested->name,
                         status == TEST_FAILED ? text_string(&result) : NULL);
    if (updates)
        arena_push(arena, &run->held, outcome);
    else
        report_outcome(run, &outcome);
    text_free(&result);
}

static void run_suite(TestRun *run, Tested *tested) {
    Suite *suite = &tested->suite;
    for (size_t i = 0; i < suite->cases.count; i++)
        if (choice_picks(&run->choice, &run->tester, suite, &suite->cases.items[i]))
            run_test(run, tested, &suite->cases.items[i]);
    suite_end(&run->tester, suite);
}

static void unload(Cli *cli, Tested *tested, Strings *files_read) {
    Strings files = files_read ? suite_files(&tested->suite) : (Strings){0};
    for (size_t i = 0; i < files.count; i++)
        arena_push(&cli->arena, files_read, arena_strdup(&cli->arena, files.items[i]));
    session_free(&tested->session);
}

static int test_files(Cli *cli, Strings *files_read) {
    const Strings *names = &cli->options.arguments;
    TestRun run = {cli,
                   {parse_embedded_module, cli, cli->reporter.output_has_color},
                   choice_begin(cli),
                   {cli}};
    Tested *tested = ARENA_ARRAY(&cli->arena, Tested, names->count);
    // What a name in --only stands for depends on all the files, so then they are loaded first.
    bool chooses = run.choice.names.count;
    for (size_t i = 0; chooses && i < names->count; i++)
        load(&run, &tested[i], names->items[i]);
    run.has_error = run.has_error || !choice_check_names(&run.choice);
    bool can_run = !run.has_error;
    for (size_t i = 0; i < names->count; i++) {
        if (!chooses)
            load(&run, &tested[i], names->items[i]);
        if (can_run && tested[i].is_loaded)
            run_suite(&run, &tested[i]);
        unload(cli, &tested[i], files_read);
    }
    updates_write(&run.updates);
    for (size_t i = 0; i < run.held.count; i++)
        report_outcome(&run, &run.held.items[i]);
    // A test that could not run says nothing of its rules.
    run.has_error = run.has_error || !choice_check_rules(&run.choice);
    if (!run.has_error && !chooses)
        list_unfired(&run);
    tester_free(&run.tester);
    summarize(&run);
    return run.has_error ? STATUS_ERROR : run.failed ? STATUS_NEGATIVE : STATUS_SUCCESS;
}

static bool check_options(Cli *cli) {
    const Options *options = &cli->options;
    if (!options->arguments.count)
        return usage_error(cli, "no rules to test");
    if (options->watch && options->update)
        return usage_error(
            cli, "--update cannot go with --watch, as it would accept every result unseen");
    for (size_t i = 0; options->watch && i < options->arguments.count; i++) {
        const char *name = options->arguments.items[i];
        if (path_is_file(name) && !path_is_regular(name))
            return usage_error(cli, "--watch cannot read '%s' again", name);
    }
    return true;
}

int command_test(Cli *cli) {
    if (!check_options(cli))
        return STATUS_ERROR;
    return cli->options.watch ? watch(cli, test_files) : test_files(cli, NULL);
}
