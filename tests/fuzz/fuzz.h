// What the libFuzzer targets share. See ./run.
#ifndef LLRW_TESTS_FUZZ_H
#define LLRW_TESTS_FUZZ_H

#include "rewrite/session.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void format_and_drop(void *receiver, const Diagnostic *diagnostic) {
    (void)receiver;
    Text text = {0};
    diagnostic_format(diagnostic, false, &text);
    text_free(&text);
}

// Hands `use` the rules in these bytes, if they have no error and name no other file.
static inline void with_rules(const uint8_t *data, size_t size,
                              void (*use)(Session *session, const RuleFile *file)) {
    if (memmem(data, size, "import", strlen("import")) ||
        memmem(data, size, "include", strlen("include")))
        return;
    Diagnostics diagnostics = {.receive = format_and_drop};
    Session session;
    session_init(&session, &diagnostics);
    const Source *source =
        source_from_text(&session.arena, "fuzz.llrw", (Slice){(const char *)data, size});
    const RuleFile *file = program_load_source(&session.program, source);
    if (file && !diagnostics.errors)
        use(&session, file);
    session_free(&session);
    diagnostics_forget(&diagnostics);
}

#endif
