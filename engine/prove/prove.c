// Tries every sample of a rule, and sums up what the solver said.
#include "prove/prove.h"

#include "edit/scratch.h"
#include "ir/io.h"
#include "prove/model.h"
#include "prove/trials.h"

enum { MOST_SAMPLES = 400000, MOST_DOUBTS = 24 };

// A rule that is undecided at a narrow type, or at its first, is unknown, so those get more time.
enum { LEAST_NARROW_MILLISECONDS = 10000, FIRST_TYPE_FACTOR = 10 };

// The first is that of most targets. The others are tried where they make a difference.
typedef enum Layout { USUAL_LAYOUT, SHORT_POINTERS, BIG_ENDIAN_LAYOUT, LAYOUT_COUNT } Layout;
static const struct {
    const char *text, *otherwise;
} layouts[] = {{"e-i64:64-i128:128"},
               {"e-p:32:32-i64:64-i128:128", "pointers have 64 bits"},
               {"E-i64:64-i128:128", "the target is little-endian"}};

typedef struct Search {
    Prover *prover;
    Proof *proof;
    Arena *arena, scratch, lasting;
    IrModule module;
    Editor editor;
    Matcher matcher;
    Survey survey;
    Layout layout;
    StringMap settled; // the questions that had no counterexample
    bool matters[LAYOUT_COUNT];
    bool has_open_types, has_fitting_sample, guard_may_hold, has_plain_guards, must_be_decided;
    const char *doubt; // why some sample is not proved, though it is not refuted
    unsigned doubts;
} Search;

static bool goes_on(const Search *search) {
    return search->proof->status == PROOF_PROVED && search->doubts < MOST_DOUBTS;
}

static void doubt(Search *search, const char *reason) {
    search->doubt = search->doubt ? search->doubt : arena_strdup(search->arena, reason);
    search->doubts++;
}

static void add_assumption(Search *search, const char *assumption) {
    if (!strings_contain(&search->proof->assumptions, assumption))
        arena_push(search->arena, &search->proof->assumptions,
                   arena_strdup(search->arena, assumption));
}

static Answer ask(Search *search, Query *query, Formula situation, Formula always) {
    Encoder *encoder = query->encoder;
    if (string_is(always, "false") || string_is(situation, "false"))
        return ANSWER_UNSAT;
    const char *key = SMT("%s%s", text_string(&encoder->declarations),
                          spelled_out(encoder, SMT("(and %s %s)", situation, always)));
    const Answer *earlier = string_map_get(&search->settled, slice_of(key));
    Answer answer = earlier ? *earlier : query_find(query, situation, always);
    if (answer == ANSWER_FAILURE) {
        search->proof->status = PROOF_FAILED;
        search->proof->reason = arena_strdup(search->arena, text_string(&query->solver->reply));
    } else if (!earlier && answer != ANSWER_SAT) {
        string_map_put(&search->settled, slice_of(arena_strdup(&search->lasting, key)),
                       arena_copy(&search->lasting, &answer, sizeof answer));
    }
    return answer;
}

static bool may_hold(Search *search, Query *query, Formula condition) {
    Encoder *encoder = query->encoder;
    return string_is(condition, "true") ||
           (!string_is(condition, "false") &&
            ask(search, query, SMT("(and %s %s)", encoder->assumed, condition), "true") !=
                ANSWER_UNSAT);
}

static void refute(Search *search, Query *query, Formula situation, Formula wrong, Tried tried) {
    Encoder *encoder = query->encoder;
    if (search->layout) {
        add_assumption(search, layouts[search->layout].otherwise);
        search->doubts = MOST_DOUBTS;
        return;
    }
    if (!encoder->obstacle && encoder->has_odd_access && encoder->has_mixed_accesses) {
        doubt(search, "it depends on the spare bits of an access to part of a byte");
        search->doubts--; // a whole number of bytes may yet refute it
        return;
    }
    if (!encoder->obstacle && !string_is(encoder->trusted, "true")) {
        situation = SMT("(and %s %s)", situation,
                        depends_on_choices(encoder->trusted) ? "false" : encoder->trusted);
        if (ask(search, query, situation, wrong) != ANSWER_SAT) {
            doubt(search, encoder->distrust);
            return;
        }
    }
    prefer_small_objects(encoder);
    query_improve(query, situation, wrong);
    const char *unconfirmed = query_show(query)
                                  ? read_counterexample(query, search->proof, search->arena)
                                  : "the solver ran out of time";
    if (unconfirmed) {
        search->proof->counterexample = (Counterexample){0};
        doubt(search, unconfirmed);
        return;
    }
    search->proof->status = PROOF_REFUTED;
    search->proof->counterexample.at = tried;
}

