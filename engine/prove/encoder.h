// One rule, at one choice of widths, as SMT-LIB over bit vectors. Private to this folder.
// Every name in the formula is generated, so no text of the user's reaches the solver.
#ifndef LLRW_PROVE_ENCODER_H
#define LLRW_PROVE_ENCODER_H

#include "eval/builtins.h"
#include "ir/module.h"

typedef const char *Formula;

typedef struct Symbol {
    Formula bits; // a bit vector; a truth value is one bit
    unsigned width;
    bool is_exact;  // a signed number that has no width of its own
    Formula absent; // when a value is poison, or an expression undefined
} Symbol;

typedef enum Obstacle {
    NO_OBSTACLE,
    NO_MATCH,     // the types do not fit at these widths
    GUARD_FAILS,  // whatever the values
    OUT_OF_SCOPE, // of the prover
    ILL_TYPED,
} Obstacle;

typedef struct Shown {
    const char *name;
    Symbol symbol;
} Shown;

// Caches the SMT value of a call or builtin, so that every use of it in a rule gets the same one.
typedef struct Known {
    const void *question; // a call that gives a pair, or a builtin
    int slot;             // that the builtin was asked about
    Symbol answer;
} Known;

typedef struct Encoder {
    Environment environment; // holds the types, words and numbers that are not symbolic
    Arena *arena;
    const Rule *rule;
    const unsigned *widths; // by type class
    const unsigned *words;  // by slot: which opcode or predicate a variable stands for
    Obstacle obstacle;
    const char *reason;
    size_t script_before_obstacle; // what is encoded after one is nonsense
    Formula applied_before_obstacle;

    Text script;
    unsigned names;
    // The bits of the match's `undef`s, which it may choose to suit the result. They are one
    // parameter, `u`, of every definition.
    unsigned undef_bits, undef_bits_used;
    Symbol *symbols; // by slot
    Formula **flags; // by slot, then by bit: whether the matched instruction has that flag
    bool *is_reused; // by slot
    VEC(const Term *) computed;
    VEC(Symbol) computed_from;
    VEC(Shown) inputs;
    VEC(Known) known;
    bool in_result, has_float_opcode, is_approximate, asks_other_types;
    bool has_undef, has_freeze, has_inner_freeze;
    unsigned shared_depth; // lines around the term at hand whose value may be used more than once

    Formula assumed;                    // facts that hold of any IR
    Formula applies;                    // the guards hold, and the result's constants are defined
    Formula source_fails, target_fails; // undefined behaviour
    Symbol source, target;
    bool root_may_choose; // it is a freeze
} Encoder;

// encode.c
void encode_rule(Encoder *encoder);
Formula encode_violation(Encoder *encoder);
// How many words a variable can stand for; 0 if it is no opcode or predicate.
unsigned word_choices(const Rule *rule, int slot);

// terms.c
#define SMT(...) arena_printf(encoder->arena, __VA_ARGS__)
Symbol obstruct(Encoder *encoder, Obstacle obstacle, const char *format, ...) PRINTF_LIKE(3, 4);
const Symbol *recall(const Encoder *encoder, const void *question, int slot);
Symbol remember(Encoder *encoder, const void *question, int slot, Symbol answer);
Formula define_bits(Encoder *encoder, unsigned width, Formula body);
Formula define_truth(Encoder *encoder, Formula body);
Formula fresh_bits(Encoder *encoder, unsigned width);
Formula fresh_truth(Encoder *encoder);
Formula literal(Encoder *encoder, Bits bits);
Formula small(Encoder *encoder, unsigned width, int64_t number);
Formula either(Encoder *encoder, Formula a, Formula b);
Formula both(Encoder *encoder, Formula a, Formula b);
Formula resized(Encoder *encoder, Symbol symbol, unsigned width, bool is_signed);
Formula is_set(Encoder *encoder, Symbol symbol);
Symbol from_truth(Encoder *encoder, Formula truth, Formula absent);

// semantics.c: what LLVM's instructions compute. `flags` are by bit, and NULL where absent.
enum { FLAG_BITS = 6 };
Formula is_negative(Encoder *encoder, Symbol a);
Formula compares(Encoder *encoder, IrQualifier predicate, Symbol a, Symbol b);
Formula overflows(Encoder *encoder, IrOpcode opcode, bool is_signed, Symbol a, Symbol b);
Symbol binary_operation(Encoder *encoder, IrOpcode opcode, const Formula *flags, Symbol a, Symbol b,
                        Formula *fails);
Symbol cast_operation(Encoder *encoder, IrOpcode opcode, const Formula *flags, Symbol a,
                      unsigned width);
Symbol compare_operation(Encoder *encoder, IrQualifier predicate, const Formula *flags, Symbol a,
                         Symbol b);
Formula count_bits(Encoder *encoder, const char *which, Symbol a); // ctlz, cttz or ctpop
// Of the integer intrinsic that a callee names: "smax". NULL for any other.
const char *intrinsic_stem(Encoder *encoder, const Term *callee, size_t *arity);
Symbol intrinsic_operation(Encoder *encoder, const char *stem, const Symbol *arguments);

// expressions.c: guards and computed constants, as eval/arithmetic.c evaluates them.
bool id_is_among(BuiltinId id, const BuiltinId *ids, size_t count);
#define IS_ONE_OF(builtin, ...)                                                                    \
    id_is_among((builtin)->id, (const BuiltinId[]){__VA_ARGS__},                                   \
                COUNT_OF(((const BuiltinId[]){__VA_ARGS__})))
bool is_concrete(const Encoder *encoder, const Term *term);
IrType concrete_type(Encoder *encoder, const Term *type); // NULL if it is undefined, or `type` is
Symbol encode_expression(Encoder *encoder, const Term *term, unsigned place_width);
Formula encode_condition(Encoder *encoder, const Term *term); // it is defined and true
Symbol with_width(Encoder *encoder, Symbol number, unsigned width);

#endif
