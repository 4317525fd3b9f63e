// Where the rule fires is taken from a real run. Its near misses are looked for in the module as it
// is when a step that holds the rule begins.
#include "tools/why.h"

#include "edit/build.h"
#include "tools/find.h"

#include <limits.h>

#define WHOLE_MATCH UINT_MAX // the progress of a form that matches

// The form of the rule that gets furthest at one instruction.
typedef struct Attempt {
    unsigned progress;
    size_t order; // breaks ties
    const Rule *rule;
    unsigned form;
    IrValue root; // only while its module lives
    Finding finding;
} Attempt;
typedef VEC(Attempt) Attempts;

typedef struct Inquiry {
    Session *session;
    const Question *question;
    Arena *arena;
    Findings firings;
    Attempts misses;
    StringMap fired_in;            // a set of function names
    StringMap fired_at, described; // sets of place keys
} Inquiry;

// The search of one module for near misses, among the rules of one step.
typedef struct Survey {
    Inquiry *inquiry;
    const Rules *rules;
    Editor editor;
    Matcher matcher;
    Explainer explainer;
    Attempts attempts;
} Survey;

static bool is_asked(const Inquiry *inquiry, const RuleGroup *group) {
    return string_is(group->name, inquiry->question->rule) ||
           string_is(group->label, inquiry->question->rule);
}

static bool holds_rule(const Inquiry *inquiry, const Rules *rules) {
    for (size_t i = 0; i < rules->count; i++)
        if (is_asked(inquiry, rules->items[i]->group))
            return true;
    return false;
}

// Undoes pin_numbers in text for the user.
static const char *shown(const Inquiry *inquiry, const char *text) {
    return with_plain_numbers(inquiry->arena, slice_of(text));
}

static bool is_chosen_function(const Inquiry *inquiry, Slice name) {
    const char *wanted = inquiry->question->function;
    return !wanted || names_function(wanted, shown(inquiry, name.bytes));
}

// --at gives a name, or the start of a line, since not every instruction has a name.
static bool is_chosen_line(const char *at, const char *line) {
    const char *rest = line + (line[0] == '%' && at[0] != '%');
    return string_starts_with(rest, at) && (!rest[strlen(at)] || strchr(" ,", rest[strlen(at)]));
}

// Identifies an instruction across rewrites: by its name, or by its whole line if it has none.
static Slice place_key(Arena *arena, Slice function, const char *line) {
    bool is_named = line[0] == '%' && (line[1] < '0' || line[1] > '9');
    const char *end = is_named ? strstr(line, " = ") : NULL;
    return slice_of(arena_printf(arena, "%.*s %.*s", SLICE_ARGS(function),
                                 (int)(end ? (size_t)(end - line) : strlen(line)), line));
}

static void note_firing(void *self, const Rewrite *rewrite) {
    Inquiry *inquiry = self;
    Arena *arena = inquiry->arena;
    size_t length = strlen(inquiry->question->rule);
    if (!rewrite->function.bytes || !string_starts_with(rewrite->label, inquiry->question->rule) ||
        (rewrite->label[length] && rewrite->label[length] != '[') ||
        !is_chosen_function(inquiry, rewrite->function))
        return;
    const char *function = arena_printf(arena, "%.*s", SLICE_ARGS(rewrite->function));
    const char *line = arena_strdup(arena, rewrite->before + strspn(rewrite->before, " "));
    string_map_put(&inquiry->fired_in, slice_of(function), inquiry);
    string_map_put(&inquiry->fired_at, place_key(arena, rewrite->function, line), inquiry);
    if (!inquiry->question->at || is_chosen_line(inquiry->question->at, shown(inquiry, line)))
        arena_push(arena, &inquiry->firings,
                   (Finding){.label = rewrite->label,
                             .function = shown(inquiry, function),
                             .instruction = shown(inquiry, line)});
}

