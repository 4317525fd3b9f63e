// Each text is a graph: its lines are the nodes, and `!N` and `#N` the edges. Lines are paired by
// hashes of what they reach, the farthest-reaching first, so cycles need no care. Any pairing gives
// a true diff; a better one only gives a shorter diff.
#include "tools/renumber.h"

#include "support/map.h"

#include <ctype.h>

enum { DEPTHS = 12 };

typedef struct Entry {
    Slice text, id; // `id` is the `!N` or `#N` that the line defines, or empty
    size_t number;
    VEC(struct Entry *) targets;
    uint64_t hashes[DEPTHS]; // of the text without numbers, and of all within so many edges
    struct Entry *partner;
} Entry;
typedef VEC(Entry *) Entries;

typedef struct Graph {
    Entries lines, linked; // `linked` are those that define or use a number
    StringMap by_id;
} Graph;

// Takes `*rest` past its next `!N` or `#N` outside quotes. That is empty if there is none.
static Slice next_id(Slice *rest) {
    const char *at = rest->bytes, *end = at + rest->length;
    for (bool quoted = false; at < end; at++) {
        quoted ^= *at == '"';
        if (!quoted && (*at == '!' || *at == '#') && at + 1 < end && isdigit((uint8_t)at[1]))
            break;
    }
    const char *past = at + (at < end);
    while (past < end && isdigit((uint8_t)*past))
        past++;
    *rest = (Slice){past, (size_t)(end - past)};
    return (Slice){at, (size_t)(past - at)};
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U + 1;
    return hash ^ hash >> 29;
}

static uint64_t hash_without_numbers(uint64_t hash, Slice rest) {
    while (rest.length) {
        const char *at = rest.bytes;
        for (Slice id = next_id(&rest); at < id.bytes + (id.length > 0); at++)
            hash = mix(hash, (uint8_t)*at);
    }
    return hash;
}

static void read_lines(Graph *graph, Slice text, Arena *arena) {
    uint64_t function = 0; // so that equal lines of two functions differ
    for (const char *at = text.bytes, *end = at + text.length; at < end;) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        Slice line = {at, (size_t)((newline ? newline + 1 : end) - at)}, rest = line;
        Slice id = next_id(&rest);
        const char *name = slice_starts_with(line, "define ") ? memchr(at, '@', line.length) : NULL;
        if (name || *at == '}')
            function = name ? hash_without_numbers(0, (Slice){name, strcspn(name, "(\n")}) : 0;
        Entry *entry = ARENA_NEW(arena, Entry);
        *entry = (Entry){.text = line, .hashes = {hash_without_numbers(function, line)}};
        if (id.length && (id.bytes == at || slice_starts_with(line, "attributes #"))) {
            entry->id = id;
            entry->number = strtoull(id.bytes + 1, NULL, 10);
            string_map_put(&graph->by_id, id, entry);
        }
        arena_push(arena, &graph->lines, entry);
        if (id.length)
            arena_push(arena, &graph->linked, entry);
        at += line.length;
    }
}

static Graph read_graph(Slice text, Arena *arena) {
    Graph graph = {0};
    read_lines(&graph, text, arena);
    for (size_t i = 0; i < graph.linked.count; i++) {
        Entry *entry = graph.linked.items[i];
        for (Slice rest = entry->text; rest.length;) {
            Entry *target = string_map_get(&graph.by_id, next_id(&rest));
            if (target && target != entry)
                arena_push(arena, &entry->targets, target);
        }
    }
    for (size_t depth = 1; depth < DEPTHS; depth++) {
        for (size_t i = 0; i < graph.linked.count; i++) {
            Entry *entry = graph.linked.items[i];
            uint64_t *hash = &entry->hashes[depth];
            *hash = entry->hashes[0];
            for (size_t j = 0; j < entry->targets.count; j++)
                *hash = mix(*hash, entry->targets.items[j]->hashes[depth - 1]);
        }
    }
    return graph;
}

