// Reads a target's description from Lua, and answers for rules and scripts what is uniform. All
// that the analysis will ask is gathered first, so that no Lua runs inside it.
#include "analysis/uniformity.h"
#include "ir/create.h"
#include "script/state.h"

static const char *const call_kinds[] = {"divergent", "uniform", "operands",
                                         "either",    "assume",  NULL};

static CallKind check_call_kind(lua_State *L, IrValue callee) {
    for (int kind = 0; lua_type(L, -1) == LUA_TSTRING && call_kinds[kind]; kind++)
        if (string_is(lua_tostring(L, -1), call_kinds[kind]))
            return (CallKind)kind;
    if (lua_isnil(L, -1))
        return CALL_DIVERGENT;
    lua_Integer argument = lua_isinteger(L, -1) ? lua_tointeger(L, -1) : 0;
    if (argument >= 1 && argument <= UINT16_MAX)
        return (CallKind)(CALL_FOLLOWS_ARGUMENT + argument - 1);
    fail(L,
         "the uniformity of @%.*s must be divergent, uniform, operands, either or assume, or the "
         "number of an argument",
         SLICE_ARGS(ir_name(callee)));
}

// An entry is found by the callee's name, or that name less any number of dotted suffixes.
static void push_call_entry(lua_State *L, int calls, IrValue callee) {
    Slice name = ir_name(callee), base = ir_overload_base_name(callee);
    bool may_shorten = slice_starts_with(name, "llvm.") && !ir_is_known_intrinsic(name.bytes);
    for (;;) {
        push_slice(L, name);
        const char *dot = memrchr(name.bytes, '.', name.length);
        if (lua_gettable(L, calls) != LUA_TNIL || !dot ||
            (!may_shorten && name.length <= base.length))
            return;
        lua_pop(L, 1);
        name.length = (size_t)(dot - name.bytes);
    }
}

static void read_calls(lua_State *L, int description, IrValue function, UniformityModel *model) {
    Script *script = script_of(L);
    map_clear(&script->call_kinds);
    if (lua_getfield(L, description, "calls") != LUA_TTABLE)
        return;
    int calls = lua_gettop(L);
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INSTRUCTION (call, block) {
            IrValue callee = ir_callee(call);
            if (!callee || map_get(&script->call_kinds, callee))
                continue;
            push_call_entry(L, calls, callee);
            bool varies = lua_isfunction(L, -1);
            if (varies) {
                model->asks_each_call = true;
                push_value(L, call);
                lua_call(L, 1, 1);
            }
            map_put_index(&script->call_kinds, varies ? call : callee, check_call_kind(L, callee));
            lua_pop(L, 1);
        }
    }
}

static CallKind call_kind(const void *kinds, IrValue call) {
    size_t kind = map_get_index(kinds, call);
    if (kind == MAP_ABSENT && ir_callee(call))
        kind = map_get_index(kinds, ir_callee(call));
    return kind == MAP_ABSENT ? CALL_DIVERGENT : (CallKind)kind;
}

static bool flag(lua_State *L, int description, const char *name) {
    lua_getfield(L, description, name);
    bool is_set = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_set;
}

static void read_entry(lua_State *L, int description, IrValue function, UniformityModel *model) {
    size_t count = ir_parameter_count(function);
    bool *uniform = lua_newuserdatauv(L, count + 1, 0);
    memset(uniform, false, count);
    model->uniform_parameters = uniform;
    if (lua_getfield(L, description, "parameters") == LUA_TNIL)
        return;
    push_value(L, function);
    lua_call(L, 1, 2);
    if (!lua_istable(L, -2))
        model->mode = FUNCTION_ALL_DIVERGENT;
    else if (lua_toboolean(L, -1))
        model->mode = FUNCTION_ALL_UNIFORM;
    for (size_t i = 0; model->mode != FUNCTION_ALL_DIVERGENT && i < count; i++) {
        lua_geti(L, -2, (lua_Integer)i + 1);
        uniform[i] = lua_toboolean(L, -1);
        lua_pop(L, 1);
    }
}

