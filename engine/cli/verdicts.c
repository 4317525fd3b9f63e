#include "cli/verdicts.h"

#include "cli/output.h"

#include <ctype.h>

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

static void say_as_text(Cli *cli, const RuleGroup *group, const Proof *proof, const char *saved) {
    static const Style styles[] = {GOOD, FAINT, WARNING, BAD};
    say(cli, "%s: %s: %s%s\n", span_location(&cli->arena, group->span),
        styled(cli, BOLD, group->label),
        styled(cli, styles[proof->status], proof_status_name(proof->status)),
        proof_details(proof, &cli->arena));
    if (saved)
        say(cli, "    saved as %s\n", saved);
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