// Pairs what `entry` and its partner refer to in the same places, and so on from those.
static void pair_targets(Entry *entry, bool must_look_alike) {
    Entries pending = {0};
    vec_push(&pending, entry);
    while (pending.count) {
        const Entry *one = vec_pop(&pending), *other = one->partner;
        size_t count =
            one->hashes[0] == other->hashes[0] && one->targets.count == other->targets.count
                ? one->targets.count
                : 0;
        for (size_t i = 0; i < count; i++) {
            Entry *a = one->targets.items[i], *b = other->targets.items[i];
            if (a->partner || b->partner || (must_look_alike && a->hashes[0] != b->hashes[0]))
                continue;
            a->partner = b;
            b->partner = a;
            vec_push(&pending, a);
        }
    }
    vec_free(&pending);
}

typedef struct Bucket {
    Entries sides[2];
} Bucket;

// Pairs the free lines that hash alike: in their order, or only where there is no choice.
static void pair_alike(const Graph graphs[2], size_t depth, bool in_order) {
    Arena arena = {0};
    StringMap by_hash = {0};
    VEC(Bucket *) buckets = {0};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < graphs[side].linked.count; i++) {
            Entry *entry = graphs[side].linked.items[i];
            if (entry->partner)
                continue;
            Slice key = {(const char *)&entry->hashes[depth], sizeof(uint64_t)};
            Bucket *bucket = string_map_get(&by_hash, key);
            if (!bucket) {
                string_map_put(&by_hash, key, bucket = ARENA_NEW(&arena, Bucket));
                arena_push(&arena, &buckets, bucket);
            }
            arena_push(&arena, &bucket->sides[side], entry);
        }
    }
    for (size_t i = 0; i < buckets.count; i++) {
        const Entries *sides = buckets.items[i]->sides;
        if (!in_order && (sides[0].count != 1 || sides[1].count != 1))
            continue;
        for (size_t j = 0; j < sides[0].count && j < sides[1].count; j++) {
            Entry *a = sides[0].items[j], *b = sides[1].items[j];
            if (a->partner || b->partner)
                continue;
            a->partner = b;
            b->partner = a;
            pair_targets(a, true);
        }
    }
    string_map_free(&by_hash);
    arena_free(&arena);
}

static bool defines(const Entry *entry, char sigil) {
    return entry->id.length && entry->id.bytes[0] == sigil;
}

static int by_number(const void *a, const void *b) {
    size_t x = (*(Entry *const *)a)->number, y = (*(Entry *const *)b)->number;
    return (x > y) - (x < y);
}

static void take_numbers(const Graph *before, Graph *after, char sigil) {
    size_t unused = 0;
    for (size_t i = 0; i < before->linked.count; i++)
        if (defines(before->linked.items[i], sigil) && before->linked.items[i]->number >= unused)
            unused = before->linked.items[i]->number + 1;
    Entry **lines = after->lines.items;
    for (size_t i = 0; i < after->lines.count; i++) {
        size_t first = i;
        for (; i < after->lines.count && defines(lines[i], sigil); i++)
            lines[i]->number = lines[i]->partner ? lines[i]->partner->number : unused++;
        qsort(lines + first, i - first, sizeof(Entry *), by_number);
    }
}

static void write_line(const Graph *graph, Slice rest, Text *out) {
    while (rest.length) {
        const char *start = rest.bytes;
        Slice id = next_id(&rest);
        const Entry *target = string_map_get(&graph->by_id, id);
        text_append(out, start, (size_t)((target ? id.bytes + 1 : rest.bytes) - start));
        if (target)
            text_printf(out, "%zu", target->number);
    }
}

void renumber_like(Slice before, Slice after, Text *out) {
    Arena arena = {0};
    Graph graphs[] = {read_graph(before, &arena), read_graph(after, &arena)};
    for (int in_order = 0; in_order < 2; in_order++)
        for (size_t depth = DEPTHS; depth-- > 0;)
            pair_alike(graphs, depth, in_order);
    // An edited node keeps its number, so that those that use it do not show as changed.
    for (size_t i = 0; i < graphs[0].linked.count; i++)
        if (graphs[0].linked.items[i]->partner)
            pair_targets(graphs[0].linked.items[i], false);
    take_numbers(&graphs[0], &graphs[1], '!');
    take_numbers(&graphs[0], &graphs[1], '#');
    for (size_t i = 0; i < graphs[1].lines.count; i++)
        write_line(&graphs[1], graphs[1].lines.items[i]->text, out);
    string_map_free(&graphs[0].by_id);
    string_map_free(&graphs[1].by_id);
    arena_free(&arena);
}
