// Memory just before the root may hold anything. Each side's stores are a list on top of that.
#include "prove/encoder.h"

// The bytes of one load or store.
typedef struct Access {
    Symbol pointer;
    Formula start;
    unsigned lane_bits, bits, bytes;
    size_t lanes;
} Access;

// Another address space may lie anywhere in the first.
static Access access_of(Encoder *encoder, const Value *pointer, const Value *value) {
    Access access = {pointer->lanes[0], resized(encoder, pointer->lanes[0], ADDRESS_BITS, false),
                     value->lanes[0].width, .lanes = value->count};
    unsigned space = ir_type_address_space(pointer->type);
    if (space)
        access.start = SMT("(bvadd %s %s)", access.start,
                           named_unknown(encoder, SMT("address space %u", space), ADDRESS_BITS));
    encoder->asks_pointer_width |= value->lanes[0].object != NULL;
    access.bits = access.lane_bits * (unsigned)access.lanes;
    access.bytes = (access.bits + 7) / 8;
    if (ir_type_kind(value->type) == IR_TYPE_STRUCT)
        obstruct(encoder, OUT_OF_SCOPE, "it has aggregates");
    encoder->has_odd_access |= access.bits % 8 != 0;
    encoder->has_mixed_accesses |=
        encoder->access_width &&
        (encoder->access_width != access.lane_bits || encoder->access_lanes != access.lanes);
    encoder->access_width = access.lane_bits;
    encoder->access_lanes = access.lanes;
    encoder->asks_byte_order |= encoder->has_mixed_accesses;
    if (encoder->has_odd_access && encoder->has_mixed_accesses)
        rest_on(encoder,
                "an access to part of a byte takes its low bits, and leaves the others alone");
    return access;
}

// Of the byte with this significance.
static Address address_of(const Encoder *encoder, const Access *access, unsigned byte) {
    return (Address){access->start, encoder->is_big_endian ? access->bytes - 1 - byte : byte};
}

// All the bytes of two accesses share one subtraction.
static Formula coincide(Encoder *encoder, Address a, Address b) {
    if (string_is(a.start, b.start))
        return a.offset == b.offset ? "true" : "false";
    if (strcmp(a.start, b.start) > 0)
        return coincide(encoder, b, a);
    return equal(encoder,
                 define_bits(encoder, ADDRESS_BITS, SMT("(bvsub %s %s)", a.start, b.start)),
                 small(encoder, ADDRESS_BITS, (int64_t)b.offset - a.offset));
}

static size_t lane_of_bit(const Encoder *encoder, const Access *access, unsigned bit) {
    size_t place = bit / access->lane_bits;
    return encoder->is_big_endian ? access->lanes - 1 - place : place;
}

// How many bits from `bit` on are in one lane and in one byte.
static unsigned run_length(const Access *access, unsigned bit) {
    unsigned in_lane = access->lane_bits - bit % access->lane_bits, in_byte = 8 - bit % 8;
    return in_lane < in_byte ? in_lane : in_byte;
}

static const Cell *on_top(Encoder *encoder, Address address, Formula content, const Cell *earlier) {
    return arena_copy(encoder->arena, &(Cell){address, content, earlier}, sizeof(Cell));
}

static Formula initial_cell(Encoder *encoder, Address address) {
    if (depends_on_choices(address.start))
        obstruct(encoder, OUT_OF_SCOPE,
                 "an address depends on a value that the match is free to choose");
    for (const Cell *cell = encoder->initial; cell; cell = cell->earlier)
        if (string_is(cell->address.start, address.start) && cell->address.offset == address.offset)
            return cell->content;
    Formula content = fresh_bits(encoder, CELL_BITS);
    for (const Cell *cell = encoder->initial; cell; cell = cell->earlier)
        content = if_else(encoder, coincide(encoder, address, cell->address), CELL_BITS,
                          cell->content, content);
    encoder->initial = on_top(encoder, address, content, encoder->initial);
    return content;
}

static Formula cell_at(Encoder *encoder, const Cell *memory, Address address) {
    if (!memory)
        return initial_cell(encoder, address);
    Formula is_it = coincide(encoder, address, memory->address);
    return string_is(is_it, "true") ? memory->content
                                    : if_else(encoder, is_it, CELL_BITS, memory->content,
                                              cell_at(encoder, memory->earlier, address));
}

