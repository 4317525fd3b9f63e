// A growable byte buffer, and small string helpers.
#ifndef LLRW_SUPPORT_TEXT_H
#define LLRW_SUPPORT_TEXT_H

#include "support/memory.h"

#include <string.h>

// Zeroed is empty. Once anything was added, `bytes` ends in a NUL that `length` leaves out.
typedef struct Text {
    char *bytes;
    size_t length, capacity;
} Text;

// Borrowed bytes, which may hold NULs and need not end in one.
typedef struct Slice {
    const char *bytes;
    size_t length;
} Slice;

// For printing a Slice with "%.*s".
#define SLICE_ARGS(slice) (int)(slice).length, (slice).bytes

void text_reserve(Text *text, size_t extra);
void text_append(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list args) PRINTF_LIKE(2, 0);
// Adds an item to a comma-separated list.
void text_add_listed(Text *text, const char *item);
void text_truncate(Text *text, size_t length);
void text_drop_front(Text *text, size_t length);
void text_trim_end(Text *text);
const char *text_string(const Text *text); // never NULL
char *text_move_to(Arena *arena, Text *text);
void text_free(Text *text);

static inline Slice slice_of(const char *string) {
    Slice slice = {string, strlen(string)};
    return slice;
}

static inline Slice text_slice(const Text *text) {
    Slice slice = {text_string(text), text->length};
    return slice;
}

static inline bool string_is(const char *a, const char *b) {
    return a[0] == b[0] && strcmp(a, b) == 0;
}

bool slice_equal(Slice a, Slice b);
bool slice_starts_with(Slice slice, const char *prefix);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
bool strings_contain(const Strings *strings, const char *string);
// Whether `word` is among the space-separated `words`.
bool word_in(const char *word, const char *words);
// strtod, whatever the locale of the host.
double parse_real(const char *text);
// `*` stands for any run of bytes.
bool glob_matches(Slice glob, Slice name);

// Finds the known name that a mistyped one is closest to.
typedef struct Suggestion {
    const char *typed, *best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *known);
// "did you mean 'x'?", or `otherwise` if nothing offered was close.
const char *suggestion_hint(const Suggestion *suggestion, Arena *arena, const char *otherwise);

#endif
