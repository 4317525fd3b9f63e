// `pairs` and `next` in an order that is the same on every run: numbers, then strings, booleans,
// and other keys by their age. Lua's own order depends on addresses.
#include "script/state.h"

typedef struct Key {
    int rank;
    lua_Integer position;
    bool is_integer;
    union {
        lua_Integer integer;
        lua_Number number;
        Slice string;
        uint64_t serial;
    };
} Key;

static Key key_at(lua_State *L, int index, lua_Integer position) {
    Key key = {.position = position};
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        if ((key.is_integer = lua_isinteger(L, index)))
            key.integer = lua_tointeger(L, index);
        else
            key.number = lua_tonumber(L, index);
        break;
    case LUA_TSTRING:
        key.rank = 1;
        key.string.bytes = lua_tolstring(L, index, &key.string.length);
        break;
    case LUA_TBOOLEAN:
        key.rank = 2;
        key.serial = (uint64_t)lua_toboolean(L, index);
        break;
    default: key.rank = 3; key.serial = sandbox_serial(L, index);
    }
    return key;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank || a->rank > 1)
        return a->rank != b->rank ? a->rank - b->rank : COMPARE(a->serial, b->serial);
    if (a->rank == 1) {
        int order =
            memcmp(a->string.bytes, b->string.bytes,
                   a->string.length < b->string.length ? a->string.length : b->string.length);
        return order ? order : COMPARE(a->string.length, b->string.length);
    }
    if (a->is_integer && b->is_integer)
        return COMPARE(a->integer, b->integer);
    return COMPARE(a->is_integer ? (lua_Number)a->integer : a->number,
                   b->is_integer ? (lua_Number)b->integer : b->number);
}

void push_sorted_keys(lua_State *L, int table) {
    table = lua_absindex(L, table);
    fill_if_lazy(L, table);
    lua_newtable(L);
    lua_Integer count = 0;
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_copy(L, -2, -1);
        lua_rawseti(L, -3, ++count);
    }
    sandbox_charge(L, 20 * (uint64_t)count);
    Key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, -2, i + 1);
        keys[i] = key_at(L, -1, i + 1);
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, -3, keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
}

// Pushes the first key from `*position` on that still has a value, and that value.
static int push_entry(lua_State *L, int table, int keys, lua_Integer *position) {
    while (lua_rawgeti(L, keys, (*position)++) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    return 1;
}

static int step_pairs(lua_State *L) {
    lua_Integer position = lua_tointeger(L, lua_upvalueindex(3));
    int results = push_entry(L, lua_upvalueindex(1), lua_upvalueindex(2), &position);
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(3));
    return results;
}

static int stable_pairs(lua_State *L) {
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    push_sorted_keys(L, 1);
    lua_pushinteger(L, 1);
    lua_pushcclosure(L, step_pairs, 3);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

static int first_entry(lua_State *L) {
    Key least = {0};
    uint64_t count = 0;
    for (lua_pushnil(L); lua_next(L, 1); count++) {
        lua_pop(L, 1);
        Key key = key_at(L, -1, 0);
        if (!count || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(L, -1, 2);
        }
    }
    sandbox_charge(L, 2 * count);
    lua_pushvalue(L, 2);
    lua_rawget(L, 1);
    return count ? 2 : 1;
}

static int stable_next(lua_State *L) {
    enum { TABLE = 1, KEY, ORDERS, KEYS };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    fill_if_lazy(L, TABLE);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_KEY_ORDER);
    lua_pushvalue(L, TABLE);
    if (lua_isnil(L, KEY)) { // a new traversal, or just a test for emptiness
        lua_pushnil(L);
        lua_rawset(L, ORDERS);
        lua_settop(L, KEY);
        return first_entry(L);
    }
    if (lua_rawget(L, ORDERS) == LUA_TNIL) {
        lua_pop(L, 1);
        push_sorted_keys(L, TABLE);
        lua_pushvalue(L, TABLE);
        lua_pushvalue(L, KEYS);
        lua_rawset(L, ORDERS);
    }
    Key key = key_at(L, KEY, 0);
    lua_Integer low = 1, high = (lua_Integer)lua_rawlen(L, KEYS) + 1;
    while (low < high) {
        lua_Integer middle = (low + high) / 2;
        lua_rawgeti(L, KEYS, middle);
        Key probe = key_at(L, -1, 0);
        lua_pop(L, 1);
        if (compare_keys(&probe, &key) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return push_entry(L, TABLE, KEYS, &low);
}

void open_stable_order(lua_State *L) {
    lua_register(L, "pairs", stable_pairs);
    lua_register(L, "next", stable_next);
}
