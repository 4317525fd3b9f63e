// Questions to the solver about an encoded sample. Private to this folder.
#ifndef LLRW_PROVE_QUERY_H
#define LLRW_PROVE_QUERY_H

#include "prove/encoder.h"

typedef struct Query {
    Encoder *encoder;
    Solver *solver;
    unsigned milliseconds;
    Formula model; // after ANSWER_SAT, it holds each unknown to its value
} Query;

// Whether some input satisfies `situation`, and `always` whatever the match chooses.
Answer query_find(Query *query, Formula situation, Formula always);
// The same for a few arbitrary values of the inputs, which is far quicker. It narrows `*situation`.
Answer query_sample(Query *query, Formula *situation, Formula always);
// The same again, as near to the encoder's preferences as it comes.
void query_improve(Query *query, Formula situation, Formula always);
// Lets query_value read the model, with each choice at its hint.
bool query_show(Query *query);
const char *query_value(Query *query, Formula formula); // as z3 writes it; or NULL

// With the definitions of the names that it may use.
Formula spelled_out(Encoder *encoder, Formula formula);

// counterexample.c. Reads the model. Returns NULL, or why the engine does not bear it out.
const char *read_counterexample(Query *query, Proof *proof, Arena *arena);

#endif
