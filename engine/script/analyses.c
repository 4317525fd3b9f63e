// Dominators, loops and known bits.
#include "script/state.h"

void fail_analysis(lua_State *L) {
    fail(L, "an analysis needs a function with a body, in which every block has its terminator"
            " at its end, and branches stay in the function");
}

Analyses *check_analysable(lua_State *L, IrValue function) {
    Analyses *analyses = &check_module(L)->analyses;
    sandbox_charge(L, 20);
    if (!function || !analyses_can_run(analyses, function))
        fail_analysis(L);
    return analyses;
}

static IrValue block_of(IrValue value) {
    return ir_opcode(value) ? ir_block_of(value) : value;
}

static int dominates(lua_State *L) {
    IrValue a = check_value(L, 1, ON_ANY), b = check_value(L, 2, ON_INSTRUCTION | ON_BLOCK),
            function = ir_function_of(b);
    const Dominance *dominators = analyses_dominators(check_analysable(L, function), function);
    bool answer;
    if (ir_function_of(a) != function || ir_value_kind(a) == IR_VALUE_ARGUMENT)
        answer = !ir_function_of(a) || ir_function_of(a) == function;
    else if (!ir_opcode(a))
        answer = dominance_holds(dominators, a, block_of(b));
    else if (!ir_opcode(b))
        answer = dominance_reaches(dominators, a, b);
    else
        answer = analyses_is_available(&check_module(L)->analyses, a, b);
    lua_pushboolean(L, answer);
    return 1;
}

static int post_dominates(lua_State *L) {
    IrValue a = check_value(L, 1, ON_BLOCK), b = check_value(L, 2, ON_BLOCK),
            function = ir_function_of(b);
    Analyses *analyses = check_analysable(L, function);
    lua_pushboolean(L, ir_function_of(a) == function &&
                           dominance_holds(analyses_post_dominators(analyses, function), a, b));
    return 1;
}

enum { IDOM, IPDOM, REACHABLE };

static void get_of_block(lua_State *L, void *block, int code) {
    IrValue function = ir_function_of(block);
    Analyses *analyses = check_analysable(L, function);
    if (code == IPDOM)
        push_value(L, dominance_parent(analyses_post_dominators(analyses, function), block));
    else if (code == IDOM)
        push_value(L, dominance_parent(analyses_dominators(analyses, function), block));
    else
        lua_pushboolean(L, dominance_has(analyses_dominators(analyses, function), block));
}

// Blocks that were erased since the list was asked for come last.
static void sort_blocks(lua_State *L, int list) {
    size_t count = lua_rawlen(L, list), erased = 0;
    IrValues blocks = {lua_newuserdatauv(L, count * sizeof(IrValue), 0)};
    lua_createtable(L, (int)count, 0); // keeps the handles alive, the erased ones at its end
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        IrValue block = value_unless_erased(L, -1);
        if (block)
            blocks.items[blocks.count++] = block;
        lua_rawseti(L, -2, (lua_Integer)(block ? blocks.count : count - erased++));
    }
    analyses_sort(&check_module(L)->analyses, &blocks);
    for (size_t i = 0; i < count; i++) {
        if (i < blocks.count)
            push_value(L, blocks.items[i]);
        else
            lua_rawgeti(L, -1, (lua_Integer)i + 1);
        lua_rawseti(L, list, (lua_Integer)i + 1);
    }
    lua_pop(L, 2);
}

static const LazyListKind block_list = {.sort = sort_blocks};

