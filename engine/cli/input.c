#include "cli/input.h"

#include "cli/crash_handler.h"
#include "cli/handover.h"
#include "cli/heap.h"
#include "cli/stats.h"
#include "ir/io.h"

#include <unistd.h>

const char *input_name(const char *path) {
    return string_is(path, "-") ? "<stdin>" : path;
}

bool input_read(Cli *cli, const char *path, Input *input) {
    bool is_standard = string_is(path, "-");
    *input = (Input){.cli = cli, .path = path, .name = input_name(path)};
    cli->reporter.input = input->name;
    Source source = {.path = input->name};
    if (!is_standard)
        heap_expect_file(path, &input->bytes);
    int error = is_standard ? file_read_descriptor(STDIN_FILENO, SIZE_MAX, &input->bytes)
                            : file_read(path, SIZE_MAX, &input->bytes);
    input->is_bitcode = ir_is_bitcode(text_slice(&input->bytes));
    if (error)
        report_error(&cli->diagnostics, span_of_file(&source), "cannot read it: %s",
                     strerror(error));
    else if (!input->is_bitcode && !text_decode_noting(&input->bytes, &input->encoding))
        report_error(&cli->diagnostics, span_of_file(&source),
                     "it starts as UTF-16 or UTF-32 but is not");
    else if (!input->is_bitcode && strlen(text_string(&input->bytes)) != input->bytes.length)
        report(&cli->diagnostics, SEVERITY_ERROR, span_of_file(&source),
               "llrw reads LLVM IR, as text (.ll) or bitcode (.bc)",
               "this is neither bitcode nor text: it has a NUL byte at offset %zu",
               strlen(input->bytes.bytes));
    else
        return true;
    text_free(&input->bytes);
    return false;
}

static bool starts_line(Slice text, size_t offset) {
    while (offset && offset <= text.length && strchr(" \t", text.bytes[offset - 1]))
        offset--;
    return !offset || offset > text.length || text.bytes[offset - 1] == '\n';
}

// `name` is NULL for a module inside a rule file.
static const char *hint_for_text(const char *name, Slice text, const IrReadReport *problems) {
    if (name && (string_ends_with(name, ".llrw") || string_ends_with(name, ".lua")))
        return "rules and scripts are given with -r";
    const char *error = text_string(&problems->error);
    bool is_stray = string_starts_with(error, "expected top-level entity");
    // LLVM ends a declaration at an attribute that it does not know.
    if (is_stray && !starts_line(text, problems->error_offset))
        return "this LLVM does not know this word; if the IR is newer, use a build of llrw for "
               "that LLVM";
    if (!is_stray && !string_starts_with(error, "use of undefined") &&
        !memmem(text.bytes, text.length, "Printing <null> Function",
                strlen("Printing <null> Function")))
        return NULL;
    return name ? "this looks like a fragment of a module; dump the whole module, with its "
                  "declarations and metadata"
                : "each half of a test is a whole module, with its declarations and metadata";
}

enum { LONGEST_COMPLAINT = 2000 };

// Looks for what LLVM has changed by reading, and hands the input to a build that does not.
static void check_reading(Cli *cli, IrModule module, Slice bytes, Span whole, bool quietly,
                          const IrReadReport *problems) {
    bool is_text = !ir_is_bitcode(bytes);
    Slice misread = is_text ? ir_misread_intrinsic(module, bytes) : slice_of("");
    // Debug info may be broken only for this LLVM, but not where the pointers show an old one.
    if (misread.length ||
        (problems->has_broken_debug_info && is_text && !ir_text_has_typed_pointers(bytes)))
        handover_after_misreading();
    handover_answer_probe(!misread.length && !problems->has_broken_debug_info);
    if (quietly)
        return;
    if (misread.length)
        report(&cli->diagnostics, SEVERITY_WARNING, whole,
               "if it is from a newer LLVM, use a build of llrw for that one",
               "LLVM %d has no @%.*s, and reads it as another intrinsic", ir_llvm_major(),
               SLICE_ARGS(misread));
    if (!is_text && needed_llvm_major(bytes) > ir_llvm_major())
        report(&cli->diagnostics, SEVERITY_WARNING, whole, handover_hint(cli, bytes),
               "LLVM %d may drop or misread parts of this bitcode, which LLVM %d wrote",
               ir_llvm_major(), needed_llvm_major(bytes));
}

