// Handles: what scripts hold in place of LLVM's objects. One object has one handle, so handles can
// be compared and used as keys. Erasing the object empties its handle.
#include "ir/metadata.h"
#include "script/state.h"

enum { COST_OF_A_CALL = 5 };

typedef struct Handle {
    uint64_t serial;
    void *object;
    int metatable; // which also tells our handles from other userdata
} Handle;

Editor *check_module(lua_State *L) {
    Script *script = script_of(L);
    if (!script->editor)
        fail(L, "there is no module yet while a script is being loaded\nhint: do this inside the "
                "function that is called");
    return script->editor;
}

Editor *check_editable(lua_State *L) {
    if (script_of(L)->in_guard)
        fail(L, "Lua called from a rule cannot change the IR\nhint: change it in the rule's "
                "result, or in a 'run' step");
    sandbox_charge(L, 40);
    return check_module(L);
}

Arena *scratch(lua_State *L) {
    arena_reset(&script_of(L)->scratch);
    return &script_of(L)->scratch;
}

static void remake_handle(void *self, IrValue value, IrValue remade) {
    Script *script = self;
    map_put_index(&script->remake_of, value, script->remakes.count);
    vec_push(&script->remakes, remade);
    move_handle(script->spare, value, remade);
}

static void push_handle(lua_State *L, void *object, int metatable) {
    if (!object) {
        lua_pushnil(L);
        return;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_HANDLES);
    if (lua_rawgetp(L, -1, object) == LUA_TNIL) {
        Script *script = script_of(L);
        lua_pop(L, 1);
        Handle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
        *handle = (Handle){script->allocations, object, metatable};
        if (script->editor) { // until now, Lua has had nothing to forget
            script->editor->on_erase = forget_handle;
            script->editor->on_remake = remake_handle;
        }
        if (metatable == REGISTRY_VALUE_METATABLE && ir_value_kind(object) == IR_VALUE_METADATA) {
            sandbox_charge(L, 100);
            vec_push(&script->watches, ir_watch(object, forget_handle, script));
        }
        lua_rawgeti(L, LUA_REGISTRYINDEX, metatable);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, object);
    }
    lua_remove(L, -2);
}

void push_value(lua_State *L, IrValue value) {
    push_handle(L, value, REGISTRY_VALUE_METATABLE);
}

void push_type(lua_State *L, IrType type) {
    push_handle(L, type, REGISTRY_TYPE_METATABLE);
}

void push_node(lua_State *L, IrMetadata node) {
    push_handle(L, node, REGISTRY_NODE_METATABLE);
}

void push_values(lua_State *L, const IrValue *values, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_value(L, values[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

void push_slice(lua_State *L, Slice slice) {
    lua_pushlstring(L, slice.bytes, slice.length);
}

// Neither allocates nor raises, so the editor may call it at any time.
void forget_handle(void *self, IrValue value) {
    Script *script = self;
    lua_State *L = script->spare;
    if (ir_is_global(value))
        matcher_forget_names(&script->matcher);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_HANDLES);
    if (lua_rawgetp(L, -1, value) != LUA_TNIL) {
        ((Handle *)lua_touserdata(L, -1))->object = NULL;
        lua_pushnil(L);
        lua_rawsetp(L, -3, value);
    }
    lua_pop(L, 2);
}

void move_handle(lua_State *L, IrValue from, IrValue to) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_HANDLES);
    if (lua_rawgetp(L, -1, from) != LUA_TNIL) {
        ((Handle *)lua_touserdata(L, -1))->object = to;
        lua_pushnil(L);
        lua_rawsetp(L, -3, from);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, to);
    }
    lua_pop(L, 2);
}

static Handle *handle_at(lua_State *L, int index) {
    bool is_handle = lua_type(L, index) == LUA_TUSERDATA && lua_rawlen(L, index) == sizeof(Handle);
    return is_handle ? lua_touserdata(L, index) : NULL;
}

void point_handle_at(lua_State *L, int index, void *object) {
    index = lua_absindex(L, index);
    Handle *handle = handle_at(L, index);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_HANDLES);
    if (object)
        lua_pushvalue(L, index);
    else
        lua_pushnil(L);
    if (object || handle->object)
        lua_rawsetp(L, -2, object ? object : handle->object);
    else
        lua_pop(L, 1);
    handle->object = object;
    lua_pop(L, 1);
}

IrValue value_unless_erased(lua_State *L, int index) {
    return handle_at(L, index)->object;
}

void *to_handle(lua_State *L, int index, int metatable) {
    Handle *handle = handle_at(L, index);
    if (handle && !handle->object)
        fail(L, "this handle is stale: its value was erased\nhint: value.erased tells beforehand");
    return handle && handle->metatable == metatable ? handle->object : NULL;
}

static const char *article(const char *noun) {
    return strchr("aeiou", noun[0]) ? "an" : "a";
}

