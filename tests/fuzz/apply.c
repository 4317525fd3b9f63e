// Any rules that load can be run on the modules in the folder FUZZ_MODULES.
#include "fuzz.h"
#include "ir/io.h"

#include <stdlib.h>

enum { MAX_REWRITES = 40, MAX_MODULE_BYTES = 1 << 16 };

static const char *const paths[] = {FUZZ_MODULES "/arithmetic.ll", FUZZ_MODULES "/memory.ll",
                                    FUZZ_MODULES "/control.ll", FUZZ_MODULES "/calls.ll"};

static IrModule read_module(size_t index) {
    static Text texts[COUNT_OF(paths)];
    if (!texts[index].length && file_read(paths[index], MAX_MODULE_BYTES, &texts[index]))
        abort();
    IrReadReport report = {0};
    IrModule module = ir_read(text_slice(&texts[index]), paths[index], &report);
    if (!module)
        abort();
    text_free(&report.error);
    text_free(&report.warning);
    return module;
}

static void run_rules(Session *session, const RuleFile *file) {
    arena_push(&session->arena, &session->selected, file);
    session->settings.max_rewrites = MAX_REWRITES;
    if (!file->rules.count || !session_prepare(session))
        return;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        IrModule module = read_module(i);
        session_run(session, module, false);
        ir_module_free(module);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    with_rules(data, size, run_rules);
    return 0;
}
