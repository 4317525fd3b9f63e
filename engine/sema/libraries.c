// Gathers the IR that a file imports or defines. LLVM reads it only when there is a module to link
// it into, which may be one for another build of llrw.
#include "ir/io.h"
#include "sema/stages.h"
#include "support/limits.h"

#include <errno.h>

void add_library(Arena *arena, Libraries *libraries, const Library *library) {
    for (size_t i = 0; i < libraries->count; i++)
        if (libraries->items[i] == library)
            return;
    arena_push(arena, libraries, library);
}

static const Library *read_library(Program *program, const char *path, Span span) {
    Arena *arena = &program->arena;
    Text bytes = {0};
    int error = file_read(path, (size_t)LIMIT_LIBRARY_MIB << 20, &bytes);
    bool is_text = !ir_is_bitcode(text_slice(&bytes));
    if (error ||
        (is_text && (!text_decode(&bytes) || strlen(text_string(&bytes)) < bytes.length))) {
        report_error(program->diagnostics, span, "cannot read '%s': %s", path,
                     error == EFBIG ? arena_printf(arena, "it is larger than the limit of %d MiB",
                                                   LIMIT_LIBRARY_MIB)
                     : error        ? strerror(error)
                                    : "it is neither bitcode nor text");
        text_free(&bytes);
        return NULL;
    }
    Library *library = ARENA_NEW(arena, Library);
    Source *source = ARENA_NEW(arena, Source);
    size_t length = bytes.length;
    *library = (Library){LIBRARY_FILE, source, {text_move_to(arena, &bytes), length}, span};
    *source = is_text ? (Source){path, library->ir.bytes, length} : (Source){path};
    arena_push(arena, &program->libraries, library);
    return library;
}

const Library *program_import_ir(Program *program, const char *name, const char *beside,
                                 Span span) {
    Arena *arena = &program->arena;
    const char *path = search_file(program->search, arena, beside, "rules", name);
    // Even one that is missing is listed, for --watch.
    arena_push(arena, &program->ir_files, path ? path : path_join(arena, beside, name));
    if (!path) {
        report(program->diagnostics, SEVERITY_ERROR, span,
               "it is looked for beside this file, then in -I folders and LLRW_PATH",
               "cannot find the IR '%s'", name);
        return NULL;
    }
    const char *identity = path_identity(arena, path);
    for (size_t i = 0; i < program->libraries.count; i++) {
        const Library *known = program->libraries.items[i];
        if (known->kind == LIBRARY_FILE &&
            string_is(path_identity(arena, known->source->path), identity))
            return known;
    }
    return read_library(program, path, span);
}

// The @name at `at`, as written.
static Slice global_at(const char *at) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.$";
    return (Slice){at, at[1] == '"' ? 2 + strcspn(at + 2, "\"\n") : 1 + strspn(at + 1, letters)};
}

// Adds the names that a piece of IR uses, and the one that it defines.
static void note_names(Slice ir, StringMap *used, StringMap *defined) {
    StringMap *names = *ir.bytes == '@' || *ir.bytes == 'd' ? defined : used;
    const char *end = ir.bytes + ir.length;
    for (const char *at = ir.bytes; (at = memchr(at, '@', (size_t)(end - at))); at++, names = used)
        string_map_put(names, global_at(at), names);
}

// The rule language skips a dump's `#0`, which LLVM must see.
static Span with_attribute_groups(Span span) {
    const char *text = span.source->text;
    for (const char *at; *(at = text + span.end + strspn(text + span.end, " \t")) == '#';)
        span.end = (uint32_t)(at + 1 + strspn(at + 1, "0123456789") - text);
    return span;
}

static void show(char *ir, Span span) {
    memcpy(ir + span.begin, span.source->text + span.begin, span.end - span.begin);
}

// Its attachments are ignored, as in any `declare`, so the file need not have their nodes.
static void show_declaration(char *ir, const Node *node) {
    show(ir, with_attribute_groups(node->span));
    EACH_CHILD (part, node)
        if (part->kind == NODE_ATTACHMENT)
            memset(ir + part->span.begin, ' ', part->span.end - part->span.begin);
}

// The file's own IR is its text with all else blanked out, so LLVM's offsets are the file's. The
// `declare`s that it needs stay too.
void gather_own_ir(Unit *unit) {
    const Source *source = unit->file->source;
    Library *library = NULL;
    char *ir = NULL;
    StringMap used = {0}, defined = {0};
    EACH_CHILD (node, unit->file->syntax) {
        if (node->kind != NODE_IR || node->count)
            continue;
        if (!library) {
            ir = memset(arena_alloc(unit->arena, source->length + 1), '\n', source->length);
            library = ARENA_NEW(unit->arena, Library);
            *library = (Library){LIBRARY_IN_RULES, source, {ir, source->length}, node->span};
            arena_push(unit->arena, &unit->program->libraries, library);
            add_library(unit->arena, &unit->file->libraries, library);
        }
        show(ir, node->span);
        note_names(span_text(node->span), &used, &defined);
    }
    for (const Node *node = unit->file->syntax->first; library && node; node = node->next) {
        if (node->kind != NODE_DECLARE)
            continue;
        Slice name = global_at(span_text(node_name(node)).bytes);
        if (string_map_get(&used, name) && !string_map_get(&defined, name)) {
            show_declaration(ir, node);
            string_map_put(&defined, name, &defined);
        }
    }
    string_map_free(&used);
    string_map_free(&defined);
}
