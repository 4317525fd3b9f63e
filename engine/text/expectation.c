// What stands above the first line of the old IR and below the last is copied. A comment in between
// follows its line: to the same line of the new IR, or else to one that starts alike, such as the
// new definition of its %name. If the line is gone, the comment stays after the lines before it.
#include "text/expectation.h"

typedef struct Line {
    Slice code;     // with its indentation, and without a comment
    Slice function; // the @name of the function that it is part of; or empty
    Strings above;  // comments
    const char *beside;
    bool is_taken; // by a line of the old IR
} Line;

typedef VEC(Line) Lines;

static Token first_token(Slice code) {
    return token_at(code.bytes, slice_end(code));
}

static Slice first_global(Slice code) {
    EACH_TOKEN (token, code) {
        if (*token.begin == '@')
            return token_text(token);
    }
    return slice_of("");
}

static void note_functions(Lines *lines) {
    Slice function = slice_of("");
    for (size_t i = 0; i < lines->count; i++) {
        Line *line = &lines->items[i];
        if (token_is_among(first_token(line->code), "define declare"))
            function = first_global(line->code);
        line->function = function;
        if (token_is(first_token(line->code), "}") || token_is(first_token(line->code), "declare"))
            function = slice_of("");
    }
}

// The lines that hold code, each with its comments; and one without code for any comments after
// them.
static Lines lines_of(Slice text, Arena *arena) {
    Lines lines = {0};
    Strings above = {0};
    for (const char *at = text.bytes, *end; at < slice_end(text); at = end + 1) {
        end = memchr(at, '\n', (size_t)(slice_end(text) - at));
        end = end ? end : slice_end(text);
        const char *code_end = at, *comment = NULL;
        for (Token token = token_or_comment_at(at, end); token.kind;
             token = token_or_comment_at(token.end, end)) {
            if (token.kind != TEXT_COMMENT)
                code_end = token.end;
            else if (!comment_is_by_llvm(token))
                comment = arena_strndup(arena, token.begin, token_text(token).length);
        }
        if (code_end > at) {
            arena_push(arena, &lines,
                       (Line){slice_between(at, code_end), .above = above, .beside = comment});
            above = (Strings){0};
        } else if (comment) {
            arena_push(arena, &above, comment);
        }
    }
    if (above.count)
        arena_push(arena, &lines, (Line){slice_of(""), .above = above});
    note_functions(&lines);
    return lines;
}

// Tests declare their callees first. Unnamed functions are numbered in order, and so stay put.
static void hoist_declarations(Lines *lines) {
    size_t place = 0;
    while (place < lines->count && !token_is(first_token(lines->items[place].code), "define"))
        place++;
    for (size_t i = place; i < lines->count; i++) {
        Line line = lines->items[i];
        if (!token_is(first_token(line.code), "declare") ||
            token_is_numbered(first_token(line.function), '@'))
            continue;
        memmove(&lines->items[place + 1], &lines->items[place], (i - place) * sizeof line);
        lines->items[place++] = line;
    }
}

static bool start_alike(Slice a, Slice b) {
    return slice_equal(token_text(first_token(a)), token_text(first_token(b)));
}

// The first free line from `next` on, or else before it, that is like `old`.
static Line *line_like(Lines *lines, size_t next, const Line *old, bool (*alike)(Slice, Slice)) {
    for (size_t i = 0; i < lines->count; i++) {
        Line *line = &lines->items[(next + i) % lines->count];
        if (!line->is_taken && slice_equal(line->function, old->function) &&
            alike(line->code, old->code))
            return line;
    }
    return NULL;
}

// The last of `lines` has no code, and takes the comments that come after all of it.
static void carry_comments(const Lines *old_lines, Lines *lines, Arena *arena) {
    Line **matches = ARENA_ARRAY(arena, Line *, old_lines->count);
    // All exact matches come first, so that a line that is gone cannot take the place of another.
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0, next = 0; i < old_lines->count; i++) {
            if (!matches[i])
                matches[i] = line_like(lines, next, &old_lines->items[i],
                                       pass ? start_alike : have_same_tokens);
            if (matches[i]) {
                matches[i]->is_taken = true;
                next = (size_t)(matches[i] - lines->items) + 1;
            }
        }
    }
    Line *next = lines->items;
    for (size_t i = 0; i < old_lines->count; i++) {
        const Line *old = &old_lines->items[i];
        Line *line = matches[i] ? matches[i] : next;
        for (size_t j = 0; j < old->above.count; j++)
            arena_push(arena, &line->above, old->above.items[j]);
        if (matches[i]) {
            line->beside = old->beside;
            next = line + 1;
        } else if (old->beside) {
            arena_push(arena, &line->above, old->beside);
        }
    }
}

static void write_lines(const Lines *lines, Slice margin, Text *out) {
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = &lines->items[i];
        // LLVM indents the rest of an invoke or a landing pad further than `llrw fmt` does.
        Slice code = line->code;
        while (slice_starts_with(code, "     "))
            code = (Slice){code.bytes + 1, code.length - 1};
        // A comment above the end of a body is still inside it.
        int depth = 2 + (code.bytes[0] == '}' ? 2 : (int)strspn(code.bytes, " "));
        for (size_t j = 0; j < line->above.count; j++)
            text_printf(out, "\n%.*s%*s%s", SLICE_ARGS(margin), depth, "", line->above.items[j]);
        if (line->code.length)
            text_printf(out, "\n%.*s  %.*s", SLICE_ARGS(margin), SLICE_ARGS(code));
        if (line->beside)
            text_printf(out, " %s", line->beside);
    }
}

// The lines from the first to the last that are more than a person's comment, with the newline
// before them and without the one after them. If there are none, the empty place for them.
static Slice replaced_part(Slice old) {
    const char *first = NULL, *last = NULL;
    for (Token token = token_or_comment_at(old.bytes, slice_end(old)); token.kind;
         token = token_or_comment_at(token.end, slice_end(old))) {
        if (token.kind != TEXT_COMMENT || comment_is_by_llvm(token)) {
            first = first ? first : token.begin;
            last = token.end;
        }
    }
    const char *begin = memrchr(old.bytes, '\n', first ? (size_t)(first - old.bytes) : old.length);
    begin = begin ? begin : old.bytes;
    last = last ? last : begin;
    const char *end = memchr(last, '\n', (size_t)(slice_end(old) - last));
    return slice_between(begin, end ? end : slice_end(old));
}

void expectation_write(Slice old, Slice ir, Slice margin, Text *out) {
    Arena arena = {0};
    Slice replaced = replaced_part(old);
    Lines old_lines = lines_of(replaced, &arena), lines = lines_of(ir, &arena);
    if (lines.count == 1 && token_is(first_token(ir), "unchanged") &&
        !memchr(old.bytes, '\n', old.length)) {
        text_add(out, " unchanged ");
    } else {
        hoist_declarations(&lines);
        arena_push(&arena, &lines, (Line){slice_of(""), .is_taken = true});
        carry_comments(&old_lines, &lines, &arena);
        text_append(out, old.bytes, (size_t)(replaced.bytes - old.bytes));
        write_lines(&lines, margin, out);
        if (slice_end(replaced) == slice_end(old))
            text_printf(out, "\n%.*s", SLICE_ARGS(margin));
        text_append(out, slice_end(replaced), (size_t)(slice_end(old) - slice_end(replaced)));
    }
    arena_free(&arena);
}
