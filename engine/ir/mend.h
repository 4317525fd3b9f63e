// What an edit does beyond its own instruction: to the attributes of the module, and to what the
// place asks of new code. Like mutate.h, it is for the editor alone.
#ifndef LLRW_IR_MEND_H
#define LLRW_IR_MEND_H

#include "ir/edits.h"

// promises.cpp

// Integer arithmetic and the like, which breaks no promise and fits any place.
bool ir_is_inert(IrValue instruction);
// Whether it leaves nothing to mend in its function, or in any other with the same key. The key
// stands for a function's attributes; it is NULL for one that has uses or a personality.
bool ir_is_harmless(IrValue instruction);
const void *ir_promise_key(IrValue function);
IrNovelty ir_novelty(IrValue instruction, IrValue model); // `model` may be NULL
// Whether those who use `replacement` for `value` can do something to other memory than before.
bool ir_may_point_elsewhere(IrValue value, IrValue replacement);
// Takes from functions, their calls and their callers the attributes that the edits made false.
void ir_keep_promises(const IrEdit *edits, size_t count, const IrVouch *vouches, size_t vouch_count,
                      const IrNeeds *needs);

// effects.cpp

// Takes from a call the attributes that describe a callee, unless its own has them too.
void ir_forget_other_callee(IrValue call);
// Takes from an argument the attributes that describe its value, such as `nonnull`.
void ir_forget_argument_facts(IrValue call, size_t index);

// demands.cpp

// Gives edited instructions of one function what their places demand: `strictfp`, constrained
// arithmetic and operand bundles. Where that takes a new instruction, the edit gets it, and
// `replaced` is told of the old one, which is left unused in its block.
typedef void IrReplaced(void *self, IrValue instruction);
bool ir_places_have_demands(IrValue function, const IrEdit *edits, size_t count);
void ir_meet_demands(IrValue function, IrEdit *edits, size_t count, IrReplaced *replaced,
                     void *self);
// Whether a call has bundles other than `funclet` and `convergencectrl`, which its place decides.
bool ir_has_own_bundles(IrValue call);
bool ir_can_be_invoked(IrValue call); // few intrinsics can

#endif
