// LLVM's own passes. Like mutate.h, they are run only by the editor.
#ifndef LLRW_IR_PASSES_H
#define LLRW_IR_PASSES_H

#include "ir/handles.h"
#include "support/diagnostics.h"

typedef struct IrPassRun {
    const char *pipeline; // as for opt -passes
    IrModule module;      // NULL only to check the pipeline
    void (*report)(void *receiver, Severity severity, const char *message);
    void *receiver;
} IrPassRun;

// A way to run them. `run` is false after reporting an error.
typedef struct IrPasses {
    bool (*run)(const struct IrPasses *passes, const IrPassRun *run);
    const char *program;
} IrPasses;

// passes.c. Only for a host of the shared LLVM, which has the passes and the targets.
bool ir_run_passes_here(const IrPasses *passes, const IrPassRun *run);

// passes_program.c. For the command, which has neither. The module travels as bitcode, so it comes
// back with new globals and struct types.
//
//   PROGRAM PIPELINE MESSAGES [MODULE NAME]
//
// MESSAGES and MODULE are descriptors of files. The program replaces the bitcode in MODULE. Each of
// its messages is a digit for the Severity, the text and a NUL; after success it adds PASSES_DONE.
bool ir_run_passes_in_program(const IrPasses *passes, const IrPassRun *run);
#define PASSES_DONE "done"

#endif
