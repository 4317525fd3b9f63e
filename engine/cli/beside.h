// With -j, another process rewrites and writes one large input while this one verifies it.
#ifndef LLRW_CLI_BESIDE_H
#define LLRW_CLI_BESIDE_H

#include "cli/input.h"
#include "cli/output.h"

#include <sys/types.h>

typedef struct Beside {
    Session *session;
    Input *input;
    ModuleOutput output;
    pid_t process;   // 0 unless one was started
    int result;      // a descriptor
    size_t warnings; // before the input was verified
} Beside;

// Before input_parse. It must stay where it is.
void beside_prepare(Beside *beside, Session *session, Input *input, ModuleOutput output);
// With what input_parse gave. False if the module is still to be rewritten and written; otherwise
// `*ok` says whether writing to `path` went well.
bool beside_finish(Beside *beside, IrModule module, const char *path, bool *ok);

#endif
