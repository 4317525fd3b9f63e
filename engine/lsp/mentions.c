#include "eval/builtins.h"
#include "lsp/names.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct Indexer {
    Arena *arena;
    Index *index;
    const Source *source;
    VEC(const Node *) families; // around the place, the innermost last
    const Node *declaration;
    bool *is_type; // by offset: a %name that starts there is a struct's
} Indexer;

static Mention *add(Indexer *indexer, NameKind kind, uint32_t begin, uint32_t end) {
    arena_push(indexer->arena, &indexer->index->mentions,
               (Mention){kind,
                         {indexer->source, begin, end},
                         arena_strndup(indexer->arena, indexer->source->text + begin, end - begin),
                         indexer->declaration});
    return &vec_last(&indexer->index->mentions);
}

// The name that a node holds, without quotes or `(`.
static Mention *add_name_of(Indexer *indexer, NameKind kind, const Node *node) {
    bool is_quoted = indexer->source->text[node->name_begin] == '"';
    Mention *mention = add(indexer, kind, node->name_begin + is_quoted,
                           node->name_end - (is_quoted || kind == NAME_PATTERN));
    mention->name = node->text;
    return mention;
}

static void add_variable(Indexer *indexer, uint32_t begin, uint32_t end) {
    Mention *mention = add(indexer, NAME_VARIABLE, begin, end);
    if (mention->name[1] == '"' && end - begin > 2)
        mention->name = arena_printf(
            indexer->arena, "%%%s",
            syntax_unescape(indexer->arena, (Slice){mention->name + 2, end - begin - 3}).bytes);
    for (size_t i = 0; i < indexer->families.count; i++)
        EACH_CHILD (variable, indexer->families.items[i]->first)
            if (slice_equal(span_text(variable->span), span_text(mention->span))) {
                mention->scope = indexer->families.items[i];
                mention->declares = variable->span.begin == begin;
            }
}

static uint32_t without_ellipsis(const char *text, uint32_t begin, uint32_t end) {
    return end - begin > 3 && memcmp(text + end - 3, "...", 3) == 0 ? end - 3 : end;
}

// Those of a template, as in @"llvm.{$f}", or of an attribute, as in byval($T).
static void add_inner_variables(Indexer *indexer, SyntaxToken token) {
    const char *text = indexer->source->text;
    bool needs_braces = token.kind != TOKEN_WORD;
    for (uint32_t at = token.begin + 1; at < token.end; at++) {
        if (text[at] != '$' && !(text[at] == '%' && token.kind == TOKEN_STRING))
            continue;
        uint32_t end = at + 1 +
                       (uint32_t)strspn(text + at + 1,
                                        text[at] == '%' ? NAME_CHARACTERS ".-$" : NAME_CHARACTERS);
        if (end > at + 1 && (!needs_braces || (text[at - 1] == '{' && text[end] == '}')))
            add_variable(indexer, at, without_ellipsis(text, at, end));
    }
}

static void add_lua_function(Indexer *indexer, uint32_t begin, uint32_t end) {
    const char *name = arena_strndup(indexer->arena, indexer->source->text + begin, end - begin);
    uint32_t dot = begin + (uint32_t)strcspn(name, ".");
    add(indexer, NAME_ALIAS, begin, dot);
    if (dot < end)
        add(indexer, NAME_LUA_FUNCTION, dot + 1, end)->name = name;
}

static bool holds(const Node *node, uint32_t offset) {
    return node->span.begin <= offset && offset < node->span.end;
}

// Whether the application at `offset` stands in an expression, and not in a pattern or a result.
static bool is_computed(const Indexer *indexer, const Node *node, uint32_t offset) {
    EACH_CHILD (child, node) {
        if (!holds(child, offset))
            continue;
        const Node *pattern = string_map_get(&indexer->index->file->patterns, slice_of(node->text));
        bool computes =
            node->kind == NODE_WHERE || node->kind == NODE_CONDITION ||
            ((node->kind == NODE_LET || node->kind == NODE_ALTERNATIVE) && child != node->first) ||
            (node->kind == NODE_APPLY && (!pattern || pattern_is_guard(pattern)));
        return computes || is_computed(indexer, child, offset);
    }
    return false;
}

