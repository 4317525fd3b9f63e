// Metadata, and the attributes of functions and calls.
#ifndef LLRW_IR_METADATA_H
#define LLRW_IR_METADATA_H

#include "ir/value.h"

typedef enum IrMetadataKind {
    IR_METADATA_NULL,
    IR_METADATA_STRING,
    IR_METADATA_CONSTANT,
    IR_METADATA_TUPLE,
    IR_METADATA_SPECIAL, // a node such as !DILocation
    IR_METADATA_OTHER,   // a function's own value
} IrMetadataKind;

IrMetadataKind ir_metadata_kind(IrMetadata metadata);
Slice ir_metadata_string(IrMetadata string);
IrValue ir_metadata_constant(IrMetadata constant);
size_t ir_metadata_length(IrMetadata tuple);
IrMetadata ir_metadata_item(IrMetadata tuple, size_t index);
bool ir_metadata_is_distinct(IrMetadata tuple);
const char *ir_metadata_text(IrModule module, IrMetadata metadata, Arena *arena);

IrMetadata ir_string_metadata(IrContext context, Slice string);
IrMetadata ir_constant_metadata(IrValue constant);
// Nodes are shared, so none is ever edited: a change makes a new one.
IrMetadata ir_tuple(IrContext context, IrMetadata *items, size_t count);
// In the new node, an item equal to `self` stands for that node.
IrMetadata ir_distinct_tuple(IrContext context, IrMetadata *items, size_t count, IrMetadata self);
IrValue ir_metadata_as_value(IrContext context, IrMetadata metadata);
IrMetadata ir_value_as_metadata(IrValue metadata_value);

// Attachments, on instructions, functions and global variables.
typedef unsigned IrAttachmentKind;
typedef struct IrAttachment {
    IrAttachmentKind kind;
    IrMetadata node;
} IrAttachment;

IrAttachmentKind ir_attachment_kind(IrContext context, Slice name);
Slice ir_attachment_name(IrContext context, IrAttachmentKind kind);
// Whether LLVM gives this kind a meaning, and so its verifier looks at it.
bool ir_attachment_is_llvms(IrAttachmentKind kind);
bool ir_can_attach(IrValue value);
IrMetadata ir_attachment(IrValue value, IrAttachmentKind kind); // or NULL
// A function or variable may have several of one kind.
IrMetadata *ir_attachments_of_kind(IrValue value, IrAttachmentKind kind, Arena *arena,
                                   size_t *count);
// Whether the node has the shape that LLVM expects of this kind there, and that shape in words.
bool ir_attachment_fits(IrValue value, IrAttachmentKind kind, IrMetadata node);
const char *ir_attachment_shape(IrValue value, IrAttachmentKind kind);
// Whether the verifier will reject even a node that fits, because of what it is attached to.
bool ir_attachment_is_misplaced(IrValue value, IrAttachmentKind kind);
IrAttachment *ir_attachments(IrValue value, Arena *arena, size_t *count); // all but !dbg

// Named metadata.
size_t ir_named_metadata_length(IrModule module, const char *name);
const char **ir_named_metadata_names(IrModule module, Arena *arena, size_t *count);
IrMetadata *ir_named_metadata(IrModule module, const char *name, Arena *arena, size_t *count);
// False for a node that LLVM could not take as an entry of that list.
bool ir_named_metadata_fits(const char *name, IrMetadata node);
// As ir_verify_module, for flags that fit but are not in the module yet.
bool ir_verify_module_flags(IrModule module, IrMetadata *flags, size_t count, Text *problem);

// LLVM frees a value that wraps metadata once an edit makes it equal to another. A watch calls
// `on_free` then, unless it was ended before.
typedef struct IrWatchNode *IrWatch;
IrWatch ir_watch(IrValue value, void (*on_free)(void *listener, IrValue value), void *listener);
void ir_end_watch(IrWatch watch);

// Attributes are written as in the text of LLVM 14 or later: `nounwind`, `align 8`, `"a"="b"`.
// A place is one of these, or the number of a parameter from 0.
enum { IR_ON_FUNCTION = -2, IR_ON_RESULT = -1 };
typedef struct IrAttributeSetNode *IrAttributeSet;

bool ir_has_attributes(IrValue value); // a function or a call
bool ir_is_attribute_name(const char *name);
// False if LLVM cannot read them for such a place.
bool ir_parse_attributes(IrContext context, const char *text, int place, IrAttributeSet *set);
// By its name alone. A call also has the attributes of its callee. `value`, if given, receives
// the text of a "key"="value" attribute, or of the number that one holds.
bool ir_find_attribute(IrValue holder, int place, const char *name, Text *value);
// Whether it has each of these, with the same arguments.
bool ir_has_all_attributes(IrValue holder, int place, IrAttributeSet set);
typedef struct IrAttributeArguments {
    const char *text;  // as in IR, without the parentheses; or the value of "key"="value"
    IrType type;       // of byval and its kin; else NULL
    IrValue low, high; // of range; else NULL
} IrAttributeArguments;
bool ir_attribute_arguments(IrValue holder, int place, const char *name, Arena *arena,
                            IrAttributeArguments *arguments);
const char **ir_attribute_texts(IrValue holder, int place, Arena *arena, size_t *count);

#endif
