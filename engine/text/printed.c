#include "text/printed.h"

enum { DEEPEST_CONTENT = 32 };

bool part_is_pin(const Part *part) {
    return slice_starts_with(part->key, "@" IR_GROUP_PIN) ||
           slice_equal(part->key, slice_of("!" IR_METADATA_PINS));
}

static void give_name(Printed *printed, Token printed_name, const char *name) {
    const Part *part = outline_find(&printed->outline, token_text(printed_name));
    if (!part)
        return;
    string_map_put(&printed->by_number, slice_of(name), (void *)part);
    if (!printed->names[part - printed->outline.parts.items].length)
        printed->names[part - printed->outline.parts.items] = slice_of(name);
}

// A few kinds of node are printed in place, and so have no number.
static void read_metadata_pins(Printed *printed, const Part *pins, const unsigned *numbers) {
    size_t depth = 0;
    EACH_TOKEN (token, pins->text) {
        depth += token_is(token, "(") - token_is(token, ")");
        if (!depth && token_is_numbered(token, '!'))
            give_name(printed, token, arena_printf(&printed->outline.arena, "!%u", *numbers));
        numbers += !depth && token_is(token, ",");
    }
}

static void restore_type_numbers(Text *text) {
    if (!strstr(text_string(text), "%" IR_TYPE_PIN))
        return;
    Text restored = {0};
    const char *copied = text->bytes;
    EACH_TOKEN (token, text_slice(text)) {
        if (!string_starts_with(token.begin, "%" IR_TYPE_PIN))
            continue;
        text_append(&restored, copied, (size_t)(token.begin + 1 - copied));
        copied = token.begin + strlen("%" IR_TYPE_PIN);
    }
    text_add(&restored, copied);
    text_free(text);
    *text = restored;
}

void printed_make(Printed *printed, IrModule module, IrNumbers numbers, Newcomers *newcomers) {
    *printed = (Printed){.newcomers = newcomers};
    const unsigned *pinned = ir_write_pinned(module, numbers, &newcomers->arena, &printed->text);
    restore_type_numbers(&printed->text);
    Outline *outline = &printed->outline;
    outline_scan(outline, text_slice(&printed->text));
    printed->names = ARENA_ARRAY(&outline->arena, Slice, outline->parts.count + 1);
    for (const Part *part = outline->parts.items;
         part < outline->parts.items + outline->parts.count; part++) {
        if (part_is_pin(part) && part->kind != PART_FUNCTION)
            read_metadata_pins(printed, part, pinned);
        if (!part_is_pin(part) || part->kind != PART_FUNCTION)
            continue;
        EACH_TOKEN (token, part->text)
            if (token_is_numbered(token, '#'))
                give_name(
                    printed, token,
                    arena_printf(&outline->arena, "#%lu",
                                 strtoul(part->key.bytes + strlen("@" IR_GROUP_PIN), NULL, 10)));
    }
}

void printed_free(Printed *printed) {
    text_free(&printed->text);
    outline_free(&printed->outline);
    string_map_free(&printed->by_number);
}

static Slice in_numbers(Printed *printed, Slice piece, unsigned depth);

static Slice name_of(Printed *printed, Token token, unsigned depth) {
    const Part *part = outline_find(&printed->outline, token_text(token));
    Slice *name = part ? &printed->names[part - printed->outline.parts.items] : NULL;
    if (!name || name->length)
        return name ? *name : token_text(token);
    Newcomers *newcomers = printed->newcomers;
    *name = slice_of(arena_printf(&newcomers->arena, "%c$%zu", *token.begin, newcomers->all.count));
    vec_push(&newcomers->all, ((Newcomer){printed, part, *name}));
    Slice content = part_content(part);
    if (depth == DEEPEST_CONTENT || slice_starts_with(content, "distinct"))
        return *name;
    content = in_numbers(printed, content, depth + 1);
    const char *equal = string_map_get(&newcomers->by_content, content);
    if (equal)
        return *name = slice_of(equal);
    string_map_put(&newcomers->by_content, content, (void *)name->bytes);
    return *name;
}

static Slice in_numbers(Printed *printed, Slice piece, unsigned depth) {
    Text text = {0};
    const char *copied = piece.bytes, *end = slice_end(piece);
    for (const char *at = copied; (at += strcspn(at, "!#\";\n")) < end;) {
        Token token = *at == '\n' ? (Token){TEXT_MARK, at, at + 1} : token_or_comment_at(at, end);
        if (token_is_numbered(token, '!') || token_is_numbered(token, '#')) {
            text_append(&text, copied, (size_t)(at - copied));
            Slice name = name_of(printed, token, depth);
            text_append(&text, name.bytes, name.length);
            copied = token.end;
        }
        at = token.end;
    }
    text_append(&text, copied, (size_t)(end - copied));
    return slice_of(text_move_to(&printed->newcomers->arena, &text));
}

Slice printed_in_numbers(Printed *printed, Slice piece) {
    return in_numbers(printed, piece, 0);
}
