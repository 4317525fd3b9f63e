// llrw why. Where the rule fires is taken from a real run. Its near misses are looked for in the
// module as it is when a step that holds the rule begins.
#include "cli/input.h"
#include "edit/build.h"
#include "match/explain.h"
#include "tools/module_diff.h"

#include <limits.h>

enum { DEFAULT_MOST = 5 };
#define WHOLE_MATCH UINT_MAX // as progress

typedef struct Finding {
    unsigned progress;
    size_t order;
    const Rule *rule;
    unsigned form;
    IrValue root; // only while its module lives
    const char *label, *function, *instruction;
    Explanation explanation;
} Finding;
typedef VEC(Finding) Findings;

typedef struct Inquiry {
    Cli *cli;
    Session session;
    Input input;
    const char *name;
    size_t most;
    Findings firings, misses;
    StringMap fired_in, fired_at, described; // sets of functions, and of places
} Inquiry;

// A look at one module, for the rules of one step.
typedef struct Survey {
    Inquiry *inquiry;
    const Rules *rules;
    Editor editor;
    Matcher matcher;
    Explainer explainer;
    Findings places;
} Survey;

static bool is_asked(const Inquiry *inquiry, const RuleGroup *group) {
    return string_is(group->name, inquiry->name) || string_is(group->label, inquiry->name);
}

static bool holds_rule(const Inquiry *inquiry, const Rules *rules) {
    for (size_t i = 0; i < rules->count; i++)
        if (is_asked(inquiry, rules->items[i]->group))
            return true;
    return false;
}

static const char *shown(const Inquiry *inquiry, const char *text) {
    return with_plain_numbers(&inquiry->cli->arena, slice_of(text));
}

static bool is_chosen_function(const Inquiry *inquiry, Slice name) {
    const char *wanted = inquiry->cli->options.function;
    return !wanted || string_is(shown(inquiry, name.bytes), wanted + (wanted[0] == '@'));
}

// --at gives a name, or the start of a line, since not every instruction has a name.
static bool is_chosen_line(const char *at, const char *line) {
    const char *rest = line + (line[0] == '%' && at[0] != '%');
    return string_starts_with(rest, at) && (!rest[strlen(at)] || strchr(" ,", rest[strlen(at)]));
}

// What tells an instruction across rewrites: its name if that is no mere number, else its line.
static Slice place_key(Arena *arena, Slice function, const char *line) {
    bool is_named = line[0] == '%' && (line[1] < '0' || line[1] > '9');
    const char *end = is_named ? strstr(line, " = ") : NULL;
    return slice_of(arena_printf(arena, "%.*s %.*s", SLICE_ARGS(function),
                                 (int)(end ? (size_t)(end - line) : strlen(line)), line));
}

static void note_firing(void *self, const Rewrite *rewrite) {
    Inquiry *inquiry = self;
    Arena *arena = &inquiry->cli->arena;
    size_t length = strlen(inquiry->name);
    if (!rewrite->function.bytes || !string_starts_with(rewrite->label, inquiry->name) ||
        (rewrite->label[length] && rewrite->label[length] != '[') ||
        !is_chosen_function(inquiry, rewrite->function))
        return;
    const char *function = arena_printf(arena, "%.*s", SLICE_ARGS(rewrite->function));
    const char *line = arena_strdup(arena, rewrite->before + strspn(rewrite->before, " "));
    string_map_put(&inquiry->fired_in, slice_of(function), inquiry);
    string_map_put(&inquiry->fired_at, place_key(arena, rewrite->function, line), inquiry);
    if (!inquiry->cli->options.at || is_chosen_line(inquiry->cli->options.at, shown(inquiry, line)))
        arena_push(arena, &inquiry->firings,
                   (Finding){.label = rewrite->label,
                             .function = shown(inquiry, function),
                             .instruction = shown(inquiry, line)});
}

// The input after the first `count` steps; NULL after an error.
static IrModule module_after(Inquiry *inquiry, size_t count, bool quietly) {
    Session *session = &inquiry->session;
    IrModule module = input_parse(inquiry->cli, &inquiry->input, quietly);
    if (module)
        pin_numbers(module);
    size_t planned = session->plan.count;
    session->plan.count = count;
    bool ok = module && (!count || session_run(session, module, false));
    session->plan.count = planned;
    if (!ok)
        ir_module_free(module);
    return ok ? module : NULL;
}

static bool has_failed(const Survey *survey) {
    return survey->matcher.environment.failed;
}

static bool would_fire(Survey *survey, const Rule *rule, IrValue root) {
    for (unsigned form = 0; form < rule_form_count(rule) && !has_failed(survey); form++)
        if (match_form(&survey->matcher, rule, form, root) &&
            build_rehearse(&survey->editor, &survey->matcher.environment).verdict == BUILT)
            return true;
    return false;
}

