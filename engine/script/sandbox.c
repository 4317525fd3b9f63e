// What a script can reach, and how much it can use. Once a limit is passed it stays passed:
// pcall and its like raise the limit's error again.
#include "script/pulse.h"
#include "script/state.h"
#include "support/limits.h"

#include <lualib.h>

enum { HOOK_INTERVAL = 1000, BYTES_PER_INSTRUCTION = 16, INSTRUCTIONS_PER_ALLOCATION = 8 };

enum { LARGE_STRING = 1 << 20, MOVES_PER_INSTRUCTION = 2 };

ScriptPulse script_pulse;

static void set_pulse(atomic_bool *sign, bool value) {
    atomic_store_explicit(sign, value, memory_order_relaxed);
}

// Each block starts with its serial number.
static void *allocate(void *self, void *block, size_t old_size, size_t size) {
    Script *script = self;
    uint64_t *header = block ? (uint64_t *)block - 1 : NULL;
    if (size > LARGE_STRING && !block && old_size == LUA_TSTRING)
        set_pulse(&script_pulse.has_large_string, true);
    old_size = block ? old_size : 0;
    if (!size) {
        script->memory_used -= old_size;
        return pool_resize(&script->pool, header, old_size + sizeof *header, 0);
    }
    size_t limit = script->settings.memory_mib << 20;
    if (size > old_size && (size > limit || script->memory_used - old_size > limit - size))
        return NULL;
    if (!(header =
              pool_resize(&script->pool, header, old_size + sizeof *header, size + sizeof *header)))
        return NULL;
    if (!block)
        *header = ++script->allocations;
    script->memory_used += size - old_size;
    script->budget -= INSTRUCTIONS_PER_ALLOCATION + (int64_t)(size / BYTES_PER_INSTRUCTION);
    return header + 1;
}

uint64_t sandbox_serial(lua_State *L, int index) {
    const char *object = lua_topointer(L, index);
    switch (lua_type(L, index)) {
    case LUA_TUSERDATA:
        return *(const uint64_t *)lua_touserdata(L, index); // ours all start with one
    case LUA_TTHREAD: object -= LUA_EXTRASPACE; break;
    case LUA_TFUNCTION:
        if (!lua_iscfunction(L, index))
            break;
        if (!lua_getupvalue(L, index, 1)) // a bare C function is not allocated
            return (uintptr_t)lua_tocfunction(L, index) - (uintptr_t)lua_newstate + (1ULL << 62);
        lua_pop(L, 1);
        break;
    case LUA_TTABLE: break;
    default: return 0;
    }
    return ((const uint64_t *)object)[-1];
}

static void raise_if_exceeded(lua_State *L) {
    Script *script = script_of(L);
    if (script->exceeded == OUT_OF_MEMORY)
        fail(L,
             "the script needs more memory than the limit of %zu MiB\nhint: --lua-memory raises it",
             script->settings.memory_mib);
    if (script->exceeded)
        fail(L,
             "the script runs past the limit of %llu Lua instructions; does it loop "
             "forever?\nhint: --lua-instructions raises it",
             (unsigned long long)script->settings.instructions);
}

void sandbox_charge(lua_State *L, uint64_t instructions) {
    Script *script = script_of(L);
    set_pulse(&script_pulse.ran, true);
    script->budget -= (int64_t)instructions;
    if (script->budget >= 0 && !script->exceeded)
        return;
    // Measuring the module takes time, so that waits until it matters.
    if (script->editor && !script->budget_is_scaled &&
        script->settings.instructions == DEFAULT_LUA_INSTRUCTIONS) {
        script->budget_is_scaled = true;
        size_t size = ir_module_instruction_count(script->editor->module);
        if (size > script->instructions_made) // a script cannot earn more by making instructions
            script->budget +=
                (int64_t)(size - script->instructions_made) * LUA_INSTRUCTIONS_PER_INSTRUCTION;
    }
    if (script->budget < 0 && !script->exceeded)
        script->exceeded = OUT_OF_INSTRUCTIONS;
    raise_if_exceeded(L);
}

static void count_instructions(lua_State *L, lua_Debug *where) {
    (void)where;
    sandbox_charge(L, HOOK_INTERVAL);
}

