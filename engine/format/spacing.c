// Spaces within a line. Where a space has a meaning, as in `%f(` against `%T (`, the source
// decides.
#include "format/page.h"

static char last_of(const Piece *piece) {
    return piece->text.bytes[piece->text.length - 1];
}

// Whether it is one of these characters, and no binary operator.
static bool is_sign(const Piece *piece, const char *signs) {
    return piece->kind == TOKEN_PUNCTUATION && piece->text.length == 1 &&
           piece->role != ROLE_BINARY && strchr(signs, *piece->text.bytes);
}

bool opens_parenthesis(const Piece *piece) {
    return last_of(piece) == '(' && piece->kind != TOKEN_COMMENT && piece->kind != TOKEN_IR &&
           piece->kind != TOKEN_NAME; // the value of a test's setting may end so
}

static bool opens(const Piece *piece) {
    return opens_parenthesis(piece) || is_sign(piece, "[<") ||
           slice_equal(piece->text, slice_of("!{"));
}

// `- 1` is no literal, and `! name` no metadata.
static bool may_touch_unary(const Piece *operand) {
    return operand->kind == TOKEN_FUNCTION || operand->kind == TOKEN_NAME ||
           strchr("%$(~", *operand->text.bytes);
}

static bool is_key_and_value(const Piece *left, const Piece *right) {
    return (left->kind == TOKEN_STRING && is_sign(right, "=")) ||
           (is_sign(left, "=") && left[-1].kind == TOKEN_STRING);
}

bool is_repetition(const Piece *piece) {
    return piece->kind == TOKEN_PUNCTUATION && *piece->text.bytes == '.';
}

bool are_spaced(const Piece *left, const Piece *right) {
    if (right->kind == TOKEN_COMMENT ||
        (right->role >= ROLE_STATEMENT && right->role <= ROLE_CLOSE))
        return true;
    if (left->role == ROLE_UNARY)
        return !right->touches && !may_touch_unary(right);
    if (right->role == ROLE_JOINT || (left->role == ROLE_JOINT && is_sign(left, "=")) ||
        is_key_and_value(left, right))
        return false;
    if (opens(left))
        return is_sign(left, "<") && strchr("<{", *right->text.bytes);
    if (is_sign(right, ",)]>:*|?") || is_sign(left, "|") || slice_starts_with(right->text, "?(") ||
        (last_of(left) == '{' && is_sign(right, "}")))
        return false;
    if (is_sign(right, "(") && (left->kind == TOKEN_GLOBAL || left->kind == TOKEN_STRING))
        return false;
    if (is_sign(right, "(") && (left->kind == TOKEN_VARIABLE || is_sign(left, ")]")))
        return !right->touches;
    return !is_repetition(right);
}
