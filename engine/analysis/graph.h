// The parts of a Flow. Private to this folder.
#ifndef LLRW_ANALYSIS_GRAPH_H
#define LLRW_ANALYSIS_GRAPH_H

#include "analysis/flow.h"
#include "support/map.h"

typedef struct Vertex Vertex;
typedef VEC(Vertex *) Vertices;

typedef struct Edge {
    Vertex *from, *to;
} Edge;
typedef VEC(Edge *) Edges;

typedef enum Direction { FORWARD, BACKWARD } Direction;

// A block, with the edges that it had at the last update.
struct Vertex {
    IrValue block;
    Edges edges[2]; // by Direction: out, in the terminator's order, and in
    Loop *loop;
    bool is_new, is_noted;

    // For the searches of refine.c.
    uint64_t search;
    size_t order, next_edge;
    Vertex *dominator;
};

struct Loop {
    Vertex *header;
    Loop *parent;
    size_t depth;
    Vertices vertices;
};

struct Flow {
    IrValue function;
    PointerMap vertices; // by block
    Vertices noted;
    Dominance *trees[2]; // by Direction, or NULL
    bool has_loops;      // and so dominators
    uint64_t search;
    Arena arena;
};

static inline Vertex *vertex_of(const Flow *flow, IrValue block) {
    return map_get(&flow->vertices, block);
}

Edge *flow_add_edge(Flow *flow, Vertex *from, Vertex *to);
Loop *flow_add_loop(Flow *flow, Vertex *header, Loop *parent);
// Makes `loop`, which may be NULL, the innermost one of a vertex that is in none or an outer one.
void flow_put_in_loop(Flow *flow, Vertex *vertex, Loop *loop);

#endif
