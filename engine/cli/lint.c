// llrw lint
//
// Inputs may be checked in other processes, but only this one can tell that two of them share a
// header. So what they find comes back as records, ready to print, and repeats are dropped here.
#include "cli/batch.h"
#include "cli/folders.h"
#include "cli/input.h"
#include "tools/sarif.h"

#include <inttypes.h>

// A record is its kind, an identity in hexadecimal, a space, its text and a NUL.
typedef enum RecordKind {
    RECORD_WARNING = 'w',
    RECORD_NOTIFICATION = 'n', // any other diagnostic, for SARIF
    RECORD_NO_LINES = 'l',     // a warning was in a function without debug info
    RECORD_END = 'e',          // of an input that did not crash
} RecordKind;

typedef struct LintCommand {
    Cli *cli;
    Session session;
    bool wants_sarif;
    Sarif sarif;
    Text records; // that this process has made, and not yet passed on
    StringMap seen;
    size_t inputs_done;
    bool has_warnings, lacks_lines;
} LintCommand;

static void add_record(LintCommand *lint, RecordKind kind, uint64_t identity, const char *text) {
    text_printf(&lint->records, "%c%" PRIx64 " %s", kind, identity, text);
    text_append(&lint->records, "", 1);
}

static void write_to_text(void *text, Stream stream, Slice bytes) {
    (void)stream;
    text_append(text, bytes.bytes, bytes.length);
}

static void record_warning(void *self, const Warning *warning) {
    LintCommand *lint = self;
    Text text = {0};
    if (lint->wants_sarif) {
        json_add_line(sarif_result(warning), &text);
    } else {
        Reporter reporter = lint->cli->reporter;
        reporter.write = write_to_text;
        reporter.self = &text;
        Diagnostics diagnostics = {reporter_diagnostic, &reporter};
        warning_report(warning, NULL, &diagnostics);
        diagnostics_forget(&diagnostics);
    }
    add_record(lint, RECORD_WARNING, warning->identity, text_string(&text));
    if (warning->origin.lacks_debug_info)
        add_record(lint, RECORD_NO_LINES, 0, "");
    text_free(&text);
}

static void record_notification(LintCommand *lint, const Diagnostic *diagnostic) {
    Text text = {0};
    json_add_line(sarif_notification(diagnostic), &text);
    add_record(lint, RECORD_NOTIFICATION, hash_more(1, text_slice(&text)), text_string(&text));
    text_free(&text);
}

static void show_and_record(void *self, const Diagnostic *diagnostic) {
    LintCommand *lint = self;
    reporter_diagnostic(&lint->cli->reporter, diagnostic);
    record_notification(lint, diagnostic);
}

static int check_input(Cli *cli, void *self, const char *path, Text *result) {
    LintCommand *lint = self;
    Input input;
    bool ok = input_read(cli, path, &input);
    for (size_t i = 1, count = ok ? input_module_count(&input) : 0; i <= count; i++) {
        input.module_number = count > 1 ? i : 0;
        IrModule module = input_parse(cli, &input, false);
        if (i == count)
            text_free(&input.bytes);
        ok &= module && session_run(&lint->session, module, false);
        if (FREES_AT_EXIT)
            ir_module_free(module);
    }
    add_record(lint, RECORD_END, 0, "");
    *result = lint->records;
    lint->records = (Text){0};
    return ok ? STATUS_SUCCESS : STATUS_ERROR;
}

static bool is_new(LintCommand *lint, Slice key) {
    if (string_map_get(&lint->seen, key))
        return false;
    string_map_put(&lint->seen, slice_of(arena_strndup(&lint->cli->arena, key.bytes, key.length)),
                   lint);
    return true;
}

static void take_record(LintCommand *lint, RecordKind kind, const char *text) {
    lint->has_warnings |= kind == RECORD_WARNING;
    lint->lacks_lines |= kind == RECORD_NO_LINES;
    json_t *json = lint->wants_sarif ? json_loads(text, 0, NULL) : NULL;
    if (json)
        (kind == RECORD_WARNING ? sarif_add_result : sarif_add_notification)(&lint->sarif, json);
    else if (!lint->wants_sarif)
        tell(slice_of(text));
}

