// After a save: runs the document's tests, and proves its own rules.
#include "lsp/findings.h"
#include "tools/proofs.h"
#include "tools/test.h"

enum { MOST_DIFF_BYTES = 4000 };

static void tell_at(Query *query, Span span, Severity severity, const char *message,
                    json_t *related) {
    query->tell(diagnostic_report(uri_for(query, span.source->path),
                                  range_of(&query->locator, span), severity, message, related));
}

static void warn_of_failed_test(Query *query, Span span, const Test *test, const char *message) {
    tell_at(query, span, SEVERITY_WARNING, message,
            json_pack("[o]", related_place(location_of(query, test->span), "the test")));
}

// `fired` holds each rule's count from before the test.
static void tell_test(Query *query, const Test *test, TestStatus status, Text *diff,
                      uint64_t *fired) {
    const Session *session = &query->session;
    text_trim_end(diff);
    const char *failure =
        status == TEST_PASSED ? NULL
        : status == TEST_ERROR
            ? arena_printf(query->arena, "the test '%s' ends in an error", test->name)
            : arena_printf(query->arena, "the test '%s' fails\n%.*s", test->name, MOST_DIFF_BYTES,
                           text_string(diff));
    json_t *rules = json_object();
    for (size_t i = 0; i < session->program.groups.count; i++) {
        const RuleGroup *group = session->program.groups.items[i];
        if (session->settings.stats[i].fired > fired[i] && group->file == query->file &&
            !json_object_get(rules, group->name)) {
            json_object_set_new(rules, group->name, json_true());
            if (failure)
                warn_of_failed_test(query, group->span, test, failure);
        }
        fired[i] = session->settings.stats[i].fired;
    }
    bool is_here = test->span.source == query->file->source;
    if (failure && !is_here && !json_object_size(rules))
        warn_of_failed_test(query, span_of_file(query->file->source), test, failure);
    if (failure)
        tell_at(query, test->span, SEVERITY_ERROR, failure, NULL);
    query->tell(json_pack("{so sb sb so}", "test", json_text(test->name), "is_here", is_here,
                          "passed", !failure, "fires", rules));
}

static void run_tests(Query *query) {
    Session *session = &query->session;
    Tester tester = {query->server->host.parse, query->server->host.self};
    Suite suite;
    bool can_run = suite_begin(&tester, session, &suite);
    tell_files_read(query, suite_files(&suite));
    uint64_t *fired = ARENA_ARRAY(query->arena, uint64_t, session->program.groups.count + 1);
    for (size_t i = 0; can_run && i < suite.cases.count; i++) {
        Text diff = {0};
        TestStatus status = suite_run(&tester, &suite, &suite.cases.items[i], &diff, NULL);
        tell_findings(query, SEVERITY_ERROR);
        tell_test(query, suite.cases.items[i].test, status, &diff, fired);
        text_free(&diff);
    }
    tell_findings(query, SEVERITY_ERROR);
    if (can_run)
        query->tell(json_pack("{sb}", "tests_ran", true));
    tester_free(&tester);
    session->scripting = suite.defaults;
    session->selected.items[0] = query->file;
}

static void tell_proof(Query *query, const RuleGroup *group, const Proof *proof) {
    const char *verdict =
        arena_printf(query->arena, "%s: %s%s", group->label, proof_status_name(proof->status),
                     proof_details(proof, query->arena));
    if (proof->status == PROOF_REFUTED)
        tell_at(query, group->span, SEVERITY_ERROR, verdict, NULL);
    if (proof->never_matches)
        tell_at(query, group->span, SEVERITY_WARNING, proof_never_matches(group, query->arena),
                NULL);
    query->tell(json_pack("{ss so}", "rule", group->name, "verdict", json_text(verdict)));
}

static void run_proofs(Query *query) {
    Session *session = &query->session;
    ProofSettings settings = {.milliseconds = DEFAULT_PROOF_MILLISECONDS};
    ProofTasks tasks;
    session->scripting.only_checking = true;
    if (!query->file->has_own_rules || !session_prepare(session) ||
        !plan_proofs(session, &settings, &tasks))
        return;
    Prover prover = {&settings};
    for (size_t i = 0; i < tasks.count; i++) {
        const RuleGroup *group = tasks.items[i].items[0]->group;
        if (group->file != query->file)
            continue;
        Arena arena = {0};
        Proof proof = prove_rules(&prover, tasks.items[i].items, tasks.items[i].count, &arena);
        const char *hint = proof.status == PROOF_FAILED ? proof_failure_hint(&proof) : NULL;
        if (proof.status == PROOF_FAILED)
            query->tell(json_pack("{so}", "notice",
                                  json_text(arena_printf(&arena, "rules are not proved: %s",
                                                         hint ? hint : proof.reason))));
        else
            tell_proof(query, group, &proof);
        arena_free(&arena);
        if (proof.status == PROOF_FAILED)
            break;
    }
    prover_free(&prover);
}

// A file that does not load is left to the check, which reports its errors.
void run_trial(Query *query) {
    if (query->has_errors || !query->file->syntax)
        return;
    query->findings.count = 0;
    run_tests(query);
    run_proofs(query);
}

static const char *not_yet(const Query *query) {
    if (query->document->tasks[TASK_TRIAL].running || query->document->tasks[TASK_TRIAL].is_due)
        return "Tests and proofs are running.";
    return "Save the file, without errors, to run its tests and proofs.";
}

void describe_trial(const Query *query, const char *rule, Text *out) {
    const json_t *reports = query->document->tasks[TASK_TRIAL].reports;
    Text verdicts = {0}, tests[2] = {{0}};
    bool tests_ran = false;
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        if (string_is(string_member(report, "rule"), rule) || member(report, "notice"))
            text_printf(&verdicts, "%s%s\n", string_member(report, "verdict"),
                        string_member(report, "notice"));
        if (json_object_get(member(report, "fires"), rule))
            text_add_listed(&tests[json_is_true(member(report, "passed"))],
                            arena_printf(query->arena, "`%s`", string_member(report, "test")));
        tests_ran |= member(report, "tests_ran") != NULL;
    }
    if (verdicts.length)
        text_printf(out, "```\n%s```\n\n", verdicts.bytes);
    for (size_t passed = 0; passed < COUNT_OF(tests); passed++)
        if (tests[passed].length)
            text_printf(out, "Tests that fire it and %s: %s\n\n", passed ? "pass" : "**fail**",
                        tests[passed].bytes);
    if (tests_ran && !tests[false].length && !tests[true].length)
        text_add(out, "No test fires it.\n\n");
    if (!verdicts.length)
        text_add(out, not_yet(query));
    text_free(&verdicts);
    text_free(&tests[false]);
    text_free(&tests[true]);
}

void describe_test(const Query *query, const char *test, Text *out) {
    const json_t *reports = query->document->tasks[TASK_TRIAL].reports;
    const char *state = not_yet(query);
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        if (json_is_true(member(report, "is_here")) &&
            string_is(string_member(report, "test"), test))
            state = json_is_true(member(report, "passed")) ? "It passes." : "It **fails**.";
    }
    text_add(out, state);
}
