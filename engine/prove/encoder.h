// One sample of a rule as SMT-LIB. Private to this folder.
// Every name in the formula is generated, so no text of the user's reaches the solver.
#ifndef LLRW_PROVE_ENCODER_H
#define LLRW_PROVE_ENCODER_H

#include "edit/inspect.h"
#include "eval/builtins.h"
#include "ir/module.h"
#include "prove/sample.h"

typedef const char *Formula;

// The names of all that depends on it start with `?` too.
#define CHOICES "?u"

// A scalar, or one lane.
typedef struct Symbol {
    Formula bits;
    unsigned width;
    bool is_exact;       // a signed number that has no width of its own
    Formula absent;      // when a value is poison, or an expression undefined
    IrPrimitive format;  // of a float; else IR_VOID
    Formula number;      // a float as the solver's own, where that is simpler than its bits
    Formula object;      // that a pointer is based on
    bool may_be_at_zero; // that object, as it can outside address space 0
} Symbol;

enum { OBJECT_BITS = 4, MOST_PATHS = 2 };
// A cell of memory is a byte, a bit of poison for each of its bits, and the object if it is part of
// a pointer.
enum { ADDRESS_BITS = 64, POISON_AT = 8, OBJECT_AT = 16, CELL_BITS = OBJECT_AT + OBJECT_BITS };

// A value of the IR. A pair has the lanes of its first member, then those of its second.
typedef struct Value {
    IrType type;
    Symbol *lanes;
    size_t count;
    uint8_t *paths;     // by which each origin reaches it: see undef.c
    bool repeats_lanes; // two of them may be one of an origin's
    bool holds_undef;   // the literal
} Value;

// An instruction of either side.
typedef struct Instruction {
    IrOpcode opcode;
    IrQualifier predicate;
    const Intrinsic *intrinsic;
    IrType type, indexed;
    uint64_t alignment, member;
    const Formula *flags; // by bit; NULL where absent
    const Value **operands;
    size_t count;
    Formula is_current; // unless NULL, whether memory is still as this load found it
} Instruction;

// What an expression gives. Unless it is known, its datum only has the right kind and type.
typedef struct Quantity {
    Datum datum;
    Formula undefined;
    Symbol symbol;      // of a number or truth value that is not known
    const Value *value; // of a DATUM_VALUE that is not known
    const Piece *piece; // if the match has it
    bool is_open;       // it may be no constant
} Quantity;

typedef enum Obstacle {
    NO_OBSTACLE,
    NO_MATCH,     // at these types
    GUARD_FAILS,  // whatever the values
    OUT_OF_SCOPE, // of the prover
    ILL_TYPED,
} Obstacle;

// An operand of a phi has the value that it had on the edge, which a loop may since have changed.
typedef enum Era { ERA_OF_ROOT, ERA_OF_EDGE } Era;

// What the encoding knows of a piece.
typedef struct Matched {
    const Value *values[2]; // by era; NULL until needed
    Formula *flags;
    Formula is_outside_range;
    const Value *within_range; // its value but for that
    Instruction instruction;
    const Value *wish; // see choices.c
    unsigned places;   // as in a Piece, with those of the result
    bool lives_on, has_open_flags, may_choose;
} Matched;

typedef struct Choice {
    const Piece *piece;
    size_t lane;
    unsigned width;
    Formula hint;
} Choice;

typedef struct Definition {
    Formula name, body;
    const char *sort;
} Definition;

typedef struct Application {
    const char *function;
    Formula key, result;
} Application;

// A product or the like, which the solver is slow to see through.
typedef struct Costly {
    const char *operation;
    Formula operands[3], result;
} Costly;

typedef struct Address {
    Formula start;
    unsigned offset;
} Address;

typedef struct Cell {
    Address address;
    Formula content;
    const struct Cell *earlier;
} Cell;

// A value that the result puts in the place of a matched one.
typedef struct Replacement {
    const Piece *piece;
    const Value *source, *target;
} Replacement;

typedef struct Shown {
    const char *name;
    Quantity quantity;
} Shown;

