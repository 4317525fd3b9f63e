// Turns Lua errors into diagnostics that point at the script's line.
#include "script/state.h"

static int innermost_script_level(lua_State *L) {
    lua_Debug frame;
    int level = 0;
    while (lua_getstack(L, level, &frame) && lua_getinfo(L, "Sl", &frame) &&
           !source_of(script_of(L), &frame))
        level++;
    return level;
}

Span current_line(lua_State *L) {
    lua_Debug frame;
    if (!lua_getstack(L, innermost_script_level(L), &frame) || !lua_getinfo(L, "Sl", &frame))
        return NO_SPAN;
    return span_of_line(source_of(script_of(L), &frame), (unsigned)frame.currentline);
}

void fail(lua_State *L, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = arena_vprintf(&script_of(L)->scratch, format, args);
    va_end(args);
    luaL_where(L, innermost_script_level(L));
    lua_pushstring(L, message);
    lua_concat(L, 2);
    lua_error(L);
    abort();
}

// Skips "file:line: " if the message starts with this frame's, and gives that line.
static const char *past_position(const char *message, const lua_Debug *frame, unsigned *line) {
    size_t length = strlen(frame->short_src);
    char *end;
    if (strncmp(message, frame->short_src, length) != 0 || message[length] != ':')
        return NULL;
    unsigned long number = strtoul(message + length + 1, &end, 10);
    if (!string_starts_with(end, ": "))
        return NULL;
    *line = (unsigned)number;
    return end + 2;
}

// The place is the one that the message names, or else the innermost line of a script.
static int locate_error(lua_State *L) {
    Script *script = script_of(L);
    const char *message =
        lua_isstring(L, 1)
            ? lua_tostring(L, 1)
            : lua_pushfstring(L, "the script raised a %s as an error", luaL_typename(L, 1));
    if (script->error_place.source && script->error_is_placed)
        return 1;
    script->error_place = NO_SPAN;
    lua_Debug frame;
    for (int level = 0;
         level < 64 && lua_getstack(L, level, &frame) && lua_getinfo(L, "Sl", &frame); level++) {
        const Source *source = source_of(script, &frame);
        unsigned line = (unsigned)frame.currentline;
        const char *rest = past_position(message, &frame, &line);
        if (source && (rest || !script->error_place.source))
            script->error_place = span_of_line(source, line);
        message = rest ? rest : message;
        if (source && rest)
            break;
    }
    lua_pushstring(L, message);
    return 1;
}

static const char *hint_for(Script *script, const char *message) {
    static const char *const missing[] = {"'io')",      "'os')",     "'debug')",
                                          "'package')", "'dofile')", "'loadfile')"};
    for (size_t i = 0; strstr(message, "a nil value (global") && i < COUNT_OF(missing); i++)
        if (string_ends_with(message, missing[i]))
            return "scripts run in a sandbox, without io, os, debug, package, dofile or loadfile";
    if (script->sizeless_type && strstr(message, "nil"))
        return arena_printf(&script->arena,
                            "the size of %s is nil, since it is scalable; test is_scalable first",
                            ir_type_text(script->sizeless_type, &script->arena));
    return NULL;
}

bool protected_call(Script *script, int arguments, int results, Span called_from) {
    lua_State *L = script->L;
    int handler = lua_gettop(L) - arguments;
    lua_pushcfunction(L, locate_error);
    lua_insert(L, handler);
    script->error_is_placed = false;
    script->sizeless_type = NULL;
    int status = lua_pcall(L, arguments, results, handler);
    lua_remove(L, handler);
    if (status == LUA_OK)
        return true;
    Arena *arena = &script->arena;
    char *message = arena_strdup(arena, lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1)
                                                                       : "error in the script");
    lua_pop(L, 1);
    if (status == LUA_ERRMEM || string_is(message, "not enough memory"))
        message = arena_printf(
            arena,
            "the script needs more memory than the limit of %zu MiB\nhint: --lua-memory raises it",
            script->settings.memory_mib);
    char *hint = strstr(message, "\nhint: ");
    if (hint)
        *hint = '\0';
    Span place =
        status == LUA_ERRRUN && script->error_place.source ? script->error_place : called_from;
    Diagnostics *diagnostics = script->program->diagnostics;
    report(diagnostics, SEVERITY_ERROR, place,
           hint ? hint + strlen("\nhint: ") : hint_for(script, message), "%s", message);
    if (called_from.source && called_from.source->text && place.source != called_from.source)
        report_note(diagnostics, called_from, "reached from here");
    return false;
}

void push_prelude_function(lua_State *L, const char *name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_PRELUDE);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}
