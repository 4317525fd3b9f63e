// The fields of globals that the linker and the target care about, and those of the module. See
// editor.h for what operations return.
#ifndef LLRW_EDIT_GLOBAL_FIELDS_H
#define LLRW_EDIT_GLOBAL_FIELDS_H

#include "edit/editor.h"
#include "ir/global.h"

const char *edit_set_property(Editor *editor, IrValue global, IrProperty property,
                              const char *word);
const char *edit_set_dso_local(Editor *editor, IrValue global, bool is_local);
const char *edit_set_comdat(Editor *editor, IrValue global, const char *name); // NULL for none
// Its uses get a cast to the address space that they had.
const char *edit_set_address_space(Editor *editor, IrValue variable, unsigned address_space);

const char *edit_set_triple(Editor *editor, const char *triple);
const char *edit_set_data_layout(Editor *editor, const char *layout);

#endif
