#include "analysis/motion.h"

#include "ir/aliasing.h"
#include "support/limits.h"

enum { MOST_HOISTED = 16 };

#define UNHINDERED ((Hindrance){0})

typedef const char *Objection(IrValue between, IrValue subject);

bool motion_precedes(Analyses *analyses, IrValue earlier, IrValue later) {
    // By LLVM's definition, everything dominates an unreachable block.
    return (ir_block_of(earlier) == ir_block_of(later) ||
            dominance_has(analyses_dominators(analyses, ir_function_of(later)),
                          ir_block_of(later))) &&
           analyses_is_available(analyses, earlier, later);
}

static void add_predecessors(Analyses *analyses, IrValue block, PointerMap *seen, IrValues *ends) {
    IrValues found = {0};
    IR_EACH_USE (use, block)
        if (ir_is_terminator(ir_user(use)) && ir_block_of(ir_user(use)) &&
            map_add(seen, ir_user(use)))
            vec_push(&found, ir_user(use));
    analyses_sort(analyses, &found);
    for (size_t i = 0; i < found.count; i++)
        vec_push(ends, found.items[i]);
    vec_free(&found);
}

// Asks about each instruction on a path from `earlier` to `later`, without those two ends.
static Hindrance search_between(Analyses *analyses, IrValue earlier, IrValue later,
                                Objection *objection, IrValue subject) {
    Hindrance hindrance = UNHINDERED;
    IrValues ends = {0}; // of the blocks that are still to be searched
    PointerMap seen = {0};
    IrValue block = ir_block_of(later), at = ir_previous_instruction(later);
    for (size_t steps = 0; !hindrance.reason; steps++) {
        if (!at)
            add_predecessors(analyses, block, &seen, &ends);
        if (at && at != earlier) {
            hindrance = steps < LIMIT_MOTION ? (Hindrance){objection(at, subject), at}
                                             : (Hindrance){"it is too far away"};
            at = ir_previous_instruction(at);
        } else if (ends.count) {
            block = ir_block_of(at = vec_pop(&ends));
        } else {
            break;
        }
    }
    vec_free(&ends);
    map_free(&seen);
    return hindrance.reason ? hindrance : UNHINDERED;
}

static bool touches_memory(IrValue instruction) {
    return ir_may_read_memory(instruction) || ir_may_write_memory(instruction);
}

static const char *overwrites(IrValue between, IrValue subject) {
    return ir_may_write_memory(between) && ir_may_write_to(between, subject)
               ? "its memory may be written in between"
               : NULL;
}

static const char *notices(IrValue between, IrValue subject) {
    if (!ir_always_continues(between))
        return "the program may stop in between";
    return ir_may_read_memory(between) && ir_may_read_from(between, subject)
               ? "its memory may be read in between"
               : NULL;
}

Hindrance motion_check_memory(Analyses *analyses, IrValue earlier, IrValue later) {
    return touches_memory(earlier) ? search_between(analyses, earlier, later, overwrites, earlier)
                                   : UNHINDERED;
}

Hindrance motion_check_delay(Analyses *analyses, IrValue earlier, IrValue later) {
    if (!ir_has_side_effects(earlier))
        return UNHINDERED;
    if (ir_block_of(earlier) != ir_block_of(later))
        return (Hindrance){"it has side effects and is in another block"};
    return search_between(analyses, earlier, later, notices, earlier);
}

static const char *blocks_hoisting(IrValue between, IrValue subject) {
    if (!ir_always_continues(between))
        return "the program may stop before it";
    return ir_may_read_memory(subject) ? overwrites(between, subject) : NULL;
}

static IrOpcode division_of(IrOpcode opcode) {
    return opcode == IR_UDIV || opcode == IR_UREM   ? IR_UDIV
           : opcode == IR_SDIV || opcode == IR_SREM ? IR_SDIV
                                                    : IR_NO_OPCODE;
}

// A division and a remainder of the same operands are undefined for the same values.
static bool traps_alike(IrValue a, IrValue b) {
    return division_of(ir_opcode(a)) && division_of(ir_opcode(a)) == division_of(ir_opcode(b)) &&
           ir_input(a, 0) == ir_input(b, 0) && ir_input(a, 1) == ir_input(b, 1);
}

static Hindrance check_hoist(Analyses *analyses, IrValue instruction, IrValue before) {
    IrOpcode opcode = ir_opcode(instruction);
    IrShape shape = ir_opcode_shape(opcode);
    if (!opcode || ir_function_of(instruction) != ir_function_of(before) ||
        !motion_precedes(analyses, before, instruction))
        return (Hindrance){"it is not on every path to the root"};
    if (opcode == IR_PHI || opcode == IR_ALLOCA || shape == IR_SHAPE_PAD ||
        shape == IR_SHAPE_TERMINATOR || (ir_flags(instruction) & IR_MUSTTAIL) ||
        ir_has_side_effects(instruction) || ir_opcode(before) == IR_PHI ||
        ir_opcode_shape(ir_opcode(before)) == IR_SHAPE_PAD)
        return (Hindrance){"it stands later, and cannot move up"};
    if (ir_is_speculatable(instruction) || traps_alike(instruction, before))
        return UNHINDERED;
    if (ir_block_of(instruction) != ir_block_of(before))
        return (Hindrance){"it stands later, and cannot leave its block"};
    const char *reason = blocks_hoisting(before, instruction);
    return reason ? (Hindrance){reason, before}
                  : search_between(analyses, before, instruction, blocks_hoisting, instruction);
}

static Hindrance plan_hoist(Analyses *analyses, IrValue value, IrValue before, Arena *arena,
                            IrValues *moved, size_t depth) {
    for (size_t i = 0; i < moved->count; i++)
        if (moved->items[i] == value)
            return UNHINDERED;
    if (value == before)
        return (Hindrance){"it stands later, and uses the root"};
    if (analyses_is_available(analyses, value, before))
        return UNHINDERED;
    if (depth + moved->count >= MOST_HOISTED)
        return (Hindrance){"too much would have to move up with it"};
    Hindrance hindrance = check_hoist(analyses, value, before);
    for (size_t i = 0; !hindrance.reason && i < ir_input_count(value); i++)
        hindrance = plan_hoist(analyses, ir_input(value, i), before, arena, moved, depth + 1);
    arena_push(arena, moved, value);
    return hindrance;
}

Hindrance motion_plan_hoist(Analyses *analyses, IrValue value, IrValue before, Arena *arena,
                            IrValues *moved) {
    return plan_hoist(analyses, value, before, arena, moved, 0);
}
