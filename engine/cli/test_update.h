// llrw test --update: gathers the new expected halves, and then replaces each file once.
#ifndef LLRW_CLI_TEST_UPDATE_H
#define LLRW_CLI_TEST_UPDATE_H

#include "cli/cli.h"
#include "tools/test.h"

typedef struct Update Update; // of one test

// Set `cli`, and zero the rest. It is all in the Cli's arena, and outlives the suites.
typedef struct Updates {
    Cli *cli;
    VEC(struct TestFile *) files;
} Updates;

// For each test that has passed, with a NULL `result`, or failed, with that of
// suite_run. `argument` names the suite on the command line. Reports why a failed test
// cannot be updated.
const Update *updates_note(Updates *updates, const Tester *tester, Suite *suite,
                           const TestCase *test_case, const char *argument, const char *result);
// Reports the files that it cannot replace.
void updates_write(Updates *updates);
bool update_is_written(const Update *update);
// Where a line that was read is now.
unsigned updates_line(const Updates *updates, Place place);

#endif
