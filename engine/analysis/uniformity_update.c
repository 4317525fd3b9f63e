// Keeps a Uniformity right through the edits that cannot change it for any other value. Each test
// here mirrors a way in which uniformity.c or regions.c lets one value affect another.
#include "analysis/divergence.h"

static bool is_cast_or_offset(IrValue value) {
    IrOpcode opcode = ir_opcode(value);
    return opcode == IR_GEP || opcode == IR_BITCAST || opcode == IR_ADDRSPACECAST;
}

// The alloca behind a pointer, if its uses decide its uniformity; or a link of a chain too long to
// follow; or NULL.
static IrValue slot_behind(const Uniformity *uniformity, IrValue value) {
    enum { LONGEST_CHAIN = 64 };
    if (uniformity->model.allocas_diverge)
        return NULL;
    for (int steps = 0; steps < LONGEST_CHAIN && is_cast_or_offset(value); steps++)
        value = ir_input(value, 0);
    return ir_opcode(value) == IR_ALLOCA || is_cast_or_offset(value) ? value : NULL;
}

static bool is_in_region(const Uniformity *uniformity, IrValue value) {
    return ir_opcode(value) && map_get(&uniformity->blocks_in_regions, ir_block_of(value));
}

static bool is_chain_link(const Uniformity *uniformity, IrValue value) {
    return ir_opcode(value) == IR_INSERTELEMENT
               ? uniformity->model.vector_chains_diverge
               : ir_opcode(value) == IR_INSERTVALUE && uniformity->model.aggregate_chains_diverge;
}

// Whether adding or removing `user` leaves its operand as it is.
static bool leaves_operand(const Uniformity *uniformity, IrValue user, IrValue operand,
                           bool is_added) {
    if (ir_opcode(operand) && !ir_block_of(operand))
        return false;
    IrValue slot = slot_behind(uniformity, operand);
    bool is_harmless = is_cast_or_offset(user) || (ir_opcode(user) == IR_LOAD && !ir_flags(user));
    if (slot && !is_harmless &&
        !(is_added && ir_opcode(slot) == IR_ALLOCA && divergence_of(uniformity, slot)))
        return false;
    const Divergence *why = divergence_of(uniformity, operand);
    return !is_in_region(uniformity, operand) || ir_block_of(operand) == ir_block_of(user) ||
           (why && (is_added || !why->is_from_use));
}

static bool stands_alone(const Uniformity *uniformity, IrValue instruction, bool is_added) {
    IrOpcode opcode = ir_opcode(instruction);
    if (opcode == IR_PHI || ir_is_terminator(instruction) || is_chain_link(uniformity, instruction))
        return false;
    IrValue callee = ir_callee(instruction);
    if (callee && (!map_get(&uniformity->callee_kinds, callee) ||
                   map_get_index(&uniformity->callee_kinds, callee) == CALL_ASSUMES_UNIFORM))
        return false;
    IR_EACH_USE (use, instruction)
        if (ir_block_of(ir_user(use)))
            return false;
    for (size_t i = 0; i < ir_input_count(instruction); i++)
        if (!leaves_operand(uniformity, instruction, ir_input(instruction, i), is_added))
            return false;
    return true;
}

static bool begin_update(Uniformity *uniformity) {
    uniformity->key_is_current = false;
    uniformity->has_reasons = false;
    return !uniformity->model.asks_each_call;
}

// The rank that an instruction's operands give it; or UNIFORM.
#define UNIFORM UINT64_MAX
static uint64_t rank_from_operands(const Propagation *propagation, IrValue instruction) {
    bool needs_both = ir_opcode(instruction) == IR_CALL &&
                      call_kind(propagation, instruction) == CALL_FOLLOWS_EITHER;
    uint64_t lowest = UNIFORM, highest = 0;
    for (size_t i = 0; i < ir_input_count(instruction); i++) {
        const Divergence *why = divergence_of(propagation->result, ir_input(instruction, i));
        if (!why || !depends_on(propagation, instruction, i))
            continue;
        lowest = why->rank < lowest ? why->rank : lowest;
        highest = why->rank > highest ? why->rank : highest;
    }
    return lowest == UNIFORM ? UNIFORM : (needs_both ? highest : lowest) + 1;
}

bool uniformity_add(Uniformity *uniformity, IrValue instruction) {
    if (!begin_update(uniformity) || !stands_alone(uniformity, instruction, true))
        return false;
    const Propagation propagation = {uniformity, &uniformity->model};
    FunctionMode mode = uniformity->model.mode;
    if (mode == FUNCTION_ALL_UNIFORM)
        return true;
    uint64_t rank =
        mode == FUNCTION_ALL_DIVERGENT || source_of_divergence(&propagation, instruction)
            ? 0
            : rank_from_operands(&propagation, instruction);
    if (rank != UNIFORM)
        map_put(&uniformity->divergent, instruction,
                arena_copy(&uniformity->arena, &(Divergence){.rank = rank}, sizeof(Divergence)));
    return true;
}

bool uniformity_remove(Uniformity *uniformity, IrValue instruction) {
    if (!begin_update(uniformity) || !stands_alone(uniformity, instruction, false))
        return false;
    map_put(&uniformity->divergent, instruction, NULL);
    return true;
}

static bool only_passes_on(const Uniformity *uniformity, IrValue value) {
    IrType type = ir_type_of(value);
    bool is_condition = ir_type_is_integer(type, 1);
    bool may_be_callee = ir_type_kind(type) == IR_TYPE_POINTER;
    if (ir_is_constant(value))
        return !is_condition && !may_be_callee;
    return !(is_condition && uniformity->model.phi_booleans_diverge) &&
           !(ir_opcode(value) && !ir_block_of(value)) && !slot_behind(uniformity, value) &&
           !is_chain_link(uniformity, value) && !is_in_region(uniformity, value);
}

bool uniformity_replace(Uniformity *uniformity, IrValue value, IrValue replacement) {
    const Divergence *old = divergence_of(uniformity, value),
                     *new = divergence_of(uniformity, replacement);
    // With a higher rank, the replacement may diverge only because the value did.
    if (!begin_update(uniformity) || !old != !new || (old && new->rank > old->rank) ||
        !only_passes_on(uniformity, value) || !only_passes_on(uniformity, replacement))
        return false;
    IR_EACH_USE (use, value) {
        IrValue user = ir_user(use);
        if ((uniformity->has_divergent_branch && ir_opcode(user) == IR_PHI) ||
            (ir_opcode_is_call(ir_opcode(user)) && ir_callee(user) != NULL &&
             ir_use_index(use) + 1 == ir_input_count(user)))
            return false;
    }
    return true;
}
