// Reads the values of a counterexample from the solver, after query_show. Private to this folder.
#ifndef LLRW_PROVE_MODEL_H
#define LLRW_PROVE_MODEL_H

#include "prove/query.h"

// model.c
bool model_says(Query *query, Formula truth);
Bits model_bits(Query *query, Formula bits, unsigned width);
IrValue model_constant(Query *query, const Value *value); // a pointer is null or poison
const char *model_text(Query *query, const Value *value); // for people

// caller.c. A function @counterexample that calls the sample's on the inputs, and its globals.
void prefer_small_objects(Encoder *encoder);
const char *write_caller(Query *query, const Filling *filling);

#endif
