// The program that runs LLVM's passes for the command, which would start slowly if it loaded the
// shared LLVM itself. ir/passes.h says how the two talk.
#include "ir/io.h"
#include "ir/module.h"
#include "ir/passes.h"
#include "support/file.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static int messages;

static void send_message(void *unused, Severity severity, const char *message) {
    (void)unused;
    dprintf(messages, "%d%s%c", (int)severity, message, '\0');
}

static _Noreturn void fail(const char *reason) {
    send_message(NULL, SEVERITY_ERROR, reason);
    _exit(2);
}

static void fail_if_invalid(IrModule module, const char *what) {
    Text problem = {0};
    text_add(&problem, what);
    if (!ir_verify_module(module, &problem))
        fail(problem.bytes);
    text_free(&problem);
}

static IrModule read_module(int file, const char *name) {
    Text bytes = {0};
    IrReadReport report = {0};
    if (lseek(file, 0, SEEK_SET) != 0 || file_read_descriptor(file, SIZE_MAX, &bytes) != 0)
        fail("cannot read the module");
    IrModule module = ir_read(text_slice(&bytes), name, &report);
    if (!module)
        fail(text_string(&report.error));
    text_free(&bytes);
    fail_if_invalid(module, "they need valid IR: ");
    return module;
}

static void write_bytes(void *file, const char *bytes, size_t length) {
    int error = file_write_descriptor(*(int *)file, bytes, length);
    if (error)
        fail(strerror(error));
}

static void write_module(int file, IrModule module) {
    fail_if_invalid(module, "they leave invalid IR: ");
    if (lseek(file, 0, SEEK_SET) != 0 || ftruncate(file, 0) != 0)
        fail("cannot write the module");
    ir_write(module, true, write_bytes, &file);
}

int main(int count, char **arguments) {
    if (count != 3 && count != 5) {
        fputs("This program is for llrw, which starts it for a 'passes' step.\n", stderr);
        return 2;
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    messages = (int)strtol(arguments[2], NULL, 10);
    ir_on_fatal_error(fail);
    int file = count == 5 ? (int)strtol(arguments[3], NULL, 10) : -1;
    IrModule module = count == 5 ? read_module(file, arguments[4]) : NULL;
    if (!ir_run_passes_here(NULL, &(IrPassRun){arguments[1], module, send_message, NULL}))
        _exit(2);
    if (module)
        write_module(file, module);
    _exit(file_write_descriptor(messages, PASSES_DONE, sizeof PASSES_DONE) ? 2 : 0);
}
