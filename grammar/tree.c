// Runs the parser, and builds the nodes that its actions ask for.
#include "ir/opcode.h"
#include "parser.h"
#include "support/limits.h"

#include <ctype.h>

static int hex_value(char digit) {
    return isdigit((unsigned char)digit) ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

Slice syntax_unescape(Arena *arena, Slice text) {
    char *out = arena_alloc(arena, text.length + 1);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *at = &text.bytes[i];
        size_t left = text.length - i;
        if (at[0] == '\\' && left > 2 && isxdigit((unsigned char)at[1]) &&
            isxdigit((unsigned char)at[2])) {
            out[length++] = (char)(16 * hex_value(at[1]) + hex_value(at[2]));
            i += 2;
        } else {
            out[length++] = at[0];
            i += at[0] == '\\' && left > 1 && at[1] == '\\';
        }
    }
    return (Slice){out, length};
}

// A token's text without its sigil, quotes, or trailing `(` or `...`.
static Slice meaning_of(Parser *parser, NodeKind kind, Span token) {
    Slice text = span_text(token);
    if (kind == NODE_REST)
        text.length -= strlen("...");
    bool verbatim = kind == NODE_GLOBAL || kind == NODE_RAW;
    bool has_sigil = text.length > 1 && text.bytes[1] != '=' &&
                     (text.bytes[0] == '%' || text.bytes[0] == '$' || text.bytes[0] == '!' ||
                      kind == NODE_BYTES);
    if (!verbatim && has_sigil)
        text = (Slice){text.bytes + 1, text.length - 1};
    if (!verbatim && text.length >= 2 && text.bytes[0] == '"')
        return syntax_unescape(parser->arena, (Slice){text.bytes + 1, text.length - 2});
    if (text.length && text.bytes[text.length - 1] == '(')
        text.length--;
    return (Slice){arena_strndup(parser->arena, text.bytes, text.length), text.length};
}

static void deepen(Parser *parser, Node *parent, const Node *child) {
    if (child->depth >= parent->depth)
        parent->depth = child->depth + (parent->kind != NODE_LIST);
    if (parent->depth > LIMIT_NESTING && !parser->too_deep) {
        report_error(parser->diagnostics, child->span, "this nests deeper than the limit of %d",
                     LIMIT_NESTING);
        parser->too_deep = true;
    }
}

Node *node_add(Parser *parser, Node *parent, Node *child) {
    if (!child)
        return parent;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    child->next = NULL;
    parent->count++;
    deepen(parser, parent, child);
    return parent;
}

Node *node_adopt(Parser *parser, Node *parent, Node *list) {
    for (Node *child = list->first, *next; child; child = next) {
        next = child->next;
        node_add(parser, parent, child);
    }
    return parent;
}

Node *node_new(Parser *parser, NodeKind kind, Span span, Node *first, Node *second) {
    Node *node = ARENA_NEW(parser->arena, Node);
    node->kind = kind;
    node->span = span;
    node->text = "";
    return node_add(parser, node_add(parser, node, first), second);
}

Node *node_named(Parser *parser, NodeKind kind, Span span, Span name, Node *first, Node *second) {
    Node *node = node_new(parser, kind, span, first, second);
    Slice text = meaning_of(parser, kind, name);
    node->text = text.bytes;
    node->length = (uint32_t)text.length;
    return node;
}

Node *node_leaf(Parser *parser, NodeKind kind, Span token) {
    return node_named(parser, kind, token, token, NULL, NULL);
}

Node *node_typed(Parser *parser, Span span, Node *type, Node *attributes, Node *value) {
    Node *node = node_new(parser, NODE_TYPED, span, NULL, NULL);
    node->type = type;
    if (type)
        deepen(parser, node, type);
    return node_add(parser, node_adopt(parser, node, attributes), value);
}

