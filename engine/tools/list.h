// What is shipped, and what a rule set or a platform says of itself.
#ifndef LLRW_TOOLS_LIST_H
#define LLRW_TOOLS_LIST_H

#include "rewrite/session.h"

typedef struct Description {
    const char *summary;
    ScriptInfo scripts; // its options, and whether it needs a platform
} Description;

// All results live in `arena`.
Strings list_shipped_sets(const Session *session, Arena *arena);
Strings list_platforms(const Session *session, Arena *arena);
// Describes the one rule set that the session has loaded, or else `platform`. False after reporting
// an error.
bool list_describe(Session *session, const char *platform, Arena *arena, Description *description);

#endif
