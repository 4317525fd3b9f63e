// The tokens of LLVM's text, as far as it takes to cut that text up. Every text ends in a NUL.
#ifndef LLRW_TEXT_TOKENS_H
#define LLRW_TEXT_TOKENS_H

#include "support/text.h"

typedef enum TokenKind {
    TEXT_END,
    TEXT_WORD,  // or a number
    TEXT_NAME,  // with its sigil: @f, %"a b", $comdat, !7, #0, ^1
    TEXT_LABEL, // with its colon
    TEXT_STRING,
    TEXT_COMMENT,
    TEXT_MARK, // any other character
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *begin, *end;
} Token;

// The first at or after `at` that starts before `limit`.
Token token_or_comment_at(const char *at, const char *limit);
Token token_at(const char *at, const char *limit);
#define EACH_TOKEN(token, slice)                                                                   \
    for (Token token = token_at((slice).bytes, slice_end(slice)); (token).kind;                    \
         (token) = token_at((token).end, slice_end(slice)))

static inline const char *slice_end(Slice slice) {
    return slice.bytes + slice.length;
}

static inline Slice slice_between(const char *begin, const char *end) {
    return (Slice){begin, (size_t)(end - begin)};
}

static inline Slice token_text(Token token) {
    return slice_between(token.begin, token.end);
}

bool token_is(Token token, const char *text);
bool token_is_among(Token token, const char *words); // which spaces separate
// Whether it is this sigil and then digits. With '%', a label of digits counts too.
bool token_is_numbered(Token token, char sigil);
size_t token_number(Token token);
// A name with its sigil, spelled one way however it was quoted.
Slice token_name(Token token, Arena *arena);

bool have_same_tokens(Slice a, Slice b);
bool comment_is_by_llvm(Token comment); // such as `; preds = %a`
// Its kind is TEXT_END if there is none.
Token first_comment_by_people(Slice text);

#endif
