// Starting Lua, and the calls from the engine into it.
#include "edit/globals.h"
#include "edit/signature.h"
#include "script/state.h"

#include <dlfcn.h>

bool script_is_needed(const Program *program, const ScriptSettings *settings) {
    return settings->platform || settings->options.count || program->lua_imports.count ||
           program->options.count || program->options_used.count || program->facts_used.count ||
           program->asks_uniformity;
}

static int raise_error(lua_State *L) {
    fail(L, "%s", luaL_checkstring(L, 1));
}

static int suggest(lua_State *L) {
    Suggestion suggestion = {.typed = luaL_checkstring(L, 1)};
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++) {
        suggestion_offer(&suggestion, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    lua_pushstring(L, suggestion_hint(&suggestion, scratch(L), NULL));
    return 1;
}

static int list_length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_list_length(L, 1));
    return 1;
}

static int default_attributes(lua_State *L) {
    Script *script = script_of(L);
    const char *name = luaL_checkstring(L, 1), *text = luaL_checkstring(L, 2);
    if (script->editor)
        fail(L, "llrw.default_attributes belongs at the top level of a script");
    sandbox_charge(L, 10 * (strlen(name) + strlen(text)));
    string_map_put(&script->default_attributes, slice_of(arena_strdup(&script->arena, name)),
                   arena_strdup(&script->arena, text));
    return 0;
}

static void push_host_table(lua_State *L) {
    const ScriptSettings *settings = &script_of(L)->settings;
    luaL_newlib(L, ((luaL_Reg[]){{"fail", raise_error},
                                 {"suggest", suggest},
                                 {"list_length", list_length},
                                 {NULL, NULL}}));
    lua_newtable(L);
    for (size_t i = 0; i < settings->options.count; i++) {
        lua_pushstring(L, settings->options.items[i].value);
        lua_setfield(L, -2, settings->options.items[i].key);
    }
    lua_setfield(L, -2, "settings");
    lua_pushboolean(L, settings->only_checking);
    lua_setfield(L, -2, "only_checking");
    lua_pushboolean(L, settings->shares_settings);
    lua_setfield(L, -2, "shares_settings");
    static const struct {
        const char *name;
        int metatable;
    } members[] = {{"value_methods", REGISTRY_VALUE_METATABLE},
                   {"module_methods", REGISTRY_MODULE_METATABLE}};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, members[i].metatable);
        lua_getfield(L, -1, "members");
        lua_setfield(L, -3, members[i].name);
        lua_pop(L, 1);
    }
}

static void push_position(lua_State *L, const ScriptSettings *settings) {
    if (!settings->position) {
        lua_pushnil(L);
        return;
    }
    lua_newtable(L);
    lua_pushstring(L, settings->position);
    lua_setfield(L, -2, "position");
    lua_pushstring(L, settings->pass);
    lua_setfield(L, -2, "pass");
}

enum { GARBAGE_BEFORE_COLLECTING_KIB = 1024 };

static int open_everything(lua_State *L) {
    Script *script = script_of(L);
    for (int slot = LUA_RIDX_LAST + 1; slot < REGISTRY_END; slot++) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, slot);
    }
    // A short run never needs the collector, so its first cycle waits for some garbage.
    lua_gc(L, LUA_GCSTEP, -GARBAGE_BEFORE_COLLECTING_KIB);
    script->spare = lua_newthread(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_SPARE);
    sandbox_open(L);
    open_handles(L);
    luaL_newlib(L, ((luaL_Reg[]){{"remark", lua_remark},
                                 {"warn", lua_warn},
                                 {"default_attributes", default_attributes},
                                 {NULL, NULL}}));
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_MODULE);
    lua_setfield(L, -2, "module");
    lua_pushinteger(L, ir_llvm_major());
    lua_setfield(L, -2, "llvm");
    lua_pushboolean(L, script->settings.wants_remarks);
    lua_setfield(L, -2, "wants_remarks");
    push_position(L, &script->settings);
    lua_setfield(L, -2, "host");
    lua_setglobal(L, "llrw");
    open_values(L);
    open_editing(L);
    open_cloning(L);
    open_types(L);
    open_module(L);
    open_constants(L);
    open_globals(L);
    open_metadata(L);
    open_attributes(L);
    open_analyses(L);
    open_aliasing(L);
    open_call_graph(L);
    open_pointer_uses(L);
    open_uniformity(L);
    push_host_script(L, "prelude.lua");
    push_host_table(L);
    open_loader(L, lua_gettop(L));
    open_snippets(L, lua_gettop(L));
    open_builder(L, lua_gettop(L));
    open_signatures(L, lua_gettop(L));
    open_linking(L);
    open_passes(L);
    lua_call(L, 1, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_PRELUDE);
    push_prelude_function(L, "choose_platform");
    lua_pushstring(L, script->settings.platform);
    lua_call(L, 1, 0);
    return 0;
}

