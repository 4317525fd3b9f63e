// llrw run --preserve
#ifndef LLRW_CLI_PRESERVE_H
#define LLRW_CLI_PRESERVE_H

#include "cli/input.h"

// Rewrites a text, and writes it to `path` or shows its diff. False after reporting an error, or
// with `session->blame_is_unsure` set. `is_held` is as in ModuleOutput.
bool rewrite_preserving(Cli *cli, Session *session, const Input *input, const char *path,
                        bool is_held);
// For a run that is about to write over this text without --preserve.
void warn_of_lost_comments(Cli *cli, const Input *input);

#endif
