#include "analysis/numbering.h"

#include "support/map.h"
#include "support/sequence.h"

struct LocalNumbering {
    Sequence sequence; // in which the values that have a number are marked
    PointerMap items;
    IrValues to_recheck;
    Arena arena;
};

static bool takes_number(IrValue value) {
    return !ir_name(value).length && ir_type_kind(ir_type_of(value)) != IR_TYPE_VOID;
}

static void add_before(LocalNumbering *numbering, IrValue value, SequenceItem *next) {
    SequenceItem *item = ARENA_NEW(&numbering->arena, SequenceItem);
    sequence_insert_before(&numbering->sequence, item, next);
    sequence_mark(item, takes_number(value));
    map_put(&numbering->items, value, item);
}

LocalNumbering *numbering_new(IrValue function) {
    LocalNumbering *numbering = mem_zeroed(1, sizeof *numbering);
    for (size_t i = 0; i < ir_parameter_count(function); i++)
        add_before(numbering, ir_parameter(function, i), NULL);
    IR_EACH_BLOCK (block, function) {
        add_before(numbering, block, NULL);
        IR_EACH_INSTRUCTION (instruction, block)
            add_before(numbering, instruction, NULL);
    }
    return numbering;
}

void numbering_free(LocalNumbering *numbering) {
    if (!numbering)
        return;
    map_free(&numbering->items);
    vec_free(&numbering->to_recheck);
    arena_free(&numbering->arena);
    free(numbering);
}

bool numbering_has(const LocalNumbering *numbering, IrValue value) {
    return map_get(&numbering->items, value) != NULL;
}

size_t numbering_position(const LocalNumbering *numbering, IrValue value) {
    return sequence_index(map_get(&numbering->items, value));
}

size_t numbering_number(LocalNumbering *numbering, IrValue unnamed) {
    while (numbering->to_recheck.count) {
        IrValue value = vec_pop(&numbering->to_recheck);
        if (numbering_has(numbering, value))
            sequence_mark(map_get(&numbering->items, value), takes_number(value));
    }
    return sequence_marked_before(map_get(&numbering->items, unnamed));
}

bool numbering_add(LocalNumbering *numbering, IrValue value) {
    IrValue next = ir_opcode(value) ? ir_next_instruction(value) : ir_first_instruction(value);
    if (!next)
        next = ir_next_block(ir_opcode(value) ? ir_block_of(value) : value);
    if (next && !numbering_has(numbering, next))
        return false;
    add_before(numbering, value, next ? map_get(&numbering->items, next) : NULL);
    return true;
}

void numbering_remove(LocalNumbering *numbering, IrValue value) {
    if (!numbering_has(numbering, value))
        return;
    sequence_remove(&numbering->sequence, map_get(&numbering->items, value));
    map_put(&numbering->items, value, NULL);
}

void numbering_recheck_name(LocalNumbering *numbering, IrValue value) {
    vec_push(&numbering->to_recheck, value);
}
