#include "cli/test_trial.h"

#include "cli/aside.h"

static void print_nothing(void *receiver, Slice text) {
    (void)receiver, (void)text;
}

TestStatus try_test(Cli *cli, const Tester *tester, Suite *suite, const TestCase *test_case) {
    ScriptSettings defaults = suite->defaults;
    suite->defaults.print = print_nothing;
    Hush hush = hush_begin(cli);
    Text diff = {0};
    TestStatus status = suite_run(tester, suite, test_case, &diff);
    text_free(&diff);
    hush_end(&hush);
    suite->defaults = defaults;
    return status;
}