lua_State *sandbox_new(Script *script) {
    script->budget = script->settings.instructions > INT64_MAX / 2
                         ? INT64_MAX / 2
                         : (int64_t)script->settings.instructions;
    set_pulse(&script_pulse.started, true);
    set_pulse(&script_pulse.in_library, false);
    set_pulse(&script_pulse.has_large_string, false);
    lua_State *L = lua_newstate(allocate, script);
    if (L) {
        *(Script **)lua_getextraspace(L) = script;
        lua_sethook(L, count_instructions, LUA_MASKCOUNT, HOOK_INTERVAL);
    }
    return L;
}

static void call_original(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
}

static int finish_catching(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    if (!lua_toboolean(L, 1) && lua_type(L, 2) == LUA_TSTRING &&
        string_is(lua_tostring(L, 2), "not enough memory"))
        script_of(L)->exceeded = OUT_OF_MEMORY;
    sandbox_charge(L, 10);
    return lua_gettop(L);
}

// Wraps what can catch an error: pcall, xpcall, load, coroutine.resume and coroutine.close.
static int catching(lua_State *L) {
    raise_if_exceeded(L);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, finish_catching);
    return finish_catching(L, LUA_OK, 0);
}

// Wraps xpcall's handler, which for a limit's error would run with the counting hook off.
static int limited_handler(lua_State *L) {
    if (!script_of(L)->exceeded)
        call_original(L);
    return lua_gettop(L);
}

static int safe_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, limited_handler, 1);
    lua_replace(L, 2);
    return catching(L);
}

static int text_load(lua_State *L) {
    if (lua_gettop(L) < 3)
        lua_settop(L, 3);
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    return catching(L);
}

// Finalizers run with hooks off, and at moments that differ from run to run.
static int safe_setmetatable(lua_State *L) {
    lua_pushliteral(L, "__gc");
    if (lua_istable(L, 2) && lua_rawget(L, 2) != LUA_TNIL)
        fail(L, "scripts cannot have finalizers (__gc)");
    lua_settop(L, 2);
    fill_if_lazy(L, 1);
    call_original(L);
    return 1;
}

static int raw_access(lua_State *L) {
    fill_if_lazy(L, 1);
    call_original(L);
    return lua_gettop(L);
}

static int collect_garbage(lua_State *L) {
    if (!word_in(luaL_optstring(L, 1, "collect"), "collect count step"))
        fail(L, "scripts can only use collectgarbage to collect, step or count");
    sandbox_charge(L, script_of(L)->memory_used / BYTES_PER_INSTRUCTION);
    call_original(L);
    return lua_gettop(L);
}

// tostring without addresses, which differ from run to run.
static const char *stable_text(lua_State *L, int index, size_t *length) {
    int type = lua_type(L, index);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION && type != LUA_TTHREAD)
        return luaL_tolstring(L, index, length);
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return luaL_tolstring(L, index, length);
    }
    lua_pushfstring(L, "%s: #%I", luaL_typename(L, index),
                    (lua_Integer)(sandbox_serial(L, index) % (1ULL << 40)));
    return lua_tolstring(L, -1, length);
}

static int stable_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    stable_text(L, 1, NULL);
    return 1;
}

// string.format would show addresses too, through %s and %p.
static int stable_format(lua_State *L) {
    size_t length;
    const char *format = luaL_checklstring(L, 1, &length);
    for (size_t i = 0, argument = 1; i < length; i++) {
        if (format[i] != '%' || format[++i] == '%')
            continue;
        i += strspn(format + i, "-+ #.0123456789");
        if (format[i] == 'p')
            fail(L, "scripts cannot format with %%p, as addresses differ from run to run");
        if (++argument <= (size_t)lua_gettop(L) && format[i] == 's') {
            stable_text(L, (int)argument, NULL);
            lua_replace(L, (int)argument);
        }
    }
    // In this frame, so that its errors name the function and the caller's line.
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, '\t');
        stable_text(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    const ScriptSettings *settings = &script_of(L)->settings;
    sandbox_charge(L, 200 + luaL_bufflen(&line));
    if (settings->print)
        settings->print(settings->receiver, (Slice){luaL_buffaddr(&line), luaL_bufflen(&line)});
    return 0;
}

static int seed_random(lua_State *L) {
    if (lua_isnone(L, 1))
        lua_pushinteger(L, 0);
    call_original(L);
    return 0;
}

