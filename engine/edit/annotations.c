#include "edit/annotations.h"

#include "edit/changes.h"

// Most metadata that LLVM gives no meaning needs no verifying.
static void metadata_changed(Editor *editor, IrValue function, bool needs_verifying) {
    if (needs_verifying)
        editor_changed(editor, function, CHANGE_ANNOTATION);
    else
        editor_annotated(editor);
}

static bool is_attached(Editor *editor, IrValue holder, IrAttachmentKind kind, IrMetadata node) {
    size_t count;
    IrMetadata *nodes = ir_attachments_of_kind(holder, kind, &editor->scratch, &count);
    while (count && nodes[count - 1] != node)
        count--;
    arena_reset(&editor->scratch);
    return count != 0;
}

const char *edit_set_attachments(Editor *editor, IrValue holder, IrAttachmentKind kind,
                                 const IrMetadata *nodes, size_t count) {
    if (count > 1 && ir_opcode(holder))
        return "an instruction holds only one node of each kind";
    for (size_t i = 0; i < count; i++) {
        if ((ir_attachment_fits(holder, kind, nodes[i]) &&
             !ir_attachment_is_misplaced(holder, kind)) ||
            is_attached(editor, holder, kind, nodes[i]))
            continue;
        Slice name = ir_attachment_name(ir_context_of(holder), kind);
        return editor_refuse(editor, "!%.*s cannot hold this node\nhint: it takes %s",
                             SLICE_ARGS(name), ir_attachment_shape(holder, kind));
    }
    ir_set_attachments(holder, kind, nodes, count);
    // A node of any kind may hold a location, which the verifier allows in few places.
    metadata_changed(editor, ir_function_of(holder),
                     ir_attachment_is_llvms(kind) || ir_module_has_debug_info(editor->module));
    return NULL;
}

void edit_attach(Editor *editor, IrValue holder, IrAttachmentKind kind, IrMetadata node) {
    ir_set_attachments(holder, kind, &node, node ? 1 : 0);
    metadata_changed(editor, ir_function_of(holder), ir_attachment_is_llvms(kind));
}

static const char *check_module_flags(Editor *editor, IrMetadata *flags, size_t count) {
    Text complaint = {0};
    const char *problem = NULL;
    if (!ir_verify_module_flags(editor->module, flags, count, &complaint)) {
        const char *text = text_string(&complaint);
        problem = editor_refuse(editor, "!llvm.module.flags cannot hold these: %.*s",
                                (int)strcspn(text, "\n"), text);
    }
    text_free(&complaint);
    return problem;
}

// The entries will stand after `preceding` others.
static const char *check_entries(Editor *editor, const char *name, size_t preceding,
                                 IrMetadata *nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!ir_named_metadata_fits(name, nodes[i]))
            return editor_refuse(editor, "entry %zu is not one that !%s can hold",
                                 preceding + i + 1, name);
    return NULL;
}

const char *edit_extend_named_metadata(Editor *editor, const char *name, IrMetadata *nodes,
                                       size_t count) {
    const char *problem =
        check_entries(editor, name, ir_named_metadata_length(editor->module, name), nodes, count);
    if (problem)
        return problem;
    for (size_t i = 0; i < count; i++)
        ir_extend_named_metadata(editor->module, name, nodes[i]);
    editor_annotated(editor);
    return NULL;
}

const char *edit_set_named_metadata(Editor *editor, const char *name, IrMetadata *nodes,
                                    size_t count) {
    const char *problem = check_entries(editor, name, 0, nodes, count);
    if (!problem && string_is(name, "llvm.module.flags"))
        problem = check_module_flags(editor, nodes, count);
    if (problem)
        return problem;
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