static unsigned time_for(const Search *search, const Sample *sample, Tried tried) {
    const Proof *proof = search->proof;
    unsigned milliseconds = search->prover->settings->milliseconds;
    if (trials_reach(&proof->undecided,
                     tried)) // it is harder still, but a wrong rule is usually refuted at once
        return milliseconds / 8 + 1;
    bool decides_verdict = true;
    for (size_t i = 0; i < proof->proved.count; i++)
        decides_verdict &= trials_have(&proof->undecided, proof->proved.items[i]) ||
                           trials_have(&(Trials){&tried, 1}, proof->proved.items[i]);
    milliseconds *= decides_verdict ? FIRST_TYPE_FACTOR : 1;
    return sample_is_narrow(sample) && milliseconds < LEAST_NARROW_MILLISECONDS
               ? LEAST_NARROW_MILLISECONDS
               : milliseconds;
}

static void note_proved(Search *search, Query *query, Tried tried) {
    Encoder *encoder = query->encoder;
    bool is_new = !trials_have(&search->proof->proved, tried);
    for (size_t i = 0; i < encoder->assumptions.count; i++)
        is_new |= !strings_contain(&search->proof->assumptions, encoder->assumptions.items[i]);
    // What cannot match at a type is not proved there.
    if (!is_new || !may_hold(search, query, encoder->applies))
        return;
    search->guard_may_hold = true;
    trials_add(search->arena, &search->proof->proved, tried);
    for (size_t i = 0; i < encoder->assumptions.count; i++)
        add_assumption(search, encoder->assumptions.items[i]);
}

// True if the sample should be tried again, leniently.
static bool judge(Search *search, Encoder *encoder) {
    Tried tried = sample_tried(encoder->sample, search->arena);
    Query query = {encoder, &search->prover->solver, time_for(search, encoder->sample, tried)};
    search->has_fitting_sample |= encoder->obstacle != NO_MATCH;
    search->matters[SHORT_POINTERS] |= encoder->asks_pointer_width;
    search->matters[BIG_ENDIAN_LAYOUT] |= encoder->asks_byte_order;
    bool applies = encoder->obstacle != NO_MATCH && encoder->obstacle != GUARD_FAILS;
    Formula situation = encoder->obstacle ? encoder->reached
                                          : SMT("(and %s %s)", encoder->assumed, encoder->applies);
    Formula wrong = encoder->obstacle ? "true" : encoder->wrong;
    Answer answer = applies ? ask(search, &query, situation, wrong) : ANSWER_UNSAT;
    bool is_first_timeout = answer == ANSWER_UNKNOWN && !encoder->obstacle &&
                            !trials_have(&search->proof->undecided, tried);
    if (is_first_timeout && !(encoder->shared_lanes && tried.length))
        answer = query_sample(&query, &situation, wrong);
    if (answer == ANSWER_SAT && !encoder->obstacle && encoder->leniency_matters &&
        !encoder->is_lenient)
        return true;
    if (encoder->obstacle == OUT_OF_SCOPE && answer != ANSWER_UNSAT) {
        doubt(search, encoder->reason);
    } else if (answer == ANSWER_SAT && !encoder->obstacle && encoder->has_loose_flags) {
        doubt(search, "it holds only by reassoc, arcp, contract or afn, if at all");
    } else if (answer == ANSWER_SAT) {
        refute(search, &query, situation, wrong, tried);
    } else if (encoder->is_lenient) {
        doubt(search,
              "it is wrong if a freeze that it matches has other uses; 'one_use' rules that out");
    } else if (answer == ANSWER_UNKNOWN) {
        search->must_be_decided |= sample_is_narrow(encoder->sample);
        trials_add(search->arena, &search->proof->undecided, tried);
    } else if (answer == ANSWER_UNSAT && !encoder->obstacle) {
        note_proved(search, &query, tried);
    }
    search->guard_may_hold =
        search->guard_may_hold || may_hold(search, &query, encoder->guards_hold);
    return false;
}