// Sums up what could have come next, or NULL if that is too much to say.
static const char *describe_expected(Arena *arena, const Strings *expected) {
    if (strings_contain(expected, "'rule'"))
        return "'rule', 'pattern', 'for', 'declare', 'import', 'option', 'steps' or 'test'";
    if (strings_contain(expected, "'where'") && strings_contain(expected, "'keep'"))
        return strings_contain(expected, "'=>'") ? "an instruction, 'where', 'let', '=>' or '}'"
                                                 : "an instruction, 'where', 'let' or the end";
    if (strings_contain(expected, "a number") && strings_contain(expected, "a float"))
        return strings_contain(expected, "an instruction") ? "an instruction or an operand"
                                                           : "an operand";
    if (expected->count > 4)
        return NULL;
    Text text = {0};
    for (size_t i = 0; i < expected->count; i++) {
        const char *name = expected->items[i];
        const char *quote = strlen(name) <= 2 ? "'" : "";
        text_printf(&text, "%s%s%s%s",
                    !i                        ? ""
                    : i + 1 < expected->count ? ", "
                                              : " or ",
                    quote, name, quote);
    }
    return text_move_to(arena, &text);
}

static const char *hint_for(Arena *arena, const char *text, const Strings *expected) {
    static const char *const keywords[] = {"rule",    "pattern", "for",    "declare", "import",
                                           "option",  "steps",   "test",   "where",   "let",
                                           "keep",    "erase",   "attach", "detach",  "like",
                                           "through", "once",    "repeat", "run",     "include"};
    if (text[0] == '<' || text[0] == '>')
        return "compare with ult, ule, ugt, uge, slt, sle, sgt or sge; shift with lshr() or ashr()";
    if (text[0] == '/' || text[0] == '#')
        return "a comment starts with ';', and division is udiv() or sdiv()";
    if (text[0] && strchr("+-*&|^~", text[0]))
        return "an operand with operators needs parentheses; quote a name that holds '-'";
    if (string_is(text, "=>"))
        return "a rule has one '=>', and a pattern to look for has none";
    if (string_starts_with(text, "\xE2\x80"))
        return "use plain ASCII quotes and dashes";
    if (ir_opcode_named(text) && strings_contain(expected, "a number"))
        return "an instruction that is an operand needs its own parentheses";
    if (!isalpha((unsigned char)text[0]))
        return NULL;
    Suggestion suggestion = {.typed = text};
    if (strings_contain(expected, "an instruction"))
        ir_offer_opcodes(&suggestion);
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        suggestion_offer(&suggestion, keywords[i]);
    return suggestion.best && string_is(suggestion.best, text)
               ? NULL
               : suggestion_hint(&suggestion, arena, NULL);
}

void report_unexpected(Parser *parser, Span token, const char *found, const Strings *expected) {
    if (parser->too_deep)
        return;
    Arena *arena = parser->arena;
    Slice written = span_text(token);
    const char *text =
        arena_strndup(arena, written.bytes, written.length < 60 ? written.length : 60);
    const char *wanted = describe_expected(arena, expected),
               *hint = hint_for(arena, text, expected);
    bool is_visible = (unsigned char)text[0] > ' ' && !string_is(found, "IR") &&
                      !string_is(found, "unclosed string");
    if (string_is(found, "a word") && strings_contain(expected, "an instruction"))
        report(parser->diagnostics, SEVERITY_ERROR, token, hint, "unknown instruction '%s'", text);
    else
        report(parser->diagnostics, SEVERITY_ERROR, token, hint, "unexpected %s%s%s",
               is_visible ? arena_printf(arena, "'%s'", text) : found, wanted ? "; expected " : "",
               wanted ? wanted : "");
}

Node *syntax_parse(const Source *source, SyntaxGoal goal, Arena *arena, Diagnostics *diagnostics) {
    Parser parser = {.source = source, .arena = arena, .diagnostics = diagnostics};
    Span start = {source, 0, 0};
    bool parsed = false;
    if (memchr(source->text, '\0', source->length)) {
        report_error(diagnostics, span_of_file(source),
                     "this is not a rule file: it holds NUL bytes");
    } else {
        scan(&parser);
        settle_tokens(&parser, goal);
        parsed = !parser.too_deep && rule_parser_parse(&parser) == 0 && !parser.too_deep;
    }
    vec_free(&parser.tokens);
    if (parsed)
        return parser.result;
    return node_new(&parser, NODE_LIST, start, node_new(&parser, NODE_BROKEN, start, NULL, NULL),
                    NULL);
}
