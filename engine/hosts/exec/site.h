// Running one position's rules at one place in a host's pipeline.
#ifndef LLRW_HOSTS_EXEC_SITE_H
#define LLRW_HOSTS_EXEC_SITE_H

#include "hosts/exec/pipeline.h"
#include "hosts/exec/process.h"
#include "tools/compare.h"

// What the rules have done to one module, in all its pipelines.
typedef struct History {
    uint64_t key; // the same in each run of the command, so that bisecting can name the module
    uint64_t rewrites;
    unsigned times_grown; // by the rules at the start of a pipeline
} History;

// The result of --against, until the pass has run.
typedef struct Rival {
    size_t position;
    Comparable result;
    const char *dump_stem; // or NULL
} Rival;

struct Site {
    IrModule module;
    History *history;
    Arena *arena; // the pipeline's
    const char *pass;
    uint64_t occurrence;
    bool has_no_end; // so there would be nothing to compare with
    VEC(Rival) rivals;
};

// These need the process's lock. This one is true if it changed the module.
bool site_run(Process *process, Site *site, size_t position);
void site_compare(Process *process, Site *site);

#endif
