#include "script/exports.h"

#include "script/state.h"

enum { DEEPEST_TABLE = 3, MOST_EXPORTS = 2000 };

typedef struct Lister {
    const LuaImport *import;
    Arena *arena;
    Exports exports;
    PointerMap copies; // of sources, which must outlive the script
} Lister;

// Takes the function off the stack.
static Span first_line(lua_State *L, Lister *lister) {
    lua_Debug function;
    const Source *source =
        lua_getinfo(L, ">S", &function) ? source_of(script_of(L), &function) : NULL;
    if (!source)
        return NO_SPAN;
    if (!map_get(&lister->copies, source))
        map_put(&lister->copies, source,
                source_from_text(lister->arena, source->path, source_text(source)));
    return span_of_line(map_get(&lister->copies, source), (unsigned)function.linedefined);
}

static void list_table(lua_State *L, Lister *lister, const char *lead, unsigned depth) {
    luaL_checkstack(L, 4, NULL);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING || lister->exports.count == MOST_EXPORTS)
            continue;
        const char *name = arena_printf(lister->arena, "%s%s", lead, lua_tostring(L, -2));
        if (lua_isfunction(L, -1)) {
            lua_pushvalue(L, -1);
            Span line = first_line(L, lister);
            arena_push(lister->arena, &lister->exports, (Export){name, line});
        } else if (lua_istable(L, -1) && depth < DEEPEST_TABLE) {
            list_table(L, lister, arena_printf(lister->arena, "%s.", name), depth + 1);
        }
    }
}

static int list_exports(lua_State *L) {
    Lister *lister = lua_touserdata(L, 1);
    require_import(L, lister->import);
    if (lua_istable(L, -1))
        list_table(L, lister, "", 1);
    return 0;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Export *)a)->name, ((const Export *)b)->name);
}

Exports script_exports(const Program *program, const ScriptSettings *settings,
                       const LuaImport *import, Arena *arena) {
    Program alone = {.search = program->search,
                     .diagnostics = &(Diagnostics){0},
                     .lua_imports = {&import, 1, 1}};
    ScriptSettings loose = *settings;
    loose.only_checking = loose.shares_settings = true;
    Lister lister = {import, arena};
    Script *script = script_new(&alone, &loose, arena, NULL);
    if (script) {
        lua_pushcfunction(script->L, list_exports);
        lua_pushlightuserdata(script->L, &lister);
        protected_call(script, 1, 0, NO_SPAN);
        lister.exports.info = script_describe(script, arena);
    }
    script_free(script);
    map_free(&lister.copies);
    if (lister.exports.count)
        qsort(lister.exports.items, lister.exports.count, sizeof(Export), by_name);
    return lister.exports;
}
