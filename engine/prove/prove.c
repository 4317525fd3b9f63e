// Tries every choice of widths, opcodes and predicates, and reads back a counterexample.
#include "prove/prove.h"

#include "prove/encoder.h"

enum { MOST_CHOICES = 200000, WIDEST_PROVED = 256 };

// A timeout at a narrow width would only mean a busy machine.
enum { LEAST_NARROW_MILLISECONDS = 10000 };

typedef struct Search {
    Prover *prover;
    Proof *proof;
    Arena *arena, scratch;
    const Rule *rule;
    unsigned *widths, *words;
    bool asks_other_types, has_free_width, fits_some_width;
} Search;

static bool has_width(const Widths *widths, unsigned width) {
    for (size_t i = 0; i < widths->count; i++)
        if (widths->items[i] == width)
            return true;
    return false;
}

static void add_width(Arena *arena, Widths *widths, unsigned width) {
    size_t at = 0;
    while (at < widths->count && widths->items[at] < width)
        at++;
    if (at < widths->count && widths->items[at] == width)
        return;
    arena_push(arena, widths, width);
    memmove(&widths->items[at + 1], &widths->items[at], (widths->count - 1 - at) * sizeof width);
    widths->items[at] = width;
}

static void conclude(Search *search, ProofStatus status, const char *reason) {
    search->proof->status = status;
    search->proof->reason = reason ? arena_strdup(search->arena, reason) : NULL;
}

static bool model_says(Search *search, Formula truth) {
    const char *value = solver_value(&search->prover->solver, truth);
    return value && string_is(value, "true");
}

static const char *model_value(Search *search, Symbol symbol) {
    if (model_says(search, symbol.absent))
        return "poison";
    const char *value = solver_value(&search->prover->solver, symbol.bits);
    if (!value || value[0] != '#')
        return "?";
    Bits bits = bits_resize(
        search->arena, bits_parse(search->arena, slice_of(value + 2), value[1] == 'x' ? 16 : 2),
        symbol.width, false);
    return symbol.width == 1 ? (bits.word ? "true" : "false")
                             : arena_printf(search->arena, "i%u %s", symbol.width,
                                            bits_text(search->arena, bits, true));
}

static void read_counterexample(Search *search, const Encoder *encoder, bool has_values) {
    Proof *proof = search->proof;
    Arena *arena = search->arena;
    for (size_t i = 0; i < search->rule->variables.count; i++) {
        Datum word = encoder->environment.slots[i];
        if (word.kind == DATUM_STRING)
            arena_push(arena, &proof->inputs,
                       (Assignment){search->rule->variables.items[i].name,
                                    arena_strdup(arena, word.string.bytes)});
    }
    for (size_t i = 0; i < encoder->inputs.count; i++) {
        Assignment input = {arena_strdup(arena, encoder->inputs.items[i].name),
                            model_value(search, encoder->inputs.items[i].symbol)};
        if (!strstr(input.name, " has ") || string_is(input.value, "true"))
            arena_push(arena, &proof->inputs, input);
    }
    if (!has_values)
        return;
    bool chooses = encoder->root_may_choose && model_says(search, encoder->source.absent);
    proof->source = chooses ? "any value but poison" : model_value(search, encoder->source);
    proof->target = model_says(search, encoder->target_fails)
                        ? "undefined behaviour"
                        : model_value(search, encoder->target);
}

static Answer ask(Search *search, Encoder *encoder, Formula question, unsigned milliseconds) {
    Formula situation = SMT("(and %s %s %s)", encoder->assumed, encoder->applies, question);
    Formula sort = SMT("(_ BitVec %u)", encoder->undef_bits);
    Formula script = !encoder->undef_bits
                         ? SMT("%s(assert %s)\n", text_string(&encoder->script), situation)
                         : SMT("%s(declare-const u %s)(assert (forall ((u %s)) %s))\n",
                               text_string(&encoder->script), sort, sort, situation);
    Answer answer = solver_check(&search->prover->solver, script, milliseconds);
    if (answer == ANSWER_FAILURE)
        conclude(search, PROOF_FAILED, text_string(&search->prover->solver.reply));
    return answer;
}

static void encode(Search *search, Encoder *encoder, unsigned undef_bits) {
    IrModule module = search->prover->module;
    *encoder = (Encoder){{module, ir_module_context(module), NULL, &search->scratch, search->rule},
                         &search->scratch,
                         search->rule,
                         search->widths,
                         search->words,
                         .undef_bits = undef_bits};
    encode_rule(encoder);
    if (encoder->undef_bits_used != undef_bits) { // only now is it known
        text_free(&encoder->script);
        encode(search, encoder, encoder->undef_bits_used);
    }
}

static void decide(Search *search, Encoder *encoder, unsigned width) {
    Proof *proof = search->proof;
    bool is_ill_typed = encoder->obstacle == ILL_TYPED;
    Formula violation = is_ill_typed ? "true" : encode_violation(encoder);
    // A wider type is harder still, but a wrong rule is usually refuted at once.
    bool is_hopeless = proof->undecided.count && proof->undecided.items[0] <= width;
    unsigned milliseconds = search->prover->milliseconds / (is_hopeless ? 8 : 1) + 1;
    if (width <= NARROW_WIDTH && milliseconds < LEAST_NARROW_MILLISECONDS)
        milliseconds = LEAST_NARROW_MILLISECONDS;
    Answer answer = ask(search, encoder, violation, milliseconds);
    if (answer == ANSWER_SAT && encoder->is_approximate) {
        conclude(search, PROOF_SKIPPED,
                 "it depends on a guard or an attribute that the prover does not model");
    } else if (answer == ANSWER_SAT) {
        proof->refuted_at = width;
        conclude(search, PROOF_REFUTED,
                 is_ill_typed ? SMT("the result is ill-typed: %s", encoder->reason) : NULL);
        read_counterexample(search, encoder, !is_ill_typed);
    } else if (answer == ANSWER_UNSAT) {
        // What cannot match at a width is not proved there.
        if (!is_ill_typed && !has_width(&proof->proved, width) &&
            (string_is(encoder->applies, "true") ||
             ask(search, encoder, "true", milliseconds) != ANSWER_UNSAT))
            add_width(search->arena, &proof->proved, width);
    } else if (answer != ANSWER_FAILURE) {
        add_width(search->arena, &proof->undecided, width);
    }
}

