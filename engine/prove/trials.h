// The types by which a verdict names its samples. Private to this folder.
#ifndef LLRW_PROVE_TRIALS_H
#define LLRW_PROVE_TRIALS_H

#include "prove/sample.h"

Tried sample_tried(const Sample *sample, Arena *arena);
// Whether a question about it takes milliseconds, so that every rule can be expected to be decided.
bool sample_is_narrow(const Sample *sample);

bool trials_have(const Trials *trials, Tried tried);
bool trials_reach(const Trials *trials, Tried tried);       // one of them is no harder
void trials_add(Arena *arena, Trials *trials, Tried tried); // in order, and once
void trials_remove(Trials *trials, const Trials *others);

#endif
