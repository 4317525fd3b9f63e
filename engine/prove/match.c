// The matched instructions. The match is taken at its word: whatever it does not spell out, such as
// an operand's value or a flag, is left for the solver to choose.
#include "prove/encoder.h"

enum { MASK_BITS = 8 };

const char *name_of_piece(Encoder *encoder, const Piece *piece) {
    const char *name =
        piece->slot == NO_SLOT ? NULL : encoder->rule->variables.items[piece->slot].name;
    if (name)
        return name;
    return piece->kind == PIECE_INSTRUCTION ? ir_opcode_name(piece->blueprint.opcode)
                                            : SMT("%.*s", SLICE_ARGS(span_text(piece->term->span)));
}

// A flag that the match leaves out may be there. That only adds poison to the source, which can
// excuse a result but never convict it, unless the instruction lives on or is asked about.
const Formula *flags_of_piece(Encoder *encoder, const Piece *piece) {
    Matched *matched = MATCHED(piece);
    if (matched->flags)
        return matched->flags;
    matched->flags = ARENA_ARRAY(encoder->arena, Formula, IR_FLAG_COUNT);
    IrFlags modelled = modelled_flags(piece->blueprint.opcode, piece->type);
    for (unsigned bit = 0; bit < IR_FLAG_COUNT; bit++) {
        if ((piece->blueprint.flags & modelled) >> bit & 1) {
            matched->flags[bit] = "true";
        } else if (matched->has_open_flags && (modelled >> bit & 1)) {
            matched->flags[bit] = fresh_truth(encoder);
            prefer(encoder, negation(encoder, matched->flags[bit]));
        }
    }
    encoder->has_loose_flags |= (piece->blueprint.flags & LOOSE_FLAGS) != 0;
    return matched->flags;
}

bool is_executed_in(const Encoder *encoder, const Piece *piece, Era era) {
    return piece->kind == PIECE_CONSTANT ||
           piece->places & (era == ERA_OF_ROOT ? AT_ROOT : ON_EDGE(encoder->sample->edge));
}

// What is available on every edge was computed before the block of the phis, so no loop changes it.
static bool is_timeless(const Encoder *encoder, const Piece *piece) {
    const Sample *sample = encoder->sample;
    unsigned all_edges = ON_EDGE(sample->edge_count) - ON_EDGE(0);
    return (piece->kind != PIECE_INPUT && piece->kind != PIECE_INSTRUCTION) ||
           sample->root->blueprint.opcode == IR_PHI ||
           (MATCHED(piece)->places & all_edges) == all_edges;
}

static void narrow_to_one_bit(Encoder *encoder, Symbol *lane) {
    Symbol bit = {fresh_bits(encoder, 1), 1};
    lane->bits = resized(encoder, bit, lane->width, false);
    lane->object = lane->object ? small(encoder, OBJECT_BITS, 0) : NULL;
}

static const Value *encode_input(Encoder *encoder, const Piece *piece) {
    Value *value = value_new(encoder, piece->type);
    bool is_splat = piece->kind == PIECE_CONSTANT && !piece->may_have_poison &&
                    !term_has_lanes(encoder->rule, piece->term);
    const Piece *first = piece->slot == NO_SLOT ? piece : encoder->sample->by_slot[piece->slot];
    if (is_splat)
        return value_splat(encoder, piece->type,
                           first != piece ? value_of_piece(encoder, first)->lanes[0]
                                          : fresh_lane(encoder, piece->type, false));
    for (size_t i = 0; i < value->count; i++) {
        IrType type = ir_type_kind(piece->type) == IR_TYPE_STRUCT
                          ? ir_type_member(piece->type, 2 * i / value->count)
                          : piece->type;
        value->lanes[i] = fresh_lane(encoder, type, true);
        if (piece->kind == PIECE_INPUT && encoder->sample->survey->only_moves_lanes)
            narrow_to_one_bit(encoder, &value->lanes[i]);
        if (encoder->in_mask && piece->kind == PIECE_CONSTANT) // the rest of its bits must be 0
            value->lanes[i].bits =
                resized(encoder, (Symbol){fresh_bits(encoder, MASK_BITS), MASK_BITS}, 32, false);
        prefer(encoder, negation(encoder, value->lanes[i].absent));
    }
    if (piece->kind == PIECE_INPUT || !piece->is_index)
        mark_origin(encoder, value, piece);
    return value;
}

static const Value *encode_vector(Encoder *encoder, const Piece *piece) {
    Value *value = value_new(encoder, piece->type);
    for (size_t i = 0; i < value->count; i++) {
        const Value *lane = value_of_piece(encoder, piece->operands[i]);
        value->lanes[i] = lane->lanes[0];
        if (!piece->is_index)
            add_paths(encoder, value, lane);
    }
    return value;
}

static bool reads_memory(const Piece *piece) {
    return piece->blueprint.opcode == IR_LOAD ||
           (piece->intrinsic && piece->intrinsic->theory == OF_MEMORY);
}

static bool is_with_line(const Encoder *encoder, const Piece *piece) {
    return piece->slot != NO_SLOT && encoder->rule->variables.items[piece->slot].is_with;
}

