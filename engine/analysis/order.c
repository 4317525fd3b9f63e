// The order of a module's text, and the numbers that it gives.
#include "analysis/cache.h"

static LocalNumbering *numbering_with(FunctionFacts *facts, IrValue a, IrValue b) {
    if (!facts->numbering || !numbering_has(facts->numbering, a) ||
        !numbering_has(facts->numbering, b)) {
        numbering_free(facts->numbering);
        facts->numbering = numbering_new(ir_function_of(a));
    }
    return facts->numbering;
}

size_t analyses_local_number(Analyses *analyses, IrValue unnamed) {
    FunctionFacts *facts = analyses_facts(analyses, ir_function_of(unnamed));
    return numbering_number(numbering_with(facts, unnamed, unnamed), unnamed);
}

static bool is_edited_between_questions(FunctionFacts *facts) {
    enum { OFTEN = 64 };
    facts->order_was_asked = true;
    return facts->times_order_spoilt > OFTEN;
}

static bool is_numbered_before(FunctionFacts *facts, IrValue a, IrValue b) {
    const LocalNumbering *numbering = numbering_with(facts, a, b);
    return numbering_position(numbering, a) < numbering_position(numbering, b);
}

bool analyses_comes_before(Analyses *analyses, IrValue a, IrValue b) {
    IrNearby nearby = ir_order_nearby(a, b);
    if (nearby != IR_FAR_APART)
        return nearby == IR_COMES_BEFORE;
    FunctionFacts *facts = analyses_facts(analyses, ir_function_of(a));
    return is_edited_between_questions(facts) && !ir_is_debug_marker(a) && !ir_is_debug_marker(b)
               ? is_numbered_before(facts, a, b)
               : ir_comes_before(a, b);
}

typedef struct Ranked {
    size_t function;
    IrValue block, value;
    Analyses *analyses;
} Ranked;

static void number_functions_from(Analyses *analyses, IrValue function) {
    PointerMap *numbers = &analyses->function_numbers;
    size_t number = numbers->count ? map_get_index(numbers, analyses->last_numbered) + 1 : 0;
    for (; function; function = ir_next_function(function))
        map_put_index(numbers, analyses->last_numbered = function, number++);
}

// New functions mostly come last, and then the others keep their numbers.
static void number_function(Analyses *analyses, IrValue function) {
    PointerMap *numbers = &analyses->function_numbers;
    if (!map_get(numbers, function) && numbers->count && ir_global_module(analyses->last_numbered))
        number_functions_from(analyses, ir_next_function(analyses->last_numbered));
    if (!map_get(numbers, function)) {
        map_free(numbers);
        number_functions_from(analyses, ir_first_function(ir_global_module(function)));
    }
}

static size_t block_number(FunctionFacts *facts, IrValue block) {
    PointerMap *numbers = &facts->block_numbers;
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
    FunctionFacts *made = analyses_facts(analyses, ir_function_of(a));
    return is_edited_between_questions(made) ? is_numbered_before(made, a, b)
                                             : block_number(made, a) < block_number(made, b);
}

static int compare_ranked(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    if (a->function != b->function)
        return a->function < b->function ? -1 : 1;
    if (a->block != b->block)
        return !a->block || (b->block && block_comes_before(a->analyses, a->block, b->block)) ? -1
                                                                                              : 1;
    return a->value == b->value                                     ? 0
           : analyses_comes_before(a->analyses, a->value, b->value) ? -1
                                                                    : 1;
}

static IrValue function_at(IrValue value) {
    IrValue function = ir_function_of(value);
    return function ? function : value;
}

void analyses_sort(Analyses *analyses, IrValues *values) {
    size_t count = values->count;
    if (count < 2)
        return;
    Ranked *ranked = mem_zeroed(count, sizeof *ranked);
    bool has_several_functions = false;
    for (size_t i = 1; i < count && !has_several_functions; i++)
        has_several_functions = function_at(values->items[i]) != function_at(values->items[0]);
    for (size_t i = 0; i < count && has_several_functions; i++)
        number_function(analyses, function_at(values->items[i]));
    for (size_t i = 0; i < count; i++) {
        IrValue value = values->items[i], function = ir_function_of(value);
        IrValue block = ir_opcode(value) ? ir_block_of(value) : value;
        ranked[i] = (Ranked){map_get_index(&analyses->function_numbers, function_at(value)),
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
