// Finds rule files by name, and reads each once: from memory if it has an overlay, else from disk.
#include "sema/stages.h"
#include "support/limits.h"

#include <strings.h>

RuleFile *program_scratch_file(Program *program, const Source *source) {
    RuleFile *file = ARENA_NEW(&program->arena, RuleFile);
    file->source = source;
    file->name = source->path;
    arena_push(&program->arena, &program->files, file);
    return file;
}

// The same for each spelling of a path. A file that was never saved is known by its folder.
static Slice identity_of(Arena *arena, const char *path) {
    if (path_is_file(path))
        return slice_of(path_identity(arena, path));
    return slice_of(arena_printf(arena, "%s/%s", path_identity(arena, path_directory(arena, path)),
                                 path_base_name(path)));
}

void program_overlay(Program *program, const char *path, Slice text) {
    Text copy = {0};
    text_append(&copy, text.bytes, text.length);
    text_normalize_newlines(&copy);
    string_map_put(&program->overlays, identity_of(&program->arena, path),
                   source_from_text(&program->arena, path, text_slice(&copy)));
    text_free(&copy);
}

static const Source *overlay_of(Program *program, const char *path) {
    return program->overlays.count
               ? string_map_get(&program->overlays, identity_of(&program->arena, path))
               : NULL;
}

static const Source *read_source(Program *program, const char *path, Span wanted_at) {
    const Source *overlay = overlay_of(program, path);
    if (!overlay)
        return source_load(&program->arena, path, wanted_at, program->diagnostics);
    Source *source = arena_copy(&program->arena, overlay, sizeof *overlay);
    source->path = path;
    return source;
}

// A script is a file with one step, which calls the function that it returns.
static RuleFile *load_script(Program *program, const char *path) {
    Source *source = ARENA_NEW(&program->arena, Source);
    source->path = path;
    RuleFile *file = program_scratch_file(program, source);
    // So that --only and --skip take the path as the user spells it.
    const char *start = path_join(&program->arena, search_start(program->search), "");
    const char *label = string_starts_with(path, start) ? path + strlen(start) : path;
    file->name = label;
    Span span = span_of_file(source);
    add_lua_import(program, file,
                   (LuaImport){path, "script", path_directory(&program->arena, path), true, span});
    add_step(program, file,
             (Step){STEP_RUN, .function = lower_lua_function(program, file, "script", span),
                    .label = label, .span = span});
    return file;
}

static bool exists(Program *program, const char *path) {
    return path_is_file(path) || overlay_of(program, path);
}

const char *program_find_rules(Program *program, const char *name, const char *beside) {
    static const char *const extensions[] = {".llrw", ".lua", ""};
    Arena *arena = &program->arena;
    const char *as_given = path_join(arena, search_start(program->search), name);
    if (!beside && exists(program, as_given))
        return as_given;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        Strings paths = {0};
        search_candidates(program->search, arena, beside, "rules",
                          arena_printf(arena, "%s%s", name, extensions[i]), &paths);
        for (size_t j = 0; j < paths.count; j++)
            if (exists(program, paths.items[j]))
                return paths.items[j];
    }
    const char *with_extension = arena_printf(arena, "%s.llrw", as_given);
    return !beside && exists(program, with_extension) ? with_extension : NULL;
}

static void report_missing(Program *program, const char *name, Span wanted_at) {
    Strings shipped = {0};
    if (program->search->data)
        list_files(&program->arena, path_join(&program->arena, program->search->data, "rules"),
                   ".llrw", &shipped);
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < shipped.count; i++)
        suggestion_offer(&suggestion, shipped.items[i]);
    report(program->diagnostics, SEVERITY_ERROR, wanted_at,
           suggestion_hint(&suggestion, &program->arena,
                           "'llrw list' shows the shipped sets; -I adds a folder to search"),
           "cannot find the rules '%s'", name);
}

const RuleFile *load_file(Program *program, const char *name, const char *beside, Span wanted_at) {
    const char *path = program_find_rules(program, name, beside);
    if (!path) {
        report_missing(program, name, wanted_at);
        return NULL;
    }
    Slice identity = identity_of(&program->arena, path);
    RuleFile *file = string_map_get(&program->files_by_identity, identity);
    if (file && file->is_loading) {
        report_error(program->diagnostics, wanted_at, "import cycle: '%s' is already being loaded",
                     path);
        return NULL;
    }
    if (file)
        return file;
    const char *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".lua") == 0)
        return load_script(program, path);
    if (program->depth >= LIMIT_NESTING) {
        report_error(program->diagnostics, wanted_at, "imports nest deeper than the limit of %d",
                     LIMIT_NESTING);
        return NULL;
    }
    const Source *source = read_source(program, path, wanted_at);
    if (!source)
        return NULL;
    file = program_scratch_file(program, source);
    file->name = arena_strdup(&program->arena, name);
    string_map_put(&program->files_by_identity, identity, file);
    program->depth++;
    compile_file(program, file);
    program->depth--;
    return file;
}

const RuleFile *load_import(Unit *unit, const Node *name) {
    return load_file(unit->program, name->text,
                     path_directory(unit->arena, unit->file->source->path), node_name(name));
}
