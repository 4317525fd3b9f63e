// Dominators, loops and known bits.
#include "script/state.h"

void fail_analysis(lua_State *L) {
    fail(L, "an analysis needs a function with a body, in which every block has its terminator"
            " at its end, and branches stay in the function");
}

static Analyses *check_analysable(lua_State *L, IrValue function) {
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
    IrDominators dominators = analyses_dominators(check_analysable(L, function), function);
    bool answer;
    if (ir_function_of(a) != function || ir_value_kind(a) == IR_VALUE_ARGUMENT)
        answer = !ir_function_of(a) || ir_function_of(a) == function;
    else if (!ir_opcode(a))
        answer = ir_block_dominates(dominators, a, block_of(b));
    else if (!ir_opcode(b))
        answer = ir_value_reaches_block(dominators, a, b);
    else
        answer = analyses_is_available(&check_module(L)->analyses, a, b);
    lua_pushboolean(L, answer);
    return 1;
}

static int post_dominates(lua_State *L) {
    IrValue a = check_value(L, 1, ON_BLOCK), b = check_value(L, 2, ON_BLOCK),
            function = ir_function_of(b);
    Analyses *analyses = check_analysable(L, function);
    lua_pushboolean(
        L, ir_function_of(a) == function &&
               ir_block_post_dominates(analyses_post_dominators(analyses, function), a, b));
    return 1;
}

enum { IDOM, IPDOM, REACHABLE };

static void get_of_block(lua_State *L, void *block, int code) {
    IrValue function = ir_function_of(block);
    Analyses *analyses = check_analysable(L, function);
    if (code == IPDOM)
        push_value(
            L, ir_immediate_post_dominator(analyses_post_dominators(analyses, function), block));
    else if (code == IDOM)
        push_value(L, ir_immediate_dominator(analyses_dominators(analyses, function), block));
    else
        lua_pushboolean(L, ir_is_reachable(analyses_dominators(analyses, function), block));
}

// Pushes {header, blocks, depth, parent}, the same table for one header while `known` lasts.
static void push_loop(lua_State *L, IrLoops loops, IrValue header, int known) {
    lua_pushnil(L);
    if (!header || lua_rawgetp(L, known, header) != LUA_TNIL) {
        if (header)
            lua_remove(L, -2);
        return;
    }
    lua_pop(L, 2);
    luaL_checkstack(L, 8, "loops nest too deeply");
    lua_createtable(L, 0, 4);
    push_value(L, header);
    lua_setfield(L, -2, "header");
    IrValues blocks = {0};
    blocks.items = ir_loop_blocks(loops, header, scratch(L), &blocks.count);
    analyses_sort(&check_module(L)->analyses, &blocks);
    sandbox_charge(L, 20 * blocks.count);
    push_values(L, blocks.items, blocks.count);
    lua_setfield(L, -2, "blocks");
    lua_Integer depth = 0;
    for (IrValue outer = header; outer; outer = ir_loop_parent(loops, outer))
        depth++;
    lua_pushinteger(L, depth);
    lua_setfield(L, -2, "depth");
    push_loop(L, loops, ir_loop_parent(loops, header), known);
    lua_setfield(L, -2, "parent");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, known, header);
}

static int loop(lua_State *L) {
    IrValue block = block_of(check_value(L, 1, ON_INSTRUCTION | ON_BLOCK)),
            function = block ? ir_function_of(block) : NULL;
    IrLoops loops = analyses_loops(check_analysable(L, function), function);
    lua_newtable(L);
    push_loop(L, loops, ir_loop_of(loops, block), lua_gettop(L));
    return 1;
}

static int all_loops(lua_State *L) {
    IrValue function = check_value(L, 1, ON_FUNCTION);
    IrLoops loops =
        ir_first_block(function) ? analyses_loops(check_analysable(L, function), function) : NULL;
    lua_newtable(L);
    int known = lua_gettop(L);
    lua_newtable(L);
    IR_EACH_BLOCK (block, function) {
        if (ir_loop_of(loops, block) == block) {
            push_loop(L, loops, block, known);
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
