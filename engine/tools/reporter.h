// Formats the reports of a run, as text or as JSON Lines. Its owner decides where the bytes go, so
// the command and the hook inside a compiler give the same reports.
#ifndef LLRW_TOOLS_REPORTER_H
#define LLRW_TOOLS_REPORTER_H

#include "match/explain.h"
#include "rewrite/session.h"
#include "support/json.h"

typedef enum Stream { STREAM_OUTPUT, STREAM_MESSAGES, STREAM_REMARKS } Stream;

typedef struct Reporter {
    bool json, output_has_color, messages_have_color;
    bool has_remarks_file; // otherwise remarks are messages
    const char *input;     // the module being worked on, or NULL
    const char *position;  // where in a compiler, such as "before EmitPass"; or NULL
    void (*write)(void *self, Stream stream, Slice text);
    void *self;
} Reporter;

// Sends the session's prints, remarks and, if `traces`, its rewrites to the reporter.
void reporter_listen(Reporter *reporter, Session *session, bool traces);
void reporter_diagnostic(void *reporter, const Diagnostic *diagnostic); // for Diagnostics.receive
void reporter_diff(const Reporter *reporter, uint64_t rewrites, Slice diff);
// Reports that the rules and a compiler's own pass gave different modules.
void reporter_difference(const Reporter *reporter, Slice diff);
// The rewrite that bisecting found, which is number `number` of `total`.
void reporter_culprit(const Reporter *reporter, const Rewrite *rewrite, uint64_t total, Slice diff);
void reporter_json(const Reporter *reporter, Stream stream, json_t *report); // releases it

// The input, followed by the position if there is one.
const char *reporter_subject(const Reporter *reporter, Arena *arena);
const char *span_location(Arena *arena, Span span); // file:line
json_t *json_located(json_t *report, Span span);    // adds file, line and column
// Adds a line of `lead` and the symbol's C++ or Rust name, if it is mangled.
void add_demangled_line(Text *out, const char *lead, Slice symbol);
// Adds `key`, with the symbol's C++ or Rust name, if it is mangled.
json_t *json_demangled(json_t *report, const char *key, Slice symbol);
json_t *json_captures(const Captures *captures); // an object, by name

#endif
