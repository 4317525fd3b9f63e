// The operators and functions of guards and constant expressions.
#ifndef LLRW_LANG_BUILTINS_H
#define LLRW_LANG_BUILTINS_H

#include "lang/evaluate.h"

typedef struct Call {
    Environment *environment;
    Arena *arena;
    const Term *term;
    int code;
    Datum *arguments; // all defined, and of the sorts that the builtin asks for
    unsigned width;   // of the place that the result goes to, or 0
} Call;

// Sorts are letters: n a number, v a value, t a type (or a value, for its type), s a string,
// b a truth value, l the same but evaluated only if needed, a anything.
typedef struct Builtin {
    const char *name;
    const char *parameters;
    char result;
    Datum (*apply)(const Call *call);
    int code; // tells apart those that share `apply`
} Builtin;

extern const Builtin arithmetic_builtins[], query_builtins[]; // each ends in a NULL name

// Of several with one name, the one that takes `count` arguments.
const Builtin *builtin_named(const char *name, size_t count);
void builtins_offer(Suggestion *suggestion);
// What is wrong with the arguments of a TERM_BUILTIN, or NULL.
const char *builtin_misuse(const Rule *rule, const Term *call, Arena *arena, Span *where,
                           const char **hint);
Datum builtin_apply(const Call *call);

bool datum_to_real(Datum datum, double *real);
// Brings two integers to one width. Numbers of no width get one that holds both.
bool datums_to_common_bits(Arena *arena, Datum a, Datum b, Bits *x, Bits *y);

#endif
