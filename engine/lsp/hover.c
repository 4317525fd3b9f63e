#include "lsp/names.h"

enum { MOST_SHOWN_BYTES = 1500 };

static void add_code(Text *out, const char *language, Slice code) {
    int length = code.length < MOST_SHOWN_BYTES ? (int)code.length : MOST_SHOWN_BYTES;
    text_printf(out, "```%s\n%.*s\n```\n\n", language, length, code.bytes);
}

// The lines just above `span` that start with `lead`.
static void add_comment_above(Text *out, Span span, const char *lead) {
    const char *text = span.source->text, *end = memrchr(text, '\n', span.begin), *first = end;
    while (first && first > text) {
        const char *newline = memrchr(text, '\n', (size_t)(first - text)),
                   *line = newline ? newline + 1 : text;
        if (!string_starts_with(line + strspn(line, " \t"), lead))
            break;
        first = newline ? newline : text;
    }
    for (const char *at = first; at && at < end; at += strcspn(at, "\n")) {
        at += strspn(at, "\n \t");
        at += strspn(at, lead);
        at += *at == ' ';
        text_printf(out, "%.*s  \n", (int)strcspn(at, "\n"), at);
    }
    text_add(out, "\n");
}

static bool is_named(const Variable *variable, const char *name) {
    return variable->name && !variable->is_private &&
           (string_is(variable->name, name) ||
            (variable->sort == SORT_LIST && string_starts_with(variable->name, name) &&
             string_is(variable->name + strlen(name), "...")));
}

// NULL if nothing is known.
static const char *inferred_type(Arena *arena, const Rule *rule, const Variable *variable) {
    Text text = {0}, others = {0};
    const TypeClass *type = &variable->type;
    if (type->written)
        text_printf(&text, "`%s`", type_class_text(type, arena));
    else if (type->kinds != IR_ANY_KIND)
        text_printf(&text, type->width && type->kinds == IR_KIND(INTEGER) ? "`%s`%s" : "%s%s",
                    type_class_text(type, arena),
                    type->kinds & (IR_KIND(INTEGER) | IR_KIND(FLOAT) | IR_KIND(POINTER))
                        ? " (in a vector, each lane)"
                        : "");
    Strings names = {0};
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Variable *other = &rule->variables.items[i];
        if (!other->name || other->is_private || other->type_group != variable->type_group ||
            string_is(other->name, variable->name) || strings_contain(&names, other->name))
            continue;
        arena_push(arena, &names, other->name);
        if (other->sort == SORT_TYPE)
            text_printf(&text, "%s`%s`", text.length ? "; " : "", other->name);
        else
            text_add_listed(&others, arena_printf(arena, "`%s`", other->name));
    }
    if (others.length)
        text_printf(&text, "%sthe type of %s", text.length ? "; " : "", others.bytes);
    text_free(&others);
    return text.length ? text_move_to(arena, &text) : NULL;
}

// The members of a family, and the alternatives of its patterns, may differ.
static void describe_types(Query *query, const Mention *mention, Text *out) {
    Strings types = {0};
    const Rules *rules = &query->file->rules;
    for (size_t i = 0; i < rules->count; i++) {
        const Rule *rule = rules->items[i];
        const Variable *variable = rule->variables.items, *end = variable + rule->variables.count;
        if (rule->group->file != query->file ||
            rule->group->span.begin != mention->scope->name_begin)
            continue;
        while (variable < end && !is_named(variable, mention->name))
            variable++;
        const char *type = variable < end ? inferred_type(query->arena, rule, variable) : NULL;
        if (type && !strings_contain(&types, type))
            arena_push(query->arena, &types, type);
    }
    for (size_t i = 0; i < types.count; i++)
        text_printf(out, "%s %s\n\n", i ? "Or:" : "Type:", types.items[i]);
}

static void describe_family_variable(const Mention *mention, Text *out) {
    const Node *family = mention->scope;
    text_printf(out, "`%s` is in turn", mention->name);
    EACH_CHILD (row, family->first->next) {
        const Node *cell = row->first;
        for (const Node *variable = family->first->first;
             cell && !slice_equal(span_text(variable->span), slice_of(mention->name));
             variable = variable->next)
            cell = cell->next;
        if (cell)
            text_printf(out, " `%.*s`%s", SLICE_ARGS(span_text(cell->span)), row->next ? "," : "");
    }
}

