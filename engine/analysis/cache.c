#include "analysis/cache.h"

#include "analysis/uniformity.h"

FunctionFacts *analyses_facts(Analyses *analyses, IrValue function) {
    FunctionFacts *facts = map_get(&analyses->by_function, function);
    if (!facts) {
        facts = mem_zeroed(1, sizeof *facts);
        map_put(&analyses->by_function, function, facts);
        vec_push(&analyses->all, facts);
    }
    return facts;
}

static void drop_uniformity(FunctionFacts *facts) {
    uniformity_free(facts->uniformity);
    facts->uniformity = NULL;
}

static void drop_flow(FunctionFacts *facts) {
    flow_free(facts->flow);
    facts->flow = NULL;
}

static void drop(FunctionFacts *facts, Change change) {
    if (change < CHANGE_CODE)
        return;
    map_free(&facts->chain_starts);
    drop_uniformity(facts);
    if (change != CHANGE_CONTROL_FLOW)
        return;
    drop_flow(facts);
    numbering_free(facts->numbering);
    map_free(&facts->block_numbers);
    *facts = (FunctionFacts){0};
}

void analyses_invalidate(Analyses *analyses, IrValue function, Change change) {
    FunctionFacts *facts = map_get(&analyses->by_function, function);
    if (facts)
        drop(facts, change);
}

void analyses_clear(Analyses *analyses) {
    for (size_t i = 0; i < analyses->all.count; i++) {
        drop(analyses->all.items[i], CHANGE_CONTROL_FLOW);
        free(analyses->all.items[i]);
    }
    vec_free(&analyses->all);
    map_free(&analyses->by_function);
    map_free(&analyses->function_numbers);
}

static FunctionFacts *facts_around(const Analyses *analyses, IrValue value) {
    return map_get(&analyses->by_function, ir_function_of(value));
}

static void note_in_order(FunctionFacts *facts, IrValue inserted) {
    facts->times_order_spoilt += facts->order_was_asked;
    facts->order_was_asked = false;
    if (!ir_opcode(inserted))
        map_free(&facts->block_numbers);
    if (facts->numbering && !numbering_add(facts->numbering, inserted)) {
        numbering_free(facts->numbering);
        facts->numbering = NULL;
    }
}

static void note_edges(FunctionFacts *facts, IrValue block) {
    drop_uniformity(facts);
    if (facts->flow)
        flow_note_block(facts->flow, block);
}

void analyses_note_edges(Analyses *analyses, IrValue block) {
    FunctionFacts *facts = facts_around(analyses, block);
    if (!facts)
        return;
    map_free(&facts->chain_starts); // a phi may have lost its first entry
    note_edges(facts, block);
}

void analyses_note_inserted(Analyses *analyses, IrValue value) {
    FunctionFacts *facts = facts_around(analyses, value);
    if (!facts)
        return;
    note_in_order(facts, value);
    if (!ir_opcode(value)) {
        note_edges(facts, value);
        return;
    }
    IrValue previous = ir_previous_instruction(value);
    if ((previous && ir_is_terminator(previous)) ||
        (ir_is_terminator(value) && ir_next_instruction(value)))
        drop_flow(facts); // which knows only the terminators that end their blocks
    if (ir_is_terminator(value))
        note_edges(facts, ir_block_of(value));
    if (facts->uniformity && !uniformity_add(facts->uniformity, value))
        drop_uniformity(facts);
}

void analyses_note_removing(Analyses *analyses, IrValue instruction) {
    FunctionFacts *facts = facts_around(analyses, instruction);
    if (!facts)
        return;
    if (facts->chain_starts.count)
        map_free(&facts->chain_starts);
    if (facts->numbering)
        numbering_remove(facts->numbering, instruction);
    if (ir_is_terminator(instruction))
        note_edges(facts, ir_block_of(instruction));
    if (facts->uniformity && !uniformity_remove(facts->uniformity, instruction))
        drop_uniformity(facts);
}

void analyses_note_replacing(Analyses *analyses, IrValue value, IrValue replacement) {
    FunctionFacts *facts = facts_around(analyses, value);
    if (!facts)
        return;
    if (facts->chain_starts.count)
        map_free(&facts->chain_starts);
    if (facts->numbering) {
        numbering_recheck_name(facts->numbering, value);
        numbering_recheck_name(facts->numbering, replacement);
    }
    if (facts->uniformity && !uniformity_replace(facts->uniformity, value, replacement))
        drop_uniformity(facts);
}

