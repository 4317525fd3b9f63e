// LLVM's alias analysis: the basic one, with `!tbaa`, `!alias.scope` and `!noalias`.
//
// Nothing is kept between queries, so they are right after any edit, and LLVM bounds how far each
// looks. All values are in one function, whose blocks end in terminators, or are constants. An
// answer is about one round of any loop: `a[i]` and `a[i + 1]` do not alias.
#ifndef LLRW_IR_ALIASING_H
#define LLRW_IR_ALIASING_H

#include "ir/value.h"

typedef enum IrAliasing { IR_NO_ALIAS, IR_MAY_ALIAS, IR_MUST_ALIAS } IrAliasing;

// Of the bytes from two pointers on. This size stands for all that can be reached through one.
#define IR_ANY_SIZE UINT64_MAX
IrAliasing ir_pointers_alias(IrModule module, IrValue a, uint64_t a_size, IrValue b,
                             uint64_t b_size);

// These take any two instructions. Calls count too, and one that touches no memory gives false.
// They ask about the memory that `access` reads or writes. An ordered atomic or a fence counts as
// writing all memory that other threads can see.
bool ir_may_write_to(IrValue instruction, IrValue access);
bool ir_may_read_from(IrValue instruction, IrValue access);

#endif