// As lower_application chooses.
static void add_function(Indexer *indexer, uint32_t begin, uint32_t end) {
    const char *name = arena_strndup(indexer->arena, indexer->source->text + begin, end - begin);
    const RuleFile *file = indexer->index->file;
    const Node *pattern = string_map_get(&file->patterns, slice_of(name));
    const Builtin *builtin = builtin_named(name, 0);
    if (pattern && (!builtin || pattern_is_guard(pattern) || builtin_yields(builtin) ||
                    !is_computed(indexer, indexer->declaration, begin)))
        add(indexer, NAME_PATTERN, begin, end);
    else if (lua_import_for(file, name))
        add_lua_function(indexer, begin, end);
    else
        add(indexer, builtin ? NAME_BUILTIN : NAME_PATTERN, begin, end);
}

static void add_token(Indexer *indexer, SyntaxToken token, Slice word_before) {
    const char *text = indexer->source->text + token.begin;
    uint32_t length = token.end - token.begin;
    bool is_template =
        slice_equal(word_before, slice_of("named")) || slice_equal(word_before, slice_of("warn"));
    if (token.kind == TOKEN_VARIABLE && strchr("%$", *text) && !indexer->is_type[token.begin])
        add_variable(indexer, token.begin,
                     without_ellipsis(indexer->source->text, token.begin, token.end));
    else if (token.kind == TOKEN_FUNCTION)
        add_function(indexer, token.begin, token.end - 1);
    else if (token.kind == TOKEN_NAME && string_starts_with(text, "option."))
        add(indexer, NAME_OPTION, token.begin + (uint32_t)strlen("option."), token.end);
    else if (token.kind == TOKEN_GLOBAL && !memchr(text, '{', length))
        add(indexer, NAME_GLOBAL, token.begin, token.end)->declares =
            indexer->declaration->kind == NODE_DECLARE;
    else if (token.kind == TOKEN_GLOBAL || token.kind == TOKEN_WORD ||
             (token.kind == TOKEN_STRING && is_template))
        add_inner_variables(indexer, token);
}

static void add_tokens(Indexer *indexer, uint32_t begin, uint32_t end) {
    const SyntaxTree *tree = &indexer->index->tree;
    Slice before = slice_of("");
    for (size_t i = syntax_token_at(tree, begin);
         i < tree->tokens.count && tree->tokens.items[i].begin < end; i++) {
        SyntaxToken token = tree->tokens.items[i];
        add_token(indexer, token, before);
        if (token.kind != TOKEN_SPACE)
            before = span_text((Span){indexer->source, token.begin, token.end});
    }
}

static void add_steps(Indexer *indexer, const Node *steps) {
    EACH_CHILD (step, steps) {
        EACH_CHILD (name, step) {
            bool is_quoted = indexer->source->text[name->span.begin] == '"';
            if (word_in(step->text, "once repeat include"))
                add_name_of(indexer, string_is(step->text, "include") ? NAME_RULE_FILE : NAME_RULE,
                            name);
            else if (string_is(step->text, "run"))
                add_lua_function(indexer, name->span.begin + is_quoted, name->span.end - is_quoted);
        }
    }
}

static void add_declarations(Indexer *indexer, const Node *list);

static void add_family(Indexer *indexer, const Node *family) {
    arena_push(indexer->arena, &indexer->families, family);
    add_tokens(indexer, family->span.begin, family->first->span.end);
    indexer->families.count--; // a row may mention only the variables of those further out
    add_tokens(indexer, family->first->span.end, family->last->span.begin);
    indexer->families.count++;
    add_declarations(indexer, family->last);
    indexer->families.count--;
}

