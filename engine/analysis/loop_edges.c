#include "analysis/loop_edges.h"

static bool is_inside(Flow *flow, const Loop *loop, IrValue block) {
    return loop_contains(loop, flow_loop_of(flow, block));
}

static void list_predecessors(Flow *flow, const Loop *loop, bool inside, IrValues *blocks) {
    IR_EACH_USE (use, loop_header(loop)) {
        IrValue from = ir_is_terminator(ir_user(use)) ? ir_block_of(ir_user(use)) : NULL;
        if (from && is_inside(flow, loop, from) == inside)
            vec_push(blocks, from);
    }
}

static void list_ends_of_exits(Flow *flow, const Loop *loop, bool inside, IrValues *blocks) {
    for (size_t i = 0; i < loop_block_count(loop); i++) {
        IrValue block = loop_block(loop, i), terminator = ir_terminator(block);
        for (size_t j = 0; j < ir_successor_count(terminator); j++)
            if (!is_inside(flow, loop, ir_successor(terminator, j)))
                vec_push(blocks, inside ? block : ir_successor(terminator, j));
    }
}

void loop_list_blocks(Analyses *analyses, const Loop *loop, LoopBlocks which, IrValues *blocks) {
    Flow *flow = analyses_flow(analyses, ir_function_of(loop_header(loop)));
    if (which == LOOP_ENTERING || which == LOOP_LATCHES)
        list_predecessors(flow, loop, which == LOOP_LATCHES, blocks);
    else
        list_ends_of_exits(flow, loop, which == LOOP_EXITING, blocks);
    analyses_sort(analyses, blocks);
}

IrValue loop_preheader(Analyses *analyses, const Loop *loop) {
    IrValues entering = {0};
    loop_list_blocks(analyses, loop, LOOP_ENTERING, &entering);
    IrValue block = entering.count == 1 ? entering.items[0] : NULL;
    vec_free(&entering);
    IrValue terminator = block ? ir_terminator(block) : NULL;
    return ir_successor_count(terminator) == 1 && ir_opcode(terminator) == IR_BR ? block : NULL;
}
