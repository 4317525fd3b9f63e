// llrw fmt
#include "cli/folders.h"
#include "cli/input.h"
#include "cli/output.h"
#include "format/format.h"
#include "support/limits.h"
#include "tools/diff.h"

#include <errno.h>
#include <unistd.h>

static bool read_rules(Cli *cli, const char *path, Text *bytes) {
    size_t limit = (size_t)LIMIT_SOURCE_MIB << 20;
    int error = string_is(path, "-") ? file_read_descriptor(STDIN_FILENO, limit, bytes)
                                     : file_read(path, limit, bytes);
    if (error)
        report_error(&cli->diagnostics, span_of_file(&(Source){input_name(path)}),
                     "cannot read it: %s", strerror(error));
    return !error;
}

static void show_diff(Cli *cli, const char *path, Text *before, Text *after,
                      TextEncoding encoding) {
    Text diff = {0};
    diff_file(&cli->arena, input_name(path), before, after, encoding,
              cli->reporter.output_has_color, &diff);
    if (cli->options.json)
        say_json(cli,
                 json_pack("{ss so so}", "kind", "unformatted", "file", json_text(input_name(path)),
                           "diff", json_slice(text_slice(&diff))));
    else
        say_slice(cli, text_slice(&diff));
    text_free(&diff);
}

static int format_bytes(Cli *cli, const char *path, Slice bytes) {
    Text text = {0}, formatted = {0};
    TextEncoding encoding;
    text_append(&text, bytes.bytes, bytes.length);
    bool ok = text_decode_noting(&text, &encoding);
    if (!ok)
        report_error(&cli->diagnostics, span_of_file(&(Source){input_name(path)}),
                     "it starts as UTF-16 or UTF-32 but is not");
    ok = ok && format_rules(input_name(path), text_slice(&text), &cli->diagnostics, &formatted);
    bool changes = ok && !slice_equal(text_slice(&text), text_slice(&formatted));
    if (changes && cli->options.check) {
        show_diff(cli, path, &text, &formatted, encoding);
    } else if (changes) {
        text_encode(&formatted, encoding);
        ok = output_text(cli, path, text_slice(&formatted));
    } else if (string_is(path, "-") && !cli->options.check) {
        say_slice(cli, bytes); // after an error too, since an editor puts it in its buffer's place
    }
    text_free(&text);
    text_free(&formatted);
    return !ok ? STATUS_ERROR : changes && cli->options.check ? STATUS_NEGATIVE : STATUS_SUCCESS;
}

static bool may_be_rules(Cli *cli, const char *path) {
    const char *extension = strrchr(path, '.');
    if (!extension || !word_in(extension, ".lua .ll .bc"))
        return true;
    report_error(&cli->diagnostics, span_of_file(&(Source){path}),
                 "this is no rule file, and 'llrw fmt' lays out only those");
    return false;
}

int command_fmt(Cli *cli) {
    const Strings *files = &cli->options.arguments;
    if (!files->count)
        return usage_error(cli, "no file to format; '-' is standard input"), STATUS_ERROR;
    if (!expand_rule_folders(cli))
        return STATUS_ERROR;
    int worst = STATUS_SUCCESS;
    for (size_t i = 0; i < files->count; i++) {
        Text bytes = {0};
        const char *path = files->items[i];
        int status = may_be_rules(cli, path) && read_rules(cli, path, &bytes)
                         ? format_bytes(cli, path, text_slice(&bytes))
                         : STATUS_ERROR;
        worst = status > worst ? status : worst;
        text_free(&bytes);
    }
    return worst;
}
