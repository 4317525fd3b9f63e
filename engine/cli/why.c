// llrw why
#include "tools/why.h"
#include "cli/input.h"

enum { DEFAULT_MOST = 5 };

static json_t *finding_json(Cli *cli, const char *kind, const Finding *finding) {
    json_t *report =
        json_pack("{ss so so so so}", "kind", kind, "rule", json_text(finding->label), "input",
                  json_text(cli->reporter.input), "function", json_text(finding->function),
                  "instruction", json_text(finding->instruction));
    return json_demangled(report, "function_demangled", slice_of(finding->function));
}

static json_t *miss_json(Cli *cli, const Finding *miss) {
    const Explanation *explanation = &miss->explanation;
    json_t *json = finding_json(cli, "miss", miss);
    json_object_set_new(json, "cause", json_string(explanation->cause));
    json_object_set_new(json, "message", json_text(explanation->message));
    json_object_set_new(json, "values", json_captures(&explanation->values));
    return json_located(json, explanation->span);
}

static void show_json(Cli *cli, const Question *question, const Answer *answer) {
    for (size_t i = 0; i < answer->firings.count && i < question->most; i++)
        say_json(cli, finding_json(cli, "fires", &answer->firings.items[i]));
    for (size_t i = 0; i < answer->misses.count; i++)
        say_json(cli, miss_json(cli, &answer->misses.items[i]));
    say_json(cli, json_pack("{ss so sI}", "kind", "summary", "rule", json_text(question->rule),
                            "fires", (json_int_t)answer->firings.count));
}

static void show_note(Cli *cli, Span span, const char *message, const char *hint) {
    Text text = {0};
    diagnostic_format(&(Diagnostic){SEVERITY_NOTE, span_place(span), message, hint, 0},
                      cli->reporter.output_has_color, &text);
    say_slice(cli, text_slice(&text));
    text_free(&text);
}

static void show_place(Cli *cli, const Question *question, const char *lead,
                       const Finding *finding) {
    say(cli, "%s in @%s: %s", lead, finding->function, styled(cli, BOLD, finding->instruction));
    if (!string_is(finding->label, question->rule))
        say(cli, "  (%s)", finding->label);
    say(cli, "\n");
    say_demangled(cli, "    in", slice_of(finding->function));
}

static void show_text(Cli *cli, const Question *question, const Answer *answer) {
    size_t count = answer->firings.count;
    if (count)
        say(cli, "'%s' fires %zu time%s\n", question->rule, count, count == 1 ? "" : "s");
    else
        say(cli, "'%s' does not fire%s\n", question->rule,
            answer->misses.count ? ""
            : cli->options.at    ? ": no instruction fits --at when its step begins"
                                 : ": no instruction has the opcode of its root");
    for (size_t i = 0; i < count && i < question->most; i++)
        show_place(cli, question, styled(cli, GOOD, "fires"), &answer->firings.items[i]);
    for (size_t i = 0; i < answer->misses.count; i++) {
        const Explanation *explanation = &answer->misses.items[i].explanation;
        say(cli, "\n");
        show_place(cli, question, styled(cli, BAD, "misses"), &answer->misses.items[i]);
        show_note(cli, explanation->span, explanation->message, NULL);
        say_captures(cli, FAINT, &explanation->values);
    }
}

static void show_unused(Cli *cli, const Question *question, const RuleGroup *group) {
    if (cli->options.json)
        say_json(cli, json_located(json_pack("{ss so}", "kind", "no-step", "rule",
                                             json_text(question->rule)),
                                   group->span));
    else
        show_note(cli, group->span, arena_printf(&cli->arena, "no step runs '%s'", question->rule),
                  "name it in a 'once' or 'repeat' step");
}

// The file is read when it is first needed, and only that parse gives warnings.
static IrModule read_or_parse_again(void *self) {
    Input *input = self;
    if (input->name)
        return input_parse(input->cli, input, true);
    return input_read(input->cli, input->path, input) ? input_parse(input->cli, input, false)
                                                      : NULL;
}

static int ask(Cli *cli, Session *session, const Question *question) {
    Answer answer;
    if (!explain_rule(session, question, &cli->arena, &answer))
        return STATUS_ERROR;
    if (!answer.is_in_a_step) {
        show_unused(cli, question, answer.rule);
        return STATUS_SUCCESS;
    }
    (cli->options.json ? show_json : show_text)(cli, question, &answer);
    return answer.firings.count || answer.misses.count ? STATUS_SUCCESS : STATUS_NEGATIVE;
}

int command_why(Cli *cli) {
    const Options *options = &cli->options;
    if (!options->rules.count || options->arguments.count != 2) {
        usage_error(cli, options->rules.count ? "expected a rule's name and one input"
                                              : "no rules; name them with -r");
        return STATUS_ERROR;
    }
    Input input = {.cli = cli, .path = options->arguments.items[1]};
    Question question = {
        .rule = options->arguments.items[0],
        .function = options->function,
        .at = options->at,
        .most = options->most ? options->most : DEFAULT_MOST,
        .input = {input_name(input.path), read_or_parse_again, ir_module_free, &input}};
    Session session;
    int status = start_session(cli, &session, &options->rules) ? ask(cli, &session, &question)
                                                               : STATUS_ERROR;
    text_free(&input.bytes);
    if (FREES_AT_EXIT)
        session_free(&session);
    return status;
}
