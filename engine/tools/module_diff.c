// Unnamed values are named after their numbers before the rules run, so that they keep them.
#include "tools/module_diff.h"

#include "edit/tidy.h"
#include "ir/io.h"
#include "tools/diff.h"
#include "tools/renumber.h"

// Starts the names given here, and is left out of the text.
#define MARK "llrw.unnamed."

typedef struct Namer {
    IrModule module;
    Numbering numbering;
    uint64_t pause; // the rewrite at which the diff starts
} Namer;

// What the rewrites before the diff made must have the same names on both sides.
static void name_at_pause(void *self, const Rewrite *rewrite) {
    Namer *namer = self;
    if (rewrite->number == namer->pause)
        tidy_name_unnamed(namer->module, &namer->numbering);
}

static Slice without_predecessors(Slice line) {
    bool quoted = false;
    for (size_t i = 0; i < line.length; i++) {
        quoted ^= line.bytes[i] == '"';
        if (!quoted && line.bytes[i] == ':') {
            const char *next = line.bytes + i + 1 + strspn(line.bytes + i + 1, " ");
            if (string_starts_with(next, "; preds =") || string_starts_with(next, "; No pred"))
                return (Slice){line.bytes, i + 1};
        }
    }
    return line;
}

static void add_unmarked(Slice line, Text *out) {
    const char *at = line.bytes, *end = at + line.length;
    for (const char *mark; (mark = memmem(at, (size_t)(end - at), MARK, strlen(MARK)));) {
        text_append(out, at, (size_t)(mark - at));
        at = mark + strlen(MARK);
    }
    text_append(out, at, (size_t)(end - at));
}

void pin_numbers(IrModule module) {
    tidy_name_unnamed(module, &(Numbering){.prefix = MARK, .restarts = true});
}

const char *with_plain_numbers(Arena *arena, Slice text) {
    Text plain = {0};
    add_unmarked(text, &plain);
    return text_move_to(arena, &plain);
}

static void print_tidily(IrModule module, Text *out) {
    Text text = {0};
    ir_write_text(module, &text);
    bool is_entry = false;
    for (const char *at = text_string(&text); *at;) {
        Slice line = {at, strcspn(at, "\n")};
        if (!is_entry || !slice_starts_with(line, MARK)) { // an unnamed entry block has no label
            add_unmarked(without_predecessors(line), out);
            text_add(out, "\n");
        }
        is_entry = slice_starts_with(line, "define ");
        at += line.length + (at[line.length] == '\n');
    }
    text_free(&text);
}

void silence_session(Session *session) {
    session->settings.trace = NULL;
    session->settings.stats = NULL;
    session->settings.mutes_warnings = true;
    session->scripting.print = NULL;
    session->scripting.remark = NULL;
}

static bool run_again(Session *session, IrModule module, uint64_t fuel,
                      void (*trace)(void *, const Rewrite *), void *receiver) {
    RunSettings settings = session->settings;
    ScriptSettings scripting = session->scripting;
    silence_session(session);
    session->settings.fuel = fuel;
    session->settings.trace = trace;
    session->settings.receiver = receiver;
    bool ok = !fuel || session_run(session, module, false);
    session->settings = settings;
    session->scripting = scripting;
    return ok;
}

static bool print_after(Session *session, const Original *original, uint64_t pause, uint64_t fuel,
                        Text *out) {
    IrModule module = original->copy(original->self);
    if (!module)
        return false;
    pin_numbers(module);
    Namer fresh = {module, {.prefix = "new.", .next = 1}, pause};
    bool ok = run_again(session, module, fuel, pause ? name_at_pause : NULL, &fresh);
    if (ok) {
        tidy_name_unnamed(module, &fresh.numbering);
        print_tidily(module, out);
    }
    original->free_copy(module);
    return ok;
}

bool module_diff(Session *session, const Original *original, uint64_t first, uint64_t last,
                 bool color, Text *out) {
    Text before = {0}, after = {0}, renumbered = {0};
    uint64_t expected = session->rewrites < last ? session->rewrites : last;
    bool ok = print_after(session, original, first, first, &before) &&
              print_after(session, original, first, last, &after);
    if (ok && last && session->rewrites != expected)
        report(session->diagnostics, SEVERITY_WARNING, NO_SPAN, NULL,
               "the diff of %s is not exact: the rules act differently once all values have names",
               original->name);
    if (ok) {
        renumber_like(text_slice(&before), text_slice(&after), &renumbered);
        diff_lines(text_slice(&before), text_slice(&renumbered), original->name, original->name,
                   color, out);
    }
    text_free(&before);
    text_free(&after);
    text_free(&renumbered);
    return ok;
}

typedef struct Wanted {
    Rewrite rewrite;
    Arena *arena;
} Wanted;

static void keep_if_wanted(void *self, const Rewrite *rewrite) {
    Wanted *wanted = self;
    if (rewrite->number != wanted->rewrite.number)
        return;
    Slice function = rewrite->function;
    if (function.bytes)
        function.bytes = arena_strndup(wanted->arena, function.bytes, function.length);
    wanted->rewrite = (Rewrite){rewrite->number, rewrite->label, rewrite->span, function, "", ""};
}

Rewrite find_rewrite(Session *session, const Original *original, uint64_t number, Arena *arena) {
    Wanted wanted = {{.number = number}, arena};
    IrModule module = original->copy(original->self);
    if (module) {
        run_again(session, module, number, keep_if_wanted, &wanted);
        original->free_copy(module);
    }
    return wanted.rewrite;
}
