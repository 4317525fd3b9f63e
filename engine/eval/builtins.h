// The operators and functions of guards and constant expressions.
#ifndef LLRW_EVAL_BUILTINS_H
#define LLRW_EVAL_BUILTINS_H

#include "eval/evaluate.h"

typedef struct Call {
    Environment *environment;
    Arena *arena;
    const Term *term;
    int code;
    Datum *arguments; // all defined, and of the sorts that the builtin asks for
    unsigned width;   // of the place that the result goes to, or 0
} Call;

typedef enum BuiltinId {
#define ARITHMETIC(id, ...) BUILTIN_##id,
#define QUERY(id, ...) BUILTIN_##id,
#include "eval/builtins.def"
} BuiltinId;

// Sorts are letters: n a number, v a value, t a type (or a value, for its type), s a string,
// b a truth value, l the same but evaluated only if needed, a anything.
typedef struct Builtin {
    BuiltinId id;
    const char *name;
    const char *parameters;
    char result;
    Datum (*apply)(const Call *call);
    int code; // tells apart those that share `apply`
} Builtin;

// The code of `uadd_overflows` and its kin: an opcode, and the flag that it would break.
#define OVERFLOW(opcode, flag) ((opcode) | (flag) << 8)
#define OVERFLOW_OPCODE(code) ((IrOpcode)((code)&0xFF))
#define OVERFLOW_FLAG(code) ((IrFlags)(code) >> 8)

extern const Builtin arithmetic_builtins[], query_builtins[]; // each ends in a NULL name

static inline bool term_calls(const Term *term, BuiltinId id) {
    return term->kind == TERM_BUILTIN && term->builtin->id == id;
}

// Of several with one name, the one that takes `count` arguments.
const Builtin *builtin_named(const char *name, size_t count);
void builtins_offer(Suggestion *suggestion);
// What is wrong with the arguments of a TERM_BUILTIN, or NULL.
const char *builtin_misuse(const Rule *rule, const Term *call, Arena *arena, Span *where,
                           const char **hint);
Datum builtin_apply(const Call *call);

// Brings two integers to one width. Numbers of no width get one that holds both.
bool datums_to_common_bits(Arena *arena, Datum a, Datum b, Bits *x, Bits *y);

#endif
