#include "cli/verdicts.h"

#include "cli/output.h"

#include <ctype.h>

const char *proof_status_name(ProofStatus status) {
    return (const char *const[]){"proved", "skipped", "unknown", "refuted"}[status];
}

static json_t *json_widths(const Trials *trials) {
    json_t *list = json_array();
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i].kind == IR_TYPE_INTEGER && !trials->items[i].length)
            json_array_append_new(list, json_integer(trials->items[i].width));
    return list;
}

static json_t *json_types(Cli *cli, const Trials *trials) {
    json_t *list = json_array();
    for (size_t i = 0; i < trials->count; i++)
        json_array_append_new(list, json_text(tried_text(trials->items[i], &cli->arena)));
    return list;
}

static json_t *json_counterexample(Cli *cli, const Counterexample *example, const char *saved) {
    json_t *inputs = json_array();
    for (size_t i = 0; i < example->inputs.count; i++)
        json_array_append_new(inputs,
                              json_pack("{so so}", "name", json_text(example->inputs.items[i].name),
                                        "value", json_text(example->inputs.items[i].value)));
    return json_pack("{si so so so so so}", "width", (int)example->at.width, "type",
                     json_text(tried_text(example->at, &cli->arena)), "inputs", inputs, "match",
                     json_text(example->source), "result", json_text(example->target), "file",
                     json_text(saved));
}

static void say_as_json(Cli *cli, const RuleGroup *group, const Proof *proof, const char *saved) {
    bool is_refuted = proof->status == PROOF_REFUTED;
    const Trials *proved = is_refuted ? &(Trials){0} : &proof->proved;
    json_t *assumptions = json_array();
    for (size_t i = 0; !is_refuted && i < proof->assumptions.count; i++)
        json_array_append_new(assumptions, json_text(proof->assumptions.items[i]));
    say_json(
        cli,
        json_located(json_pack("{ss so ss so so so so so so so}", "kind", "proof", "rule",
                               json_text(group->label), "status", proof_status_name(proof->status),
                               "widths", json_widths(proved), "undecided",
                               json_widths(&proof->undecided), "types", json_types(cli, proved),
                               "undecided_types", json_types(cli, &proof->undecided), "assumptions",
                               assumptions, "reason", json_text(proof->reason), "counterexample",
                               is_refuted ? json_counterexample(cli, &proof->counterexample, saved)
                                          : json_null()),
                     group->span));
}

static bool has(const Trials *trials, const char *lane, unsigned length) {
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i].length == length && string_is(trials->items[i].lane, lane))
            return true;
    return false;
}

// Names each, but for the vectors of a scalar that it names.
static void add_types(Cli *cli, Text *line, const char *lead, const Trials *trials) {
    for (size_t i = 0, named = 0; i < trials->count; i++)
        if (!trials->items[i].length || !has(trials, trials->items[i].lane, 0))
            text_printf(line, "%s %s", named++ ? "," : lead,
                        tried_text(trials->items[i], &cli->arena));
}

// The scalars, and then the lanes for which it holds at every length that was tried.
static void add_proved(Cli *cli, Text *line, const char *lead, const Proof *proof) {
    const Trials *trials = &proof->proved;
    Numbers lengths = {0};
    Text scalars = {0}, lanes = {0}, counts = {0};
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i].length)
            numbers_add(&cli->arena, &lengths, trials->items[i].length);
    for (size_t i = 0; i < trials->count; i++) {
        Tried tried = trials->items[i];
        bool is_common = !tried.length || tried.length == trials->items[trials->count - 1].length;
        for (size_t j = 0; tried.length && j < lengths.count; j++)
            is_common &= has(trials, tried.lane, lengths.items[j]);
        if (is_common)
            text_add_listed(tried.length ? &lanes : &scalars, tried.lane);
    }
    for (size_t i = 0; i < lengths.count; i++)
        text_add_listed(&counts, lengths.items[i] == SCALABLE_LENGTH
                                     ? "vscale x 2"
                                     : arena_printf(&cli->arena, "%u", lengths.items[i]));
    bool has_any_length =
        proof->is_lanewise && lengths.count && vec_last(&lengths) == SCALABLE_LENGTH;
    if (!lanes.length)
        add_types(cli, line, lead, trials);
    else
        text_printf(line, "%s %s%s%s of %s", lead, text_string(&scalars),
                    scalars.length ? ", and " : "",
                    has_any_length ? "vectors"
                                   : arena_printf(&cli->arena, "%s lane%s", counts.bytes,
                                                  string_is(counts.bytes, "1") ? "" : "s"),
                    slice_equal(text_slice(&scalars), text_slice(&lanes)) ? "them" : lanes.bytes);
    text_free(&scalars);
    text_free(&lanes);
    text_free(&counts);
}

