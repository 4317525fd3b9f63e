// The arguments, blocks and instructions of a function in the order of its text, kept through
// edits. It tells which of two comes first, and the number that an unnamed one is printed with.
#ifndef LLRW_ANALYSIS_NUMBERING_H
#define LLRW_ANALYSIS_NUMBERING_H

#include "ir/module.h"

typedef struct LocalNumbering LocalNumbering;

LocalNumbering *numbering_new(IrValue function);
void numbering_free(LocalNumbering *numbering);

bool numbering_has(const LocalNumbering *numbering, IrValue value);
size_t numbering_position(const LocalNumbering *numbering, IrValue value);
size_t numbering_number(LocalNumbering *numbering, IrValue unnamed);

// For a block or instruction that is in place. False if what follows it was never added.
bool numbering_add(LocalNumbering *numbering, IrValue value);
void numbering_remove(LocalNumbering *numbering, IrValue value);
// The value may gain or lose its name before the next number is asked for.
void numbering_recheck_name(LocalNumbering *numbering, IrValue value);

#endif
