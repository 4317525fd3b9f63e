// Between Lua's values and those of rules, and from Lua to JSON.
#include "script/state.h"
#include "support/json.h"
#include "support/limits.h"

#include <math.h>

// A number too wide for Lua stays a constant.
void push_bits(lua_State *L, Bits bits, bool is_signed) {
    is_signed &= bits.width > 1;
    if (is_signed ? bits_signed_width(bits) <= 64 : bits.width - bits_leading_zeros(bits) <= 64)
        lua_pushinteger(L, is_signed ? bits_low_signed(bits) : (lua_Integer)bits_low_word(bits));
    else
        push_value(
            L, ir_int_constant(
                   ir_integer_type(ir_module_context(check_module(L)->module), bits.width), bits));
}

void push_datum(lua_State *L, Datum datum, bool constants_as_numbers) {
    double real;
    if (constants_as_numbers)
        datum = datum_unwrapped(datum);
    switch (datum.kind) {
    case DATUM_BOOLEAN: lua_pushboolean(L, datum.boolean); break;
    case DATUM_NUMBER:
        if (datum.bits.width == 1)
            lua_pushinteger(L, bits_low_signed(datum.bits));
        else
            push_bits(L, datum.bits, bits_is_negative(datum.bits));
        break;
    case DATUM_INTEGER: push_bits(L, datum.bits, true); break;
    case DATUM_FLOAT: // one that a double cannot hold stays a constant
        if (ir_constant_double(datum.value, &real))
            lua_pushnumber(L, real);
        else
            push_value(L, datum.value);
        break;
    case DATUM_REAL: lua_pushnumber(L, datum.real); break;
    case DATUM_STRING: push_slice(L, datum.string); break;
    case DATUM_VALUE: push_value(L, ir_kept_alive(datum.value)); break;
    case DATUM_TYPE: push_type(L, datum.type); break;
    case DATUM_LIST: push_values(L, datum.list.items, datum.list.count); break;
    case DATUM_METADATA: push_metadata(L, datum.metadata); break;
    default: lua_pushnil(L);
    }
}

Datum to_datum(lua_State *L, int index, Arena *arena) {
    Slice string;
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return NIL;
    case LUA_TBOOLEAN: return datum_boolean(lua_toboolean(L, index));
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? datum_number(lua_tointeger(L, index))
                                       : (Datum){DATUM_REAL, .real = lua_tonumber(L, index)};
    case LUA_TSTRING:
        string = check_slice(L, index);
        return (Datum){DATUM_STRING, .string = {arena_strndup(arena, string.bytes, string.length),
                                                string.length}};
    default: break;
    }
    IrValue value = to_handle(L, index, REGISTRY_VALUE_METATABLE);
    IrType type = to_handle(L, index, REGISTRY_TYPE_METATABLE);
    if (value || type)
        return value ? datum_value(value) : datum_type(type);
    if (!lua_istable(L, index) && !to_handle(L, index, REGISTRY_NODE_METATABLE))
        fail(L, "a rule cannot use a %s", luaL_typename(L, index));
    IrMetadata node = to_metadata(L, index, arena);
    return node ? (Datum){DATUM_METADATA, .metadata = node} : NIL;
}

// Pushes a copy made of nothing but plain values and sorted tables, with the keys of an object at
// index 0. This part may raise errors; making JSON of the copy cannot.
static void push_plain(lua_State *L, int index, int depth) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 8, NULL);
    sandbox_charge(L, 50);
    int type = lua_type(L, index);
    if (depth > LIMIT_NESTING || type == LUA_TFUNCTION || type == LUA_TTHREAD)
        fail(L, "the data of a remark cannot hold functions or cycles");
    if (type != LUA_TTABLE) {
        if (type == LUA_TUSERDATA)
            luaL_tolstring(L, index, NULL);
        else
            lua_pushvalue(L, index);
        return;
    }
    push_sorted_keys(L, index);
    int keys = lua_gettop(L);
    lua_newtable(L);
    bool is_array = true;
    for (lua_Integer i = 1; lua_rawgeti(L, keys, i) != LUA_TNIL; i++) {
        is_array &= lua_isinteger(L, -1) && lua_tointeger(L, -1) == i;
        luaL_tolstring(L, -1, NULL);
        lua_rawseti(L, keys, i);
        lua_rawget(L, index);
        push_plain(L, -1, depth + 1);
        lua_rawseti(L, keys + 1, i);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    lua_insert(L, keys);
    if (is_array)
        lua_pop(L, 1);
    else
        lua_rawseti(L, keys, 0);
}

static json_t *plain_to_json(lua_State *L) {
    if (lua_type(L, -1) == LUA_TSTRING)
        return json_slice(check_slice(L, -1));
    if (lua_isinteger(L, -1))
        return json_integer(lua_tointeger(L, -1));
    if (lua_isnumber(L, -1) && isfinite(lua_tonumber(L, -1)))
        return json_real(lua_tonumber(L, -1));
    if (!lua_istable(L, -1))
        return lua_isboolean(L, -1) ? json_boolean(lua_toboolean(L, -1)) : json_null();
    int table = lua_gettop(L);
    bool is_object = lua_rawgeti(L, table, 0) != LUA_TNIL;
    json_t *json = is_object ? json_object() : json_array();
    for (lua_Integer i = 1; lua_rawgeti(L, table, i) != LUA_TNIL; i++) {
        json_t *item = plain_to_json(L);
        if (is_object) {
            lua_rawgeti(L, table + 1, i);
            json_t *key = json_slice(check_slice(L, -1));
            json_object_set_new(json, json_string_value(key), item);
            json_decref(key);
        } else {
            json_array_append_new(json, item);
        }
        lua_settop(L, table + 1);
    }
    lua_settop(L, table);
    return json;
}

// llrw.remark(message, data, where)
int lua_remark(lua_State *L) {
    Script *script = script_of(L);
    check_module(L);
    lua_settop(L, 3);
    luaL_checkstack(L, 3 * LIMIT_NESTING + 16, NULL);
    push_plain(L, 2, 0);
    IrValue where = lua_isnil(L, 3) ? script->root : check_value(L, 3, ON_ANY);
    IrValue function =
        where && ir_value_kind(where) != IR_VALUE_FUNCTION ? ir_function_of(where) : where;
    Remark remark = {script->label, function ? ir_name(function) : (Slice){0}, check_slice(L, 1),
                     NULL};
    sandbox_charge(L, 500 + remark.message.length);
    remark.data = lua_isnil(L, 2) ? json_object() : plain_to_json(L);
    if (script->settings.remark)
        script->settings.remark(script->settings.receiver, &remark);
    json_decref(remark.data);
    return 0;
}
