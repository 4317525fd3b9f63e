// Runs a test only to learn how it ends, with its messages and its scripts' prints held back.
#ifndef LLRW_CLI_TEST_TRIAL_H
#define LLRW_CLI_TEST_TRIAL_H

#include "cli/cli.h"
#include "tools/test.h"

TestStatus try_test(Cli *cli, const Tester *tester, Suite *suite, const TestCase *test_case);

#endif
