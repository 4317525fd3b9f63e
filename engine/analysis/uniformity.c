// Everything starts uniform, and divergence spreads from its sources to a fixed point: along uses
// here, and through the regions of divergent branches in regions.c. An alloca is uniform if every
// lane stores the same values to the same places, so one copy could serve them all.
#include "analysis/divergence.h"
#include "ir/constant.h"

const Divergence *divergence_of(const Uniformity *uniformity, IrValue value) {
    return map_get(&uniformity->divergent, value);
}

void diverge(Propagation *propagation, IrValue value, Divergence why) {
    if (is_divergent(propagation, value) || map_get(&propagation->pinned, value))
        return;
    map_put(&propagation->result->divergent, value,
            arena_copy(&propagation->result->arena, &why, sizeof why));
    vec_push(&propagation->pending, value);
}

static CallKind call_kind(const Propagation *propagation, IrValue call) {
    return propagation->model->call_kind(propagation->model->self, call);
}

// A branch that strictly dominates the alloca's home sends some lanes past its whole lifetime.
void control_store(Propagation *propagation, IrValue store, IrValue branch) {
    IrValue slot = map_get(&propagation->slot_of_store, store);
    if (!slot || is_divergent(propagation, slot))
        return;
    IrValue home = map_get(&propagation->home_of_slot, slot), fork = ir_block_of(branch);
    if (fork == home ||
        !ir_block_dominates(analyses_dominators(propagation->analyses, propagation->function), fork,
                            home))
        diverge(propagation, slot, (Divergence){"only some lanes store to it", branch, store});
}

static IrValue common_home(Propagation *propagation, IrValue home, IrValue block) {
    IrDominators dominators = analyses_dominators(propagation->analyses, propagation->function);
    if (!ir_is_reachable(dominators, block))
        return home;
    return home ? ir_common_dominator(dominators, home, block) : block;
}

static void track_alloca(Propagation *propagation, IrValue slot, IrValues *pointers) {
    IrValue home = NULL;
    IrValues escapes = {0};
    pointers->count = 0;
    vec_push(pointers, slot);
    while (pointers->count) {
        IrValue pointer = vec_pop(pointers);
        IR_EACH_USE (use, pointer) {
            IrValue user = ir_user(use);
            IrOpcode opcode = ir_opcode(user);
            bool is_plain = (opcode == IR_LOAD || opcode == IR_STORE) && !ir_flags(user);
            if (!ir_block_of(user) || (is_plain && opcode == IR_LOAD))
                continue;
            if (opcode == IR_GEP || opcode == IR_BITCAST || opcode == IR_ADDRSPACECAST)
                vec_push(pointers, user);
            else if (is_plain && ir_use_index(use) == 1)
                map_put(&propagation->slot_of_store, user, slot);
            else if (ir_is_lifetime_start(user))
                home = common_home(propagation, home, ir_block_of(user));
            else if (opcode == IR_CALL && call_kind(propagation, user) == CALL_ASSUMES_UNIFORM)
                map_add(&propagation->pinned, slot);
            else if (!ir_is_lifetime_marker(user))
                vec_push(&escapes, user);
        }
    }
    map_put(&propagation->home_of_slot, slot, home ? home : ir_block_of(slot));
    analyses_sort(propagation->analyses, &escapes);
    if (escapes.count)
        diverge(
            propagation, slot,
            (Divergence){"it has a use that is no plain load or store", NULL, escapes.items[0]});
    vec_free(&escapes);
}

static bool feeds_phi(IrValue value) {
    IR_EACH_USE (use, value)
        if (ir_opcode(ir_user(use)) == IR_PHI)
            return true;
    return false;
}

static bool is_private(const UniformityModel *model, IrValue pointer) {
    for (size_t i = 0; i < model->private_space_count; i++)
        if (model->private_spaces[i] == ir_type_address_space(ir_type_of(pointer)))
            return true;
    return false;
}

// Why an instruction diverges whatever its operands are; or NULL.
static const char *source_of_divergence(const Propagation *propagation, IrValue instruction) {
    const UniformityModel *model = propagation->model;
    IrOpcode opcode = ir_opcode(instruction);
    if (model->phi_booleans_diverge && ir_type_is_integer(ir_type_of(instruction), 1) &&
        feeds_phi(instruction))
        return "the target keeps a boolean that a phi uses per lane";
    switch (opcode) {
    case IR_ALLOCA: return model->allocas_diverge ? "the target has no uniform allocas" : NULL;
    case IR_LOAD:
        return is_private(model, ir_input(instruction, 0))
                   ? "it reads memory that each lane has to itself"
                   : NULL;
    case IR_ATOMICRMW:
    case IR_CMPXCHG: return "an atomic gives each lane its own result";
    case IR_SWITCH:
        return model->switches_diverge ? "the target takes every switch as divergent" : NULL;
    case IR_CALL:
        return call_kind(propagation, instruction) == CALL_DIVERGENT
                   ? "this call is not known to be uniform"
                   : NULL;
    case IR_BR:
    case IR_RET:
    case IR_UNREACHABLE: return NULL;
    default:
        return opcode == IR_VA_ARG || ir_is_terminator(instruction) ||
                       ir_opcode_shape(opcode) == IR_SHAPE_PAD
                   ? "this instruction is never taken as uniform"
                   : NULL;
    }
}

