// The steps of a run in order, and verification between them.
#include "rewrite/run.h"

#include "edit/globals.h"
#include "edit/link.h"
#include "edit/passes.h"
#include "support/clock.h"

void run_count(Run *run, Rewrite rewrite) {
    rewrite.number = ++run->session->rewrites;
    run->out_of_fuel = rewrite.number >= run->settings->fuel;
    if (run->settings->trace)
        run->settings->trace(run->settings->receiver, &rewrite);
}

enum { MOST_FUNCTIONS_WITH_DEBUG_INFO = 8, LONGEST_COMPLAINT = 2000 };

// A complaint has a line that says what is wrong, in words, and then lines of IR.
static bool has_new_problem(const char *complaints, const char *known) {
    for (const char *line = complaints; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        bool is_ir =
            strchr(" !%@", *line) || memchr(line, '@', length) || memchr(line, '%', length);
        if (!is_ir && !memmem(known, strlen(known), line, length))
            return true;
        line += length;
    }
    return false;
}

// Verifying a function walks all the debug info that it reaches, which can be that of the module.
static bool changes_are_valid(Run *run, Text *problem) {
    Editor *editor = &run->editor;
    const char *known = run->settings->known_problems;
    const IrValues *changed = editor_changed_functions(editor);
    bool is_valid = true;
    if (editor->module_is_unverified || (changed->count > MOST_FUNCTIONS_WITH_DEBUG_INFO &&
                                         ir_module_has_debug_info(editor->module)))
        is_valid = ir_verify_module(editor->module, problem);
    else
        for (size_t i = 0; (is_valid || known) && i < changed->count; i++)
            is_valid &= ir_verify_function(changed->items[i], problem);
    return is_valid || (known && !has_new_problem(text_string(problem), known));
}

static void blame(Run *run, const Step *script, Text *problem) {
    Diagnostics *diagnostics = run->session->diagnostics;
    if (problem->length > LONGEST_COMPLAINT)
        text_truncate(problem, LONGEST_COMPLAINT);
    text_trim_end(problem);
    Slice input = ir_module_name(run->editor.module);
    if (script) {
        report_error(diagnostics, script->span, "%s '%s' leaves invalid IR in %.*s: %s",
                     script->pipeline ? "the pipeline" : "the script",
                     script->pipeline ? script->pipeline : script->label, SLICE_ARGS(input),
                     text_string(problem));
        return;
    }
    run->session->blame_is_unsure = run->can_retry && run->suspects.count > 1;
    Text names = {0};
    for (size_t i = 0; i < run->suspects.count; i++)
        text_printf(&names, "%s'%s'", i ? " or " : "", run->suspects.items[i]->label);
    if (!run->session->blame_is_unsure)
        report_error(diagnostics, run->suspects.count ? run->suspects.items[0]->span : NO_SPAN,
                     "rule %s leaves invalid IR in %.*s: %s", text_string(&names),
                     SLICE_ARGS(input), text_string(problem));
    text_free(&names);
}

bool run_verify(Run *run, const Step *script) {
    Text problem = {0};
    // Even with --no-verify, what a script broke must not reach the next step.
    bool is_wanted =
        !run->settings->no_verify || (script && script != vec_last(&run->session->plan).step);
    uint64_t start = nanoseconds();
    if (is_wanted && !changes_are_valid(run, &problem)) {
        blame(run, script, &problem);
        run->failed = true;
    }
    run->session->nanoseconds_verifying += nanoseconds() - start;
    text_free(&problem);
    editor_verified(&run->editor);
    while (run->suspects.count)
        run->is_suspect[vec_pop(&run->suspects)->index] = false;
    return !run->failed;
}

bool run_link(Run *run, const Step *script) {
    const LinkProblem *problem = edit_link_used(&run->editor);
    if (problem && script)
        report(
            run->session->diagnostics, SEVERITY_ERROR, script->span, problem->hint,
            "cannot link what the script '%s' uses: %s", script->label,
            link_problem_text(&(LinkProblem){problem->span, problem->text}, &run->session->arena));
    else if (problem)
        report(run->session->diagnostics, SEVERITY_ERROR, problem->span, problem->hint, "%s",
               problem->text);
    run->failed |= problem != NULL;
    return !problem;
}

// A step that is no rule counts as one rewrite.
static void count_step(Run *run, const Step *step) {
    if (run_verify(run, step))
        run_count(run,
                  (Rewrite){.label = step->label, .span = step->span, .before = "", .after = ""});
    matcher_forget_module(&run->matcher);
    editor_collect(&run->editor);
}

static void run_passes(Run *run, const Step *step) {
    if (!run_verify(run, NULL))
        return;
    Script *script = run->session->script;
    const char *problem = NULL;
    if (script)
        run->failed = !script_run_passes(script, step, &problem);
    else
        problem = edit_run_passes(&run->editor, step->pipeline, step->span);
    if (problem)
        report_passes_problem(run->session->diagnostics, step->span, problem);
    run->failed |= problem != NULL;
    if (!run->failed)
        count_step(run, step);
}

static void run_script(Run *run, const Step *step) {
    if (!run_verify(run, NULL))
        return;
    uint64_t revision = run->editor.revision;
    run->failed = !script_run(run->session->script, step);
    if (run->failed || revision == run->editor.revision || !run_link(run, step))
        return;
    edit_settle_globals(&run->editor);
    editor_mend_functions(&run->editor);
    editor_keep_promises(&run->editor);
    count_step(run, step);
}

bool session_run(Session *session, IrModule module, bool can_retry) {
    session->rewrites = session->settings.rewrites_before;
    session->nanoseconds_verifying = 0;
    session->blame_is_unsure = false;
    size_t groups = session->program.groups.count;
    Run run = {session, &session->settings, .can_retry = can_retry,
               .out_of_fuel = session->settings.fuel <= session->rewrites};
    if (!session_begin_module(session, module, &run.editor, &run.matcher))
        return false;
    run.is_suspect = mem_zeroed(2 * groups, sizeof(bool));
    run.was_blocked = run.is_suspect + groups;
    for (size_t i = 0; i < session->plan.count && !run.failed && !run.out_of_fuel; i++) {
        const PlannedStep *step = &session->plan.items[i];
        warner_begin_step(&session->warner);
        if (step->step->kind == STEP_RUN)
            run_script(&run, step->step);
        else if (step->step->kind == STEP_PASSES)
            run_passes(&run, step->step);
        else
            run_rules(&run, step);
    }
    if (!run.failed)
        run_verify(&run, NULL);
    session_end_module(session, &run.editor, &run.matcher);
    vec_free(&run.suspects);
    free(run.is_suspect);
    return !run.failed;
}
