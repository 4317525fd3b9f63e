// The match's choices are quantified the other way round than its inputs. A few guesses at them
// usually do, and leave z3 with a plain formula.
#include "prove/query.h"

enum {
    MOST_GUESSES = 12,
    MOST_SINGLE_PREFERENCES = 24,
    MOST_SAMPLES = 4,
    SAMPLE_MILLISECONDS = 100
};

static Formula no_choice(Encoder *encoder) {
    return small(encoder, encoder->choice_bits ? encoder->choice_bits : 1, 0);
}

static bool is_costly(const Encoder *encoder, Formula name) {
    for (size_t i = 0; i < encoder->costly.count; i++)
        if (string_is(encoder->costly.items[i].result, name))
            return true;
    return false;
}

// z3 reads a `let` thirty times as fast as a `define-fun`. If `unknowns` is given, the costly
// operations are declared there instead.
static Formula with_definitions(Encoder *encoder, Formula formula, Text *unknowns) {
    Text text = {0};
    size_t depth = 0;
    for (size_t i = 0; i < encoder->definitions.count; i++) {
        const Definition *definition = &encoder->definitions.items[i];
        if (unknowns && is_costly(encoder, definition->name)) {
            text_printf(unknowns, "(declare-const %s %s)", definition->name, definition->sort);
        } else {
            text_printf(&text, "(let ((%s %s))\n", definition->name, definition->body);
            depth++;
        }
    }
    text_add(&text, formula);
    while (depth--)
        text_add(&text, ")");
    return text_move_to(encoder->arena, &text);
}

Formula spelled_out(Encoder *encoder, Formula formula) {
    return with_definitions(encoder, formula, NULL);
}

static Formula with_choice(Encoder *encoder, Formula choice, Formula spelled) {
    return SMT("(let ((" CHOICES " %s)) %s)", choice, spelled);
}

static const char *choices_sort(Encoder *encoder) {
    return SMT("(_ BitVec %u)", encoder->choice_bits ? encoder->choice_bits : 1);
}

static Answer check_with(Query *query, const char *declarations, Formula spelled) {
    Encoder *encoder = query->encoder;
    return solver_check(
        query->solver,
        SMT("%s%s(assert %s)", text_string(&encoder->declarations), declarations, spelled),
        query->milliseconds);
}

// Many rules only move a product or a quotient about, and hold whatever it is.
static bool holds_in_outline(Query *query, Formula question) {
    Encoder *encoder = query->encoder;
    Text unknowns = {0};
    Formula outline =
        with_choice(encoder, no_choice(encoder), with_definitions(encoder, question, &unknowns));
    return check_with(query, text_move_to(encoder->arena, &unknowns), outline) == ANSWER_UNSAT;
}

static Answer find_model(Query *query, Formula spelled) {
    Answer answer = check_with(query, "", spelled);
    if (answer != ANSWER_SAT)
        return answer;
    query->model = solver_model(query->solver, &query->encoder->unknowns, query->encoder->arena);
    return query->model ? answer : ANSWER_FAILURE;
}

// Whether the match has a choice for which `always` fails in the model.
static Answer find_excuse(Query *query, Formula always) {
    Encoder *encoder = query->encoder;
    const char *choices = SMT("(declare-const " CHOICES " %s)", choices_sort(encoder));
    Formula excuse =
        SMT("(and %s %s)", query->model, spelled_out(encoder, negation(encoder, always)));
    Answer answer = check_with(query, choices, SMT("(and %s %s)", excuse, encoder->small_choices));
    return answer == ANSWER_UNSAT ? check_with(query, choices, excuse) : answer;
}

Answer query_find(Query *query, Formula situation, Formula always) {
    Encoder *encoder = query->encoder;
    Formula question = SMT("(and %s %s)", situation, always),
            spelled = spelled_out(encoder, question);
    if (encoder->costly.count && !string_is(always, "true") && holds_in_outline(query, question))
        return ANSWER_UNSAT;
    Formula guesses = with_choice(encoder, no_choice(encoder), spelled);
    for (unsigned round = 0; round < MOST_GUESSES; round++) {
        Answer answer = find_model(query, guesses);
        if (answer != ANSWER_SAT || !depends_on_choices(always))
            return answer;
        answer = find_excuse(query, always);
        if (answer != ANSWER_SAT)
            return answer == ANSWER_UNSAT ? ANSWER_SAT : answer;
        Formula guess = solver_value(query->solver, CHOICES);
        if (!guess)
            return ANSWER_FAILURE;
        guesses = SMT("(and %s %s)", guesses, with_choice(encoder, guess, spelled));
    }
    return find_model(query, SMT("(forall ((" CHOICES " %s)) %s)", choices_sort(encoder), spelled));
}

static Formula with_arbitrary_inputs(Encoder *encoder, Formula situation, uint64_t seed) {
    for (size_t i = 0; i < encoder->sample->pieces.count; i++) {
        const Value *value = encoder->matched[i].values[ERA_OF_ROOT];
        for (size_t j = 0;
             value && encoder->sample->pieces.items[i]->kind == PIECE_INPUT && j < value->count;
             j++) {
            Symbol lane = value->lanes[j];
            seed = (seed ^ seed >> 29) * 0xBF58476D1CE4E5B9U + 1;
            situation = SMT("(and %s (not %s) (= %s %s))", situation, lane.absent, lane.bits,
                            small(encoder, lane.width, (int64_t)seed));
        }
    }
    return situation;
}

Answer query_sample(Query *query, Formula *situation, Formula always) {
    unsigned milliseconds = query->milliseconds;
    query->milliseconds = SAMPLE_MILLISECONDS;
    Answer answer = ANSWER_UNSAT;
    for (uint64_t seed = 1; seed <= MOST_SAMPLES && answer == ANSWER_UNSAT; seed++) {
        Formula narrowed =
            with_arbitrary_inputs(query->encoder, *situation, seed * 0x9E3779B97F4A7C15U);
        answer = query_find(query, narrowed, always);
        *situation = answer == ANSWER_SAT ? narrowed : *situation;
    }
    query->milliseconds = milliseconds;
    return answer == ANSWER_SAT ? answer : ANSWER_UNKNOWN;
}

static bool can_have(Query *query, Formula *situation, Formula wish, Formula always) {
    Encoder *encoder = query->encoder;
    Formula model = query->model, stricter = SMT("(and %s %s)", *situation, wish);
    bool can = query_find(query, stricter, always) == ANSWER_SAT;
    *situation = can ? stricter : *situation;
    query->model = can ? query->model : model;
    return can;
}

void query_improve(Query *query, Formula situation, Formula always) {
    Encoder *encoder = query->encoder;
    const Strings *preferences = &encoder->preferences;
    Formula all = "true";
    for (size_t i = 0; i < preferences->count; i++)
        all = SMT("%s %s", all, preferences->items[i]);
    if (!preferences->count || can_have(query, &situation, SMT("(and %s)", all), always))
        return;
    for (size_t i = 0; i < preferences->count && i < MOST_SINGLE_PREFERENCES; i++)
        can_have(query, &situation, preferences->items[i], always);
}

bool query_show(Query *query) {
    return check_with(query, "", query->model) == ANSWER_SAT;
}

const char *query_value(Query *query, Formula formula) {
    Encoder *encoder = query->encoder;
    return solver_value(query->solver,
                        with_choice(encoder, no_choice(encoder), spelled_out(encoder, formula)));
}
