#include "text/statements.h"

#include "ir/opcode.h"

// A constant expression has an opcode too, but a bracket where an instruction has a type.
static bool starts_instruction(Token token, Token previous, const char *limit) {
    char word[24] = {0};
    if (token.kind != TEXT_WORD || (size_t)(token.end - token.begin) >= sizeof word)
        return false;
    memcpy(word, token.begin, (size_t)(token.end - token.begin));
    if ((!ir_opcode_named(word) && !word_in(word, "tail musttail notail")) ||
        token_is(previous, "=") ||
        token_is_among(previous, "tail musttail notail atomicrmw volatile"))
        return false;
    Token next = token_at(token.end, limit);
    while (token_is_among(next, "nuw nsw nusw exact inbounds inrange eq ne ugt uge ult ule sgt sge "
                                "slt sle oeq ogt oge olt ole one ord ueq une uno true false"))
        next = token_at(next.end, limit);
    return !token_is(next, "(");
}

static bool starts_statement(Token token, Token previous, const char *limit) {
    if (token.kind == TEXT_NAME && *token.begin == '%')
        return token_is(token_at(token.end, limit), "=");
    return token.kind == TEXT_LABEL || string_starts_with(token.begin, "#dbg_") ||
           starts_instruction(token, previous, limit);
}

Statements statements_of(Slice body, Arena *arena) {
    Statements statements = {0};
    Slice inside = {body.bytes + 1, body.length - 2};
    Token previous = {0};
    int depth = 0;
    EACH_TOKEN (token, inside) {
        if (!depth && token_is(token, "uselistorder"))
            break;
        if (!statements.count || (!depth && starts_statement(token, previous, slice_end(inside))))
            arena_push(arena, &statements, token_text(token));
        vec_last(&statements) = slice_between(vec_last(&statements).bytes, token.end);
        if (token.kind == TEXT_MARK)
            depth += (strchr("([{", *token.begin) != NULL) - (strchr(")]}", *token.begin) != NULL);
        previous = token;
    }
    return statements;
}

Token statement_head(Slice statement) {
    return token_at(statement.bytes, slice_end(statement));
}

bool statement_is_label(Slice statement) {
    return statement_head(statement).kind == TEXT_LABEL;
}
