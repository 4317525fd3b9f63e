// Every mention of one thing: in the open files, their imports, and the workspace.
#include "lsp/names.h"
#include "lsp/workspace.h"
#include "script/exports.h"

// The same for all mentions of one thing, in one query.
static const char *identity_of(Query *query, const Index *index, const Mention *mention) {
    Arena *arena = query->arena;
    if (mention->kind == NAME_VARIABLE)
        return arena_printf(arena, "%p", (const void *)mention->scope);
    if (mention->kind == NAME_OPTION) // the choice of files tells them apart
        return "";
    if (mention->kind == NAME_LUA_FUNCTION) {
        const LuaImport *import = lua_import_for(index->file, mention->name);
        const char *path = import ? script_path(&query->session.search, import, arena) : NULL;
        return path ? path_identity(arena, path) : "";
    }
    Span definition = definition_of(query, index, mention);
    return definition.source
               ? arena_printf(arena, "%s %u", path_identity(arena, definition.source->path),
                              definition.begin)
               : "";
}

// A script may have another alias in each file.
static const char *own_name(const Mention *mention) {
    return mention->kind == NAME_LUA_FUNCTION ? strchr(mention->name, '.') + 1 : mention->name;
}

static void add_matches(Query *query, const Index *index, const Mention *wanted,
                        const char *identity, References *found) {
    arena_push(query->arena, &found->files, index);
    for (size_t i = 0; i < index->mentions.count; i++) {
        const Mention *mention = &index->mentions.items[i];
        if (mention->kind == wanted->kind && string_is(own_name(mention), own_name(wanted)) &&
            string_is(identity_of(query, index, mention), identity))
            arena_push(query->arena, &found->mentions, mention);
    }
}

References find_references(Query *query, const Index *index, const Mention *mention,
                           const char *also) {
    References found = {0};
    const char *identity = identity_of(query, index, mention), *word = own_name(mention);
    add_matches(query, index, mention, identity, &found);
    if (mention->kind == NAME_VARIABLE || mention->kind == NAME_ALIAS || mention->kind == NAME_TEST)
        return found;
    RuleFiles files = mention->kind == NAME_OPTION ? files_sharing_option(query, word)
                                                   : files_holding(query, word, also);
    for (size_t i = 0; i < files.count; i++)
        if (files.items[i] != index->file && files.items[i]->syntax)
            add_matches(query, index_file(query, files.items[i]), mention, identity, &found);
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
