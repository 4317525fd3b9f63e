// The runtime of examples/edge_coverage. When the program ends, it writes a line for each edge to
// the file that EDGE_COVERAGE names, or else to standard error:
//
//     FILE:LINE FUNCTION FROM -> TO COUNT
//
// LINE is that of the branch, and 0 without -g.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// These are laid out as edge_coverage.lua makes them.
typedef struct Edge {
    uint64_t count;
    const char *function;
    uint32_t from, to, line;
} Edge;

typedef struct Unit {
    struct Unit *next;
    const char *file;
    const Edge *edges;
    uint64_t edge_count;
} Unit;

static Unit *first, **last = &first;

static void report(void) {
    const char *path = getenv("EDGE_COVERAGE");
    FILE *out = path ? fopen(path, "w") : stderr;
    if (!out) {
        perror(path);
        return;
    }
    uint64_t taken = 0, total = 0;
    for (const Unit *unit = first; unit; unit = unit->next) {
        for (const Edge *edge = unit->edges; edge < unit->edges + unit->edge_count; edge++) {
            fprintf(out, "%s:%" PRIu32 " %s %" PRIu32 " -> %" PRIu32 " %" PRIu64 "\n", unit->file,
                    edge->line, edge->function, edge->from, edge->to, edge->count);
            taken += edge->count != 0;
        }
        total += unit->edge_count;
    }
    fprintf(out, "%" PRIu64 " of %" PRIu64 " edges taken\n", taken, total);
    if (path && fclose(out) != 0)
        perror(path);
}

void edge_coverage_register(Unit *unit) {
    if (!first)
        atexit(report);
    *last = unit;
    last = &unit->next;
}