// The lists of one loop share a table, whose item 0 tells which Flow it is from.
static void push_blocks(lua_State *L, const Loop *loop) {
    IrValue function = ir_function_of(loop_header(loop));
    lua_Integer serial =
        (lua_Integer)analyses_facts(&check_module(L)->analyses, function)->flow_serial;
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_LOOP_BLOCKS);
    int all = lua_gettop(L), shared = all + 1;
    if (lua_rawgetp(L, all, loop) == LUA_TNIL || lua_rawgeti(L, shared, 0) == LUA_TNIL ||
        lua_tointeger(L, -1) != serial) {
        lua_settop(L, all);
        lua_newtable(L);
        lua_pushinteger(L, serial);
        lua_rawseti(L, shared, 0);
        lua_pushvalue(L, shared);
        lua_rawsetp(L, all, loop);
    }
    for (size_t i = lua_rawlen(L, shared); i < loop_block_count(loop); i++) {
        sandbox_charge(L, 5);
        push_value(L, loop_block(loop, i));
        lua_rawseti(L, shared, (lua_Integer)i + 1);
    }
    push_lazy_list(L, &block_list, shared);
    lua_replace(L, all);
    lua_settop(L, all);
}

// Pushes {header, blocks, depth, parent}, the same table for one loop while `known` lasts.
static void push_loop(lua_State *L, const Loop *loop, int known) {
    if (lua_rawgetp(L, known, loop) != LUA_TNIL || !loop)
        return;
    lua_pop(L, 1);
    luaL_checkstack(L, 16, "loops nest too deeply");
    sandbox_charge(L, 40);
    lua_createtable(L, 0, 4);
    push_value(L, loop_header(loop));
    lua_setfield(L, -2, "header");
    push_blocks(L, loop);
    lua_setfield(L, -2, "blocks");
    lua_pushinteger(L, (lua_Integer)loop_depth(loop));
    lua_setfield(L, -2, "depth");
    push_loop(L, loop_parent(loop), known);
    lua_setfield(L, -2, "parent");
    add_loop_methods(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, known, loop);
}

static int loop(lua_State *L) {
    IrValue block = block_of(check_value(L, 1, ON_INSTRUCTION | ON_BLOCK)),
            function = block ? ir_function_of(block) : NULL;
    Flow *flow = analyses_flow(check_analysable(L, function), function);
    lua_newtable(L);
    push_loop(L, flow_loop_of(flow, block), lua_gettop(L));
    // Otherwise a script that asks at each block would list the blocks anew after each collection.
    lua_pushvalue(L, -1);
    lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_LAST_LOOP);
    return 1;
}

static int all_loops(lua_State *L) {
    IrValue function = check_value(L, 1, ON_FUNCTION);
    Flow *flow =
        ir_first_block(function) ? analyses_flow(check_analysable(L, function), function) : NULL;
    lua_newtable(L);
    int known = lua_gettop(L);
    lua_newtable(L);
    IR_EACH_BLOCK (block, function) {
        const Loop *innermost = flow_loop_of(flow, block);
        if (innermost && loop_header(innermost) == block) {
            push_loop(L, innermost, known);
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
    }
    return 1;
}

static int known_bits(lua_State *L) {
    IrValue value = check_value(L, 1, ON_ANY);
    if (ir_opcode(value))
        check_analysable(L, ir_function_of(value));
    Bits zeros, ones;
    sandbox_charge(L, 200);
    if (!ir_known_bits(check_module(L)->module, value, scratch(L), &zeros, &ones))
        fail(L, "only integers and pointers have known bits");
    push_bits(L, zeros, false);
    push_bits(L, ones, false);
    return 2;
}

void open_analyses(lua_State *L) {
    static const Field fields[] = {{"idom", ON_BLOCK, get_of_block, NULL, IDOM},
                                   {"ipdom", ON_BLOCK, get_of_block, NULL, IPDOM},
                                   {"is_reachable", ON_BLOCK, get_of_block, NULL, REACHABLE},
                                   {NULL, 0, NULL, NULL, 0}};
    static const luaL_Reg methods[] = {
        {"dominates", dominates}, {"post_dominates", post_dominates}, {"loop", loop},
        {"loops", all_loops},     {"known_bits", known_bits},         {NULL, NULL}};
    add_members(L, REGISTRY_VALUE_METATABLE, fields, methods);
}
