// Runs the `test` blocks of rule files, and notes which rules they never fire.
#ifndef LLRW_TOOLS_TEST_H
#define LLRW_TOOLS_TEST_H

#include "rewrite/session.h"

typedef enum TestStatus { TEST_PASSED, TEST_FAILED, TEST_ERROR } TestStatus;

typedef struct TestCase {
    const Test *test;
    const RuleFile *rules; // the file that it runs
} TestCase;

// The tests that a session's rule file stands for.
typedef struct Suite {
    Session *session;
    VEC(TestCase) cases;
    VEC(const RuleFile *) files; // whose rules are under test
    ScriptSettings defaults;     // the platform and options that a test's own are added to
    bool has_tests;              // even if all of them belong to an earlier suite
} Suite;

// It outlives its session, since another file's tests may fire the rule.
typedef struct RuleCoverage {
    const char *label;
    Place place;
    bool fired, is_under_test;
} RuleCoverage;

// What lasts from one suite to the next. Set the first three members, and zero the rest.
typedef struct Tester {
    IrModule (*parse)(void *self, Span text); // NULL after reporting an error
    void *self;
    bool color; // in diffs
    Arena arena;
    VEC(RuleCoverage *) rules;
    StringMap rules_by_place, siblings_seen;
} Tester;

// Whether this name, without its .llrw, is that of the tests beside a rule file: NAME.test.
bool is_test_sibling(const char *name);
// For NAME.test.llrw, the file NAME.llrw if that exists; else NULL.
const char *file_tested_by(Arena *arena, const char *path);

// Gathers the tests of the one file that the session has loaded. False after reporting an error.
bool suite_begin(Tester *tester, Session *session, Suite *suite);
// Adds to `diff` how the result of a failed test differs. After TEST_ERROR, an error was reported.
// If `result` is not NULL, it gets the expected half with which a failed test would pass: lines of
// IR without comments, or the word `unchanged`.
TestStatus suite_run(const Tester *tester, Suite *suite, const TestCase *test_case, Text *diff,
                     Text *result);
// Every file that the suite has read, and the NAME.test.llrw files that it would read if they
// existed.
Strings suite_files(const Suite *suite);
// Adds the rules that the suite's tests have fired to the tester's coverage.
void suite_end(Tester *tester, const Suite *suite);

void tester_free(Tester *tester);

#endif
