// Flags that show a script running, for a signal handler to read. Some work cannot be counted in
// instructions or interrupted, such as matching a Lua pattern; only a process's owner can end it.
#ifndef LLRW_SCRIPT_PULSE_H
#define LLRW_SCRIPT_PULSE_H

#include <stdatomic.h>

typedef struct ScriptPulse {
    atomic_bool started, ran;     // the reader clears these
    atomic_bool in_library;       // in a C function that may take any time
    atomic_bool has_large_string; // so that one comparison may take long
} ScriptPulse;

extern ScriptPulse script_pulse;

#endif