typedef struct Encoder {
    Sample *sample;
    Editor *editor;
    const Rule *rule;
    Environment *environment; // holds what is known, and stand-ins for the rest
    Arena *arena;
    Odometer *odometer;
    const ProofSettings *settings;
    bool is_lenient; // an inner freeze is taken to have no other users
    bool is_big_endian;

    Obstacle obstacle;
    const char *reason;
    Formula reached; // when the obstacle is met; what is encoded after it is nonsense

    Text declarations;
    VEC(Definition) definitions;
    unsigned names;
    StringMap names_of_bodies, memos;
    Strings unknowns;
    VEC(Application) applications;
    VEC(Costly) costly;
    Formula lemmas; // hold anyway, and spare the solver from finding that out

    // The choices of the match, which it may make to suit the result, are the bits of CHOICES.
    unsigned choice_bits;
    Formula small_choices; // only signs and single bits differ from their hints
    VEC(Choice) choices;
    bool leniency_matters;

    size_t shared_lanes; // that stand for all in a lanewise rule; else 0
    Matched *matched;    // by the index of a piece
    Quantity *bound;     // by slot, what a `let` or a line of the result gave
    VEC(Shown) options;
    const Piece *piece; // being encoded, or NULL
    size_t lane;
    Era era;
    struct LaneCursor *cursor;
    Inspection *inspection;
    PointerMap decided;    // a cast's condition -> "true" or "false"
    PointerMap made_flags; // an instruction of the result -> its flags
    bool in_result, in_mask, is_executed;
    bool has_guessed; // how a guard answers, so a counterexample must be tried on the engine
    bool has_loose_flags;
    uint8_t *frozen_paths, *most_paths; // in the match, and in the result
    PointerMap used_undefs;

    const Cell *memory, *source_memory; // what was written
    const Cell *initial;                // what was read of the memory before that
    const Value *last_stored;           // by the result
    unsigned access_width;
    size_t access_lanes;
    bool has_odd_access, has_mixed_accesses;
    bool asks_pointer_width, asks_byte_order;

    Formula assumed; // facts that hold of any IR
    Formula guards_hold;
    Formula applies;    // the guards hold, and the result's constants are defined
    Formula ill_formed; // the result is, because of its constants
    const char *ill_formed_reason;
    Formula source_fails, target_fails, *fails; // undefined behaviour
    Formula trusted;                            // else a counterexample may be none
    const char *distrust;
    Strings preferences; // for a counterexample that is easy to read and to run
    Strings assumptions;
    VEC(Replacement) replacements;
    Formula memory_differs, probe, source_cell, target_cell;
    Formula wrong; // the result does not refine the match
} Encoder;

#define MATCHED(piece) (&encoder->matched[(piece)->index])

// encode.c
void encode_sample(Encoder *encoder);
Encoder *encoder_of(const Environment *environment);
Host proof_host(Encoder *encoder);
void encoder_free(Encoder *encoder);

// terms.c
#define SMT(...) arena_printf(encoder->arena, __VA_ARGS__)
Symbol obstruct(Encoder *encoder, Obstacle obstacle, const char *format, ...) PRINTF_LIKE(3, 4);
void assume(Encoder *encoder, Formula fact);
void rest_on(Encoder *encoder, const char *assumption);
void trust_only(Encoder *encoder, Formula condition, const char *otherwise);
void prefer(Encoder *encoder, Formula condition);
void fail_if(Encoder *encoder, Formula condition);
// What LLVM's verifier asks of constants: true of the match, and to be shown of the result.
void demand(Encoder *encoder, Formula condition, const char *otherwise);
// Splits the sample in two, and gives the answer for this one.
bool decide(Encoder *encoder, Formula truth);
bool depends_on_choices(Formula formula);
Formula define(Encoder *encoder, const char *sort, Formula body);
Formula define_bits(Encoder *encoder, unsigned width, Formula body);
Formula define_truth(Encoder *encoder, Formula body);
Formula fresh_bits(Encoder *encoder, unsigned width);
Formula fresh_truth(Encoder *encoder);
Formula named_unknown(Encoder *encoder, const char *name, unsigned width); // one for each name
// Some function of `key`, which has one width for each name.
Formula applied(Encoder *encoder, const char *function, Formula key, unsigned width);
// Notes that it equals any earlier one with equal operands. The first two may commute.
void note_costly(Encoder *encoder, Costly costly, bool commutes);
Formula literal(Encoder *encoder, Bits bits);
Formula small(Encoder *encoder, unsigned width, int64_t number);
Formula either(Encoder *encoder, Formula a, Formula b);
Formula both(Encoder *encoder, Formula a, Formula b);
Formula negation(Encoder *encoder, Formula a);
Formula equal(Encoder *encoder, Formula a, Formula b);
// `width` is 0 for truth values.
Formula if_else(Encoder *encoder, Formula condition, unsigned width, Formula a, Formula b);
Formula bits_at(Encoder *encoder, Formula bits, unsigned low, unsigned width);
Formula resized(Encoder *encoder, Symbol symbol, unsigned width, bool is_signed);
Formula is_set(Encoder *encoder, Symbol symbol);
Formula is_number(Encoder *encoder, Symbol symbol, uint64_t number); // read as unsigned
Symbol from_truth(Encoder *encoder, Formula truth, Formula absent);

