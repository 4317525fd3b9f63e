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
#define ROW(id, ...) BUILTIN_##id,
#include "eval/builtins.def"
    // These have no spelling. sema/lanes.c adds them.
    BUILTIN_THIS_LANE,
    BUILTIN_ALL_LANES,
    BUILTIN_EACH_LANE,
} BuiltinId;

// Sorts are letters: n a number, v a value, t a type (or a value, for its type), s a string,
// b a truth value, c a constant vector, a anything, l anything that the builtin itself evaluates if
// it needs it. A `*` at the end allows more of the sort before it.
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

// Each ends in a NULL name.
extern const Builtin arithmetic_builtins[], query_builtins[], choice_builtins[], lane_builtins[];
extern const Builtin this_lane_builtin, all_lanes_builtin, each_lane_builtin;

char builtin_parameter(const Builtin *builtin, size_t index); // its sort

// Whether it takes a constant vector lane by lane.
static inline bool builtin_is_lanewise(const Builtin *builtin) {
    return builtin->id < BUILTIN_TYPE ||
           (builtin->id >= BUILTIN_IN && builtin->id <= BUILTIN_LOOKUP);
}

// Whether a pattern of the same name hides it, in a guard too.
static inline bool builtin_yields(const Builtin *builtin) {
    return builtin->id > BUILTIN_COUNT;
}

static inline bool term_calls(const Term *term, BuiltinId id) {
    return term->kind == TERM_BUILTIN && term->builtin->id == id;
}

// Whether it stands for a whole constant vector, which keeps its length even if it is a splat.
static inline bool term_has_lanes(const Rule *rule, const Term *term) {
    if (term->kind == TERM_VARIABLE)
        return rule->variables.items[term->slot].has_lanes;
    return term->kind == TERM_BUILTIN && term->builtin->result == 'c';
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
