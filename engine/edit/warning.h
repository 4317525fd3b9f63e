// What a `warn` line or llrw.warn says about a module, and how that is worded.
#ifndef LLRW_EDIT_WARNING_H
#define LLRW_EDIT_WARNING_H

#include "analysis/origin.h"

#define HOW_TO_GET_LINES "compile with -g or -gline-tables-only to get source lines"

typedef struct Warning {
    const char *rule; // or the script
    const char *message;
    Origin origin;
    uint64_t identity; // the same for the copies of one piece of source, in any module and process
} Warning;

// Zeroed, it reports warnings as diagnostics.
typedef struct Warner {
    void (*receive)(void *receiver, const Warning *warning); // takes them instead
    void *receiver;
    // For a host that shows a module again as it optimizes: a warning of an earlier run is not
    // repeated once its function has been inlined.
    bool remembers;
    PointerMap first_run; // the hash of a warning -> the run that first gave it
    size_t run;

    // For one run.
    SourceFiles files;
    PointerMap alike; // the hash of a warning without an exact line -> how many this step has had
    bool has_hinted;
} Warner;

// Fills in the identity. `diagnostics` drops a warning that it has had already.
void warner_send(Warner *warner, Diagnostics *diagnostics, Warning warning);
void warner_begin_step(Warner *warner);
void warner_end_run(Warner *warner);
void warner_free(Warner *warner);

// The warning and its notes. `hint` may be NULL.
void warning_report(const Warning *warning, const char *hint, Diagnostics *diagnostics);
// A note for each frame but the user's.
void warning_report_inlining(const Origin *origin, Diagnostics *diagnostics);
const char *warning_frame_text(const Origin *origin, size_t frame, Arena *arena);

#endif
