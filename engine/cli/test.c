// llrw test
#include "cli/input.h"
#include "tools/compare.h"

// A rule's coverage. It outlives its session, since another file's tests may fire it.
typedef struct Covered {
    const char *label;
    Place place;
    bool fired, is_tested;
} Covered;

typedef struct Tester {
    Cli *cli;
    VEC(Covered *) rules;
    StringMap rules_by_place;
    size_t passed, failed;
    bool has_error;
} Tester;

static bool says_unchanged(Span expected) {
    const char *at = span_text(expected).bytes, *end = at + span_text(expected).length;
    size_t words = 0;
    for (; at < end; at++) {
        if (*at == ';') {
            at += strcspn(at, "\n");
        } else if (string_starts_with(at, "unchanged")) {
            at += strlen("unchanged") - 1;
            words++;
        } else if (!strchr(" \t\n", *at)) {
            return false;
        }
    }
    return words == 1;
}

static bool prepare_for(Cli *cli, Session *session, const RuleFile *file, const Test *test) {
    ScriptSettings *scripting = &session->scripting;
    scripting->platform = test->platform ? test->platform : cli->options.setup.platform;
    scripting->platform_beside =
        test->platform ? path_directory(&session->arena, file->source->path) : NULL;
    scripting->options.count = 0;
    for (size_t i = 0; i < cli->options.setup.defines.count; i++)
        session_define(session, cli->options.setup.defines.items[i]);
    for (size_t i = 0; i < test->settings.count; i++)
        arena_push(&session->arena, &scripting->options, test->settings.items[i]);
    session->selected.items[0] = file;
    return session_prepare(session);
}

static void run_test(Tester *tester, Session *session, const RuleFile *file, const Test *test) {
    Cli *cli = tester->cli;
    diagnostics_forget(&cli->diagnostics);
    IrModule actual = parse_embedded_module(cli, test->input);
    IrModule expected =
        actual ? parse_embedded_module(cli, says_unchanged(test->expected) ? test->input
                                                                           : test->expected)
               : NULL;
    bool started = expected && prepare_for(cli, session, file, test);
    bool ran = started && session_run(session, actual, false);
    Text diff = {0};
    if (ran) {
        Comparable wanted = comparable_of(expected, "expected"),
                   got = comparable_of(actual, "actual");
        compare_modules(&wanted, &got, cli->reporter.output_has_color, &diff);
        comparable_free(&wanted);
        comparable_free(&got);
    }
    bool passed = ran && !diff.length;
    ++*(passed ? &tester->passed : &tester->failed);
    tester->has_error |= !ran;
    if (cli->options.json)
        say_json(cli, json_located(json_pack("{ss so ss so}", "kind", "test", "name",
                                             json_text(test->name), "status",
                                             passed ? "passed"
                                             : ran  ? "failed"
                                                    : "error",
                                             "diff", json_text(diff.bytes)),
                                   test->span));
    else if (!passed)
        say(cli, "%s: %s %s\n%s", span_location(&cli->arena, test->span),
            styled(cli, BAD, ran ? "FAILED" : "ERROR in"), test->name, text_string(&diff));
    text_free(&diff);
    ir_module_free(actual);
    ir_module_free(expected);
}

// A file that only gathers others stands for their tests too.
static void run_tests(Tester *tester, Session *session, const RuleFile *file, PointerMap *seen) {
    if (!map_add(seen, file))
        return;
    for (size_t i = 0; !file->has_own_rules && i < file->imports.count; i++)
        run_tests(tester, session, file->imports.items[i], seen);
    for (size_t i = 0; i < file->tests.count; i++)
        run_test(tester, session, file, &file->tests.items[i]);
}

static Covered *coverage_of(Tester *tester, const RuleGroup *group) {
    Arena *arena = &tester->cli->arena;
    Span span = group->span;
    Slice key =
        slice_of(arena_printf(arena, "%s:%u:%s", span.source->path, span.begin, group->label));
    Covered *rule = string_map_get(&tester->rules_by_place, key);
    if (rule)
        return rule;
    Place place = span_place(span);
    rule = ARENA_NEW(arena, Covered);
    *rule = (Covered){arena_strdup(arena, group->label),
                      {arena_strdup(arena, place.file), place.line, place.column}};
    string_map_put(&tester->rules_by_place, key, rule);
    arena_push(arena, &tester->rules, rule);
    return rule;
}

static void note_coverage(Tester *tester, const Session *session, size_t count,
                          const PointerMap *tested) {
    for (size_t i = 0; i < count; i++) {
        const RuleGroup *group = session->program.groups.items[i];
        Covered *rule = coverage_of(tester, group);
        rule->fired |= session->settings.stats[group->index].fired > 0;
        rule->is_tested |= map_get(tested, group->file) != NULL;
    }
}

static void list_unfired(const Tester *tester) {
    Cli *cli = tester->cli;
    for (size_t i = 0; i < tester->rules.count; i++) {
        const Covered *rule = tester->rules.items[i];
        Place place = rule->place;
        if (rule->fired || !rule->is_tested)
            continue;
        if (cli->options.json)
            say_json(cli, json_pack("{ss so so si si}", "kind", "unfired", "rule",
                                    json_text(rule->label), "file", json_text(place.file), "line",
                                    (int)place.line, "column", (int)place.column));
        else
            say(cli, "%s:%u: %s %s\n", place.file, place.line,
                styled(cli, WARNING, "no test fires"), rule->label);
    }
}

static void test_file(Tester *tester, const char *name) {
    Session session;
    PointerMap seen = {0};
    if (start_session(tester->cli, &session, &(Strings){&name, 1, 1})) {
        session.settings.verify_each = true;
        session.scripting.remark = NULL;
        size_t count = session.program.groups.count;
        session.settings.stats = ARENA_ARRAY(&session.arena, RuleStats, count);
        run_tests(tester, &session, session.selected.items[0], &seen);
        note_coverage(tester, &session, count, &seen);
    } else {
        tester->has_error = true;
    }
    map_free(&seen);
    session_free(&session);
}

int command_test(Cli *cli) {
    const Strings *files = &cli->options.arguments;
    if (!files->count)
        return usage_error(cli, "no rules to test"), STATUS_ERROR;
    Tester tester = {.cli = cli};
    for (size_t i = 0; i < files->count; i++)
        test_file(&tester, files->items[i]);
    if (!tester.has_error) // a test that could not run says nothing of its rules
        list_unfired(&tester);
    string_map_free(&tester.rules_by_place);
    if (cli->options.json)
        say_json(cli, json_pack("{ss sI sI}", "kind", "summary", "passed",
                                (json_int_t)tester.passed, "failed", (json_int_t)tester.failed));
    else if (tester.passed || tester.failed || !tester.has_error)
        say(cli, "%s\n",
            styled(
                cli, tester.failed ? BAD : GOOD,
                arena_printf(&cli->arena, "%zu passed, %zu failed", tester.passed, tester.failed)));
    return tester.has_error ? STATUS_ERROR : tester.failed ? STATUS_NEGATIVE : STATUS_SUCCESS;
}
