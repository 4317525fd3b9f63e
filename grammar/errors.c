// Reports syntax errors, and makes the nodes that stand for them.
#include "ir/opcode.h"
#include "parser.h"
#include "support/limits.h"

#include <ctype.h>

// Sums up what could have come next, or NULL if that is too much to say.
static const char *describe_expected(Arena *arena, const Strings *expected) {
    if (strings_contain(expected, "'rule'"))
        return "'rule', 'pattern', 'guard', 'for', 'declare', 'define', 'import', 'option', "
               "'steps' or 'test'";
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
    static const char *const keywords[] = {
        "rule", "pattern", "for",    "declare", "import", "option", "steps",   "test", "where",
        "let",  "keep",    "erase",  "attach",  "detach", "like",   "through", "once", "repeat",
        "run",  "include", "define", "passes",  "guard",  "with",   "named",   "warn"};
    if (text[0] == '<' || text[0] == '>')
        return "compare with ult, ule, ugt, uge, slt, sle, sgt or sge; shift with lshr() or ashr()";
    if (text[0] == '/' || text[0] == '#')
        return "a comment starts with ';', and division is udiv() or sdiv()";
    if (text[0] && strchr("+-*&|^~", text[0]))
        return "an operand with operators needs parentheses";
    if (string_is(text, "=>"))
        return "a rule has one '=>', and a pattern to look for has none";
    if (word_in(text, "once repeat run include passes") && strings_contain(expected, "'rule'"))
        return "a step stands inside 'steps { ... }'";
    if (string_is(text, "warn") && strings_contain(expected, "'warn'"))
        return "write: warn \"TEXT\"";
    if (string_is(text, "in"))
        return "the choices after 'in' need parentheses";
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
    bool is_visible = (unsigned char)text[0] > ' ' && !string_is(found, "unclosed string");
    if (string_is(found, "a word") && strings_contain(expected, "an instruction"))
        report(parser->diagnostics, SEVERITY_ERROR, token, hint, "unknown instruction '%s'", text);
    else
        report(parser->diagnostics, SEVERITY_ERROR, token, hint, "unexpected %s%s%s",
               is_visible ? arena_printf(arena, "'%s'", text) : found, wanted ? "; expected " : "",
               wanted ? wanted : "");
}

void report_too_deep(Parser *parser, Span span) {
    if (!parser->too_deep)
        report_error(parser->diagnostics, span, "this nests deeper than the limit of %d",
                     LIMIT_NESTING);
    parser->too_deep = true;
}

// Whether the missing `}` that was just read is inside an unclosed string, which has its own error.
static bool brace_is_in_string(const Parser *parser) {
    const Token *last = &parser->tokens.items[parser->next - 1];
    while (last->kind == NEWLINE || last->kind == MISSING_CLOSE)
        last--;
    return last->kind == UNCLOSED_STRING &&
           memchr(parser->source->text + last->begin, '}', last->end - last->begin);
}

Node *check_closed(Parser *parser, Node *declaration, const Node *missing) {
    if (!missing || parser->too_deep || brace_is_in_string(parser))
        return declaration;
    Span name = node_name(declaration);
    Slice keyword = span_text(declaration->span);
    keyword.length = strspn(keyword.bytes, "abcdefghijklmnopqrstuvwxyz");
    const char *what =
        declaration->length
            ? arena_printf(parser->arena, "%.*s '%s'", SLICE_ARGS(keyword), declaration->text)
            : arena_printf(parser->arena, "this '%.*s'", SLICE_ARGS(keyword));
    report(parser->diagnostics, SEVERITY_ERROR, name,
           declaration->kind == NODE_TEST ? "the braces of its IR must pair up too" : NULL,
           "%s has no closing '}'", what);
    report_note(parser->diagnostics, missing->span, "it seems to end here");
    return declaration;
}

static int blocks_opened_by(const Token *token) {
    return token->kind == BLOCK_OPEN
               ? 1
               : -(token->kind == BLOCK_CLOSE || token->kind == MISSING_CLOSE);
}

Node *skip_broken(Parser *parser, uint32_t begin) {
    const Token *tokens = parser->tokens.items;
    int open_blocks = 0;
    for (size_t i = parser->next - 1; i > 0 && tokens[i].begin >= begin; i--)
        open_blocks += blocks_opened_by(&tokens[i]);
    while (open_blocks > 0) // context.c has closed every block
        open_blocks += blocks_opened_by(&tokens[parser->next++]);
    const Token *last = &tokens[parser->next - 1];
    while (last->kind == NEWLINE)
        last--;
    return node_new(parser, NODE_BROKEN, (Span){parser->source, begin, last->end}, NULL, NULL);
}
