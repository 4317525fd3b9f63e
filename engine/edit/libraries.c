// Reads libraries when they are first needed, and finds definitions in them.
#include "edit/libraries.h"

#include "ir/hosted.h"
#include "ir/io.h"
#include "ir/module.h"

Linker *editor_linker(Editor *editor) {
    if (!editor->linker)
        editor->linker = mem_zeroed(1, sizeof(Linker));
    return editor->linker;
}

void library_close(OpenLibrary *open) {
    ir_library_free(open->ir);
    open->ir = NULL;
}

void linker_forget_ir(Linker *linker) {
    if (!linker)
        return;
    for (size_t i = 0; i < linker->libraries.count; i++)
        library_close(linker->libraries.items[i]);
    linker->wanted.count = 0;
}

void linker_free(Linker *linker) {
    if (!linker)
        return;
    linker_forget_ir(linker);
    for (size_t i = 0; i < linker->libraries.count; i++)
        string_map_free(&linker->libraries.items[i]->linked);
    string_map_free(&linker->origins);
    arena_free(&linker->arena);
    free(linker);
}

bool link_fail(Editor *editor, Span span, const char *hint, const char *format, ...) {
    Linker *linker = editor_linker(editor);
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    linker->problem = (LinkProblem){span, text_move_to(&linker->arena, &text), hint};
    return false;
}

const char *link_problem_text(const LinkProblem *problem, Arena *arena) {
    Place place = span_place(problem->span);
    Text text = {0};
    text_add(&text, problem->text);
    if (place.line && !*place.file)
        text_printf(&text, ", in line %u of the IR", place.line);
    else if (place.line)
        text_printf(&text, ", at %s:%u", place.file, place.line);
    else if (place.file && *place.file)
        text_printf(&text, ", in %s", place.file);
    if (problem->hint)
        text_printf(&text, "\nhint: %s", problem->hint);
    return text_move_to(arena, &text);
}

static Span span_in(const Library *library, size_t offset, size_t length) {
    return (Span){library->source, (uint32_t)offset, (uint32_t)(offset + length)};
}

static Span whole_of(const Library *library) {
    return library->kind == LIBRARY_IN_RULES ? library->span : span_of_file(library->source);
}

Span library_place(const Library *library, Slice name) {
    const char *text = library->ir.bytes;
    for (const char *line = text; library->source->text && *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\r\n");
        if (*line != '@' && !string_starts_with(line, "define ") &&
            !string_starts_with(line, "declare "))
            continue;
        const char *at = line + strcspn(line, "@\n"), *start = at + 1 + (*at && at[1] == '"');
        if (*at == '@' && strncmp(start, name.bytes, name.length) == 0 &&
            strchr("\"( \t=", start[name.length]))
            return span_in(library, (size_t)(at - text),
                           name.length + 2 * (size_t)(start - at) - 1);
    }
    return whole_of(library);
}

enum { LONGEST_COMPLAINT = 2000 };

static LinkProblem verifier_problem(const Library *library, IrModule source, Text *complaint,
                                    Arena *arena) {
    Span span = whole_of(library);
    IR_EACH_FUNCTION (function, source) {
        Text own = {0};
        if (ir_is_declaration(function) || ir_verify_function(function, &own)) {
            text_free(&own);
            continue;
        }
        text_free(complaint);
        *complaint = own;
        span = library_place(library, ir_name(function));
        break;
    }
    text_trim_end(complaint);
    return (LinkProblem){span, arena_printf(arena, "this IR fails LLVM's verifier: %.*s",
                                            LONGEST_COMPLAINT, text_string(complaint))};
}

static LinkProblem reader_problem(const Library *library, const IrReadReport *report,
                                  Arena *arena) {
    Span span = report->error_offset == SIZE_MAX ? whole_of(library)
                                                 : span_in(library, report->error_offset, 0);
    if (report->needs_opaque_pointers)
        return (LinkProblem){span, "this IR has opaque pointers, and the module typed ones",
                             "write typed pointers such as i8*, which every LLVM reads"};
    const char *error = text_string(&report->error);
    if (!library->source->text)
        return (LinkProblem){
            span, arena_printf(arena, "LLVM %d cannot read this: %s", ir_llvm_major(), error),
            "bitcode needs a build of llrw whose LLVM is no older than the one that wrote it"};
    return (LinkProblem){span, arena_strdup(arena, error),
                         string_starts_with(error, "use of undefined value '@")
                             ? "'declare' it, even if the module or an import has it"
                             : NULL};
}

