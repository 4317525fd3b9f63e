#include "lsp/workspace.h"

#include "tools/test.h"

#include <fts.h>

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

RuleFiles files_holding(Query *query, const char *word, const char *also) {
    load_workspace(query, word, also);
    const Program *program = &query->session.program;
    RuleFiles files = {0};
    for (size_t i = 0; i < program->files.count; i++)
        if (holds_either(program->files.items[i]->source, word, also))
            arena_push(query->arena, &files, program->files.items[i]);
    return files;
}

bool may_change(Query *query, const char *path) {
    const SearchPath *search = &query->session.search;
    return !search_is_shipped(search, query->arena, path) ||
           search_is_shipped(search, query->arena, query->document->path);
}

static bool is_listed(const RuleFiles *files, const RuleFile *file) {
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i] == file)
            return true;
    return false;
}

// The file, and all that are loaded whenever it is run or tested.
static void add_with_dependencies(Query *query, const RuleFile *file, RuleFiles *files) {
    Program *program = &query->session.program;
    if (!file || is_listed(files, file))
        return;
    arena_push(query->arena, files, file);
    for (size_t i = 0; i < file->imports.count; i++)
        add_with_dependencies(query, file->imports.items[i], files);
    for (size_t i = 0; i < file->steps.count; i++) // those of an `include` come from its file
        for (size_t j = 0; j < program->files.count; j++)
            if (program->files.items[j]->source == file->steps.items[i]->span.source)
                add_with_dependencies(query, program->files.items[j], files);
    const char *tested = file_tested_by(query->arena, file->source->path);
    add_with_dependencies(query, tested ? program_load(program, tested) : NULL, files);
}

RuleFiles files_sharing_option(Query *query, const char *name) {
    load_workspace(query, "", NULL);
    const Program *program = &query->session.program;
    RuleFiles sharing = {0};
    arena_push(query->arena, &sharing, query->file);
    for (size_t known = 0; known < sharing.count;) {
        known = sharing.count;
        for (size_t i = 0; i < program->files.count; i++) {
            RuleFiles run = {0};
            add_with_dependencies(query, program->files.items[i], &run);
            bool shares = false;
            for (size_t j = 0; j < run.count; j++)
                shares |= is_listed(&sharing, run.items[j]) &&
                          holds_either(run.items[j]->source, name, NULL);
            for (size_t j = 0; shares && j < run.count; j++)
                if (!is_listed(&sharing, run.items[j]))
                    arena_push(query->arena, &sharing, run.items[j]);
        }
    }
    return sharing;
}
