// Standard output and standard error, as text or as JSON Lines.
#include "cli/cli.h"

#include <unistd.h>

void tell(Slice text) {
    file_write_descriptor(STDERR_FILENO, text.bytes, text.length);
}

void tell_json(json_t *report) {
    Text line = {0};
    json_add_line(report, &line);
    tell(text_slice(&line));
    text_free(&line);
}

void say_slice(Cli *cli, Slice text) {
    if (!cli->output_error)
        cli->output_error = file_write_descriptor(STDOUT_FILENO, text.bytes, text.length);
}

void say(Cli *cli, const char *format, ...) {
    Text text = {0};
    va_list args;
    va_start(args, format);
    text_vprintf(&text, format, args);
    va_end(args);
    say_slice(cli, text_slice(&text));
    text_free(&text);
}

void say_json(Cli *cli, json_t *report) {
    Text line = {0};
    json_add_line(report, &line);
    say_slice(cli, text_slice(&line));
    text_free(&line);
}

const char *styled(Cli *cli, Style style, const char *text) {
    static const char *const codes[] = {"0", "1", "32", "31", "35", "36"};
    return cli->stdout_has_color
               ? arena_printf(&cli->arena, "\033[%sm%s\033[0m", codes[style], text)
               : text;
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
    json_object_set_new(report, "column", place.line ? json_integer(place.column) : json_null());
    return report;
}

json_t *json_located(json_t *report, Span span) {
    return add_place(report, span_place(span));
}

static void show_diagnostic(void *self, const Diagnostic *diagnostic) {
    Cli *cli = self;
    if (cli->options.json) {
        tell_json(add_place(json_pack("{ss ss so so}", "kind", "diagnostic", "severity",
                                      severity_name(diagnostic->severity), "message",
                                      json_text(diagnostic->message), "hint",
                                      json_text(diagnostic->hint)),
                            diagnostic->place));
        return;
    }
    Text text = {0};
    diagnostic_format(diagnostic, cli->stderr_has_color, &text);
    tell(text_slice(&text));
    text_free(&text);
}

static bool takes_color(const Options *options, int descriptor) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (options->json || (options->color && !string_is(options->color, "auto")))
        return !options->json && string_is(options->color, "always");
    return !(refusal && *refusal) && !(terminal && string_is(terminal, "dumb")) &&
           isatty(descriptor);
}

void console_init(Cli *cli) {
    cli->diagnostics.receive = show_diagnostic;
    cli->diagnostics.receiver = cli;
    cli->stdout_has_color = takes_color(&cli->options, STDOUT_FILENO);
    cli->stderr_has_color = takes_color(&cli->options, STDERR_FILENO);
}

bool usage_error(Cli *cli, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vreport(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
            arena_printf(&cli->arena, "usage: llrw %s %s", cli->command->name, cli->command->usage),
            format, args);
    va_end(args);
    return false;
}
