// An input has one value in a proof, but `undef` may have another at each use. That makes no
// difference if it reaches the result by one path only, for then the match can take that value at
// all of its own uses. So each value counts the paths from each origin, which is an input or a
// load.
#include "prove/encoder.h"

size_t origin_count(const Encoder *encoder) {
    return encoder->sample->pieces.count;
}

static uint8_t capped(unsigned paths) {
    return paths < MOST_PATHS ? (uint8_t)paths : MOST_PATHS;
}

static void refuse_reuse(Encoder *encoder) {
    obstruct(encoder, OUT_OF_SCOPE, "it reuses a value that holds 'undef'");
}

Formula choose_undef(Encoder *encoder, unsigned width) {
    if (encoder->piece && encoder->matched[encoder->piece->index].lives_on)
        refuse_reuse(encoder);
    return choose(encoder, width);
}

void mark_origin(Encoder *encoder, Value *value, const Piece *piece) {
    if (piece->slot == NO_SLOT || !guards_say(encoder->rule, BUILTIN_NEVER_POISON, piece->slot))
        value->paths[piece->index] = 1;
}

void add_paths(Encoder *encoder, Value *to, const Value *from) {
    for (size_t i = 0; i < origin_count(encoder); i++)
        to->paths[i] = capped(to->paths[i] + from->paths[i]);
    to->repeats_lanes |= from->repeats_lanes;
    to->holds_undef |= from->holds_undef;
}

static void raise_to(const Encoder *encoder, uint8_t *paths, const uint8_t *others) {
    for (size_t i = 0; i < origin_count(encoder); i++)
        paths[i] = paths[i] > others[i] ? paths[i] : others[i];
}

static void count_frozen(Encoder *encoder, const Value *operand) {
    if (operand->holds_undef)
        obstruct(encoder, OUT_OF_SCOPE, "it has both 'undef' and 'freeze'");
    if (encoder->piece && !encoder->matched[encoder->piece->index].lives_on)
        raise_to(encoder, encoder->frozen_paths, operand->paths);
    for (size_t i = 0; !encoder->piece && i < origin_count(encoder); i++)
        if (operand->paths[i] && (operand->paths[i] == MOST_PATHS || operand->repeats_lanes))
            encoder->most_paths[i] = MOST_PATHS;
}

void count_paths(Encoder *encoder, const Instruction *instruction, Value *result) {
    if (instruction->opcode == IR_FREEZE) {
        count_frozen(encoder, instruction->operands[0]);
        return;
    }
    bool combines_lanes = instruction->opcode == IR_BITCAST ||
                          (instruction->intrinsic && instruction->intrinsic->theory == OF_VECTORS);
    for (size_t i = instruction->count; i-- > 0;) {
        const Value *operand = instruction->operands[i];
        Value counted = *operand;
        if (operand->holds_undef && (!map_add(&encoder->used_undefs, operand) ||
                                     (combines_lanes && operand->repeats_lanes)))
            refuse_reuse(encoder);
        if (instruction->opcode == IR_SELECT && i) { // only one arm is taken
            raise_to(encoder, result->paths, operand->paths);
            counted.paths = ARENA_ARRAY(encoder->arena, uint8_t, origin_count(encoder));
        }
        add_paths(encoder, result, &counted);
        if (combines_lanes && operand->repeats_lanes)
            add_paths(encoder, result, &counted);
    }
    result->repeats_lanes |= instruction->opcode == IR_SHUFFLEVECTOR;
    if (!encoder->piece)
        note_result_value(encoder, result);
}

void note_result_value(Encoder *encoder, const Value *value) {
    raise_to(encoder, encoder->most_paths, value->paths);
}

static void rest_on_origin(Encoder *encoder, size_t origin) {
    const Piece *piece = encoder->sample->pieces.items[origin];
    rest_on(encoder,
            SMT(piece->kind == PIECE_CONSTANT ? "no lane of %s is undef" : "%s is not undef",
                name_of_piece(encoder, piece)));
}

void rest_on_no_undef_in(Encoder *encoder, const Value *value) {
    for (size_t i = 0; i < origin_count(encoder); i++)
        if (value->paths[i])
            rest_on_origin(encoder, i);
}

// What the match freezes has one value for all later uses, and `undef` cannot stand for that.
void rest_on_defined_values(Encoder *encoder) {
    for (size_t i = 0; i < origin_count(encoder); i++)
        if (encoder->most_paths[i] >= (encoder->frozen_paths[i] ? 1 : MOST_PATHS))
            rest_on_origin(encoder, i);
}
