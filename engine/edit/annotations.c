#include "edit/annotations.h"

#include "edit/changes.h"

// The verifier looks only at the metadata that LLVM gives a meaning.
static void metadata_changed(Editor *editor, IrValue function, bool is_llvms) {
    if (is_llvms)
        editor_changed(editor, function, CHANGE_ANNOTATION);
    else
        editor_annotated(editor);
}

const char *edit_attach(Editor *editor, IrValue holder, IrAttachmentKind kind, IrMetadata node) {
    if (!ir_attach(holder, kind, node)) {
        Slice name = ir_attachment_name(ir_context_of(holder), kind);
        return editor_refuse(editor, "!%.*s cannot hold this node", SLICE_ARGS(name));
    }
    metadata_changed(editor, ir_function_of(holder), ir_attachment_is_llvms(kind));
    return NULL;
}

static bool is_module_flag(IrMetadata node) {
    return ir_metadata_kind(node) == IR_METADATA_TUPLE && ir_metadata_length(node) == 3 &&
           ir_metadata_kind(ir_metadata_item(node, 0)) == IR_METADATA_CONSTANT &&
           ir_metadata_kind(ir_metadata_item(node, 1)) == IR_METADATA_STRING &&
           ir_metadata_item(node, 2);
}

// LLVM reads these two lists without checking them, even while it verifies or prints.
static bool can_hold(const char *name, IrMetadata node) {
    if (string_is(name, "llvm.module.flags"))
        return is_module_flag(node);
    return !string_is(name, "llvm.dbg.cu") || ir_metadata_is_compile_unit(node);
}

const char *edit_set_named_metadata(Editor *editor, const char *name, IrMetadata *nodes,
                                    size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!can_hold(name, nodes[i]))
            return editor_refuse(editor, "entry %zu is not one that !%s can hold", i + 1, name);
    ir_set_named_metadata(editor->module, name, nodes, count);
    metadata_changed(editor, NULL, string_starts_with(name, "llvm."));
    return NULL;
}

const char *edit_add_attributes(Editor *editor, IrValue holder, int place, const char *text) {
    IrAttributeSet set;
    if (!ir_parse_attributes(ir_module_context(editor->module), text, place, &set))
        return editor_refuse(editor,
                             "LLVM %d does not take the attribute '%s' here\n"
                             "hint: one of your own goes in quotes, as in '\"key\"=\"value\"'",
                             ir_llvm_major(), text);
    ir_add_attributes(holder, place, set);
    if (place == IR_ON_FUNCTION)
        vec_push(&editor->vouches, ((IrVouch){holder, set}));
    editor_changed(editor, ir_function_of(holder), CHANGE_CODE);
    return NULL;
}

void edit_remove_attribute(Editor *editor, IrValue holder, int place, const char *name) {
    if (ir_remove_attribute(holder, place, name))
        editor_changed(editor, ir_function_of(holder), CHANGE_CODE);
}