static void write_cell(Encoder *encoder, Address address, Formula content) {
    encoder->memory = on_top(encoder, address, content, encoder->memory);
}

static Formula above(Encoder *encoder, Formula high, Formula low) {
    return low ? SMT("(concat %s %s)", high, low) : high;
}

static Formula cell_to_store(Encoder *encoder, const Access *access, const Value *value,
                             unsigned byte) {
    Formula bits = NULL, poison = NULL, object = small(encoder, OBJECT_BITS, 0);
    unsigned bit = 8 * byte;
    for (unsigned length; bit < 8 * byte + 8 && bit < access->bits; bit += length) {
        Symbol lane = value->lanes[lane_of_bit(encoder, access, bit)];
        length = run_length(access, bit);
        bits = above(encoder, bits_at(encoder, lane.bits, bit % access->lane_bits, length), bits);
        poison = above(encoder,
                       if_else(encoder, lane.absent, length, small(encoder, length, -1),
                               small(encoder, length, 0)),
                       poison);
        object = lane.object ? lane.object : object;
    }
    if (bit % 8) {
        Formula old = cell_at(encoder, encoder->memory, address_of(encoder, access, byte));
        bits = above(encoder, bits_at(encoder, old, bit % 8, 8 - bit % 8), bits);
        poison = above(encoder, bits_at(encoder, old, POISON_AT + bit % 8, 8 - bit % 8), poison);
    }
    return define_bits(encoder, CELL_BITS, SMT("(concat %s %s %s)", object, poison, bits));
}

static Formula is_misplaced(Encoder *encoder, Symbol pointer, Formula alignment) {
    return either(encoder, pointer.absent,
                  SMT("(distinct (bvand %s (bvsub %s %s)) %s)", pointer.bits, alignment,
                      small(encoder, pointer.width, 1), small(encoder, pointer.width, 0)));
}

static Access check_store(Encoder *encoder, const Instruction *instruction) {
    Access access = access_of(encoder, instruction->operands[1], instruction->operands[0]);
    fail_if(encoder,
            is_misplaced(encoder, access.pointer,
                         small(encoder, access.pointer.width, (int64_t)instruction->alignment)));
    fail_if(encoder, negation(encoder, can_access(encoder, access.pointer, 0, access.bytes, true)));
    return access;
}

void encode_store(Encoder *encoder, const Instruction *instruction) {
    Access access = check_store(encoder, instruction);
    for (unsigned byte = 0; byte < access.bytes && !encoder->obstacle; byte++)
        write_cell(encoder, address_of(encoder, &access, byte),
                   cell_to_store(encoder, &access, instruction->operands[0], byte));
}

void assume_stored(Encoder *encoder, const Instruction *instruction) {
    Access access = check_store(encoder, instruction);
    for (unsigned byte = 0; byte < access.bytes && !encoder->obstacle; byte++)
        assume(encoder, equal(encoder, cell_at(encoder, NULL, address_of(encoder, &access, byte)),
                              cell_to_store(encoder, &access, instruction->operands[0], byte)));
}

void forget_stored(Encoder *encoder, const Instruction *instruction) {
    Access access = access_of(encoder, instruction->operands[1], instruction->operands[0]);
    Value *older = value_new(encoder, instruction->operands[0]->type);
    for (size_t i = 0; i < older->count; i++)
        older->lanes[i] = fresh_lane(encoder, older->type, true);
    for (unsigned byte = 0; byte < access.bytes && !encoder->obstacle; byte++)
        write_cell(encoder, address_of(encoder, &access, byte),
                   cell_to_store(encoder, &access, older, byte));
}

// A pointer that is pieced together from several is based on none.
static void read_lanes(Encoder *encoder, const Access *access, Formula is_current, Value *result) {
    Formula cell = NULL, bits = NULL, poison = "false", object = NULL;
    for (unsigned bit = 0, length; bit < access->bits && !encoder->obstacle; bit += length) {
        if (bit % 8 == 0)
            cell = cell_at(encoder, encoder->memory, address_of(encoder, access, bit / 8));
        if (bit % 8 == 0 && !string_is(is_current, "true"))
            cell = if_else(encoder, is_current, CELL_BITS, cell, fresh_bits(encoder, CELL_BITS));
        length = run_length(access, bit);
        bits = above(encoder, bits_at(encoder, cell, bit % 8, length), bits);
        poison = either(
            encoder, poison,
            is_set(encoder, (Symbol){bits_at(encoder, cell, POISON_AT + bit % 8, length), length}));
        Symbol *lane = &result->lanes[lane_of_bit(encoder, access, bit)];
        Formula own = bits_at(encoder, cell, OBJECT_AT, OBJECT_BITS);
        if (lane->object)
            object = object ? if_else(encoder, equal(encoder, object, own), OBJECT_BITS, own,
                                      lane->object)
                            : own;
        if ((bit + length) % access->lane_bits)
            continue;
        *lane = lane_of(encoder, result->type, bits, poison);
        lane->object = object;
        prefer(encoder, negation(encoder, poison));
        bits = object = NULL;
        poison = "false";
    }
}