// The first rule of the step that would fire at `root`: the one asked about, or one that takes the
// root away from it.
static const Rule *winner_at(Survey *survey, IrValue root) {
    for (size_t i = 0; i < survey->rules->count; i++) {
        const Rule *rule = survey->rules->items[i];
        if ((is_asked(survey->inquiry, rule->group) || rule->fate == ROOT_ERASED) &&
            would_fire(survey, rule, root))
            return rule;
    }
    return NULL;
}

static Finding closest_form(Survey *survey, IrValue root) {
    Finding best = {.order = survey->places.count, .root = root};
    for (size_t i = 0; i < survey->rules->count; i++) {
        const Rule *rule = survey->rules->items[i];
        if (!is_asked(survey->inquiry, rule->group))
            continue;
        for (unsigned form = 0; form < rule_form_count(rule) && !has_failed(survey); form++) {
            unsigned progress = match_form(&survey->matcher, rule, form, root)
                                    ? WHOLE_MATCH
                                    : survey->matcher.progress;
            if (!best.rule || progress > best.progress)
                best = (Finding){progress, best.order, rule, form, .root = root};
        }
    }
    return best;
}

static void survey_function(Survey *survey, IrValue function) {
    const char *at = survey->inquiry->cli->options.at;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INSTRUCTION (root, block) {
            if (at && !is_chosen_line(at, shown(survey->inquiry,
                                                explain_instruction(&survey->explainer, root))))
                continue;
            Finding place = closest_form(survey, root);
            if (place.rule && (place.progress || at))
                vec_push(&survey->places, place);
        }
    }
}

// Why a whole match does not fire. It has no cause if it does.
static Explanation explain_match(Survey *survey, const Finding *place) {
    Arena *arena = survey->explainer.arena;
    Span span = place->rule->group->span;
    ShownList captures = explain_captures(&survey->explainer);
    Outcome outcome = build_rehearse(&survey->editor, &survey->matcher.environment);
    const char *refusal = arena_printf(
        arena, "it matches, but the result is refused: %s",
        outcome.problem ? outcome.problem : "a constant in it is undefined or does not fit");
    const Rule *winner = winner_at(survey, place->root);
    if (winner && !is_asked(survey->inquiry, winner->group))
        return (Explanation){
            "earlier-rule",
            arena_printf(arena, "it matches, but the earlier rule '%s' wins", winner->group->label),
            winner->group->span, captures};
    if (!winner)
        return (Explanation){"refused", refusal, outcome.span.source ? outcome.span : span,
                             captures};
    if (string_map_get(&survey->inquiry->fired_in, slice_of(place->function)) &&
        !ir_name(place->root).length)
        return (Explanation){0}; // numbers shift, so this cannot be told from a firing
    return (Explanation){"changed-first",
                         "it matches when the step begins, but another rewrite changes this place "
                         "first; 'llrw run --trace' shows which",
                         span, captures};
}

// False if there is nothing new to say of this place.
static bool describe(Survey *survey, Finding *place) {
    Inquiry *inquiry = survey->inquiry;
    Arena *arena = survey->explainer.arena;
    Slice function = ir_name(ir_function_of(place->root));
    place->label = place->rule->group->label;
    place->function = arena_printf(arena, "%.*s", SLICE_ARGS(function));
    place->instruction = explain_instruction(&survey->explainer, place->root);
    Slice key = place_key(arena, function, place->instruction);
    if (string_map_get(&inquiry->fired_at, key))
        return false;
    bool matches = match_form(&survey->matcher, place->rule, place->form, place->root);
    if (has_failed(survey))
        return false;
    place->explanation = matches ? explain_match(survey, place) : explain_miss(&survey->explainer);
    if (!place->explanation.cause)
        return false;
    key = slice_of(arena_printf(arena, "%s %s", key.bytes, place->explanation.message));
    bool is_new = !string_map_get(&inquiry->described, key);
    string_map_put(&inquiry->described, key, inquiry);
    return is_new;
}

