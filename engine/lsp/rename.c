// Renaming. It is refused wherever it could change what a file means.
#include "eval/builtins.h"
#include "ir/expression.h"
#include "lsp/names.h"
#include "lsp/workspace.h"
#include "script/exports.h"

#include <ctype.h>

static const char *why_not_renamable(const Mention *mention) {
    if (!mention || mention->kind > NAME_ALIAS || mention->kind == NAME_BUILTIN)
        return "only a variable, rule, pattern, guard, option, test or script's alias can be "
               "renamed";
    return NULL;
}

// Whether the scanner takes it whole, as a name of that kind.
static bool is_spelled_right(Query *query, const Mention *old, const char *name) {
    const char *use =
        old->kind == NAME_VARIABLE
            ? arena_printf(query->arena, "rule r { ret %s%s", name, *name == '%' ? "..." : "")
        : old->kind == NAME_PATTERN ? arena_printf(query->arena, "rule r { ret %s(_)", name)
                                    : arena_printf(query->arena, "rule %s {", name);
    bool is_inner = old->kind == NAME_VARIABLE || old->kind == NAME_PATTERN;
    uint32_t begin = (uint32_t)strlen(is_inner ? "rule r { ret " : "rule ");
    SyntaxTree tree = syntax_tree(source_from_text(query->arena, "", slice_of(use)), query->arena,
                                  &(Diagnostics){0});
    SyntaxToken token = tree.tokens.items[syntax_token_at(&tree, begin)];
    if (old->kind == NAME_VARIABLE) // the case of a $name tells a type from a constant
        return token.kind == TOKEN_VARIABLE && !use[token.end] && name[1] &&
               !string_ends_with(name, "...") &&
               (*name == '%' ||
                !isupper((unsigned char)name[1]) == !isupper((unsigned char)old->name[1]));
    return token.kind == (is_inner ? TOKEN_FUNCTION : TOKEN_NAME) &&
           token.end == begin + strlen(name) + is_inner &&
           (old->kind != NAME_ALIAS || !strchr(name, '.'));
}

static bool overlap(const Node *a, const Node *b) {
    return a->span.begin < b->span.end && b->span.begin < a->span.end;
}

static bool is_taken_in(Query *query, const Index *index, const Mention *old, Span definition,
                        const char *name) {
    Mention same = {old->kind, .name = old->name}, fresh = {old->kind, .name = name};
    bool is_called = old->kind == NAME_PATTERN || old->kind == NAME_ALIAS;
    // For these kinds, only files that share the name were searched.
    bool is_shared = old->kind == NAME_VARIABLE || old->kind == NAME_OPTION;
    if (!is_shared && definition_of(query, index, &same).source != definition.source)
        return false;
    if (is_called &&
        (builtin_named(name, 0) || ir_special_named(name) || lua_import_for(index->file, name) ||
         string_map_get(&index->file->patterns, slice_of(name)) ||
         word_in(name, "option platform")))
        return true;
    for (size_t i = 0; i < index->mentions.count; i++) {
        const Mention *other = &index->mentions.items[i];
        if (other->kind == old->kind && string_is(other->name, name) &&
            (old->kind != NAME_VARIABLE || overlap(other->scope, old->scope)))
            return true;
    }
    return !is_shared && definition_of(query, index, &fresh).source;
}

// A step runs every rule of the name, so it would lose one of them.
static bool is_ambiguous_in(Query *query, const Index *index, const Mention *old, Span definition) {
    bool is_in_step = false, has_definition = false;
    for (size_t i = 0; i < index->mentions.count; i++)
        is_in_step |= index->mentions.items[i].kind == NAME_RULE &&
                      !index->mentions.items[i].declares &&
                      string_is(index->mentions.items[i].name, old->name);
    Declarations rules = declarations_for(query, index->file, NODE_RULE, old->name);
    for (size_t i = 0; i < rules.count; i++)
        has_definition |= rules.items[i].name.source == definition.source;
    return is_in_step && has_definition && rules.count > 1;
}

// The script of the file that has an option of either name; or NULL.
static const char *script_with_option(Query *query, const RuleFile *file, const char *old,
                                      const char *name) {
    for (size_t i = 0; i < file->lua_imports.count; i++) {
        const LuaImport *import = file->lua_imports.items[i];
        ScriptInfo info =
            script_exports(&query->session.program, &query->session.scripting, import, query->arena)
                .info;
        for (size_t j = 0; j < info.options.count; j++)
            if (string_is(info.options.items[j].name, old) ||
                string_is(info.options.items[j].name, name))
                return import->module;
    }
    return NULL;
}

static const char *why_name_is_refused(Query *query, const References *found, const Mention *old,
                                       const char *name) {
    if (!is_spelled_right(query, old, name))
        return arena_printf(query->arena, "'%s' cannot be the name of what '%s' is", name,
                            old->name);
    Span definition = definition_of(query, found->files.items[0], old);
    if (!definition.source && old->kind != NAME_OPTION)
        return arena_printf(query->arena, "no rule file here declares '%s'", old->name);
    for (size_t i = 0; i < found->mentions.count; i++)
        if (!may_change(query, found->mentions.items[i]->span.source->path))
            return arena_printf(query->arena, "'%s' belongs to the rules that come with llrw",
                                old->name);
    Renaming renaming = renamed_texts(query, found, name);
    for (size_t i = 0; !string_is(name, old->name) && i < found->files.count; i++) {
        const Index *index = found->files.items[i];
        const char *file = path_base_name(index->file->source->path);
        if (is_taken_in(query, index, old, definition, name))
            return arena_printf(query->arena, "'%s' already has a meaning in %s", name, file);
        if (old->kind == NAME_RULE && is_ambiguous_in(query, index, old, definition))
            return arena_printf(query->arena, "a step in %s runs several rules that are named '%s'",
                                file, old->name);
        const char *script = old->kind == NAME_OPTION
                                 ? script_with_option(query, index->file, old->name, name)
                                 : NULL;
        if (script)
            return arena_printf(query->arena, "the script '%s' declares that option", script);
        if (!keeps_meaning(query, index->file->source->path, &renaming))
            return arena_printf(query->arena, "with '%s', the rules of %s would change", name,
                                file);
    }
    return NULL;
}

json_t *answer_prepare_rename(Query *query) {
    const Index *index = index_file(query, query->file);
    const Mention *mention = mention_at(index, query->offset);
    if (!mention || (query->refusal = why_not_renamable(mention)))
        return NULL;
    return json_pack("{so so}", "range", range_of(&query->locator, mention->span), "placeholder",
                     json_slice(span_text(mention->span)));
}

json_t *answer_rename(Query *query) {
    const Index *index = index_file(query, query->file);
    const Mention *old = mention_at(index, query->offset);
    if ((query->refusal = why_not_renamable(old)))
        return NULL;
    const char *name = string_member(query->params, "newName");
    if (old->kind == NAME_VARIABLE && *name != *old->name)
        name = arena_printf(query->arena, "%c%s", *old->name, name);
    References found = find_references(query, index, old, name);
    if ((query->refusal = why_name_is_refused(query, &found, old, name)))
        return NULL;
    json_t *changes = json_object();
    for (size_t i = 0; i < found.mentions.count; i++) {
        Span span = found.mentions.items[i]->span;
        const char *uri = uri_for(query, span.source->path);
        if (!json_object_get(changes, uri))
            json_object_set_new(changes, uri, json_array());
        json_array_append_new(json_object_get(changes, uri), edit_of(query, span, name));
    }
    return json_pack("{so}", "changes", changes);
}
