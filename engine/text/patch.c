#include "text/patch.h"

#include "support/file.h"

// That of the line that `at` is on, or else of the first.
static const char *line_ending(const Patch *patch, const char *at) {
    return line_ending_at(at[strcspn(at, "\r\n")] ? at : patch->text.bytes);
}

void patch_change(Patch *patch, Slice old, const char *fresh) {
    Text text = {0};
    const char *ending = strchr(fresh, '\n') ? line_ending(patch, old.bytes) : "";
    for (const char *end; *fresh; fresh = end + (*end == '\n')) {
        end = strchrnul(fresh, '\n');
        text_append(&text, fresh, (size_t)(end - fresh));
        text_add(&text, *end ? ending : "");
    }
    vec_push(&patch->changes, ((TextChange){old, slice_of(text_move_to(&patch->arena, &text)),
                                            patch->changes.count}));
}

static const char *before_blanks(const Patch *patch, const char *at) {
    while (at > patch->text.bytes && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at;
}

static bool starts_line(const Patch *patch, const char *at) {
    return at == patch->text.bytes || at[-1] == '\n' || at[-1] == '\r';
}

const char *patch_indentation(Patch *patch, const char *at) {
    while (!starts_line(patch, at))
        at--;
    return arena_strndup(&patch->arena, at, strspn(at, " \t"));
}

// Each on a line of its own, and then the indentation for what follows.
static const char *comments_within(Patch *patch, Slice old) {
    Text comments = {0};
    for (Token token = token_or_comment_at(old.bytes, slice_end(old)); token.kind;
         token = token_or_comment_at(token.end, slice_end(old)))
        if (token.kind == TEXT_COMMENT && !comment_is_by_llvm(token))
            text_printf(&comments, "%.*s\n%s", SLICE_ARGS(token_text(token)),
                        patch_indentation(patch, old.bytes));
    return text_move_to(&patch->arena, &comments);
}

void patch_replace(Patch *patch, Slice old, const char *fresh) {
    bool is_joined = !starts_line(patch, old.bytes) && !strchr(" \t", old.bytes[-1]);
    const char *comments = comments_within(patch, old),
               *after = strchr(" \t\r\n;", *slice_end(old)) ? "" : " ";
    patch_change(
        patch, old,
        arena_printf(&patch->arena, "%s%s%s%s", is_joined ? " " : "", comments, fresh, after));
}

void patch_remove(Patch *patch, Slice old) {
    const char *start = before_blanks(patch, old.bytes), *end = slice_end(old),
               *comments = comments_within(patch, old);
    const char *next = end + strspn(end, " \t");
    if (*next == ';' && comment_is_by_llvm(token_or_comment_at(next, slice_end(patch->text))))
        next += strcspn(next, "\r\n");
    if (*comments || !starts_line(patch, start) || !strchr("\r\n", *next))
        patch_change(patch, slice_between(old.bytes, next), comments);
    else
        patch_change(
            patch,
            slice_between(start, next + (string_starts_with(next, "\r\n") ? 2 : *next != '\0')),
            "");
}

void patch_add_after(Patch *patch, Slice old, const char *lines) {
    const char *end = slice_end(old), *next = end + strspn(end, " \t");
    next += *next == ';' ? strcspn(next, "\r\n") : 0;
    if (*next == '\r' || *next == '\n')
        patch_change(patch, (Slice){next + (string_starts_with(next, "\r\n") ? 2 : 1)},
                     arena_printf(&patch->arena, "%s\n", lines));
    else
        patch_change(patch, (Slice){*next ? end : next},
                     arena_printf(&patch->arena, "\n%s%s", lines, *next ? "\n" : ""));
}

// What is inserted at a place comes before what is removed from there.
static int by_place(const void *first, const void *second) {
    const TextChange *a = first, *b = second;
    if (a->old.bytes != b->old.bytes)
        return a->old.bytes < b->old.bytes ? -1 : 1;
    if (!a->old.length != !b->old.length)
        return a->old.length ? 1 : -1;
    return a->serial < b->serial ? -1 : 1;
}

// A sink may cost a system call, so small pieces go together.
static void pass_on(Text *gathered, Slice piece, IrSink *sink, void *receiver) {
    enum { ENOUGH = 1 << 16 };
    if (gathered->length && gathered->length + piece.length > ENOUGH) {
        sink(receiver, gathered->bytes, gathered->length);
        text_truncate(gathered, 0);
    }
    if (piece.length > ENOUGH)
        sink(receiver, piece.bytes, piece.length);
    else
        text_append(gathered, piece.bytes, piece.length);
}

void patch_write(Patch *patch, IrSink *sink, void *receiver) {
    if (patch->changes.count)
        qsort(patch->changes.items, patch->changes.count, sizeof(TextChange), by_place);
    Text gathered = {0};
    const char *at = patch->text.bytes;
    for (size_t i = 0; i < patch->changes.count; i++) {
        const TextChange *change = &patch->changes.items[i];
        if (change->old.bytes > at)
            pass_on(&gathered, slice_between(at, change->old.bytes), sink, receiver);
        pass_on(&gathered, change->fresh, sink, receiver);
        at = slice_end(change->old) > at ? slice_end(change->old) : at;
    }
    pass_on(&gathered, slice_between(at, slice_end(patch->text)), sink, receiver);
    sink(receiver, text_string(&gathered), gathered.length);
    text_free(&gathered);
}

static void add_to_text(void *text, const char *bytes, size_t length) {
    text_append(text, bytes, length);
}

void patch_apply(Patch *patch, Text *out) {
    patch_write(patch, add_to_text, out);
}

void patch_free(Patch *patch) {
    vec_free(&patch->changes);
    arena_free(&patch->arena);
}
