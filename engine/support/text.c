#include "support/text.h"

#include <ctype.h>
#include <locale.h>
#include <stdio.h>

void text_reserve(Text *text, size_t extra) {
    size_t needed = text->length + extra + 1;
    if (text->bytes && needed <= text->capacity)
        return;
    text->capacity = needed > 2 * text->capacity ? needed + 64 : 2 * text->capacity;
    text->bytes = mem_resize(text->bytes, text->capacity);
    text->bytes[text->length] = '\0';
}

void text_append(Text *text, const char *bytes, size_t length) {
    text_reserve(text, length);
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text_truncate(text, text->length + length);
}

void text_add(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

void text_vprintf(Text *text, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    text_reserve(text, length);
    vsnprintf(text->bytes + text->length, length + 1, format, args);
    text->length += length;
}

void text_printf(Text *text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_vprintf(text, format, args);
    va_end(args);
}

void text_add_listed(Text *text, const char *item) {
    text_printf(text, "%s%s", text->length ? ", " : "", item);
}

void text_truncate(Text *text, size_t length) {
    text->length = length;
    if (text->bytes)
        text->bytes[length] = '\0';
}

void text_drop_front(Text *text, size_t length) {
    if (!length)
        return;
    memmove(text->bytes, text->bytes + length, text->length - length);
    text_truncate(text, text->length - length);
}

void text_trim_end(Text *text) {
    while (text->length && isspace((unsigned char)text->bytes[text->length - 1]))
        text_truncate(text, text->length - 1);
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

char *text_move_to(Arena *arena, Text *text) {
    char *copy = arena_strndup(arena, text_string(text), text->length);
    text_free(text);
    return copy;
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

bool slice_equal(Slice a, Slice b) {
    return a.length == b.length && (!a.length || memcmp(a.bytes, b.bytes, a.length) == 0);
}

bool slice_starts_with(Slice slice, const char *prefix) {
    size_t length = strlen(prefix);
    return slice.length >= length && slice_equal((Slice){slice.bytes, length}, slice_of(prefix));
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

bool strings_contain(const Strings *strings, const char *string) {
    for (size_t i = 0; i < strings->count; i++)
        if (string_is(strings->items[i], string))
            return true;
    return false;
}

bool word_in(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

double parse_real(const char *text) {
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    double number = strtod_l(text, NULL, plain);
    freelocale(plain);
    return number;
}

bool glob_matches(Slice glob, Slice name) {
    size_t g = 0, n = 0, after_star = SIZE_MAX, resume = 0;
    while (n < name.length) {
        if (g < glob.length && glob.bytes[g] == '*') {
            after_star = ++g;
            resume = n;
        } else if (g < glob.length && glob.bytes[g] == name.bytes[n]) {
            g++;
            n++;
        } else if (after_star != SIZE_MAX) {
            g = after_star;
            n = ++resume;
        } else {
            return false;
        }
    }
    while (g < glob.length && glob.bytes[g] == '*')
        g++;
    return g == glob.length;
}

enum { LONGEST_SUGGESTION = 96 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Edit distance that ignores case and counts a swap of neighbours as one edit. Once that is
// sure to be more than `most`, it gives any such number.
static size_t edit_distance(Slice a, Slice b, size_t most) {
    if (a.length > b.length + most || b.length > a.length + most)
        return most + 1;
    size_t rows[3][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t j = 0; j <= b.length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        size_t least = row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            bool differ =
                tolower((unsigned char)a.bytes[i - 1]) != tolower((unsigned char)b.bytes[j - 1]);
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + differ);
            if (i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] &&
                a.bytes[i - 2] == b.bytes[j - 1])
                row[j] = smaller(row[j], two_above[j - 2] + 1);
            least = smaller(least, row[j]);
        }
        if (least > most)
            return least;
    }
    return rows[a.length % 3][b.length];
}

void suggestion_offer(Suggestion *suggestion, const char *known) {
    Slice typed = slice_of(suggestion->typed), offered = slice_of(known);
    if (typed.length > LONGEST_SUGGESTION || offered.length > LONGEST_SUGGESTION)
        return;
    size_t most = (typed.length + 2) / 3, distance = edit_distance(typed, offered, most);
    if (distance > most || (suggestion->best && distance >= suggestion->distance))
        return;
    suggestion->best = known;
    suggestion->distance = distance;
}

const char *suggestion_hint(const Suggestion *suggestion, Arena *arena, const char *otherwise) {
    return suggestion->best ? arena_printf(arena, "did you mean '%s'?", suggestion->best)
                            : otherwise;
}
