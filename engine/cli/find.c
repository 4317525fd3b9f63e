// llrw find
#include "tools/find.h"
#include "cli/batch.h"
#include "cli/folders.h"
#include "cli/parts.h"

typedef struct FindCommand {
    Finder finder;
    uint64_t total;    // of the matches in all inputs
    bool has_function; // whether any input defines the one of --function
} FindCommand;

static json_t *source_json(const Match *match) {
    const IrLocation *location = &match->location;
    if (!location->line)
        return json_null();
    return json_pack("{so sI sI so}", "file", json_slice(location->file), "line",
                     (json_int_t)location->line, "column", (json_int_t)location->column, "text",
                     json_slice(match->source_line));
}

static void show_json(Cli *cli, const Match *match) {
    json_t *report = json_pack(
        "{ss so so so so so}", "kind", "match", "input", json_text(cli->reporter.input), "function",
        json_text(match->function), "instruction", json_text(match->instruction), "captures",
        json_captures(&match->captures), "source", source_json(match));
    json_demangled(report, "function_demangled", slice_of(match->function));
    say_json(cli, json_demangled(report, "callee_demangled", match->callee));
}

static void show_text(Cli *cli, const Match *match) {
    Arena arena = {0};
    const char *place = arena_printf(&arena, "%s: @%s:", cli->reporter.input, match->function);
    say(cli, "%s %s\n", styled(cli, BOLD, place), match->instruction);
    say_captures(cli, GOOD, &match->captures);
    say_demangled(cli, "    calls", match->callee);
    say_demangled(cli, "    in", slice_of(match->function));
    const IrLocation *location = &match->location;
    if (location->line) {
        Slice line = match->source_line;
        place = arena_printf(&arena, "%.*s:%u:%u", SLICE_ARGS(location->file), location->line,
                             location->column);
        say(cli, "    at %s%s%.*s\n", styled(cli, FAINT, place), line.length ? ": " : "",
            (int)line.length, line.length ? line.bytes : "");
    }
    arena_free(&arena);
}

// The result is the number of matches in decimal, then "+" if the function is there, or else "-".
static bool search_module(Cli *cli, const Finder *finder, SearchScope scope, Text *result) {
    const Options *options = &cli->options;
    Search *search = search_begin(finder, scope);
    if (!search)
        return false;
    unsigned long long count = 0;
    for (; search_next(search); count++) {
        if (options->count)
            continue;
        Match match = search_match(search);
        (options->json ? show_json : show_text)(cli, &match);
    }
    text_printf(result, "%llu%c", count, search_has_function(search) ? '+' : '-');
    return search_end(search);
}

static bool has_own_body(void *self, IrValue function) {
    const Selection *selection = self;
    const Part *part = selection_part_of(selection, function);
    return part && selection->has_body[part - selection->outline->parts.items];
}

static SearchScope scope_of(Reading *reading) {
    return (SearchScope){reading->module, reading->input->cli->options.function, reading->numbers,
                         reading->selection.is_whole ? NULL : has_own_body, &reading->selection};
}

// Only to learn whether the guards ask for more of the module.
static bool search_in_silence(void *finder, Reading *reading) {
    Search *search = search_begin(finder, scope_of(reading));
    while (search && search_next(search))
        continue;
    return search && search_end(search);
}

static void select_function(Selection *selection, const char *wanted, Arena *arena) {
    for (size_t i = 0; i < selection->outline->parts.count; i++) {
        const Part *part = &selection->outline->parts.items[i];
        selection->has_body[i] = part->body.length && part->key.length &&
                                 names_function(wanted, arena_strndup(arena, part_name(part).bytes,
                                                                      part_name(part).length));
    }
}

static bool search_text(Cli *cli, Finder *finder, const Input *input, Text *result) {
    Reading reading;
    reading_begin(&reading, input);
    select_footprints(&reading.selection, finder->session, &finder->alternatives);
    if (cli->options.function)
        select_function(&reading.selection, cli->options.function, &cli->arena);
    bool ok = (reading_attempt_parts(&reading, finder->session, search_in_silence, finder) ||
               reading_parse_whole(&reading)) &&
              search_module(cli, finder, scope_of(&reading), result);
    reading_end(&reading);
    return ok;
}

static bool search_bitcode(Cli *cli, const Finder *finder, Input *input, Text *result) {
    size_t count = input_module_count(input);
    bool ok = true;
    for (size_t i = 1; ok && i <= count; i++) {
        input->module_number = count > 1 ? i : 0;
        IrModule module = input_parse(cli, input, false);
        if (i == count)
            text_free(&input->bytes);
        ok = module &&
             search_module(cli, finder, (SearchScope){module, cli->options.function}, result);
        if (FREES_AT_EXIT)
            ir_module_free(module);
    }
    return ok;
}

static int search_input(Cli *cli, void *self, const char *path, Text *result) {
    Finder *finder = &((FindCommand *)self)->finder;
    Input input;
    if (!input_read(cli, path, &input))
        return STATUS_ERROR;
    bool ok = input.is_bitcode ? search_bitcode(cli, finder, &input, result)
                               : search_text(cli, finder, &input, result);
    text_free(&input.bytes);
    return ok ? STATUS_SUCCESS : STATUS_ERROR;
}

static void collect(Cli *cli, void *self, Slice result) {
    (void)cli;
    FindCommand *command = self;
    for (char *at = (char *)result.bytes; at < result.bytes + result.length; at++) {
        command->total += strtoull(at, &at, 10);
        command->has_function |= *at == '+';
    }
}

static void show_count(Cli *cli, uint64_t count) {
    if (cli->options.json)
        say_json(cli, json_pack("{ss sI}", "kind", "count", "count", (json_int_t)count));
    else
        say(cli, "%llu\n", (unsigned long long)count);
}

int command_find(Cli *cli) {
    const Strings *arguments = &cli->options.arguments;
    if (arguments->count < 2) {
        usage_error(cli, arguments->count ? "no input; '-' is standard input" : "no pattern");
        return STATUS_ERROR;
    }
    if (!expand_folders(cli, 1))
        return STATUS_ERROR;
    Session session;
    FindCommand command = {0};
    int status = STATUS_ERROR;
    if (start_session(cli, &session, &cli->options.rules) &&
        finder_init(&command.finder, &session, arguments->items[0]))
        status = batch_run(cli, &(Batch){arguments->items + 1, arguments->count - 1, &command,
                                         search_input, collect});
    if (status == STATUS_SUCCESS && cli->options.function && !command.has_function)
        report(&cli->diagnostics, SEVERITY_WARNING, NO_SPAN, NULL,
               "no input defines a function '%s'", cli->options.function);
    if (status == STATUS_SUCCESS && cli->options.count)
        show_count(cli, command.total);
    finder_free(&command.finder);
    if (FREES_AT_EXIT)
        session_free(&session);
    return status == STATUS_SUCCESS && !command.total ? STATUS_NEGATIVE : status;
}
