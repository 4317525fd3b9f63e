#include "cli/preserve.h"

#include "cli/output.h"
#include "cli/parts.h"
#include "cli/stats.h"
#include "text/splice.h"
#include "tools/diff.h"

// Below this, finding out first where the rules fire costs more than it saves.
enum { LEAST_SCOUTED_BYTES = 1 << 18 };

typedef struct Preserver {
    Cli *cli;
    Session *session;
    Splicer *splicer;
} Preserver;

static bool only_rewrite(void *self, Reading *reading) {
    return session_run(((Preserver *)self)->session, reading->module, true);
}

static bool rewrite(void *self, Reading *reading) {
    Preserver *preserver = self;
    splicer_free(preserver->splicer);
    preserver->splicer = splicer_new(&reading->selection, reading->module, reading->numbers);
    phase_end(preserver->cli, PHASE_WRITE);
    bool ok = only_rewrite(self, reading);
    phase_end_rewrite(preserver->cli, preserver->session);
    return ok;
}

// True if each rule is rooted at a named call, so that most bodies that are selected will change.
static bool select_for_steps(Selection *selection, const Session *session) {
    const RunSettings *settings = &session->settings;
    // A trace and the statistics tell of every instruction, and fuel counts through the module.
    selection->is_whole |= settings->trace || settings->stats || settings->fuel != UNLIMITED_FUEL;
    bool are_calls = true;
    for (size_t i = 0; i < session->plan.count; i++) {
        const PlannedStep *step = &session->plan.items[i];
        selection->is_whole |= step->step->kind == STEP_RUN || step->step->kind == STEP_PASSES;
        if (selection->is_whole)
            break;
        select_footprints(selection, session, &step->rules);
        are_calls &= tree_roots_are_named_calls(step->tree);
    }
    return are_calls;
}

static bool rewrite_what_matters(Preserver *preserver, Reading *reading) {
    bool are_calls = select_for_steps(&reading->selection, preserver->session);
    if (!reading->selection.is_whole && !are_calls &&
        selection_bytes(&reading->selection) >= LEAST_SCOUTED_BYTES)
        reading_scout(reading, preserver->session, only_rewrite, preserver);
    return reading_attempt_parts(reading, preserver->session, rewrite, preserver) ||
           (reading_parse_whole(reading) && rewrite(preserver, reading));
}

static bool show_diff(Cli *cli, const Session *session, const Input *input, Patch *patch) {
    Text before = {0}, after = {0}, diff = {0};
    if (patch->changes.count) {
        text_append(&before, input->bytes.bytes, input->bytes.length);
        patch_apply(patch, &after);
        diff_file(&cli->arena, input->name, &before, &after, input->encoding,
                  cli->reporter.output_has_color, &diff);
    }
    reporter_diff(&cli->reporter, session->rewrites, text_slice(&diff));
    text_free(&before);
    text_free(&after);
    text_free(&diff);
    return !cli->output_error;
}

static bool write_patched(Cli *cli, const Input *input, Patch *patch, const char *path,
                          bool is_held) {
    Text encoded = {0};
    Patch whole = {0};
    if (input->encoding.wide || input->encoding.marks || input->encoding.has_end_mark) {
        patch_apply(patch, &encoded);
        text_encode(&encoded, input->encoding);
        whole.text = text_slice(&encoded);
        patch = &whole;
    }
    bool ok = output_modules(cli, path, &(ModuleOutput){.patch = patch, .is_held = is_held});
    text_free(&encoded);
    return ok;
}

bool rewrite_preserving(Cli *cli, Session *session, const Input *input, const char *path,
                        bool is_held) {
    Preserver preserver = {cli, session};
    Reading reading;
    reading_begin(&reading, input);
    Patch patch = {text_slice(&input->bytes)};
    bool ok = rewrite_what_matters(&preserver, &reading);
    if (ok && session->rewrites && !(ok = splicer_finish(preserver.splicer, &patch)))
        report(&cli->diagnostics, SEVERITY_ERROR, span_of_file(&(Source){.path = input->name}),
               "run it through llrw once without --preserve, which gives it LLVM's own spelling",
               "the changes cannot be made to this text, since LLVM %d reads it as other than it "
               "is written",
               ir_llvm_major());
    bool needs_writing = path ? patch.changes.count || !cli->options.in_place : !cli->options.diff;
    ok = ok && (!cli->options.diff || show_diff(cli, session, input, &patch)) &&
         (!needs_writing || write_patched(cli, input, &patch, path, is_held));
    patch_free(&patch);
    splicer_free(preserver.splicer);
    reading_end(&reading);
    return ok;
}

void warn_of_lost_comments(Cli *cli, const Input *input) {
    Source source = {input->name, input->bytes.bytes, input->bytes.length};
    Token comment = first_comment_by_people(text_slice(&input->bytes));
    if (comment.kind)
        report(&cli->diagnostics, SEVERITY_WARNING,
               (Span){&source, (uint32_t)(comment.begin - source.text),
                      (uint32_t)(comment.end - source.text)},
               "--preserve keeps them, and all else that the rules do not change",
               "-i drops this file's comments");
}
