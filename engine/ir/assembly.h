// Inline assembly, which only a call can hold, as its callee.
#ifndef LLRW_IR_ASSEMBLY_H
#define LLRW_IR_ASSEMBLY_H

#include "ir/handles.h"

typedef unsigned IrAssemblyFlags;

typedef struct IrAssembly {
    IrAssemblyFlags flags;
    Slice text, constraints;
} IrAssembly;

IrAssemblyFlags ir_assembly_flag_named(const char *name); // 0 if there is none
bool ir_read_assembly(IrValue value, IrAssembly *assembly);
// NULL unless the constraints fit the function type.
IrValue ir_assembly(IrType function_type, const IrAssembly *assembly);

#endif
