#include "support/diagnostics.h"

#include "support/file.h"
#include "support/limits.h"

#include <errno.h>

Place span_place(Span span) {
    if (!span.source)
        return (Place){0};
    Place place = {.file = span.source->path};
    if (!span.source->text || span.begin > span.source->length)
        return place;
    const char *line = span.source->text, *at = line + span.begin;
    const char *end = line + span.source->length, *newline;
    for (place.line = 1; (newline = memchr(line, '\n', (size_t)(at - line))); place.line++)
        line = newline + 1;
    newline = memchr(at, '\n', (size_t)(end - at));
    place.column = (unsigned)(at - line) + 1;
    place.width = span.end - span.begin;
    place.line_text = (Slice){line, (size_t)((newline ? newline : end) - line)};
    return place;
}

Slice span_text(Span span) {
    return (Slice){span.source->text + span.begin, span.end - span.begin};
}

Span span_of_line(const Source *source, unsigned line) {
    const char *at = source->text;
    for (; at && line > 1; line--)
        if ((at = strchr(at, '\n')))
            at++;
    if (!at)
        return span_of_file(source);
    at += strspn(at, " \t");
    uint32_t begin = (uint32_t)(at - source->text);
    return (Span){source, begin, begin + (uint32_t)strcspn(at, "\n")};
}

static bool is_repeat(Diagnostics *diagnostics, const Diagnostic *diagnostic) {
    if (diagnostic->severity == SEVERITY_NOTE)
        return diagnostics->dropped_last;
    const Place *place = &diagnostic->place;
    Text key = {0};
    text_printf(&key, "%s:%u:%u:%zu:%s", place->file ? place->file : "", place->line, place->column,
                diagnostic->serial, diagnostic->message);
    diagnostics->dropped_last = string_map_get(&diagnostics->seen, text_slice(&key)) != NULL;
    if (!diagnostics->dropped_last)
        string_map_put(&diagnostics->seen, slice_of(text_move_to(&diagnostics->arena, &key)),
                       diagnostics);
    text_free(&key);
    return diagnostics->dropped_last;
}

void diagnostics_send(Diagnostics *diagnostics, const Diagnostic *diagnostic) {
    diagnostics->errors += diagnostic->severity == SEVERITY_ERROR;
    diagnostics->warnings += diagnostic->severity == SEVERITY_WARNING;
    if (diagnostics->receive && !is_repeat(diagnostics, diagnostic))
        diagnostics->receive(diagnostics->receiver, diagnostic);
}

void diagnostics_forget(Diagnostics *diagnostics) {
    string_map_free(&diagnostics->seen);
    arena_free(&diagnostics->arena);
    *diagnostics =
        (Diagnostics){.receive = diagnostics->receive, .receiver = diagnostics->receiver};
}

void vreport(Diagnostics *diagnostics, Severity severity, Span span, const char *hint,
             const char *format, va_list args) {
    Text message = {0};
    text_vprintf(&message, format, args);
    diagnostics_send(diagnostics,
                     &(Diagnostic){severity, span_place(span), text_string(&message), hint, 0});
    text_free(&message);
}

void report(Diagnostics *diagnostics, Severity severity, Span span, const char *hint,
            const char *format, ...) {
    va_list args;
    va_start(args, format);
    vreport(diagnostics, severity, span, hint, format, args);
    va_end(args);
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"error", "warning", "note"};
    return names[severity];
}

enum { LONGEST_EXCERPT = 200 };

static bool starts_character(char byte) {
    return (byte & 0xC0) != 0x80;
}

