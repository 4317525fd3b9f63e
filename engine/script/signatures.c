// What signature.lua asks of the engine: the operations of edit/signature.h, on a change that it
// holds as a userdata.
#include "edit/signature.h"
#include "script/state.h"

static const char *const change_keys[] = {"params",      "result",     "at_entry", "at_return",
                                          "before_call", "after_call", "thunk",    NULL};
static const char *const parameter_keys[] = {"type", "name", "attributes", NULL};

static void check_keys(lua_State *L, int table, const char *noun, const char *const *known) {
    push_sorted_keys(L, table);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 2)) {
        Suggestion suggestion = {.typed = luaL_tolstring(L, -1, NULL)};
        const char *const *key = known, *all = "its keys are";
        for (; *key && !string_is(*key, suggestion.typed); key++)
            suggestion_offer(&suggestion, *key);
        if (*key)
            continue;
        Arena *arena = scratch(L);
        for (key = known; *key; key++)
            all = arena_printf(arena, "%s%s %s", all, key == known ? "" : ",", *key);
        fail(L, "%s has no key '%s'\nhint: %s", noun, suggestion.typed,
             suggestion_hint(&suggestion, arena, all));
    }
    lua_pop(L, 2);
}

static int push_key(lua_State *L, int table, const char *key) {
    lua_pushstring(L, key);
    return lua_rawget(L, table);
}

static bool has_callback(lua_State *L, const char *key) {
    int type = push_key(L, 2, key);
    if (type != LUA_TNIL && type != LUA_TFUNCTION)
        fail(L, "%s must be a function, not a %s", key, lua_typename(L, type));
    lua_pop(L, 1);
    return type == LUA_TFUNCTION;
}

static IrType check_data_type(lua_State *L, int index, bool may_be_void) {
    IrType type = check_type(L, index);
    if (!ir_type_is_data(type) && !(may_be_void && ir_type_kind(type) == IR_TYPE_VOID))
        fail(L, "a function cannot take or return %s", ir_type_text(type, scratch(L)));
    return type;
}

// Reads the item of `params` on top of the stack, and gives its type.
static IrType read_parameter(lua_State *L, SignatureChange *change, size_t index) {
    int item = lua_gettop(L);
    change->sources[index] = -1;
    if (lua_istable(L, item)) {
        check_keys(L, item, "a new parameter", parameter_keys);
        if (push_key(L, item, "name") != LUA_TNIL)
            check_name(L, item + 1);
        IrAttributeSet set;
        if (push_key(L, item, "attributes") != LUA_TNIL &&
            !ir_parse_attributes(ir_context_of(change->old), check_name(L, item + 2), 0, &set))
            fail(L, "LLVM %d does not take the attributes '%s' on a parameter", ir_llvm_major(),
                 lua_tostring(L, item + 2));
        push_key(L, item, "type");
        IrType type = check_data_type(L, item + 3, false);
        change->names[index] = lua_tostring(L, item + 1); // which the script's table keeps alive
        return type;
    }
    if (!to_handle(L, item, REGISTRY_VALUE_METATABLE))
        return check_data_type(L, item, false);
    IrValue parameter = check_value(L, item, ON_ARGUMENT);
    if (ir_function_of(parameter) != change->old)
        fail(L, "item %zu of params belongs to another function", index + 1);
    change->sources[index] = (int)ir_parameter_index(parameter);
    for (size_t i = 0; i < index; i++)
        if (change->sources[i] == change->sources[index])
            fail(L, "items %zu and %zu of params are the same parameter", i + 1, index + 1);
    return ir_type_of(parameter);
}

// Reads the function and the table that are the first two arguments, and pushes the change.
static SignatureChange *push_change(lua_State *L) {
    IrValue function = check_value(L, 1, ON_FUNCTION);
    if (!lua_istable(L, 2))
        fail(L, "expected a table that describes the change, not %s", luaL_typename(L, 2));
    lua_settop(L, 2);
    check_keys(L, 2, "a change of signature", change_keys);
    IrType old = ir_global_value_type(function);
    bool has_list = push_key(L, 2, "params") != LUA_TNIL;
    size_t old_count = ir_type_length(old), count = has_list ? check_list_length(L, 3) : old_count;
    sandbox_charge(L, 400 + (count + old_count) * (40 + count));
    size_t size = sizeof(SignatureChange) + (old_count + 3 * count) * sizeof(void *);
    SignatureChange *change = memset(lua_newuserdatauv(L, size, 0), 0, size);
    change->old = function;
    change->placeholders = (IrValue *)(change + 1);
    change->names = (const char **)(change->placeholders + old_count);
    IrType *types = (IrType *)(change->names + count);
    change->sources = (int *)(types + count);
    for (size_t i = 0; i < count; i++, lua_settop(L, 4)) {
        if (has_list)
            lua_rawgeti(L, 3, (lua_Integer)i + 1);
        else
            push_value(L, ir_parameter(function, i));
        types[i] = read_parameter(L, change, i);
    }
    IrType result =
        push_key(L, 2, "result") == LUA_TNIL ? ir_type_result(old) : check_data_type(L, 5, true);
    change->type = ir_function_type(result, types, count, ir_type_is_variadic(old));
    if (!change->type)
        fail(L, "a function cannot have one of these types");
    change->builds_entry = has_callback(L, "at_entry");
    change->builds_returns = has_callback(L, "at_return");
    change->builds_arguments = has_callback(L, "before_call");
    change->builds_results = has_callback(L, "after_call");
    push_key(L, 2, "thunk");
    change->allows_thunk = lua_toboolean(L, -1);
    lua_settop(L, 4);
    return change;
}