// True if they end as those of an input should.
static bool take_records(LintCommand *lint, Slice records) {
    bool has_ended = false;
    for (size_t at = 0; at < records.length; at += strlen(records.bytes + at) + 1) {
        Slice key = {records.bytes + at, strcspn(records.bytes + at, " ")};
        has_ended = key.bytes[0] == RECORD_END;
        if (key.bytes[key.length] && is_new(lint, key))
            take_record(lint, (RecordKind)key.bytes[0], key.bytes + key.length + 1);
    }
    return has_ended;
}

static void collect(Cli *cli, void *self, Slice result) {
    LintCommand *lint = self;
    Place input = {input_name(cli->options.arguments.items[lint->inputs_done++])};
    if (!take_records(lint, result) && lint->wants_sarif)
        record_notification(
            lint, &(Diagnostic){SEVERITY_ERROR, input,
                                "checking this input was cut short; standard error says why"});
}

// Lists the rules in the log. False if nothing could give a warning.
static bool survey_rules(LintCommand *lint) {
    const Session *session = &lint->session;
    bool may_warn = session->program.lua_imports.count;
    for (size_t i = 0; i < session->plan.count; i++) {
        const PlannedStep *step = &session->plan.items[i];
        may_warn |= step->step->kind == STEP_RUN;
        for (size_t j = 0; j < step->rules.count; j++) {
            const Rule *rule = step->rules.items[j];
            may_warn |= rule->warns;
            for (size_t k = 0; lint->wants_sarif && k < rule->actions.count; k++)
                if (rule->actions.items[k].kind == ACTION_WARN)
                    sarif_add_rule(&lint->sarif, rule->group->name,
                                   rule->actions.items[k].message->text);
        }
    }
    return may_warn;
}

// False after an error.
static bool check_inputs(LintCommand *lint) {
    Cli *cli = lint->cli;
    const Options *options = &cli->options;
    if (!options->rules.count)
        return usage_error(cli, "no rules");
    if (!options->arguments.count)
        return usage_error(cli, "no input; '-' is standard input");
    bool ok = start_session(cli, &lint->session, &options->rules);
    lint->session.warner = (Warner){record_warning, lint};
    if ((ok = ok && session_prepare(&lint->session))) {
        if (!survey_rules(lint))
            report(&cli->diagnostics, SEVERITY_WARNING, NO_SPAN, NULL,
                   "none of these rules has a 'warn' line, so nothing can be found");
        ok = expand_build_folders(cli);
        Batch batch = {
            options->arguments.items,         options->arguments.count, lint, check_input, collect,
            .always_forks = lint->wants_sarif};
        ok &= batch.count && batch_run(cli, &batch) == STATUS_SUCCESS;
    }
    if (FREES_AT_EXIT)
        session_free(&lint->session);
    return ok;
}

int command_lint(Cli *cli) {
    const char *format = cli->options.format ? cli->options.format : "text";
    if (!string_is(format, "text") && !string_is(format, "sarif"))
        return usage_error(cli, "--format takes text or sarif"), STATUS_ERROR;
    LintCommand lint = {cli, .wants_sarif = string_is(format, "sarif")};
    if (lint.wants_sarif) {
        lint.sarif = sarif_begin();
        cli->diagnostics.receive = show_and_record;
        cli->diagnostics.receiver = &lint;
    }
    bool ok = check_inputs(&lint);
    if (lint.lacks_lines)
        cli->diagnostics.receive(cli->diagnostics.receiver,
                                 &(Diagnostic){SEVERITY_NOTE, .message = HOW_TO_GET_LINES});
    take_records(&lint, text_slice(&lint.records));
    int status = !ok ? STATUS_ERROR : lint.has_warnings ? STATUS_NEGATIVE : STATUS_SUCCESS;
    if (lint.wants_sarif) {
        Text log = {0};
        sarif_end(&lint.sarif, ok, status, &log);
        say_slice(cli, text_slice(&log));
        text_free(&log);
        console_init(cli); // `lint` is about to go
    }
    text_free(&lint.records);
    string_map_free(&lint.seen);
    return status;
}