static void add_counterexample(Cli *cli, Text *line, const Proof *proof, const char *saved) {
    const Counterexample *example = &proof->counterexample;
    text_printf(line, " at %s%s%s", tried_text(example->at, &cli->arena), proof->reason ? ": " : "",
                proof->reason ? proof->reason : "");
    for (size_t i = 0; i < example->inputs.count; i++)
        text_printf(line, "\n    %s = %s", example->inputs.items[i].name,
                    example->inputs.items[i].value);
    if (example->source)
        text_printf(line, "\n    the match gives  %s\n    the result gives %s", example->source,
                    example->target);
    if (saved)
        text_printf(line, "\n    saved as %s", saved);
}

static void say_as_text(Cli *cli, const RuleGroup *group, const Proof *proof, const char *saved) {
    static const Style styles[] = {GOOD, FAINT, WARNING, BAD};
    Text line = {0};
    text_printf(&line, "%s: %s: %s", span_location(&cli->arena, group->span),
                styled(cli, BOLD, group->label),
                styled(cli, styles[proof->status], proof_status_name(proof->status)));
    if (proof->status == PROOF_PROVED) {
        add_proved(cli, &line, " at", proof);
        add_types(cli, &line, "; out of time at", &proof->undecided);
        for (size_t i = 0; i < proof->assumptions.count; i++)
            text_printf(&line, "%s %s", i ? ", and that" : "\n    assuming that",
                        proof->assumptions.items[i]);
    } else if (proof->status == PROOF_REFUTED) {
        add_counterexample(cli, &line, proof, saved);
    } else {
        text_printf(&line, ": %s", proof->reason);
        add_types(cli, &line, " at", &proof->undecided);
        add_proved(cli, &line, "; it holds at", proof);
    }
    say(cli, "%s\n", line.bytes);
    text_free(&line);
}

void say_verdict(Cli *cli, const RuleGroup *group, const Proof *proof, const char *saved) {
    (cli->options.json ? say_as_json : say_as_text)(cli, group, proof, saved);
}

static const char *free_stem(Cli *cli, const RuleGroup *group, Strings *taken) {
    char *name = arena_strdup(&cli->arena, group->name);
    for (char *at = name; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '_';
    const char *stem = name;
    for (unsigned number = 2; strings_contain(taken, stem); number++)
        stem = arena_printf(&cli->arena, "%s_%u", name, number);
    arena_push(&cli->arena, taken, stem);
    return stem;
}

static const char *test_for(Cli *cli, const RuleGroup *group, const Counterexample *example,
                            const char *stem) {
    Text test = {0};
    text_add(&test, "import \"");
    for (const char *at = path_absolute(&cli->arena, group->file->source->path); *at; at++)
        text_printf(&test, strchr("\"\\\n\r", *at) ? "\\%02X" : "%c", *at);
    text_printf(&test,
                "\"\n\n; It fails for as long as a rule takes this input.\ntest %s_counterexample",
                stem);
    const char *joint = " ";
    for (size_t i = 0; i < example->inputs.count; i++) {
        const Assignment *input = &example->inputs.items[i];
        if (string_starts_with(input->name, "option.")) {
            text_printf(&test, "%s%s=%s", joint, input->name + strlen("option."), input->value);
            joint = ", ";
        }
    }
    text_add(&test, " {\n");
    for (const char *line = example->function, *end; (end = strchr(line, '\n')); line = end + 1)
        if (end > line && *line != ';' && !string_starts_with(line, "source_filename"))
            text_printf(&test, "  %.*s\n", (int)(end - line), line);
    text_add(&test, "=>\n  unchanged\n}\n");
    return text_move_to(&cli->arena, &test);
}

const char *save_counterexample(Cli *cli, const RuleGroup *group, const Proof *proof,
                                Strings *taken) {
    const Counterexample *example = &proof->counterexample;
    const char *folder = cli->options.counterexamples, *stem = free_stem(cli, group, taken);
    const char *path =
        path_join(&cli->arena, folder, arena_printf(&cli->arena, "%s.counterexample.ll", stem));
    bool saved = make_folders(cli, folder) &&
                 output_text(cli, path,
                             slice_of(arena_printf(&cli->arena, "%s\n%s", example->function,
                                                   example->caller))) &&
                 output_text(cli, arena_printf(&cli->arena, "%srw", path),
                             slice_of(test_for(cli, group, example, stem)));
    return saved ? path : NULL;
}
