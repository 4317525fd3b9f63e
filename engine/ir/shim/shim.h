// What the C files of this layer need from C++. The shim also defines, directly, those functions
// of the layer's public headers that LLVM's C API lacks or that the matcher needs inlined.
#ifndef LLRW_IR_SHIM_SHIM_H
#define LLRW_IR_SHIM_SHIM_H

#include "ir/handles.h"
#include "ir/opcode.h"

const char *shim_atomic_operation_name(int operation); // NULL past the last

IrType shim_array_type(IrType element, uint64_t length);
uint64_t shim_array_length(IrType array);
IrType shim_parameter_type(IrType function_type, unsigned index);
bool shim_pointer_is_typed(IrType pointer);

bool shim_has_opcode(IrOpcode opcode); // false if it came with a later LLVM
bool shim_shuffle_is_valid(IrValue *operands);
IrType shim_indexed_type(IrType type, IrValue *indices, size_t count);

// Who hears a context's diagnostics, unless its host has a handler class. Returns the last one.
struct LLVMOpaqueDiagnosticInfo;
typedef struct ShimListener {
    void (*hear)(struct LLVMOpaqueDiagnosticInfo *diagnostic, void *self);
    void *self;
} ShimListener;
ShimListener shim_listen(IrContext context, ShimListener listener);
// Replaces all but the module's name, triple and data layout. False if the bitcode cannot be read.
bool shim_replace_contents(IrModule module, Slice bitcode, Text *problem);

unsigned shim_intrinsic_id(const char *name);
Slice shim_intrinsic_base_name(unsigned id);
bool shim_intrinsic_accepts(unsigned id, IrType function_type);

#endif
