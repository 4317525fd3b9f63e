// A sample from its match to the formula that says the result is wrong.
#include "prove/encoder.h"

Encoder *encoder_of(const Environment *environment) {
    return environment->host->self;
}

static Datum option_in_proof(void *self, Environment *environment, const Term *option) {
    (void)environment;
    return encode_option(self, option).datum;
}

static Datum is_never_uniform(void *self, Environment *environment, const Term *call,
                              IrValue value) {
    (void)self, (void)environment, (void)call, (void)value;
    return datum_boolean(false);
}

Host proof_host(Encoder *encoder) {
    return (Host){encoder, .setting = option_in_proof, .is_uniform = is_never_uniform};
}

// A scalar that the match may choose is the same for all lanes, so it takes two to refute.
static size_t lanes_for_all(const Sample *sample) {
    bool has_vector = false, has_chosen_scalar = false;
    for (size_t i = 0; i < sample->pieces.count; i++) {
        const Piece *piece = sample->pieces.items[i];
        IrType type = ir_type_kind(piece->type) == IR_TYPE_STRUCT ? ir_type_member(piece->type, 0)
                                                                  : piece->type;
        bool is_vector = ir_type_kind(type) == IR_TYPE_VECTOR;
        has_vector |= is_vector;
        has_chosen_scalar |=
            !is_vector && (piece->kind == PIECE_INSTRUCTION || piece->term->kind == TERM_UNDEF);
    }
    return !sample->survey->is_lanewise ? 0 : has_vector && has_chosen_scalar ? 2 : 1;
}

static void encode_guards(Encoder *encoder) {
    const Actions *guards = &encoder->rule->guards;
    for (size_t i = 0; i < guards->count && !encoder->obstacle; i++)
        if (guards->items[i].kind != ACTION_WITH)
            encode_guard(encoder, &guards->items[i]);
    if (!encoder->obstacle)
        encode_computed_operands(encoder);
    encoder->guards_hold = encoder->obstacle ? "false" : encoder->applies;
}

static Formula encode_wrong(Encoder *encoder) {
    compare_memories(encoder);
    Formula differs = either(
        encoder,
        string_is(encoder->target_fails, encoder->source_fails) ? "false" : encoder->target_fails,
        encoder->memory_differs);
    for (size_t i = 0; i < encoder->replacements.count; i++) {
        const Replacement *replacement = &encoder->replacements.items[i];
        for (size_t j = 0; j < replacement->source->count; j++)
            differs = either(encoder, differs,
                             negation(encoder, lane_refines(encoder, replacement->source->lanes[j],
                                                            replacement->target->lanes[j])));
    }
    differs = both(encoder, both(encoder, negation(encoder, encoder->source_fails), differs),
                   encoder->lemmas);
    return either(encoder, encoder->ill_formed, differs);
}

void encode_sample(Encoder *encoder) {
    const Sample *sample = encoder->sample;
    encoder->assumed = encoder->applies = encoder->trusted = encoder->small_choices =
        encoder->lemmas = "true";
    encoder->ill_formed = encoder->source_fails = encoder->target_fails = encoder->guards_hold =
        "false";
    encoder->fails = &encoder->target_fails;
    encoder->shared_lanes = lanes_for_all(sample);
    encoder->matched = ARENA_ARRAY(encoder->arena, Matched, sample->pieces.count);
    encoder->bound = ARENA_ARRAY(encoder->arena, Quantity, encoder->rule->variables.count);
    encoder->frozen_paths = ARENA_ARRAY(encoder->arena, uint8_t, origin_count(encoder));
    encoder->most_paths = ARENA_ARRAY(encoder->arena, uint8_t, origin_count(encoder));
    encoder->environment->stand_in = stand_in_for;
    find_choosers(encoder);
    encode_match(encoder);
    if (!encoder->obstacle)
        encode_guards(encoder);
    if (!encoder->obstacle)
        encode_result(encoder);
    if (!encoder->obstacle) {
        encoder->wrong = encode_wrong(encoder);
        give_hints(encoder);
        rest_on_defined_values(encoder);
    }
    encoder->environment->stand_in = NULL;
}

void encoder_free(Encoder *encoder) {
    text_free(&encoder->declarations);
    string_map_free(&encoder->names_of_bodies);
    string_map_free(&encoder->memos);
    map_free(&encoder->decided);
    map_free(&encoder->made_flags);
    map_free(&encoder->used_undefs);
}
