// What it takes to work on a module that belongs to another program.
#ifndef LLRW_IR_HOSTED_H
#define LLRW_IR_HOSTED_H

#include "ir/handles.h"

// Reads the bodies that the host has left in its bitcode so far. False if that fails.
bool ir_materialize(IrModule module, Text *problem);

// A copy in the same context, which ir_module_free would take with it.
IrModule ir_module_copy(IrModule module);
void ir_module_free_copy(IrModule copy);
// Whether the module's context drops the names of local values. Returns the old setting.
bool ir_set_discards_names(IrModule module, bool discards);

// Tells when a module is gone, since the next may have the same address. It goes by the functions
// that the module had when last watched. Any thread may ask, and free it.
typedef struct IrLifetime IrLifetime;
IrLifetime *ir_lifetime_new(void);
void ir_lifetime_watch(IrLifetime *lifetime, IrModule module);
bool ir_lifetime_has_ended(const IrLifetime *lifetime);
void ir_lifetime_free(IrLifetime *lifetime);

#endif