static int declare_option(lua_State *L) {
    const Option *option = lua_touserdata(L, 1);
    push_prelude_function(L, "declare_option");
    lua_pushstring(L, option->name);
    push_datum(L, evaluate(&(Environment){0}, option->fallback, 0), true);
    lua_pushstring(L, option->help);
    lua_call(L, 3, 0);
    return 0;
}

static int load_import(lua_State *L) {
    require_import(L, lua_touserdata(L, 1));
    return 0;
}

static int resolve_function(lua_State *L) {
    const LuaFunction *function = lua_touserdata(L, 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_FUNCTIONS);
    push_prelude_function(L, "find_function");
    require_import(L, function->import);
    lua_pushstring(L, function->name);
    lua_pushstring(L, function->import->module);
    lua_call(L, 3, 2);
    script_of(L)->is_pure[function->index] = lua_toboolean(L, -1);
    lua_pop(L, 1);
    lua_rawseti(L, -2, (lua_Integer)function->index + 1);
    return 0;
}

static void push_setting(lua_State *L, const Term *term) {
    push_prelude_function(L, term->kind == TERM_OPTION ? "option_value" : "fact");
    push_slice(L, term->string);
    lua_call(L, 1, 1);
}

static int check_setting(lua_State *L) {
    push_setting(L, lua_touserdata(L, 1));
    return 0;
}

static int require_platform(lua_State *L) {
    push_prelude_function(L, "require_platform");
    lua_call(L, 0, 0);
    return 0;
}

static int finish_loading(lua_State *L) {
    push_prelude_function(L, "finish_loading");
    lua_pushboolean(L, script_of(L)->program->asks_uniformity);
    lua_call(L, 1, 0);
    return 0;
}

static bool enter(Script *script, lua_CFunction function, const void *argument, Span span) {
    lua_pushcfunction(script->L, function);
    lua_pushlightuserdata(script->L, (void *)argument);
    return protected_call(script, 1, 0, span);
}

static bool load_program(Script *script) {
    const Program *program = script->program;
    if (!enter(script, open_everything, NULL, NO_SPAN))
        return false;
    bool ok = true;
    for (size_t i = 0; i < program->options.count; i++)
        ok &= enter(script, declare_option, &program->options.items[i],
                    program->options.items[i].span);
    for (size_t i = 0; ok && i < program->lua_imports.count; i++)
        ok = enter(script, load_import, program->lua_imports.items[i],
                   program->lua_imports.items[i]->span);
    if (!ok)
        return false;
    for (size_t i = 0; i < program->lua_functions.count; i++)
        ok &= enter(script, resolve_function, program->lua_functions.items[i],
                    program->lua_functions.items[i]->span);
    for (size_t i = 0; i < program->options_used.count; i++)
        ok &= enter(script, check_setting, program->options_used.items[i],
                    program->options_used.items[i]->span);
    if (program->facts_used.count)
        ok &= enter(script, require_platform, NULL, program->facts_used.items[0]->span);
    return ok && enter(script, finish_loading, NULL, NO_SPAN);
}

typedef struct Request {
    Environment *environment;
    const Term *term;
    const Datum *arguments;
    Datum result;
} Request;

static bool is_constant_term(const Rule *rule, const Term *term) {
    return term->kind != TERM_VARIABLE || rule->variables.items[term->slot].sort == SORT_CONSTANT;
}

static int call_function(lua_State *L) {
    Request *request = lua_touserdata(L, 1);
    const Term *call = request->term;
    luaL_checkstack(L, (int)call->count + 8, "too many arguments");
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_FUNCTIONS);
    lua_rawgeti(L, -1, (lua_Integer)call->lua->index + 1);
    for (size_t i = 0; i < call->count; i++)
        push_datum(L, request->arguments[i],
                   is_constant_term(request->environment->rule, call->parts[i]));
    lua_call(L, (int)call->count, 1);
    request->result = to_datum(L, -1, request->environment->arena);
    return 0;
}

static int read_setting(lua_State *L) {
    Request *request = lua_touserdata(L, 1);
    push_setting(L, request->term);
    request->result = to_datum(L, -1, &script_of(L)->arena);
    return 0;
}

// Runs Lua on behalf of a rule, during which it may read the IR but not change it.
static Datum call_for_rule(Script *script, lua_CFunction function, Request request) {
    Environment *environment = request.environment;
    if (environment->failed)
        return UNDEFINED;
    bool from_script = environment == &script->matcher.environment, was_in_guard = script->in_guard;
    if (!from_script) {
        script->label = environment->rule->group->name;
        script->root = environment->root;
    }
    script->in_guard = true;
    environment->failed =
        !enter(script, function, &request, from_script ? NO_SPAN : request.term->span);
    script->in_guard = was_in_guard;
    script->epoch += !from_script;
    return environment->failed ? UNDEFINED : request.result;
}