IrValue check_value(lua_State *L, int index, unsigned kinds) {
    IrValue value = to_handle(L, index, REGISTRY_VALUE_METATABLE);
    if (value && (kinds >> ir_value_kind(value) & 1))
        return value;
    const char *wanted = kinds == ON_ANY ? "value"
                         : kinds == ON_CONSTANT
                             ? "constant"
                             : ir_value_kind_name((IrValueKind)__builtin_ctz(kinds));
    const char *given = value ? ir_value_kind_name(ir_value_kind(value))
                        : to_handle(L, index, REGISTRY_TYPE_METATABLE) ? "type"
                                                                       : luaL_typename(L, index);
    fail(L, "expected %s %s%s, not %s%s%s%s", article(wanted), wanted,
         kinds & (kinds - 1) && kinds != ON_ANY && kinds != ON_CONSTANT ? " or the like" : "",
         lua_isnoneornil(L, index) ? "" : article(given), lua_isnoneornil(L, index) ? "" : " ",
         given,
         index == 1 && !value ? "\nhint: a method is called with ':', as in inst:erase()" : "");
}

IrType check_type(lua_State *L, int index) {
    IrType type = lua_type(L, index) == LUA_TSTRING ? type_from_text(L, index, 0)
                                                    : to_handle(L, index, REGISTRY_TYPE_METATABLE);
    if (!type)
        fail(L, "expected a type, or its text such as \"i32\"");
    return type;
}

Slice check_slice(lua_State *L, int index) {
    Slice slice;
    if (lua_type(L, index) != LUA_TSTRING)
        fail(L, "expected a string, not %s", luaL_typename(L, index));
    slice.bytes = lua_tolstring(L, index, &slice.length);
    return slice;
}

const char *check_name(lua_State *L, int index) {
    Slice name = check_slice(L, index);
    if (strlen(name.bytes) != name.length)
        fail(L, "a name cannot hold a NUL byte");
    return name.bytes;
}

size_t check_list_length(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (!lua_istable(L, index))
        fail(L, "expected a list, not %s", luaL_typename(L, index));
    fill_if_lazy(L, index);
    lua_Integer length = 0;
    for (; lua_rawgeti(L, index, length + 1) != LUA_TNIL; length++)
        lua_pop(L, 1);
    for (; lua_next(L, index); lua_pop(L, 1)) // from the nil that ended the list
        if (lua_isinteger(L, -2) && lua_tointeger(L, -2) > length)
            fail(L, "item %lld of this list is nil", (long long)length + 1);
    return (size_t)length;
}

static const char *noun_for(const Handle *handle) {
    switch (handle->metatable) {
    case REGISTRY_VALUE_METATABLE: return "a value";
    case REGISTRY_TYPE_METATABLE: return "a type";
    case REGISTRY_MODULE_METATABLE: return "the module";
    default: return "a metadata node";
    }
}

// Pushes the member named at index 2: a method, or a Field as light userdata.
static const Field *find_member(lua_State *L, const Handle *handle) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type != LUA_TNIL)
        return type == LUA_TLIGHTUSERDATA ? lua_touserdata(L, -1) : NULL;
    Suggestion suggestion = {.typed = luaL_tolstring(L, 2, NULL)};
    push_sorted_keys(L, lua_upvalueindex(1));
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) == LUA_TSTRING; i++) {
        suggestion_offer(&suggestion, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    fail(L, "%s has no field or method '%s'\nhint: %s", noun_for(handle), suggestion.typed,
         suggestion_hint(&suggestion, scratch(L), "the manual's page on Lua lists them all"));
}

static bool applies(const Field *field, const Handle *handle) {
    return handle->metatable != REGISTRY_VALUE_METATABLE ||
           (field->kinds >> ir_value_kind(handle->object) & 1);
}

static int read_member(lua_State *L) {
    Handle *handle = lua_touserdata(L, 1);
    const Field *field = find_member(L, handle);
    script_of(L)->budget -= COST_OF_A_CALL;
    if (field && !field->get) { // `erased`, the only field of a stale handle
        lua_pushboolean(L, !handle->object);
    } else if (field) {
        to_handle(L, 1, 0);
        lua_pushnil(L);
        if (applies(field, handle))
            field->get(L, handle->object, field->code);
    }
    return 1;
}

static int write_member(lua_State *L) {
    Handle *handle = lua_touserdata(L, 1);
    const Field *field = find_member(L, handle);
    to_handle(L, 1, 0);
    if (!field || !field->set || !applies(field, handle))
        fail(L, "'%s' cannot be assigned on %s", lua_tostring(L, 2), noun_for(handle));
    check_editable(L);
    field->set(L, handle->object, field->code);
    return 0;
}

static const char *node_text(Editor *editor, IrMetadata node, Arena *arena) {
    Text text = {0};
    ir_print_metadata(editor_printer(editor), node, &text);
    return text_move_to(arena, &text);
}

static int to_text(lua_State *L) {
    Handle *handle = lua_touserdata(L, 1);
    Editor *editor = check_module(L);
    Arena *arena = scratch(L);
    void *object = handle->object;
    sandbox_charge(L, 2000);
    if (!object)
        lua_pushliteral(L, "<erased>");
    else if (handle->metatable == REGISTRY_VALUE_METATABLE)
        lua_pushstring(L, ir_opcode(object)
                              ? editor_line(editor, object, arena)
                              : editor_operand(editor, object,
                                               !ir_is_global(object) &&
                                                   ir_value_kind(object) != IR_VALUE_BLOCK,
                                               arena));
    else if (handle->metatable == REGISTRY_TYPE_METATABLE)
        lua_pushstring(L, ir_type_text(object, arena));
    else if (handle->metatable == REGISTRY_NODE_METATABLE)
        lua_pushstring(L, node_text(editor, object, arena));
    else
        push_slice(L, ir_module_name(editor->module));
    return 1;
}

void add_members(lua_State *L, int metatable, const Field *fields, const luaL_Reg *methods) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, metatable);
    lua_getfield(L, -1, "members");
    for (; fields && fields->name; fields++) {
        lua_pushlightuserdata(L, (void *)fields);
        lua_setfield(L, -2, fields->name);
    }
    if (methods)
        luaL_setfuncs(L, methods, 0);
    lua_pop(L, 2);
}

