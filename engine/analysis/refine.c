// Brings a Flow up to date, by explaining the noted edits as steps of two kinds:
// - A block becomes a region of new blocks. The block is its only entry, and one block, its exit,
//   has the old edges. split_block, if_then and loop do that, however they are nested.
// - A new block is put on an edge.
// Neither changes how old blocks relate to each other, so only the new ones need a place.
#include "analysis/graph.h"

static Vertex *far_end(const Edge *edge, Direction direction) {
    return direction == FORWARD ? edge->to : edge->from;
}

static Vertex *successor_now(const Flow *flow, const Vertex *vertex, size_t index) {
    return vertex_of(flow, ir_successor(ir_terminator(vertex->block), index));
}

static size_t successor_count_now(const Vertex *vertex) {
    return ir_successor_count(ir_terminator(vertex->block));
}

static bool has_edges(const Flow *flow, const Vertex *vertex, const Edges *edges) {
    bool same = successor_count_now(vertex) == edges->count;
    for (size_t i = 0; same && i < edges->count; i++)
        same = successor_now(flow, vertex, i) == edges->items[i]->to;
    return same;
}

typedef struct Region {
    Flow *flow;
    Vertex *ends[2];   // by the Direction that starts there: the entry and the exit
    Vertices vertices; // the entry first
    Vertices sorted;   // in the post-order of the last search
} Region;

static bool find_region(Region *region) {
    Flow *flow = region->flow;
    Vertex *entry = region->ends[FORWARD];
    flow->search++;
    vec_push(&region->vertices, entry);
    for (size_t i = 0; i < region->vertices.count; i++) {
        Vertex *vertex = region->vertices.items[i];
        if (!region->ends[BACKWARD] && has_edges(flow, vertex, &entry->edges[FORWARD])) {
            region->ends[BACKWARD] = vertex;
            continue;
        }
        for (size_t j = 0; j < successor_count_now(vertex); j++) {
            Vertex *next = successor_now(flow, vertex, j);
            if (!next->is_new)
                return false;
            if (next->search != flow->search)
                vec_push(&region->vertices, next);
            next->search = flow->search;
        }
    }
    return region->ends[BACKWARD] != NULL;
}

static void link_region(Region *region) {
    Vertex *entry = region->ends[FORWARD], *exit = region->ends[BACKWARD];
    Edges unused = exit->edges[FORWARD];
    exit->edges[FORWARD] = entry->edges[FORWARD];
    entry->edges[FORWARD] = unused;
    for (size_t i = 0; i < exit->edges[FORWARD].count; i++)
        exit->edges[FORWARD].items[i]->from = exit;
    for (size_t i = 0; i < region->vertices.count; i++) {
        Vertex *vertex = region->vertices.items[i];
        vertex->is_new = false;
        for (size_t j = 0; vertex != exit && j < successor_count_now(vertex); j++)
            flow_add_edge(region->flow, vertex, successor_now(region->flow, vertex, j));
    }
}

// Lists what can be reached from one end of the region, without passing the other.
static void sort_region(Region *region, Direction direction) {
    uint64_t search = ++region->flow->search;
    for (size_t i = 0; i < region->vertices.count; i++) {
        region->vertices.items[i]->next_edge = 0;
        region->vertices.items[i]->dominator = NULL;
    }
    Vertices path = {0};
    region->sorted.count = 0;
    vec_push(&path, region->ends[direction]);
    region->ends[direction]->search = search;
    while (path.count) {
        Vertex *vertex = vec_last(&path);
        const Edges *edges = &vertex->edges[direction];
        if (vertex == region->ends[!direction] || vertex->next_edge == edges->count) {
            vertex->order = region->sorted.count;
            vec_push(&region->sorted, vec_pop(&path));
            continue;
        }
        Vertex *next = far_end(edges->items[vertex->next_edge++], direction);
        if (next->search != search)
            vec_push(&path, next);
        next->search = search;
    }
    vec_free(&path);
}

static Vertex *common_dominator(Vertex *a, Vertex *b) {
    while (a != b) {
        if (a->order < b->order)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

// The iterative algorithm of Cooper, Harvey and Kennedy, on a region that is wholly sorted.
static void find_dominators(Region *region, Direction direction) {
    region->ends[direction]->dominator = region->ends[direction];
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = region->sorted.count - 1; i-- > 0;) {
            Vertex *vertex = region->sorted.items[i], *found = NULL;
            const Edges *edges = &vertex->edges[!direction];
            for (size_t j = 0; j < edges->count; j++) {
                Vertex *before = far_end(edges->items[j], !direction);
                if (before->dominator)
                    found = found ? common_dominator(found, before) : before;
            }
            changed |= vertex->dominator != found;
            vertex->dominator = found;
        }
    }
}

// The blocks that every path through the region passes take the entry's place in the tree, as a
// chain. The others hang from them.
static void extend_tree(Region *region, Direction direction) {
    Dominance *tree = region->flow->trees[direction];
    find_dominators(region, direction);
    for (Vertex *link = region->ends[!direction]; link != region->ends[direction];
         link = link->dominator) {
        if (direction == FORWARD && link == region->ends[BACKWARD])
            dominance_add_below(tree, link->block, region->ends[FORWARD]->block);
        if (link->dominator != region->ends[FORWARD])
            dominance_add_above(tree, link->dominator->block, link->block);
    }
    for (size_t i = region->sorted.count; i-- > 0;) {
        const Vertex *vertex = region->sorted.items[i];
        if (!dominance_has(tree, vertex->block))
            dominance_add_leaf(tree, vertex->block, vertex->dominator->block);
    }
}

