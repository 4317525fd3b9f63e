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
    enum { ROOM_FOR_UPDATES = 20 }; // bits
    why.rank = why.culprit ? (uint64_t)(propagation->pending.count + 1) << ROOM_FOR_UPDATES : 0;
    map_put(&propagation->result->divergent, value,
            arena_copy(&propagation->result->arena, &why, sizeof why));
    vec_push(&propagation->pending, value);
}

// A branch that strictly dominates the alloca's home sends some lanes past its whole lifetime.
void control_store(Propagation *propagation, IrValue store, IrValue branch) {
    IrValue slot = map_get(&propagation->slot_of_store, store);
    if (!slot || is_divergent(propagation, slot))
        return;
    IrValue home = map_get(&propagation->home_of_slot, slot), fork = ir_block_of(branch);
    if (fork == home ||
        !dominance_holds(analyses_dominators(propagation->analyses, propagation->function), fork,
                         home))
        diverge(propagation, slot, (Divergence){"only some lanes store to it", branch, store});
}

static IrValue common_home(Propagation *propagation, IrValue home, IrValue block) {
    const Dominance *dominators = analyses_dominators(propagation->analyses, propagation->function);
    if (!dominance_has(dominators, block))
        return home;
    return home ? dominance_common(dominators, home, block) : block;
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

const char *source_of_divergence(const Propagation *propagation, IrValue instruction) {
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

bool depends_on(const Propagation *propagation, IrValue user, size_t input) {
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
    map_free(&uniformity->callee_kinds);
    map_free(&uniformity->blocks_in_regions);
    arena_free(&uniformity->arena);
    free(uniformity);
}

Uniformity *analyses_cached_uniformity(Analyses *analyses, IrValue function, const void *key,
                                       bool needs_reasons) {
    Uniformity *cached = analyses_facts(analyses, function)->uniformity;
    bool fits = cached && cached->key == key && cached->key_is_current &&
                (cached->has_reasons || !needs_reasons);
    return fits ? cached : NULL;
}

static bool same_but_for_calls(const UniformityModel *a, const UniformityModel *b,
                               IrValue function) {
    bool same = a->mode == b->mode && a->allocas_diverge == b->allocas_diverge &&
                a->switches_diverge == b->switches_diverge &&
                a->phi_booleans_diverge == b->phi_booleans_diverge &&
                a->vector_chains_diverge == b->vector_chains_diverge &&
                a->aggregate_chains_diverge == b->aggregate_chains_diverge &&
                a->joins_outside_loops_diverge == b->joins_outside_loops_diverge &&
                a->private_space_count == b->private_space_count;
    for (size_t i = 0; same && i < a->private_space_count; i++)
        same = a->private_spaces[i] == b->private_spaces[i];
    for (size_t i = 0; same && i < ir_parameter_count(function); i++)
        same = a->uniform_parameters[i] == b->uniform_parameters[i];
    return same;
}

static Uniformity *keyed(Uniformity *uniformity, const Analyses *analyses, const void *key) {
    uniformity->key = key;
    uniformity->key_is_current = true;
    uniformity->module_changes = analyses->module_changes;
    return uniformity;
}

void analyses_reuse_uniformity(Analyses *analyses, IrValue function, const void *key,
                               const UniformityModel *model,
                               bool (*callee_has_kind)(void *, IrValue, CallKind), void *self) {
    Uniformity *cached = analyses_facts(analyses, function)->uniformity;
    if (!cached || cached->model.asks_each_call ||
        !same_but_for_calls(&cached->model, model, function))
        return;
    bool same_calls = cached->key == key && cached->module_changes == analyses->module_changes;
    for (size_t i = 0; !same_calls && i < cached->callees.count; i++) {
        Callee callee = cached->callees.items[i];
        if (ir_global_named(ir_global_module(function), callee.name) != callee.value ||
            !callee_has_kind(self, callee.value,
                             (CallKind)map_get_index(&cached->callee_kinds, callee.value)))
            return;
    }
    keyed(cached, analyses, key);
}

static CallKind kind_by_callee(const void *kinds, IrValue call) {
    return ir_callee(call) ? (CallKind)map_get_index(kinds, ir_callee(call)) : CALL_DIVERGENT;
}

static void keep_model(Uniformity *uniformity, const UniformityModel *model, IrValue function) {
    Arena *arena = &uniformity->arena;
    UniformityModel *kept = &uniformity->model;
    *kept = *model;
    kept->call_kind = kind_by_callee;
    kept->self = &uniformity->callee_kinds;
    kept->uniform_parameters =
        arena_copy(arena, model->uniform_parameters, ir_parameter_count(function));
    if (model->private_space_count)
        kept->private_spaces =
            arena_copy(arena, model->private_spaces, model->private_space_count * sizeof(uint64_t));
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INSTRUCTION (call, block) {
            IrValue callee = ir_callee(call);
            if (!callee || map_get(&uniformity->callee_kinds, callee))
                continue;
            map_put_index(&uniformity->callee_kinds, callee, model->call_kind(model->self, call));
            Slice name = ir_name(callee);
            name.bytes = arena_strndup(arena, name.bytes, name.length);
            arena_push(arena, &uniformity->callees, (Callee){callee, name});
        }
    }
}

Uniformity *analyses_uniformity(Analyses *analyses, IrValue function, const void *key,
                                const UniformityModel *model) {
    Uniformity *result = mem_zeroed(1, sizeof *result);
    result->has_reasons = true;
    keep_model(result, model, function);
    analyse(&(Propagation){result, model, analyses, function, .regions = NULL});
    FunctionFacts *facts = analyses_facts(analyses, function);
    uniformity_free(facts->uniformity);
    facts->uniformity = result;
    return keyed(result, analyses, key);
}
