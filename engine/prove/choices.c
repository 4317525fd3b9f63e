// Where an instruction may give any of several values, the result must be right whichever it gives,
// and the match may give the one that suits the result. Trying all is slow, so a choice is counted
// from a hint: the value that the result has in that place, traced back through the match.
#include "prove/encoder.h"

static void mark_edge(Encoder *encoder, const Piece *piece, unsigned place) {
    MATCHED(piece)->places |= place;
    for (size_t i = 0; piece->blueprint.opcode != IR_PHI && i < piece->count; i++)
        mark_edge(encoder, piece->operands[i], place);
}

typedef struct EdgeWalk {
    Encoder *encoder;
    unsigned place;
} EdgeWalk;

// Notes the matched values that a new phi uses on each edge.
static void note_edges(void *self, const Term *term) {
    const EdgeWalk *walk = self;
    const Sample *sample = walk->encoder->sample;
    if (term->kind == TERM_VARIABLE && sample->by_slot[term->slot] && walk->place)
        mark_edge(walk->encoder, sample->by_slot[term->slot], walk->place);
    if (term->kind != TERM_OPERATION)
        return;
    bool is_phi = term->operation->opcode == IR_PHI;
    const Term *list = is_phi && term->operation->has_rest ? term->parts[0] : term;
    for (size_t i = 0; i < list->count; i += is_phi ? 2 : 1) {
        EdgeWalk inner = {walk->encoder, is_phi ? 0 : walk->place};
        for (size_t edge = 0; is_phi && edge < sample->edge_count; edge++)
            if (list != term || (list->parts[i + 1]->kind == TERM_VARIABLE &&
                                 list->parts[i + 1]->slot == sample->edge_slots[edge]))
                inner.place = ON_EDGE(edge);
        note_edges(&inner, list->parts[i]);
    }
}

// Whether nothing sees its value once the root is gone.
static bool is_private(Encoder *encoder, const Piece *piece) {
    const Sample *sample = encoder->sample;
    if (MATCHED(piece)->lives_on || piece == sample->root)
        return !MATCHED(piece)->lives_on;
    if (piece->slot != NO_SLOT && encoder->rule->variables.items[piece->slot].is_with)
        return true;
    for (size_t i = piece->index + 1;
         guards_say(encoder->rule, BUILTIN_ONE_USE, piece->slot) && i < sample->pieces.count; i++)
        for (size_t j = 0; j < sample->pieces.items[i]->count; j++)
            if (sample->pieces.items[i]->operands[j] == piece)
                return is_private(encoder, sample->pieces.items[i]);
    return false;
}

void find_choosers(Encoder *encoder) {
    const Sample *sample = encoder->sample;
    for (size_t slot = 0; slot < encoder->rule->variables.count; slot++) {
        if (!sample->by_slot[slot])
            continue;
        MATCHED(sample->by_slot[slot])->lives_on |= sample->survey->lives_on[slot];
        MATCHED(sample->by_slot[slot])->has_open_flags |= sample->survey->has_open_flags[slot];
    }
    for (size_t i = sample->pieces.count; i-- > 0;) {
        const Piece *piece = sample->pieces.items[i];
        Matched *matched = MATCHED(piece);
        matched->places = piece->places;
        for (size_t j = 0; j < piece->count; j++)
            MATCHED(piece->operands[j])->lives_on |= matched->lives_on;
        // All users of a freeze see one value. LLVM asks no such thing of a NaN's bits.
        bool is_shared = piece->blueprint.opcode == IR_FREEZE && !matched->lives_on &&
                         !is_private(encoder, piece);
        encoder->leniency_matters |= is_shared;
        matched->may_choose = !matched->lives_on && (!is_shared || encoder->is_lenient);
    }
    for (size_t i = 0; sample->edge_count && i < encoder->rule->actions.count; i++)
        if (encoder->rule->actions.items[i].kind == ACTION_DEFINE)
            note_edges(&(EdgeWalk){encoder}, encoder->rule->actions.items[i].source);
}

Formula choose(Encoder *encoder, unsigned width) {
    Formula hint = fresh_bits(encoder, width);
    if (!encoder->piece || !MATCHED(encoder->piece)->may_choose)
        return hint;
    arena_push(encoder->arena, &encoder->choices,
               (Choice){encoder->piece, encoder->lane, width, hint});
    unsigned low = encoder->choice_bits;
    encoder->choice_bits += width;
    if (width > 1)
        encoder->small_choices =
            SMT("(and %s (= %s %s))", encoder->small_choices,
                bits_at(encoder, CHOICES, low, width - 1), small(encoder, width - 1, 0));
    return define_bits(encoder, width,
                       SMT("(bvxor %s %s)", hint, bits_at(encoder, CHOICES, low, width)));
}

