#include "tools/find.h"

#include "ir/demangle.h"

enum { LARGEST_SOURCE = 16 << 20 };

struct Search {
    const Finder *finder;
    SearchScope scope;
    Editor editor;
    Matcher matcher;
    Explainer explainer;
    Candidates candidates;
    bool has_function;
    IrValue root, next; // the current match, and the instruction to try after it
    Arena arena;        // for one match
    Text path, source;  // the source file that was read last
};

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

// An unnamed function goes by its number.
static const char *function_name(Search *search, IrValue function) {
    if (ir_name(function).length)
        return ir_name(function).bytes;
    Text number = {0};
    ir_print_operand(search->explainer.printer, function, false, &number);
    return text_move_to(&search->arena, &number) + strlen("@");
}

static bool matches(Search *search, IrValue root) {
    const Finder *finder = search->finder;
    if (!tree_root_opcodes(finder->tree)->has[ir_opcode(root)])
        return false;
    tree_candidates(finder->tree, &search->matcher, root, &search->candidates);
    for (size_t i = 0; i < search->candidates.count && !search->matcher.environment.failed; i++) {
        Candidate candidate = search->candidates.items[i];
        if (match_form(&search->matcher, finder->alternatives.items[candidate.rule], candidate.form,
                       root))
            return true;
    }
    return false;
}

bool names_function(const char *wanted, const char *symbol) {
    wanted += wanted[0] == '@';
    return string_is(symbol, wanted) || ir_source_name_fits(slice_of(symbol), slice_of(wanted));
}

static bool is_searched(Search *search, IrValue function) {
    const char *wanted = search->scope.function;
    return !ir_is_declaration(function) &&
           (!search->scope.has_own_body ||
            search->scope.has_own_body(search->scope.self, function)) &&
           (!wanted || names_function(wanted, function_name(search, function)));
}

// The first instruction to search in `function` or a later one; or NULL.
static IrValue first_from(Search *search, IrValue function) {
    while (function && !is_searched(search, function))
        function = ir_next_function(function);
    return function ? ir_first_instruction(ir_first_block(function)) : NULL;
}

static IrValue instruction_after(Search *search, IrValue instruction) {
    IrValue next = ir_next_instruction(instruction), block = ir_block_of(instruction);
    while (!next && (block = ir_next_block(block)))
        next = ir_first_instruction(block);
    return next ? next : first_from(search, ir_next_function(ir_function_of(instruction)));
}

Search *search_begin(const Finder *finder, SearchScope scope) {
    IrModule module = scope.module;
    Search *search = mem_zeroed(1, sizeof *search);
    if (!session_begin_module(finder->session, module, &search->editor, &search->matcher)) {
        free(search);
        return NULL;
    }
    search->finder = finder;
    search->scope = scope;
    search->explainer =
        (Explainer){&search->matcher, editor_printer(&search->editor), &search->arena};
    ir_printer_number_all_calls(search->explainer.printer);
    ir_printer_number_as_written(search->explainer.printer, scope.numbers);
    search->next = first_from(search, ir_first_function(module));
    search->has_function = search->next != NULL;
    return search;
}

bool search_has_function(const Search *search) {
    return search->has_function;
}

bool search_next(Search *search) {
    arena_reset(&search->arena);
    while ((search->root = search->next)) {
        search->next = instruction_after(search, search->root);
        if (matches(search, search->root))
            return true;
    }
    return false;
}

Match search_match(Search *search) {
    Match match = {.captures = explain_captures(&search->explainer)};
    match.function = function_name(search, ir_function_of(search->root));
    match.instruction = explain_instruction(&search->explainer, search->root);
    IrValue callee = ir_opcode_is_call(ir_opcode(search->root)) ? ir_callee(search->root) : NULL;
    if (callee)
        match.callee = ir_name(callee);
    IrLocation location;
    if (ir_location(search->root, &location) && location.line) {
        match.location = location;
        match.source_line = source_line(search, &location);
    }
    return match;
}

bool search_end(Search *search) {
    bool ok = !search->matcher.environment.failed;
    session_end_module(search->finder->session, &search->editor, &search->matcher);
    vec_free(&search->candidates);
    arena_free(&search->arena);
    text_free(&search->path);
    text_free(&search->source);
    free(search);
    return ok;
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

bool finder_init(Finder *finder, Session *session, const char *pattern) {
    *finder = (Finder){.session = session};
    Program *program = &session->program;
    const Source *source = source_from_text(&program->arena, "<pattern>", slice_of(pattern));
    RuleFile *file = program_scratch_file(program, source);
    for (size_t i = 0; i < session->selected.count; i++)
        borrow_names(program, file, session->selected.items[i]);
    session->selected.count = 0; // their steps do not run
    if (!program_compile_pattern(program, file, source, &finder->alternatives))
        return false;
    finder->tree = tree_build(&finder->alternatives);
    return session_prepare(session);
}

void finder_free(Finder *finder) {
    tree_free(finder->tree);
}
