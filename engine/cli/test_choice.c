#include "cli/test_choice.h"

#include "cli/test_trial.h"

static bool names_test(const ChosenName *name, const Test *test) {
    return glob_matches(slice_of(name->suggestion.typed), slice_of(test->name));
}

// One member of a family goes by its label, such as `unit[mul, 1]`.
static bool names_rule(const ChosenName *name, const RuleGroup *group) {
    return glob_matches(slice_of(name->suggestion.typed), slice_of(group->name)) ||
           string_is(name->suggestion.typed, group->label);
}

Choice choice_begin(Cli *cli) {
    Choice choice = {cli};
    const Strings *only = &cli->options.setup.only;
    for (size_t i = 0; i < only->count; i++)
        arena_push(&cli->arena, &choice.names, (ChosenName){{.typed = only->items[i]}});
    return choice;
}

void choice_offer(Choice *choice, const Suite *suite) {
    const Program *program = &suite->session->program;
    for (size_t i = 0; i < choice->names.count; i++) {
        ChosenName *name = &choice->names.items[i];
        for (size_t j = 0; j < suite->cases.count; j++) {
            name->is_test |= names_test(name, suite->cases.items[j].test);
            suggestion_offer(&name->suggestion, suite->cases.items[j].test->name);
        }
        for (size_t j = 0; j < program->groups.count; j++) {
            name->is_rule |= names_rule(name, program->groups.items[j]);
            suggestion_offer(&name->suggestion, program->groups.items[j]->name);
        }
    }
}

bool choice_check_names(const Choice *choice) {
    Cli *cli = choice->cli;
    bool ok = true;
    for (size_t i = 0; i < choice->names.count; i++) {
        const ChosenName *name = &choice->names.items[i];
        if (name->is_test || name->is_rule)
            continue;
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
               suggestion_hint(&name->suggestion, &cli->arena, NULL),
               "there is no test or rule '%s'", name->suggestion.typed);
        ok = false;
    }
    return ok;
}

// Whether the suite has a rule that the name stands for, and if `must_fire`, one that has fired.
static bool has_rule(const Suite *suite, const ChosenName *name, bool must_fire) {
    const Session *session = suite->session;
    for (size_t i = 0; !name->is_test && i < session->program.groups.count; i++) {
        const RuleGroup *group = session->program.groups.items[i];
        if ((!must_fire || session->settings.stats[group->index].fired) && names_rule(name, group))
            return true;
    }
    return false;
}

bool choice_picks(Choice *choice, const Tester *tester, Suite *suite, const TestCase *test_case) {
    bool is_picked = !choice->names.count, may_fire = false;
    for (size_t i = 0; i < choice->names.count; i++) {
        is_picked |= names_test(&choice->names.items[i], test_case->test);
        may_fire |= has_rule(suite, &choice->names.items[i], false);
    }
    if (!may_fire)
        return is_picked;
    const Session *session = suite->session;
    memset(session->settings.stats, 0, session->program.groups.count * sizeof(RuleStats));
    // A test that ends in an error might have fired the rule, so it is not hidden.
    is_picked |= try_test(choice->cli, tester, suite, test_case) == TEST_ERROR;
    for (size_t i = 0; i < choice->names.count; i++)
        if (has_rule(suite, &choice->names.items[i], true))
            is_picked = choice->names.items[i].has_fired = true;
    return is_picked;
}

bool choice_check_rules(const Choice *choice) {
    bool ok = true;
    for (size_t i = 0; i < choice->names.count; i++) {
        const ChosenName *name = &choice->names.items[i];
        if (name->is_test || name->has_fired)
            continue;
        report(&choice->cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
               "if a test should fire it, pick that test by its own name",
               "'%s' picks nothing: it names a rule that none of the tests fires",
               name->suggestion.typed);
        ok = false;
    }
    return ok;
}
