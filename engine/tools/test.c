#include "tools/test.h"

#include "tools/compare.h"

#define RULES_SUFFIX ".llrw"
#define TEST_INFIX ".test"

bool is_test_sibling(const char *name) {
    return string_ends_with(name, TEST_INFIX);
}

// The path with the suffix `from` changed to `to`; NULL if it lacks that suffix.
static const char *path_beside(Arena *arena, const char *path, const char *from, const char *to) {
    if (!string_ends_with(path, from))
        return NULL;
    return arena_printf(arena, "%.*s%s", (int)(strlen(path) - strlen(from)), path, to);
}

// The same, if that file exists.
static const char *file_beside(Arena *arena, const char *path, const char *from, const char *to) {
    const char *other = path_beside(arena, path, from, to);
    return other && path_is_file(other) ? other : NULL;
}

const char *file_tested_by(Arena *arena, const char *path) {
    return file_beside(arena, path, TEST_INFIX RULES_SUFFIX, RULES_SUFFIX);
}

static bool runs_nothing(const RuleFile *file) {
    for (size_t i = 0; i < file->steps.count; i++)
        if (file->steps.items[i]->rules.count || file->steps.items[i]->label)
            return false;
    return !file->rules.count;
}

static bool is_under_test(const Suite *suite, const RuleFile *file) {
    for (size_t i = 0; i < suite->files.count; i++)
        if (suite->files.items[i] == file)
            return true;
    return false;
}

static void add_cases(Suite *suite, const RuleFile *tests, const RuleFile *rules) {
    for (size_t i = 0; i < tests->tests.count; i++)
        arena_push(&suite->session->arena, &suite->cases,
                   (TestCase){&tests->tests.items[i], rules});
}

// `llrw test *.llrw` names both files of a pair, whose tests should still run once.
static bool is_first_visit(Tester *tester, const char *sibling) {
    Slice identity = slice_of(path_identity(&tester->arena, sibling));
    bool is_first = !string_map_get(&tester->siblings_seen, identity);
    string_map_put(&tester->siblings_seen, identity, tester);
    return is_first;
}

static void gather(Tester *tester, Suite *suite, const RuleFile *file) {
    Session *session = suite->session;
    if (!file || is_under_test(suite, file))
        return;
    arena_push(&session->arena, &suite->files, file);
    // A file that only gathers others stands for their tests too.
    for (size_t i = 0; !file->has_own_rules && i < file->imports.count; i++)
        gather(tester, suite, file->imports.items[i]);
    const char *path =
        file_beside(&session->arena, file->source->path, RULES_SUFFIX, TEST_INFIX RULES_SUFFIX);
    const RuleFile *sibling = path ? program_load(&session->program, path) : NULL;
    // One with rules or steps of its own is an ordinary rule file.
    bool is_paired = sibling && runs_nothing(sibling);
    suite->has_tests |= file->tests.count || (is_paired && sibling->tests.count);
    if (is_paired && !is_first_visit(tester, path))
        return;
    add_cases(suite, file, file);
    if (is_paired)
        add_cases(suite, sibling, file);
}

bool suite_begin(Tester *tester, Session *session, Suite *suite) {
    size_t errors = session->diagnostics->errors;
    session->settings.verify_each = true;
    session->settings.only = (Strings){0};   // it picks tests, each of which runs all the rules
    session->settings.mutes_warnings = true; // a checker's tests hold what it warns of on purpose
    session->scripting.remark = NULL;
    *suite = (Suite){.session = session, .defaults = session->scripting};
    const RuleFile *file = session->selected.items[0];
    const char *tested =
        runs_nothing(file) ? file_tested_by(&session->arena, file->source->path) : NULL;
    gather(tester, suite, tested ? program_load(&session->program, tested) : file);
    session->settings.stats =
        ARENA_ARRAY(&session->arena, RuleStats, session->program.groups.count);
    return session->diagnostics->errors == errors;
}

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