static bool try_sample(Search *search, const Rule *rule, Odometer *odometer, bool is_lenient) {
    Sample sample = {rule, &search->survey, &search->matcher, &search->scratch};
    Encoder encoder = {&sample,
                       &search->editor,
                       rule,
                       &search->matcher.environment,
                       &search->scratch,
                       odometer,
                       search->prover->settings,
                       is_lenient,
                       search->layout == BIG_ENDIAN_LAYOUT};
    Host host = proof_host(&encoder);
    search->matcher.environment.host = &host;
    odometer->next = 0;
    bool again = false;
    if (sample_choose(&sample, odometer) && sample_build(&sample, NULL)) {
        encode_sample(&encoder);
        again = judge(search, &encoder);
    } else if (sample.skipped) {
        doubt(search, sample.skipped);
    }
    search->has_open_types |= sample.has_open_types;
    search->matcher.environment.host = NULL;
    encoder_free(&encoder);
    sample_clear(&sample, &search->editor);
    arena_reset(&search->scratch);
    return again;
}

static void try_samples(Search *search, const Rule *rule) {
    scratch_set_layout(search->module, layouts[search->layout].text, &search->scratch);
    Odometer odometer = {0};
    size_t count = 0;
    do {
        if (try_sample(search, rule, &odometer, false))
            try_sample(search, rule, &odometer, true);
        if (++count == MOST_SAMPLES)
            doubt(search, "it has too many independent types");
    } while (count < MOST_SAMPLES && goes_on(search) && odometer_advance(&odometer));
    vec_free(&odometer.wheels);
}

static void search_rule(Search *search, const Rule *rule) {
    search->survey = survey_rule(rule, search->prover->settings, search->arena);
    search->proof->is_lanewise &= search->survey.is_lanewise;
    search->has_plain_guards &= search->survey.has_plain_guards;
    memset(search->matters, 0, sizeof search->matters);
    if (search->survey.skipped)
        doubt(search, search->survey.skipped);
    for (search->layout = USUAL_LAYOUT; search->layout < LAYOUT_COUNT && !search->survey.skipped;
         search->layout++) {
        search->doubts = 0;
        if (search->proof->status == PROOF_PROVED &&
            (!search->layout || (search->matters[search->layout] && !search->doubt)))
            try_samples(search, rule);
    }
}

static void sum_up(const Search *search) {
    Proof *proof = search->proof;
    trials_remove(&proof->proved, &proof->undecided);
    if (search->doubt) {
        *proof = (Proof){PROOF_SKIPPED, search->doubt};
    } else if (proof->undecided.count &&
               (!proof->proved.count || !search->has_open_types || search->must_be_decided)) {
        proof->status = PROOF_UNKNOWN;
        proof->reason = "the solver ran out of time";
    } else if (!proof->proved.count) {
        proof->status = PROOF_SKIPPED;
        proof->never_matches = search->has_fitting_sample && !search->guard_may_hold &&
                               (!search->has_open_types || search->has_plain_guards);
        proof->reason = proof->never_matches ? "its guard can never hold"
                                             : "it applies at none of the types that were tried";
    }
}

Proof prove_rules(Prover *prover, Rule *const *alternatives, size_t count, Arena *arena) {
    Proof proof = {.is_lanewise = true};
    Search search = {prover,
                     &proof,
                     arena,
                     .module = ir_module_with_opaque_pointers("counterexample"),
                     .has_plain_guards = true,
                     .must_be_decided = prover->settings->widths.count > 0};
    search.editor.module = search.module;
    matcher_init(&search.matcher, prover->settings->program, search.module, &search.editor.analyses,
                 NULL);
    for (size_t i = 0; i < count && proof.status == PROOF_PROVED; i++)
        search_rule(&search, alternatives[i]);
    if (proof.status == PROOF_PROVED)
        sum_up(&search);
    matcher_free(&search.matcher);
    editor_free(&search.editor);
    ir_module_free(search.module);
    string_map_free(&search.settled);
    arena_free(&search.scratch);
    arena_free(&search.lasting);
    return proof;
}

void prover_free(Prover *prover) {
    solver_stop(&prover->solver);
}
