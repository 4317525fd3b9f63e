// The names that C++ and Rust symbols have in their source.
#ifndef LLRW_IR_DEMANGLE_H
#define LLRW_IR_DEMANGLE_H

#include "support/text.h"

// Such as `void app::copy<int>(int*)`; NULL if the symbol is not mangled. A suffix that LLVM added,
// such as `.cold`, is ignored.
const char *ir_demangled(Slice symbol, Arena *arena);

// The ways to write that name, shortest first: `app::copy`, `app::copy<int>` and the whole. Each
// starts with `::` if `is_absolute`. False if the symbol is not mangled.
enum { IR_SPELLINGS = 3 };
bool ir_source_spellings(Slice symbol, bool is_absolute, Arena *arena,
                         const char *spellings[IR_SPELLINGS]);

// Whether the glob holds `::` and fits one of those spellings.
bool ir_source_name_fits(Slice symbol, Slice glob);

#endif