// A guard that asks about a value takes the choice from the match, which may be all that refutes
// it.
void distrust_if_pinned(Encoder *encoder, Formula when) {
    const Piece *piece = encoder->piece;
    if (piece && piece->slot != NO_SLOT && MATCHED(piece)->lives_on &&
        !encoder->sample->survey->is_reused[piece->slot])
        trust_only(encoder, negation(encoder, when),
                   "it asks about a value that the match is free to choose");
}

// The operand with which an add, a sub or a xor gives `wish`.
static const Value *solved_for(Encoder *encoder, const Instruction *instruction, size_t index,
                               const Value *wish) {
    Value *operand = value_new(encoder, instruction->type);
    IrOpcode opcode = instruction->opcode;
    for (size_t i = 0; i < operand->count && wish->type == operand->type; i++) {
        Formula whole = wish->lanes[i].bits, other = instruction->operands[!index]->lanes[i].bits;
        operand->lanes[i].bits = opcode == IR_SUB && index ? SMT("(bvsub %s %s)", other, whole)
                                                           : SMT("(bv%s %s %s)",
                                                                 opcode == IR_XOR   ? "xor"
                                                                 : opcode == IR_ADD ? "sub"
                                                                                    : "add",
                                                                 whole, other);
    }
    return operand;
}

// What would suit the result in this operand, if `wish` would in the instruction.
static const Value *wish_for_operand(Encoder *encoder, const Instruction *instruction, size_t index,
                                     const Value *wish) {
    const Value *operand = instruction->operands[index],
                *indices = instruction->operands[instruction->count - 1];
    bool moves = (instruction->opcode == IR_SHUFFLEVECTOR && index < 2) ||
                 (instruction->opcode == IR_INSERTELEMENT && index == 1);
    if (instruction->opcode == IR_ADD || instruction->opcode == IR_SUB ||
        instruction->opcode == IR_XOR)
        return solved_for(encoder, instruction, index, wish);
    if (!wish->lanes[0].format || (!moves && instruction->opcode != IR_FNEG))
        return wish;
    Value *moved = value_new(encoder, operand->type);
    for (size_t i = 0; i < moved->count; i++) {
        Symbol *lane = &moved->lanes[i];
        *lane = lane_at(wish, i);
        if (instruction->opcode == IR_FNEG)
            *lane = float_negated(encoder, *lane);
        for (size_t j = 0; moves && j < wish->count; j++) {
            Symbol place = lane_at(indices, j);
            Formula is_it =
                is_number(encoder, place,
                          instruction->opcode == IR_SHUFFLEVECTOR ? index * moved->count + i : j);
            *lane = either_lane(encoder, both(encoder, negation(encoder, place.absent), is_it),
                                wish->lanes[j], *lane);
        }
    }
    return moved;
}

static Formula hint_for(Encoder *encoder, const Choice *choice) {
    const Value *wish = MATCHED(choice->piece)->wish;
    if (!wish || !wish->count)
        return small(encoder, choice->width, 0);
    Symbol wanted = lane_at(wish, choice->lane);
    if (wanted.width == choice->width)
        return wanted.bits;
    if (wanted.object && choice->width == OBJECT_BITS)
        return wanted.object;
    bool converts = wanted.format && ir_scalar_kind(choice->piece->type) == IR_TYPE_FLOAT &&
                    ir_type_width(choice->piece->type) == choice->width;
    return converts ? nan_in_format(encoder, wanted,
                                    lane_of(encoder, choice->piece->type, NULL, "false"))
                    : small(encoder, choice->width, 0);
}

void give_hints(Encoder *encoder) {
    const Sample *sample = encoder->sample;
    if (!encoder->choices.count)
        return;
    MATCHED(sample->root)->wish = encoder->last_stored;
    for (size_t i = 0; i < encoder->replacements.count; i++)
        MATCHED(encoder->replacements.items[i].piece)->wish = encoder->replacements.items[i].target;
    for (size_t i = sample->pieces.count; i-- > 0;) {
        const Piece *piece = sample->pieces.items[i];
        const Matched *matched = MATCHED(piece);
        for (size_t j = 0; matched->wish && matched->wish->count && j < matched->instruction.count;
             j++) {
            Matched *operand =
                MATCHED(piece->operands[piece->blueprint.opcode == IR_PHI ? sample->edge : j]);
            if (!operand->wish)
                operand->wish = wish_for_operand(encoder, &matched->instruction, j, matched->wish);
        }
    }
    for (size_t i = 0; i < encoder->choices.count; i++) {
        const Choice *choice = &encoder->choices.items[i];
        Formula hint = hint_for(encoder, choice);
        assume(encoder, equal(encoder, choice->hint,
                              depends_on_choices(hint) ? small(encoder, choice->width, 0) : hint));
    }
}
