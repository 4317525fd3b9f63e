// Builds a function in a module that nobody else sees, so no Editor has to hear of it.
#ifndef LLRW_EDIT_SCRATCH_H
#define LLRW_EDIT_SCRATCH_H

#include "ir/create.h"

void scratch_set_layout(IrModule module, const char *layout, Arena *arena);
// The one of this name, which is added if it is missing.
IrValue scratch_function(IrModule module, const char *name, IrType type);
IrValue scratch_block(IrValue function, const char *name);
// Adds an instruction at the end of a block. NULL if the blueprint has a fault.
IrValue scratch_add(IrValue block, const IrBlueprint *blueprint, Arena *arena);
void scratch_attach(IrValue instruction, const char *kind, IrMetadata node);
void scratch_name(IrValue value, const char *name);
void scratch_clear(IrModule module); // deletes its functions

#endif
