// From a mention to what it stands for.
#include "lsp/names.h"
#include "script/exports.h"
#include "tools/test.h"

typedef struct Search {
    Query *query;
    NodeKind kind;
    const char *name;
    PointerMap seen;
    Declarations found;
} Search;

static void search_list(Search *search, const Node *list) {
    EACH_CHILD (node, list) {
        if (node->kind == NODE_FAMILY)
            search_list(search, node->last);
        if (node->kind != search->kind)
            continue;
        Span name = node_name(node);
        name.end -= node->kind == NODE_PATTERN;
        if (!search->name || slice_equal(span_text(name), slice_of(search->name)))
            arena_push(search->query->arena, &search->found, (Declared){node, name});
    }
}

static void search_imports(Search *search, const RuleFile *file) {
    if (!file || !file->syntax || !map_add(&search->seen, file))
        return;
    search_list(search, file->syntax);
    for (size_t i = 0; i < file->imports.count; i++)
        search_imports(search, file->imports.items[i]);
}

Declarations declarations_for(Query *query, const RuleFile *file, NodeKind kind, const char *name) {
    Search search = {query, kind, name};
    search_imports(&search, file);
    const char *tested =
        kind == NODE_OPTION ? file_tested_by(query->arena, file->source->path) : NULL;
    if (tested)
        search_imports(&search, program_load(&query->session.program, tested));
    map_free(&search.seen);
    return search.found;
}

static Span start_of(Query *query, const char *path) {
    return path ? span_of_file(arena_copy(query->arena, &(Source){path}, sizeof(Source))) : NO_SPAN;
}

static Span start_of_script(Query *query, const LuaImport *import) {
    return start_of(query,
                    import ? script_path(&query->session.search, import, query->arena) : NULL);
}

// If the script cannot be run, its start has to do.
static Span lua_definition(Query *query, const RuleFile *file, const char *name) {
    const LuaImport *import = lua_import_for(file, name);
    Exports exports =
        script_exports(&query->session.program, &query->session.scripting, import, query->arena);
    for (size_t i = 0; i < exports.count; i++)
        if (string_is(exports.items[i].name, strchr(name, '.') + 1) && exports.items[i].line.source)
            return exports.items[i].line;
    return start_of_script(query, import);
}

static Span first_declared(Query *query, const RuleFile *file, NodeKind kind, const char *name) {
    Declarations found = declarations_for(query, file, kind, name);
    return found.count ? found.items[0].name : NO_SPAN;
}

static Span first_mention(const Index *index, const Mention *mention) {
    for (const Mention *other = index->mentions.items;
         other < index->mentions.items + index->mentions.count; other++)
        if (other->kind == mention->kind && string_is(other->name, mention->name) &&
            (mention->kind == NAME_VARIABLE ? other->scope == mention->scope : other->declares))
            return other->span;
    return NO_SPAN;
}

Span definition_of(Query *query, const Index *index, const Mention *mention) {
    const RuleFile *file = index->file;
    const char *folder = path_directory(query->arena, file->source->path), *name = mention->name;
    if (mention->declares)
        return mention->span;
    switch (mention->kind) {
    case NAME_VARIABLE:
    case NAME_ALIAS:
    case NAME_TEST: return first_mention(index, mention);
    case NAME_RULE: return first_declared(query, file, NODE_RULE, name);
    case NAME_PATTERN: return first_declared(query, file, NODE_PATTERN, name);
    case NAME_OPTION: return first_declared(query, file, NODE_OPTION, name);
    case NAME_GLOBAL: return first_declared(query, file, NODE_DECLARE, name);
    case NAME_LUA_FUNCTION:
        return lua_import_for(file, name) ? lua_definition(query, file, name) : NO_SPAN;
    case NAME_SCRIPT:
        return start_of_script(query, lua_import_for(file, mention->scope->first->text));
    case NAME_RULE_FILE:
        return start_of(query, program_find_rules(&query->session.program, name, folder));
    case NAME_LIBRARY:
        return start_of(query,
                        search_file(&query->session.search, query->arena, folder, "rules", name));
    default: return NO_SPAN;
    }
}

json_t *answer_definition(Query *query) {
    const Index *index = index_file(query, query->file);
    const Mention *mention = mention_at(index, query->offset);
    Span definition = mention ? definition_of(query, index, mention) : NO_SPAN;
    return definition.source ? location_of(query, definition) : NULL;
}