enum { MOST_REMEMBERED_ARGUMENTS = 4, REMEMBERED_ANSWERS = 256 };

typedef struct Answer {
    const LuaFunction *function;
    uint64_t key[MOST_REMEMBERED_ARGUMENTS][2];
    Datum result;
} Answer;

// The cache of pure functions is keyed only by what rules can neither change nor free.
static bool make_key(Datum argument, uint64_t key[2]) {
    key[0] = argument.kind;
    if (argument.kind == DATUM_NUMBER || argument.kind == DATUM_INTEGER) {
        key[0] |= (uint64_t)argument.bits.width << 8;
        key[1] = argument.bits.word;
        return argument.bits.width <= 64;
    }
    key[1] = argument.kind == DATUM_BOOLEAN ? argument.boolean
             : argument.kind == DATUM_NIL   ? 0
                                            : (uintptr_t)argument.value;
    return argument.kind <= DATUM_BOOLEAN || argument.kind == DATUM_TYPE ||
           (argument.kind == DATUM_VALUE && ir_is_constant(argument.value));
}

// The slot of the cache for this call of a pure function; NULL if it cannot be cached.
static Answer *find_answer(Script *script, const Term *call, const Datum *arguments,
                           Answer *wanted) {
    if (!script->is_pure[call->lua->index] || call->count > MOST_REMEMBERED_ARGUMENTS)
        return NULL;
    uint64_t hash = call->lua->index;
    for (size_t i = 0; i < call->count; i++) {
        if (!make_key(arguments[i], wanted->key[i]))
            return NULL;
        hash = hash * 1000003 + wanted->key[i][1];
    }
    if (!script->answers)
        script->answers = mem_zeroed(REMEMBERED_ANSWERS, sizeof(Answer));
    return &script->answers[hash_word(hash) % REMEMBERED_ANSWERS];
}

static Datum host_call(void *self, Environment *environment, const Term *call, Datum *arguments) {
    Answer wanted = {call->lua}, *known = find_answer(self, call, arguments, &wanted);
    if (known && known->function == call->lua &&
        memcmp(known->key, wanted.key, sizeof wanted.key) == 0)
        return known->result;
    wanted.result =
        call_for_rule(self, call_function, (Request){environment, call, arguments, UNDEFINED});
    if (known && wanted.result.kind && wanted.result.kind <= DATUM_REAL)
        *known = wanted;
    return wanted.result;
}

static Datum host_setting(void *self, Environment *environment, const Term *term) {
    Script *script = self;
    Datum *known = map_get(&script->settings_seen, term);
    if (!known) {
        known = ARENA_NEW(&script->arena, Datum);
        *known = call_for_rule(script, read_setting, (Request){environment, term, NULL, UNDEFINED});
        map_put(&script->settings_seen, term, known);
    }
    return *known;
}

static int ask_uniformity(lua_State *L) {
    Request *request = lua_touserdata(L, 1);
    request->result = datum_boolean(value_is_uniform(L, request->arguments[0].value, 2));
    return 0;
}

static Datum host_is_uniform(void *self, Environment *environment, const Term *call,
                             IrValue value) {
    Datum argument = datum_value(value);
    return call_for_rule(self, ask_uniformity, (Request){environment, call, &argument, UNDEFINED});
}

// Rules only ever see whole functions. A script's pattern may meet one that is half edited.
static bool host_can_analyse(void *self, Environment *environment, IrValue value) {
    Script *script = self;
    if (environment != &script->matcher.environment || !ir_opcode(value))
        return true;
    IrValue function = ir_function_of(value);
    bool can = function && analyses_can_run(&script->editor->analyses, function);
    script->analysis_was_refused |= !can;
    return can;
}

void script_list_files(const Script *script, Arena *arena, Strings *files) {
    for (size_t i = 0; i < script->sources.count; i++)
        if (!strings_contain(files, script->sources.items[i].source->path))
            arena_push(arena, files, arena_strdup(arena, script->sources.items[i].source->path));
}

// A host that exports another Lua takes over the functions that the two have in common.
static bool check_lua_is_ours(Diagnostics *diagnostics) {
    Dl_info common, recent;
    if (!dladdr((void *)lua_newstate, &common) || !dladdr((void *)lua_newuserdatauv, &recent) ||
        common.dli_fbase == recent.dli_fbase)
        return true;
    report_error(diagnostics, NO_SPAN,
                 "scripts cannot run in a program that exports another Lua, as '%s' does",
                 common.dli_fname);
    return false;
}

