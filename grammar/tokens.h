// The stages of parsing, which parse.c runs. Private to this folder.
//
//   scanner.l   cuts the text into tokens
//   context.c   decides what those mean that depend on their neighbours, and closes unclosed blocks
//   parser.y    builds the tree, with the help of nodes.c and errors.c
//   tokens.c    lists the tokens for the tree's users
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
    uint32_t end; // of the text to parse, which starts at the first `offset`
    Arena *arena;
    Diagnostics *diagnostics;
    Tokens tokens;  // what the grammar reads
    Tokens skipped; // what it does not: COMMENT and IGNORED
    size_t next;
    Node *result;
    bool too_deep;

    // The scanner's state.
    uint32_t offset, raw_begin, raw_end;
    int braces, raw_braces, raw_kind;
    KnownWord known_words[128]; // a cache for word_kind
} Parser;

void scan(Parser *parser);
int word_kind(Parser *parser, Slice word); // its bytes must outlive the scan
void settle_tokens(Parser *parser, SyntaxGoal goal);
void list_tokens(const Parser *parser, SyntaxTree *tree);

// For the grammar's actions. A NULL child is skipped.
Node *node_new(Parser *parser, NodeKind kind, Span span, Node *first, Node *second);
Node *node_leaf(Parser *parser, NodeKind kind, Span token);
Node *node_named(Parser *parser, NodeKind kind, Span span, Span name, Node *first, Node *second);
// Sets the span that node_name gives.
Node *node_point_at(Node *node, Span name);
// Appends a child, and extends the parent's span over it.
Node *node_add(Parser *parser, Node *parent, Node *child);
// Makes the children of `list` children of `parent`.
Node *node_adopt(Parser *parser, Node *parent, Node *list);
Node *node_typed(Parser *parser, Span span, Node *type, Node *attributes, Node *value);

// Syntax errors.
void report_unexpected(Parser *parser, Span token, const char *found, const Strings *expected);
void report_too_deep(Parser *parser, Span span);
// Reports that `declaration` has no `}`, if `missing` is not NULL but the node that stands for it.
Node *check_closed(Parser *parser, Node *declaration, const Node *missing);
// The node for the statement from `begin` to the NEWLINE just read. If it opened a block, that is
// skipped and included, since its lines would each give another error.
Node *skip_broken(Parser *parser, uint32_t begin);

#endif
