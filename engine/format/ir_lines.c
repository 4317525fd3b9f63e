// Indents LLVM's own text, in tests and beside the rules. Its lines stay as they are broken.
#include "format/page.h"
#include "text/tokens.h"

#define FIRST_WORDS                                                                                \
    "define declare attributes target source_filename module uselistorder uselistorder_bb "        \
    "unchanged"

typedef struct Indenter {
    Page *page;
    unsigned level;
    VEC(size_t) brackets; // for each that is open, the column to line up with, or 0
} Indenter;

static bool is_mark(Token token, const char *marks) {
    return token.kind == TEXT_MARK && strchr(marks, *token.begin);
}

static void break_before(Indenter *indenter, Token first, bool after_empty_line) {
    size_t depth = indenter->brackets.count, column = depth ? vec_last(&indenter->brackets) : 0;
    if (depth && (is_mark(first, "}])") || (depth == 1 && first.kind == TEXT_LABEL)))
        depth--;
    else if (depth && token_is_among(first, "to unwind cleanup catch filter"))
        depth++;
    else if (!depth && first.kind == TEXT_WORD && !token_is_among(first, FIRST_WORDS))
        depth = 2; // as for the attributes of a function
    start_line(indenter->page, column ? column : INDENT * (indenter->level + depth),
               after_empty_line);
}

static bool are_spaced_in_ir(const Text *text, Token last, Token token) {
    if (!last.kind)
        return text->length && !strchr(" \n", text->bytes[text->length - 1]);
    return !is_mark(token, ",") &&
           (last.end < token.begin || is_mark(last, ",") || *token.begin == ';');
}

// Arguments that go on over several lines stand below the first, if that follows the parenthesis.
static void follow_brackets(Indenter *indenter, Token token) {
    bool lines_up = *token.begin == '(' && !strchr("\n;", token.end[strspn(token.end, " \t")]);
    if (is_mark(token, "{[("))
        vec_push(&indenter->brackets, lines_up ? current_column(indenter->page) : 0);
    else if (is_mark(token, "}])") && indenter->brackets.count)
        indenter->brackets.count--;
}

void write_ir(Page *page, Slice ir, unsigned level, bool on_own_lines) {
    const char *limit = slice_end(ir);
    Indenter indenter = {page, level};
    bool has_begun = !on_own_lines;
    Token last = {TEXT_END, ir.bytes, ir.bytes};
    for (Token token; (token = token_or_comment_at(last.end, limit)).kind; last = token) {
        token.end = token.end < limit ? token.end : limit; // a string may lack its end
        size_t newlines = 0;
        for (const char *at = last.end; at < token.begin; at++)
            newlines += *at == '\n';
        if (newlines || (!has_begun && *token.begin != ';')) {
            break_before(&indenter, token, newlines > 1 && has_begun);
            has_begun = true;
        } else if (are_spaced_in_ir(&page->text, last, token)) {
            text_add(&page->text, " ");
        }
        text_append(&page->text, token.begin, (size_t)(token.end - token.begin));
        if (token.kind == TEXT_COMMENT || token.end == limit)
            text_trim_end(&page->text);
        follow_brackets(&indenter, token);
    }
    vec_free(&indenter.brackets);
}
