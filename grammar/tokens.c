// Lists a file's tokens for the users of its tree: those that the grammar read and those that the
// scanner skipped, in order, with the space between them.
#include "parser.h"

static SyntaxTokenKind public_kind(int kind, char first_byte) {
    switch (kind) {
    case COMMENT: return TOKEN_COMMENT;
    case IGNORED: return TOKEN_IGNORED;
    case STRAY:
    case UNCLOSED_STRING: return TOKEN_INVALID;
    case OPCODE:
    case UNTYPED_OPCODE:
    case CALL: return TOKEN_OPCODE;
    case WORD:
    case COMPARISON:
    case MARKER:
    case PTRAUTH:
    case TAIL: return TOKEN_WORD;
    case NAME:
    case SETTING_NAME: return TOKEN_NAME;
    case FUNCTION: return TOKEN_FUNCTION;
    case LOCAL:
    case REST:
    case CONSTANT_VARIABLE:
    case WORD_VARIABLE:
    case TYPE_VARIABLE:
    case TYPE_ANY:
    case '_': return TOKEN_VARIABLE;
    case GLOBAL: return TOKEN_GLOBAL;
    case METADATA_NAME:
    case METADATA_NUMBER: return TOKEN_METADATA;
    case TYPE_WORD:
    case TYPE_NAME:
    case PTR:
    case PTR_IN: return TOKEN_TYPE;
    case INTEGER:
    case FLOAT:
    case LITERAL: return TOKEN_LITERAL;
    case STRING:
    case BYTES: return TOKEN_STRING;
    case DEFINE:
    case IR_LINE:
    case RAW: return TOKEN_IR;
    default: return first_byte >= 'a' && first_byte <= 'z' ? TOKEN_KEYWORD : TOKEN_PUNCTUATION;
    }
}

static void add_space_up_to(const Parser *parser, SyntaxTree *tree, uint32_t end) {
    uint32_t begin = tree->tokens.count ? vec_last(&tree->tokens).end : 0;
    if (begin < end)
        arena_push(parser->arena, &tree->tokens, (SyntaxToken){TOKEN_SPACE, begin, end});
}

static void add_token(const Parser *parser, SyntaxTree *tree, const Token *token) {
    add_space_up_to(parser, tree, token->begin);
    SyntaxTokenKind kind = public_kind(token->kind, parser->source->text[token->begin]);
    arena_push(parser->arena, &tree->tokens, (SyntaxToken){kind, token->begin, token->end});
}

void list_tokens(const Parser *parser, SyntaxTree *tree) {
    const Tokens *skipped = &parser->skipped;
    size_t next_skipped = 0;
    for (size_t i = 0; i < parser->tokens.count; i++) {
        const Token *token = &parser->tokens.items[i];
        // An empty token was supplied by context.c, and a NEWLINE is only space.
        if (token->begin == token->end || token->kind == NEWLINE)
            continue;
        while (next_skipped < skipped->count && skipped->items[next_skipped].begin < token->begin)
            add_token(parser, tree, &skipped->items[next_skipped++]);
        add_token(parser, tree, token);
    }
    while (next_skipped < skipped->count)
        add_token(parser, tree, &skipped->items[next_skipped++]);
    add_space_up_to(parser, tree, (uint32_t)parser->source->length);
}

size_t syntax_token_at(const SyntaxTree *tree, uint32_t offset) {
    size_t low = 0, high = tree->tokens.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tree->tokens.items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
