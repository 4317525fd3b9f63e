#include "tools/compare.h"

#include "ir/create.h"
#include "ir/io.h"
#include "ir/metadata.h"
#include "ir/module.h"
#include "tools/diff.h"
#include "tools/renumber.h"

static void strip_names(IrValue function) {
    for (size_t i = 0; i < ir_parameter_count(function); i++)
        ir_set_name(ir_parameter(function, i), slice_of(""));
    IR_EACH_BLOCK (block, function) {
        ir_set_name(block, slice_of(""));
        IR_EACH_INSTRUCTION (instruction, block)
            if (ir_name(instruction).length)
                ir_set_name(instruction, slice_of(""));
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(ir_name(*(const IrValue *)a).bytes, ir_name(*(const IrValue *)b).bytes);
}

// A test need not repeat unused declarations, nor keep their order. Comments go too.
static void print_comparable(IrModule module, bool without_names, Text *out) {
    IrValues declarations = {0};
    IR_EACH_FUNCTION (function, module) {
        if (ir_is_declaration(function))
            vec_push(&declarations, function);
        else if (without_names)
            strip_names(function);
    }
    if (declarations.count)
        qsort(declarations.items, declarations.count, sizeof(IrValue), compare_names);
    for (size_t i = 0; i < declarations.count; i++) {
        IrValue function = declarations.items[i];
        ir_remove_dead_constant_users(function);
        ir_move_function_to_end(function);
        if (!ir_has_uses(function) && !ir_is_in_metadata(function)) {
            ir_unlink(function);
            ir_delete(function);
        }
    }
    vec_free(&declarations);
    Text printed = {0};
    ir_write_text(module, &printed);
    for (const char *line = text_string(&printed); *line; line += strcspn(line, "\n") + 1) {
        size_t length = strcspn(line, "\n");
        const char *comment =
            line[0] != ' ' ? memmem(line, length, " ; preds", strlen(" ; preds")) : NULL;
        if (!length || line[0] == ';' || string_starts_with(line, "source_filename"))
            continue;
        text_append(out, line, comment ? (size_t)(comment - line) : length);
        text_trim_end(out);
        text_add(out, "\n");
    }
    text_free(&printed);
}

Comparable comparable_of(IrModule module, const char *label) {
    Comparable comparable = {.label = label};
    print_comparable(module, false, &comparable.with_names);
    print_comparable(module, true, &comparable.without_names);
    return comparable;
}

void comparable_free(Comparable *comparable) {
    text_free(&comparable->with_names);
    text_free(&comparable->without_names);
}

void compare_modules(const Comparable *expected, const Comparable *actual, bool color, Text *diff) {
    Slice wanted = text_slice(&expected->without_names), got = text_slice(&actual->without_names);
    if (slice_equal(wanted, got))
        return;
    Text renumbered = {0};
    renumber_like(text_slice(&expected->with_names), text_slice(&actual->with_names), &renumbered);
    diff_lines(text_slice(&expected->with_names), text_slice(&renumbered), expected->label,
               actual->label, color, diff);
    text_free(&renumbered);
    if (!diff->length)
        diff_lines(wanted, got, expected->label, actual->label, color, diff);
}
