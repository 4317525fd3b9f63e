// Control divergence. After a divergent branch, lanes are apart until its immediate post-dominator,
// the join. The blocks in between are its region; those that two of its successors reach are
// partial joins. A phi where lanes meet diverges, and so does a value that lanes carry out of the
// region, having computed it in different rounds of a loop.
//
// Walking every branch's whole region would take quadratic time on a ladder of early exits, or on
// a loop with many breaks. Two shortcuts, both exact, avoid that:
// - The part of a region that can be entered only through its branch is sealed. An outer branch
//   adds nothing to it, unless it is a partial join of that one, and steps over it: to its join,
//   and to its exits into blocks that others share, such as an error handler.
// - Branches on one cycle with one join have the same region, so it is walked once.
#include "analysis/divergence.h"

enum { LONGEST_INVARIANT_CHAIN = 4, MOST_EXITS = 64 };

typedef struct Block {
    IrValue value;
    struct Block *join;
    struct Block **successors;
    VEC(struct Block *) exits; // of its sealed region
    uint32_t successor_count;
    uint32_t order;           // post-order, so a join comes before its branches
    uint32_t walk, side;      // the last walk that reached it, and from which successor
    uint32_t cycle, on_cycle; // the last cyclic region that holds it, and whose cycle it is on
    bool is_partial, is_sealed;
} Block;
typedef VEC(Block *) Blocks;

typedef struct Regions {
    Propagation *propagation;
    const Dominance *dominators;
    Arena arena;
    PointerMap by_value;
    PointerMap only_values; // a phi -> the value of all its entries, or itself
    Blocks stack, reached;
    uint32_t walk;

    uint32_t cycle; // the walk that found the latest cyclic region
    Block *cycle_join;
    bool cycle_is_all_partial;
    IrValues spared; // its stores to allocas that are still uniform

    // Of the branch at hand.
    IrValue branch;
    Block *fork;
    enum { WALKED, SEALED, SHARED } membership;
} Regions;

static Block *block_for(const Regions *regions, IrValue block) {
    return block ? map_get(&regions->by_value, block) : NULL;
}

static void number_in_post_order(Regions *regions, Block *entry) {
    uint32_t order = 0;
    entry->walk = regions->walk = 1;
    vec_push(&regions->stack, entry);
    while (regions->stack.count) {
        Block *block = vec_last(&regions->stack);
        Block *next =
            block->side < block->successor_count ? block->successors[block->side++] : NULL;
        if (!next) {
            vec_pop(&regions->stack)->order = ++order;
        } else if (!next->walk) {
            next->walk = 1;
            vec_push(&regions->stack, next);
        }
    }
}

static Regions *regions_new(Propagation *propagation) {
    Regions *regions = mem_zeroed(1, sizeof *regions);
    IrValue function = propagation->function;
    regions->propagation = propagation;
    regions->dominators = analyses_dominators(propagation->analyses, function);
    const Dominance *post_dominators = analyses_post_dominators(propagation->analyses, function);
    IR_EACH_BLOCK (value, function)
        map_put(&regions->by_value, value,
                arena_copy(&regions->arena, &(Block){.value = value}, sizeof(Block)));
    IR_EACH_BLOCK (value, function) {
        Block *block = block_for(regions, value);
        IrValue terminator = ir_terminator(value);
        block->join = block_for(regions, dominance_parent(post_dominators, value));
        block->successor_count = (uint32_t)ir_successor_count(terminator);
        block->successors = ARENA_ARRAY(&regions->arena, Block *, block->successor_count);
        for (size_t i = 0; i < block->successor_count; i++)
            block->successors[i] = block_for(regions, ir_successor(terminator, i));
    }
    number_in_post_order(regions, block_for(regions, ir_first_block(function)));
    return regions;
}

void regions_free(Regions *regions) {
    if (!regions)
        return;
    arena_free(&regions->arena);
    map_free(&regions->by_value);
    map_free(&regions->only_values);
    vec_free(&regions->stack);
    vec_free(&regions->reached);
    vec_free(&regions->spared);
    free(regions);
}

static bool strictly_dominates(const Regions *regions, const Block *a, const Block *b) {
    return a != b && b->order && dominance_holds(regions->dominators, a->value, b->value);
}

