// A changed function, statement by statement. One that differs only in the numbers of unnamed
// values keeps its spelling, and gets the new numbers.
#include "ir/module.h"
#include "text/splicer.h"
#include "text/statements.h"
#include "tools/diff.h"

typedef void NumberVisitor(void *self, IrValue value, size_t number);

static size_t visit_unnamed(IrValue value, size_t number, NumberVisitor *visit, void *self) {
    if (ir_name(value).length || ir_type_kind(ir_type_of(value)) == IR_TYPE_VOID)
        return number;
    visit(self, value, number);
    return number + 1;
}

static void each_unnamed(IrValue function, NumberVisitor *visit, void *self) {
    size_t number = 0;
    for (size_t i = 0; i < ir_parameter_count(function); i++)
        number = visit_unnamed(ir_parameter(function, i), number, visit, self);
    IR_EACH_BLOCK (block, function) {
        number = visit_unnamed(block, number, visit, self);
        IR_EACH_INSTRUCTION (instruction, block)
            number = visit_unnamed(instruction, number, visit, self);
    }
}

static void note_number(void *numbers, IrValue value, size_t number) {
    map_put_index(numbers, value, number);
}

void note_local_values(Splicer *splicer) {
    IR_EACH_FUNCTION (function, splicer->module) {
        if (!ir_is_declaration(function))
            each_unnamed(function, note_number, &splicer->old_numbers);
        size_t place = 0;
        IR_EACH_BLOCK (block, function)
            IR_EACH_INSTRUCTION (instruction, block)
                map_put_index(&splicer->old_places, instruction, place++);
    }
}

typedef struct Function {
    Splicer *splicer;
    VEC(size_t) old_numbers; // by new number; MAP_ABSENT for a new value
    VEC(size_t) old_places;  // likewise by place; empty if `before` is not what LLVM read
    Statements before, after;
    Slice *written; // by statement of `before`. It is empty for a label that is only implied
    Slice last;     // what the statements dealt with so far end in
    const char *indentation; // of instructions
} Function;

static void note_old_number(void *self, IrValue value, size_t number) {
    Function *function = self;
    (void)number;
    arena_push(&function->splicer->arena, &function->old_numbers,
               map_get_index(&function->splicer->old_numbers, value));
}

// With each unnamed value under its old number.
static Slice key_of(const Function *function, Slice statement, Arena *arena) {
    Text key = {0};
    const char *copied = statement.bytes;
    EACH_TOKEN (token, statement) {
        if (!token_is_numbered(token, '%'))
            continue;
        size_t number = token_number(token), old = number < function->old_numbers.count
                                                       ? function->old_numbers.items[number]
                                                       : MAP_ABSENT;
        text_append(&key, copied, (size_t)(token.begin - copied));
        text_printf(&key, token.kind == TEXT_LABEL ? "%zu:" : "%%%zu", old);
        copied = token.end;
    }
    text_append(&key, copied, (size_t)(slice_end(statement) - copied));
    return slice_of(text_move_to(arena, &key));
}

static size_t count_numbers(Slice statement) {
    size_t count = 0;
    EACH_TOKEN (token, statement)
        count += token_is_numbered(token, '%');
    return count;
}

static Token next_number(const char *at, Slice statement) {
    Token token = token_at(at, slice_end(statement));
    while (token.kind && !token_is_numbered(token, '%'))
        token = token_at(token.end, slice_end(statement));
    return token;
}

// False, with nothing changed, if the text does not spell out the numbers that LLVM does.
static bool renumber(Splicer *splicer, Slice written, Slice after) {
    size_t count = count_numbers(written);
    Token head = statement_head(after);
    bool implies_own =
        token_is_numbered(head, '%') && !token_is_numbered(statement_head(written), '%');
    if (count && count + implies_own != count_numbers(after))
        return false;
    Token fresh = {.end = implies_own ? head.end : after.bytes};
    for (Token old = next_number(written.bytes, written); old.kind;
         old = next_number(old.end, written)) {
        fresh = next_number(fresh.end, after);
        if (token_number(old) != token_number(fresh))
            patch_change(splicer->patch, token_text(old),
                         arena_strndup(&splicer->arena, fresh.begin, token_text(fresh).length));
    }
    return count || count_numbers(after) == implies_own || slice_starts_with(after, "define");
}

// How many tokens of `text` before `limit` are spelled as `wanted`; the `nth` of them goes to
// `found`.
static size_t occurrences(Slice text, const char *limit, Token wanted, size_t nth, Token *found) {
    size_t count = 0;
    EACH_TOKEN (token, slice_between(text.bytes, limit))
        if (slice_equal(token_text(token), token_text(wanted)) && count++ == nth)
            *found = token;
    return count;
}