Script *script_new(const Program *program, const ScriptSettings *settings, Arena *arena,
                   Strings *files) {
    if (settings->position && !check_lua_is_ours(program->diagnostics))
        return NULL;
    Script *script = mem_zeroed(1, sizeof *script);
    script->program = program;
    script->settings = *settings;
    script->is_pure = ARENA_ARRAY(&script->arena, bool, program->lua_functions.count);
    script->host = (Host){script, host_call, host_setting, host_is_uniform, host_can_analyse};
    script->L = sandbox_new(script);
    if (!script->L)
        report_error(program->diagnostics, NO_SPAN, "Lua cannot start in %zu MiB",
                     settings->memory_mib);
    bool ok = script->L && load_program(script);
    if (files)
        script_list_files(script, arena, files);
    if (ok)
        return script;
    script_free(script);
    return NULL;
}

void script_free(Script *script) {
    if (!script)
        return;
    while (script->watches.count)
        ir_end_watch(vec_pop(&script->watches));
    vec_free(&script->watches);
    pool_free(&script->pool); // in place of lua_close: scripts have no finalizers to run
    matcher_free(&script->matcher);
    program_free(&script->snippets);
    diagnostics_forget(&script->snippet_diagnostics);
    text_free(&script->snippet_error);
    for (size_t i = 0; i < COUNT_OF(script->compiled); i++)
        string_map_free(&script->compiled[i]);
    string_map_free(&script->default_attributes);
    map_free(&script->settings_seen);
    map_free(&script->call_kinds);
    free(script->answers);
    arena_free(&script->arena);
    arena_free(&script->scratch);
    free(script);
}

void script_begin(Script *script, Editor *editor) {
    script->editor = editor;
    script->warnings = 0;
    editor->listener = script;
    editor->default_attributes = &script->default_attributes;
    matcher_init(&script->matcher, &script->snippets, editor->module, &editor->analyses,
                 &script->host);
}

const Host *script_host(Script *script) {
    return &script->host;
}

static int run_step(lua_State *L) {
    const LuaFunction *function = lua_touserdata(L, 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_FUNCTIONS);
    lua_rawgeti(L, -1, (lua_Integer)function->index + 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_MODULE);
    lua_call(L, 1, 0);
    sandbox_charge(L, 0);
    fail_on(L, edit_check_signatures_finished(script_of(L)->editor));
    return 0;
}

static bool check_early_linkages(Script *script, const Step *step) {
    while (script->early_linkages.count) {
        EarlyLinkage early = vec_pop(&script->early_linkages);
        const char *problem = ir_global_module(early.global)
                                  ? edit_check_linkage(script->editor, early.global)
                                  : NULL;
        if (problem) {
            report_error(script->program->diagnostics, early.line.source ? early.line : step->span,
                         "%s", problem);
            return false;
        }
    }
    return true;
}

bool script_run(Script *script, const Step *step) {
    script->label = step->label;
    script->root = NULL;
    bool ok =
        enter(script, run_step, step->function, step->span) && check_early_linkages(script, step);
    vec_free(&script->early_linkages);
    vec_free(&script->remakes);
    map_free(&script->remake_of);
    script->epoch++;
    free(script->answers);
    script->answers = NULL;
    return ok && !script->matcher.environment.failed;
}

typedef struct Description {
    Arena *arena;
    ScriptInfo info;
} Description;

static const char *string_field(lua_State *L, const char *name, Arena *arena) {
    lua_getfield(L, -1, name);
    const char *text = arena_strdup(arena, lua_isstring(L, -1) ? lua_tostring(L, -1) : "");
    lua_pop(L, 1);
    return text;
}

static int describe(lua_State *L) {
    Description *description = lua_touserdata(L, 1);
    Arena *arena = description->arena;
    push_prelude_function(L, "describe");
    lua_call(L, 0, 2);
    description->info.needs_platform = lua_toboolean(L, -1);
    lua_pop(L, 1);
    description->info.platform_summary = string_field(L, "platform", arena);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        OptionInfo option = {string_field(L, "name", arena), string_field(L, "type", arena),
                             string_field(L, "default", arena), string_field(L, "help", arena)};
        arena_push(arena, &description->info.options, option);
        lua_pop(L, 1);
    }
    return 0;
}

ScriptInfo script_describe(Script *script, Arena *arena) {
    Description description = {.arena = arena};
    enter(script, describe, &description, NO_SPAN);
    return description.info;
}

bool script_has_option(Script *script, const char *name, Suggestion *nearest) {
    ScriptInfo info = script_describe(script, &script->arena);
    for (size_t i = 0; i < info.options.count; i++) {
        if (string_is(info.options.items[i].name, name))
            return true;
        suggestion_offer(nearest, info.options.items[i].name);
    }
    return false;
}