static void describe_variable(Query *query, const Mention *mention, Text *out) {
    const char *name = mention->name;
    bool is_family_variable = false;
    if (mention->scope->kind == NODE_FAMILY)
        EACH_CHILD (variable, mention->scope->first)
            is_family_variable |= slice_equal(span_text(variable->span), slice_of(name));
    if (is_family_variable) {
        describe_family_variable(mention, out);
        return;
    }
    text_printf(out, "`%s`: %s\n\n", name,
                *name == '$'
                    ? (name[1] >= 'A' && name[1] <= 'Z' ? "a type" : "a constant or a word")
                : string_starts_with(mention->span.source->text + mention->span.end, "...")
                    ? "a list of values"
                    : "a value");
    describe_types(query, mention, out);
}

static void describe_declaration(Query *query, NodeKind kind, const char *name, Text *out) {
    Declarations found = declarations_for(query, query->file, kind, name);
    if (!found.count)
        return;
    const Node *node = found.items[0].node;
    add_code(out, "llrw",
             kind == NODE_RULE ? slice_of(arena_printf(query->arena, "rule %s", name))
                               : span_text(node->span));
    add_comment_above(out, node->span, ";");
    if (kind == NODE_RULE && node->span.source == query->file->source)
        describe_trial(query, name, out);
}

static void describe_place(Query *query, const Index *index, const Mention *mention, Text *out) {
    Span place = definition_of(query, index, mention);
    if (place.source && place.source->text) {
        add_code(out, "lua", span_text(place));
        add_comment_above(out, place, "--");
    } else if (place.source) {
        text_printf(out, "`%s`", place.source->path);
    }
}

static void describe(Query *query, const Index *index, const Mention *mention, Text *out) {
    const char *meaning;
    switch (mention->kind) {
    case NAME_VARIABLE: describe_variable(query, mention, out); break;
    case NAME_RULE: describe_declaration(query, NODE_RULE, mention->name, out); break;
    case NAME_TEST: describe_test(query, mention->name, out); break;
    case NAME_PATTERN: describe_declaration(query, NODE_PATTERN, mention->name, out); break;
    case NAME_OPTION: describe_declaration(query, NODE_OPTION, mention->name, out); break;
    case NAME_GLOBAL: describe_declaration(query, NODE_DECLARE, mention->name, out); break;
    case NAME_BUILTIN:
        meaning = builtin_meaning(query->arena, mention->name);
        text_add(out, meaning ? meaning : "");
        break;
    case NAME_ALIAS:
        if (lua_import_for(query->file, mention->name))
            text_printf(out, "the script `%s`", lua_import_for(query->file, mention->name)->module);
        break;
    default: describe_place(query, index, mention, out); break;
    }
}

// Elsewhere in a rule, it is the rule that is described.
static Span describe_word(Query *query, const Index *index, Text *out) {
    size_t at = syntax_token_at(&index->tree, query->offset);
    if (at == index->tree.tokens.count)
        return NO_SPAN;
    SyntaxToken token = index->tree.tokens.items[at];
    Span span = {query->file->source, token.begin, token.end};
    const char *word = arena_strndup(query->arena, span_text(span).bytes, span_text(span).length);
    const char *meaning = token.kind == TOKEN_KEYWORD && !string_is(word, "rule")
                              ? keyword_meaning(query->arena, word)
                              : NULL;
    const Node *declaration = declaration_at(index, query->offset);
    if (meaning)
        text_add(out, meaning);
    else if (declaration && declaration->kind == NODE_RULE && token.kind > TOKEN_COMMENT)
        describe_declaration(query, NODE_RULE, declaration->text, out);
    return span;
}

json_t *answer_hover(Query *query) {
    const Index *index = index_file(query, query->file);
    const Mention *mention = mention_at(index, query->offset);
    Text text = {0};
    if (mention)
        describe(query, index, mention, &text);
    Span span = mention ? mention->span : describe_word(query, index, &text);
    text_trim_end(&text);
    json_t *hover = text.length ? json_pack("{s{ss so} so}", "contents", "kind", "markdown",
                                            "value", json_slice(text_slice(&text)), "range",
                                            range_of(&query->locator, span))
                                : NULL;
    text_free(&text);
    return hover;
}
