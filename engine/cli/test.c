// llrw test
#include "tools/test.h"
#include "cli/input.h"

typedef struct Totals {
    size_t passed, failed;
    bool has_error;
} Totals;

static IrModule parse_test_module(void *cli, Span text) {
    return parse_embedded_module(cli, text);
}

static void show_result(Cli *cli, const Test *test, TestStatus status, Text *diff) {
    static const char *const names[] = {
        [TEST_PASSED] = "passed", [TEST_FAILED] = "failed", [TEST_ERROR] = "error"};
    if (cli->options.json)
        say_json(cli, json_located(json_pack("{ss so ss so}", "kind", "test", "name",
                                             json_text(test->name), "status", names[status], "diff",
                                             json_text(diff->bytes)),
                                   test->span));
    else if (status != TEST_PASSED)
        say(cli, "%s: %s %s\n%s", span_location(&cli->arena, test->span),
            styled(cli, BAD, status == TEST_FAILED ? "FAILED" : "ERROR in"), test->name,
            text_string(diff));
}

static void list_unfired(Cli *cli, const Tester *tester) {
    for (size_t i = 0; i < tester->rules.count; i++) {
        const RuleCoverage *rule = tester->rules.items[i];
        Place place = rule->place;
        if (rule->fired || !rule->is_under_test)
            continue;
        if (cli->options.json)
            say_json(cli, json_pack("{ss so so si si}", "kind", "unfired", "rule",
                                    json_text(rule->label), "file", json_text(place.file), "line",
                                    (int)place.line, "column", (int)place.column));
        else
            say(cli, "%s:%u: %s %s\n", place.file, place.line,
                styled(cli, WARNING, "no test fires"), rule->label);
    }
}

static void test_file(Cli *cli, Tester *tester, const char *name, Totals *totals) {
    Session session;
    Suite suite;
    if (start_session(cli, &session, &(Strings){&name, 1, 1}) &&
        suite_begin(tester, &session, &suite)) {
        for (size_t i = 0; i < suite.cases.count; i++) {
            Text diff = {0};
            TestStatus status = suite_run(tester, &suite, &suite.cases.items[i], &diff);
            show_result(cli, suite.cases.items[i].test, status, &diff);
            ++*(status == TEST_PASSED ? &totals->passed : &totals->failed);
            totals->has_error |= status == TEST_ERROR;
            text_free(&diff);
        }
        suite_end(tester, &suite);
    } else {
        totals->has_error = true;
    }
    session_free(&session);
}

int command_test(Cli *cli) {
    const Strings *files = &cli->options.arguments;
    if (!files->count)
        return usage_error(cli, "no rules to test"), STATUS_ERROR;
    Tester tester = {parse_test_module, cli, cli->reporter.output_has_color};
    Totals totals = {0};
    for (size_t i = 0; i < files->count; i++)
        test_file(cli, &tester, files->items[i], &totals);
    if (!totals.has_error) // a test that could not run says nothing of its rules
        list_unfired(cli, &tester);
    tester_free(&tester);
    if (cli->options.json)
        say_json(cli, json_pack("{ss sI sI}", "kind", "summary", "passed",
                                (json_int_t)totals.passed, "failed", (json_int_t)totals.failed));
    else if (totals.passed || totals.failed || !totals.has_error)
        say(cli, "%s\n",
            styled(
                cli, totals.failed ? BAD : GOOD,
                arena_printf(&cli->arena, "%zu passed, %zu failed", totals.passed, totals.failed)));
    return totals.has_error ? STATUS_ERROR : totals.failed ? STATUS_NEGATIVE : STATUS_SUCCESS;
}
