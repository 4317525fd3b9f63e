#include "support/memory.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_CHUNK_SIZE = 2048, LARGEST_CHUNK_SIZE = 256 * 1024 };

typedef struct ArenaChunk {
    struct ArenaChunk *previous;
    size_t size;
    char bytes[];
} ArenaChunk;

static void *checked(void *block) {
    if (!block)
        abort();
    return block;
}

void *mem_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *mem_resize(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1));
}

char *mem_strdup(const char *text) {
    return checked(strdup(text));
}

void arena_add_chunk(Arena *arena, size_t needed) {
    size_t size = arena->chunk ? 2 * arena->chunk->size : FIRST_CHUNK_SIZE;
    if (size > LARGEST_CHUNK_SIZE)
        size = LARGEST_CHUNK_SIZE;
    if (size <= needed)
        size = needed + 1;
    ArenaChunk *chunk = mem_resize(NULL, sizeof *chunk + size);
    chunk->previous = arena->chunk;
    chunk->size = size;
    *arena = (Arena){chunk, chunk->bytes, chunk->bytes + size};
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_take(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_strndup(Arena *arena, const char *text, size_t length) {
    char *copy = arena_take(arena, length + 1);
    copy[length] = '\0';
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return arena_strndup(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, args);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

static void free_chunks(ArenaChunk *chunk) {
    while (chunk) {
        ArenaChunk *previous = chunk->previous;
        free(chunk);
        chunk = previous;
    }
}

void arena_reset(Arena *arena) {
    if (!arena->chunk)
        return;
    if (arena->chunk->previous)
        free_chunks(arena->chunk->previous);
    arena->chunk->previous = NULL;
    arena->next = arena->chunk->bytes;
}

void arena_free(Arena *arena) {
    free_chunks(arena->chunk);
    *arena = (Arena){0};
}

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t item_size) {
    size_t old_size = *capacity * item_size;
    *capacity = *capacity ? 2 * *capacity : arena ? 2 : 16;
    if (!arena)
        return mem_resize(items, *capacity * item_size);
    void *grown = arena_take(arena, *capacity * item_size);
    return old_size ? memcpy(grown, items, old_size) : grown;
}