// Calls the original in this frame, with `in_library` set so that the command's timer watches it.
// An error leaves the flag set, which is the safe side.
static int watched(lua_State *L) {
    bool was_in_library = script_pulse.in_library;
    set_pulse(&script_pulse.in_library, true);
    int results = lua_tocfunction(L, lua_upvalueindex(1))(L);
    set_pulse(&script_pulse.in_library, was_in_library);
    return results;
}

static int next_match(lua_State *L) {
    bool was_in_library = script_pulse.in_library;
    set_pulse(&script_pulse.in_library, true);
    call_original(L);
    set_pulse(&script_pulse.in_library, was_in_library);
    return lua_gettop(L);
}

static int watched_gmatch(lua_State *L) {
    watched(L);
    lua_pushcclosure(L, next_match, 1);
    return 1;
}

static void charge_range(lua_State *L, lua_Integer first, lua_Integer last) {
    uint64_t cost = first < last ? ((uint64_t)last - (uint64_t)first) / MOVES_PER_INSTRUCTION : 0;
    sandbox_charge(L, cost < INT64_MAX / 2 ? cost : INT64_MAX / 2);
}

// Repeating an empty string takes time but no memory, so the memory limit would not stop it.
static int charged_rep(lua_State *L) {
    size_t length, separator_length;
    luaL_checklstring(L, 1, &length);
    luaL_optlstring(L, 3, "", &separator_length);
    if (!length && !separator_length)
        charge_range(L, 0, luaL_checkinteger(L, 2));
    return watched(L);
}

static int charged_move(lua_State *L) {
    lua_Integer first = luaL_checkinteger(L, 2);
    charge_range(L, first, luaL_checkinteger(L, 3));
    return watched(L);
}

static int shift_elements(lua_State *L, bool has_position) {
    if (has_position && lua_istable(L, 1) && lua_tointeger(L, 2) > 0)
        charge_range(L, lua_tointeger(L, 2), luaL_len(L, 1));
    return watched(L);
}

static int charged_insert(lua_State *L) {
    return shift_elements(L, lua_gettop(L) == 3);
}

static int charged_remove(lua_State *L) {
    return shift_elements(L, lua_gettop(L) == 2);
}

// Replaces a function of the table on top by one that has it as its upvalue.
static void wrap(lua_State *L, const char *name, lua_CFunction wrapper) {
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, -2, name);
}

static void withdraw(lua_State *L, const char *name) {
    lua_pushnil(L);
    lua_setfield(L, -2, name);
}

void sandbox_open(lua_State *L) {
    luaL_requiref(L, LUA_GNAME, luaopen_base, true);
    withdraw(L, "dofile");
    withdraw(L, "loadfile");
    withdraw(L, "warn");
    wrap(L, "pcall", catching);
    wrap(L, "xpcall", safe_xpcall);
    wrap(L, "load", text_load);
    wrap(L, "setmetatable", safe_setmetatable);
    wrap(L, "rawget", raw_access);
    wrap(L, "rawset", raw_access);
    wrap(L, "rawlen", raw_access);
    wrap(L, "collectgarbage", collect_garbage);
    wrap(L, "tostring", stable_tostring);
    wrap(L, "print", print);
    luaL_requiref(L, LUA_COLIBNAME, luaopen_coroutine, true);
    wrap(L, "resume", catching);
    wrap(L, "close", catching);
    luaL_requiref(L, LUA_STRLIBNAME, luaopen_string, true);
    withdraw(L, "dump");
    wrap(L, "format", stable_format);
    wrap(L, "find", watched);
    wrap(L, "match", watched);
    wrap(L, "gsub", watched);
    wrap(L, "gmatch", watched_gmatch);
    wrap(L, "rep", charged_rep);
    luaL_requiref(L, LUA_MATHLIBNAME, luaopen_math, true);
    wrap(L, "randomseed", seed_random);
    lua_getfield(L, -1, "randomseed");
    lua_call(L, 0, 0);
    luaL_requiref(L, LUA_TABLIBNAME, luaopen_table, true);
    wrap(L, "concat", watched);
    wrap(L, "unpack", watched);
    wrap(L, "move", charged_move);
    wrap(L, "insert", charged_insert);
    wrap(L, "remove", charged_remove);
    luaL_requiref(L, LUA_UTF8LIBNAME, luaopen_utf8, true);
    lua_pop(L, 6);
    open_stable_order(L);
}
