// The stages of parsing: scanner.l makes tokens, context.c settles those whose meaning depends on
// their neighbours, and parser.y builds the tree. With that settled, the grammar has no conflicts.
#ifndef LLRW_GRAMMAR_TOKENS_H
#define LLRW_GRAMMAR_TOKENS_H

#include "grammar/syntax.h"

typedef struct Token {
    int kind; // as in parser.y
    uint32_t begin, end;
} Token;

typedef VEC(Token) Tokens;

typedef struct KnownWord {
    Slice word;
    int kind;
} KnownWord;

typedef struct Parser {
    const Source *source;
    Arena *arena;
    Diagnostics *diagnostics;
    Tokens tokens;
    size_t next;
    Node *result;
    bool too_deep;

    // The scanner's state.
    uint32_t offset, raw_begin;
    int braces, raw_braces;
    KnownWord known_words[128]; // a cache for word_kind
} Parser;

void scan(Parser *parser);
int word_kind(Parser *parser, Slice word); // its bytes must outlive the scan
void settle_tokens(Parser *parser, SyntaxGoal goal);

// For the grammar's actions. A NULL child is skipped.
Node *node_new(Parser *parser, NodeKind kind, Span span, Node *first, Node *second);
Node *node_leaf(Parser *parser, NodeKind kind, Span token);
Node *node_named(Parser *parser, NodeKind kind, Span span, Span name, Node *first, Node *second);
Node *node_add(Parser *parser, Node *parent, Node *child);
// Makes the children of `list` children of `parent`.
Node *node_adopt(Parser *parser, Node *parent, Node *list);
Node *node_typed(Parser *parser, Span span, Node *type, Node *attributes, Node *value);
void report_unexpected(Parser *parser, Span token, const char *found, const Strings *expected);

#endif
