#include "lsp/frames.h"

#include "text/tokens.h"

#include <strings.h>

#define LENGTH_FIELD "Content-Length:"

// The start of the first whole line of that field, with its number; or NULL.
static const char *find_length(Slice text, size_t *length) {
    const char *end = slice_end(text);
    for (const char *line = text.bytes, *next; (next = memchr(line, '\n', (size_t)(end - line)));
         line = next + 1) {
        const char *colon = memrchr(line, ':', (size_t)(next - line));
        if (!colon || (size_t)(colon + 1 - line) < strlen(LENGTH_FIELD))
            continue;
        const char *field = colon + 1 - strlen(LENGTH_FIELD),
                   *digits = colon + 1 + strspn(colon + 1, " \t");
        const char *rest = digits + strspn(digits, "0123456789");
        if (strncasecmp(field, LENGTH_FIELD, strlen(LENGTH_FIELD)) == 0 && rest > digits &&
            rest + strspn(rest, " \t\r") == next) {
            *length = strtoull(digits, NULL, 10);
            return field;
        }
    }
    return NULL;
}

// What follows the first empty line; or NULL.
static const char *after_header(Slice text) {
    const char *end = slice_end(text);
    for (const char *line = text.bytes, *next; (next = memchr(line, '\n', (size_t)(end - line)));
         line = next + 1)
        if (next == line + (*line == '\r'))
            return next + 1;
    return NULL;
}

bool frame_take(Slice *unread, Slice *message) {
    size_t length, next_length;
    const char *header = find_length(*unread, &length), *end = slice_end(*unread);
    const char *body = header ? after_header(slice_between(header, end)) : NULL;
    if (!body)
        return false;
    // No JSON holds a header, so one that comes early shows that the length was too great.
    const char *next = find_length(slice_between(body, end), &next_length);
    if (!next && length > (size_t)(end - body))
        return false;
    *message =
        next && (size_t)(next - body) < length ? slice_between(body, next) : (Slice){body, length};
    *unread = slice_between(slice_end(*message), end);
    return true;
}

void frame_add(const json_t *message, Text *out) {
    char *body = json_dumps(message, JSON_COMPACT);
    text_printf(out, LENGTH_FIELD " %zu\r\n\r\n%s", strlen(body), body);
    free(body);
}
