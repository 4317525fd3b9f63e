#include "lsp/places.h"

#include "support/file.h"

#include <ctype.h>

const char *path_of_uri(Arena *arena, const char *uri) {
    Text path = {0};
    if (!string_starts_with(uri, "file:")) {
        for (; *uri; uri++)
            text_append(&path, *uri == '/' ? "_" : uri, 1);
        return path_absolute(arena, text_move_to(arena, &path));
    }
    uri += strlen("file:");
    for (uri = string_starts_with(uri, "//") ? strchrnul(uri + 2, '/') : uri; *uri; uri++) {
        char byte = *uri;
        if (byte == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            byte = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 2;
        }
        text_append(&path, &byte, 1);
    }
    return path_absolute(arena, text_move_to(arena, &path));
}

const char *uri_of_path(Arena *arena, const char *path) {
    Text uri = {0};
    text_add(&uri, "file://");
    path_add_to_uri(path_absolute(arena, path), &uri);
    return text_move_to(arena, &uri);
}

// The bytes of the first character. One that is not UTF-8 stands alone, as in json_slice.
static size_t character_length(Slice text) {
    unsigned char lead = (unsigned char)*text.bytes;
    size_t length = lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if (i == text.length || (text.bytes[i] & 0xC0) != 0x80)
            return 1;
    return length;
}

// Moves past the first character of `text`, and returns its length.
static size_t step(LspPosition *position, Slice text) {
    if (*text.bytes == '\n' || *text.bytes == '\r') {
        *position = (LspPosition){position->line + 1};
        return text.length > 1 && memcmp(text.bytes, "\r\n", 2) == 0 ? 2 : 1;
    }
    size_t length = character_length(text);
    position->character += length == 4 ? 2 : 1;
    return length;
}

LspPosition position_after(LspPosition position, Slice text) {
    for (size_t at = 0; at < text.length;)
        at += step(&position, (Slice){text.bytes + at, text.length - at});
    return position;
}

size_t offset_of(Slice text, const json_t *wanted) {
    json_int_t line = json_integer_value(json_object_get(wanted, "line")),
               character = json_integer_value(json_object_get(wanted, "character"));
    size_t at = 0;
    for (LspPosition position = {0}; at < text.length;
         at += step(&position, (Slice){text.bytes + at, text.length - at}))
        if (position.line >= line &&
            (position.character >= character || text.bytes[at] == '\n' || text.bytes[at] == '\r'))
            break;
    return at;
}

LspPosition locate(Locator *locator, const Source *source, uint32_t offset) {
    const char *text = source->text;
    if (!text || offset > source->length)
        return (LspPosition){0};
    if (locator->source != source)
        *locator = (Locator){source};
    for (; locator->line_start > offset; locator->line--) {
        const char *newline = memrchr(text, '\n', locator->line_start - 1);
        locator->line_start = newline ? (uint32_t)(newline + 1 - text) : 0;
    }
    for (const char *newline;
         (newline = memchr(text + locator->line_start, '\n', offset - locator->line_start));
         locator->line++)
        locator->line_start = (uint32_t)(newline + 1 - text);
    return position_after((LspPosition){locator->line},
                          (Slice){text + locator->line_start, offset - locator->line_start});
}

json_t *json_range(LspPosition start, LspPosition end) {
    return json_pack("{s{si si} s{si si}}", "start", "line", (int)start.line, "character",
                     (int)start.character, "end", "line", (int)end.line, "character",
                     (int)end.character);
}

json_t *range_of(Locator *locator, Span span) {
    LspPosition start = locate(locator, span.source, span.begin);
    return json_range(start, locate(locator, span.source, span.end));
}