// `where` is the text of the module, or just its file.
static IrModule parse(Cli *cli, const Input *input, Span where, bool verifies, bool quietly) {
    Slice bytes = text_slice(&input->bytes);
    const char *name = input->name;
    size_t number = input->module_number;
    IrReadReport problems = {.numbers = input->numbers};
    Diagnostics *diagnostics = &cli->diagnostics;
    Span whole =
        where.begin ? (Span){where.source, where.begin, where.begin} : span_of_file(where.source);
    begin_reading(name);
    heap_expect_input(bytes.length, ir_is_bitcode(bytes));
    IrModule module = number ? ir_read_one_of(bytes, number - 1, name, &problems)
                             : ir_read(bytes, name, &problems);
    phase_end(cli, PHASE_READ);
    if (!module)
        handover_after_failure();
    else if (input->on_read)
        input->on_read(input->listener, module);
    const char *newer = module ? NULL : handover_hint(cli, bytes);
    if (!module && problems.error_offset != SIZE_MAX) {
        uint32_t at = where.begin + (uint32_t)problems.error_offset;
        report(diagnostics, SEVERITY_ERROR, (Span){where.source, at, at},
               newer ? newer : hint_for_text(where.begin ? NULL : name, bytes, &problems), "%s",
               text_string(&problems.error));
    } else if (!module) {
        report(diagnostics, SEVERITY_ERROR, whole, newer, "LLVM %d cannot read this: %s",
               ir_llvm_major(), text_string(&problems.error));
    } else if (verifies && !ir_verify_input(module, &problems)) {
        handover_after_failure();
        if (problems.error.length > LONGEST_COMPLAINT)
            text_truncate(&problems.error, LONGEST_COMPLAINT);
        text_trim_end(&problems.error);
        report(diagnostics, SEVERITY_ERROR, whole,
               "fix the IR, or take a dump from another pass; --no-verify rewrites it as it is",
               "this IR fails LLVM's verifier: %s", text_string(&problems.error));
        if (input->numbers)
            ir_numbers_forget(input->numbers);
        ir_module_free(module);
        module = NULL;
    }
    if (module)
        check_reading(cli, module, bytes, whole, quietly, &problems);
    if (problems.warning.length && !quietly)
        report(diagnostics, SEVERITY_WARNING, whole, NULL, "%s", text_string(&problems.warning));
    end_reading();
    text_free(&problems.error);
    text_free(&problems.warning);
    return module;
}

enum { LAST_LLVM_WITH_TYPED_POINTERS = 16, FIRST_OPT_TO_INFER_LAYOUT = 18 };

static bool had_typed_pointers(const Input *input) {
    Slice bytes = text_slice(&input->bytes);
    if (!input->is_bitcode)
        return ir_text_has_typed_pointers(bytes);
    return needed_llvm_major(bytes) <= LAST_LLVM_WITH_TYPED_POINTERS &&
           ir_bitcode_has_typed_pointers(bytes);
}

// A newer opt asks the target for its layout, and llrw has no targets.
static bool misses_layout(const Cli *cli, const Input *input, IrModule module) {
    if (*ir_module_data_layout(module) || !*ir_module_triple(module) ||
        (ir_llvm_major() < FIRST_OPT_TO_INFER_LAYOUT && ir_has_typed_pointers(module)))
        return false;
    return cli->rules_ask_sizes ||
           (!input->is_bitcode && ir_text_omits_alignment(text_slice(&input->bytes)));
}

IrModule input_parse(Cli *cli, const Input *input, bool quietly) {
    Slice bytes = text_slice(&input->bytes);
    Source source = {input->name, input->is_bitcode ? NULL : bytes.bytes, bytes.length};
    if (!quietly && !input->is_bitcode && strspn(bytes.bytes, " \t\r\n") == bytes.length)
        report(&cli->diagnostics, SEVERITY_WARNING, span_of_file(&source), NULL,
               "the input is empty");
    begin_reading(input->name);
    handover_consider(cli, input->is_partial ? NULL : input->path, bytes);
    IrModule module =
        parse(cli, input, (Span){&source, 0, 0}, !cli->options.setup.no_verify, quietly);
    handover_consider(cli, NULL, bytes);
    if (module && !quietly && !ir_has_typed_pointers(module) && had_typed_pointers(input))
        report(
            &cli->diagnostics, SEVERITY_WARNING, span_of_file(&source),
            !input->is_bitcode && ir_text_spells_ptr(bytes)
                ? "the file mixes them with 'ptr', which no LLVM can keep; write them all one way"
                : "llrw-14 keeps them",
            "LLVM %d turns this module's typed pointers into 'ptr', which the tool that made it "
            "may not read",
            ir_llvm_major());
    if (module && !quietly && misses_layout(cli, input, module))
        report(&cli->diagnostics, SEVERITY_WARNING, span_of_file(&source),
               "add the target's 'target datalayout' line",
               "this module has no data layout, so sizes and alignments are LLVM's defaults, not "
               "those of %s",
               ir_module_triple(module));
    return module;
}

size_t input_module_count(const Input *input) {
    if (!input->is_bitcode)
        return 1;
    begin_reading(input->name);
    size_t count = ir_module_count(text_slice(&input->bytes));
    end_reading();
    return count;
}

static IrModule parse_again(void *self) {
    const Input *input = self;
    return input_parse(input->cli, input, true);
}

Original input_original(const Input *input) {
    return (Original){input->name, parse_again, ir_module_free, (void *)input};
}

IrModule parse_embedded_module(void *self, Span span) {
    Cli *cli = self;
    Slice text = span_text(span);
    Input input = {cli, .name = span.source->path,
                   .bytes = {arena_strndup(&cli->arena, text.bytes, text.length), text.length}};
    return parse(cli, &input, span, true, false);
}
