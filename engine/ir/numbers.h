// The numbers that a text gave its metadata nodes and attribute groups, which LLVM forgets.
#ifndef LLRW_IR_NUMBERS_H
#define LLRW_IR_NUMBERS_H

#include "ir/handles.h"

// ir_read fills in the nodes, if its report has these. They must be freed before the module.
typedef struct IrNumbersState *IrNumbers;
IrNumbers ir_numbers_new(void);
void ir_numbers_forget(IrNumbers numbers); // which does as well
void ir_numbers_free(IrNumbers numbers);

// `text` has the groups, and for each group N a declaration IR_GROUP_PIN N that has it.
#define IR_GROUP_PIN "llrw.group."
void ir_numbers_read_groups(IrNumbers numbers, IrModule module, Slice text);

// Prints the module with those declarations, and with a list of the nodes under this name. Returns
// the number that the text gave each member of the list.
// A type that the text calls %N is printed as IR_TYPE_PIN N.
#define IR_TYPE_PIN "llrw.type."
#define IR_METADATA_PINS "llrw.numbered"
const unsigned *ir_write_pinned(IrModule module, IrNumbers numbers, Arena *arena, Text *out);
// LLVM's reader adds, drops and moves intrinsics. So this drops the unused and sorts the rest, and
// then prints the module.
void ir_write_comparable(IrModule module, Text *out);

#endif