static int closest_first(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    if (a->progress != b->progress)
        return a->progress > b->progress ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void sort(Findings *findings) {
    if (findings->count)
        qsort(findings->items, findings->count, sizeof(Finding), closest_first);
}

// Printing is slow, so only the places that may be shown are put into words.
static void keep_closest(Survey *survey) {
    Inquiry *inquiry = survey->inquiry;
    sort(&survey->places);
    for (size_t i = 0, kept = 0; i < survey->places.count && kept < inquiry->most; i++) {
        Finding *place = &survey->places.items[i];
        if (has_failed(survey) || !describe(survey, place))
            continue;
        place->order = inquiry->misses.count;
        place->function = shown(inquiry, place->function);
        place->instruction = shown(inquiry, place->instruction);
        Explanation *explanation = &place->explanation;
        explanation->message = shown(inquiry, explanation->message);
        for (size_t j = 0; j < explanation->values.count; j++)
            explanation->values.items[j].value = shown(inquiry, explanation->values.items[j].value);
        arena_push(&inquiry->cli->arena, &inquiry->misses, *place);
        kept++;
    }
}

static bool survey_module(Inquiry *inquiry, IrModule module, const Rules *rules) {
    bool ok;
    Script *script = session_take_script(&inquiry->session, &ok);
    if (!ok)
        return false;
    Survey survey = {inquiry, rules, .editor = {.module = module}};
    if (script)
        script_begin(script, &survey.editor);
    matcher_init(&survey.matcher, &inquiry->session.program, module,
                 script ? script_host(script) : NULL);
    survey.explainer = (Explainer){&survey.matcher, ir_printer_new(module), &inquiry->cli->arena};
    IR_EACH_FUNCTION (function, module)
        if (is_chosen_function(inquiry, ir_name(function)))
            survey_function(&survey, function);
    keep_closest(&survey);
    ok = !has_failed(&survey);
    ir_printer_free(survey.explainer.printer);
    vec_free(&survey.places);
    matcher_free(&survey.matcher);
    script_free(script);
    editor_free(&survey.editor);
    return ok;
}

static bool check_function(Inquiry *inquiry, IrModule module) {
    Cli *cli = inquiry->cli;
    const char *wanted = cli->options.function;
    if (!wanted)
        return true;
    Suggestion suggestion = {.typed = wanted + (wanted[0] == '@')};
    IR_EACH_FUNCTION (function, module) {
        if (is_chosen_function(inquiry, ir_name(function)))
            return true;
        suggestion_offer(&suggestion, shown(inquiry, ir_name(function).bytes));
    }
    report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
           suggestion_hint(&suggestion, &cli->arena, NULL), "there is no function '%s' in %s",
           suggestion.typed, inquiry->input.name);
    return false;
}

// `steps` counts the steps up to the last that holds the rule.
static bool investigate(Inquiry *inquiry, size_t steps) {
    Session *session = &inquiry->session;
    session->settings.trace = note_firing;
    session->settings.receiver = inquiry;
    IrModule module = module_after(inquiry, steps, false);
    session->settings.trace = NULL;
    bool ok = module && check_function(inquiry, module);
    ir_module_free(module);
    for (size_t i = 0; ok && i < steps; i++) {
        if (!holds_rule(inquiry, &session->plan.items[i].rules))
            continue;
        module = module_after(inquiry, i, true);
        ok = module && survey_module(inquiry, module, &session->plan.items[i].rules);
        ir_module_free(module);
    }
    sort(&inquiry->misses);
    if (inquiry->misses.count > inquiry->most)
        inquiry->misses.count = inquiry->most;
    return ok;
}

static json_t *finding_json(Cli *cli, const char *kind, const Finding *finding) {
    return json_pack("{ss so so so so}", "kind", kind, "rule", json_text(finding->label), "input",
                     json_text(cli->reporter.input), "function", json_text(finding->function),
                     "instruction", json_text(finding->instruction));
}

static json_t *miss_json(Cli *cli, const Finding *miss) {
    const Explanation *explanation = &miss->explanation;
    json_t *json = finding_json(cli, "miss", miss), *values = json_object();
    for (size_t i = 0; i < explanation->values.count; i++)
        json_object_set_new(values, explanation->values.items[i].name,
                            json_text(explanation->values.items[i].value));
    json_object_set_new(json, "cause", json_string(explanation->cause));
    json_object_set_new(json, "message", json_text(explanation->message));
    json_object_set_new(json, "values", values);
    return json_located(json, explanation->span);
}

static void show_json(const Inquiry *inquiry) {
    Cli *cli = inquiry->cli;
    for (size_t i = 0; i < inquiry->firings.count && i < inquiry->most; i++)
        say_json(cli, finding_json(cli, "fires", &inquiry->firings.items[i]));
    for (size_t i = 0; i < inquiry->misses.count; i++)
        say_json(cli, miss_json(cli, &inquiry->misses.items[i]));
    say_json(cli, json_pack("{ss so sI}", "kind", "summary", "rule", json_text(inquiry->name),
                            "fires", (json_int_t)inquiry->firings.count));
}

