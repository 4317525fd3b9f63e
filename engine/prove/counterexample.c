// Turns a model into values for people, and into IR on which the engine itself is then tried.
#include "edit/scratch.h"
#include "ir/metadata.h"
#include "prove/model.h"

#include <inttypes.h>

typedef struct Reader {
    Query *query;
    Encoder *encoder;
    Sample *sample;
    Counterexample *example;
    Arena *arena; // of the proof
    Filling filling;
} Reader;

static void show(Reader *reader, const char *name, const char *value) {
    arena_push(reader->arena, &reader->example->inputs,
               (Assignment){arena_strdup(reader->arena, name), arena_strdup(reader->arena, value)});
}

static void show_words(Reader *reader) {
    Encoder *encoder = reader->encoder;
    for (size_t i = 0; i < encoder->rule->variables.count; i++)
        if (encoder->environment->slots[i].kind == DATUM_STRING)
            show(reader, encoder->rule->variables.items[i].name,
                 datum_text(encoder->environment, encoder->environment->slots[i]));
    for (size_t i = 0; i < encoder->options.count; i++) {
        Quantity *option = &encoder->options.items[i].quantity;
        if (!is_known(*option))
            *option = known(datum_number(bits_low_signed(
                model_bits(reader->query, option->symbol.bits, option->symbol.width))));
        show(reader, encoder->options.items[i].name,
             datum_text(encoder->environment, option->datum));
    }
}

// One that holds every value but this.
static IrMetadata range_without(Reader *reader, Symbol lane, IrType type) {
    Encoder *encoder = reader->encoder;
    Formula ends[] = {SMT("(bvadd %s %s)", lane.bits, small(encoder, lane.width, 1)), lane.bits};
    IrMetadata items[2];
    for (size_t i = 0; i < 2; i++)
        items[i] = ir_constant_metadata(
            ir_int_constant(ir_type_scalar(type), model_bits(reader->query, ends[i], lane.width)));
    return ir_tuple(encoder->environment->context, items, 2);
}

static void read_instruction(Reader *reader, const Piece *piece) {
    Encoder *encoder = reader->encoder;
    const Matched *matched = &encoder->matched[piece->index];
    for (unsigned bit = 0; matched->flags && bit < IR_FLAG_COUNT; bit++) {
        if (!matched->flags[bit] || (piece->blueprint.flags >> bit & 1) ||
            !model_says(reader->query, matched->flags[bit]))
            continue;
        reader->filling.flags[piece->index] |= 1U << bit;
        show(reader, SMT("%s has %s", name_of_piece(encoder, piece), ir_flag_name(1U << bit)),
             "true");
    }
    if (matched->is_outside_range && model_says(reader->query, matched->is_outside_range)) {
        reader->filling.ranges[piece->index] =
            range_without(reader, matched->within_range->lanes[0], piece->type);
        show(reader, SMT("%s has a range that it is outside", name_of_piece(encoder, piece)),
             "true");
    }
    if (piece->blueprint.opcode == IR_LOAD && piece != reader->sample->root && matched->values[0])
        show(reader, name_of_piece(encoder, piece), model_text(reader->query, matched->values[0]));
}

static void read_pieces(Reader *reader) {
    Encoder *encoder = reader->encoder;
    const Sample *sample = reader->sample;
    for (size_t i = 0; i < sample->pieces.count; i++) {
        const Piece *piece = sample->pieces.items[i];
        const Value *value = encoder->matched[i].values[0] ? encoder->matched[i].values[0]
                                                           : encoder->matched[i].values[1];
        if (piece->kind != PIECE_INPUT && piece->kind != PIECE_CONSTANT)
            continue;
        reader->filling.values[i] =
            value ? model_constant(reader->query, value) : ir_zero(piece->type);
        if (value && (piece->slot == NO_SLOT || sample->by_slot[piece->slot] == piece))
            show(reader, name_of_piece(encoder, piece), model_text(reader->query, value));
    }
    for (size_t i = 0; i < sample->pieces.count; i++)
        if (sample->pieces.items[i]->kind == PIECE_INSTRUCTION)
            read_instruction(reader, sample->pieces.items[i]);
    if (sample->edge_count > 1)
        show(reader, "the edge taken", SMT("entry %zu of the first phi", sample->edge + 1));
}

