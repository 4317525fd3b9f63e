// A long list that is handed out in constant time. It stands for the first items of a shared
// table, which may grow but never changes, and stays empty until something needs all of it.
#include "script/state.h"

// Its state is in its own metatable, which scripts cannot reach.
enum { KIND = 1, SHARED, SHARED_COUNT, LENGTH, OWN_ITEMS };

static int read_item(lua_State *L);

static bool push_state(lua_State *L, int list) {
    if (!lua_istable(L, list) || !lua_getmetatable(L, list))
        return false;
    lua_pushliteral(L, "__index");
    lua_rawget(L, -2);
    bool is_lazy = lua_tocfunction(L, -1) == read_item;
    lua_pop(L, is_lazy ? 1 : 2);
    return is_lazy;
}

static lua_Integer integer_at(lua_State *L, int state, int field) {
    lua_rawgeti(L, state, field);
    lua_Integer integer = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return integer;
}

bool open_lazy_list(lua_State *L, int index, LazyList *list) {
    luaL_checkstack(L, 8, NULL);
    if (!push_state(L, index))
        return false;
    int state = lua_gettop(L);
    lua_rawgeti(L, state, KIND);
    lua_rawgeti(L, state, SHARED);
    lua_rawgeti(L, state, OWN_ITEMS);
    *list = (LazyList){lua_touserdata(L, state + 1),
                       state,
                       state + 2,
                       state + 3,
                       integer_at(L, state, SHARED_COUNT),
                       integer_at(L, state, LENGTH)};
    return true;
}

static void push_item(lua_State *L, const LazyList *list, lua_Integer index) {
    if (lua_rawgeti(L, list->own_items, index) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    lua_rawgeti(L, list->shared, index);
    if (list->kind->convert)
        list->kind->convert(L);
}

void fill_if_lazy_list(lua_State *L, int index) {
    LazyList list;
    index = lua_absindex(L, index);
    if (!open_lazy_list(L, index, &list))
        return;
    sandbox_charge(L, 20 * (uint64_t)list.length);
    for (lua_Integer i = 1; i <= list.length; i++) {
        push_item(L, &list, i);
        lua_rawseti(L, index, i);
    }
    lua_pushnil(L);
    lua_setmetatable(L, index);
    if (list.kind->sort)
        list.kind->sort(L, index);
    lua_settop(L, list.state - 1);
}

// The key at 2, if it is a place in the list that can be used without filling it; else 0.
static lua_Integer lone_place(lua_State *L, const LazyList *list) {
    lua_Integer place = lua_isinteger(L, 2) ? lua_tointeger(L, 2) : 0;
    return !list->kind->sort && place >= 1 && place <= list->length + 1 ? place : 0;
}

static int read_item(lua_State *L) {
    LazyList list;
    lua_Integer place = open_lazy_list(L, 1, &list) ? lone_place(L, &list) : 0;
    if (!place) {
        fill_if_lazy_list(L, 1);
        lua_settop(L, 2);
        lua_rawget(L, 1);
    } else if (place > list.length) {
        lua_pushnil(L);
    } else {
        push_item(L, &list, place);
        lua_pushvalue(L, -1);
        lua_rawseti(L, list.own_items, place);
    }
    return 1;
}

static int write_item(lua_State *L) {
    LazyList list;
    lua_Integer place = open_lazy_list(L, 1, &list) && !lua_isnil(L, 3) ? lone_place(L, &list) : 0;
    if (!place) {
        fill_if_lazy_list(L, 1);
        lua_settop(L, 3);
        lua_rawset(L, 1);
        return 0;
    }
    lua_pushvalue(L, 3);
    lua_rawseti(L, list.own_items, place);
    lua_pushinteger(L, place > list.length ? place : list.length);
    lua_rawseti(L, list.state, LENGTH);
    return 0;
}

static int length(lua_State *L) {
    LazyList list;
    lua_pushinteger(L, open_lazy_list(L, 1, &list) ? list.length : 0);
    return 1;
}

void push_lazy_list(lua_State *L, const LazyListKind *kind, int shared) {
    enum { SHORT_LIST = 16 };
    static const luaL_Reg methods[] = {{"__index", read_item},
                                       {"__newindex", write_item},
                                       {"__len", length},
                                       {"__metatable", NULL},
                                       {NULL, NULL}};
    shared = lua_absindex(L, shared);
    lua_Integer count = (lua_Integer)lua_rawlen(L, shared);
    luaL_checkstack(L, 4, NULL);
    lua_newtable(L);
    lua_createtable(L, OWN_ITEMS, COUNT_OF(methods) - 1);
    luaL_setfuncs(L, methods, 0);
    lua_pushlightuserdata(L, (void *)kind);
    lua_rawseti(L, -2, KIND);
    lua_pushvalue(L, shared);
    lua_rawseti(L, -2, SHARED);
    lua_pushinteger(L, count);
    lua_rawseti(L, -2, SHARED_COUNT);
    lua_pushinteger(L, count);
    lua_rawseti(L, -2, LENGTH);
    lua_newtable(L);
    lua_rawseti(L, -2, OWN_ITEMS);
    lua_setmetatable(L, -2);
    if (count <= SHORT_LIST)
        fill_if_lazy_list(L, -1);
}
