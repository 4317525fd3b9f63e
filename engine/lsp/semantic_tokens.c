// Semantic highlighting.
#include "lsp/names.h"
#include "text/tokens.h"

#include <ctype.h>

typedef enum Color {
    COLOR_KEYWORD,
    COLOR_OPERATOR,
    COLOR_MODIFIER,
    COLOR_FUNCTION,
    COLOR_MACRO,
    COLOR_VARIABLE,
    COLOR_PARAMETER,
    COLOR_TYPE_PARAMETER,
    COLOR_TYPE,
    COLOR_PROPERTY,
    COLOR_NAMESPACE,
    COLOR_DECORATOR,
    COLOR_NUMBER,
    COLOR_STRING,
    COLOR_COMMENT,
    NO_COLOR,
} Color;

enum { DECLARATION = 1, DEFAULT_LIBRARY = 2 };

json_t *semantic_token_legend(void) {
    static const char *const names[NO_COLOR] = {
        [COLOR_KEYWORD] = "keyword",     [COLOR_OPERATOR] = "operator",
        [COLOR_MODIFIER] = "modifier",   [COLOR_FUNCTION] = "function",
        [COLOR_MACRO] = "macro",         [COLOR_VARIABLE] = "variable",
        [COLOR_PARAMETER] = "parameter", [COLOR_TYPE_PARAMETER] = "typeParameter",
        [COLOR_TYPE] = "type",           [COLOR_PROPERTY] = "property",
        [COLOR_NAMESPACE] = "namespace", [COLOR_DECORATOR] = "decorator",
        [COLOR_NUMBER] = "number",       [COLOR_STRING] = "string",
        [COLOR_COMMENT] = "comment"};
    json_t *types = json_array();
    for (size_t i = 0; i < NO_COLOR; i++)
        json_array_append_new(types, json_string(names[i]));
    return json_pack("{so s[ss]}", "tokenTypes", types, "tokenModifiers", "declaration",
                     "defaultLibrary");
}

typedef struct Painter {
    Query *query;
    const Source *source;
    LspPosition last;
    json_t *data;
} Painter;

// The protocol takes a line at a time.
static void paint(Painter *painter, uint32_t begin, uint32_t end, Color color, int modifiers) {
    for (uint32_t stop; color != NO_COLOR && begin < end; begin = stop + 1) {
        const char *text = painter->source->text,
                   *newline = memchr(text + begin, '\n', end - begin);
        stop = newline ? (uint32_t)(newline - text) : end;
        if (stop == begin)
            continue;
        LspPosition start = locate(&painter->query->locator, painter->source, begin),
                    last = painter->last;
        unsigned numbers[] = {
            start.line - last.line,
            start.character - (start.line == last.line ? last.character : 0),
            position_after((LspPosition){0}, (Slice){text + begin, stop - begin}).character, color,
            (unsigned)modifiers};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            json_array_append_new(painter->data, json_integer(numbers[i]));
        painter->last = start;
    }
}

static Color color_of_ir_word(const char *word) {
    if (isdigit((unsigned char)word[*word == '-']) ||
        word_in(word, "true false null undef poison zeroinitializer"))
        return COLOR_NUMBER;
    if (ir_primitive_named(word) != IR_NO_PRIMITIVE || string_is(word, "ptr") ||
        (*word == 'i' && isdigit((unsigned char)word[1])))
        return COLOR_TYPE;
    return ir_opcode_named(word) || word_in(word, "define declare unchanged to") ? COLOR_KEYWORD
                                                                                 : COLOR_MODIFIER;
}

static void paint_ir(Painter *painter, Slice ir) {
    for (Token token = {.end = ir.bytes};
         (token = token_or_comment_at(token.end, slice_end(ir))).kind;) {
        token.end = token.end < slice_end(ir) ? token.end : slice_end(ir);
        Color color = token.kind == TEXT_COMMENT  ? COLOR_COMMENT
                      : token.kind == TEXT_STRING ? COLOR_STRING
                      : token.kind == TEXT_MARK   ? NO_COLOR
                      : token.kind == TEXT_WORD
                          ? color_of_ir_word(arena_strndup(painter->query->arena, token.begin,
                                                           token_text(token).length))
                      : *token.begin == '@'        ? COLOR_FUNCTION
                      : strchr("!#", *token.begin) ? COLOR_DECORATOR
                                                   : COLOR_VARIABLE;
        paint(painter, (uint32_t)(token.begin - painter->source->text),
              (uint32_t)(token.end - painter->source->text), color, 0);
    }
}

static Color color_of_token(SyntaxToken token, const char *text) {
    switch (token.kind) {
    case TOKEN_COMMENT:
    case TOKEN_IGNORED: return COLOR_COMMENT;
    case TOKEN_KEYWORD:
    case TOKEN_OPCODE: return COLOR_KEYWORD;
    case TOKEN_WORD: return COLOR_MODIFIER;
    case TOKEN_NAME: return COLOR_PROPERTY;
    case TOKEN_VARIABLE: return COLOR_VARIABLE;
    case TOKEN_GLOBAL: return COLOR_FUNCTION;
    case TOKEN_METADATA: return COLOR_DECORATOR;
    case TOKEN_TYPE: return COLOR_TYPE;
    case TOKEN_LITERAL: return COLOR_NUMBER;
    case TOKEN_STRING: return COLOR_STRING;
    default: return string_starts_with(text, "=>") ? COLOR_OPERATOR : NO_COLOR;
    }
}

static Color color_of_mention(const Mention *mention) {
    switch (mention->kind) {
    case NAME_VARIABLE:
        return *mention->name == '%'                      ? COLOR_VARIABLE
               : isupper((unsigned char)mention->name[1]) ? COLOR_TYPE_PARAMETER
                                                          : COLOR_PARAMETER;
    case NAME_PATTERN: return COLOR_MACRO;
    case NAME_OPTION: return COLOR_PROPERTY;
    case NAME_ALIAS: return COLOR_NAMESPACE;
    default: return COLOR_FUNCTION;
    }
}

json_t *answer_semantic_tokens(Query *query) {
    const Index *index = index_file(query, query->file);
    Painter painter = {query, query->file->source, .data = json_array()};
    for (size_t i = 0, next = 0; i < index->tree.tokens.count; i++) {
        SyntaxToken token = index->tree.tokens.items[i];
        const char *text = painter.source->text + token.begin;
        Color color = color_of_token(token, text);
        uint32_t at = token.begin;
        for (; next < index->mentions.count && index->mentions.items[next].span.begin < token.end;
             next++) {
            const Mention *mention = &index->mentions.items[next];
            if (mention->kind >= NAME_RULE_FILE || mention->span.begin < at)
                continue;
            paint(&painter, at, mention->span.begin, color, 0);
            paint(&painter, mention->span.begin, at = mention->span.end, color_of_mention(mention),
                  mention->declares               ? DECLARATION
                  : mention->kind == NAME_BUILTIN ? DEFAULT_LIBRARY
                                                  : 0);
        }
        if (token.kind == TOKEN_IR)
            paint_ir(&painter, (Slice){text, token.end - token.begin});
        else // but for the `(` that some keywords hold
            paint(&painter, at,
                  token.end -
                      (token.kind == TOKEN_KEYWORD && painter.source->text[token.end - 1] == '('),
                  color, 0);
    }
    return json_pack("{so}", "data", painter.data);
}
