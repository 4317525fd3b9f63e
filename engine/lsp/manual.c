// Reads meanings from the tables of the manual, two pages of which the build embeds.
#include "lsp/names.h"

extern const unsigned char manual_expressions[], manual_rules[];

// Without the targets of links, and without the escapes that only a table needs.
static void add_cell(Text *out, const char *at, const char *end) {
    for (bool in_code = false; at < end; at++) {
        in_code ^= *at == '`';
        if (!in_code && string_starts_with(at, "]("))
            at = strchrnul(at, ')');
        else if ((in_code || *at != '[') && !string_starts_with(at, "\\|"))
            text_append(out, at, 1);
    }
}

// Whether a piece of code in the cell starts with the word.
static bool is_about(const char *cell, const char *end, const char *word) {
    size_t length = strlen(word);
    for (const char *at = cell; (at = memchr(at, '`', (size_t)(end - at)));
         at = strchr(at + 1, '`') + 1) {
        const char *code = at + 1 + (string_starts_with(at + 1, "... ") ? strlen("... ") : 0);
        if (strncmp(code, word, length) == 0 && strchr("`( ", code[length]))
            return true;
    }
    return false;
}

static const char *rows_about(Arena *arena, const char *page, const char *word) {
    Text rows = {0};
    for (const char *row = page, *last; (last = strchr(row, '\n')); row = last + 1) {
        const char *cell = row + strlen("| "),
                   *end = string_starts_with(row, "| `")
                              ? memmem(cell, (size_t)(last - cell), " | ", strlen(" | "))
                              : NULL;
        if (!end || !is_about(cell, end, word))
            continue;
        text_add(&rows, rows.length ? "\n\n" : "");
        add_cell(&rows, cell, end);
        text_add(&rows, ": ");
        add_cell(&rows, end + strlen(" | "), last - strlen(" |"));
    }
    return rows.length ? text_move_to(arena, &rows) : NULL;
}

const char *builtin_meaning(Arena *arena, const char *name) {
    return rows_about(arena, strstr((const char *)manual_expressions, "## Builtins"), name);
}

const char *keyword_meaning(Arena *arena, const char *word) {
    return rows_about(arena, (const char *)manual_rules, word);
}
