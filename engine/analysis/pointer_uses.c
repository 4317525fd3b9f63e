#include "analysis/pointer_uses.h"

#include "ir/constant.h"
#include "ir/instruction.h"

#include <string.h>

typedef struct Derived {
    IrValue value;
    int64_t offset;
    bool is_lost; // a constant that holds the pointer at no known offset
} Derived;

typedef struct Walk {
    IrModule module;
    AccessKinds kinds;
    Arena *arena;
    int64_t limit; // offsets beyond it wrap around
    VEC(Derived) pending;
    PointerMap seen, uses; // uses: instruction -> PointerUse
    IrValues accesses, escapes;
    IrValue holder;
} Walk;

static bool add_offset(const Walk *walk, int64_t offset, int64_t step, int64_t *sum) {
    return !__builtin_add_overflow(offset, step, sum) && *sum <= walk->limit &&
           *sum >= -walk->limit - 1;
}

static bool record_access(Walk *walk, IrValue access, AccessKinds kind, int64_t offset) {
    IrLayout layout;
    if (!ir_type_layout(walk->module, ir_subject_type(access), &layout) || layout.size > INT64_MAX)
        return false;
    if (!layout.size)
        return true;
    PointerUse use = {access, offset, 0};
    if (!add_offset(walk, offset, (int64_t)layout.size - 1, &use.last))
        return false;
    if (walk->kinds & kind) {
        map_put(&walk->uses, access, arena_copy(walk->arena, &use, sizeof use));
        vec_push(&walk->accesses, access);
    }
    return true;
}

// False if the pointer escapes through this use.
static bool follow(Walk *walk, IrUse use, int64_t offset) {
    IrValue user = ir_user(use);
    int64_t step = 0;
    switch (ir_opcode(user) ? ir_opcode(user) : ir_constant_opcode(user)) {
    case IR_LOAD: return record_access(walk, user, ACCESS_LOADS, offset);
    case IR_STORE:
        return ir_use_index(use) == 1 && record_access(walk, user, ACCESS_STORES, offset);
    case IR_BITCAST: break;
    case IR_GEP:
        if (!ir_gep_offset(walk->module, user, &step))
            return false;
        break;
    default: return false;
    }
    // Unreachable code may define a pointer by itself.
    if (!add_offset(walk, offset, step, &offset) || !map_add(&walk->seen, user))
        return false;
    vec_push(&walk->pending, (Derived){user, offset, false});
    return true;
}

static void record_escape(Walk *walk, IrValue user) {
    if (ir_opcode(user)) {
        vec_push(&walk->escapes, user);
    } else if (ir_is_global(user)) {
        // Chosen by name, since the order of uses must not show.
        if (!walk->holder ||
            strcmp(ir_operand_text(walk->module, user, false, walk->arena),
                   ir_operand_text(walk->module, walk->holder, false, walk->arena)) < 0)
            walk->holder = user;
    } else if (map_add(&walk->seen, user)) {
        vec_push(&walk->pending, (Derived){user, 0, true});
    }
}

PointerUses pointer_uses(Analyses *analyses, IrModule module, IrValue pointer, AccessKinds kinds,
                         Arena *arena, size_t *visited) {
    Walk walk = {module, kinds, arena, INT64_MAX};
    IrLayout layout;
    if (ir_type_layout(module, ir_type_of(pointer), &layout) && layout.store_size < 8)
        walk.limit >>= 64 - 8 * layout.store_size;
    map_add(&walk.seen, pointer);
    vec_push(&walk.pending, (Derived){pointer, 0, false});
    *visited = 0;
    while (walk.pending.count) {
        Derived derived = vec_pop(&walk.pending);
        IR_EACH_USE (use, derived.value) {
            IrValue user = ir_user(use);
            ++*visited;
            if (ir_opcode(user) && !ir_function_of(user))
                continue;
            if (derived.is_lost || !follow(&walk, use, derived.offset))
                record_escape(&walk, user);
        }
    }
    analyses_sort(analyses, &walk.accesses);
    analyses_sort(analyses, &walk.escapes);
    PointerUses result = {ARENA_ARRAY(arena, PointerUse, walk.accesses.count), walk.accesses.count,
                          walk.escapes.count ? walk.escapes.items[0] : walk.holder};
    for (size_t i = 0; i < result.count; i++)
        result.items[i] = *(PointerUse *)map_get(&walk.uses, walk.accesses.items[i]);
    vec_free(&walk.pending);
    vec_free(&walk.accesses);
    vec_free(&walk.escapes);
    map_free(&walk.seen);
    map_free(&walk.uses);
    return result;
}
