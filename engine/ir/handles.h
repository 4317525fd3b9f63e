// LLVM's objects, as the rest of the engine sees them. They are the C API's own types, so the
// wrappers need no casts. A block is a value too.
#ifndef LLRW_IR_HANDLES_H
#define LLRW_IR_HANDLES_H

#include "support/text.h"

typedef struct LLVMOpaqueContext *IrContext;
typedef struct LLVMOpaqueModule *IrModule;
typedef struct LLVMOpaqueType *IrType;
typedef struct LLVMOpaqueValue *IrValue;
typedef struct LLVMOpaqueUse *IrUse;
typedef struct LLVMOpaqueMetadata *IrMetadata;

typedef VEC(IrValue) IrValues;

#endif
