#include "analysis/graph.h"
#include "ir/facts.h"

bool flow_block_is_finished(IrValue block) {
    IrValue terminator = ir_terminator(block);
    for (size_t i = 0; i < ir_successor_count(terminator); i++)
        if (ir_function_of(ir_successor(terminator, i)) != ir_function_of(block))
            return false;
    return terminator != NULL;
}

static Vertex *add_vertex(Flow *flow, IrValue block) {
    Vertex *vertex = ARENA_NEW(&flow->arena, Vertex);
    vertex->block = block;
    arena_reserve(&flow->arena, &vertex->edges[FORWARD], 2);
    arena_reserve(&flow->arena, &vertex->edges[BACKWARD], 2);
    map_put(&flow->vertices, block, vertex);
    return vertex;
}

Edge *flow_add_edge(Flow *flow, Vertex *from, Vertex *to) {
    Edge *edge = arena_copy(&flow->arena, &(Edge){from, to}, sizeof *edge);
    arena_push(&flow->arena, &from->edges[FORWARD], edge);
    arena_push(&flow->arena, &to->edges[BACKWARD], edge);
    return edge;
}

Flow *flow_new(IrValue function) {
    Flow *flow = mem_zeroed(1, sizeof *flow);
    flow->function = function;
    IR_EACH_BLOCK (block, function)
        add_vertex(flow, block);
    IR_EACH_BLOCK (block, function) {
        IrValue terminator = ir_terminator(block);
        for (size_t i = 0; i < ir_successor_count(terminator); i++)
            flow_add_edge(flow, vertex_of(flow, block),
                          vertex_of(flow, ir_successor(terminator, i)));
    }
    return flow;
}

void flow_free(Flow *flow) {
    if (!flow)
        return;
    dominance_free(flow->trees[FORWARD]);
    dominance_free(flow->trees[BACKWARD]);
    map_free(&flow->vertices);
    vec_free(&flow->noted);
    arena_free(&flow->arena);
    free(flow);
}

void flow_note_block(Flow *flow, IrValue block) {
    Vertex *vertex = vertex_of(flow, block);
    if (!vertex) {
        vertex = add_vertex(flow, block);
        vertex->is_new = true;
    }
    if (!vertex->is_noted)
        vec_push(&flow->noted, vertex);
    vertex->is_noted = true;
}

void flow_rename(Flow *flow, IrValue old, IrValue block) {
    Vertex *vertex = vertex_of(flow, old);
    vertex->block = block;
    map_put(&flow->vertices, block, vertex);
    map_put(&flow->vertices, old, NULL);
    for (size_t i = 0; i < COUNT_OF(flow->trees); i++)
        if (flow->trees[i])
            dominance_rename(flow->trees[i], old, block);
}

bool flow_is_finished(const Flow *flow) {
    for (size_t i = flow->noted.count; i-- > 0;)
        if (!flow_block_is_finished(flow->noted.items[i]->block))
            return false;
    return true;
}

static const Dominance *tree_for(Flow *flow, Direction direction) {
    if (!flow->trees[direction])
        flow->trees[direction] = dominance_new(flow->function, direction == BACKWARD);
    return flow->trees[direction];
}

const Dominance *flow_dominators(Flow *flow) {
    return tree_for(flow, FORWARD);
}

const Dominance *flow_post_dominators(Flow *flow) {
    return tree_for(flow, BACKWARD);
}

Loop *flow_add_loop(Flow *flow, Vertex *header, Loop *parent) {
    Loop *loop = ARENA_NEW(&flow->arena, Loop);
    *loop = (Loop){header, parent, parent ? parent->depth + 1 : 1};
    flow_put_in_loop(flow, header, loop);
    return loop;
}

void flow_put_in_loop(Flow *flow, Vertex *vertex, Loop *loop) {
    for (Loop *each = loop; each != vertex->loop; each = each->parent)
        arena_push(&flow->arena, &each->vertices, vertex);
    vertex->loop = loop;
}

static void take_loop(void *self, IrValue header, IrValue parent) {
    Flow *flow = self;
    flow_add_loop(flow, vertex_of(flow, header), parent ? vertex_of(flow, parent)->loop : NULL);
}

static void take_member(void *self, IrValue block, IrValue header) {
    Flow *flow = self;
    flow_put_in_loop(flow, vertex_of(flow, block), vertex_of(flow, header)->loop);
}

const Loop *flow_loop_of(Flow *flow, IrValue block) {
    if (!flow->has_loops) {
        flow_dominators(flow);
        ir_loop_forest(flow->function, take_loop, take_member, flow);
        flow->has_loops = true;
    }
    return vertex_of(flow, block)->loop;
}

IrValue loop_header(const Loop *loop) {
    return loop->header->block;
}

const Loop *loop_parent(const Loop *loop) {
    return loop->parent;
}

size_t loop_depth(const Loop *loop) {
    return loop->depth;
}

bool loop_contains(const Loop *outer, const Loop *inner) {
    while (inner && inner->depth > outer->depth)
        inner = inner->parent;
    return inner == outer;
}

size_t loop_block_count(const Loop *loop) {
    return loop->vertices.count;
}

IrValue loop_block(const Loop *loop, size_t index) {
    return loop->vertices.items[index]->block;
}