// Where only some names differ, only those are replaced. False, with nothing changed, otherwise.
static bool respell_names(Splicer *splicer, Slice written, Slice before, Slice after) {
    enum { MOST_NAMES = 16 };
    Token olds[MOST_NAMES] = {0}, news[MOST_NAMES], next = statement_head(after), unused;
    size_t count = 0;
    EACH_TOKEN (token, before) {
        bool are_numbers = token_is_numbered(token, '%') && token_is_numbered(next, '%');
        if (!are_numbers && !slice_equal(token_text(token), token_text(next))) {
            size_t nth = occurrences(before, token.begin, token, SIZE_MAX, &unused);
            if (count == MOST_NAMES || token.kind != TEXT_NAME || next.kind != TEXT_NAME ||
                token_is_numbered(token, '%') || token_is_numbered(next, '%') ||
                occurrences(written, slice_end(written), token, nth, &olds[count]) !=
                    occurrences(before, slice_end(before), token, SIZE_MAX, &unused))
                return false;
            news[count++] = next;
        }
        next = token_at(next.end, slice_end(after));
    }
    if (next.kind || !renumber(splicer, written, after))
        return false;
    for (size_t i = 0; i < count; i++)
        patch_change(splicer->patch, token_text(olds[i]),
                     splicer_spelling(splicer, token_text(news[i])));
    return true;
}

static void splice_statement(Splicer *splicer, Slice written, Slice before, Slice after) {
    if (!respell_names(splicer, written, before, after))
        patch_replace(splicer->patch, written, splicer_spelling(splicer, after));
}

static Slice comment_after(Slice label) {
    const char *comment = slice_end(label) + strspn(slice_end(label), " \t");
    return (Slice){comment, *comment == ';' ? strcspn(comment, "\r\n") : 0};
}

static void update_predecessors(Function *function, Slice written, Slice before, Slice after) {
    Slice comment = comment_after(written), fresh = comment_after(after);
    if (!comment.length ||
        !comment_is_by_llvm(token_or_comment_at(comment.bytes, slice_end(comment))) ||
        slice_equal(comment_after(before), fresh))
        return;
    patch_change(function->splicer->patch, comment,
                 arena_strndup(&function->splicer->arena, fresh.bytes, fresh.length));
}

static void add_statement(Function *function, Slice statement) {
    Splicer *splicer = function->splicer;
    const char *text = splicer_spelling(splicer, statement);
    patch_add_after(splicer->patch, function->last,
                    statement_is_label(statement)
                        ? arena_printf(&splicer->arena, "\n%s", text)
                        : arena_printf(&splicer->arena, "%s%s%s", function->indentation,
                                       *text == '#' ? "  " : "", text));
}

static void pair(Function *function, size_t old, size_t fresh) {
    Slice written = function->written[old], before = function->before.items[old],
          after = function->after.items[fresh];
    if (!written.length) {
        if (!token_is_numbered(statement_head(after), '%'))
            add_statement(function, after);
        return;
    }
    if (statement_is_label(after))
        update_predecessors(function, written, before, after);
    splice_statement(function->splicer, written, before, after);
    function->last = written;
}

static void drop(Function *function, size_t old) {
    if (function->written[old].length)
        patch_remove(function->splicer->patch, function->written[old]);
}

static bool are_of_a_kind(Slice a, Slice b) {
    return statement_is_label(a) == statement_is_label(b) && (*a.bytes == '#') == (*b.bytes == '#');
}

static bool have_one_name(Slice a, Slice b) {
    Token head = statement_head(a);
    return head.kind == TEXT_NAME && *head.begin == '%' && !token_is_numbered(head, '%') &&
           slice_equal(token_text(head), token_text(statement_head(b)));
}

// Old statements gave way to new ones. A comment stays with the one that has its statement's name,
// or else, as a result ends in what replaces its root, with the one that is as far from the end.
static void splice_gap(Function *function, size_t old, size_t old_end, size_t fresh,
                       size_t new_end) {
    enum { FARTHEST_NAMESAKE = 64 };
    const Slice *before = function->before.items, *after = function->after.items;
    for (size_t i = old; i < old_end; i++) {
        for (size_t j = fresh; j < new_end && j < fresh + (i - old) + FARTHEST_NAMESAKE; j++) {
            if (!have_one_name(before[i], after[j]))
                continue;
            splice_gap(function, old, i, fresh, j);
            pair(function, i, j);
            old = i + 1;
            fresh = j + 1;
            break;
        }
    }
    while (old < old_end || fresh < new_end) {
        if (old_end - old < new_end - fresh)
            add_statement(function, after[fresh++]);
        else if (old_end - old > new_end - fresh || !are_of_a_kind(before[old], after[fresh]))
            drop(function, old++);
        else
            pair(function, old++, fresh++);
    }
}