static bool in_region(const Regions *regions, IrValue value) {
    const Block *block = block_for(regions, value), *fork = regions->fork, *join = fork->join;
    if (regions->membership != SEALED)
        return regions->membership == WALKED ? block->walk == regions->walk
                                             : block->cycle == regions->cycle;
    if (block->walk == regions->walk)
        return true;
    bool is_past_join = join && (block == join || (strictly_dominates(regions, fork, join) &&
                                                   strictly_dominates(regions, join, block)));
    return strictly_dominates(regions, fork, block) && !is_past_join;
}

static bool is_partial(const Regions *regions, IrValue value) {
    const Block *block = block_for(regions, value);
    return block->walk == regions->walk && block->is_partial;
}

static void note_exit(Regions *regions, Block *block) {
    Block *fork = regions->fork;
    if (block == fork->join || fork->exits.count > MOST_EXITS ||
        strictly_dominates(regions, fork, block))
        return;
    for (size_t i = 0; i < fork->exits.count; i++)
        if (fork->exits.items[i] == block)
            return;
    arena_push(&regions->arena, &fork->exits, block);
}

static void walk_past(Regions *regions, const Block *block) {
    Blocks *stack = &regions->stack;
    size_t first = stack->count;
    bool is_inside =
        regions->membership == SEALED && strictly_dominates(regions, regions->fork, block);
    if (is_inside && block->is_sealed && !block->is_partial) {
        if (block->join)
            vec_push(stack, block->join);
        for (size_t i = 0; i < block->exits.count; i++)
            vec_push(stack, block->exits.items[i]);
    } else {
        for (size_t i = 0; i < block->successor_count; i++)
            vec_push(stack, block->successors[i]);
    }
    for (size_t i = first; is_inside && i < stack->count; i++)
        note_exit(regions, stack->items[i]);
}

// Marks what one successor reaches. False if the region was to be sealed, but holds its own branch.
static bool walk_side(Regions *regions, Block *start, uint32_t side) {
    Blocks *stack = &regions->stack;
    stack->count = 0;
    vec_push(stack, start);
    while (stack->count) {
        Block *block = vec_pop(stack);
        bool is_new = block->walk != regions->walk;
        if (block == regions->fork->join || (!is_new && (block->side == side || block->is_partial)))
            continue;
        if (regions->membership == SEALED && block == regions->fork)
            return false;
        if (is_new)
            vec_push(&regions->reached, block);
        // Blocks inside a sealed region that was stepped over are new, yet partial joins.
        block->is_partial = !is_new || side == UINT32_MAX;
        block->walk = regions->walk;
        block->side = side;
        walk_past(regions, block);
    }
    return true;
}

// Whatever a partial join reaches is one too.
static void close_partial_joins(Regions *regions) {
    for (size_t i = 0; i < regions->reached.count; i++) {
        Block *block = regions->reached.items[i];
        for (size_t j = 0; block->is_partial && j < block->successor_count; j++)
            walk_side(regions, block->successors[j], UINT32_MAX);
    }
}

static bool walk_region(Regions *regions) {
    regions->walk++;
    regions->reached.count = 0;
    for (uint32_t i = 0; i < regions->fork->successor_count; i++)
        if (!walk_side(regions, regions->fork->successors[i], i))
            return false;
    if (regions->membership == SEALED)
        close_partial_joins(regions);
    return true;
}

// Remembered, since every branch that joins at a phi asks.
static IrValue only_value(Regions *regions, IrValue phi) {
    IrValue only = map_get(&regions->only_values, phi);
    if (only)
        return only;
    only = ir_input_count(phi) ? ir_input(phi, 0) : phi;
    for (size_t i = 1; i < ir_input_count(phi); i++)
        only = ir_input(phi, i) == only ? only : phi;
    map_put(&regions->only_values, phi, only);
    return only;
}

// An edge straight from the branch counts as if it had been split by a block of the region.
static bool phi_merges_lanes(Regions *regions, IrValue phi) {
    IrValue only = only_value(regions, phi);
    if (only != phi)
        return ir_opcode(only) && in_region(regions, ir_block_of(only));
    IrValue arrived = NULL;
    for (size_t i = 0, count = ir_operand_count(phi); i < count; i += 2) {
        IrValue value = ir_operand(phi, i), from = ir_operand(phi, i + 1);
        if (ir_opcode(value) && in_region(regions, ir_block_of(value)))
            return true;
        if (from != regions->fork->value && !in_region(regions, from))
            continue;
        if (arrived && arrived != value)
            return true;
        arrived = value;
    }
    return false;
}