// The input after the first `count` steps; NULL after an error.
static IrModule module_after(Inquiry *inquiry, size_t count) {
    Session *session = inquiry->session;
    const Original *input = &inquiry->question->input;
    IrModule module = input->copy(input->self);
    if (module)
        pin_numbers(module);
    size_t planned = session->plan.count;
    session->plan.count = count;
    bool ok = module && (!count || session_run(session, module, false));
    session->plan.count = planned;
    if (module && !ok)
        input->free_copy(module);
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

static Attempt closest_form(Survey *survey, IrValue root) {
    Attempt best = {.order = survey->attempts.count, .root = root};
    for (size_t i = 0; i < survey->rules->count; i++) {
        const Rule *rule = survey->rules->items[i];
        if (!is_asked(survey->inquiry, rule->group))
            continue;
        for (unsigned form = 0; form < rule_form_count(rule) && !has_failed(survey); form++) {
            unsigned progress = match_form(&survey->matcher, rule, form, root)
                                    ? WHOLE_MATCH
                                    : survey->matcher.progress;
            if (!best.rule || progress > best.progress)
                best = (Attempt){progress, best.order, rule, form, .root = root};
        }
    }
    return best;
}

static void survey_function(Survey *survey, IrValue function) {
    const char *at = survey->inquiry->question->at;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INSTRUCTION (root, block) {
            if (at && !is_chosen_line(at, shown(survey->inquiry,
                                                explain_instruction(&survey->explainer, root))))
                continue;
            Attempt attempt = closest_form(survey, root);
            if (attempt.rule && (attempt.progress || at))
                vec_push(&survey->attempts, attempt);
        }
    }
}

// Why a rule that matches does not fire. The cause is NULL if it may well have fired.
static Explanation explain_match(Survey *survey, const Attempt *attempt) {
    Arena *arena = survey->explainer.arena;
    Span span = attempt->rule->group->span;
    Captures captures = explain_captures(&survey->explainer);
    Outcome outcome = build_rehearse(&survey->editor, &survey->matcher.environment);
    const char *refusal = arena_printf(
        arena, "it matches, but the result is refused: %s",
        outcome.problem ? outcome.problem : "a constant in it is undefined or does not fit");
    const Rule *winner = winner_at(survey, attempt->root);
    if (winner && !is_asked(survey->inquiry, winner->group))
        return (Explanation){
            "earlier-rule",
            arena_printf(arena, "it matches, but the earlier rule '%s' wins", winner->group->label),
            winner->group->span, captures};
    if (!winner)
        return (Explanation){"refused", refusal, outcome.span.source ? outcome.span : span,
                             captures};
    if (string_map_get(&survey->inquiry->fired_in, slice_of(attempt->finding.function)) &&
        !ir_name(attempt->root).length)
        return (Explanation){0}; // numbers shift, so this cannot be told from a firing
    return (Explanation){"changed-first",
                         "it matches when the step begins, but another rewrite changes this place "
                         "first; 'llrw run --trace' shows which",
                         span, captures};
}

// False if there is nothing new to say of this place.
static bool describe(Survey *survey, Attempt *attempt) {
    Inquiry *inquiry = survey->inquiry;
    Arena *arena = survey->explainer.arena;
    Slice function = ir_name(ir_function_of(attempt->root));
    attempt->finding.label = attempt->rule->group->label;
    attempt->finding.function = arena_printf(arena, "%.*s", SLICE_ARGS(function));
    attempt->finding.instruction = explain_instruction(&survey->explainer, attempt->root);
    Slice key = place_key(arena, function, attempt->finding.instruction);
    if (string_map_get(&inquiry->fired_at, key))
        return false;
    bool matches = match_form(&survey->matcher, attempt->rule, attempt->form, attempt->root);
    if (has_failed(survey))
        return false;
    attempt->finding.explanation =
        matches ? explain_match(survey, attempt) : explain_miss(&survey->explainer);
    if (!attempt->finding.explanation.cause)
        return false;
    key = slice_of(arena_printf(arena, "%s %s", key.bytes, attempt->finding.explanation.message));
    bool is_new = !string_map_get(&inquiry->described, key);
    string_map_put(&inquiry->described, key, inquiry);
    return is_new;
}

