#include "rewrite/session.h"

#include "edit/link.h"
#include "edit/passes.h"
#include "ir/module.h"
#include "support/limits.h"

void session_init(Session *session, Diagnostics *diagnostics) {
    *session = (Session){.diagnostics = diagnostics,
                         .program = {.search = &session->search, .diagnostics = diagnostics},
                         .scripting = {.memory_mib = DEFAULT_LUA_MIB,
                                       .instructions = DEFAULT_LUA_INSTRUCTIONS,
                                       .warner = &session->warner},
                         .settings = {.fuel = UNLIMITED_FUEL},
                         .passes = {ir_run_passes_in_program, ""}};
}

static void drop_plan(Session *session) {
    for (size_t i = 0; i < session->plan.count; i++)
        tree_free(session->plan.items[i].tree);
    session->plan.count = 0;
    script_free(session->script);
    session->script = NULL;
}

void session_free(Session *session) {
    drop_plan(session);
    program_free(&session->program);
    source_cache_free(&session->script_sources);
    warner_free(&session->warner);
    arena_free(&session->arena);
}

void session_set_up(Session *session, const Setup *setup) {
    for (size_t i = 0; i < setup->folders.count; i++)
        arena_push(&session->arena, &session->search.folders, setup->folders.items[i]);
    for (size_t i = 0; i < setup->defines.count; i++)
        session_define(session, setup->defines.items[i]);
    session->search.start = setup->start;
    ScriptSettings *scripting = &session->scripting;
    scripting->platform = setup->platform;
    if (setup->lua_memory)
        scripting->memory_mib =
            setup->lua_memory < SIZE_MAX >> 21 ? setup->lua_memory : SIZE_MAX >> 21;
    if (setup->lua_instructions)
        scripting->instructions = setup->lua_instructions;
    session->settings = (RunSettings){setup->fuel, setup->max_rewrites, setup->only,
                                      setup->skip, setup->keep_dead,    setup->no_verify};
}

void session_find_data(Session *session, const char *prefix) {
    Arena *arena = &session->arena;
    const char *folders = getenv("LLRW_PATH");
    for (size_t length; folders && *folders; folders += length + (folders[length] == ':'))
        if ((length = strcspn(folders, ":")))
            arena_push(arena, &session->search.folders, arena_strndup(arena, folders, length));
    session->search.data = path_join(arena, prefix, "share/llrw");
    session->passes.program =
        arena_printf(arena, "%s/lib/llrw/llrw-passes-%d", prefix, ir_llvm_major());
}

void session_define(Session *session, const char *setting) {
    Arena *arena = &session->arena;
    size_t length = strcspn(setting, "=");
    Setting parsed = {arena_strndup(arena, setting, length),
                      setting[length] ? arena_strdup(arena, setting + length + 1) : "1", NO_SPAN};
    arena_push(arena, &session->scripting.options, parsed);
}

bool session_load(Session *session, const char *name) {
    size_t errors = session->diagnostics->errors;
    const RuleFile *file = program_load(&session->program, name);
    if (file)
        arena_push(&session->arena, &session->selected, file);
    return session->diagnostics->errors == errors;
}

bool session_load_text(Session *session, const char *path, Slice text) {
    size_t errors = session->diagnostics->errors;
    Text bytes = {0};
    text_append(&bytes, text.bytes, text.length);
    const Source *source =
        source_decode(&session->program.arena, path, &bytes, NO_SPAN, session->diagnostics);
    text_free(&bytes);
    if (source) {
        const RuleFile *file = program_load_source(&session->program, source);
        arena_push(&session->arena, &session->selected, file);
        arena_push(&session->arena, &session->from_memory, file);
    }
    return session->diagnostics->errors == errors;
}

// The commas inside a family member's brackets, as in `unit[mul, 1]`, separate nothing.
void split_rule_names(Arena *arena, const char *list, Strings *names) {
    for (size_t i = 0, start = 0, depth = 0, length = strlen(list); start <= length; i++) {
        depth += (list[i] == '[') - (list[i] == ']' && depth);
        if (!list[i] || (list[i] == ',' && !depth)) {
            arena_push(arena, names, arena_strndup(arena, list + start, i - start));
            start = i + 1;
        }
    }
}

