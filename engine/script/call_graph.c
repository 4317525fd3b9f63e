// module:bottom_up(), fn.callees and fn.callers.
#include "analysis/call_graph.h"
#include "script/state.h"

enum { CALLEES, CALLERS };

static void get_neighbours(lua_State *L, void *function, int code) {
    IrValues found = {0};
    size_t visited = code == CALLEES
                         ? call_graph_callees(function, &found)
                         : call_graph_callers(&check_module(L)->analyses, function, &found);
    push_and_free(L, &found);
    sandbox_charge(L, visited);
}

static int bottom_up(lua_State *L) {
    Editor *editor = check_module_self(L);
    CallGroups groups = call_graph_bottom_up(&editor->analyses, editor->module, scratch(L));
    sandbox_charge(L, groups.visited + 40 * groups.count);
    lua_createtable(L, (int)groups.count, 0);
    for (size_t i = 0; i < groups.count; i++) {
        push_values(L, groups.items[i].functions, groups.items[i].count);
        lua_pushboolean(L, groups.items[i].is_recursive);
        lua_setfield(L, -2, "is_recursive");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void open_call_graph(lua_State *L) {
    static const Field fields[] = {{"callees", ON_FUNCTION, get_neighbours, NULL, CALLEES},
                                   {"callers", ON_FUNCTION, get_neighbours, NULL, CALLERS},
                                   {NULL, 0, NULL, NULL, 0}};
    static const luaL_Reg methods[] = {{"bottom_up", bottom_up}, {NULL, NULL}};
    add_members(L, REGISTRY_VALUE_METATABLE, fields, NULL);
    add_members(L, REGISTRY_MODULE_METATABLE, NULL, methods);
}