// A valid module, in the context of `beside` or else in its own; or NULL, with a problem.
static IrModule read_library(const Program *program, const Library *library, IrModule beside,
                             Arena *arena, LinkProblem *problem) {
    const char *path = library->source->path;
    IrReadReport read = {0};
    if (program->on_reading)
        program->on_reading(*path || !library->span.source ? path : library->span.source->path);
    IrModule source = beside ? ir_read_beside(beside, library->ir, path, &read)
                             : ir_read(library->ir, path, &read);
    if (!source) {
        *problem = reader_problem(library, &read, arena);
    } else if (!ir_verify_input(source, &read)) {
        *problem = verifier_problem(library, source, &read.error, arena);
        (beside ? ir_module_free_copy : ir_module_free)(source);
        source = NULL;
    }
    if (program->on_reading)
        program->on_reading(NULL);
    if (source && read.warning.length)
        report(program->diagnostics, SEVERITY_WARNING, library->span, NULL, "%s",
               read.warning.bytes);
    text_free(&read.error);
    text_free(&read.warning);
    return source;
}

bool check_library(const Program *program, const Library *library) {
    Arena arena = {0};
    LinkProblem problem;
    IrModule source = read_library(program, library, NULL, &arena, &problem);
    if (!source)
        report(program->diagnostics, SEVERITY_ERROR, problem.span, problem.hint, "%s",
               problem.text);
    ir_module_free(source);
    arena_free(&arena);
    return source != NULL;
}

static OpenLibrary *entry_for(Linker *linker, const Library *library) {
    for (size_t i = 0; i < linker->libraries.count; i++)
        if (linker->libraries.items[i]->library == library)
            return linker->libraries.items[i];
    OpenLibrary *open = ARENA_NEW(&linker->arena, OpenLibrary);
    open->library = library;
    arena_push(&linker->arena, &linker->libraries, open);
    return open;
}

OpenLibrary *library_open(Editor *editor, const Library *library) {
    Linker *linker = editor_linker(editor);
    OpenLibrary *open = entry_for(linker, library);
    if (open->ir)
        return open;
    IrModule source =
        read_library(editor->program, library, editor->module, &linker->arena, &linker->problem);
    Text problem = {0};
    if (source && !(open->ir = ir_library_new(source, editor->module, &problem)))
        link_fail(editor, whole_of(library), NULL, "LLVM cannot link this: %s", problem.bytes);
    text_free(&problem);
    return open->ir ? open : NULL;
}

// What is `static` in an imported file is its own. A rule file has no secrets from its rules.
static IrValue offered_by(const OpenLibrary *open, Slice name) {
    IrValue global = ir_global_named(ir_library_module(open->ir), name);
    return global && !ir_is_declaration(global) &&
                   (open->library->kind != LIBRARY_FILE || !ir_has_local_linkage(global))
               ? global
               : NULL;
}

bool find_definition(Editor *editor, const Libraries *visible, Slice name, Definition *found) {
    *found = (Definition){0};
    for (size_t i = 0; i < visible->count && !slice_starts_with(name, "llvm."); i++) {
        OpenLibrary *open = library_open(editor, visible->items[i]);
        if (!open)
            return false;
        IrValue global = offered_by(open, name);
        if (!global || (found->global && ir_is_weak(global)))
            continue;
        if (found->global && !ir_is_weak(found->global))
            return link_fail(editor, library_place(open->library, name),
                             "rename one, or make one 'weak'", "@%.*s is also defined in '%s'",
                             SLICE_ARGS(name), found->from->library->source->path);
        *found = (Definition){open, global};
    }
    return true;
}
