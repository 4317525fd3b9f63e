// How the linker sees a global. A property that the text spells as a word is read as that word.
#ifndef LLRW_IR_GLOBAL_H
#define LLRW_IR_GLOBAL_H

#include "ir/value.h"

typedef enum IrProperty {
    IR_THREAD_LOCAL, // a model such as "localexec", or NULL
    IR_VISIBILITY,
    IR_UNNAMED_ADDR, // "unnamed_addr", "local_unnamed_addr" or NULL
    IR_DLL_STORAGE,  // "dllimport", "dllexport" or NULL
    IR_COMDAT_KIND,  // NULL outside a comdat
} IrProperty;

const char *ir_property(IrValue global, IrProperty property);
bool ir_property_has_word(IrProperty property, const char *word);
const char *ir_property_words(IrProperty property, Arena *arena); // as a list, for a message

Slice ir_comdat(IrValue global); // empty if it is in none
bool ir_is_used(IrValue global); // by more than constants that nothing uses
bool ir_is_dso_local(IrValue global);
bool ir_must_be_dso_local(IrValue global); // by its linkage or visibility
IrValue ir_personality(IrValue function);  // behind any casts; or NULL

#endif
