// Metadata and attributes. See editor.h for what operations return.
#ifndef LLRW_EDIT_ANNOTATIONS_H
#define LLRW_EDIT_ANNOTATIONS_H

#include "edit/editor.h"
#include "ir/metadata.h"

// On an instruction, function or variable. The caller has checked that the node fits. NULL
// detaches.
void edit_attach(Editor *editor, IrValue holder, IrAttachmentKind kind, IrMetadata node);
// Checks and sets all of one kind, of which a function or variable may have several.
const char *edit_set_attachments(Editor *editor, IrValue holder, IrAttachmentKind kind,
                                 const IrMetadata *nodes, size_t count);
// NULL `nodes` erases it.
const char *edit_set_named_metadata(Editor *editor, const char *name, IrMetadata *nodes,
                                    size_t count);

// On a function or call. The text and the place are as in ir/metadata.h.
const char *edit_add_attributes(Editor *editor, IrValue holder, int place, const char *text);
void edit_remove_attribute(Editor *editor, IrValue holder, int place, const char *name);
// Adds to the end of a list to which LLVM gives no meaning.
const char *edit_extend_named_metadata(Editor *editor, const char *name, IrMetadata *nodes,
                                       size_t count);

#endif
