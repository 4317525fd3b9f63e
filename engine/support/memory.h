// Heap allocation that cannot fail, arenas, and growable arrays.
#ifndef LLRW_SUPPORT_MEMORY_H
#define LLRW_SUPPORT_MEMORY_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// These abort when memory runs out, as LLVM does.
void *mem_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *mem_resize(void *block, size_t size) __attribute__((returns_nonnull));
char *mem_strdup(const char *text) __attribute__((returns_nonnull));

// Memory that is freed all at once. A zeroed Arena is ready for use.
typedef struct Arena {
    struct ArenaChunk *chunk;
    char *next, *end;
} Arena;

void arena_add_chunk(Arena *arena, size_t needed);

// Not zeroed.
__attribute__((returns_nonnull)) static inline void *arena_take(Arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (size >= (uintptr_t)arena->end - (uintptr_t)arena->next)
        arena_add_chunk(arena, size);
    char *block = arena->next;
    arena->next = block + size;
    return block;
}

// Zeroed. Inline, since zeroing a size that is known takes only a few stores.
__attribute__((returns_nonnull)) static inline void *arena_alloc(Arena *arena, size_t size) {
    return memset(arena_take(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);
void arena_reset(Arena *arena); // keeps one chunk for reuse
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

// A growable array; zeroed is empty. Fill it with either vec_push or arena_push, never both.
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

#define arena_push(arena, vec, ...)                                                                \
    do {                                                                                           \
        if ((vec)->count == (vec)->capacity)                                                       \
            (vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, sizeof *(vec)->items);  \
        (vec)->items[(vec)->count] = (__VA_ARGS__);                                                \
        (vec)->count++;                                                                            \
    } while (0)
// For an empty one, to spare it the first few doublings.
#define arena_reserve(arena, vec, room)                                                            \
    ((vec)->items = arena_take(arena, (room) * sizeof *(vec)->items), (vec)->capacity = (room))
#define vec_push(vec, ...) arena_push(NULL, vec, __VA_ARGS__)
#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) ((vec)->items[(vec)->count - 1])
#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

typedef VEC(const char *) Strings;

#endif