void analyses_note_renamed(Analyses *analyses, IrValue value) {
    FunctionFacts *facts = facts_around(analyses, value);
    if (facts && facts->numbering)
        numbering_recheck_name(facts->numbering, value);
}

void analyses_note_split(Analyses *analyses, IrValue block, IrValue head, IrValue rest) {
    FunctionFacts *facts = facts_around(analyses, block);
    if (!facts)
        return;
    if (block != head && facts->flow)
        flow_rename(facts->flow, block, head);
    if (facts->numbering)
        numbering_remove(facts->numbering, block);
    note_in_order(facts, rest);
    note_in_order(facts, ir_terminator(head));
    note_in_order(facts, head);
    note_edges(facts, head);
    note_edges(facts, rest);
}

// LLVM finds successors through the terminator and predecessors through uses; they must agree.
static bool has_sound_edges(IrValue block, IrValue function) {
    if (!flow_block_is_finished(block))
        return false;
    IR_EACH_USE (use, block) {
        IrValue user = ir_user(use);
        if (ir_opcode(user) && ir_is_terminator(user) &&
            (ir_function_of(user) != function || ir_terminator(ir_block_of(user)) != user))
            return false;
    }
    return true;
}

bool analyses_can_run(Analyses *analyses, IrValue function) {
    const Flow *flow = analyses_facts(analyses, function)->flow;
    if (flow ? !flow_is_finished(flow) : !ir_first_block(function))
        return false;
    for (IrValue block = flow ? NULL : ir_first_block(function); block;
         block = ir_next_block(block))
        if (!has_sound_edges(block, function))
            return false;
    analyses_flow(analyses, function); // which remembers the answer
    return true;
}

Flow *analyses_flow(Analyses *analyses, IrValue function) {
    FunctionFacts *facts = analyses_facts(analyses, function);
    if (facts->flow && !flow_update(facts->flow))
        drop_flow(facts);
    if (!facts->flow) {
        facts->flow = flow_new(function);
        facts->flow_serial = ++analyses->flows_made;
    }
    return facts->flow;
}

const Dominance *analyses_dominators(Analyses *analyses, IrValue function) {
    return flow_dominators(analyses_flow(analyses, function));
}

const Dominance *analyses_post_dominators(Analyses *analyses, IrValue function) {
    return flow_post_dominators(analyses_flow(analyses, function));
}

bool analyses_is_available(Analyses *analyses, IrValue value, IrValue user) {
    IrValue function = ir_function_of(user), owner = ir_function_of(value);
    if (!ir_opcode(value) || owner != function)
        return !ir_opcode(value) && (!owner || owner == function);
    if (ir_block_of(value) == ir_block_of(user))
        return analyses_comes_before(analyses, value, user);
    return dominance_reaches(analyses_dominators(analyses, function), value, ir_block_of(user));
}

enum { SHORT_CHAIN = 16 };

static bool is_link(IrValue value, const IrOpcodeSet *opcodes) {
    return opcodes->has[ir_opcode(value)] && ir_input_count(value) && ir_block_of(value);
}

IrValue analyses_chain_start(Analyses *analyses, IrValue value, const IrOpcodeSet *opcodes) {
    for (int steps = 0; steps < SHORT_CHAIN; steps++, value = ir_input(value, 0))
        if (!is_link(value, opcodes))
            return value;
    if (!is_link(value, opcodes))
        return value;
    // Asking at every link of a long chain must not take quadratic time.
    FunctionFacts *facts = analyses_facts(analyses, ir_function_of(value));
    if (memcmp(&facts->chain_opcodes, opcodes, sizeof *opcodes) != 0)
        map_free(&facts->chain_starts);
    facts->chain_opcodes = *opcodes;
    void *const circle = facts;
    IrValues walked = {0};
    void *start = NULL;
    for (; is_link(value, opcodes) && !(start = map_get(&facts->chain_starts, value));
         value = ir_input(value, 0)) {
        map_put(&facts->chain_starts, value, circle);
        vec_push(&walked, value);
    }
    start = start ? start : value;
    while (walked.count)
        map_put(&facts->chain_starts, vec_pop(&walked), start);
    vec_free(&walked);
    return start == circle ? NULL : start;
}
