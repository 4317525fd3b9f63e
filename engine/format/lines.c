// Breaks and indents lines. A block that is written on one line stays there. In any other, each
// statement has its own line, and keeps the breaks that its author put within it.
#include "format/page.h"

typedef struct Writer {
    Page *page;
    const Piece *end;
    const Piece *next_code;  // the first that is no comment, from the current one on
    unsigned level;          // of blocks
    unsigned inline_blocks;  // those among them that are on one line
    bool starts_side;        // no line has begun since a `{` or `=>`
    VEC(size_t) parentheses; // for each that is open, the column to line up with, or 0
    Row row;                 // of this line, with 0 for the columns not reached
} Writer;

void start_line(Page *page, size_t column, bool after_empty_line) {
    if (page->text.length)
        text_add(&page->text, after_empty_line ? "\n\n" : "\n");
    text_printf(&page->text, "%*s", (int)column, "");
}

size_t current_column(const Page *page) {
    size_t column = 0;
    for (size_t at = page->text.length; at && page->text.bytes[at - 1] != '\n'; at--)
        column += (page->text.bytes[at - 1] & 0xC0) != 0x80;
    return column;
}

static bool starts_statement(const Piece *piece) {
    return piece->role >= ROLE_STATEMENT && piece->role <= ROLE_WHERE;
}

static bool ends_side(const Piece *piece) {
    return piece->role == ROLE_ARROW || piece->role == ROLE_CLOSE;
}

static bool opens_block(const Piece *piece) {
    return piece->role == ROLE_OPEN || piece->role == ROLE_OPEN_INLINE;
}

static bool needs_line(const Writer *writer, const Piece *piece) {
    if (!writer->page->text.length || piece[-1].kind == TOKEN_COMMENT)
        return true;
    if (writer->inline_blocks || opens_block(piece) || is_repetition(piece))
        return false;
    return piece->newlines || starts_statement(piece) || ends_side(piece);
}

static void break_before(Writer *writer, const Piece *piece) {
    const Piece *code = writer->next_code;
    bool continues = code < writer->end && !starts_statement(code) && !ends_side(code);
    bool steps_back = opens_block(piece) || strchr(")]}", *piece->text.bytes);
    size_t column = writer->parentheses.count ? vec_last(&writer->parentheses) : 0,
           level = writer->level + (continues && !steps_back) - ends_side(piece);
    start_line(writer->page,
               is_repetition(piece) ? 0
               : column             ? column
                                    : INDENT * level,
               piece->newlines > 1 && !continues && !ends_side(piece) && !writer->starts_side);
    writer->starts_side = false;
    writer->row = (Row){{writer->page->text.length - current_column(writer->page)}};
}

// Some tokens hold blanks: `@a | @b`, `range(i8 0, 9)`.
static void write_token(Text *out, const Piece *piece) {
    bool is_verbatim = piece->kind == TOKEN_COMMENT;
    for (const char *at = piece->text.bytes; at < piece->text.bytes + piece->text.length; at++) {
        is_verbatim ^= *at == '"' && piece->kind != TOKEN_COMMENT;
        if (is_verbatim || !strchr(" \t", *at))
            text_append(out, at, 1);
        else if (!strchr(" \t", at[1]))
            text_add(out, " ");
    }
    text_trim_end(out);
}

static void note_column(Writer *writer, const Piece *piece, const Piece *line_start) {
    size_t *starts = writer->row.starts, here = writer->page->text.length;
    if (piece->role == ROLE_OPEN_INLINE && piece == line_start + 2 && line_start->role == ROLE_RULE)
        starts[COLUMN_MATCH] = here;
    if ((piece->role == ROLE_WHERE || piece->role == ROLE_ARROW) && !starts[COLUMN_GUARD])
        starts[COLUMN_GUARD] = here;
    if (piece->role == ROLE_ARROW)
        starts[COLUMN_RESULT] = here;
    if (piece->role == ROLE_CLOSE && starts[COLUMN_MATCH] && starts[COLUMN_RESULT]) {
        starts[COLUMN_COUNT] = here + 1;
        vec_push(&writer->page->rows, writer->row);
    }
}

static void follow_parentheses(Writer *writer, const Piece *piece) {
    if (opens_parenthesis(piece))
        vec_push(&writer->parentheses, piece[1].newlines || piece[1].kind == TOKEN_COMMENT
                                           ? 0
                                           : current_column(writer->page));
    else if (*piece->text.bytes == ')' && writer->parentheses.count)
        writer->parentheses.count--;
}

static void follow_blocks(Writer *writer, const Piece *piece) {
    if (opens_block(piece)) {
        writer->level++;
        writer->inline_blocks += piece->role == ROLE_OPEN_INLINE;
    } else if (piece->role == ROLE_CLOSE) {
        writer->level--;
        writer->inline_blocks -= writer->inline_blocks > 0;
    }
    if (piece->kind != TOKEN_COMMENT)
        writer->starts_side = opens_block(piece) || piece->role == ROLE_ARROW;
}

void write_pieces(Page *page, const Pieces *pieces) {
    if (!pieces->count)
        return;
    Writer writer = {page, pieces->items + pieces->count, pieces->items};
    for (const Piece *piece = pieces->items, *line_start = piece; piece < writer.end; piece++) {
        while (writer.next_code < writer.end &&
               (writer.next_code < piece || writer.next_code->kind == TOKEN_COMMENT))
            writer.next_code++;
        bool is_side_of_test = piece->kind == TOKEN_IR && !starts_statement(piece);
        if (!is_side_of_test && needs_line(&writer, piece))
            break_before(&writer, line_start = piece);
        else if (!is_side_of_test && are_spaced(piece - 1, piece))
            text_add(&page->text, " ");
        note_column(&writer, piece, line_start);
        if (piece->kind == TOKEN_IR)
            write_ir(page, piece->text, writer.level, is_side_of_test && !writer.inline_blocks);
        else
            write_token(&page->text, piece);
        follow_parentheses(&writer, piece);
        follow_blocks(&writer, piece);
    }
    vec_free(&writer.parentheses);
    text_add(&page->text, "\n");
}