static void format_excerpt(const Place *place, bool color, Text *out) {
    const char *line = place->line_text.bytes;
    size_t caret = place->column - 1, end = place->line_text.length;
    if (caret > end)
        caret = end;
    size_t begin = caret > LONGEST_EXCERPT ? caret - LONGEST_EXCERPT / 2 : 0;
    if (end - begin > LONGEST_EXCERPT + LONGEST_EXCERPT / 2)
        end = begin + LONGEST_EXCERPT + LONGEST_EXCERPT / 2;
    for (size_t i = begin; i < end; i++)
        text_append(out, (unsigned char)line[i] < ' ' && line[i] != '\t' ? " " : &line[i], 1);
    text_add(out, "\n");
    for (size_t i = begin; i < caret; i++)
        if (starts_character(line[i]))
            text_add(out, line[i] == '\t' ? "\t" : " ");
    text_add(out, color ? "\033[1;32m^" : "^");
    for (size_t i = caret + 1; i < end && i < caret + place->width; i++)
        if (starts_character(line[i]))
            text_add(out, "~");
    text_add(out, color ? "\033[0m\n" : "\n");
}

void diagnostic_format(const Diagnostic *diagnostic, bool color, Text *out) {
    static const char *const colors[] = {"\033[1;31m", "\033[1;35m", "\033[1;36m"};
    const char *bold = color ? "\033[1m" : "", *plain = color ? "\033[0m" : "";
    const Place *place = &diagnostic->place;
    text_printf(out, "%s%s", bold, place->file ? place->file : "llrw");
    if (place->line)
        text_printf(out, ":%u", place->line);
    if (place->line && place->column)
        text_printf(out, ":%u", place->column);
    text_printf(out, ": %s%s:%s %s", color ? colors[diagnostic->severity] : "",
                severity_name(diagnostic->severity), plain, diagnostic->message);
    if (diagnostic->rule)
        text_printf(out, " [%s]", diagnostic->rule);
    text_add(out, "\n");
    if (place->line && place->line_text.bytes)
        format_excerpt(place, color, out);
    if (diagnostic->hint)
        text_printf(out, "%shint:%s %s\n", bold, plain, diagnostic->hint);
}

Source *source_from_text(Arena *arena, const char *path, Slice text) {
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){arena_strdup(arena, path), arena_strndup(arena, text.bytes, text.length),
                       text.length};
    return source;
}

static void report_too_large(const char *path, Span wanted_at, Diagnostics *diagnostics) {
    report_error(diagnostics, wanted_at, "'%s' is larger than the limit of %d MiB", path,
                 LIMIT_SOURCE_MIB);
}

Source *source_decode(Arena *arena, const char *path, Text *bytes, Span wanted_at,
                      Diagnostics *diagnostics) {
    if (bytes->length > (size_t)LIMIT_SOURCE_MIB << 20) {
        report_too_large(path, wanted_at, diagnostics);
        return NULL;
    }
    if (!text_decode(bytes)) {
        report_error(diagnostics, wanted_at, "'%s' starts as UTF-16 or UTF-32 but is not", path);
        return NULL;
    }
    text_normalize_newlines(bytes);
    return source_from_text(arena, path, text_slice(bytes));
}

Source *source_load(Arena *arena, const char *path, Span wanted_at, Diagnostics *diagnostics) {
    Text text = {0};
    int error = file_read(path, (size_t)LIMIT_SOURCE_MIB << 20, &text);
    if (error == EFBIG)
        report_too_large(path, wanted_at, diagnostics);
    else if (error)
        report_error(diagnostics, wanted_at, "cannot read '%s': %s", path, strerror(error));
    Source *source = error ? NULL : source_decode(arena, path, &text, wanted_at, diagnostics);
    text_free(&text);
    return source;
}

const Source *source_cache_load(SourceCache *cache, const char *path, Diagnostics *diagnostics) {
    Source *source = string_map_get(&cache->by_path, slice_of(path));
    if (!source && (source = source_load(&cache->arena, path, NO_SPAN, diagnostics)))
        string_map_put(&cache->by_path, slice_of(source->path), source);
    return source;
}

void source_cache_free(SourceCache *cache) {
    string_map_free(&cache->by_path);
    arena_free(&cache->arena);
}
