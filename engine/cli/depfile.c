#include "cli/depfile.h"

#include "cli/output.h"

// As GCC escapes them, which both Make and Ninja read.
static void add_path(Text *out, const char *path) {
    for (const char *at = path; *at; at++) {
        if (strchr(" \t#:", *at)) {
            for (const char *before = at; before > path && before[-1] == '\\'; before--)
                text_add(out, "\\");
            text_add(out, "\\");
        } else if (*at == '$') {
            text_add(out, "$");
        }
        text_append(out, at, 1);
    }
}

static bool can_be_listed(Cli *cli, const Strings *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        const char *bad = strpbrk(paths->items[i], "\n;|");
        if (bad) {
            report_error(&cli->diagnostics, NO_SPAN, "a depfile cannot name '%s', which holds %s",
                         paths->items[i],
                         *bad == '\n'  ? "a newline"
                         : *bad == ';' ? "';'"
                                       : "'|'");
            return false;
        }
    }
    return true;
}

// Make takes a name with `=` for an assignment, and Ninja reads none of its escapes for that.
static void warn_of_assignments(Cli *cli, const Strings *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        if (strchr(paths->items[i], '=')) {
            report(&cli->diagnostics, SEVERITY_WARNING, NO_SPAN, "Ninja can",
                   "Make cannot read a depfile that names '%s', which holds '='", paths->items[i]);
            return;
        }
    }
}

bool depfile_write(Cli *cli, const Strings *targets, const Strings *files) {
    if (!can_be_listed(cli, targets) || !can_be_listed(cli, files))
        return false;
    warn_of_assignments(cli, targets);
    warn_of_assignments(cli, files);
    Text text = {0};
    for (size_t i = 0; i < targets->count; i++) {
        text_add(&text, i ? " " : "");
        add_path(&text, targets->items[i]);
    }
    text_add(&text, ":");
    for (size_t i = 0; i < files->count; i++) {
        text_add(&text, " \\\n  ");
        add_path(&text, files->items[i]);
    }
    text_add(&text, "\n");
    // So that Make runs llrw again, instead of failing, once one of them is deleted.
    for (size_t i = 0; i < files->count; i++) {
        text_add(&text, "\n");
        add_path(&text, files->items[i]);
        text_add(&text, ":\n");
    }
    bool ok = output_text(cli, cli->options.depfile, text_slice(&text));
    text_free(&text);
    return ok;
}