// False if LLVM read the text as other statements, as when it upgrades an old intrinsic.
static bool find_written(Function *function, const Statements *written) {
    size_t at = written->count && function->before.count && statement_is_label(written->items[0]) &&
                !statement_is_label(function->before.items[0]);
    if (at)
        function->last = written->items[0];
    for (size_t i = 0; i < function->before.count; i++) {
        bool is_label = statement_is_label(function->before.items[i]);
        if (at < written->count && is_label == statement_is_label(written->items[at]))
            function->written[i] = written->items[at++];
        else if (!is_label)
            return false;
    }
    return at == written->count;
}

static bool is_instruction(Slice statement) {
    return !statement_is_label(statement) && *statement.bytes != '#' &&
           !memmem(statement.bytes, statement.length, " @llvm.dbg.", strlen(" @llvm.dbg."));
}

// An instruction is known by the place that it had, however it has changed, and the rest by their
// text.
static Slice *keys_of(Function *function, const Statements *statements) {
    Arena *arena = &function->splicer->arena;
    Slice *keys = ARENA_ARRAY(arena, Slice, statements->count + 1);
    bool is_after = statements == &function->after;
    for (size_t i = 0, place = 0; i < statements->count; i++) {
        Slice statement = statements->items[i];
        if (!function->old_places.count || !is_instruction(statement)) {
            keys[i] = is_after && function->old_places.count ? key_of(function, statement, arena)
                                                             : statement;
            continue;
        }
        size_t old = !is_after                            ? place
                     : place < function->old_places.count ? function->old_places.items[place]
                                                          : MAP_ABSENT;
        keys[i] = slice_of(arena_printf(arena, "%zu", old));
        place++;
    }
    return keys;
}

static void splice_body(Function *function) {
    Arena *arena = &function->splicer->arena;
    size_t old_count = function->before.count, new_count = function->after.count;
    bool *is_changed = ARENA_ARRAY(arena, bool, old_count + new_count);
    diff_sequences(keys_of(function, &function->before), old_count,
                   keys_of(function, &function->after), new_count, is_changed);
    for (size_t old = 0, fresh = 0; old < old_count || fresh < new_count; old++, fresh++) {
        size_t first_old = old, first_new = fresh;
        while (old < old_count && is_changed[old])
            old++;
        while (fresh < new_count && is_changed[old_count + fresh])
            fresh++;
        splice_gap(function, first_old, old, first_new, fresh);
        if (old < old_count && fresh < new_count)
            pair(function, old, fresh);
    }
}

static Slice header_of(const Part *definition) {
    const char *end = definition->text.bytes;
    Slice header = slice_between(end, definition->body.bytes);
    EACH_TOKEN (token, header)
        end = token.end;
    return slice_between(header.bytes, end);
}

static Part definition_in(Slice text) {
    Outline outline;
    outline_scan(&outline, text);
    Part part = outline.parts.count ? outline.parts.items[0] : (Part){0};
    outline_free(&outline);
    return part;
}

void splice_function(Splicer *splicer, const Part *written, Slice before_text, Slice after_text,
                     IrValue value) {
    Arena *arena = &splicer->arena;
    Part before = definition_in(before_text), after = definition_in(after_text);
    splice_statement(splicer, header_of(written), header_of(&before), header_of(&after));
    if (have_same_tokens(before.body, after.body))
        return;
    Function function = {splicer, .before = statements_of(before.body, arena),
                         .after = statements_of(after.body, arena),
                         .last = {written->body.bytes, 1}, .indentation = "  "};
    if (value)
        each_unnamed(value, note_old_number, &function);
    Statements own = statements_of(written->body, arena);
    for (size_t i = 0; i < own.count && i < 2; i++)
        if (!statement_is_label(own.items[i]) &&
            *patch_indentation(splicer->patch, own.items[i].bytes))
            function.indentation = patch_indentation(splicer->patch, own.items[i].bytes);
    function.written = ARENA_ARRAY(arena, Slice, function.before.count);
    if (!find_written(&function, &own)) { // then the text itself is what was before
        function.last = (Slice){written->body.bytes, 1};
        function.before = own;
        function.written = own.items;
    } else if (value) {
        IR_EACH_BLOCK (block, value)
            IR_EACH_INSTRUCTION (instruction, block)
                arena_push(arena, &function.old_places,
                           map_get_index(&splicer->old_places, instruction));
    }
    splice_body(&function);
}