static void new_metatable(lua_State *L, int slot, const char *name) {
    lua_createtable(L, 0, 8);
    lua_createtable(L, 0, slot == REGISTRY_VALUE_METATABLE ? 128 : 16);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "members");
    luaL_setfuncs(L,
                  (luaL_Reg[]){{"__index", read_member},
                               {"__newindex", write_member},
                               {"__tostring", to_text},
                               {NULL, NULL}},
                  1);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable"); // so scripts cannot reach these functions
    lua_rawseti(L, LUA_REGISTRYINDEX, slot);
}

static void new_weak_table(lua_State *L, int slot, const char *mode) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_rawseti(L, LUA_REGISTRYINDEX, slot);
}

void open_handles(lua_State *L) {
    new_weak_table(L, REGISTRY_HANDLES, "v");
    new_weak_table(L, REGISTRY_LOOP_BLOCKS, "v");
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_NAMED_METADATA);
    new_weak_table(L, REGISTRY_ORIGINS, "k");
    new_weak_table(L, REGISTRY_KEY_ORDER, "k");
    new_metatable(L, REGISTRY_VALUE_METATABLE, "value");
    new_metatable(L, REGISTRY_TYPE_METATABLE, "type");
    new_metatable(L, REGISTRY_NODE_METATABLE, "node");
    new_metatable(L, REGISTRY_MODULE_METATABLE, "module");
    push_handle(L, script_of(L), REGISTRY_MODULE_METATABLE);
    lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_MODULE);
}

typedef struct Iterator {
    uint64_t epoch;
    size_t next, count;
    size_t earlier_remakes;
    IrValue values[];
} Iterator;

// Follows a value, as its handle has, through what was remade since the iterator began.
static IrValue as_remade(const Script *script, const Iterator *iterator, IrValue value) {
    for (size_t at; (at = map_get_index(&script->remake_of, value)) < script->remakes.count &&
                    at >= iterator->earlier_remakes;)
        value = script->remakes.items[at];
    return value;
}

static int step_iterator(lua_State *L) {
    Iterator *iterator = lua_touserdata(L, lua_upvalueindex(1));
    if (iterator->epoch != script_of(L)->epoch)
        fail(L, "this iterator is stale: it was made in an earlier call from the engine");
    while (iterator->next < iterator->count) {
        IrValue value = as_remade(script_of(L), iterator, iterator->values[iterator->next++]);
        if (lua_istable(L, lua_upvalueindex(2))) {
            lua_rawgeti(L, lua_upvalueindex(2), (lua_Integer)iterator->next);
            if (value_unless_erased(L, -1))
                return 1;
            lua_pop(L, 1);
            continue;
        }
        if (ir_is_global(value) ? ir_global_module(value) != NULL : ir_function_of(value) != NULL) {
            push_value(L, value);
            return 1;
        }
    }
    return 0;
}

int push_iterator(lua_State *L, IrValues *values) {
    size_t count = values->count, size = count * sizeof(IrValue);
    const IrValue *copy = arena_copy(scratch(L), values->items, size);
    vec_free(values);
    sandbox_charge(L, count);
    Iterator *iterator = lua_newuserdatauv(L, sizeof *iterator + size, 0);
    *iterator = (Iterator){script_of(L)->epoch, 0, count, script_of(L)->remakes.count};
    memcpy(iterator->values, copy, size);
    // A block is known by its handle, which a split may move.
    if (count && ir_value_kind(iterator->values[0]) == IR_VALUE_BLOCK)
        push_values(L, iterator->values, count);
    else
        lua_pushnil(L);
    lua_pushcclosure(L, step_iterator, 2);
    return 1;
}
