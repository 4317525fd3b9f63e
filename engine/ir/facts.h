// LLVM's own analyses. Every block of the function must end in a terminator.
#ifndef LLRW_IR_FACTS_H
#define LLRW_IR_FACTS_H

#include "ir/bits.h"
#include "ir/value.h"

typedef void IrBlockPair(void *self, IrValue block, IrValue other);
// Tells of each block in the tree, with its parent or NULL.
void ir_dominator_tree(IrValue function, bool is_post, IrBlockPair *take, void *self);
// Tells of the header of each natural loop, outer ones first, with that of its parent or NULL; then
// of each block in a loop, with the header of the innermost.
void ir_loop_forest(IrValue function, IrBlockPair *take_loop, IrBlockPair *take_member, void *self);
bool ir_is_defined_on_first_edge(IrValue instruction); // as an invoke's value is

// For an integer or pointer, or a vector of them; else false.
bool ir_known_bits(IrModule module, IrValue value, Arena *arena, Bits *zeros, Bits *ones);
bool ir_is_never_poison(IrValue value); // nor undef

// The bits of llvm.is.fpclass.
enum {
    IR_CLASS_SNAN = 1 << 0,
    IR_CLASS_QNAN = 1 << 1,
    IR_CLASS_NINF = 1 << 2,
    IR_CLASS_NNORM = 1 << 3,
    IR_CLASS_NSUB = 1 << 4,
    IR_CLASS_NZERO = 1 << 5,
    IR_CLASS_PZERO = 1 << 6,
    IR_CLASS_PSUB = 1 << 7,
    IR_CLASS_PNORM = 1 << 8,
    IR_CLASS_PINF = 1 << 9,
    IR_CLASS_NAN = IR_CLASS_SNAN | IR_CLASS_QNAN,
    IR_CLASS_INF = IR_CLASS_NINF | IR_CLASS_PINF,
    IR_CLASS_NORM = IR_CLASS_NNORM | IR_CLASS_PNORM,
    IR_CLASS_SUB = IR_CLASS_NSUB | IR_CLASS_PSUB,
    IR_CLASS_ZERO = IR_CLASS_NZERO | IR_CLASS_PZERO,
    IR_CLASS_ALL = (1 << 10) - 1,
};
typedef struct IrClassName {
    const char *name; // as in nofpclass
    unsigned classes;
} IrClassName;
extern const IrClassName ir_class_names[];    // ends in a NULL name
unsigned ir_classes_named(const char *words); // 0 if one is unknown
// The classes that a float, or any lane of a vector of them, may be in unless it is poison. All of
// them for any other type.
unsigned ir_float_classes(IrModule module, IrValue value);

#endif
