// llrw find
#include "cli/batch.h"
#include "cli/input.h"
#include "match/explain.h"

enum { LARGEST_SOURCE = 16 << 20 };

typedef struct Finder {
    Session session;
    Rules rules; // the pattern's alternatives
    DecisionTree *tree;
    uint64_t total;
} Finder;

// The search of one input.
typedef struct Search {
    Cli *cli;
    const Finder *finder;
    Matcher matcher;
    Explainer explainer;
    Candidates candidates;
    Arena arena;       // for one match
    Text path, source; // the source file that was read last
    uint64_t count;
} Search;

// Its bytes are NULL if the file cannot be read or has no such line.
static Slice source_line(Search *search, const IrLocation *location) {
    const char *path = arena_printf(&search->arena, "%.*s", SLICE_ARGS(location->file));
    if (path[0] != '/' && location->directory.length)
        path = arena_printf(&search->arena, "%.*s/%s", SLICE_ARGS(location->directory), path);
    if (!string_is(path, text_string(&search->path))) {
        text_free(&search->path);
        text_free(&search->source);
        text_add(&search->path, path);
        if (path_is_regular(path) && file_read(path, LARGEST_SOURCE, &search->source))
            text_free(&search->source);
    }
    const char *line = text_string(&search->source);
    for (unsigned i = 1; i < location->line && *line; i++) {
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    if (!*line)
        return (Slice){0};
    line += strspn(line, " \t");
    return (Slice){line, strcspn(line, "\r\n")};
}

static json_t *source_json(Search *search, IrValue root) {
    IrLocation location;
    if (!ir_location(root, &location) || !location.line)
        return json_null();
    return json_pack("{so sI sI so}", "file", json_slice(location.file), "line",
                     (json_int_t)location.line, "column", (json_int_t)location.column, "text",
                     json_slice(source_line(search, &location)));
}

// An unnamed function goes by its number.
static const char *function_name(Search *search, IrValue function) {
    if (ir_name(function).length)
        return ir_name(function).bytes;
    Text number = {0};
    ir_print_operand(search->explainer.printer, function, false, &number);
    return text_move_to(&search->arena, &number) + strlen("@");
}

static void show_json(Search *search, IrValue root, const ShownList *captures) {
    json_t *names = json_object();
    for (size_t i = 0; i < captures->count; i++)
        json_object_set_new(names, captures->items[i].name, json_text(captures->items[i].value));
    say_json(search->cli,
             json_pack("{ss so so so so so}", "kind", "match", "input",
                       json_text(search->cli->reporter.input), "function",
                       json_text(function_name(search, ir_function_of(root))), "instruction",
                       json_text(explain_instruction(&search->explainer, root)), "captures", names,
                       "source", source_json(search, root)));
}

static void show_text(Search *search, IrValue root, const ShownList *captures) {
    Cli *cli = search->cli;
    const char *place = arena_printf(&search->arena, "%s: @%s:", cli->reporter.input,
                                     function_name(search, ir_function_of(root)));
    say(cli, "%s %s\n", styled(cli, BOLD, place), explain_instruction(&search->explainer, root));
    for (size_t i = 0; i < captures->count; i++)
        say(cli, "    %s = %s\n", styled(cli, GOOD, captures->items[i].name),
            captures->items[i].value);
    IrLocation location;
    if (!ir_location(root, &location) || !location.line)
        return;
    Slice line = source_line(search, &location);
    place = arena_printf(&search->arena, "%.*s:%u:%u", SLICE_ARGS(location.file), location.line,
                         location.column);
    say(cli, "    at %s%s%.*s\n", styled(cli, FAINT, place), line.length ? ": " : "",
        (int)line.length, line.length ? line.bytes : "");
}

static bool matches(Search *search, IrValue root) {
    const Finder *finder = search->finder;
    if (!tree_root_opcodes(finder->tree)->has[ir_opcode(root)])
        return false;
    tree_candidates(finder->tree, &search->matcher, root, &search->candidates);
    for (size_t i = 0; i < search->candidates.count && !search->matcher.environment.failed; i++) {
        Candidate candidate = search->candidates.items[i];
        if (match_form(&search->matcher, finder->rules.items[candidate.rule], candidate.form, root))
            return true;
    }
    return false;
}

static void search_function(Search *search, IrValue function) {
    const Options *options = &search->cli->options;
    const char *wanted = options->function;
    if (wanted && !string_is(function_name(search, function), wanted + (wanted[0] == '@')))
        return;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INSTRUCTION (root, block) {
            if (!matches(search, root))
                continue;
            search->count++;
            if (options->count)
                continue;
            ShownList captures = explain_captures(&search->explainer);
            (options->json ? show_json : show_text)(search, root, &captures);
            arena_reset(&search->arena);
        }
    }
}

