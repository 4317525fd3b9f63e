// What the processes of a command tell `llrw exec`. They append to one file, which it reads as it
// grows. The preloaded library uses this too, so it needs nothing but the C library.
#ifndef LLRW_HOSTS_EXEC_EVENTS_H
#define LLRW_HOSTS_EXEC_EVENTS_H

#include <stdint.h>

#define SETTINGS_VARIABLE "LLRW_EXEC"
#define LOG_VARIABLE "LLRW_EXEC_LOG"

// Builds of different releases may meet in one command, so new kinds go at the end.
typedef enum EventKind {
    EVENT_OUTPUT,   // text for standard output
    EVENT_MESSAGE,  // text for standard error
    EVENT_REMARK,   // a line for --remarks
    EVENT_PASS,     // the host has occurrence `count` of the named pass
    EVENT_RAN,      // `position` ran, and `module` has had `count` rewrites; with its statistics
    EVENT_FAILED,   // the rules failed, and the process ends
    EVENT_DIFFERED, // --against found a difference
    EVENT_LOADED,   // a process had the named libLLVM loaded
    EVENT_NO_BUILD, // a pipeline ran in the named libLLVM, for which there is no hook
    EVENT_STATIC,   // a pipeline ran in the named library, which has LLVM linked into it
} EventKind;

typedef struct Event {
    uint32_t kind, position;
    uint64_t module, count;
    uint64_t size; // of the bytes that follow
} Event;

// Returns 0, or an errno value: ENOENT if no `llrw exec` listens.
int event_send(Event event, const void *bytes);

#endif