static bool prepare_for(Suite *suite, const TestCase *test_case) {
    Session *session = suite->session;
    const Test *test = test_case->test;
    ScriptSettings *scripting = &session->scripting;
    *scripting = suite->defaults;
    if (test->platform) {
        scripting->platform = test->platform;
        scripting->platform_beside = path_directory(&session->arena, test->span.source->path);
    }
    for (size_t i = 0; i < test->settings.count; i++)
        arena_push(&session->arena, &scripting->options, test->settings.items[i]);
    session->selected.items[0] = test_case->rules;
    return session_prepare(session);
}

static void add_result(const Tester *tester, const Test *test, const Comparable *got,
                       Text *result) {
    IrModule input = tester->parse(tester->self, test->input);
    if (!input)
        return;
    Comparable before = comparable_of(input, "input");
    bool is_same = slice_equal(text_slice(&before.without_names), text_slice(&got->without_names));
    text_add(result, is_same ? "unchanged\n" : text_string(&got->with_names));
    comparable_free(&before);
    ir_module_free(input);
}

TestStatus suite_run(const Tester *tester, Suite *suite, const TestCase *test_case, Text *diff,
                     Text *result) {
    const Test *test = test_case->test;
    diagnostics_forget(suite->session->diagnostics);
    Span expected_text = says_unchanged(test->expected) ? test->input : test->expected;
    IrModule actual = tester->parse(tester->self, test->input);
    IrModule expected = actual ? tester->parse(tester->self, expected_text) : NULL;
    TestStatus status = TEST_ERROR;
    if (expected && prepare_for(suite, test_case) && session_run(suite->session, actual, false)) {
        Comparable wanted = comparable_of(expected, "expected"),
                   got = comparable_of(actual, "actual");
        size_t length = diff->length;
        compare_modules(&wanted, &got, tester->color, diff);
        status = diff->length == length ? TEST_PASSED : TEST_FAILED;
        if (result && status == TEST_FAILED)
            add_result(tester, test, &got, result);
        comparable_free(&wanted);
        comparable_free(&got);
    }
    ir_module_free(actual);
    ir_module_free(expected);
    return status;
}

Strings suite_files(const Suite *suite) {
    Arena *arena = &suite->session->arena;
    Strings paths = session_files(suite->session);
    for (size_t i = 0; i < suite->files.count; i++) {
        const char *sibling = path_beside(arena, suite->files.items[i]->source->path, RULES_SUFFIX,
                                          TEST_INFIX RULES_SUFFIX);
        if (sibling && !strings_contain(&paths, sibling))
            arena_push(arena, &paths, sibling);
    }
    return paths;
}

static RuleCoverage *coverage_of(Tester *tester, const RuleGroup *group) {
    Arena *arena = &tester->arena;
    Span span = group->span;
    Slice key = slice_of(arena_printf(arena, "%s:%u:%s", path_identity(arena, span.source->path),
                                      span.begin, group->label));
    RuleCoverage *rule = string_map_get(&tester->rules_by_place, key);
    if (rule)
        return rule;
    Place place = span_place(span);
    rule = ARENA_NEW(arena, RuleCoverage);
    *rule = (RuleCoverage){arena_strdup(arena, group->label),
                           {arena_strdup(arena, place.file), place.line, place.column}};
    string_map_put(&tester->rules_by_place, key, rule);
    arena_push(arena, &tester->rules, rule);
    return rule;
}

void suite_end(Tester *tester, const Suite *suite) {
    const Session *session = suite->session;
    for (size_t i = 0; i < session->program.groups.count; i++) {
        const RuleGroup *group = session->program.groups.items[i];
        RuleCoverage *rule = coverage_of(tester, group);
        rule->fired |= session->settings.stats[group->index].fired > 0;
        rule->is_under_test |= is_under_test(suite, group->file);
    }
}

void tester_free(Tester *tester) {
    string_map_free(&tester->rules_by_place);
    string_map_free(&tester->siblings_seen);
    arena_free(&tester->arena);
}
