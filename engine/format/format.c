#include "format/format.h"

#include "format/page.h"
#include "support/file.h"

// The first node of `old` whose counterpart is of another shape, or NULL.
static const Node *first_difference(const Node *old, const Node *fresh) {
    if (old->kind != fresh->kind || old->count != fresh->count || !old->type != !fresh->type)
        return old;
    const Node *found = old->type ? first_difference(old->type, fresh->type) : NULL;
    for (const Node *a = old->first, *b = fresh->first; a && !found; a = a->next, b = b->next)
        found = first_difference(a, b);
    return found;
}

static const char *next_visible_ascii(const char *at) {
    while (*at && (*at <= ' ' || *at > '~'))
        at++;
    return at;
}

static bool have_same_visible_ascii(const char *a, const char *b) {
    while (*(a = next_visible_ascii(a)) == *(b = next_visible_ascii(b)) && *a)
        a++, b++;
    return *a == *b;
}

// The grammar reads some spaces and line starts, so the result is parsed again to be sure.
static bool check_same_reading(const Node *root, Slice formatted, Arena *arena,
                               Diagnostics *diagnostics) {
    Diagnostics unheard = {0};
    const Node *fresh =
        syntax_parse(source_from_text(arena, "", formatted), SYNTAX_FILE, arena, &unheard);
    const Node *changed = first_difference(root, fresh);
    bool is_same = !changed && !unheard.errors &&
                   have_same_visible_ascii(root->span.source->text, formatted.bytes);
    if (!is_same)
        report(diagnostics, SEVERITY_ERROR, (changed ? changed : root)->span,
               "put each statement on a line of its own, or its whole block on one",
               "this would be read differently once it is laid out, so the file stays as it is");
    return is_same;
}

static void copy_with_line_ends(Slice text, const char *ending, Text *out) {
    for (const char *at = text.bytes, *end; (end = strchr(at, '\n')); at = end + 1) {
        text_append(out, at, (size_t)(end - at));
        text_add(out, ending);
    }
}

bool format_rules(const char *path, Slice text, Diagnostics *diagnostics, Text *out) {
    Arena arena = {0};
    Text normal = {0}, aligned = {0};
    text_append(&normal, text.bytes, text.length);
    const char *ending = line_ending_at(text_string(&normal));
    text_normalize_newlines(&normal);
    size_t errors = diagnostics->errors;
    SyntaxTree tree =
        syntax_tree(&(Source){path, text_string(&normal), normal.length}, &arena, diagnostics);
    bool ok = diagnostics->errors == errors;
    if (ok) {
        Page page = {0};
        Pieces pieces = pieces_of(&tree, &arena);
        write_pieces(&page, &pieces);
        align_rows(&page, &aligned);
        text_free(&page.text);
        vec_free(&page.rows);
        ok = check_same_reading(tree.root, text_slice(&aligned), &arena, diagnostics);
    }
    if (ok)
        copy_with_line_ends(text_slice(&aligned), ending, out);
    text_free(&normal);
    text_free(&aligned);
    arena_free(&arena);
    return ok;
}
