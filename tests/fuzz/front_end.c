// Any bytes, as a rule file, give a syntax tree that holds them all, and errors or a decision tree.
// They can be formatted, and the language server takes them as a document and as messages.
#include "format/format.h"
#include "fuzz.h"
#include "lsp/places.h"
#include "served.h"

#include <ctype.h>

static void build_tree(Session *session, const RuleFile *file) {
    (void)session;
    if (file->rules.count)
        tree_free(tree_build(&file->rules));
}

// No-break spaces and byte-order marks are blanks to the scanner.
static void add_visible(Slice text, Text *out) {
    for (size_t i = 0; i < text.length; i++) {
        Slice rest = {text.bytes + i, text.length - i};
        if (slice_starts_with(rest, "\xC2\xA0"))
            i += 1;
        else if (slice_starts_with(rest, "\xEF\xBB\xBF"))
            i += 2;
        else if (!isspace((unsigned char)text.bytes[i]))
            text_append(out, &text.bytes[i], 1);
    }
}

static void check_tokens(Slice text) {
    Arena arena = {0};
    Diagnostics diagnostics = {0};
    SyntaxTree tree =
        syntax_tree(source_from_text(&arena, "fuzz.llrw", text), &arena, &diagnostics);
    size_t covered = 0;
    for (size_t i = 0; i < tree.tokens.count; i++) {
        SyntaxToken token = tree.tokens.items[i];
        Text hidden = {0};
        if (token.kind == TOKEN_SPACE)
            add_visible((Slice){text.bytes + token.begin, token.end - token.begin}, &hidden);
        if (token.begin != covered || hidden.length)
            abort();
        covered = token.end;
    }
    if (covered != text.length)
        abort();
    arena_free(&arena);
}

static void check_format(Slice text) {
    Text once = {0}, twice = {0}, before = {0}, after = {0};
    if (format_rules("fuzz.llrw", text, &(Diagnostics){0}, &once)) {
        add_visible(text, &before);
        add_visible(text_slice(&once), &after);
        if (!format_rules("fuzz.llrw", text_slice(&once), &(Diagnostics){0}, &twice) ||
            !slice_equal(text_slice(&once), text_slice(&twice)) ||
            !slice_equal(text_slice(&before), text_slice(&after)))
            abort();
    }
    text_free(&once);
    text_free(&twice);
    text_free(&before);
    text_free(&after);
}

static void serve_document(Served *served, Slice text) {
    unsigned seed = 0;
    for (size_t i = 0; i < text.length; i++)
        seed = 31 * seed + (unsigned char)text.bytes[i];
    served_type(served, text);
    for (int i = 0; i < 4; i++) {
        LspPosition at = position_after(
            (LspPosition){0}, (Slice){text.bytes, (size_t)rand_r(&seed) % (text.length + 1)});
        served_ask(served, (size_t)rand_r(&seed), (int)at.line, (int)at.character);
    }
}

// With or without their headers.
static void serve_messages(Served *served, Slice bytes) {
    Text stream = {0};
    text_append(&stream, bytes.bytes, bytes.length);
    served_type(served,
                slice_of("pattern p(%x) = add %x, %x\r\nrule r { %r = mul p(%é), $c => %r = %x }"));
    served_take(served, bytes);
    for (Slice unread = text_slice(&stream), message; frame_take(&unread, &message);)
        served_take(served, message);
    text_free(&stream);
}

static void check_server(Slice bytes) {
    if (may_name_files(bytes))
        return;
    Served served;
    served_start(&served, "file:///nonexistent/a.llrw");
    (bytes.length && strchr("{C", bytes.bytes[0]) ? serve_messages : serve_document)(&served,
                                                                                     bytes);
    served_stop(&served);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice bytes = {(const char *)data, size};
    check_tokens(bytes);
    check_format(bytes);
    check_server(bytes);
    with_rules(data, size, build_tree);
    return 0;
}
