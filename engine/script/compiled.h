// Scripts that were compiled during the build, by embed/embed.c.
#ifndef LLRW_SCRIPT_COMPILED_H
#define LLRW_SCRIPT_COMPILED_H

#include "support/text.h"

typedef struct CompiledScript {
    const char *name;       // below its folder; NULL ends an array
    const char *chunk_name; // what Lua calls its source
    Slice text, code;
} CompiledScript;

// The host's own. Errors point at the user's script, so these have no text and no line numbers.
extern const CompiledScript host_scripts[];

// Those of lua/. Parsing them would be a tenth of a small run, so while an installed file still
// has this text, this code stands in for it.
extern const CompiledScript shipped_scripts[];

#endif
