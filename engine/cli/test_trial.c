#include "cli/test_trial.h"

#include "cli/aside.h"

TestStatus try_test(Cli *cli, const Tester *tester, Suite *suite, const TestCase *test_case) {
    ScriptSettings defaults = suite->defaults;
    suite->defaults.print = NULL;
    Hush hush = hush_begin(cli);
    Text diff = {0};
    TestStatus status = suite_run(tester, suite, test_case, &diff, NULL);
    text_free(&diff);
    hush_end(&hush);
    suite->defaults = defaults;
    return status;
}
