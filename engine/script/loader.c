// `require`, and platform files. Only Lua text is read, and only from the search path. A shipped
// script that nobody has edited runs from the bytecode that was built in.
#include "script/compiled.h"
#include "script/exports.h"
#include "script/state.h"

static void keep_message(void *text, const Diagnostic *diagnostic) {
    text_add(text, diagnostic->message);
}

const Source *source_of(const Script *script, const lua_Debug *frame) {
    for (size_t i = 0; i < script->sources.count; i++)
        if (string_is(script->sources.items[i].name, frame->source))
            return script->sources.items[i].source;
    return NULL;
}

// A script's name below the folder of the shipped ones; NULL for any other.
static const char *shipped_name(Script *script, const Source *source) {
    const char *data = script->program->search->data;
    const char *shelf = data ? path_join(&script->arena, data, "lua/") : NULL;
    return shelf && string_starts_with(source->path, shelf) ? source->path + strlen(shelf) : NULL;
}

static const CompiledScript *compiled_form(Script *script, const Source *source) {
    const char *name = shipped_name(script, source);
    for (const CompiledScript *each = shipped_scripts; name && each->name; each++)
        if (string_is(each->name, name))
            return slice_equal(each->text, source_text(source)) ? each : NULL;
    return NULL;
}

static int load_source(lua_State *L, const Source *source) {
    Script *script = script_of(L);
    const CompiledScript *compiled = compiled_form(script, source);
    const char *name =
        compiled ? compiled->chunk_name : arena_printf(&script->arena, "@%s", source->path);
    arena_push(&script->arena, &script->sources, (Chunk){source, name});
    if (compiled)
        return luaL_loadbufferx(L, compiled->code.bytes, compiled->code.length, name, "b");
    size_t skipped = source->text[0] == '#' ? strcspn(source->text, "\n") : 0;
    return luaL_loadbufferx(L, source->text + skipped, source->length - skipped, name, "t");
}

// Runs a file, and leaves what it returns.
static void run_file(lua_State *L, const char *path) {
    Script *script = script_of(L);
    Text problem = {0};
    Diagnostics diagnostics = {.receive = keep_message, .receiver = &problem};
    SourceCache *cache = script->settings.sources;
    const Source *source = cache ? source_cache_load(cache, path, &diagnostics)
                                 : source_load(&script->arena, path, NO_SPAN, &diagnostics);
    diagnostics_forget(&diagnostics);
    const char *why = text_move_to(&script->arena, &problem);
    if (!source)
        fail(L, "%s", why);
    int status = load_source(L, source);
    if (status == LUA_ERRSYNTAX) {
        const char *message = lua_tostring(L, -1);
        char *end = NULL;
        unsigned long line = 0;
        for (const char *at = message; !line && (at = strchr(at, ':')); at++)
            if ((line = strtoul(at + 1, &end, 10)) && !string_starts_with(end, ": "))
                line = 0;
        script->error_place = line ? span_of_line(source, (unsigned)line) : span_of_file(source);
        script->error_is_placed = true;
        lua_pushstring(L, line ? end + 2 : message);
    }
    if (status != LUA_OK)
        lua_error(L);
    lua_call(L, 0, 1);
}

static void run_file_once(lua_State *L, const char *path) {
    const char *identity = path_identity(&script_of(L)->arena, path);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_LOADED);
    int state = lua_getfield(L, -1, identity);
    if (state == LUA_TLIGHTUSERDATA)
        fail(L, "import cycle: '%s' is already being loaded", path);
    if (state == LUA_TNIL) {
        lua_pushlightuserdata(L, L);
        lua_setfield(L, -3, identity);
        lua_pop(L, 1);
        run_file(L, path);
        if (lua_isnil(L, -1)) {
            lua_pop(L, 1);
            lua_pushboolean(L, true);
        }
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, identity);
    }
    lua_remove(L, -2);
}

static const char *callers_folder(lua_State *L) {
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame) && lua_getinfo(L, "S", &frame); level++) {
        const Source *source = source_of(script_of(L), &frame);
        if (source)
            return path_directory(&script_of(L)->arena, source->path);
    }
    return NULL;
}

static const char *module_path(const SearchPath *search, const char *name, const char *beside,
                               Arena *arena) {
    char *file = arena_printf(arena, "%s.lua", name);
    for (size_t i = 0; name[i]; i++) // so no name can climb out of the search path
        if (name[i] == '.' || name[i] == '\\')
            file[i] = '/';
    return file[0] == '/' ? NULL : search_file(search, arena, beside, "lua", file);
}

const char *script_path(const SearchPath *search, const LuaImport *import, Arena *arena) {
    const char *path = import->is_path ? import->module : NULL;
    if (!path && string_ends_with(import->module, ".lua"))
        path = search_file(search, arena, import->beside, "lua", import->module);
    return path ? path : module_path(search, import->module, import->beside, arena);
}

// `path` is NULL if the module was not found.
static void require_module(lua_State *L, const char *name, const char *path) {
    Arena *arena = &script_of(L)->arena;
    const SearchPath *search = script_of(L)->program->search;
    if (path) {
        run_file_once(L, path);
        return;
    }
    Strings known = {0};
    if (search->data)
        list_files(arena, path_join(arena, search->data, "lua"), ".lua", &known);
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < known.count; i++) {
        for (char *slash; (slash = strchr(known.items[i], '/'));)
            *slash = '.';
        suggestion_offer(&suggestion, known.items[i]);
    }
    fail(L, "cannot find the Lua module '%s'\nhint: %s", name,
         suggestion_hint(&suggestion, arena,
                         "modules are looked for beside this file, then in -I folders, LLRW_PATH "
                         "and the shipped ones"));
}

