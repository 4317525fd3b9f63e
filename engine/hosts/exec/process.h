// The hook's state in one process of a compiler: its settings, its rules and where reports go.
#ifndef LLRW_HOSTS_EXEC_PROCESS_H
#define LLRW_HOSTS_EXEC_PROCESS_H

#include "hosts/exec/events.h"
#include "hosts/exec/settings.h"

typedef struct Process {
    Arena arena;
    ExecSettings settings;
    Reporter reporter;
    Diagnostics diagnostics;
    Session **sessions; // by position; NULL until its rules are first needed
} Process;

// The host may compile on several threads, which take turns. The first call reads the settings.
Process *process_lock(void);
void process_unlock(void);

// These need the lock.
Session *process_session(Process *process, size_t position);
void process_tell(Event event, const void *bytes);
// Ends the process after an error has been reported, so that no half-rewritten module is compiled.
_Noreturn void process_fail(void);

// In passes.cpp: removes the outputs that the host has asked LLVM to remove if it dies.
void remove_unfinished_outputs(void);

#endif
