// Evaluating guards, constant expressions and types, given what a match has bound.
#ifndef LLRW_EVAL_EVALUATE_H
#define LLRW_EVAL_EVALUATE_H

#include "eval/rule.h"
#include "ir/constant.h"
#include "ir/edits.h"

typedef enum DatumKind {
    DATUM_UNDEFINED, // or not bound yet
    DATUM_NIL,       // a Lua nil, or a missing fact: false, and equal only to itself
    DATUM_BOOLEAN,
    DATUM_NUMBER,  // an integer of no width yet: signed, and never wraps
    DATUM_INTEGER, // of the width of its bits
    DATUM_FLOAT,   // of the format of its `value`, a scalar constant
    DATUM_REAL,    // a float of no format yet
    DATUM_STRING,
    DATUM_VALUE,
    DATUM_TYPE,
    DATUM_LIST,
    DATUM_METADATA,
} DatumKind;

typedef struct Datum {
    DatumKind kind;
    union {
        bool boolean;
        Bits bits;
        struct {
            double real;
            const char *digits; // spell it for formats wider than a double; NULL if that is exact
        };
        Slice string;
        IrValue value;
        IrType type;
        IrMetadata metadata;
        struct {
            IrValue *items;
            size_t count;
        } list;
    };
} Datum;

#define UNDEFINED ((Datum){DATUM_UNDEFINED})
#define NIL ((Datum){DATUM_NIL})

static inline Datum datum_boolean(bool boolean) {
    return (Datum){DATUM_BOOLEAN, .boolean = boolean};
}

static inline Datum datum_value(IrValue value) {
    return value ? (Datum){DATUM_VALUE, .value = value} : NIL;
}

static inline Datum datum_type(IrType type) {
    return type ? (Datum){DATUM_TYPE, .type = type} : UNDEFINED;
}

static inline Datum datum_string(const char *string) {
    return string ? (Datum){DATUM_STRING, .string = slice_of(string)} : NIL;
}

// What `let` asks for: anything but undefined, nil or false.
static inline bool datum_is_present(Datum datum) {
    return datum.kind > DATUM_BOOLEAN || (datum.kind == DATUM_BOOLEAN && datum.boolean);
}

Datum datum_number(int64_t number);

// What the layers above answer. Each returns UNDEFINED after reporting an error, and sets `failed`.
typedef struct Environment Environment;
typedef struct Host {
    void *self;
    Datum (*call)(void *self, Environment *environment, const Term *call, Datum *arguments);
    Datum (*setting)(void *self, Environment *environment, const Term *option_or_fact);
    Datum (*is_uniform)(void *self, Environment *environment, const Term *call, IrValue value);
    bool (*can_analyse)(void *self, Environment *environment, IrValue value);
} Host;

// What queries remember between matches.
typedef struct QueryCache {
    const IrNeeds *needs;     // as in the Editor
    const uint64_t *revision; // of the module
    struct KnownBitsEntry {
        IrValue value;
        uint64_t revision;
        Bits known[2];
    } known_bits[64];

    void *analyses;
    IrValue (*chain_start)(void *analyses, IrValue value, const IrOpcodeSet *opcodes);
    Slice opcodes_text; // the last one written in a rule
    IrOpcodeSet opcodes;
} QueryCache;

struct Environment {
    IrModule module;
    IrContext context;
    const Host *host;
    Arena *arena; // for one attempt to match
    const Rule *rule;
    Datum *slots;
    IrValue root;
    bool failed;            // an error was reported, so the run must stop
    QueryCache *cache;      // or NULL
    struct LaneLoop *lanes; // while an expression is evaluated lane by lane
    // In a proof, where constants have no value, this answers for every builtin; else NULL.
    Datum (*stand_in)(Environment *environment, const Term *call, unsigned width);
};

// `width` is that of the place the result goes to, or 0.
Datum evaluate(Environment *environment, const Term *term, unsigned width);
Datum datum_with_type(Environment *environment, Datum datum, IrType type); // written before it
IrType evaluate_type(Environment *environment, const Term *term);          // NULL if undefined
const char *evaluate_name(Environment *environment, const Term *global);   // likewise

// False while a script has the value's function half edited.
bool evaluate_can_analyse(Environment *environment, IrValue value);

// Before its uses are counted, which for a constant or a global may be in any function.
void evaluate_needs_uses(const Environment *environment, IrValue value);

bool datum_is_true(Datum datum);
bool datum_has_lanes(Datum datum); // a vector of fixed length, of numbers, undef or poison
// An IR constant as the DATUM_INTEGER or DATUM_FLOAT that it holds; anything else unchanged.
Datum datum_unwrapped(Datum datum);
// A number as bits of this width. False if it does not fit, or has another width.
bool datum_to_bits(Arena *arena, Datum datum, unsigned width, Bits *bits);
bool datum_to_index(Datum datum, uint64_t *index);
IrType datum_type_of(Environment *environment,
                     Datum datum); // of a value or integer, or the type itself
// UNDEFINED if they cannot be compared.
Datum datum_equal(Arena *arena, Datum a, Datum b);
const char *datum_text(Environment *environment, Datum datum);

#endif
