#include "edit/passes.h"

#include "edit/changes.h"
#include "edit/link.h"
#include "ir/passes.h"

typedef struct Listener {
    Diagnostics *diagnostics;
    Span span;
    Text *problem; // gets the errors
} Listener;

enum { LONGEST_COMPLAINT = 2000 };
#define HINT_MARK "\nhint: "

static const char *hint_for(const char *message) {
    if (string_starts_with(message, "unknown pass name 'O") ||
        string_starts_with(message, "unknown pass name '-O"))
        return "a whole level is written default<O2>";
    if (string_starts_with(message, "unknown function pass"))
        return "the first pass sets the level of the rest; to mix levels, write "
               "function(instcombine),globaldce";
    return NULL;
}

static void hear(void *self, Severity severity, const char *message) {
    Listener *listener = self;
    Text warning = {0}, *text = severity == SEVERITY_ERROR ? listener->problem : &warning;
    if (text->length)
        return;
    text_printf(text, "LLVM %d's passes: %.*s", ir_llvm_major(), LONGEST_COMPLAINT, message);
    text_trim_end(text);
    if (warning.length)
        report(listener->diagnostics, severity, listener->span, NULL, "%s", warning.bytes);
    else if (hint_for(message))
        text_printf(text, HINT_MARK "%s", hint_for(message));
    text_free(&warning);
}

void report_passes_problem(Diagnostics *diagnostics, Span span, const char *problem) {
    const char *hint = strstr(problem, HINT_MARK);
    report(diagnostics, SEVERITY_ERROR, span, hint ? hint + strlen(HINT_MARK) : NULL, "%.*s",
           (int)(hint ? (size_t)(hint - problem) : strlen(problem)), problem);
}

bool check_pipeline(const IrPasses *passes, const char *pipeline, Span span,
                    Diagnostics *diagnostics) {
    Text problem = {0};
    bool ok = passes->run(
        passes, &(IrPassRun){pipeline, NULL, hear, &(Listener){diagnostics, span, &problem}});
    if (!ok)
        report_passes_problem(diagnostics, span, text_string(&problem));
    text_free(&problem);
    return ok;
}

// Leaves only what does not point into the module. The counters go on, so that nothing that was
// remembered under one of their values is taken for current.
static void start_afresh(Editor *editor) {
    Editor fresh = {.module = editor->module,
                    .program = editor->program,
                    .passes = editor->passes,
                    .linker = editor->linker,
                    .keep_dead = editor->keep_dead,
                    .revision = editor->revision,
                    .analyses.flows_made = editor->analyses.flows_made,
                    .analyses.module_changes = editor->analyses.module_changes,
                    .on_erase = editor->on_erase,
                    .on_remake = editor->on_remake,
                    .listener = editor->listener};
    linker_forget_ir(editor->linker);
    editor->linker = NULL;
    editor_free(editor);
    *editor = fresh;
}

const char *edit_run_passes(Editor *editor, const char *pipeline, Span span) {
    start_afresh(editor);
    editor_changed(editor, NULL, CHANGE_CONTROL_FLOW);
    Listener listener = {editor->program->diagnostics, span, &editor->problem};
    return editor->passes->run(editor->passes,
                               &(IrPassRun){pipeline, editor->module, hear, &listener})
               ? NULL
               : text_string(&editor->problem);
}