// The reference does not say whether a poison mask gives poison or undefined behaviour, so a proof
// must hold for both.
static void apply_mask(Encoder *encoder, const Instruction *instruction, const Access *access,
                       Formula is_current, Value *result) {
    const Value *mask = instruction->operands[instruction->count - 2],
                *otherwise = instruction->operands[instruction->count - 1];
    Symbol pointer = access->pointer, alignment = {small(encoder, 32, 1), 32};
    if (instruction->count == 4) {
        alignment = instruction->operands[1]->lanes[0];
        demand(encoder,
               SMT("(and %s (not %s))", is_set(encoder, alignment),
                   is_misplaced(encoder, alignment, alignment.bits)),
               "an alignment is no power of two");
    }
    Formula misplaced =
        is_misplaced(encoder, pointer, resized(encoder, alignment, pointer.width, false));
    for (size_t i = 0; i < result->count; i++) {
        Symbol bit = mask->lanes[i];
        uint64_t first = i * access->lane_bits / 8, end = ((i + 1) * access->lane_bits + 7) / 8;
        Formula is_outside =
            both(encoder, is_current,
                 negation(encoder, can_access(encoder, pointer, first, end - first, false)));
        fail_if(encoder, both(encoder, either(encoder, bit.absent, is_set(encoder, bit)),
                              either(encoder, misplaced, is_outside)));
        fail_if(encoder,
                both(encoder, bit.absent, named_unknown(encoder, "a poison mask fails", 0)));
        encoder->lane = i;
        Symbol lane =
            either_lane(encoder, is_set(encoder, bit), result->lanes[i], otherwise->lanes[i]);
        result->lanes[i] = with_fast_math(encoder, instruction->flags, lane, &bit, 1);
    }
}

void encode_load(Encoder *encoder, const Instruction *instruction, Value *result) {
    Access access = access_of(encoder, instruction->operands[0], result);
    Formula is_current = instruction->is_current ? instruction->is_current : "true";
    read_lanes(encoder, &access, is_current, result);
    if (instruction->intrinsic) {
        apply_mask(encoder, instruction, &access, is_current, result);
        return;
    }
    fail_if(encoder,
            is_misplaced(encoder, access.pointer,
                         small(encoder, access.pointer.width, (int64_t)instruction->alignment)));
    fail_if(encoder,
            both(encoder, is_current,
                 negation(encoder, can_access(encoder, access.pointer, 0, access.bytes, false))));
}

// The solver is free to choose the one address at which they are compared.
void compare_memories(Encoder *encoder) {
    encoder->memory_differs = "false";
    if (encoder->memory == encoder->source_memory)
        return;
    encoder->probe = fresh_bits(encoder, ADDRESS_BITS);
    Formula source = cell_at(encoder, encoder->source_memory, (Address){encoder->probe});
    Formula target = cell_at(encoder, encoder->memory, (Address){encoder->probe});
    encoder->source_cell = source;
    encoder->target_cell = target;
    Formula matter = SMT("(bvnot %s)", bits_at(encoder, source, POISON_AT, 8));
    Formula changed = SMT("(bvor %s (bvxor %s %s))", bits_at(encoder, target, POISON_AT, 8),
                          bits_at(encoder, source, 0, 8), bits_at(encoder, target, 0, 8));
    Symbol object = {bits_at(encoder, source, OBJECT_AT, OBJECT_BITS), OBJECT_BITS};
    encoder->memory_differs = define_truth(
        encoder, SMT("(or (distinct (bvand %s %s) #x00) (and (= %s #xff) %s (distinct %s %s)))",
                     matter, changed, matter, is_set(encoder, object), object.bits,
                     bits_at(encoder, target, OBJECT_AT, OBJECT_BITS)));
}
