// Unnamed values are named after their numbers before the rules run, so that they keep them.
#include "tools/module_diff.h"

#include "ir/io.h"
#include "tools/diff.h"
#include "tools/renumber.h"

// Starts the names given here, and is left out of the text.
#define MARK "llrw.unnamed."

typedef struct Namer {
    IrModule module;
    const char *prefix;
    bool restarts; // in each function, as LLVM's numbers do
    size_t next;
    uint64_t pause; // the rewrite at which the diff starts
} Namer;

static void name_value(Namer *namer, IrValue value) {
    if (ir_name(value).length)
        return;
    Text name = {0};
    text_printf(&name, "%s%zu", namer->prefix, namer->next++);
    ir_set_name(value, text_slice(&name));
    text_free(&name);
}

static void name_locals(Namer *namer, IrValue function) {
    for (size_t i = 0; i < ir_parameter_count(function); i++)
        name_value(namer, ir_parameter(function, i));
    IR_EACH_BLOCK (block, function) {
        name_value(namer, block);
        for (IrValue at = ir_first_instruction(block); at; at = ir_next_instruction(at))
            if (ir_type_kind(ir_type_of(at)) != IR_TYPE_VOID)
                name_value(namer, at);
    }
}

static void name_all(Namer *namer) {
    for (IrValue at = ir_first_variable(namer->module); at; at = ir_next_variable(at))
        name_value(namer, at);
    IR_EACH_FUNCTION (function, namer->module)
        name_value(namer, function);
    IR_EACH_FUNCTION (function, namer->module) {
        if (namer->restarts)
            namer->next = 0;
        if (!ir_is_declaration(function))
            name_locals(namer, function);
    }
}

// What the rewrites before the diff made must have the same names on both sides.
static void name_at_pause(void *self, const Rewrite *rewrite) {
    if (rewrite->number == ((Namer *)self)->pause)
        name_all(self);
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
    name_all(&(Namer){.module = module, .prefix = MARK, .restarts = true});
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
    Namer fresh = {.module = module, .prefix = "new.", .next = 1, .pause = pause};
    bool ok = run_again(session, module, fuel, pause ? name_at_pause : NULL, &fresh);
    if (ok) {
        name_all(&fresh);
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