static int can_change_signature(lua_State *L) {
    Editor *editor = check_module(L);
    SignatureChange any = {.old = check_value(L, 1, ON_FUNCTION)};
    sandbox_charge(L, 400);
    return push_verdict(
        L, edit_check_signature(editor, lua_isnoneornil(L, 2) ? &any : push_change(L)));
}

// host.begin_signature(fn, table) gives the change, the old function, and whether it is a thunk.
static int begin_signature(lua_State *L) {
    Editor *editor = check_editable(L);
    SignatureChange *change = push_change(L);
    fail_on(L, edit_begin_signature(editor, change));
    forget_named_metadata(L, "nvvm.annotations"); // whose entries may have been renumbered
    push_value(L, change->old);
    lua_pushboolean(L, change->has_thunk);
    return 3;
}

static IrValue check_answer(lua_State *L, int index, IrType type, const char *callback) {
    if (lua_isnoneornil(L, index))
        fail(L, "%s must return a value of type %s", callback, ir_type_text(type, scratch(L)));
    return check_operand(L, index, type);
}

// host.replace_return(change, ret, value)
static int replace_return(lua_State *L) {
    Editor *editor = check_editable(L);
    const SignatureChange *change = lua_touserdata(L, 1);
    IrType type = ir_type_result(change->type);
    IrValue value =
        ir_type_kind(type) == IR_TYPE_VOID ? NULL : check_answer(L, 3, type, "at_return");
    sandbox_charge(L, 200);
    fail_on(L, edit_replace_return(editor, change, check_value(L, 2, ON_INSTRUCTION), value));
    return 0;
}

// host.prepare_call(change, user) tells whether it is a call that follows.
static int prepare_call(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue user = check_value(L, 2, ON_INSTRUCTION);
    lua_pushboolean(L, edit_prepare_call(editor, lua_touserdata(L, 1), user) != NULL);
    return 1;
}

// host.redirect_call(change, call, new_arguments) gives the placeholder of the old result, if any.
static int redirect_call(lua_State *L) {
    Editor *editor = check_editable(L);
    const SignatureChange *change = lua_touserdata(L, 1);
    IrValue call = check_value(L, 2, ON_INSTRUCTION), placeholder;
    size_t count = ir_type_length(change->type), wanted = 0;
    for (size_t i = 0; i < count; i++)
        wanted += change->sources[i] < 0;
    if (lua_isnil(L, 3) ? wanted != 0 : !lua_istable(L, 3) || check_list_length(L, 3) != wanted)
        fail(L, "before_call must return a list with an argument for each new parameter, here %zu",
             wanted);
    sandbox_charge(L, 200 + 10 * count);
    IrValue *arguments = lua_newuserdatauv(L, count * sizeof(IrValue), 0);
    lua_Integer given = 0;
    for (size_t i = 0; i < count; i++) {
        if (change->sources[i] >= 0)
            continue;
        lua_rawgeti(L, 3, ++given);
        arguments[i] = check_operand(L, lua_gettop(L), ir_type_member(change->type, i));
        lua_pop(L, 1);
    }
    fail_on(L, edit_redirect_call(editor, change, call, arguments, &placeholder));
    push_value(L, placeholder);
    return 1;
}

static int finish_signature(lua_State *L) {
    fail_on(L, edit_finish_signature(check_editable(L), lua_touserdata(L, 1)));
    return 0;
}

void open_signatures(lua_State *L, int host_table) {
    static const luaL_Reg functions[] = {
        {"begin_signature", begin_signature},   {"replace_return", replace_return},
        {"prepare_call", prepare_call},         {"redirect_call", redirect_call},
        {"finish_signature", finish_signature}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"can_change_signature", can_change_signature},
                                       {NULL, NULL}};
    add_members(L, REGISTRY_VALUE_METATABLE, NULL, methods);
    lua_pushvalue(L, host_table);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
