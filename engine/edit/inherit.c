// What the calls of a result take over from a root call: its bundles, the way that its arguments
// are passed, and an invoke's edges. The call that stands for the root is the main call.
#include "edit/draft.h"

#include "ir/assembly.h"

static bool can_unwind(IrValue call) {
    IrAssembly assembly;
    return ir_read_assembly(ir_called_value(call), &assembly)
               ? assembly.flags & ir_assembly_flag_named("unwind")
               : ir_can_be_invoked(call);
}

// Most intrinsics are operations rather than calls, and have no use for another callee's bundles.
static bool can_stand_for(IrValue instruction, IrValue root) {
    return ir_opcode(instruction) == IR_CALL &&
           (can_unwind(instruction) || ir_called_value(instruction) == ir_called_value(root));
}

static size_t shared_arguments(IrValue call, IrValue root) {
    size_t shared = 0;
    for (size_t i = 0; i < ir_operand_count(root); i++) {
        size_t j = 0;
        while (j < ir_operand_count(call) && ir_operand(call, j) != ir_operand(root, i))
            j++;
        shared += j < ir_operand_count(call);
    }
    return shared;
}

size_t find_main_call(const Draft *draft, IrValue replacement) {
    const IrValues *made = &draft->outcome.made;
    IrValue root = draft->environment->root;
    size_t main_call = SIZE_MAX, most = 0;
    for (size_t i = made->count; i-- > 0;)
        if (made->items[i] == replacement && can_stand_for(replacement, root))
            return i;
    for (size_t i = 0; i < made->count; i++) {
        size_t shared =
            can_stand_for(made->items[i], root) ? 1 + shared_arguments(made->items[i], root) : 0;
        if (shared && shared >= most) {
            main_call = i;
            most = shared;
        }
    }
    return main_call;
}

void inherit_abi(Draft *draft, IrValue main_call, bool is_replacement) {
    IrValue root = draft->environment->root, callee = ir_callee(main_call);
    // A declaration speaks for its parameters, unless it was made up from the types of a call.
    bool is_described = callee && !map_get(&draft->editor->made_up, callee);
    for (size_t i = is_described ? ir_type_length(ir_subject_type(main_call)) : 0;
         i < ir_operand_count(main_call); i++)
        ir_copy_abi_attributes(main_call, (int)i, root);
    if (!is_described)
        ir_inherit_restraints(main_call, root);
    if (!is_described && is_replacement)
        ir_copy_abi_attributes(main_call, IR_ON_RESULT, root);
}

IrValue draft_remake_call(Draft *draft, size_t index, IrValue bundled_like, IrValue normal,
                          IrValue unwind) {
    IrValue call = draft->outcome.made.items[index];
    IrValue remade = ir_recreate_call(call, bundled_like, normal, unwind);
    ir_replace_uses(call, remade);
    if (ir_name(call).length)
        ir_take_name(remade, call);
    for (size_t i = 0; i < draft->unnamed.count; i++)
        if (draft->unnamed.items[i] == call)
            draft->unnamed.items[i] = remade;
    for (size_t i = 0; i < draft->attachments.count; i++)
        if (draft->attachments.items[i].target == call)
            draft->attachments.items[i].target = remade;
    for (size_t i = 0; i < draft->environment->rule->variables.count; i++)
        if (draft->environment->slots[i].kind == DATUM_VALUE &&
            draft->environment->slots[i].value == call)
            draft->environment->slots[i].value = remade;
    if (draft->outcome.value == call)
        draft->outcome.value = remade;
    draft->outcome.made.items[index] = remade;
    Editor *editor = draft->editor;
    if (editor->on_erase)
        editor->on_erase(editor->listener, call);
    analyses_note_removing(&editor->analyses, call);
    ir_unlink(call);
    ir_delete(call);
    return remade;
}

void inherit_unwind_edge(Draft *draft) {
    IrValue root = draft->environment->root, unwind = ir_successor(root, 1);
    for (size_t i = 0; i < draft->outcome.made.count; i++) {
        IrValue call = draft->outcome.made.items[i];
        if (ir_opcode(call) != IR_CALL || !can_unwind(call) || !ir_may_throw(call))
            continue;
        IrValue block = ir_block_of(call),
                rest = editor_split_block(draft->editor, ir_next_instruction(call), "");
        editor_erase(draft->editor, ir_terminator(block));
        editor_insert(draft->editor, draft_remake_call(draft, i, call, rest, unwind),
                      (IrPoint){block, NULL});
        for (IrValue phi = ir_first_instruction(unwind); ir_opcode(phi) == IR_PHI;
             phi = ir_next_instruction(phi))
            ir_phi_add(phi, ir_phi_value_from(phi, ir_block_of(root)), block);
    }
}
