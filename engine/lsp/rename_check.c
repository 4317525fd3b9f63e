// Loads files as a renaming would leave them, to see that their rules are still the same.
#include "eval/builtins.h"
#include "lsp/names.h"

static void add_term_fingerprint(void *out, const Term *term) {
    text_printf(out, "%d %u %d ", term->kind, term->count,
                term->kind == TERM_VARIABLE || term->kind == TERM_REST ? term->slot
                : term->kind == TERM_BUILTIN                           ? (int)term->builtin->id
                                                                       : 0);
    if (term->kind == TERM_NAMED_TYPE)
        text_append(out, term->string.bytes, term->string.length);
    term_each_inner(term, add_term_fingerprint, out);
}

// The shape of the file's rules and steps, which a right renaming leaves as it is.
static void add_file_fingerprint(Query *query, const char *path, const Renaming *renaming,
                                 Text *out) {
    Diagnostics diagnostics = {0};
    Session session;
    start_session_for(query->server, &session, &diagnostics);
    for (size_t i = 0; renaming && i < renaming->count; i++)
        program_overlay(&session.program, renaming->items[i].path,
                        source_text(&renaming->items[i]));
    const RuleFile *file = program_load(&session.program, path);
    for (size_t i = 0; file && i < file->rules.count; i++)
        rule_each_term(file->rules.items[i], add_term_fingerprint, out);
    for (size_t i = 0; file && i < file->steps.count; i++)
        text_printf(out, "\n%zu", file->steps.items[i]->rules.count);
    text_printf(out, "\n%zu errors", diagnostics.errors);
    session_free(&session);
}

bool keeps_meaning(Query *query, const char *path, const Renaming *renaming) {
    Text before = {0}, after = {0};
    add_file_fingerprint(query, path, NULL, &before);
    add_file_fingerprint(query, path, renaming, &after);
    bool is_same = slice_equal(text_slice(&before), text_slice(&after));
    text_free(&before);
    text_free(&after);
    return is_same;
}

Renaming renamed_texts(Query *query, const References *found, const char *name) {
    Renaming renaming = {0};
    for (size_t i = 0; i < found->mentions.count;) {
        const Source *source = found->mentions.items[i]->span.source;
        Text text = {0};
        uint32_t copied = 0;
        for (; i < found->mentions.count && found->mentions.items[i]->span.source == source; i++) {
            Span span = found->mentions.items[i]->span;
            text_append(&text, source->text + copied, span.begin - copied);
            text_add(&text, name);
            copied = span.end;
        }
        text_append(&text, source->text + copied, source->length - copied);
        size_t length = text.length;
        arena_push(query->arena, &renaming,
                   (Source){source->path, text_move_to(query->arena, &text), length});
    }
    return renaming;
}