// values.c
unsigned lane_width(Encoder *encoder, IrType type);
Symbol lane_of(Encoder *encoder, IrType type, Formula bits, Formula absent);
Value *value_new(Encoder *encoder, IrType type); // all poison
Value *value_splat(Encoder *encoder, IrType type, Symbol lane);
Symbol fresh_lane(Encoder *encoder, IrType type, bool may_be_poison);
const Value *value_of_constant(Encoder *encoder, IrValue constant);
Symbol lane_at(const Value *value, size_t index); // a scalar is in every lane
Symbol either_lane(Encoder *encoder, Formula condition, Symbol a, Symbol b);
Formula have_same_bits(Encoder *encoder, Symbol a, Symbol b);
Formula lane_refines(Encoder *encoder, Symbol source, Symbol target);

// instructions.c
const Value *encode_instruction(Encoder *encoder, const Instruction *instruction);
Formula flag_of(const Formula *flags, IrFlags flag); // `flags` may be NULL
// Those that the prover gives a meaning, for an instruction of this type.
IrFlags modelled_flags(IrOpcode opcode, IrType type);
enum { LOOSE_FLAGS = IR_REASSOC | IR_ARCP | IR_CONTRACT | IR_AFN };

// integers.c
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
// For `with.overflow` the flag goes above the value, as its top bit.
Symbol integer_intrinsic(Encoder *encoder, const char *name, const Symbol *arguments,
                         unsigned width);

// floats.c
Formula float_number(Encoder *encoder, Symbol a);
Formula either_number(Encoder *encoder, Formula condition, Symbol a, Symbol b);
Formula is_nan(Encoder *encoder, Symbol a);
Formula is_signaling(Encoder *encoder, Symbol a);
Formula is_in_classes(Encoder *encoder, Symbol a, Formula classes); // ten bits
Formula float_compares(Encoder *encoder, IrQualifier predicate, Symbol a, Symbol b);
Symbol float_negated(Encoder *encoder, Symbol a);
Symbol float_magnitude(Encoder *encoder, Symbol a);
Symbol float_constant_as(Encoder *encoder, Symbol a, Symbol like); // as ir_float_convert
Formula nan_in_format(Encoder *encoder, Symbol nan, Symbol like);  // its sign and payload
Symbol with_fast_math(Encoder *encoder, const Formula *flags, Symbol result, const Symbol *operands,
                      size_t count);
Symbol float_instruction(Encoder *encoder, const Instruction *instruction, const Symbol *operands);
Symbol float_intrinsic(Encoder *encoder, const char *name, const Formula *flags,
                       const Symbol *arguments);

// vectors.c
// Of the lanes of `first`, and then those of `second` if there is one. `none` is poison.
Symbol lane_named(Encoder *encoder, const Value *first, const Value *second, Symbol index,
                  Symbol none);
void encode_lane_motion(Encoder *encoder, const Instruction *instruction, Value *result);
void encode_bitcast(Encoder *encoder, const Value *from, Value *result);
Symbol encode_reduction(Encoder *encoder, const Instruction *instruction);

// pointers.c
Symbol pointer_cast(Encoder *encoder, const Instruction *instruction, Symbol a);
Symbol encode_address(Encoder *encoder, const Instruction *instruction, const Symbol *operands);
Formula can_access(Encoder *encoder, Symbol pointer, uint64_t offset, uint64_t size, bool writes);

