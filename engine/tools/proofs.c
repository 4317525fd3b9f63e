#include "tools/proofs.h"

// The rules of a file, then any others that its steps run; each with its alternatives together.
static Rules rules_to_prove(Session *session) {
    Rules rules = {0};
    PointerMap seen = {0};
    for (size_t i = 0; i < session->selected.count; i++) {
        const RuleFile *file = session->selected.items[i];
        for (size_t j = 0; j <= file->steps.count; j++) {
            const Rules *some = j ? &file->steps.items[j - 1]->rules : &file->rules;
            for (size_t k = 0; k < some->count; k++)
                if (session_uses(session, some->items[k]->group) && map_add(&seen, some->items[k]))
                    arena_push(&session->arena, &rules, some->items[k]);
        }
    }
    map_free(&seen);
    return rules;
}

static ProofTasks split_by_group(Arena *arena, Rules rules) {
    ProofTasks tasks = {0};
    for (size_t i = 0; i < rules.count; i++) {
        if (!i || rules.items[i]->group != rules.items[i - 1]->group)
            arena_push(arena, &tasks, (Rules){&rules.items[i]});
        vec_last(&tasks).count++;
    }
    return tasks;
}

// Lua keeps the options, and only this thread may ask it.
static bool read_options(Session *session, const Rule *any_rule, ProofSettings *settings) {
    const Settings *set = &session->scripting.options;
    Environment environment = {.arena = &session->arena, .rule = any_rule};
    for (size_t i = 0; i < session->program.options_used.count; i++) {
        const Term *term = session->program.options_used.items[i];
        const Host *host = script_host(session->script);
        OptionValue option = {term->string, host->setting(host->self, &environment, term)};
        if (option.value.kind == DATUM_STRING)
            option.value.string.bytes = arena_strndup(&session->arena, option.value.string.bytes,
                                                      option.value.string.length);
        for (size_t j = 0; j < set->count; j++)
            option.is_fixed |= slice_equal(slice_of(set->items[j].key), term->string);
        arena_push(&session->arena, &settings->options, option);
    }
    return !environment.failed;
}

bool plan_proofs(Session *session, ProofSettings *settings, ProofTasks *tasks) {
    *tasks = split_by_group(&session->arena, rules_to_prove(session));
    settings->program = &session->program;
    return !tasks->count || read_options(session, tasks->items[0].items[0], settings);
}

const char *proof_status_name(ProofStatus status) {
    return (const char *const[]){"proved", "skipped", "unknown", "refuted"}[status];
}

static bool was_tried(const Trials *trials, const char *lane, unsigned length) {
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i].length == length && string_is(trials->items[i].lane, lane))
            return true;
    return false;
}

// Names each, but for the vectors of a scalar that it names.
static void add_types(Arena *arena, Text *line, const char *lead, const Trials *trials) {
    for (size_t i = 0, named = 0; i < trials->count; i++)
        if (!trials->items[i].length || !was_tried(trials, trials->items[i].lane, 0))
            text_printf(line, "%s %s", named++ ? "," : lead, tried_text(trials->items[i], arena));
}

// The scalars, and then the lanes for which it holds at every length that was tried.
static void add_proved(Arena *arena, Text *line, const char *lead, const Proof *proof) {
    const Trials *trials = &proof->proved;
    Numbers lengths = {0};
    Text scalars = {0}, lanes = {0}, counts = {0};
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i].length)
            numbers_add(arena, &lengths, trials->items[i].length);
    for (size_t i = 0; i < trials->count; i++) {
        Tried tried = trials->items[i];
        bool is_common = !tried.length || tried.length == trials->items[trials->count - 1].length;
        for (size_t j = 0; tried.length && j < lengths.count; j++)
            is_common &= was_tried(trials, tried.lane, lengths.items[j]);
        if (is_common)
            text_add_listed(tried.length ? &lanes : &scalars, tried.lane);
    }
    for (size_t i = 0; i < lengths.count; i++)
        text_add_listed(&counts, lengths.items[i] == SCALABLE_LENGTH
                                     ? "vscale x 2"
                                     : arena_printf(arena, "%u", lengths.items[i]));
    bool has_any_length =
        proof->is_lanewise && lengths.count && vec_last(&lengths) == SCALABLE_LENGTH;
    if (!lanes.length)
        add_types(arena, line, lead, trials);
    else
        text_printf(line, "%s %s%s%s of %s", lead, text_string(&scalars),
                    scalars.length ? ", and " : "",
                    has_any_length ? "vectors"
                                   : arena_printf(arena, "%s lane%s", text_string(&counts),
                                                  string_is(text_string(&counts), "1") ? "" : "s"),
                    slice_equal(text_slice(&scalars), text_slice(&lanes)) ? "them" : lanes.bytes);
    text_free(&scalars);
    text_free(&lanes);
    text_free(&counts);
}

static void add_counterexample(Arena *arena, Text *line, const Proof *proof) {
    const Counterexample *example = &proof->counterexample;
    text_printf(line, " at %s%s%s", tried_text(example->at, arena), proof->reason ? ": " : "",
                proof->reason ? proof->reason : "");
    for (size_t i = 0; i < example->inputs.count; i++)
        text_printf(line, "\n    %s = %s", example->inputs.items[i].name,
                    example->inputs.items[i].value);
    if (example->source)
        text_printf(line, "\n    the match gives  %s\n    the result gives %s", example->source,
                    example->target);
}

const char *proof_details(const Proof *proof, Arena *arena) {
    Text line = {0};
    if (proof->status == PROOF_PROVED) {
        add_proved(arena, &line, " at", proof);
        add_types(arena, &line, "; out of time at", &proof->undecided);
        for (size_t i = 0; i < proof->assumptions.count; i++)
            text_printf(&line, "%s %s", i ? ", and that" : "\n    assuming that",
                        proof->assumptions.items[i]);
    } else if (proof->status == PROOF_REFUTED) {
        add_counterexample(arena, &line, proof);
    } else {
        text_printf(&line, ": %s", proof->reason);
        add_types(arena, &line, " at", &proof->undecided);
        add_proved(arena, &line, "; it holds at", proof);
    }
    return text_move_to(arena, &line);
}

const char *proof_failure_hint(const Proof *proof) {
    return string_starts_with(proof->reason, "cannot start")
               ? "'llrw prove' needs the program z3 on PATH: apt install z3"
               : NULL;
}

const char *proof_never_matches(const RuleGroup *group, Arena *arena) {
    return arena_printf(arena, "the guard of '%s' can never hold", group->label);
}