static void add_declarations(Indexer *indexer, const Node *list) {
    EACH_CHILD (node, list) {
        indexer->declaration = node;
        switch (node->kind) {
        case NODE_RULE:
        case NODE_PATTERN:
            add_name_of(indexer, node->kind == NODE_RULE ? NAME_RULE : NAME_PATTERN, node)
                ->declares = true;
            add_tokens(indexer, node->name_end, node->span.end);
            break;
        case NODE_FAMILY: add_family(indexer, node); break;
        case NODE_IMPORT: add_name_of(indexer, NAME_RULE_FILE, node); break;
        case NODE_IMPORT_IR: add_name_of(indexer, NAME_LIBRARY, node); break;
        case NODE_IMPORT_LUA:
            add_name_of(indexer, NAME_SCRIPT, node);
            add_name_of(indexer, NAME_ALIAS, node->first)->declares = true;
            break;
        case NODE_OPTION: add_name_of(indexer, NAME_OPTION, node)->declares = true; break;
        case NODE_STEPS: add_steps(indexer, node); break;
        case NODE_TEST:
            add_name_of(indexer, NAME_TEST, node)->declares = true;
            EACH_CHILD (setting, node->first)
                if (setting->kind == NODE_SETTING)
                    add_name_of(indexer, NAME_OPTION, setting);
            break;
        default: add_tokens(indexer, node->span.begin, node->span.end); break;
        }
    }
}

static void mark_type_nodes(Indexer *indexer, const Node *node) {
    indexer->is_type[node->span.begin] |= node->kind == NODE_TYPE_NAME;
    if (node->type)
        mark_type_nodes(indexer, node->type);
    EACH_CHILD (child, node)
        mark_type_nodes(indexer, child);
}

// In `load %node, %p`, only lowering can tell.
static void mark_type_terms(void *self, const Term *term) {
    Indexer *indexer = self;
    if (term->kind == TERM_NAMED_TYPE && term->span.source == indexer->source)
        indexer->is_type[term->span.begin] = true;
    term_each_inner(term, mark_type_terms, indexer);
}

const Index *index_file(Query *query, const RuleFile *file) {
    Index *index = ARENA_NEW(query->arena, Index);
    *index = (Index){file, syntax_tree(file->source, query->arena, &(Diagnostics){0})};
    Indexer indexer = {query->arena, index, file->source,
                       .is_type = ARENA_ARRAY(query->arena, bool, file->source->length + 1)};
    mark_type_nodes(&indexer, index->tree.root);
    for (size_t i = 0; i < file->rules.count; i++)
        rule_each_term(file->rules.items[i], mark_type_terms, &indexer);
    add_declarations(&indexer, index->tree.root);
    return index;
}

const Mention *mention_at(const Index *index, uint32_t offset) {
    const Mention *found = NULL;
    for (size_t i = 0; i < index->mentions.count && index->mentions.items[i].span.begin <= offset;
         i++)
        found = &index->mentions.items[i];
    return found && offset <= found->span.end ? found : NULL;
}

// It lacks its `}`, or has none and only blanks follow it.
static bool may_go_on(const Node *node, uint32_t offset) {
    const char *end = node->span.source->text + node->span.end;
    if (end[-1] != '}' && node->span.end + strspn(end, " \t") >= offset)
        return true;
    const Node *last = node;
    while (last->last)
        last = last->last;
    return last != node && last->kind == NODE_BROKEN && last->span.end == node->span.end;
}

const Node *declaration_at(const Index *index, uint32_t offset) {
    const Node *found = NULL;
    for (const Node *list = index->tree.root; list;) {
        const Node *before = NULL;
        EACH_CHILD (node, list)
            if (node->span.begin <= offset && node->span.begin < node->span.end)
                before = node;
        if (!before || (offset > before->span.end && !may_go_on(before, offset)))
            break;
        found = before;
        list = found->kind == NODE_FAMILY ? found->last : NULL;
    }
    return found;
}