static void add_loop_at(Flow *flow, Vertex *header) {
    Vertices pending = {0};
    const Edges *edges = &header->edges[BACKWARD];
    for (size_t i = 0; i < edges->count; i++)
        if (dominance_holds(flow->trees[FORWARD], header->block, edges->items[i]->from->block))
            vec_push(&pending, edges->items[i]->from);
    Loop *loop = pending.count ? flow_add_loop(flow, header, header->loop) : NULL;
    while (pending.count) {
        Vertex *vertex = vec_pop(&pending);
        if (vertex->loop == loop)
            continue;
        flow_put_in_loop(flow, vertex, loop);
        for (size_t i = 0; i < vertex->edges[BACKWARD].count; i++)
            vec_push(&pending, vertex->edges[BACKWARD].items[i]->from);
    }
    vec_free(&pending);
}

static void drop_post_dominators(Flow *flow) {
    dominance_free(flow->trees[BACKWARD]);
    flow->trees[BACKWARD] = NULL;
}

static void place_region(Region *region) {
    Flow *flow = region->flow;
    Vertex *entry = region->ends[FORWARD];
    sort_region(region, BACKWARD);
    if (region->sorted.count < region->vertices.count) // a new way out changes old blocks too
        drop_post_dominators(flow);
    if (flow->trees[BACKWARD])
        extend_tree(region, BACKWARD);
    for (size_t i = 0; i < region->sorted.count; i++)
        flow_put_in_loop(flow, region->sorted.items[i], entry->loop);
    if (!flow->trees[FORWARD] || !dominance_has(flow->trees[FORWARD], entry->block))
        return;
    sort_region(region, FORWARD);
    extend_tree(region, FORWARD);
    for (size_t i = region->sorted.count - 1; flow->has_loops && i-- > 0;) // outer ones first
        add_loop_at(flow, region->sorted.items[i]);
}

static bool refine_block(Flow *flow, Vertex *vertex) {
    Region region = {flow, {vertex}};
    bool is_region = find_region(&region);
    if (is_region && region.vertices.count > 1) {
        link_region(&region);
        place_region(&region);
    }
    vec_free(&region.vertices);
    vec_free(&region.sorted);
    return is_region;
}

// `middle` dominates the block after it only if all other ways into that are back edges.
static void place_on_edge(Dominance *tree, const Vertex *middle, Direction direction) {
    const Vertex *before = far_end(middle->edges[!direction].items[0], !direction),
                 *after = far_end(middle->edges[direction].items[0], direction);
    if (!tree || !dominance_has(tree, before->block))
        return;
    const Edges *ways = &after->edges[!direction];
    bool is_only_way = dominance_parent(tree, after->block) == before->block;
    for (size_t i = 0; is_only_way && i < ways->count; i++) // true of `middle`, not yet in the tree
        is_only_way =
            dominance_holds(tree, after->block, far_end(ways->items[i], !direction)->block);
    if (is_only_way)
        dominance_add_above(tree, middle->block, after->block);
    else
        dominance_add_leaf(tree, middle->block, before->block);
}

static void split_edge(Flow *flow, Vertex *from, size_t index, Vertex *middle) {
    Edges *edges = &from->edges[FORWARD];
    Edge *old = edges->items[index], *first = flow_add_edge(flow, from, middle);
    edges->count--;
    edges->items[index] = first;
    old->from = middle;
    arena_push(&flow->arena, &middle->edges[FORWARD], old);
    middle->is_new = false;
    place_on_edge(flow->trees[FORWARD], middle, FORWARD);
    place_on_edge(flow->trees[BACKWARD], middle, BACKWARD);
    Loop *loop = from->loop;
    while (loop && !loop_contains(loop, old->to->loop))
        loop = loop->parent;
    flow_put_in_loop(flow, middle, loop);
}

static bool refine_edges(Flow *flow, Vertex *vertex) {
    if (successor_count_now(vertex) != vertex->edges[FORWARD].count)
        return false;
    for (size_t i = 0; i < vertex->edges[FORWARD].count; i++) {
        Vertex *next = successor_now(flow, vertex, i);
        if (next == vertex->edges[FORWARD].items[i]->to)
            continue;
        if (!next->is_new)
            return false;
        split_edge(flow, vertex, i, next);
        if (!refine_block(flow, next))
            return false;
    }
    return true;
}

bool flow_update(Flow *flow) {
    if (!flow->noted.count)
        return true;
    enum { FEW_BLOCKS = 64 };
    if (flow->noted.count > FEW_BLOCKS + flow->vertices.count / 8 || !flow_is_finished(flow))
        return false; // after so many edits, starting afresh costs no more
    if (flow->trees[BACKWARD] && dominance_has_endless_root(flow->trees[BACKWARD]))
        drop_post_dominators(flow);
    for (size_t i = 0; i < flow->noted.count; i++) {
        Vertex *vertex = flow->noted.items[i];
        if (!vertex->is_new && !refine_block(flow, vertex) && !refine_edges(flow, vertex))
            return false;
    }
    while (flow->noted.count) {
        Vertex *vertex = vec_pop(&flow->noted);
        vertex->is_noted = false;
        if (vertex->is_new) // nothing leads to it
            return false;
    }
    return true;
}