// memory.c
void encode_load(Encoder *encoder, const Instruction *instruction, Value *result); // masked too
void encode_store(Encoder *encoder, const Instruction *instruction);
void assume_stored(Encoder *encoder, const Instruction *instruction); // before the root
void forget_stored(Encoder *encoder, const Instruction *instruction);
void compare_memories(Encoder *encoder);

// choices.c
void find_choosers(Encoder *encoder);
// Bits that the instruction at hand is free to choose.
Formula choose(Encoder *encoder, unsigned width);
// For a choice that has an effect if `when` holds.
void distrust_if_pinned(Encoder *encoder, Formula when);
void give_hints(Encoder *encoder);

// undef.c
size_t origin_count(const Encoder *encoder);
Formula choose_undef(Encoder *encoder, unsigned width);
void mark_origin(Encoder *encoder, Value *value, const Piece *piece);
void count_paths(Encoder *encoder, const Instruction *instruction, Value *result);
void add_paths(Encoder *encoder, Value *to, const Value *from);
void note_result_value(Encoder *encoder, const Value *value);
void rest_on_no_undef_in(Encoder *encoder, const Value *value);
void rest_on_defined_values(Encoder *encoder);

// match.c
void encode_match(Encoder *encoder);
const Value *value_of_piece(Encoder *encoder, const Piece *piece);
const Formula *flags_of_piece(Encoder *encoder, const Piece *piece);
bool is_executed_in(const Encoder *encoder, const Piece *piece, Era era);
const char *name_of_piece(Encoder *encoder, const Piece *piece);

// guards.c
void apply_only_if(Encoder *encoder, Formula condition);
void encode_computed_operands(Encoder *encoder);
void encode_guard(Encoder *encoder, const Action *action);       // a `where` or a `let`
bool guards_say(const Rule *rule, BuiltinId question, int slot); // plainly, of this variable

// result.c
void encode_result(Encoder *encoder);

// expressions.c: as eval/evaluate.c
Quantity encode_expression(Encoder *encoder, const Term *term, unsigned place_width);
void require_known(Encoder *encoder, const Term *term); // which may be NULL, a type or a name
Datum stand_in_for(Environment *environment, const Term *call, unsigned place_width);

// quantities.c
Quantity known(Datum datum);
Quantity also_undefined(Encoder *encoder, Quantity quantity, Formula when);
Quantity unknown_number(Encoder *encoder, Symbol symbol);
Quantity unknown_truth(Encoder *encoder, Formula truth, Formula undefined);
Quantity unknown_constant(Encoder *encoder, const Value *value);
Quantity unmodelled(Encoder *encoder, const Term *call);
bool is_known(Quantity quantity);
Quantity unwrapped(Encoder *encoder, Quantity quantity); // as datum_unwrapped
Quantity either_quantity(Encoder *encoder, Formula condition, Quantity a, Quantity b);
Symbol symbol_of(Encoder *encoder, Quantity number);
Formula is_true(Encoder *encoder, Quantity quantity); // where it is defined

// arithmetic.c: as eval/arithmetic.c and eval/floats.c
Quantity encode_arithmetic(Encoder *encoder, const Term *call, Quantity *arguments,
                           unsigned place_width);
Quantity encode_equality(Encoder *encoder, Quantity a, Quantity b);
// As an operand of this type, or a lane of one. It is absent if it does not fit.
Symbol as_operand(Encoder *encoder, Quantity number, IrType type);
Symbol with_width(Encoder *encoder, Symbol number, unsigned width);

// constant_lanes.c: as eval/lanes.c
Quantity encode_lane_builtin(Encoder *encoder, const Term *call, Quantity *arguments);
Quantity encode_lane_loop(Encoder *encoder, const Term *call, unsigned place_width);
const Value *value_of_quantity(Encoder *encoder, Quantity constant);

// questions.c: as eval/queries.c
Quantity encode_question(Encoder *encoder, const Term *call, Quantity *arguments);
bool asks_about_words(
    const Term *call); // such as a name or an attribute, of which it knows nothing
Quantity guess_about_words(Encoder *encoder, const Term *call);
Quantity encode_identity(Encoder *encoder, Quantity a, Quantity b);
Quantity encode_option(Encoder *encoder, const Term *option);

#endif
