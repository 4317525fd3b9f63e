#include "edit/preheader.h"

#include "analysis/loop_edges.h"
#include "edit/changes.h"
#include "edit/control_flow.h"
#include "edit/placement.h"

// Moves the entries for the entering blocks to a phi in the preheader, unless they agree.
static void merge_entries(Editor *editor, IrValue phi, const PointerMap *entering,
                          IrValue preheader) {
    IrValues moved = {0};
    bool agree = true;
    size_t count = ir_input_count(phi), kept = 0;
    for (size_t i = 0; i < count; i++) {
        IrValue value = ir_operand(phi, 2 * i), from = ir_operand(phi, 2 * i + 1);
        if (map_get(entering, from)) {
            agree &= !moved.count || moved.items[0] == value;
            vec_push(&moved, value);
            vec_push(&moved, from);
        } else {
            ir_set_operand(phi, 2 * kept, value);
            ir_set_operand(phi, 2 * kept++ + 1, from);
        }
    }
    while (count > kept)
        ir_phi_remove(phi, --count);
    IrValue merged = moved.count ? moved.items[0] : NULL;
    if (!agree) {
        merged = ir_create(&(IrBlueprint){IR_PHI, .type = ir_type_of(phi), .operands = moved.items,
                                          .count = moved.count},
                           editor->module);
        editor_insert(editor, merged, (IrPoint){preheader, NULL});
    }
    if (merged)
        ir_phi_add(phi, merged, preheader);
    vec_free(&moved);
}

static IrValue join_edges(Editor *editor, const IrValues *entering, IrValue header) {
    IrValue function = ir_function_of(header), preheader;
    editor_changed(editor, function, CHANGE_CONTROL_FLOW);
    preheader = ir_add_block(function, "", vec_last(entering));
    analyses_note_inserted(&editor->analyses, preheader);
    PointerMap is_entering = {0};
    for (size_t i = 0; i < entering->count; i++) {
        IrValue terminator = ir_terminator(entering->items[i]);
        map_add(&is_entering, entering->items[i]);
        for (size_t j = 0; j < ir_successor_count(terminator); j++)
            if (ir_successor(terminator, j) == header)
                ir_set_successor(terminator, j, preheader);
    }
    for (IrValue phi = ir_first_instruction(header); ir_opcode(phi) == IR_PHI;
         phi = ir_next_instruction(phi))
        merge_entries(editor, phi, &is_entering, preheader);
    map_free(&is_entering);
    IrValue branch =
        ir_create(&(IrBlueprint){IR_BR, .operands = &header, .count = 1}, editor->module);
    editor_insert(editor, branch, (IrPoint){preheader, NULL});
    ir_inherit_location(branch, placement_after_phis(header).before);
    return preheader;
}

static const char *add_preheader(Editor *editor, const IrValues *entering, IrValue header,
                                 IrValue *preheader) {
    if (!entering->count || placement_is_pad(placement_after_phis(header).before))
        return "a loop that starts at the entry, or with a pad, cannot have a preheader";
    // The analyses follow a split edge, and need not start again.
    if (entering->count == 1 && ir_edge_count(entering->items[0], header) == 1)
        return edit_split_edge(editor, entering->items[0], header, preheader);
    for (size_t i = 0; i < entering->count; i++) {
        IrValue from = entering->items[i];
        IrOpcode opcode = ir_opcode(ir_terminator(from));
        if (opcode == IR_INDIRECTBR || opcode == IR_CALLBR)
            return editor_refuse(editor, "this loop cannot have a preheader: '%s' jumps to it",
                                 ir_opcode_name(opcode));
    }
    *preheader = join_edges(editor, entering, header);
    return NULL;
}

const char *edit_ensure_preheader(Editor *editor, const Loop *loop, IrValue *preheader) {
    *preheader = loop_preheader(&editor->analyses, loop);
    if (*preheader)
        return NULL;
    IrValues entering = {0};
    loop_list_blocks(&editor->analyses, loop, LOOP_ENTERING, &entering);
    const char *problem = add_preheader(editor, &entering, loop_header(loop), preheader);
    vec_free(&entering);
    return problem;
}