static void merge_lanes_at(Regions *regions, const Block *join) {
    for (IrValue phi = ir_first_instruction(join->value); ir_opcode(phi) == IR_PHI;
         phi = ir_next_instruction(phi))
        if (!is_divergent(regions->propagation, phi) && phi_merges_lanes(regions, phi))
            diverge(regions->propagation, phi,
                    (Divergence){"lanes that a branch parted meet here", regions->branch, NULL});
}

static bool is_invariant(const Regions *regions, IrValue instruction, int length) {
    if (length > LONGEST_INVARIANT_CHAIN || ir_opcode(instruction) == IR_PHI)
        return false;
    for (size_t i = 0; i < ir_input_count(instruction); i++) {
        IrValue operand = ir_input(instruction, i);
        if (ir_opcode(operand) && in_region(regions, ir_block_of(operand)) &&
            !is_invariant(regions, operand, length + 1))
            return false;
    }
    return true;
}

static bool leaves_its_loop(const Regions *regions, IrValue from, IrValue to) {
    const Propagation *propagation = regions->propagation;
    if (!propagation->model->joins_outside_loops_diverge)
        return false;
    Flow *flow = analyses_flow(propagation->analyses, propagation->function);
    const Loop *loop = flow_loop_of(flow, from);
    return loop && !loop_contains(loop, flow_loop_of(flow, to));
}

// `value`, from the region, is used in `block`.
static void check_use(const Regions *regions, IrValue value, IrValue block) {
    IrValue home = ir_block_of(value);
    if (!block || block == home || is_divergent(regions->propagation, value))
        return;
    bool lanes_met = !in_region(regions, block) ||
                     (is_partial(regions, block) &&
                      (!is_partial(regions, home) || leaves_its_loop(regions, home, block)));
    if (lanes_met && !is_invariant(regions, value, 1))
        diverge(regions->propagation, value,
                (Divergence){"it is used after lanes that a branch parted have met",
                             regions->branch, .is_from_use = true});
}

static void affect_block(Regions *regions, const Block *block) {
    if (block->is_partial)
        merge_lanes_at(regions, block);
    IR_EACH_INSTRUCTION (instruction, block->value) {
        if (ir_opcode(instruction) == IR_STORE)
            control_store(regions->propagation, instruction, regions->branch);
        if (is_divergent(regions->propagation, instruction))
            continue;
        IR_EACH_USE (use, instruction) {
            IrValue user = ir_user(use);
            check_use(regions, instruction,
                      ir_opcode(user) == IR_PHI ? ir_operand(user, 2 * ir_use_index(use) + 1)
                                                : ir_block_of(user));
        }
    }
}

// The same from the side of the uses, for when only the partial joins are walked.
static void affect_values_used_in(const Regions *regions, const Block *block) {
    IR_EACH_INSTRUCTION (instruction, block->value)
        for (size_t i = 0; ir_opcode(instruction) != IR_PHI && i < ir_input_count(instruction); i++)
            if (ir_opcode(ir_input(instruction, i)) &&
                in_region(regions, ir_block_of(ir_input(instruction, i))))
                check_use(regions, ir_input(instruction, i), block->value);
    for (size_t i = 0; i < block->successor_count; i++) {
        for (IrValue phi = ir_first_instruction(block->successors[i]->value);
             ir_opcode(phi) == IR_PHI; phi = ir_next_instruction(phi)) {
            IrValue value = ir_phi_value_from(phi, block->value);
            if (ir_opcode(value) && in_region(regions, ir_block_of(value)))
                check_use(regions, value, block->value);
        }
    }
}

static void remember_cycle(Regions *regions) {
    regions->cycle = regions->walk;
    regions->cycle_join = regions->fork->join;
    regions->cycle_is_all_partial = false;
    for (size_t i = 0; i < regions->reached.count; i++)
        regions->reached.items[i]->cycle = regions->cycle;
    regions->fork->on_cycle = regions->cycle;
    regions->stack.count = 0;
    vec_push(&regions->stack, regions->fork);
    while (regions->stack.count) {
        IrValue block = vec_pop(&regions->stack)->value;
        IR_EACH_USE (use, block) {
            Block *before = ir_is_terminator(ir_user(use))
                                ? block_for(regions, ir_block_of(ir_user(use)))
                                : NULL;
            if (before && before->cycle == regions->cycle && before->on_cycle != regions->cycle) {
                before->on_cycle = regions->cycle;
                vec_push(&regions->stack, before);
            }
        }
    }
}

