// How new text is spelled, and where new parts go.
#include "text/splicer.h"

// LLVM lets a text use a group that it never defines, which a new one must not take over.
static size_t first_free_group(Slice text) {
    size_t first = 0;
    for (const char *at = text.bytes; (at = strchr(at, '#')); at++) {
        size_t number = strtoul(at + 1, NULL, 10);
        if (at[1] >= '0' && at[1] <= '9' && number >= first && number < INT32_MAX)
            first = number + 1;
    }
    return first;
}

static Slice name_for(Splicer *splicer, Token placeholder) {
    size_t index = strtoul(placeholder.begin + strlen("!$"), NULL, 10);
    Newcomer *newcomer = &splicer->newcomers.all.items[index];
    if (!newcomer->name.length) {
        if (*placeholder.begin == '#' && !splicer->next_group)
            splicer->next_group = first_free_group(splicer->outline->text);
        size_t *next = *placeholder.begin == '!' ? &splicer->next_metadata : &splicer->next_group;
        newcomer->name =
            slice_of(arena_printf(&splicer->arena, "%c%zu", *placeholder.begin, (*next)++));
        arena_push(&splicer->arena, &splicer->unwritten, index);
    }
    return newcomer->name;
}

// `#dbg_value(A, B, C, PLACE)` as a call, for LLVM reads no text that has both forms.
static const char *as_debug_call(Splicer *splicer, Token record, const char *limit, Text *out) {
    Text call = {0};
    text_printf(&call, "call void @llvm.dbg.%.*s(",
                SLICE_ARGS(slice_between(record.begin + strlen("#dbg_"), record.end)));
    Token token = token_at(record.end, limit);
    const char *argument = token.end, *joint = "";
    for (int depth = 1; depth && (token = token_at(token.end, limit)).kind;) {
        depth += token_is(token, "(") + token_is(token, "{") + token_is(token, "<") +
                 token_is(token, "[") - token_is(token, ")") - token_is(token, "}") -
                 token_is(token, ">") - token_is(token, "]");
        Slice piece = slice_between(argument + (*argument == ' '), token.begin);
        if (!depth) {
            text_printf(&call, "), !dbg %.*s", SLICE_ARGS(piece));
        } else if (depth == 1 && token_is(token, ",")) {
            text_printf(&call, "%smetadata %.*s", joint, SLICE_ARGS(piece));
            argument = token.end;
            joint = ", ";
        }
    }
    text_add(out, splicer_spelling(splicer, text_slice(&call)));
    text_free(&call);
    return token.end;
}

const char *splicer_spelling(Splicer *splicer, Slice piece) {
    Text text = {0};
    const char *copied = piece.bytes, *end = slice_end(piece);
    for (Token token = {.end = copied};
         (token = token_at(token.end + strcspn(token.end, "@!#\";"), end)).kind;) {
        if (token.kind != TEXT_NAME)
            continue;
        if (*token.begin == '@')
            string_map_put(&splicer->written_names, token_name(token, &splicer->arena), splicer);
        bool is_record = splicer->writes_debug_calls && string_starts_with(token.begin, "#dbg_");
        bool is_placeholder = strchr("!#", *token.begin) && token.begin[1] == '$' &&
                              token.begin + 2 + strspn(token.begin + 2, "0123456789") == token.end;
        if (!is_record && !is_placeholder)
            continue;
        text_append(&text, copied, (size_t)(token.begin - copied));
        if (is_record)
            token.end = as_debug_call(splicer, token, slice_end(piece), &text);
        else
            text_add(&text, name_for(splicer, token).bytes);
        copied = token.end;
    }
    text_append(&text, copied, (size_t)(slice_end(piece) - copied));
    return text_move_to(&splicer->arena, &text);
}

// The last part of this kind, or else of the nearest kind that LLVM prints before it; or NULL.
static const Part *last_up_to(const Outline *outline, PartKind kind) {
    const Part *last = NULL;
    for (size_t i = 0; i < outline->parts.count; i++)
        if (outline->parts.items[i].kind <= kind &&
            (!last || outline->parts.items[i].kind >= last->kind))
            last = &outline->parts.items[i];
    return last;
}

// It goes after the part above, so that the comments before the next one stay with that.
void splicer_add_part(Splicer *splicer, PartKind kind, const char *text, const Part *before) {
    const Outline *outline = splicer->outline;
    if (!before && !splicer->has_added[kind])
        splicer->last_parts[kind] = last_up_to(outline, kind);
    const Part *above = !before                         ? splicer->last_parts[kind]
                        : before > outline->parts.items ? before - 1
                                                        : NULL;
    bool stands_apart = kind == PART_FUNCTION ||
                        (above && above->kind != kind && (before || !splicer->has_added[kind]));
    splicer->has_added[kind] |= !before;
    if (above)
        patch_add_after(splicer->patch, above->text,
                        arena_printf(&splicer->arena, "%s%s", stands_apart ? "\n" : "", text));
    else if (outline->parts.count)
        patch_change(splicer->patch, (Slice){outline->parts.items[0].text.bytes},
                     arena_printf(&splicer->arena, "%s\n%s", text,
                                  kind == PART_FUNCTION || kind != outline->parts.items[0].kind
                                      ? "\n"
                                      : ""));
    else
        patch_add_after(splicer->patch, outline->text, text);
}

// Writing one may name more. The groups stand before the nodes.
void splicer_add_newcomers(Splicer *splicer) {
    Strings groups = {0}, nodes = {0};
    for (size_t i = 0; i < splicer->unwritten.count; i++) {
        Newcomer newcomer = splicer->newcomers.all.items[splicer->unwritten.items[i]];
        bool is_group = newcomer.part->kind == PART_ATTRIBUTES;
        const char *content = splicer_spelling(
            splicer, printed_in_numbers(newcomer.printed, part_content(newcomer.part)));
        Strings *list = is_group ? &groups : &nodes;
        arena_push(&splicer->arena, list,
                   arena_printf(&splicer->arena, "%s%s = %s", is_group ? "attributes " : "",
                                newcomer.name.bytes, content));
    }
    for (size_t i = 0; i < groups.count; i++)
        splicer_add_part(splicer, PART_ATTRIBUTES, groups.items[i], NULL);
    for (size_t i = 0; i < splicer->named_metadata.count; i++)
        splicer_add_part(splicer, PART_NAMED_METADATA, splicer->named_metadata.items[i], NULL);
    for (size_t i = 0; i < nodes.count; i++)
        splicer_add_part(splicer, PART_METADATA, nodes.items[i], NULL);
}
