// The stages of formatting, which format.c runs. Private to this folder.
#ifndef LLRW_FORMAT_PAGE_H
#define LLRW_FORMAT_PAGE_H

#include "grammar/syntax.h"

// What the tree says of a token, beyond its kind.
typedef enum Role {
    ROLE_NONE,
    ROLE_STATEMENT, // the first token of one; so are the next two
    ROLE_RULE,
    ROLE_WHERE,
    ROLE_OPEN,        // of a block
    ROLE_OPEN_INLINE, // of a block that ends on the same line
    ROLE_ARROW,
    ROLE_CLOSE,
    ROLE_BINARY,
    ROLE_UNARY,
    ROLE_JOINT, // the `=` of KEY=VALUE, or the `}` of a metadata tuple
} Role;

typedef struct Piece {
    Slice text;
    SyntaxTokenKind kind;
    Role role;
    unsigned newlines; // before it, in the source
    bool touches;      // what is before it, in the source
} Piece;
typedef VEC(Piece) Pieces;

enum { INDENT = 2 };

enum { COLUMN_NAME, COLUMN_MATCH, COLUMN_GUARD, COLUMN_RESULT, COLUMN_COUNT };

// A rule that has a line to itself.
typedef struct Row {
    size_t starts[COLUMN_COUNT + 1]; // offsets in the page; the last is the rule's end
} Row;

typedef struct Page {
    Text text;
    VEC(Row) rows;
} Page;

// roles.c: every token but white space.
Pieces pieces_of(const SyntaxTree *tree, Arena *arena);
// spacing.c: whether a space goes between two on one line.
bool are_spaced(const Piece *left, const Piece *right);
bool is_repetition(const Piece *piece); // a `...` that must touch what is before it
bool opens_parenthesis(const Piece *piece);
// lines.c
void write_pieces(Page *page, const Pieces *pieces);
void start_line(Page *page, size_t column, bool after_empty_line);
size_t current_column(const Page *page);
// ir_lines.c. IR that is `on_own_lines` starts a line, unless it starts with a comment.
void write_ir(Page *page, Slice ir, unsigned level, bool on_own_lines);
// columns.c
void align_rows(const Page *page, Text *out);

#endif