static bool is_named(const Strings *globs, const char *name, const char *label) {
    for (size_t i = 0; i < globs->count; i++)
        if (glob_matches(slice_of(globs->items[i]), slice_of(name)) ||
            string_is(globs->items[i], label))
            return true;
    return false;
}

static bool is_chosen(const RunSettings *settings, const char *name, const char *label) {
    return (!settings->only.count || is_named(&settings->only, name, label)) &&
           !is_named(&settings->skip, name, label);
}

bool session_uses(const Session *session, const RuleGroup *group) {
    return is_chosen(&session->settings, group->name, group->label);
}

// Scripts and passes are chosen by the name of their file.
static bool has_steps_without_rules(const RuleFile *file) {
    for (size_t i = 0; i < file->steps.count; i++)
        if (file->steps.items[i]->kind == STEP_PASSES)
            return true;
    return file->lua_imports.count;
}

static bool has_rule(const Program *program, const char *glob, Suggestion *suggestion) {
    Strings one = {&glob, 1, 1};
    bool found = false;
    for (size_t i = 0; i < program->groups.count; i++) {
        found |= is_named(&one, program->groups.items[i]->name, program->groups.items[i]->label);
        suggestion_offer(suggestion, program->groups.items[i]->name);
    }
    for (size_t i = 0; i < program->files.count; i++)
        found |= has_steps_without_rules(program->files.items[i]) &&
                 is_named(&one, program->files.items[i]->name, "");
    return found;
}

static bool check_names(Session *sessions, size_t count, const Strings *globs) {
    bool ok = true;
    for (size_t i = 0; i < globs->count; i++) {
        Suggestion suggestion = {.typed = globs->items[i]};
        bool found = false;
        for (size_t j = 0; j < count; j++)
            found |= has_rule(&sessions[j].program, globs->items[i], &suggestion);
        if (!found)
            report(sessions->diagnostics, SEVERITY_ERROR, NO_SPAN,
                   suggestion_hint(&suggestion, &sessions->arena, NULL), "there is no rule '%s'",
                   globs->items[i]);
        ok &= found;
    }
    return ok;
}

static bool check_selection(Session *sessions, size_t count) {
    return check_names(sessions, count, &sessions->settings.only) &&
           check_names(sessions, count, &sessions->settings.skip);
}

static bool check_option(Session *sessions, size_t count, const char *key) {
    Suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < count; i++)
        if (script_has_option(sessions[i].script, key, &suggestion))
            return true;
    report(sessions->diagnostics, SEVERITY_ERROR, NO_SPAN,
           suggestion_hint(&suggestion, &sessions->arena, "'llrw list RULES' shows their options"),
           "unknown option '%s'", key);
    return false;
}

bool sessions_check_shared(Session *sessions, size_t count) {
    bool ok = !count || check_selection(sessions, count);
    for (size_t i = 0; count && i < sessions->scripting.options.count; i++)
        ok &= check_option(sessions, count, sessions->scripting.options.items[i].key);
    return ok;
}

static void plan_step(Session *session, const Step *step) {
    PlannedStep planned = {step, {0}, NULL};
    for (size_t i = 0; i < step->rules.count; i++)
        if (session_uses(session, step->rules.items[i]->group))
            arena_push(&session->arena, &planned.rules, step->rules.items[i]);
    if (planned.rules.count)
        planned.tree = tree_build(&planned.rules);
    if (planned.rules.count || (step->label && is_chosen(&session->settings, step->label, "")))
        arena_push(&session->arena, &session->plan, planned);
}

static bool start_script(Session *session) {
    if (session->script || !script_is_needed(&session->program, &session->scripting))
        return true;
    session->script =
        script_new(&session->program, &session->scripting, &session->arena, &session->scripts_read);
    return session->script != NULL;
}