static void seed(Propagation *propagation) {
    const UniformityModel *model = propagation->model;
    bool is_unknown = model->mode == FUNCTION_ALL_DIVERGENT;
    Divergence unknown = {"the target's description does not cover this function", NULL, NULL};
    for (size_t i = 0; i < ir_parameter_count(propagation->function); i++)
        if (is_unknown || !model->uniform_parameters[i])
            diverge(propagation, ir_parameter(propagation->function, i),
                    is_unknown
                        ? unknown
                        : (Divergence){"this parameter may differ between lanes", NULL, NULL});
    if (model->mode == FUNCTION_ALL_UNIFORM)
        return;
    IrValues pointers = {0};
    IR_EACH_BLOCK (block, propagation->function) {
        IR_EACH_INSTRUCTION (instruction, block) {
            const char *reason =
                is_unknown ? unknown.reason : source_of_divergence(propagation, instruction);
            if (reason)
                diverge(propagation, instruction, (Divergence){reason, NULL, NULL});
            else if (ir_opcode(instruction) == IR_ALLOCA)
                track_alloca(propagation, instruction, &pointers);
        }
    }
    vec_free(&pointers);
}

static bool depends_on(const Propagation *propagation, IrValue user, size_t input) {
    uint64_t condition;
    switch (ir_opcode(user)) {
    case IR_ALLOCA: return false; // its stores decide, not its size
    case IR_SELECT:
        return ir_type_kind(ir_type_of(ir_input(user, 0))) == IR_TYPE_VECTOR ||
               !ir_constant_index(ir_input(user, 0), &condition) || input == (condition ? 1 : 2);
    case IR_CALL:
        if (call_kind(propagation, user) >= CALL_FOLLOWS_ARGUMENT)
            return input == call_kind(propagation, user) - CALL_FOLLOWS_ARGUMENT;
        if (call_kind(propagation, user) != CALL_FOLLOWS_EITHER || ir_operand_count(user) < 2)
            return call_kind(propagation, user) != CALL_UNIFORM;
        return is_divergent(propagation, ir_input(user, 0)) &&
               is_divergent(propagation, ir_input(user, 1));
    default: return true;
    }
}

static void spread(Propagation *propagation, IrValue value, IrValues *users) {
    const UniformityModel *model = propagation->model;
    IrOpcode opcode = ir_opcode(value);
    IrValue slot = opcode == IR_STORE ? map_get(&propagation->slot_of_store, value) : NULL;
    if (slot)
        diverge(propagation, slot,
                (Divergence){"lanes store different values to it, or to different places",
                             divergence_of(propagation->result, value)->culprit, value});
    if (ir_successor_count(opcode ? value : NULL) > 1)
        vec_push(&propagation->branches, value);
    bool is_chain = opcode == IR_INSERTELEMENT
                        ? model->vector_chains_diverge
                        : opcode == IR_INSERTVALUE && model->aggregate_chains_diverge;
    if (is_chain && ir_opcode(ir_input(value, 0)) == opcode)
        diverge(propagation, ir_input(value, 0),
                (Divergence){"a later link of its chain diverges", value, NULL});
    users->count = 0;
    IR_EACH_USE (use, value)
        if (ir_block_of(ir_user(use)) && !is_divergent(propagation, ir_user(use)) &&
            depends_on(propagation, ir_user(use), ir_use_index(use)))
            vec_push(users, ir_user(use));
    analyses_sort(propagation->analyses,
                  users); // so that the reasons given do not depend on use order
    for (size_t i = 0; i < users->count; i++)
        diverge(propagation, users->items[i], (Divergence){"an operand diverges", value, NULL});
}

static void analyse(Propagation *propagation) {
    seed(propagation);
    IrValues users = {0};
    for (size_t next = 0;
         propagation->model->mode == FUNCTION_ANALYSED && next < propagation->pending.count;) {
        while (next < propagation->pending.count)
            spread(propagation, propagation->pending.items[next++], &users);
        if (propagation->branches.count)
            follow_branches(propagation);
    }
    vec_free(&users);
    vec_free(&propagation->pending);
    vec_free(&propagation->branches);
    map_free(&propagation->slot_of_store);
    map_free(&propagation->home_of_slot);
    map_free(&propagation->pinned);
    regions_free(propagation->regions);
}

void uniformity_free(Uniformity *uniformity) {
    if (!uniformity)
        return;
    map_free(&uniformity->divergent);
    arena_free(&uniformity->arena);
    free(uniformity);
}

Uniformity *analyses_cached_uniformity(Analyses *analyses, IrValue function, const void *key) {
    Uniformity *cached = analyses_facts(analyses, function)->uniformity;
    return cached && cached->key == key ? cached : NULL;
}

Uniformity *analyses_uniformity(Analyses *analyses, IrValue function, const void *key,
                                const UniformityModel *model) {
    FunctionFacts *facts = analyses_facts(analyses, function);
    uniformity_free(facts->uniformity);
    facts->uniformity = mem_zeroed(1, sizeof(Uniformity));
    facts->uniformity->key = key;
    analyse(&(Propagation){facts->uniformity, model, analyses, function, .regions = NULL});
    return facts->uniformity;
}