static bool search_module(Cli *cli, Finder *finder, IrModule module, Text *result) {
    bool ok;
    Script *script = session_take_script(&finder->session, &ok);
    if (!ok)
        return false;
    Editor editor = {.module = module};
    if (script)
        script_begin(script, &editor);
    Search search = {cli, finder, .count = 0};
    matcher_init(&search.matcher, &finder->session.program, module,
                 script ? script_host(script) : NULL);
    search.explainer = (Explainer){&search.matcher, ir_printer_new(module), &search.arena};
    IR_EACH_FUNCTION (function, module)
        search_function(&search, function);
    ok = !search.matcher.environment.failed;
    text_printf(result, "%llu", (unsigned long long)search.count);
    ir_printer_free(search.explainer.printer);
    matcher_free(&search.matcher);
    vec_free(&search.candidates);
    arena_free(&search.arena);
    text_free(&search.path);
    text_free(&search.source);
    script_free(script);
    editor_free(&editor);
    return ok;
}

static int search_input(Cli *cli, void *self, const char *path, Text *result) {
    Input input;
    if (!input_read(cli, path, &input))
        return STATUS_ERROR;
    IrModule module = input_parse(cli, &input, false);
    text_free(&input.bytes);
    bool ok = module && search_module(cli, self, module, result);
    if (FREES_AT_EXIT)
        ir_module_free(module);
    return ok ? STATUS_SUCCESS : STATUS_ERROR;
}

static void collect(Cli *cli, void *self, Slice result) {
    (void)cli;
    ((Finder *)self)->total += strtoull(result.bytes, NULL, 10);
}

static void borrow_names(Program *program, RuleFile *file, const RuleFile *from) {
    for (size_t i = 0; i < from->pattern_nodes.count; i++) {
        const Node *pattern = from->pattern_nodes.items[i];
        string_map_put(&file->patterns, slice_of(pattern->text), (void *)pattern);
        arena_push(&program->arena, &file->pattern_nodes, pattern);
    }
    for (size_t i = 0; i < from->lua_imports.count; i++)
        arena_push(&program->arena, &file->lua_imports, from->lua_imports.items[i]);
}

static bool compile(Finder *finder, const char *pattern) {
    Session *session = &finder->session;
    Program *program = &session->program;
    const Source *source = source_from_text(&program->arena, "<pattern>", slice_of(pattern));
    RuleFile *file = program_scratch_file(program, source);
    for (size_t i = 0; i < session->selected.count; i++)
        borrow_names(program, file, session->selected.items[i]);
    session->selected.count = 0; // their steps do not run
    if (!program_compile_pattern(program, file, source, &finder->rules))
        return false;
    finder->tree = tree_build(&finder->rules);
    return session_prepare(session);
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
    Finder finder = {0};
    int status = STATUS_ERROR;
    if (start_session(cli, &finder.session, &cli->options.rules) &&
        compile(&finder, arguments->items[0]))
        status = batch_run(cli, &(Batch){arguments->items + 1, arguments->count - 1, &finder,
                                         search_input, collect});
    if (status == STATUS_SUCCESS && cli->options.count)
        show_count(cli, finder.total);
    tree_free(finder.tree);
    if (FREES_AT_EXIT)
        session_free(&finder.session);
    return status == STATUS_SUCCESS && !finder.total ? STATUS_NEGATIVE : status;
}
