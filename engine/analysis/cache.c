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

static void drop(FunctionFacts *facts, Change change) {
    if (change == CHANGE_ANNOTATION)
        return;
    map_free(&facts->chain_starts);
    uniformity_free(facts->uniformity);
    facts->uniformity = NULL;
    if (change != CHANGE_CONTROL_FLOW)
        return;
    ir_loops_free(facts->loops);
    ir_dominators_free(facts->dominators);
    ir_post_dominators_free(facts->post_dominators);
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

// LLVM finds successors through the terminator and predecessors through uses; they must agree.
static bool has_sound_edges(IrValue block, IrValue function) {
    IrValue terminator = ir_terminator(block);
    if (!terminator)
        return false;
    for (size_t i = 0; i < ir_successor_count(terminator); i++)
        if (ir_function_of(ir_successor(terminator, i)) != function)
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
    FunctionFacts *facts = analyses_facts(analyses, function);
    if (facts->is_well_formed)
        return true;
    IR_EACH_BLOCK (block, function)
        if (!has_sound_edges(block, function))
            return false;
    facts->is_well_formed = ir_first_block(function) != NULL;
    return facts->is_well_formed;
}

IrDominators analyses_dominators(Analyses *analyses, IrValue function) {
    FunctionFacts *facts = analyses_facts(analyses, function);
    if (!facts->dominators)
        facts->dominators = ir_dominators_new(function);
    return facts->dominators;
}

IrPostDominators analyses_post_dominators(Analyses *analyses, IrValue function) {
    FunctionFacts *facts = analyses_facts(analyses, function);
    if (!facts->post_dominators)
        facts->post_dominators = ir_post_dominators_new(function);
    return facts->post_dominators;
}

IrLoops analyses_loops(Analyses *analyses, IrValue function) {
    FunctionFacts *facts = analyses_facts(analyses, function);
    if (!facts->loops)
        facts->loops = ir_loops_new(analyses_dominators(analyses, function));
    return facts->loops;
}

bool analyses_is_available(Analyses *analyses, IrValue value, IrValue user) {
    IrValue function = ir_function_of(user), owner = ir_function_of(value);
    if (!ir_opcode(value) || owner != function)
        return !ir_opcode(value) && (!owner || owner == function);
    if (ir_block_of(value) == ir_block_of(user))
        return ir_comes_before(value, user);
    return ir_value_reaches_block(analyses_dominators(analyses, function), value,
                                  ir_block_of(user));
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

typedef struct Ranked {
    size_t function;
    IrValue block, value;
    Analyses *analyses;
} Ranked;

static size_t function_number(Analyses *analyses, IrValue function) {
    if (map_get_index(&analyses->function_numbers, function) == MAP_ABSENT) {
        size_t number = 0;
        IR_EACH_FUNCTION (each, ir_global_module(function))
            map_put_index(&analyses->function_numbers, each, number++);
    }
    return map_get_index(&analyses->function_numbers, function);
}

static size_t block_number(Analyses *analyses, IrValue block) {
    PointerMap *numbers = &analyses_facts(analyses, ir_function_of(block))->block_numbers;
    if (!numbers->count)
        IR_EACH_BLOCK (each, ir_function_of(block))
            map_put_index(numbers, each, numbers->count);
    return map_get_index(numbers, block);
}

enum { NEARBY_BLOCKS = 32 };

// Numbering takes a walk over all of a function's blocks, so look nearby first.
static bool block_comes_before(Analyses *analyses, IrValue a, IrValue b) {
    const FunctionFacts *facts = map_get(&analyses->by_function, ir_function_of(a));
    IrValue after_a = a, after_b = b;
    for (int steps = 0; steps < NEARBY_BLOCKS && !(facts && facts->block_numbers.count); steps++) {
        after_a = ir_next_block(after_a);
        after_b = ir_next_block(after_b);
        if (after_a == b || !after_b)
            return true;
        if (after_b == a || !after_a)
            return false;
    }
    return block_number(analyses, a) < block_number(analyses, b);
}

static int compare_ranked(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    if (a->function != b->function)
        return a->function < b->function ? -1 : 1;
    if (a->block != b->block)
        return !a->block || (b->block && block_comes_before(a->analyses, a->block, b->block)) ? -1
                                                                                              : 1;
    return a->value == b->value ? 0 : ir_comes_before(a->value, b->value) ? -1 : 1;
}

void analyses_sort(Analyses *analyses, IrValues *values) {
    size_t count = values->count;
    if (count < 2)
        return;
    Ranked *ranked = mem_zeroed(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++) {
        IrValue value = values->items[i], function = ir_function_of(value);
        IrValue block = ir_opcode(value) ? ir_block_of(value) : value;
        ranked[i] = (Ranked){function_number(analyses, function ? function : value),
                             function ? block : NULL, value, analyses};
    }
    // A use list is usually in order or in reverse order, and then needs no sorting.
    if (compare_ranked(&ranked[0], &ranked[count - 1]) > 0) {
        for (size_t i = 0; i < count / 2; i++) {
            Ranked first = ranked[i];
            ranked[i] = ranked[count - 1 - i];
            ranked[count - 1 - i] = first;
        }
    }
    size_t in_order = 1;
    while (in_order < count && compare_ranked(&ranked[in_order - 1], &ranked[in_order]) <= 0)
        in_order++;
    if (in_order < count)
        qsort(ranked, count, sizeof *ranked, compare_ranked);
    values->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || ranked[i].value != ranked[i - 1].value)
            values->items[values->count++] = ranked[i].value;
    free(ranked);
}

// Walks the module's functions and blocks beside the list, so it needs no table of them.
static bool is_in_order(const IrValues *instructions, IrValue function) {
    IrValue block = NULL;
    for (size_t i = 0; i < instructions->count; i++) {
        IrValue next = instructions->items[i], home = ir_block_of(next),
                owner = ir_function_of(home);
        if (home == block && !ir_comes_before(instructions->items[i - 1], next))
            return false;
        if (!i || owner != function)
            block = home;
        while (function && function != owner)
            function = ir_next_function(function);
        while (block && block != home)
            block = ir_next_block(block);
        if (!function || !block)
            return false;
    }
    return true;
}

void analyses_sort_uses(Analyses *analyses, IrModule module, IrValues *instructions) {
    if (is_in_order(instructions, ir_first_function(module)))
        return;
    for (size_t i = 0, j = instructions->count; i + 1 < j--; i++) {
        IrValue first = instructions->items[i];
        instructions->items[i] = instructions->items[j];
        instructions->items[j] = first;
    }
    if (!is_in_order(instructions, ir_first_function(module)))
        analyses_sort(analyses, instructions);
}
