// A diff of what rules change in a module, which leaves out mere renumbering.
#ifndef LLRW_TOOLS_MODULE_DIFF_H
#define LLRW_TOOLS_MODULE_DIFF_H

#include "rewrite/session.h"

// Gives fresh copies of a module as it was before the rules ran.
typedef struct Original {
    const char *name;
    IrModule (*copy)(void *self); // NULL after reporting an error
    void (*free_copy)(IrModule copy);
    void *self;
} Original;

// Adds the diff from the module after `first` rewrites to the one after `last`. It repeats the
// session's last run, silently, on copies. False after reporting an error.
bool module_diff(Session *session, const Original *original, uint64_t first, uint64_t last,
                 bool color, Text *out);
// Runs the rules silently on a copy to learn which rewrite has this number. It lives in `arena`,
// without its lines of IR; its label is NULL if there is no such rewrite.
Rewrite find_rewrite(Session *session, const Original *original, uint64_t number, Arena *arena);
// For a repeated run: no trace, statistics, prints or remarks.
void silence_session(Session *session);

// Names each unnamed value after its number, so that rewrites do not shift it.
void pin_numbers(IrModule module);
// Turns the names that pin_numbers gave back into numbers.
const char *with_plain_numbers(Arena *arena, Slice text);

#endif
