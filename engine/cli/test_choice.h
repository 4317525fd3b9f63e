// llrw test --only: a name picks the tests of that name, or if there are none, those that fire the
// rule of that name.
#ifndef LLRW_CLI_TEST_CHOICE_H
#define LLRW_CLI_TEST_CHOICE_H

#include "cli/cli.h"
#include "tools/test.h"

typedef struct ChosenName {
    Suggestion suggestion; // its `typed` is the name
    bool is_test, is_rule, has_fired;
} ChosenName;

typedef struct Choice {
    Cli *cli;
    VEC(ChosenName) names; // with none, every test is picked
} Choice;

Choice choice_begin(Cli *cli);
// Looks the names up in a suite. Every suite must be offered before the first test is picked.
void choice_offer(Choice *choice, const Suite *suite);
// False after reporting the names that no suite has.
bool choice_check_names(const Choice *choice);
// It may have to run the test, in silence.
bool choice_picks(Choice *choice, const Tester *tester, Suite *suite, const TestCase *test_case);
// After the last test. False after reporting the rules that picked none.
bool choice_check_rules(const Choice *choice);

#endif
