// value:pointer_uses([filter])
#include "analysis/pointer_uses.h"
#include "script/state.h"

static AccessKinds check_filter(lua_State *L, int index) {
    static const char *const filters[] = {"load", "store", NULL};
    if (lua_isnoneornil(L, index))
        return ACCESS_ALL;
    return luaL_checkoption(L, index, NULL, filters) == 0 ? ACCESS_LOADS : ACCESS_STORES;
}

static int list_pointer_uses(lua_State *L) {
    IrValue pointer = check_value(L, 1, ON_ANY);
    AccessKinds kinds = check_filter(L, 2);
    if (ir_type_kind(ir_type_of(pointer)) != IR_TYPE_POINTER)
        fail(L, "pointer_uses needs a pointer");
    Editor *editor = check_module(L);
    size_t visited;
    PointerUses uses =
        pointer_uses(&editor->analyses, editor->module, pointer, kinds, scratch(L), &visited);
    sandbox_charge(L, 20 * (visited + 1));
    lua_newtable(L);
    for (size_t i = 0; i < uses.count; i++) {
        PointerUse use = uses.items[i];
        lua_createtable(L, 0, 4);
        lua_pushstring(L, ir_opcode(use.instruction) == IR_LOAD ? "load" : "store");
        lua_setfield(L, -2, "kind");
        lua_pushinteger(L, use.first);
        lua_setfield(L, -2, "first");
        lua_pushinteger(L, use.last);
        lua_setfield(L, -2, "last");
        push_value(L, use.instruction);
        lua_setfield(L, -2, "inst");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    push_value(L, uses.escape);
    return 2;
}

void open_pointer_uses(lua_State *L) {
    static const luaL_Reg methods[] = {{"pointer_uses", list_pointer_uses}, {NULL, NULL}};
    add_members(L, REGISTRY_VALUE_METATABLE, NULL, methods);
}
