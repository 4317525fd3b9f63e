// The protocol's places: URIs, and lines and characters, which it counts in UTF-16 and from 0.
#ifndef LLRW_LSP_PLACES_H
#define LLRW_LSP_PLACES_H

#include "support/diagnostics.h"
#include "support/json.h"

typedef struct LspPosition {
    unsigned line, character;
} LspPosition;

// A URI that is no file's, such as that of a new buffer, gets a path in the current folder.
const char *path_of_uri(Arena *arena, const char *uri);
const char *uri_of_path(Arena *arena, const char *path);

LspPosition position_after(LspPosition start, Slice text);
// A position past the end of its line or of the text stands for that end.
size_t offset_of(Slice text, const json_t *position);

// Remembers a line, so that places near one another are found quickly. Starts zeroed.
typedef struct Locator {
    const Source *source;
    uint32_t line_start;
    unsigned line;
} Locator;

LspPosition locate(Locator *locator, const Source *source, uint32_t offset);
json_t *json_range(LspPosition start, LspPosition end);
json_t *range_of(Locator *locator, Span span);

#endif
