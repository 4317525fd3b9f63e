// Has another program run LLVM's passes. passes.h says how the two talk.
#include "ir/io.h"
#include "ir/module.h"
#include "ir/passes.h"
#include "ir/shim/shim.h"
#include "support/file.h"

#include <errno.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Exchange {
    const IrPassRun *run;
    Arena arena;
    int messages, module; // files in memory, which the program inherits
    int error;            // the first errno
} Exchange;

static bool refuse(const Exchange *exchange, const char *message) {
    exchange->run->report(exchange->run->receiver, SEVERITY_ERROR, message);
    return false;
}

static void send_bytes(void *self, const char *bytes, size_t length) {
    Exchange *exchange = self;
    if (!exchange->error)
        exchange->error = file_write_descriptor(exchange->module, bytes, length);
}

static Slice read_back(Exchange *exchange, int file) {
    Text contents = {0};
    if (lseek(file, 0, SEEK_SET) != 0 || file_read_descriptor(file, SIZE_MAX, &contents) != 0)
        text_truncate(&contents, 0);
    size_t length = contents.length;
    return (Slice){text_move_to(&exchange->arena, &contents), length};
}

// Returns its status, as from waitpid.
static int run_program(Exchange *exchange, const char *program) {
    Arena *arena = &exchange->arena;
    IrModule module = exchange->run->module;
    const char *arguments[] = {
        program,
        exchange->run->pipeline,
        arena_printf(arena, "%d", exchange->messages),
        module ? arena_printf(arena, "%d", exchange->module) : NULL,
        module ? arena_printf(arena, "%.*s", SLICE_ARGS(ir_module_name(module))) : NULL,
        NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // What a pass prints must not get into our output.
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child;
    int status = 0;
    exchange->error = posix_spawn(&child, program, &actions, NULL, (char **)arguments, environ);
    while (!exchange->error && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    posix_spawn_file_actions_destroy(&actions);
    return status;
}

static bool pass_on_messages(Exchange *exchange, const char *program, int status) {
    Slice messages = read_back(exchange, exchange->messages);
    bool has_error = false;
    for (const char *at = messages.bytes; at < messages.bytes + messages.length;
         at += strlen(at) + 1) {
        if (string_is(at, PASSES_DONE))
            return true;
        has_error |= *at - '0' == SEVERITY_ERROR;
        exchange->run->report(exchange->run->receiver, (Severity)(*at - '0'), at + 1);
    }
    if (has_error)
        return false;
    Arena *arena = &exchange->arena;
    return refuse(exchange,
                  WIFSIGNALED(status)
                      ? arena_printf(arena, "they crashed: %s", strsignal(WTERMSIG(status)))
                      : arena_printf(arena, "'%s' ended early, with status %d", program,
                                     WEXITSTATUS(status)));
}

static bool take_result(Exchange *exchange) {
    Text problem = {0};
    bool ok = shim_replace_contents(exchange->run->module, read_back(exchange, exchange->module),
                                    &problem);
    return ok || refuse(exchange, arena_printf(&exchange->arena, "cannot read their result: %s",
                                               text_move_to(&exchange->arena, &problem)));
}

bool ir_run_passes_in_program(const IrPasses *passes, const IrPassRun *run) {
    Exchange exchange = {run, {0}, memfd_create("llrw", 0), memfd_create("llrw", 0), 0};
    if (exchange.messages < 0 || exchange.module < 0)
        exchange.error = errno;
    else if (run->module)
        ir_write(run->module, true, send_bytes, &exchange);
    int status = exchange.error ? 0 : run_program(&exchange, passes->program);
    bool ok = exchange.error
                  ? refuse(&exchange,
                           arena_printf(&exchange.arena, "cannot run '%s': %s%s", passes->program,
                                        strerror(exchange.error),
                                        exchange.error == ENOENT
                                            ? "; it is built only with an LLVM that has a shared "
                                              "library"
                                            : ""))
                  : pass_on_messages(&exchange, passes->program, status) &&
                        (!run->module || take_result(&exchange));
    close(exchange.messages);
    close(exchange.module);
    arena_free(&exchange.arena);
    return ok;
}
