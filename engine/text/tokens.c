#include "text/tokens.h"

#include "grammar/syntax.h"

static bool is_in_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || c == '.' ||
           c == '_' || c == '-' || c == '$' || c == '\\';
}

static const char *after_name(const char *at) {
    while (is_in_name(*at))
        at++;
    return at;
}

static const char *after_string(const char *quote) {
    const char *end = strchrnul(quote + 1, '"');
    return end + (*end == '"');
}

Token token_or_comment_at(const char *at, const char *limit) {
    while (at < limit && (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'))
        at++;
    if (at >= limit)
        return (Token){TEXT_END, limit, limit};
    const char *end;
    switch (*at) {
    case ';': return (Token){TEXT_COMMENT, at, at + strcspn(at, "\r\n")};
    case '/':
        end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        return end ? (Token){TEXT_COMMENT, at, end + 2} : (Token){TEXT_MARK, at, at + 1};
    case '"':
        end = after_string(at);
        return *end == ':' ? (Token){TEXT_LABEL, at, end + 1} : (Token){TEXT_STRING, at, end};
    case '@':
    case '%':
    case '$':
    case '!':
    case '#':
    case '^':
        end = at[1] == '"' && *at != '!' ? after_string(at + 1) : after_name(at + 1);
        if (*at == '$' && *end == ':')
            return (Token){TEXT_LABEL, at, end + 1};
        return (Token){end > at + 1 ? TEXT_NAME : TEXT_MARK, at, end};
    default: break;
    }
    end = after_name(at);
    if (end == at)
        return (Token){TEXT_MARK, at, at + 1};
    return *end == ':' ? (Token){TEXT_LABEL, at, end + 1} : (Token){TEXT_WORD, at, end};
}

Token token_at(const char *at, const char *limit) {
    Token token = token_or_comment_at(at, limit);
    while (token.kind == TEXT_COMMENT)
        token = token_or_comment_at(token.end, limit);
    return token;
}

bool token_is(Token token, const char *text) {
    return token.kind && *token.begin == *text && slice_equal(token_text(token), slice_of(text));
}

bool token_is_among(Token token, const char *words) {
    for (size_t length; token.kind == TEXT_WORD && *words; words += length + (words[length] == ' '))
        if (slice_equal(token_text(token), (Slice){words, length = strcspn(words, " ")}))
            return true;
    return false;
}

bool token_is_numbered(Token token, char sigil) {
    bool is_label = token.kind == TEXT_LABEL && sigil == '%';
    if (!is_label && (token.kind != TEXT_NAME || *token.begin != sigil))
        return false;
    return token.begin + strspn(token.begin + !is_label, "0123456789") + 1 == token.end;
}

size_t token_number(Token token) {
    return strtoul(token.begin + (token.kind == TEXT_NAME), NULL, 10);
}

Slice token_name(Token token, Arena *arena) {
    Slice text = token_text(token);
    bool is_quoted = text.length > 2 && text.bytes[1] == '"';
    if (!is_quoted && !memchr(text.bytes, '\\', text.length))
        return text;
    Slice bare =
        syntax_unescape(arena, slice_between(token.begin + 1 + is_quoted, token.end - is_quoted));
    char *name = arena_alloc(arena, bare.length + 2);
    name[0] = *token.begin;
    memcpy(name + 1, bare.bytes, bare.length);
    return (Slice){name, bare.length + 1};
}

bool have_same_tokens(Slice a, Slice b) {
    if (slice_equal(a, b))
        return true;
    Token other = token_at(b.bytes, slice_end(b));
    EACH_TOKEN (token, a) {
        if (!slice_equal(token_text(token), token_text(other)))
            return false;
        other = token_at(other.end, slice_end(b));
    }
    return !other.kind;
}

bool comment_is_by_llvm(Token comment) {
    if (string_starts_with(comment.begin, "; preds = ")) {
        EACH_TOKEN (token, slice_between(comment.begin + strlen("; preds = "), comment.end))
            if (token.kind != TEXT_NAME && !token_is(token, ","))
                return false;
        return true;
    }
    static const char *const starts[] = {
        "; Function Attrs:", "; ModuleID = ",       "; No predecessors!",
        "; <label>:",        "; Materializable",    "; uselistorder directives",
        "; guid = ",         "; Unknown intrinsic", "; (%"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (string_starts_with(comment.begin, starts[i]))
            return true;
    return false;
}

Token first_comment_by_people(Slice text) {
    for (const char *at = text.bytes; *(at += strcspn(at, ";\"/"));) {
        Token token = token_or_comment_at(at, slice_end(text));
        if (token.kind == TEXT_COMMENT && !comment_is_by_llvm(token))
            return token;
        at = token.end;
    }
    return (Token){TEXT_END};
}