static void read_private_spaces(lua_State *L, int description, UniformityModel *model) {
    if (lua_getfield(L, description, "private_address_spaces") != LUA_TTABLE)
        return;
    model->private_space_count = lua_rawlen(L, -1);
    uint64_t *spaces = lua_newuserdatauv(L, model->private_space_count * sizeof *spaces + 1, 0);
    for (size_t i = 0; i < model->private_space_count; i++) {
        lua_rawgeti(L, -2, (lua_Integer)i + 1);
        spaces[i] = (uint64_t)lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    model->private_spaces = spaces;
}

// The description is at 2.
static bool callee_has_kind(void *self, IrValue callee, CallKind kind) {
    lua_State *L = self;
    int top = lua_gettop(L);
    if (lua_getfield(L, 2, "calls") == LUA_TTABLE)
        push_call_entry(L, top + 1, callee);
    else
        lua_pushnil(L);
    bool has_kind = !lua_isfunction(L, -1) && check_call_kind(L, callee) == kind;
    lua_settop(L, top);
    return has_kind;
}

// uniformity(function, description, key, needs_reasons): leaves the result in the cache, and
// returns its address.
static int analyse(lua_State *L) {
    Script *script = script_of(L);
    IrValue function = lua_touserdata(L, 1);
    UniformityModel model = {
        .call_kind = call_kind,
        .self = &script->call_kinds,
        .allocas_diverge = !flag(L, 2, "uniform_allocas"),
        .switches_diverge = flag(L, 2, "divergent_switches"),
        .phi_booleans_diverge = flag(L, 2, "divergent_phi_booleans"),
        .vector_chains_diverge = flag(L, 2, "insertelement_chains"),
        .aggregate_chains_diverge = flag(L, 2, "insertvalue_chains"),
        .joins_outside_loops_diverge = flag(L, 2, "joins_outside_loops"),
    };
    read_entry(L, 2, function, &model);
    read_private_spaces(L, 2, &model);
    Analyses *analyses = &script->editor->analyses;
    const void *key = lua_touserdata(L, 3);
    analyses_reuse_uniformity(analyses, function, key, &model, callee_has_kind, L);
    Uniformity *result = analyses_cached_uniformity(analyses, function, key, lua_toboolean(L, 4));
    if (!result) {
        read_calls(L, 2, function, &model);
        result = analyses_uniformity(analyses, function, key, &model);
    }
    lua_pushlightuserdata(L, result);
    return 1;
}

// NULL for a value that belongs to no function, which is uniform. A nil description is the
// platform's.
static const Uniformity *uniformity_for(lua_State *L, IrValue value, int description,
                                        bool needs_reasons) {
    Script *script = script_of(L);
    Analyses *analyses = &check_module(L)->analyses;
    IrValue function = ir_function_of(value);
    if (!function && !ir_opcode(value))
        return NULL;
    if (!function || !analyses_can_run(analyses, function) || script->is_describing)
        fail(L, "uniformity needs a finished function with a body, and cannot be asked by a "
                "description");
    if (lua_isnoneornil(L, description)) {
        push_prelude_function(L, "uniformity");
        lua_call(L, 0, 1);
        description = lua_gettop(L);
    }
    luaL_checktype(L, description, LUA_TTABLE);
    void *key = (void *)(uintptr_t)sandbox_serial(L, description);
    const Uniformity *cached = analyses_cached_uniformity(analyses, function, key, needs_reasons);
    if (cached)
        return cached;
    lua_pushcfunction(L, analyse);
    lua_pushlightuserdata(L, function);
    lua_pushvalue(L, description);
    lua_pushlightuserdata(L, key);
    lua_pushboolean(L, needs_reasons);
    bool was_in_guard = script->in_guard;
    script->in_guard = script->is_describing = true;
    int status = lua_pcall(L, 4, 1, 0);
    script->in_guard = was_in_guard;
    script->is_describing = false;
    if (status != LUA_OK)
        lua_error(L);
    return lua_touserdata(L, -1);
}

bool value_is_uniform(lua_State *L, IrValue value, int description) {
    const Uniformity *uniformity = uniformity_for(L, value, description, false);
    return !uniformity || !divergence_of(uniformity, value);
}

static int is_uniform(lua_State *L) {
    lua_settop(L, 2);
    lua_pushboolean(L, value_is_uniform(L, check_value(L, 1, ON_ANY), 2));
    return 1;
}

static int why_divergent(lua_State *L) {
    lua_settop(L, 2);
    IrValue value = check_value(L, 1, ON_ANY);
    const Uniformity *uniformity = uniformity_for(L, value, 2, true);
    const Divergence *why = uniformity ? divergence_of(uniformity, value) : NULL;
    lua_pushnil(L);
    if (why)
        lua_newtable(L);
    for (lua_Integer i = 1; why; i++) {
        lua_createtable(L, 0, 3);
        push_value(L, value);
        lua_setfield(L, -2, "value");
        lua_pushstring(L, why->reason);
        lua_setfield(L, -2, "reason");
        push_value(L, why->via);
        lua_setfield(L, -2, "via");
        lua_rawseti(L, -2, i);
        value = why->culprit;
        why = value ? divergence_of(uniformity, value) : NULL;
    }
    return 1;
}

void open_uniformity(lua_State *L) {
    add_members(
        L, REGISTRY_VALUE_METATABLE, NULL,
        (luaL_Reg[]){{"is_uniform", is_uniform}, {"why_divergent", why_divergent}, {NULL, NULL}});
}