// For a branch on the remembered cycle, only its partial joins are new, and the stores to allocas
// whose home that cycle's first branch dominates. False if it needs a walk of its own.
static bool follow_on_cycle(Regions *regions) {
    Block *fork = regions->fork;
    if (!regions->cycle || fork->on_cycle != regions->cycle || fork->join != regions->cycle_join)
        return false;
    size_t returning = 0;
    for (size_t i = 0; i < fork->successor_count; i++)
        returning += fork->successors[i]->on_cycle == regions->cycle;
    if (returning > 1 && !regions->cycle_is_all_partial)
        return false;
    regions->membership = SHARED;
    regions->walk++;
    regions->reached.count = 0;
    for (size_t i = 0; returning == 1 && i < fork->successor_count; i++)
        if (fork->successors[i]->on_cycle != regions->cycle)
            walk_side(regions, fork->successors[i], UINT32_MAX);
    for (size_t i = 0; i < regions->reached.count; i++) {
        merge_lanes_at(regions, regions->reached.items[i]);
        affect_values_used_in(regions, regions->reached.items[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < regions->spared.count; i++) {
        IrValue store = regions->spared.items[i];
        control_store(regions->propagation, store, regions->branch);
        if (!is_divergent(regions->propagation,
                          map_get(&regions->propagation->slot_of_store, store)))
            regions->spared.items[kept++] = store;
    }
    regions->spared.count = kept;
    return true;
}

static void remember_spared_stores(Regions *regions) {
    regions->spared.count = 0;
    for (size_t i = 0; i < regions->reached.count; i++) {
        IR_EACH_INSTRUCTION (instruction, regions->reached.items[i]->value) {
            IrValue slot = map_get(&regions->propagation->slot_of_store, instruction);
            if (slot && !is_divergent(regions->propagation, slot))
                vec_push(&regions->spared, instruction);
        }
    }
}

static void follow_branch(Regions *regions, Block *fork) {
    regions->fork = fork;
    regions->branch = ir_terminator(fork->value);
    if (follow_on_cycle(regions))
        return;
    regions->membership = SEALED;
    bool is_sealed = fork->order && walk_region(regions);
    if (!is_sealed) {
        regions->membership = WALKED;
        walk_region(regions);
    }
    for (size_t i = 0; is_sealed && i < fork->successor_count; i++)
        note_exit(regions, fork->successors[i]);
    fork->is_sealed = is_sealed && fork->exits.count <= MOST_EXITS;
    if (fork->join)
        merge_lanes_at(regions, fork->join);
    bool all_partial = true;
    for (size_t i = 0; i < regions->reached.count; i++) {
        affect_block(regions, regions->reached.items[i]);
        map_add(&regions->propagation->result->blocks_in_regions, regions->reached.items[i]->value);
        all_partial &= regions->reached.items[i]->is_partial;
    }
    if (fork->walk == regions->walk) {
        remember_cycle(regions);
        remember_spared_stores(regions);
        regions->cycle_is_all_partial = all_partial;
    }
}

// Inner regions first, and those with one join together.
static int compare_forks(const void *first, const void *second) {
    const Block *a = *(Block *const *)first, *b = *(Block *const *)second;
    uint32_t join_a = a->join ? a->join->order : 0, join_b = b->join ? b->join->order : 0;
    if (join_a != join_b)
        return join_a > join_b ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

void follow_branches(Propagation *propagation) {
    if (!propagation->regions)
        propagation->regions = regions_new(propagation);
    propagation->result->has_divergent_branch = true;
    size_t count = propagation->branches.count;
    Block **forks = mem_zeroed(count, sizeof *forks);
    for (size_t i = 0; i < count; i++)
        forks[i] = block_for(propagation->regions, ir_block_of(propagation->branches.items[i]));
    propagation->branches.count = 0;
    qsort(forks, count, sizeof *forks, compare_forks);
    for (size_t i = 0; i < count; i++)
        follow_branch(propagation->regions, forks[i]);
    free(forks);
}
