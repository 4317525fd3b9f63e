#include "tools/compare.h"

#include "edit/tidy.h"
#include "ir/io.h"
#include "tools/diff.h"
#include "tools/renumber.h"

// The length of a line without its comment. LLVM escapes any quote inside a string.
static size_t code_length(const char *line) {
    size_t length = 0;
    for (bool is_quoted = false; line[length] && line[length] != '\n'; length++) {
        if (line[length] == ';' && !is_quoted)
            break;
        is_quoted ^= line[length] == '"';
    }
    return length;
}

// A test need not repeat unused declarations, nor keep their order. Comments go too.
static void print_comparable(IrModule module, bool without_names, Text *out) {
    tidy_declarations(module);
    if (without_names)
        tidy_strip_local_names(module);
    Text printed = {0};
    ir_write_text(module, &printed);
    for (const char *line = text_string(&printed); *line; line += strcspn(line, "\n") + 1) {
        size_t length = code_length(line);
        if (strspn(line, " ") >= length || string_starts_with(line, "source_filename = "))
            continue;
        text_append(out, line, length);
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
