#include "analysis/call_graph.h"

#include "ir/constant.h"

size_t call_graph_callees(IrValue function, IrValues *callees) {
    PointerMap seen = {0};
    size_t visited = 0;
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block) {
            IrValue callee = ir_called_function(instruction);
            if (callee && map_add(&seen, callee))
                vec_push(callees, callee);
            visited++;
        }
    map_free(&seen);
    return visited;
}

size_t call_graph_callers(Analyses *analyses, IrValue function, IrValues *callers) {
    IrValues names = {0}; // the function, and the casts and aliases that may stand for it
    PointerMap seen = {0};
    size_t visited = 0;
    vec_push(&names, function);
    while (names.count) {
        IrValue name = vec_pop(&names);
        IR_EACH_USE (use, name) {
            IrValue user = ir_user(use), caller = ir_function_of(user);
            if (caller && ir_called_function(user) == function && !ir_is_debug_marker(user))
                vec_push(callers, caller);
            else if ((ir_constant_opcode(user) || ir_value_kind(user) == IR_VALUE_ALIAS) &&
                     map_add(&seen, user))
                vec_push(&names, user);
            visited++;
        }
    }
    vec_free(&names);
    map_free(&seen);
    analyses_sort(analyses, callers);
    return visited;
}

// Tarjan's algorithm, with a stack of its own, since a chain of calls may be of any length.

typedef struct Visit {
    IrValue function;
    IrValues callees;
    size_t next_callee;
    size_t position; // of the function in `open`
    size_t lowest;   // position that it reaches
    bool is_on_cycle;
} Visit;

typedef struct Search {
    Analyses *analyses;
    Arena *arena;
    VEC(Visit) path;
    IrValues open;        // visited, and in no group yet
    PointerMap positions; // in `open`, or GROUPED
    CallGroups groups;
} Search;

#define GROUPED (MAP_ABSENT - 1)

static void enter(Search *search, IrValue function) {
    Visit visit = {function, .position = search->open.count, .lowest = search->open.count};
    search->groups.visited += 1 + call_graph_callees(function, &visit.callees);
    map_put_index(&search->positions, function, visit.position);
    vec_push(&search->open, function);
    vec_push(&search->path, visit);
}

static void reach(Visit *visit, size_t position) {
    visit->is_on_cycle = true;
    if (position < visit->lowest)
        visit->lowest = position;
}

static void leave(Search *search) {
    Visit visit = vec_pop(&search->path);
    vec_free(&visit.callees);
    if (visit.lowest < visit.position) {
        reach(&vec_last(&search->path), visit.lowest);
        return;
    }
    IrValues members = {search->open.items + visit.position, search->open.count - visit.position};
    search->open.count = visit.position;
    for (size_t i = 0; i < members.count; i++)
        map_put_index(&search->positions, members.items[i], GROUPED);
    analyses_sort(search->analyses, &members);
    arena_push(
        search->arena, &search->groups,
        (CallGroup){arena_copy(search->arena, members.items, members.count * sizeof(IrValue)),
                    members.count, visit.is_on_cycle});
}

CallGroups call_graph_bottom_up(Analyses *analyses, IrModule module, Arena *arena) {
    Search search = {analyses, arena};
    IR_EACH_FUNCTION (function, module) {
        if (map_get_index(&search.positions, function) == MAP_ABSENT)
            enter(&search, function);
        while (search.path.count) {
            Visit *visit = &vec_last(&search.path);
            if (visit->next_callee == visit->callees.count) {
                leave(&search);
                continue;
            }
            IrValue callee = visit->callees.items[visit->next_callee++];
            size_t position = map_get_index(&search.positions, callee);
            if (position == MAP_ABSENT)
                enter(&search, callee);
            else if (position != GROUPED)
                reach(visit, position);
        }
    }
    vec_free(&search.path);
    vec_free(&search.open);
    map_free(&search.positions);
    return search.groups;
}