// A call that lives on may have a range that the match does not write.
static const Value *with_unwritten_range(Encoder *encoder, const Piece *piece,
                                         const Value *within) {
    Matched *matched = MATCHED(piece);
    if (!piece->intrinsic || !matched->has_open_flags ||
        ir_scalar_kind(piece->type) != IR_TYPE_INTEGER || ir_type_width(piece->type) == 1)
        return within;
    matched->within_range = within;
    matched->is_outside_range = fresh_truth(encoder);
    prefer(encoder, negation(encoder, matched->is_outside_range));
    Value *value = arena_copy(encoder->arena, within, sizeof *within);
    value->lanes = arena_copy(encoder->arena, within->lanes, within->count * sizeof(Symbol));
    for (size_t i = 0; i < value->count; i++) {
        Formula is_outside = i ? fresh_truth(encoder) : matched->is_outside_range;
        if (i)
            trust_only(encoder, negation(encoder, is_outside),
                       "it reuses a call that may have a range");
        value->lanes[i].absent = either(encoder, value->lanes[i].absent, is_outside);
    }
    return value;
}

static const Value *encode_matched(Encoder *encoder, const Piece *piece) {
    const IrBlueprint *blueprint = &piece->blueprint;
    bool is_phi = blueprint->opcode == IR_PHI;
    Instruction *instruction = &MATCHED(piece)->instruction;
    *instruction =
        (Instruction){blueprint->opcode,
                      blueprint->qualifier,
                      piece->intrinsic,
                      piece->type,
                      blueprint->type,
                      blueprint->alignment,
                      .flags = flags_of_piece(encoder, piece),
                      .count = is_phi ? 1 : piece->count,
                      .operands = ARENA_ARRAY(encoder->arena, const Value *, piece->count)};
    Era era = encoder->era;
    encoder->era = is_phi ? ERA_OF_EDGE : era;
    for (size_t i = 0; i < instruction->count; i++) {
        encoder->in_mask = blueprint->opcode == IR_SHUFFLEVECTOR && i == 2;
        instruction->operands[i] =
            value_of_piece(encoder, piece->operands[is_phi ? encoder->sample->edge : i]);
    }
    encoder->in_mask = false;
    encoder->era = era;
    if (blueprint->opcode == IR_EXTRACTVALUE)
        ir_constant_index(piece->operands[1]->value, &instruction->member);
    if (reads_memory(piece) && piece != encoder->sample->root && !is_with_line(encoder, piece)) {
        instruction->is_current = fresh_truth(encoder);
        trust_only(encoder, instruction->is_current,
                   "memory may have changed since a load that it matches");
    }
    if (blueprint->opcode == IR_STORE && is_with_line(encoder, piece)) {
        assume_stored(encoder, instruction);
        return value_new(encoder, piece->type);
    }
    const Value *value = encode_instruction(encoder, instruction);
    if (reads_memory(piece))
        mark_origin(encoder, (Value *)value, piece);
    return with_unwritten_range(encoder, piece, value);
}

static const Value *encode_piece(Encoder *encoder, const Piece *piece) {
    switch (piece->kind) {
    case PIECE_LITERAL: return value_of_constant(encoder, piece->value);
    case PIECE_VECTOR: return encode_vector(encoder, piece);
    case PIECE_INSTRUCTION: return encode_matched(encoder, piece);
    default: return encode_input(encoder, piece);
    }
}

// A sample has no loop, so it cannot show a value that changed in one.
static void trust_if_unchanged(Encoder *encoder, const Value *a, const Value *b) {
    for (size_t i = 0; i < a->count; i++)
        trust_only(encoder,
                   both(encoder, lane_refines(encoder, a->lanes[i], b->lanes[i]),
                        lane_refines(encoder, b->lanes[i], a->lanes[i])),
                   "in a loop, a value may have changed since it was on an edge");
}

const Value *value_of_piece(Encoder *encoder, const Piece *piece) {
    const Value **values = MATCHED(piece)->values;
    Era era = is_timeless(encoder, piece) ? ERA_OF_ROOT : encoder->era;
    if (values[era])
        return values[era];
    const Piece *outer = encoder->piece;
    Formula *outer_fails = encoder->fails, unheeded = "false";
    const Cell *memory = encoder->memory;
    encoder->piece = piece;
    encoder->fails = encoder->is_executed ? &encoder->source_fails : &unheeded;
    values[era] = encode_piece(encoder, piece);
    encoder->piece = outer;
    encoder->fails = outer_fails;
    encoder->source_memory = encoder->memory != memory ? encoder->memory : encoder->source_memory;
    encoder->memory = memory;
    if (piece->kind == PIECE_INPUT && values[!era])
        trust_if_unchanged(encoder, values[0], values[1]);
    return values[era];
}

void encode_match(Encoder *encoder) {
    const Sample *sample = encoder->sample;
    encoder->is_executed = true;
    value_of_piece(encoder, sample->root);
    for (size_t i = 0; i < sample->pieces.count; i++)
        if (is_with_line(encoder, sample->pieces.items[i]))
            value_of_piece(encoder, sample->pieces.items[i]);
    encoder->is_executed = false;
    for (size_t i = 0; i < sample->pieces.count; i++) // those on other edges, for a counterexample
        if (sample->pieces.items[i]->kind == PIECE_CONSTANT)
            value_of_piece(encoder, sample->pieces.items[i]);
}
