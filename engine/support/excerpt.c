#include "support/excerpt.h"

const char *slice_excerpt(Slice text, size_t offset, Arena *arena) {
    enum { SHORT = 200, BEFORE = 30, AFTER = 50 };
    if (text.length <= SHORT)
        return arena_strndup(arena, text.bytes, text.length);
    size_t at = offset < text.length ? offset : text.length, begin = at > BEFORE ? at - BEFORE : 0,
           end = text.length - at > AFTER ? at + AFTER : text.length;
    return arena_printf(arena, "%s%.*s%s", begin ? "..." : "", (int)(end - begin),
                        text.bytes + begin, end < text.length ? "..." : "");
}
