// Code from another module, which can be copied into this one a definition at a time.
#ifndef LLRW_IR_LIBRARY_H
#define LLRW_IR_LIBRARY_H

#include "ir/handles.h"

typedef struct IrLibrary IrLibrary;

// Takes over `source`, a valid module in the context of `module`, and gives it the struct types of
// that. NULL if LLVM's linker refuses.
IrLibrary *ir_library_new(IrModule source, IrModule module, Text *problem);
void ir_library_free(IrLibrary *library);
IrModule ir_library_module(const IrLibrary *library);
// What linking cannot make right, such as another data layout. Each is a sentence about "it".
void ir_library_caveats(const IrLibrary *library, Arena *arena, Strings *caveats);

// Adds the globals that a definition uses, each once.
void ir_globals_used_by(IrValue definition, IrValues *globals);
// Whether another definition of its name may take its place.
bool ir_is_weak(IrValue global);
// How `global` differs from `model`, so that it cannot stand for it; or NULL. One that is to get
// the model's definition must be more alike.
const char *ir_link_clash(IrValue global, IrValue model, bool is_to_be_defined, Arena *arena);

// A global of the library, and the one that stands for it in the module.
typedef struct IrLink {
    IrValue source, target;
    bool defines; // the target is a declaration, and gets the source's definition
} IrLink;

#endif
