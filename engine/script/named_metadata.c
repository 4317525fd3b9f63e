// Reading a list of named metadata, adding to it and writing it back takes time only for what is
// added. The lists that are handed out share a table of its nodes, for as long as it only grows.
#include "edit/annotations.h"
#include "script/state.h"

static void node_to_table(lua_State *L) {
    IrMetadata node = lua_touserdata(L, -1);
    lua_pop(L, 1);
    push_metadata(L, node);
}

static const LazyListKind node_list = {.convert = node_to_table};

static void remember_nodes(lua_State *L, const char *name) { // pops them
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_NAMED_METADATA);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void forget_named_metadata(lua_State *L, const char *name) {
    lua_pushnil(L);
    remember_nodes(L, name);
}

// Pushes the remembered table, and tells whether it is still right. Its item 0 is its epoch.
static bool push_remembered_nodes(lua_State *L, const char *name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_NAMED_METADATA);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
    if (!lua_istable(L, -1))
        return false;
    lua_rawgeti(L, -1, 0);
    bool is_recent = (uint64_t)lua_tointeger(L, -1) == script_of(L)->epoch;
    lua_pop(L, 1);
    return is_recent && lua_rawlen(L, -1) &&
           lua_rawlen(L, -1) == ir_named_metadata_length(check_module(L)->module, name);
}

// The engine itself edits the lists that LLVM gives a meaning, and checks them whole.
static bool may_remember(const char *name) {
    return !string_starts_with(name, "llvm.");
}

void push_named_metadata(lua_State *L, const char *name) {
    if (!push_remembered_nodes(L, name)) {
        size_t count;
        IrMetadata *nodes = ir_named_metadata(check_module(L)->module, name, scratch(L), &count);
        if (!nodes) {
            lua_pushnil(L);
            return;
        }
        lua_createtable(L, (int)count, 1);
        for (size_t i = 0; i < count; i++) {
            lua_pushlightuserdata(L, nodes[i]);
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
        lua_pushinteger(L, (lua_Integer)script_of(L)->epoch);
        lua_rawseti(L, -2, 0);
        if (may_remember(name)) {
            lua_pushvalue(L, -1);
            remember_nodes(L, name);
        }
    }
    push_lazy_list(L, &node_list, -1);
}

// Whether the script changed none of the nodes that it read, and added only tables.
static bool only_grew(lua_State *L, const LazyList *list, Arena *arena) {
    for (lua_pushnil(L); lua_next(L, list->own_items); lua_pop(L, 1)) {
        lua_Integer place = lua_tointeger(L, -2);
        if (!lua_istable(L, -1))
            return false;
        if (place > list->shared_count)
            continue;
        lua_rawgeti(L, list->shared, place);
        if (to_metadata(L, -2, arena) != lua_touserdata(L, -1))
            return false;
        lua_pop(L, 1);
    }
    return true;
}

bool extend_named_metadata(lua_State *L, const char *name, int index) {
    int top = lua_gettop(L);
    Arena *arena = scratch(L);
    LazyList list;
    bool extends = open_lazy_list(L, index, &list) && push_remembered_nodes(L, name) &&
                   lua_rawequal(L, -1, list.shared) &&
                   (lua_Integer)lua_rawlen(L, -1) == list.shared_count &&
                   only_grew(L, &list, arena);
    if (extends) {
        size_t count = (size_t)(list.length - list.shared_count);
        IrMetadata *added = ARENA_ARRAY(arena, IrMetadata, count);
        for (size_t i = 0; i < count; i++) {
            lua_rawgeti(L, list.own_items, list.shared_count + (lua_Integer)i + 1);
            added[i] = to_metadata(L, -1, arena);
            lua_pop(L, 1);
        }
        fail_on(L, edit_extend_named_metadata(check_module(L), name, added, count));
        for (size_t i = 0; i < count; i++) {
            lua_pushlightuserdata(L, added[i]);
            lua_rawseti(L, list.shared, list.shared_count + (lua_Integer)i + 1);
        }
    } else {
        lua_pushnil(L);
        remember_nodes(L, name);
    }
    lua_settop(L, top);
    return extends;
}
