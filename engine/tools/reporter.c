#include "tools/reporter.h"

#include "ir/demangle.h"

#include <inttypes.h>

#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define PLAIN "\033[0m"

static void send(const Reporter *reporter, Stream stream, Text *text) {
    reporter->write(reporter->self, stream, text_slice(text));
    text_free(text);
}

void reporter_json(const Reporter *reporter, Stream stream, json_t *report) {
    Text line = {0};
    json_add_line(report, &line);
    send(reporter, stream, &line);
}

const char *span_location(Arena *arena, Span span) {
    Place place = span_place(span);
    return place.line   ? arena_printf(arena, "%s:%u", place.file, place.line)
           : place.file ? place.file
                        : "";
}

static json_t *add_place(json_t *report, Place place) {
    json_object_set_new(report, "file", json_text(place.file));
    json_object_set_new(report, "line", place.line ? json_integer(place.line) : json_null());
    json_object_set_new(report, "column",
                        place.line && place.column ? json_integer(place.column) : json_null());
    return report;
}

json_t *json_located(json_t *report, Span span) {
    return add_place(report, span_place(span));
}

json_t *json_demangled(json_t *report, const char *key, Slice symbol) {
    Arena arena = {0};
    const char *name = ir_demangled(symbol, &arena);
    if (name)
        json_object_set_new(report, key, json_text(name));
    arena_free(&arena);
    return report;
}

void add_demangled_line(Text *out, const char *lead, Slice symbol) {
    Arena arena = {0};
    const char *name = ir_demangled(symbol, &arena);
    if (name)
        text_printf(out, "%s %s\n", lead, name);
    arena_free(&arena);
}

static json_t *add_subject_keys(const Reporter *reporter, json_t *report) {
    json_object_set_new(report, "input", json_text(reporter->input));
    if (reporter->position)
        json_object_set_new(report, "position", json_text(reporter->position));
    return report;
}

static void add_subject(const Reporter *reporter, Text *out) {
    text_add(out, reporter->input ? reporter->input : "llrw");
    if (reporter->position)
        text_printf(out, " (%s)", reporter->position);
}

const char *reporter_subject(const Reporter *reporter, Arena *arena) {
    Text subject = {0};
    add_subject(reporter, &subject);
    return text_move_to(arena, &subject);
}

void reporter_diagnostic(void *self, const Diagnostic *diagnostic) {
    const Reporter *reporter = self;
    if (reporter->json) {
        json_t *report = json_pack(
            "{ss ss so so}", "kind", "diagnostic", "severity", severity_name(diagnostic->severity),
            "message", json_text(diagnostic->message), "hint", json_text(diagnostic->hint));
        if (diagnostic->rule)
            json_object_set_new(report, "rule", json_text(diagnostic->rule));
        reporter_json(reporter, STREAM_MESSAGES, add_place(report, diagnostic->place));
        return;
    }
    Text text = {0};
    diagnostic_format(diagnostic, reporter->messages_have_color, &text);
    send(reporter, STREAM_MESSAGES, &text);
}

static void show_print(void *self, Slice line) {
    const Reporter *reporter = self;
    if (reporter->json)
        reporter_json(reporter, STREAM_MESSAGES,
                      json_pack("{ss so}", "kind", "print", "message",
                                json_slice((Slice){line.bytes, line.length - 1})));
    else
        reporter->write(reporter->self, STREAM_MESSAGES, line);
}

static void show_remark(void *self, const Remark *remark) {
    const Reporter *reporter = self;
    if (reporter->has_remarks_file || reporter->json) {
        json_t *report = json_pack("{so so so sO}", "rule", json_text(remark->rule), "function",
                                   json_slice(remark->function), "message",
                                   json_slice(remark->message), "data", remark->data);
        add_subject_keys(reporter, report);
        if (!reporter->has_remarks_file)
            json_object_set_new(report, "kind", json_string("remark"));
        reporter_json(reporter, reporter->has_remarks_file ? STREAM_REMARKS : STREAM_MESSAGES,
                      report);
        return;
    }
    Text line = {0};
    add_subject(reporter, &line);
    text_add(&line, ": remark: ");
    if (remark->function.bytes)
        text_printf(&line, "in @%.*s: ", SLICE_ARGS(remark->function));
    text_printf(&line, "%.*s [%s]\n", SLICE_ARGS(remark->message), remark->rule);
    send(reporter, STREAM_MESSAGES, &line);
}

static json_t *rewrite_json(const Reporter *reporter, const char *kind, const Rewrite *rewrite) {
    json_t *report =
        json_pack("{ss sI so so}", "kind", kind, "number", (json_int_t)rewrite->number, "rule",
                  json_text(rewrite->label), "function", json_slice(rewrite->function));
    json_demangled(report, "function_demangled", rewrite->function);
    return json_located(add_subject_keys(reporter, report), rewrite->span);
}

