// Hash maps. Zeroed is empty, and an absent key reads as NULL. They cannot be iterated, so no
// output can come to depend on addresses.
#ifndef LLRW_SUPPORT_MAP_H
#define LLRW_SUPPORT_MAP_H

#include "support/text.h"

typedef struct PointerEntry {
    const void *key;
    void *value;
} PointerEntry;

typedef struct PointerMap {
    PointerEntry *entries;
    size_t count, capacity;
} PointerMap;

static inline size_t hash_word(uint64_t word) {
    return (size_t)((word * 0x9E3779B97F4A7C15U) >> 32);
}

// The same in every process.
static inline uint64_t hash_more(uint64_t hash, Slice text) {
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.bytes[i]) * 0x100000001B3U; // FNV-1a
    return hash;
}

static inline PointerEntry *map_probe(const PointerMap *map, const void *key) {
    size_t mask = map->capacity - 1, i = hash_word((uintptr_t)key >> 3) & mask;
    while (map->entries[i].key && map->entries[i].key != key)
        i = (i + 1) & mask;
    return &map->entries[i];
}

static inline void *map_get(const PointerMap *map, const void *key) {
    return map->count ? map_probe(map, key)->value : NULL;
}

void map_put(PointerMap *map, const void *key, void *value); // `key` is not NULL
bool map_add(PointerMap *map, const void *key);              // as a set: true if it is new
void map_clear(PointerMap *map);
void map_free(PointerMap *map);

// The same maps can hold numbers.
#define MAP_ABSENT SIZE_MAX
void map_put_index(PointerMap *map, const void *key, size_t index);
static inline size_t map_get_index(const PointerMap *map, const void *key) {
    return (uintptr_t)map_get(map, key) - 1;
}

// Keys are borrowed, and must outlive the map.
typedef struct StringMap {
    struct StringEntry *entries;
    size_t count, capacity;
} StringMap;

void *string_map_get(const StringMap *map, Slice key);
void string_map_put(StringMap *map, Slice key, void *value);
void string_map_free(StringMap *map);

#endif
