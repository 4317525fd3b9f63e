// Follows each module of a host through its pipelines, and runs the rules at their positions.
#ifndef LLRW_HOSTS_EXEC_PIPELINE_H
#define LLRW_HOSTS_EXEC_PIPELINE_H

#include "ir/handles.h"

// One run of a pass manager on a module.
typedef struct Pipeline Pipeline;
// One occurrence of a pass, or of the whole pipeline.
typedef struct Site Site;

typedef struct HostPass {
    const char *name;
    bool was_dropped; // ahead of the run, for --instead
} HostPass;

typedef enum PipelineKind {
    PIPELINE_OPEN,     // passes can be left out as it runs
    PIPELINE_FIXED,    // they were dropped or kept before it began
    PIPELINE_UNENDING, // only its start can be seen
} PipelineKind;

Pipeline *pipeline_begin(IrModule module, const HostPass *passes, size_t count, PipelineKind kind);
void pipeline_end(Pipeline *pipeline);
Site *pipeline_whole(Pipeline *pipeline);
Site *pipeline_pass(Pipeline *pipeline, size_t index);

// These are true if the rules changed the module.
bool site_enter(Site *site); // --before, --against and --instead
bool site_leave(Site *site); // the comparison of --against, and --after
bool site_is_replaced(const Site *site);

// What a pass needs around it, which a legacy manager must know before it is given a module.
typedef struct Surroundings {
    bool enters, leaves;
    bool is_dropped;
} Surroundings;

// Ends the process, since `user` would have LLVM run the pass that --instead has left out.
__attribute__((noreturn)) void fail_as_required(const char *pass, const char *user);
// The pass follows `earlier` others of that name in its manager.
Surroundings pass_surroundings(const char *name, size_t earlier);

#endif