static void add_rule_and_function(const Rewrite *rewrite, const char *color, Text *out) {
    text_printf(out, "%s%s%s", color ? color : "", rewrite->label, color ? PLAIN : "");
    if (rewrite->function.bytes)
        text_printf(out, " in @%.*s", SLICE_ARGS(rewrite->function));
    text_add(out, "\n");
    add_demangled_line(out, "  in", rewrite->function);
}

static void add_lines(char sign, const char *lines, bool color, Text *out) {
    const char *start = !color ? "" : sign == '-' ? RED : GREEN;
    while (*(lines += strspn(lines, " \n"))) {
        Slice line = {lines, strcspn(lines, "\n")};
        text_printf(out, "  %s%c %.*s%s\n", start, sign, SLICE_ARGS(line), color ? PLAIN : "");
        lines += line.length;
    }
}

static void show_rewrite(void *self, const Rewrite *rewrite) {
    const Reporter *reporter = self;
    if (reporter->json) {
        json_t *report = rewrite_json(reporter, "rewrite", rewrite);
        json_object_set_new(report, "before", json_text(rewrite->before));
        if (rewrite->others)
            json_object_set_new(report, "others", json_text(rewrite->others));
        json_object_set_new(report, "after", json_text(rewrite->after));
        reporter_json(reporter, STREAM_MESSAGES, report);
        return;
    }
    bool color = reporter->messages_have_color;
    Text text = {0};
    add_subject(reporter, &text);
    text_printf(&text, ": rewrite %" PRIu64 ": ", rewrite->number);
    add_rule_and_function(rewrite, color ? BOLD : NULL, &text);
    if (rewrite->others)
        add_lines('-', rewrite->others, color, &text);
    add_lines('-', rewrite->before, color, &text);
    add_lines('+', rewrite->after, color, &text);
    send(reporter, STREAM_MESSAGES, &text);
}

void reporter_listen(Reporter *reporter, Session *session, bool traces) {
    session->scripting.wants_remarks = reporter->has_remarks_file;
    session->scripting.receiver = session->settings.receiver = reporter;
    session->scripting.print = show_print;
    session->scripting.remark = show_remark;
    session->settings.trace = traces ? show_rewrite : NULL;
}

void reporter_diff(const Reporter *reporter, uint64_t rewrites, Slice diff) {
    if (!reporter->json) {
        reporter->write(reporter->self, STREAM_OUTPUT, diff);
        return;
    }
    json_t *report = add_subject_keys(reporter, json_pack("{ss}", "kind", "diff"));
    json_object_set_new(report, "rewrites", json_integer((json_int_t)rewrites));
    json_object_set_new(report, "diff", json_slice(diff));
    reporter_json(reporter, STREAM_OUTPUT, report);
}

void reporter_difference(const Reporter *reporter, Slice diff) {
    if (reporter->json) {
        json_t *report = add_subject_keys(reporter, json_pack("{ss}", "kind", "difference"));
        json_object_set_new(report, "diff", json_slice(diff));
        reporter_json(reporter, STREAM_OUTPUT, report);
        return;
    }
    Text text = {0};
    add_subject(reporter, &text);
    text_printf(&text, ": the rules and the pass differ\n%.*s", SLICE_ARGS(diff));
    send(reporter, STREAM_OUTPUT, &text);
}

void reporter_culprit(const Reporter *reporter, const Rewrite *rewrite, uint64_t total,
                      Slice diff) {
    if (reporter->json) {
        json_t *report = rewrite_json(reporter, "bisect", rewrite);
        json_object_set_new(report, "rewrites", json_integer((json_int_t)total));
        json_object_set_new(report, "diff", json_slice(diff));
        reporter_json(reporter, STREAM_OUTPUT, report);
        return;
    }
    Arena arena = {0};
    Text text = {0};
    text_printf(&text, "%s: the command fails after rewrite %" PRIu64 " of %" PRIu64 ": ",
                span_location(&arena, rewrite->span), rewrite->number, total);
    add_rule_and_function(rewrite, reporter->output_has_color ? RED : NULL, &text);
    text_append(&text, diff.bytes, diff.length);
    send(reporter, STREAM_OUTPUT, &text);
    arena_free(&arena);
}

json_t *json_captures(const Captures *captures) {
    json_t *object = json_object();
    for (size_t i = 0; i < captures->count; i++)
        json_object_set_new(object, captures->items[i].name, json_text(captures->items[i].value));
    return object;
}
