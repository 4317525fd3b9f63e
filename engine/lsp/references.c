// Every mention of one thing: in the open files, their imports, and the workspace.
#include "lsp/names.h"
#include "script/exports.h"

#include <fts.h>

// The same for all mentions of one thing, in one query.
static const char *identity_of(Query *query, const Index *index, const Mention *mention) {
    Arena *arena = query->arena;
    if (mention->kind == NAME_VARIABLE)
        return arena_printf(arena, "%p", (const void *)mention->scope);
    if (mention->kind == NAME_LUA_FUNCTION) {
        const LuaImport *import = import_for(index->file, mention->name);
        const char *path = import ? script_path(&query->session.search, import, arena) : NULL;
        return path ? path_identity(arena, path) : "";
    }
    Span definition = definition_of(query, index, mention);
    return definition.source
               ? arena_printf(arena, "%s %u", path_identity(arena, definition.source->path),
                              definition.begin)
               : "";
}

static void add_matches(Query *query, const Index *index, const Mention *wanted,
                        const char *identity, References *found) {
    arena_push(query->arena, &found->files, index);
    for (size_t i = 0; i < index->mentions.count; i++) {
        const Mention *mention = &index->mentions.items[i];
        if (mention->kind == wanted->kind &&
            slice_equal(span_text(mention->span), span_text(wanted->span)) &&
            string_is(identity_of(query, index, mention), identity))
            arena_push(query->arena, &found->mentions, mention);
    }
}

static bool holds_either(const Source *source, const char *word, const char *also) {
    return source && source->text &&
           (strstr(source->text, word) || (also && strstr(source->text, also)));
}

// Hidden folders and those behind links are left out.
static void load_folder(Query *query, const char *folder, bool is_deep, const char *word,
                        const char *also) {
    FTS *walk = fts_open((char *[]){(char *)folder, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, NULL);
    Arena texts = {0};
    for (FTSENT *entry; walk && (entry = fts_read(walk)); arena_reset(&texts)) {
        if (entry->fts_info == FTS_D && entry->fts_level && (!is_deep || entry->fts_name[0] == '.'))
            fts_set(walk, entry, FTS_SKIP);
        else if (string_ends_with(entry->fts_name, ".llrw") && path_is_regular(entry->fts_path) &&
                 holds_either(source_load(&texts, entry->fts_path, NO_SPAN, &(Diagnostics){0}),
                              word, also))
            program_load(&query->session.program, arena_strdup(query->arena, entry->fts_path));
    }
    arena_free(&texts);
    if (walk)
        fts_close(walk);
}

static void load_workspace(Query *query, const char *word, const char *also) {
    const Server *server = query->server;
    for (size_t i = 0; i < server->documents.count; i++)
        program_load(&query->session.program, server->documents.items[i]->path);
    load_folder(query, path_directory(query->arena, query->document->path), false, word, also);
    const char *uri;
    json_t *unused;
    json_object_foreach (server->folders, uri, unused)
        load_folder(query, path_of_uri(query->arena, uri), true, word, also);
}

static bool is_below(const char *path, const char *folder) {
    char *real = realpath(path, NULL), *top = realpath(folder, NULL);
    bool is = real && top && string_starts_with(real, top) && real[strlen(top)] == '/';
    free(real);
    free(top);
    return is;
}

// Only what is installed is outside it, unless that is the very thing being worked on.
bool is_in_workspace(Query *query, const char *path) {
    const char *shipped = path_join(query->arena, query->session.search.data, "rules");
    return !is_below(path, shipped) || is_below(query->document->path, shipped);
}

References find_references(Query *query, const Index *index, const Mention *mention,
                           const char *also) {
    References found = {0};
    const char *identity = identity_of(query, index, mention),
               *word = arena_strndup(query->arena, span_text(mention->span).bytes,
                                     span_text(mention->span).length);
    add_matches(query, index, mention, identity, &found);
    if (mention->kind == NAME_VARIABLE || mention->kind == NAME_ALIAS || mention->kind == NAME_TEST)
        return found;
    load_workspace(query, word, also);
    const Program *program = &query->session.program;
    for (size_t i = 0; i < program->files.count; i++) {
        const RuleFile *file = program->files.items[i];
        if (file != index->file && file->syntax && holds_either(file->source, word, also))
            add_matches(query, index_file(query, file), mention, identity, &found);
    }
    return found;
}

json_t *answer_references(Query *query) {
    const Index *index = index_file(query, query->file);
    const Mention *mention = mention_at(index, query->offset);
    if (!mention)
        return NULL;
    References found = find_references(query, index, mention, NULL);
    Span definition =
        mention->kind == NAME_LUA_FUNCTION ? NO_SPAN : definition_of(query, index, mention);
    bool skips_definition = json_is_false(member(query->params, "context.includeDeclaration"));
    json_t *locations = json_array();
    for (size_t i = 0; i < found.mentions.count; i++) {
        Span span = found.mentions.items[i]->span;
        if (!skips_definition || span.source != definition.source || span.begin != definition.begin)
            json_array_append_new(locations, location_of(query, span));
    }
    return locations;
}

json_t *answer_highlights(Query *query) {
    const Index *index = index_file(query, query->file);
    const Mention *mention = mention_at(index, query->offset);
    References found = {0};
    if (mention)
        add_matches(query, index, mention, identity_of(query, index, mention), &found);
    json_t *highlights = json_array();
    for (size_t i = 0; i < found.mentions.count; i++)
        json_array_append_new(
            highlights,
            json_pack("{so}", "range", range_of(&query->locator, found.mentions.items[i]->span)));
    return highlights;
}
