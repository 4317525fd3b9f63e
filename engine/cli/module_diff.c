// Unnamed values are named after their numbers before the rules run, so that they keep them.
#include "cli/module_diff.h"

#include "cli/diff.h"
#include "cli/renumber.h"
#include "ir/io.h"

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

static bool print_after(Cli *cli, Session *session, const Input *input, uint64_t pause,
                        uint64_t fuel, Text *out) {
    IrModule module = input_parse(cli, input, true);
    if (!module)
        return false;
    pin_numbers(module);
    Namer fresh = {.module = module, .prefix = "new.", .next = 1, .pause = pause};
    RunSettings settings = session->settings;
    session->settings.fuel = fuel;
    session->settings.trace = pause ? name_at_pause : NULL;
    session->settings.receiver = &fresh;
    bool ok = !fuel || session_run(session, module, false);
    session->settings = settings;
    if (ok) {
        name_all(&fresh);
        print_tidily(module, out);
    }
    ir_module_free(module);
    return ok;
}

void silence_session(Session *session) {
    session->settings.trace = NULL;
    session->settings.stats = NULL;
    session->scripting.print = NULL;
    session->scripting.remark = NULL;
}

bool module_diff(Cli *cli, Session *session, const Input *input, uint64_t first, uint64_t last,
                 Text *out) {
    Text before = {0}, after = {0}, renumbered = {0};
    bool ok = print_after(cli, session, input, first, first, &before) &&
              print_after(cli, session, input, first, last, &after);
    if (ok) {
        renumber_like(text_slice(&before), text_slice(&after), &renumbered);
        diff_lines(text_slice(&before), text_slice(&renumbered), input->name, input->name,
                   cli->stdout_has_color, out);
    }
    text_free(&before);
    text_free(&after);
    text_free(&renumbered);
    return ok;
}