static void try_choice(Search *search) {
    unsigned widest = 0;
    for (size_t i = 0; i < search->rule->classes.count; i++)
        widest = search->widths[i] > widest ? search->widths[i] : widest;
    Encoder encoder;
    encode(search, &encoder, 0);
    search->asks_other_types |= encoder.asks_other_types;
    search->fits_some_width |= encoder.obstacle != NO_MATCH;
    if (encoder.obstacle == OUT_OF_SCOPE)
        conclude(search, PROOF_SKIPPED, encoder.reason);
    else if (encoder.obstacle == NO_OBSTACLE || encoder.obstacle == ILL_TYPED)
        decide(search, &encoder, widest);
    text_free(&encoder.script);
    arena_reset(&search->scratch);
}

// Only the classes of values get a width: not an aggregate, nor the index into one.
static bool is_free(const Rule *rule, size_t class) {
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Term *line = rule->variables.items[i].definition;
        for (size_t j = 0; line && line->kind == TERM_OPERATION &&
                           line->operation->opcode == IR_EXTRACTVALUE && j < line->count;
             j++)
            if ((size_t)line->parts[j]->type_class == class)
                return false;
    }
    return !rule->classes.items[class].width;
}

static size_t choice_count(const Search *search, size_t position) {
    const Rule *rule = search->rule;
    if (position < rule->classes.count)
        return is_free(rule, position) ? search->prover->widths.count : 1;
    unsigned words = word_choices(rule, (int)(position - rule->classes.count));
    return words ? words : 1;
}

// Positions are the type classes, then the variables.
static void choose(Search *search, size_t position) {
    const Rule *rule = search->rule;
    size_t classes = rule->classes.count;
    if (position == classes + rule->variables.count) {
        try_choice(search);
        return;
    }
    for (size_t i = 0, count = choice_count(search, position);
         i < count && search->proof->status == PROOF_PROVED; i++) {
        if (position >= classes)
            search->words[position - classes] = (unsigned)i;
        else if (is_free(rule, position))
            search->widths[position] = search->prover->widths.items[i];
        else
            search->widths[position] =
                rule->classes.items[position].width ? rule->classes.items[position].width : 1;
        choose(search, position + 1);
    }
}

static void search_rule(Search *search, const Rule *rule) {
    search->rule = rule;
    search->widths = ARENA_ARRAY(search->arena, unsigned, rule->classes.count);
    search->words = ARENA_ARRAY(search->arena, unsigned, rule->variables.count);
    double choices = 1;
    bool is_too_wide = false;
    for (size_t i = 0; i < rule->classes.count + rule->variables.count; i++) {
        choices *= (double)choice_count(search, i);
        is_too_wide |= i < rule->classes.count && rule->classes.items[i].width > WIDEST_PROVED;
        search->has_free_width |= i < rule->classes.count && is_free(rule, i);
    }
    if (choices > MOST_CHOICES || is_too_wide)
        conclude(search, PROOF_SKIPPED,
                 is_too_wide ? "its integers are too wide"
                             : "it has too many independent types, or ones that are no integers");
    else
        choose(search, 0);
}

static void sum_up(const Search *search) {
    Proof *proof = search->proof;
    size_t kept = 0;
    for (size_t i = 0; i < proof->proved.count; i++)
        if (!has_width(&proof->undecided, proof->proved.items[i]))
            proof->proved.items[kept++] = proof->proved.items[i];
    proof->proved.count = kept;
    if (proof->undecided.count && (!kept || !search->has_free_width ||
                                   proof->undecided.items[0] <= search->prover->needed_width)) {
        proof->status = PROOF_UNKNOWN;
        proof->reason = "the solver ran out of time";
    } else if (!kept) {
        proof->status = PROOF_SKIPPED;
        proof->never_matches = search->fits_some_width && !search->asks_other_types;
        proof->reason = proof->never_matches ? "its guard can never hold"
                                             : "it matches no integers of these widths";
    }
}

Proof prove_rules(Prover *prover, Rule *const *alternatives, size_t count, Arena *arena) {
    if (!prover->module)
        prover->module = ir_module_new("proof");
    Proof proof = {0};
    Search search = {prover, &proof, arena, .rule = NULL};
    const char *skipped = NULL;
    for (size_t i = 0; i < count && proof.status == PROOF_PROVED; i++) {
        search_rule(&search, alternatives[i]);
        if (proof.status == PROOF_SKIPPED) { // another alternative may still be wrong
            skipped = proof.reason;
            proof.status = PROOF_PROVED;
        }
    }
    if (proof.status == PROOF_PROVED && skipped)
        proof = (Proof){PROOF_SKIPPED, skipped, .never_matches = false};
    else if (proof.status == PROOF_PROVED)
        sum_up(&search);
    arena_free(&search.scratch);
    return proof;
}

void prover_free(Prover *prover) {
    solver_stop(&prover->solver);
    ir_module_free(prover->module);
}
