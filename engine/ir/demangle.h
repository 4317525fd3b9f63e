// The names that C++ and Rust symbols have in their source.
#ifndef LLRW_IR_DEMANGLE_H
#define LLRW_IR_DEMANGLE_H

#include "support/text.h"

typedef struct IrSourceName {
    const char *whole;     // void app::copy<int>(int*)
    const char *qualified; // app::copy<int>
    const char *plain;     // app::copy
} IrSourceName;

// False if the symbol is not mangled. A suffix that LLVM added, such as `.cold`, is ignored.
bool ir_demangle(Slice symbol, Arena *arena, IrSourceName *name);

#endif