static void show_note(Cli *cli, Span span, const char *message, const char *hint) {
    Text text = {0};
    diagnostic_format(&(Diagnostic){SEVERITY_NOTE, span_place(span), message, hint},
                      cli->reporter.output_has_color, &text);
    say_slice(cli, text_slice(&text));
    text_free(&text);
}

static void show_place(const Inquiry *inquiry, const char *lead, const Finding *finding) {
    Cli *cli = inquiry->cli;
    say(cli, "%s in @%s: %s", lead, finding->function, styled(cli, BOLD, finding->instruction));
    if (!string_is(finding->label, inquiry->name))
        say(cli, "  (%s)", finding->label);
    say(cli, "\n");
}

static void show_text(const Inquiry *inquiry) {
    Cli *cli = inquiry->cli;
    size_t count = inquiry->firings.count;
    if (count)
        say(cli, "'%s' fires %zu time%s\n", inquiry->name, count, count == 1 ? "" : "s");
    else
        say(cli, "'%s' does not fire%s\n", inquiry->name,
            inquiry->misses.count ? ""
            : cli->options.at     ? ": no instruction fits --at when its step begins"
                                  : ": no instruction has the opcode of its root");
    for (size_t i = 0; i < count && i < inquiry->most; i++)
        show_place(inquiry, styled(cli, GOOD, "fires"), &inquiry->firings.items[i]);
    for (size_t i = 0; i < inquiry->misses.count; i++) {
        const Explanation *explanation = &inquiry->misses.items[i].explanation;
        say(cli, "\n");
        show_place(inquiry, styled(cli, BAD, "misses"), &inquiry->misses.items[i]);
        show_note(cli, explanation->span, explanation->message, NULL);
        for (size_t j = 0; j < explanation->values.count; j++)
            say(cli, "    %s = %s\n", styled(cli, FAINT, explanation->values.items[j].name),
                explanation->values.items[j].value);
    }
}

static void show_unused(const Inquiry *inquiry, const RuleGroup *group) {
    Cli *cli = inquiry->cli;
    if (cli->options.json)
        say_json(cli, json_located(
                          json_pack("{ss so}", "kind", "no-step", "rule", json_text(inquiry->name)),
                          group->span));
    else
        show_note(cli, group->span, arena_printf(&cli->arena, "no step runs '%s'", inquiry->name),
                  "name it in a 'once' or 'repeat' step");
}

static const RuleGroup *find_rule(const Inquiry *inquiry) {
    const Program *program = &inquiry->session.program;
    Suggestion suggestion = {.typed = inquiry->name};
    for (size_t i = 0; i < program->groups.count; i++) {
        if (is_asked(inquiry, program->groups.items[i]))
            return program->groups.items[i];
        suggestion_offer(&suggestion, program->groups.items[i]->name);
    }
    report(program->diagnostics, SEVERITY_ERROR, NO_SPAN,
           suggestion_hint(&suggestion, &inquiry->cli->arena, NULL), "there is no rule '%s'",
           inquiry->name);
    return NULL;
}

static int answer(Inquiry *inquiry, const char *path) {
    Session *session = &inquiry->session;
    session->scripting.print = NULL; // the scripts run several times
    session->scripting.remark = NULL;
    const RuleGroup *group = find_rule(inquiry);
    if (!group || !session_prepare(session) || !input_read(inquiry->cli, path, &inquiry->input))
        return STATUS_ERROR;
    size_t steps = session->plan.count;
    while (steps && !holds_rule(inquiry, &session->plan.items[steps - 1].rules))
        steps--;
    if (!investigate(inquiry, steps))
        return STATUS_ERROR;
    if (!steps) {
        show_unused(inquiry, group);
        return STATUS_SUCCESS;
    }
    (inquiry->cli->options.json ? show_json : show_text)(inquiry);
    return inquiry->firings.count || inquiry->misses.count ? STATUS_SUCCESS : STATUS_NEGATIVE;
}

int command_why(Cli *cli) {
    const Options *options = &cli->options;
    if (!options->rules.count || options->arguments.count != 2) {
        usage_error(cli, options->rules.count ? "expected a rule's name and one input"
                                              : "no rules; name them with -r");
        return STATUS_ERROR;
    }
    Inquiry inquiry = {cli, .name = options->arguments.items[0],
                       .most = options->most ? options->most : DEFAULT_MOST};
    int status = start_session(cli, &inquiry.session, &options->rules)
                     ? answer(&inquiry, options->arguments.items[1])
                     : STATUS_ERROR;
    text_free(&inquiry.input.bytes);
    string_map_free(&inquiry.fired_in);
    string_map_free(&inquiry.fired_at);
    string_map_free(&inquiry.described);
    if (FREES_AT_EXIT)
        session_free(&inquiry.session);
    return status;
}
