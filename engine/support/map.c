#include "support/map.h"

enum { FIRST_CAPACITY = 16, LARGEST_KEPT_CAPACITY = 256 };

void map_put(PointerMap *map, const void *key, void *value) {
    if (2 * map->count >= map->capacity) {
        PointerMap old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
        map->entries = mem_zeroed(map->capacity, sizeof *map->entries);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                *map_probe(map, old.entries[i].key) = old.entries[i];
        free(old.entries);
    }
    PointerEntry *entry = map_probe(map, key);
    map->count += !entry->key;
    *entry = (PointerEntry){key, value};
}

bool map_add(PointerMap *map, const void *key) {
    if (map_get(map, key))
        return false;
    map_put(map, key, (void *)key);
    return true;
}

void map_put_index(PointerMap *map, const void *key, size_t index) {
    map_put(map, key, (void *)(index + 1)); // NOLINT(performance-no-int-to-ptr)
}

void map_clear(PointerMap *map) {
    // Wiping a large table for each of many small uses would cost quadratic time.
    if (map->capacity > LARGEST_KEPT_CAPACITY)
        map_free(map);
    else if (map->count)
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void map_free(PointerMap *map) {
    free(map->entries);
    *map = (PointerMap){0};
}

typedef struct StringEntry {
    Slice key;
    void *value;
} StringEntry;

static StringEntry *probe(const StringMap *map, Slice key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < key.length; i++)
        hash = hash * 131 + (unsigned char)key.bytes[i];
    size_t mask = map->capacity - 1, i = hash_word(hash) & mask;
    while (map->entries[i].key.bytes && !slice_equal(map->entries[i].key, key))
        i = (i + 1) & mask;
    return &map->entries[i];
}

void *string_map_get(const StringMap *map, Slice key) {
    return map->count ? probe(map, key)->value : NULL;
}

void string_map_put(StringMap *map, Slice key, void *value) {
    if (2 * map->count >= map->capacity) {
        StringMap old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
        map->entries = mem_zeroed(map->capacity, sizeof *map->entries);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key.bytes)
                *probe(map, old.entries[i].key) = old.entries[i];
        free(old.entries);
    }
    StringEntry *entry = probe(map, key);
    map->count += !entry->key.bytes;
    *entry = (StringEntry){key, value};
}

void string_map_free(StringMap *map) {
    free(map->entries);
    *map = (StringMap){0};
}
