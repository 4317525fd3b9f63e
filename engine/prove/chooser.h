// What the files that choose a sample share. Private to this folder.
#ifndef LLRW_PROVE_CHOOSER_H
#define LLRW_PROVE_CHOOSER_H

#include "prove/sample.h"

#define SCALAR_KINDS (IR_KIND(INTEGER) | IR_KIND(FLOAT) | IR_KIND(POINTER))

typedef struct Chooser {
    Sample *sample;
    Odometer *odometer;
    const Survey *survey;
    Environment *environment;
    unsigned place;
    bool rejected;
} Chooser;

// choose_types.c
void *reject(Chooser *c);
void *give_up(Chooser *c, const char *reason);
size_t pick(Chooser *c, size_t count);
IrType integer(const Chooser *c, unsigned width);
bool is_vector(IrType type);
IrType pair_of(Chooser *c, IrType value);
IrType pick_scalar(Chooser *c, unsigned kinds, bool is_lane);
IrType vector_of(IrType lane, unsigned length);
unsigned pick_length(Chooser *c);
IrType pick_any(Chooser *c, unsigned kinds);
IrType pick_in_shape(Chooser *c, IrType shape, unsigned kinds);
IrType pick_index(Chooser *c, unsigned first, unsigned second, unsigned narrow);
IrType pick_same_size(Chooser *c, IrType type);
IrType known_type(Chooser *c, const Term *term);
// The choice is made only if the operand's type is open.
#define TYPE_OF(term, choice) (known_type(c, term) ? known_type(c, term) : (choice))

// choose.c
bool binds(Chooser *c, const Term *term, Datum datum);
Piece *give(Chooser *c, const Term *term, IrType type);

// choose_operands.c
bool is_overflow_call(const Rule *rule, const Term *term);
bool give_operands(Chooser *c, Piece *piece);

#endif