static int closest_first(const void *left, const void *right) {
    const Attempt *a = left, *b = right;
    if (a->progress != b->progress)
        return a->progress > b->progress ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void sort(Attempts *attempts) {
    if (attempts->count)
        qsort(attempts->items, attempts->count, sizeof(Attempt), closest_first);
}

// Printing is slow, so only the places that may be shown are put into words.
static void keep_closest(Survey *survey) {
    Inquiry *inquiry = survey->inquiry;
    sort(&survey->attempts);
    for (size_t i = 0, kept = 0; i < survey->attempts.count && kept < inquiry->question->most;
         i++) {
        Attempt *attempt = &survey->attempts.items[i];
        if (has_failed(survey) || !describe(survey, attempt))
            continue;
        attempt->order = inquiry->misses.count;
        attempt->finding.function = shown(inquiry, attempt->finding.function);
        attempt->finding.instruction = shown(inquiry, attempt->finding.instruction);
        Explanation *explanation = &attempt->finding.explanation;
        explanation->message = shown(inquiry, explanation->message);
        for (size_t j = 0; j < explanation->values.count; j++)
            explanation->values.items[j].value = shown(inquiry, explanation->values.items[j].value);
        arena_push(inquiry->arena, &inquiry->misses, *attempt);
        kept++;
    }
}

static bool survey_module(Inquiry *inquiry, IrModule module, const Rules *rules) {
    Survey survey = {inquiry, rules};
    if (!session_begin_module(inquiry->session, module, &survey.editor, &survey.matcher))
        return false;
    survey.matcher.explains = true;
    survey.explainer = (Explainer){&survey.matcher, editor_printer(&survey.editor), inquiry->arena};
    ir_printer_number_all_calls(survey.explainer.printer);
    IR_EACH_FUNCTION (function, module)
        if (is_chosen_function(inquiry, ir_name(function)))
            survey_function(&survey, function);
    keep_closest(&survey);
    bool ok = !has_failed(&survey);
    vec_free(&survey.attempts);
    session_end_module(inquiry->session, &survey.editor, &survey.matcher);
    return ok;
}

static bool check_function(Inquiry *inquiry, IrModule module) {
    const char *wanted = inquiry->question->function;
    if (!wanted)
        return true;
    Suggestion suggestion = {.typed = wanted + (wanted[0] == '@')};
    IR_EACH_FUNCTION (function, module) {
        if (is_chosen_function(inquiry, ir_name(function)))
            return true;
        suggestion_offer(&suggestion, shown(inquiry, ir_name(function).bytes));
    }
    report(inquiry->session->diagnostics, SEVERITY_ERROR, NO_SPAN,
           suggestion_hint(&suggestion, inquiry->arena, NULL), "there is no function '%s' in %s",
           suggestion.typed, inquiry->question->input.name);
    return false;
}

// `steps` counts the steps up to the last that holds the rule.
static bool investigate(Inquiry *inquiry, size_t steps) {
    Session *session = inquiry->session;
    session->settings.trace = note_firing;
    session->settings.traces_warnings = true;
    session->settings.receiver = inquiry;
    IrModule module = module_after(inquiry, steps);
    session->settings.trace = NULL;
    if (!module)
        return false;
    bool ok = check_function(inquiry, module);
    inquiry->question->input.free_copy(module);
    for (size_t i = 0; ok && i < steps; i++) {
        if (!holds_rule(inquiry, &session->plan.items[i].rules))
            continue;
        module = module_after(inquiry, i);
        if (!module)
            return false;
        ok = survey_module(inquiry, module, &session->plan.items[i].rules);
        inquiry->question->input.free_copy(module);
    }
    return ok;
}

static const RuleGroup *find_rule(const Inquiry *inquiry) {
    const Program *program = &inquiry->session->program;
    Suggestion suggestion = {.typed = inquiry->question->rule};
    for (size_t i = 0; i < program->groups.count; i++) {
        if (is_asked(inquiry, program->groups.items[i]))
            return program->groups.items[i];
        suggestion_offer(&suggestion, program->groups.items[i]->name);
    }
    report(program->diagnostics, SEVERITY_ERROR, NO_SPAN,
           suggestion_hint(&suggestion, inquiry->arena, NULL), "there is no rule '%s'",
           inquiry->question->rule);
    return NULL;
}

bool explain_rule(Session *session, const Question *question, Arena *arena, Answer *answer) {
    Inquiry inquiry = {session, question, arena};
    silence_session(session);
    *answer = (Answer){.rule = find_rule(&inquiry)};
    if (!answer->rule || !session_prepare(session))
        return false;
    size_t steps = session->plan.count;
    while (steps && !holds_rule(&inquiry, &session->plan.items[steps - 1].rules))
        steps--;
    bool ok = investigate(&inquiry, steps);
    answer->is_in_a_step = steps > 0;
    answer->firings = inquiry.firings;
    sort(&inquiry.misses);
    for (size_t i = 0; i < inquiry.misses.count && i < question->most; i++)
        arena_push(arena, &answer->misses, inquiry.misses.items[i].finding);
    string_map_free(&inquiry.fired_in);
    string_map_free(&inquiry.fired_at);
    string_map_free(&inquiry.described);
    return ok;
}
