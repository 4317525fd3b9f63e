// Places in source files, and the messages about them that the engine hands to its host.
#ifndef LLRW_SUPPORT_DIAGNOSTICS_H
#define LLRW_SUPPORT_DIAGNOSTICS_H

#include "support/map.h"

typedef struct Source {
    const char *path;
    const char *text; // ends in NUL; NULL if only the path is known
    size_t length;
} Source;

static inline Slice source_text(const Source *source) {
    Slice text = {source->text, source->length};
    return text;
}

// A range of bytes. Zeroed means no place.
typedef struct Span {
    const Source *source;
    uint32_t begin, end;
} Span;

typedef struct Place {
    const char *file;      // or NULL
    unsigned line, column; // from 1; 0 if unknown
    unsigned width;        // bytes to underline
    Slice line_text;
} Place;

Place span_place(Span span);
Slice span_text(Span span);
Span span_of_line(const Source *source, unsigned line);
static inline Span span_of_file(const Source *source) {
    Span span = {source, UINT32_MAX, UINT32_MAX};
    return span;
}

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct Diagnostic {
    Severity severity;
    Place place;
    const char *message;
    const char *hint; // or NULL
    size_t serial;    // tells apart messages that are equal, and yet no repeats
    const char *rule; // whose `warn` line this is; or NULL
} Diagnostic;

typedef struct Diagnostics {
    void (*receive)(void *receiver, const Diagnostic *diagnostic);
    void *receiver;
    size_t errors, warnings;
    // The members of a family share their mistakes, so a repeated message is passed on once.
    StringMap seen;
    Arena arena;
    bool dropped_last;
} Diagnostics;

void diagnostics_send(Diagnostics *diagnostics, const Diagnostic *diagnostic);
void diagnostics_forget(Diagnostics *diagnostics); // frees its memory and zeroes its counts
void report(Diagnostics *diagnostics, Severity severity, Span span, const char *hint,
            const char *format, ...) PRINTF_LIKE(5, 6);
void vreport(Diagnostics *diagnostics, Severity severity, Span span, const char *hint,
             const char *format, va_list args) PRINTF_LIKE(5, 0);

#define report_error(diagnostics, span, ...)                                                       \
    report(diagnostics, SEVERITY_ERROR, span, NULL, __VA_ARGS__)
#define report_note(diagnostics, span, ...)                                                        \
    report(diagnostics, SEVERITY_NOTE, span, NULL, __VA_ARGS__)
#define NO_SPAN ((Span){0})

const char *severity_name(Severity severity);
// Formats like clang: the place and message, the source line, a caret, the hint.
void diagnostic_format(const Diagnostic *diagnostic, bool color, Text *out);

// Reads a rule file or script into `arena`; NULL after reporting at `wanted_at` why it cannot.
Source *source_load(Arena *arena, const char *path, Span wanted_at, Diagnostics *diagnostics);
// The same for a file's bytes that are in memory already. It changes them.
Source *source_decode(Arena *arena, const char *path, Text *bytes, Span wanted_at,
                      Diagnostics *diagnostics);
Source *source_from_text(Arena *arena, const char *path, Slice text);

// Keeps each file as it was first read. Zeroed is empty.
typedef struct SourceCache {
    Arena arena;
    StringMap by_path;
} SourceCache;

const Source *source_cache_load(SourceCache *cache, const char *path, Diagnostics *diagnostics);
void source_cache_free(SourceCache *cache);

#endif
