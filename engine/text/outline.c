#include "text/outline.h"

static bool follows(const Outline *outline, const char *at, const char *word) {
    while (at > outline->text.bytes && strchr("( \t\r\n", at[-1]))
        at--;
    size_t length = strlen(word);
    return (size_t)(at - outline->text.bytes) >= length && !memcmp(at - length, word, length);
}

static void mention(Outline *outline, Token name) {
    outline->ties_functions_together |= follows(outline, name.begin, "blockaddress");
    vec_push(&outline->mentions, token_name(name, &outline->arena));
}

// Most of a module is passed over here. Returns what follows the closing bracket.
static const char *skip_group(Outline *outline, const char *open) {
    const char *stops = *open == '{'   ? "{}@;\"/"
                        : *open == '(' ? "()@;\"/"
                                       : "[]@;\"/",
               *at = open + 1;
    for (size_t depth = 1; depth && *(at += strcspn(at, stops));) {
        if (*at == stops[0] || *at == stops[1]) {
            depth += *at++ == stops[0] ? 1 : (size_t)-1;
            continue;
        }
        Token token = token_or_comment_at(at, slice_end(outline->text));
        if (token.kind == TEXT_NAME)
            mention(outline, token);
        else if (token.kind == TEXT_COMMENT && at[1] == ' ' && at[2] == 'u')
            outline->ties_functions_together |= string_starts_with(at, "; uselistorder");
        at = token.end;
    }
    return at;
}

static PartKind kind_by_name(Token name) {
    switch (*name.begin) {
    case '%': return PART_TYPE;
    case '$': return PART_COMDAT;
    case '@': return PART_VARIABLE;
    case '!': return token_is_numbered(name, '!') ? PART_METADATA : PART_NAMED_METADATA;
    default: return PART_OTHER;
    }
}

// False if this token goes on with the part before it.
static bool starts_part(Outline *outline, Token token, Part *part) {
    const char *limit = slice_end(outline->text);
    *part = (Part){PART_OTHER, .text = token_text(token)};
    if (token.kind == TEXT_NAME) {
        if (*token.begin == '#' || !token_is(token_at(token.end, limit), "="))
            return false;
        part->kind = kind_by_name(token);
        // LLVM numbers types in the order of their use.
        outline->ties_functions_together |= token_is_numbered(token, '%');
        part->key = token_name(token, &outline->arena);
        return true;
    }
    if (token.kind != TEXT_WORD || !strchr("datsmu", *token.begin))
        return false;
    if (token_is(token, "define") || token_is(token, "declare")) {
        part->kind = PART_FUNCTION;
        return true;
    }
    if (!token_is_among(token,
                        "attributes target source_filename module uselistorder uselistorder_bb"))
        return false;
    Token next = token_at(token.end, limit);
    outline->ties_functions_together |= *token.begin == 'u';
    part->kind = *token.begin == 'a'   ? PART_ATTRIBUTES
                 : *token.begin == 'u' ? PART_OTHER
                                       : PART_HEADING;
    part->key = token_text(*token.begin == 's'   ? token
                           : *token.begin == 'm' ? token_at(next.end, limit)
                                                 : next);
    return *token.begin != 't' || next.kind == TEXT_WORD; // else it is a type
}

// A definition's body is its last group in braces, as others may hold its type or prefix.
static const char *take_token(Outline *outline, Part *part, Token token) {
    const char *end = token.end;
    if (token.kind == TEXT_MARK && strchr("{([", *token.begin)) {
        size_t earlier = outline->mentions.count;
        end = skip_group(outline, token.begin);
        if (*token.begin == '{' && part->kind == PART_FUNCTION &&
            slice_starts_with(part->text, "define")) {
            part->body = slice_between(token.begin, end);
            part->first_in_body = earlier;
        }
    } else if (token.kind == TEXT_NAME && *token.begin == '@' && part->kind == PART_FUNCTION &&
               !part->key.length) {
        part->key = token_name(token, &outline->arena);
        outline->ties_functions_together |=
            part->key.length > 1 && strchr("0123456789", part->key.bytes[1]);
    } else if (token.kind == TEXT_NAME && *token.begin == '@') {
        mention(outline, token);
    } else if (part->kind == PART_VARIABLE && token_is_among(token, "alias ifunc")) {
        part->kind = PART_ALIAS;
    }
    part->text = slice_between(part->text.bytes, end);
    return end;
}

void outline_scan(Outline *outline, Slice text) {
    *outline = (Outline){text};
    for (Token token = token_at(text.bytes, slice_end(text)); token.kind;) {
        Part started;
        const char *end = token.end;
        if (starts_part(outline, token, &started) || !outline->parts.count) {
            started.first_mention = outline->mentions.count;
            vec_push(&outline->parts, started);
        } else {
            end = take_token(outline, &vec_last(&outline->parts), token);
        }
        vec_last(&outline->parts).end_of_mentions = outline->mentions.count;
        token = token_at(end, slice_end(text));
    }
    for (size_t i = 0; i < outline->parts.count; i++) {
        Part *part = &outline->parts.items[i];
        if (part->body.length && slice_end(part->body) != slice_end(part->text))
            part->body = (Slice){0};
        if (!part->body.length)
            part->first_in_body = part->end_of_mentions;
        if (part->key.length && part->kind != PART_OTHER)
            string_map_put(&outline->by_key, part->key, part);
    }
}

void outline_free(Outline *outline) {
    vec_free(&outline->parts);
    vec_free(&outline->mentions);
    string_map_free(&outline->by_key);
    arena_free(&outline->arena);
}

Slice part_content(const Part *part) {
    EACH_TOKEN (token, part->text)
        if (token_is(token, "="))
            return slice_between(token_at(token.end, slice_end(part->text)).begin,
                                 slice_end(part->text));
    return part->text;
}
