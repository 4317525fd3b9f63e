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
    reporter_json(&cli->reporter, STREAM_OUTPUT, report);
}

const char *styled(Cli *cli, Style style, const char *text) {
    static const char *const codes[] = {"0", "1", "32", "31", "35", "36"};
    return cli->reporter.output_has_color
               ? arena_printf(&cli->arena, "\033[%sm%s\033[0m", codes[style], text)
               : text;
}

void say_captures(Cli *cli, Style style, const Captures *captures) {
    for (size_t i = 0; i < captures->count; i++)
        say(cli, "    %s = %s\n", styled(cli, style, captures->items[i].name),
            captures->items[i].value);
}

void say_demangled(Cli *cli, const char *lead, Slice symbol) {
    Text line = {0};
    add_demangled_line(&line, lead, symbol);
    say_slice(cli, text_slice(&line));
    text_free(&line);
}

static void write_stream(void *self, Stream stream, Slice text) {
    Cli *cli = self;
    if (stream == STREAM_OUTPUT)
        say_slice(cli, text);
    else if (stream == STREAM_MESSAGES)
        tell(text);
    else
        text_append(&cli->remarks, text.bytes, text.length);
}

static bool takes_color(const Options *options, int descriptor) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (options->json || (options->color && !string_is(options->color, "auto")))
        return !options->json && string_is(options->color, "always");
    return !(refusal && *refusal) && !(terminal && string_is(terminal, "dumb")) &&
           isatty(descriptor);
}

void console_init(Cli *cli) {
    const Options *options = &cli->options;
    cli->reporter = (Reporter){.json = options->json,
                               .output_has_color = takes_color(options, STDOUT_FILENO),
                               .messages_have_color = takes_color(options, STDERR_FILENO),
                               .has_remarks_file = options->remarks != NULL,
                               .write = write_stream,
                               .self = cli};
    cli->diagnostics.receive = reporter_diagnostic;
    cli->diagnostics.receiver = &cli->reporter;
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

void show_progress(const Cli *cli, size_t done, size_t count) {
    if (count < 2 || cli->options.json || !isatty(STDERR_FILENO))
        return;
    Text line = {0};
    text_add(&line, "\r\033[K");
    if (done < count)
        text_printf(&line, "[%zu/%zu]", done, count);
    tell(text_slice(&line));
    text_free(&line);
}
