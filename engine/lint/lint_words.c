#include "lint/lint_words.h"

#include "eval/builtins.h"
#include "ir/create.h"
#include "ir/module.h"

typedef struct Reader {
    const Rule *rule;
    Arena *arena;
    Diagnostics *diagnostics;
    bool in_result;
} Reader;

static void check_escapes(const Reader *reader, const Term *term) {
    Slice text = span_text(term->span);
    for (size_t i = 0; i + 1 < text.length; i++) {
        if (text.bytes[i] == '\\' && strchr("nrt", text.bytes[++i]))
            report(reader->diagnostics, SEVERITY_WARNING, term->span,
                   "escapes are those of IR: \\0A is a newline, and \\\\ a backslash",
                   "'\\%c' is a backslash and a letter", text.bytes[i]);
    }
}

// Targets have `llvm.` functions that LLVM does not know, so only a near miss counts.
static void check_intrinsic(const Reader *reader, const Term *term) {
    const char *name = term->names->exact;
    if (!reader->in_result && string_starts_with(term->names->spelling, "llvm.dbg."))
        report(reader->diagnostics, SEVERITY_WARNING, term->span, "opt -strip-debug removes them",
               "rules never see debug intrinsics, so that -g changes nothing");
    if (!name || !string_starts_with(name, "llvm.") || ir_is_known_intrinsic(name) ||
        string_map_get(&reader->rule->group->file->declarations, slice_of(name)))
        return;
    Suggestion suggestion = {.typed = name};
    const char *known;
    for (unsigned i = 0; (known = ir_intrinsic_name(i)); i++)
        suggestion_offer(&suggestion, known);
    if (suggestion.best && suggestion.distance == 1)
        report(
            reader->diagnostics, SEVERITY_WARNING, term->span,
            arena_printf(reader->arena, "did you mean '%s'? If not, 'declare' it", suggestion.best),
            "LLVM %d has no intrinsic @%s", ir_llvm_major(), name);
}

static void check_opcode(const Reader *reader, const Term *word) {
    if (word->kind != TERM_STRING || ir_opcode_named(word->string.bytes))
        return;
    Suggestion suggestion = {.typed = word->string.bytes};
    ir_offer_opcodes(&suggestion);
    report(reader->diagnostics, SEVERITY_WARNING, word->span,
           suggestion_hint(&suggestion, reader->arena, NULL), "'%s' is no opcode",
           suggestion.typed);
}

static void check_flag(const Reader *reader, const Term *word) {
    if (word->kind == TERM_STRING && !ir_flags_named(word->string.bytes))
        report(reader->diagnostics, SEVERITY_WARNING, word->span, NULL, "'%s' is no flag",
               word->string.bytes);
}

static void check_term(void *self, const Term *term) {
    const Reader *reader = self;
    if (term->kind == TERM_STRING || term->kind == TERM_BYTES)
        check_escapes(reader, term);
    else if (term->kind == TERM_GLOBAL)
        check_intrinsic(reader, term);
    else if (term_calls(term, BUILTIN_HAS_FLAG))
        check_flag(reader, term->parts[1]);
    for (size_t i = 0;
         i < 2 && (term_calls(term, BUILTIN_EQUALS) || term_calls(term, BUILTIN_DIFFERS)); i++)
        if (term_calls(term->parts[i], BUILTIN_OPCODE))
            check_opcode(reader, term->parts[1 - i]);
    for (size_t i = 1; term_calls(term, BUILTIN_IN) && i < term->count; i++)
        if (term_calls(term->parts[0], BUILTIN_OPCODE))
            check_opcode(reader, term->parts[i]);
    term_each_inner(term, check_term, self);
}

static void check_actions(Reader *reader, const Actions *actions) {
    for (size_t i = 0; i < actions->count; i++)
        if (actions->items[i].source)
            check_term(reader, actions->items[i].source);
}

void lint_words(const Rule *rule, Arena *arena, Diagnostics *diagnostics) {
    Reader reader = {rule, arena, diagnostics, false};
    for (size_t i = 0; i < rule->variables.count; i++)
        if (rule->variables.items[i].definition)
            check_term(&reader, rule->variables.items[i].definition);
    check_actions(&reader, &rule->guards);
    reader.in_result = true;
    check_actions(&reader, &rule->actions);
}