static const char *cell_text(Reader *reader, Formula cell) {
    Encoder *encoder = reader->encoder;
    uint64_t content = bits_low_word(model_bits(reader->query, cell, CELL_BITS));
    return SMT("%s at 0x%" PRIx64,
               content >> POISON_AT & 0xFF ? "poison" : SMT("the byte %d", (int8_t)content),
               bits_low_word(model_bits(reader->query, encoder->probe, ADDRESS_BITS)));
}

static bool is_refined(Reader *reader, const Replacement *replacement) {
    Encoder *encoder = reader->encoder;
    bool holds = true;
    for (size_t i = 0; i < replacement->source->count; i++) {
        Symbol source = replacement->source->lanes[i], target = replacement->target->lanes[i];
        holds &= model_says(reader->query, SMT("(or %s (and (not %s) (= %s %s)))", source.absent,
                                               target.absent, source.bits, target.bits));
    }
    return holds;
}

static void read_outcomes(Reader *reader) {
    Encoder *encoder = reader->encoder;
    Query *query = reader->query;
    const char *source = "no undefined behaviour", *target = source;
    const Replacement *shown = encoder->replacements.items;
    for (size_t i = 1; i < encoder->replacements.count && is_refined(reader, shown); i++)
        shown++;
    if (model_says(query, encoder->memory_differs)) {
        source = cell_text(reader, encoder->source_cell);
        target = cell_text(reader, encoder->target_cell);
    } else if (shown) {
        const Instruction *root = &encoder->matched[shown->piece->index].instruction;
        bool chooses = root->opcode == IR_FREEZE && shown->source->count == 1 &&
                       model_says(query, root->operands[0]->lanes[0].absent);
        const char *whose = encoder->replacements.count > 1
                                ? SMT(" for %s", name_of_piece(encoder, shown->piece))
                                : "";
        source =
            SMT("%s%s", chooses ? "any value but poison" : model_text(query, shown->source), whose);
        target = model_text(query, shown->target);
    }
    reader->example->source = arena_strdup(reader->arena, source);
    reader->example->target = model_says(query, encoder->target_fails)
                                  ? "undefined behaviour"
                                  : arena_strdup(reader->arena, target);
}

static bool rebuild(Reader *reader) {
    Encoder *encoder = reader->encoder;
    sample_clear(reader->sample, encoder->editor);
    matcher_start(reader->sample->matcher, encoder->rule);
    return sample_build(reader->sample, &reader->filling);
}

// Guards ask about constants and about uses, so the function is tried with and without each.
static bool replay(Reader *reader, Verdict expected, bool *is_refused) {
    Encoder *encoder = reader->encoder;
    for (unsigned variation = 0; variation < 4; variation++) {
        reader->filling.inputs_are_constants = variation & 1;
        reader->filling.has_more_uses = variation & 2;
        if (!rebuild(reader) ||
            !match_any_form(reader->sample->matcher, encoder->rule, reader->sample->root->value))
            continue;
        Verdict verdict = build_rehearse(encoder->editor, encoder->environment).verdict;
        if (verdict == expected || verdict == BUILD_ERROR)
            return true;
        *is_refused = true;
    }
    reader->filling.inputs_are_constants = reader->filling.has_more_uses = false;
    return false;
}

const char *read_counterexample(Query *query, Proof *proof, Arena *arena) {
    Encoder *encoder = query->encoder;
    size_t count = encoder->sample->pieces.count;
    Reader reader = {query,
                     encoder,
                     encoder->sample,
                     &proof->counterexample,
                     arena,
                     {ARENA_ARRAY(encoder->arena, IrValue, count),
                      ARENA_ARRAY(encoder->arena, IrFlags, count),
                      ARENA_ARRAY(encoder->arena, IrMetadata, count)}};
    *reader.example = (Counterexample){0};
    const char *fault = encoder->obstacle                        ? encoder->reason
                        : model_says(query, encoder->ill_formed) ? encoder->ill_formed_reason
                                                                 : NULL;
    show_words(&reader);
    read_pieces(&reader);
    if (!fault)
        read_outcomes(&reader);
    bool is_refused = false;
    if (!replay(&reader, BUILT, &is_refused) &&
        (is_refused || encoder->has_guessed || encoder->sample->edge_count))
        return is_refused ? "the engine refuses the one counterexample that the solver found"
                          : "it depends on what its guard knows of the IR around the match";
    proof->reason = fault ? arena_printf(arena, "the result is ill-typed: %s", fault) : NULL;
    if (rebuild(&reader)) {
        reader.example->function = arena_strdup(arena, sample_text(reader.sample));
        reader.example->caller = arena_strdup(arena, write_caller(query, &reader.filling));
    }
    return NULL;
}
