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

// A fuzzer should not go through the disk.
static inline bool may_name_files(Slice bytes) {
    static const char *const words[] = {"import", "include", "Folders"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (memmem(bytes.bytes, bytes.length, words[i], strlen(words[i])))
            return true;
    return false;
}

// Hands `use` the rules in these bytes, if they have no error and name no other file.
static inline void with_rules(const uint8_t *data, size_t size,
                              void (*use)(Session *session, const RuleFile *file)) {
    if (may_name_files((Slice){(const char *)data, size}))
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
