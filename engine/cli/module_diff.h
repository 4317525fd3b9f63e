// What rules change in a module, without what merely gets another number.
#ifndef LLRW_CLI_MODULE_DIFF_H
#define LLRW_CLI_MODULE_DIFF_H

#include "cli/input.h"

// Adds the diff from the module after `first` rewrites to the one after `last`. It runs the rules
// again, on copies, so silence the session first. False after reporting an error.
bool module_diff(Cli *cli, Session *session, const Input *input, uint64_t first, uint64_t last,
                 Text *out);
// For a repeated run: no trace, statistics, prints or remarks.
void silence_session(Session *session);

// Names each unnamed value after its number, so that rewrites do not shift it.
void pin_numbers(IrModule module);
// Text that shows such names, as if they were numbers again.
const char *with_plain_numbers(Arena *arena, Slice text);

#endif
