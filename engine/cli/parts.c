#include "cli/parts.h"

#include "cli/aside.h"
#include "cli/stats.h"

#include <sys/mman.h>

enum { MOST_ATTEMPTS = 4 };

static void note_need(void *self, IrNeed need, IrValue function) {
    Reading *reading = self;
    wants_note(reading->wants, &reading->selection, need, function);
}

void reading_begin(Reading *reading, const Input *input) {
    *reading = (Reading){input, .needs = {note_need, reading}};
    outline_scan(&reading->outline, text_slice(&input->bytes));
    reading->selection = selection_new(&reading->outline);
    void *shared = mmap(NULL, wants_size(&reading->selection), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    reading->wants = shared == MAP_FAILED ? NULL : shared;
    reading->selection.is_whole |= !reading->wants || !reading->outline.parts.count;
}

static void drop_module(Reading *reading) {
    ir_numbers_free(reading->numbers);
    if (reading->module)
        ir_module_free(reading->module);
    reading->numbers = NULL;
    reading->module = NULL;
}

void reading_end(Reading *reading) {
    if (FREES_AT_EXIT)
        drop_module(reading);
    if (reading->wants)
        munmap(reading->wants, wants_size(&reading->selection));
    selection_free(&reading->selection);
    outline_free(&reading->outline);
}

static void read_groups(Reading *reading) {
    Text groups = {0};
    for (size_t i = 0; i < reading->outline.parts.count; i++) {
        const Part *part = &reading->outline.parts.items[i];
        if (part->kind == PART_ATTRIBUTES)
            text_printf(&groups, "%.*s\ndeclare void @" IR_GROUP_PIN "%lu() %.*s\n",
                        SLICE_ARGS(part->text), strtoul(part->key.bytes + 1, NULL, 10),
                        SLICE_ARGS(part->key));
    }
    if (groups.length)
        ir_numbers_read_groups(reading->numbers, reading->module, text_slice(&groups));
    text_free(&groups);
}

static bool parse(Reading *reading, Input input) {
    drop_module(reading);
    input.numbers = reading->numbers = ir_numbers_new();
    reading->module = input_parse(input.cli, &input, false);
    phase_end(input.cli, PHASE_VERIFY_INPUT);
    if (reading->module)
        read_groups(reading);
    return reading->module != NULL;
}

bool reading_parse_whole(Reading *reading) {
    reading->selection.is_whole = true;
    return parse(reading, *reading->input);
}

static bool parse_selection(Reading *reading) {
    Input input = *reading->input;
    Patch cut = {reading->outline.text};
    selection_cut(&reading->selection, &cut);
    input.bytes = (Text){0};
    input.is_partial = true;
    patch_apply(&cut, &input.bytes);
    patch_free(&cut);
    // Bodies that are left out may be all that tells LLVM which kind of pointer the text has.
    bool ok = parse(reading, input) && (!ir_has_typed_pointers(reading->module) ||
                                        ir_text_has_typed_pointers(text_slice(&input.bytes)) ||
                                        ir_text_has_typed_pointers(reading->outline.text) ||
                                        !ir_text_spells_ptr(reading->outline.text));
    text_free(&input.bytes);
    return ok;
}

static void attempt_selection(Reading *reading, Session *session, Attempt *attempt, void *self) {
    Cli *cli = reading->input->cli;
    Hush hush = hush_begin(cli);
    session->settings.needs = &reading->needs;
    bool ok = parse_selection(reading);
    if (ok && select_upgraded_calls(&reading->selection, reading->module))
        ok = parse_selection(reading);
    ok = ok && attempt(self, reading);
    if (ok)
        wants_note_clashes(reading->wants, &reading->selection, reading->module);
    session->settings.needs = NULL;
    if (!hush_end(&hush) || !ok)
        reading->wants->everything = true;
}

bool reading_attempt_parts(Reading *reading, Session *session, Attempt *attempt, void *self) {
    for (unsigned i = 0; i < MOST_ATTEMPTS && !reading->selection.is_whole; i++) {
        attempt_selection(reading, session, attempt, self);
        if (!select_wanted(&reading->selection, reading->wants))
            return true;
    }
    return false;
}

// Keeps the bodies that begin in this share of the selection's bytes.
static void keep_share(Selection *selection, size_t share, size_t shares) {
    size_t total = selection_bytes(selection), passed = 0;
    for (size_t i = 0; i < selection->outline->parts.count; i++) {
        if (!selection->has_body[i])
            continue;
        selection->has_body[i] = passed * shares / total == share;
        passed += selection->outline->parts.items[i].body.length;
    }
}

void reading_scout(Reading *reading, Session *session, Attempt *attempt, void *self) {
    Cli *cli = reading->input->cli;
    size_t count = cli->worker.is_one ? 1 : job_count(cli);
    pid_t *scouts = ARENA_ARRAY(&cli->arena, pid_t, count);
    for (size_t i = 0; i < count; i++) {
        if ((scouts[i] = aside_start()) != 0)
            continue;
        keep_share(&reading->selection, i, count);
        cli->options.setup.no_verify = true; // the bodies that change are read again, and verified
        attempt_selection(reading, session, attempt, self);
        aside_end(true);
    }
    for (size_t i = 0; i < count; i++)
        if (!aside_wait(scouts[i]))
            reading->wants->everything = true;
    memset(reading->selection.has_body, false, reading->outline.parts.count);
    select_wanted(&reading->selection, reading->wants);
    phase_end(cli, PHASE_READ);
}
