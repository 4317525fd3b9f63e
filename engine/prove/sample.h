// A sample is one way in which a rule can match: a type for each value of the match, and an opcode
// and a predicate where the rule leaves them open. It is built as a real function, so that LLVM's
// type rules and the engine's own builder judge it. Private to this folder.
#ifndef LLRW_PROVE_SAMPLE_H
#define LLRW_PROVE_SAMPLE_H

#include "edit/editor.h"
#include "ir/create.h"
#include "match/matcher.h"
#include "prove/intrinsics.h"
#include "prove/survey.h"

typedef enum PieceKind {
    PIECE_INPUT,    // any value
    PIECE_CONSTANT, // any constant
    PIECE_LITERAL,  // the one in `value`
    PIECE_VECTOR,   // of its operands
    PIECE_INSTRUCTION,
} PieceKind;

// Where a value is used: at the root, or on an edge into the block of the phis.
enum { AT_ROOT = 1, MOST_EDGES = 8 };
#define ON_EDGE(edge) (2U << (edge))

// One value of the match.
typedef struct Piece {
    PieceKind kind;
    const Term *term; // of an instruction, the line that describes it
    int slot;         // or NO_SLOT
    size_t index;     // in the sample
    IrType type;
    unsigned places;
    bool is_index;         // or an address, so its type says little about the rule
    bool may_have_poison;  // a constant, in some lanes
    IrBlueprint blueprint; // all but its operands and callee
    const Intrinsic *intrinsic;
    const char *callee;
    struct Piece **operands; // a phi has one for each edge
    size_t count;
    IrValue value; // in the function
} Piece;

typedef struct Sample {
    const Rule *rule;
    const Survey *survey;
    Matcher *matcher; // its slots hold what the sample binds
    Arena *arena;
    VEC(Piece *) pieces; // each after its operands
    Piece **by_slot;
    Piece *root;
    size_t edge_count, edge; // the one by which the phis were reached
    int edge_slots[MOST_EDGES];
    IrValue function, edge_blocks[MOST_EDGES];
    bool has_open_types;
    const char *skipped; // the rule is out of scope
} Sample;

typedef struct Wheel {
    unsigned at, count;
} Wheel;

// Counts through all sequences of choices, like an odometer whose later wheels depend on the
// earlier ones. Zeroed is the first.
typedef struct Odometer {
    VEC(Wheel) wheels;
    size_t next;
} Odometer;
size_t odometer_pick(Odometer *odometer, size_t count);
bool odometer_advance(Odometer *odometer);

// choose.c. Makes the sample that the odometer stands at. False if the rule cannot match so.
bool sample_choose(Sample *sample, Odometer *odometer);

// What a counterexample gives the pieces, by their index.
typedef struct Filling {
    IrValue *values; // of constants and inputs; NULL where there is none
    IrFlags *flags;  // more than the match writes
    IrMetadata *ranges;
    bool inputs_are_constants, has_more_uses;
} Filling;

// sample.c. Builds its function, with placeholders for the constants unless `filling` is given, and
// binds its values. False if that is no valid IR. sample_clear takes it away again.
bool sample_build(Sample *sample, const Filling *filling);
void sample_clear(const Sample *sample, Editor *editor);
bool sample_has_parameter_for(const Piece *piece, const Filling *filling);
const char *sample_text(const Sample *sample); // of what was built
// A constant that stands for any other while types are inferred.
IrValue placeholder_of(IrType type);

#endif
