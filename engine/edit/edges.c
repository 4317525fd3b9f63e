// The instructions that a result writes inside an entry of a phi. They run on that entry's edge:
// at the end of the block that it leaves, or in a block of their own where that would be wrong.
#include "edit/control_flow.h"
#include "edit/draft.h"
#include "edit/placement.h"

#define MADE (draft->outcome.made)

static IrValue source_block(const EdgeCode *edge) {
    return ir_operand(edge->phi, edge->operand + 1);
}

bool draft_is_on_an_edge(const Draft *draft, size_t index) {
    for (size_t i = 0; i < draft->edges.count; i++)
        if (index >= draft->edges.items[i].first && index < draft->edges.items[i].end)
            return true;
    return false;
}

bool draft_is_made_for(const Draft *draft, IrValue value, IrValue block) {
    for (size_t i = 0; i < draft->edges.count; i++)
        if (ir_operand(draft->edges.items[i].phi, draft->edges.items[i].operand) == value &&
            source_block(&draft->edges.items[i]) == block)
            return true;
    return false;
}

static bool needs_own_block(const Draft *draft, const EdgeCode *edge, IrValue target) {
    IrValue from = source_block(edge), terminator = ir_terminator(from);
    bool has_other_edges = ir_edge_count(from, target) != ir_successor_count(terminator),
         needs = placement_is_pad(terminator);
    for (size_t i = edge->first; i < edge->end; i++) {
        needs |=
            (has_other_edges || ir_called_value(terminator)) && !ir_is_speculatable(MADE.items[i]);
        for (size_t j = 0; j < ir_input_count(MADE.items[i]); j++)
            needs |= ir_input(MADE.items[i], j) == terminator;
    }
    return needs;
}

static bool is_made_on(const Draft *draft, const EdgeCode *edge, IrValue value) {
    for (size_t i = edge->first; i < edge->end; i++)
        if (MADE.items[i] == value)
            return true;
    return false;
}

static bool can_run_on(Draft *draft, const EdgeCode *edge, IrValue instruction) {
    IrValue terminator = ir_terminator(source_block(edge));
    if (ir_opcode(instruction) == IR_PHI || ir_is_terminator(instruction))
        return false;
    for (size_t i = 0; i < ir_input_count(instruction); i++) {
        IrValue input = ir_input(instruction, i);
        bool is_new = ir_opcode(input) && !ir_block_of(input);
        bool is_result = input == terminator &&
                         ir_successor(terminator, 0) == ir_block_of(draft->environment->root);
        if (is_new
                ? !is_made_on(draft, edge, input)
                : !is_result && !analyses_is_available(&draft->editor->analyses, input, terminator))
            return false;
    }
    return true;
}

bool draft_check_edges(Draft *draft) {
    IrValue target = ir_block_of(draft->environment->root);
    for (size_t i = 0; i < draft->edges.count && !draft_failed(draft); i++) {
        const EdgeCode *edge = &draft->edges.items[i];
        IrValue from = source_block(edge);
        const char *name = editor_operand(draft->editor, from, false, draft->arena);
        for (size_t j = edge->first; j < edge->end; j++)
            if (!can_run_on(draft, edge, MADE.items[j]))
                draft_fail(draft, BUILD_REFUSED, edge->span,
                           "this needs a value that is not available on the edge from %s", name);
        if (needs_own_block(draft, edge, target) &&
            (ir_edge_count(from, target) > 1 || editor_check_split(draft->editor, from, target)))
            draft_fail(draft, BUILD_BLOCKED, edge->span,
                       "this needs a block on the edge from %s, which cannot be split", name);
    }
    return !draft_failed(draft);
}

static void split(Draft *draft, IrValue from, IrValue target) {
    IrValue middle;
    edit_split_edge(draft->editor, from, target, &middle);
    for (size_t i = 0; i < MADE.count; i++) {
        IrValue phi = MADE.items[i];
        for (size_t j = 1; ir_opcode(phi) == IR_PHI && j < ir_operand_count(phi); j += 2)
            if (ir_operand(phi, j) == from)
                ir_set_operand(phi, j, middle);
    }
}

void draft_insert_on_edges(Draft *draft) {
    IrValue root = draft->environment->root;
    for (size_t i = 0; i < draft->edges.count; i++) {
        const EdgeCode *edge = &draft->edges.items[i];
        if (needs_own_block(draft, edge, ir_block_of(root)))
            split(draft, source_block(edge), ir_block_of(root));
        IrPoint end = {source_block(edge), ir_terminator(source_block(edge))};
        for (size_t j = edge->first; j < edge->end; j++) {
            editor_insert(draft->editor, MADE.items[j], end);
            ir_inherit_location(MADE.items[j], root);
        }
    }
}
