// LLVM's lists of globals, such as @llvm.used. See editor.h for what operations return.
#ifndef LLRW_EDIT_LISTS_H
#define LLRW_EDIT_LISTS_H

#include "edit/editor.h"

typedef enum GlobalList {
    LIST_USED,
    LIST_COMPILER_USED,
    LIST_CONSTRUCTORS,
    LIST_DESTRUCTORS,
    LIST_COUNT
} GlobalList;
extern const char *const global_list_names[LIST_COUNT + 1]; // ends in NULL

static inline bool list_has_priorities(GlobalList list) {
    return list >= LIST_CONSTRUCTORS;
}

enum { LAST_PRIORITY = 65535 };

typedef struct ListEntry {
    IrValue global; // behind any casts
    int64_t priority;
    IrValue data; // the entry counts only if the linker keeps this; or NULL
} ListEntry;

IrValue list_variable(const Editor *editor, GlobalList list); // or NULL
size_t list_length(const Editor *editor, GlobalList list);
ListEntry list_entry(const Editor *editor, GlobalList list, size_t index);

// Both take time for the whole list. A list of used globals gets none twice.
const char *edit_add_to_list(Editor *editor, GlobalList list, const ListEntry *entries,
                             size_t count);
// Returns how many entries went.
size_t edit_remove_from_list(Editor *editor, GlobalList list, const IrValue *globals, size_t count);

#endif