bool session_prepare(Session *session) {
    drop_plan(session);
    if (!session->scripting.shares_settings && !check_selection(session, 1))
        return false;
    for (size_t i = 0; i < session->selected.count; i++)
        for (size_t j = 0; j < session->selected.items[i]->steps.count; j++)
            plan_step(session, session->selected.items[i]->steps.items[j]);
    return start_script(session);
}

static bool check_libraries(Session *session, bool imports_too) {
    const Libraries *libraries = &session->program.libraries;
    bool ok = true;
    for (size_t i = 0; i < libraries->count; i++)
        if (imports_too || libraries->items[i]->kind == LIBRARY_IN_RULES)
            ok &= check_library(&session->program, libraries->items[i]);
    return ok;
}

bool session_check_ir(Session *session) {
    bool ok = check_libraries(session, true);
    PointerMap checked = {0};
    for (size_t i = 0; i < session->plan.count; i++) {
        const Step *step = session->plan.items[i].step;
        if (step->kind == STEP_PASSES && map_add(&checked, step))
            ok &=
                check_pipeline(&session->passes, step->pipeline, step->span, session->diagnostics);
    }
    map_free(&checked);
    return ok;
}

RuleGroups session_planned_rules(const Session *session, Arena *arena) {
    size_t count = session->program.groups.count;
    RuleGroups planned = {ARENA_ARRAY(arena, const RuleGroup *, count + 1), 0, count + 1};
    for (size_t i = 0; i < session->plan.count; i++) {
        const Rules *rules = &session->plan.items[i].rules;
        for (size_t j = 0; j < rules->count; j++)
            planned.items[rules->items[j]->group->index] = rules->items[j]->group;
    }
    for (size_t i = 0; i < count; i++)
        if (planned.items[i])
            planned.items[planned.count++] = planned.items[i];
    return planned;
}

static IrValue chain_start(void *analyses, IrValue value, const IrOpcodeSet *opcodes) {
    return analyses_chain_start(analyses, value, opcodes);
}

bool session_begin_module(Session *session, IrModule module, Editor *editor, Matcher *matcher) {
    // A mistake in a rule file is an error even if no rule fires.
    if (!check_libraries(session, false) || !start_script(session))
        return false;
    Script *script = session->script;
    *editor = (Editor){.module = module,
                       .program = &session->program,
                       .passes = &session->passes,
                       .needs = session->settings.needs,
                       .keep_dead = session->settings.keep_dead};
    if (script)
        script_begin(script, editor);
    matcher_init(matcher, &session->program, module, &editor->analyses,
                 script ? script_host(script) : NULL);
    session->queries = (QueryCache){.revision = &editor->revision,
                                    .needs = editor->needs,
                                    .analyses = &editor->analyses,
                                    .chain_start = chain_start};
    matcher->environment.cache = &session->queries;
    return true;
}

void session_end_module(Session *session, Editor *editor, Matcher *matcher) {
    matcher_free(matcher);
    if (session->script) // it may have required more files
        script_list_files(session->script, &session->arena, &session->scripts_read);
    script_free(session->script);
    session->script = NULL;
    editor_free(editor);
    warner_end_run(&session->warner);
}

static bool is_from_memory(const Session *session, const RuleFile *file) {
    for (size_t i = 0; i < session->from_memory.count; i++)
        if (session->from_memory.items[i] == file)
            return true;
    return false;
}

static void add_once(Arena *arena, Strings *paths, const char *path) {
    if (!strings_contain(paths, path))
        arena_push(arena, paths, path);
}

Strings session_files(Session *session) {
    Strings paths = {0};
    for (size_t i = 0; i < session->program.files.count; i++) {
        const RuleFile *file = session->program.files.items[i];
        if (!is_from_memory(session, file))
            add_once(&session->arena, &paths, file->source->path);
    }
    for (size_t i = 0; i < session->program.ir_files.count; i++)
        add_once(&session->arena, &paths, session->program.ir_files.items[i]);
    for (size_t i = 0; i < session->scripts_read.count; i++)
        add_once(&session->arena, &paths, session->scripts_read.items[i]);
    return paths;
}
