// The labels and instructions of a body, however it is laid out. Private to this folder.
#ifndef LLRW_TEXT_STATEMENTS_H
#define LLRW_TEXT_STATEMENTS_H

#include "text/tokens.h"

typedef VEC(Slice) Statements;

// `body` has its braces. Orders of uses, which come last, are left out.
Statements statements_of(Slice body, Arena *arena);
Token statement_head(Slice statement);
bool statement_is_label(Slice statement);

#endif