void require_import(lua_State *L, const LuaImport *import) {
    Script *script = script_of(L);
    require_module(L, import->module, script_path(script->program->search, import, &script->arena));
}

static int require(lua_State *L) {
    const char *name = check_name(L, 1), *folder = callers_folder(L);
    sandbox_charge(L, 200);
    if (word_in(name, "llrw string table math utf8 coroutine")) {
        lua_getglobal(L, name);
        return 1;
    }
    // Searching costs system calls, so what a name means in a folder is remembered.
    const char *key = lua_pushfstring(L, "%s\n%s", name, folder ? folder : "");
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_LOADED);
    if (lua_getfield(L, -1, key) == LUA_TNIL) {
        sandbox_charge(L, 2000);
        Script *script = script_of(L);
        require_module(L, name, module_path(script->program->search, name, folder, &script->arena));
        lua_pushvalue(L, -1);
        lua_setfield(L, -4, key);
    }
    return 1;
}

Strings script_platform_names(const SearchPath *search, Arena *arena) {
    Strings names = {0};
    for (size_t i = 0; i < search->folders.count; i++)
        list_files(arena, path_join(arena, search->folders.items[i], "platforms"), ".lua", &names);
    if (search->data)
        list_files(arena, path_join(arena, search->data, "lua/platforms"), ".lua", &names);
    return names;
}

static int platform_names(lua_State *L) {
    Strings names = script_platform_names(script_of(L)->program->search, scratch(L));
    lua_newtable(L);
    for (size_t i = 0; i < names.count; i++) {
        lua_pushstring(L, names.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static const char *unless_same(Arena *arena, const char *path, const char *other) {
    return path && other && string_is(path_identity(arena, path), path_identity(arena, other))
               ? NULL
               : path;
}

// load_platform(name, path of the file that extends it) gives its table and its path, or nothing.
static int load_platform(lua_State *L) {
    Script *script = script_of(L);
    Arena *arena = &script->arena;
    const SearchPath *search = script->program->search;
    const char *name = check_name(L, 1), *child = luaL_optstring(L, 2, NULL), *path = NULL;
    const char *beside = child ? path_directory(arena, child) : script->settings.platform_beside;
    if (strchr(name, '/') || string_ends_with(name, ".lua")) {
        const char *start = search_start(search);
        path = search_file(search, arena, beside ? beside : start, "lua/platforms", name);
        path = path ? path : search_file(search, arena, start, "lua/platforms", name);
    } else {
        // A user's pvc.lua may extend the shipped one.
        const char *file = arena_printf(arena, "%s.lua", name),
                   *shelved = path_join(arena, "platforms", file);
        path = unless_same(
            arena, search_file(&(SearchPath){search->folders, NULL}, arena, beside, "", file),
            child);
        path = path ? path
                    : unless_same(arena, search_file(search, arena, NULL, "lua", shelved), child);
        path = path ? path
                    : search_file(&(SearchPath){.data = search->data}, arena, NULL, "lua", shelved);
    }
    if (!path)
        return 0;
    run_file_once(L, path);
    lua_pushstring(L, path);
    return 2;
}

void push_host_script(lua_State *L, const char *name) {
    const CompiledScript *part = host_scripts;
    while (!string_is(part->name, name))
        part++;
    if (luaL_loadbufferx(L, part->code.bytes, part->code.length, "=llrw", "b") != LUA_OK)
        lua_error(L);
}

// load_part(file name) gives one of the host's own scripts, as a function.
static int load_part(lua_State *L) {
    push_host_script(L, lua_tostring(L, 1));
    return 1;
}

static void set_text(lua_State *L, const Source *source) {
    if (!source->text)
        return;
    lua_pushlstring(L, source->text, source->length);
    lua_setfield(L, -2, source->path);
}

// own_texts() gives, by path, the text of each rule file and of each script that is not shipped.
static int own_texts(lua_State *L) {
    Script *script = script_of(L);
    lua_newtable(L);
    for (size_t i = 0; i < script->program->files.count; i++)
        set_text(L, script->program->files.items[i]->source);
    for (size_t i = 0; i < script->sources.count; i++)
        if (!shipped_name(script, script->sources.items[i].source))
            set_text(L, script->sources.items[i].source);
    return 1;
}

// warn_in_file(path of a loaded script, line or nil, message, hint)
static int warn_in_file(lua_State *L) {
    Script *script = script_of(L);
    unsigned line = (unsigned)lua_tointeger(L, 2);
    Span place = NO_SPAN;
    for (size_t i = 0; i < script->sources.count; i++) {
        const Source *source = script->sources.items[i].source;
        if (string_is(source->path, lua_tostring(L, 1)))
            place = line ? span_of_line(source, line) : span_of_file(source);
    }
    report(script->program->diagnostics, SEVERITY_WARNING, place, lua_tostring(L, 4), "%s",
           lua_tostring(L, 3));
    return 0;
}

void open_loader(lua_State *L, int host_table) {
    lua_register(L, "require", require);
    lua_pushvalue(L, host_table);
    luaL_setfuncs(L,
                  (luaL_Reg[]){{"load_platform", load_platform},
                               {"platform_names", platform_names},
                               {"load_part", load_part},
                               {"own_texts", own_texts},
                               {"warn_in_file", warn_in_file},
                               {NULL, NULL}},
                  0);
    lua_pop(L, 1);
}
