#include "cli/beside.h"

#include "cli/aside.h"
#include "cli/crash_handler.h"
#include "cli/handover.h"
#include "cli/stats.h"

#include <sys/mman.h>
#include <unistd.h>

enum { LEAST_BYTES = 1 << 18 };

static void start(void *self, IrModule module) {
    Beside *beside = self;
    Cli *cli = beside->input->cli;
    beside->warnings = cli->diagnostics.warnings;
    if ((beside->result = memfd_create("llrw", MFD_CLOEXEC)) < 0 ||
        (beside->process = aside_start()) != 0)
        return;
    end_reading();
    handover_consider(cli, NULL, slice_of(""));
    Hush hush = hush_begin(cli);
    ir_accept_input(module);
    ModuleOutput output = {&module, 1, beside->output.is_bitcode,
                           .original = text_slice(&beside->input->bytes)};
    bool ok = dup2(beside->result, STDOUT_FILENO) >= 0 &&
              session_run(beside->session, module, true) && output_modules(cli, NULL, &output);
    aside_end(hush_end(&hush) && ok);
}

// Scripts and passes may print, and read files that this process must hear of.
static bool is_silent(const Session *session) {
    for (size_t i = 0; i < session->plan.count; i++)
        if (session->plan.items[i].step->kind == STEP_RUN ||
            session->plan.items[i].step->kind == STEP_PASSES)
            return false;
    return !session->program.lua_imports.count && !session->settings.trace &&
           !session->settings.stats;
}

void beside_prepare(Beside *beside, Session *session, Input *input, ModuleOutput output) {
    Cli *cli = input->cli;
    *beside = (Beside){session, input, output, .result = -1};
    if (job_count(cli) > 1 && !cli->worker.is_one && output.count == 1 &&
        input->bytes.length >= LEAST_BYTES && !cli->options.setup.no_verify && !cli->options.diff &&
        is_silent(session)) {
        input->on_read = start;
        input->listener = beside;
    }
}

bool beside_finish(Beside *beside, IrModule module, const char *path, bool *ok) {
    Cli *cli = beside->input->cli;
    beside->input->on_read = NULL;
    if (beside->result < 0)
        return false;
    phase_end(cli, PHASE_VERIFY_INPUT);
    // A warning may be that debug info was dropped.
    bool is_done = module && cli->diagnostics.warnings == beside->warnings;
    if (is_done)
        is_done = aside_wait(beside->process);
    else
        aside_stop(beside->process);
    off_t length = is_done ? lseek(beside->result, 0, SEEK_END) : 0;
    void *bytes = length > 0 ? mmap(NULL, (size_t)length, PROT_READ, MAP_PRIVATE | MAP_POPULATE,
                                    beside->result, 0)
                             : MAP_FAILED;
    close(beside->result);
    if (bytes == MAP_FAILED)
        return false;
    *ok = output_modules(cli, path,
                         &(ModuleOutput){.patch = &(Patch){{bytes, (size_t)length}},
                                         .is_held = beside->output.is_held});
    munmap(bytes, (size_t)length);
    if (FREES_AT_EXIT)
        ir_module_free(module);
    return true;
}
