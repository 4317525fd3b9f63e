// The methods of loops. A loop is a table, and is found again by its header at each call.
#include "analysis/loop_edges.h"
#include "edit/preheader.h"
#include "script/state.h"

static const Loop *check_loop(lua_State *L) {
    if (!lua_istable(L, 1) || lua_getfield(L, 1, "header") == LUA_TNIL)
        fail(L, "expected a loop\nhint: a method is called with ':', as in loop:latches()");
    IrValue header = check_value(L, -1, ON_BLOCK), function = ir_function_of(header);
    lua_pop(L, 1);
    const Loop *loop = flow_loop_of(analyses_flow(check_analysable(L, function), function), header);
    if (!loop || loop_header(loop) != header)
        fail(L, "%s is no longer the header of a loop",
             editor_operand(check_module(L), header, false, scratch(L)));
    return loop;
}

static int push_blocks(lua_State *L, LoopBlocks which) {
    const Loop *loop = check_loop(L);
    if (which != LOOP_LATCHES)
        sandbox_charge(L, 2 * loop_block_count(loop));
    IrValues blocks = {0};
    loop_list_blocks(&check_module(L)->analyses, loop, which, &blocks);
    push_and_free(L, &blocks);
    return 1;
}

static int latches(lua_State *L) {
    return push_blocks(L, LOOP_LATCHES);
}

static int exiting_blocks(lua_State *L) {
    return push_blocks(L, LOOP_EXITING);
}

static int exits(lua_State *L) {
    return push_blocks(L, LOOP_EXITS);
}

static int contains(lua_State *L) {
    const Loop *loop = check_loop(L);
    IrValue value = check_value(L, 2, ON_ANY), function = ir_function_of(loop_header(loop));
    IrValue block = ir_opcode(value) ? ir_block_of(value) : value;
    Flow *flow = analyses_flow(&check_module(L)->analyses, function);
    lua_pushboolean(L, ir_function_of(value) == function &&
                           ir_value_kind(block) == IR_VALUE_BLOCK &&
                           loop_contains(loop, flow_loop_of(flow, block)));
    return 1;
}

static int preheader(lua_State *L) {
    const Loop *loop = check_loop(L);
    push_value(L, loop_preheader(&check_module(L)->analyses, loop));
    return 1;
}

static int ensure_preheader(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue block;
    sandbox_charge(L, 400);
    fail_on(L, edit_ensure_preheader(editor, check_loop(L), &block));
    script_of(L)->instructions_made++;
    push_value(L, block);
    return 1;
}

void add_loop_methods(lua_State *L) {
    static const luaL_Reg methods[] = {{"preheader", preheader},
                                       {"ensure_preheader", ensure_preheader},
                                       {"latches", latches},
                                       {"exiting_blocks", exiting_blocks},
                                       {"exits", exits},
                                       {"contains", contains},
                                       {NULL, NULL}};
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_LOOP_METATABLE);
    if (lua_getfield(L, -1, "__index") == LUA_TNIL) {
        luaL_newlib(L, methods);
        lua_setfield(L, -3, "__index");
    }
    lua_pop(L, 1);
    lua_setmetatable(L, -2);
}
