// Loads rules from memory, runs them with each control in turn, and prints what it hears.
#include <inttypes.h>
#include <llrw/llrw.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <string.h>

// As a Windows editor saves it. The last line is left out by the length.
static const char rules[] = "\xEF\xBB\xBFimport \"beside\"\r\n"
                            "for ($op, $unit) in (add, 0), (mul, 1) {\r\n"
                            "  rule unit { %r = $op %x, $unit => %r = %x }\r\n"
                            "}\r\n"
                            "not rules";

static const char input[] = "define i8 @f(i8 %x) {\n"
                            "  %a = add i8 %x, 0\n"
                            "  %b = mul i8 %a, 1\n"
                            "  %c = mul i8 %b, 2\n"
                            "  ret i8 %c\n"
                            "}\n";

static void on_diagnostic(const llrw_diagnostic *diagnostic, void *stream) {
    fprintf(stream, "%s:%u: %s\n", diagnostic->file ? diagnostic->file : "-", diagnostic->line,
            diagnostic->message);
}

static void on_rewrite(const llrw_rewrite *rewrite, void *stream) {
    fprintf(stream, "%" PRIu64 " %s at %s:%u in %s: %s => %s\n", rewrite->number, rewrite->rule,
            rewrite->file, rewrite->line, rewrite->function, rewrite->before, rewrite->after);
}

static void run(llrw_rewriter *rewriter, const char *title) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(input, strlen(input), "input");
    LLVMModuleRef module;
    bool ok = !LLVMParseIRInContext(context, buffer, &module, NULL) && llrw_run(rewriter, module);
    printf("%s: %s, %" PRIu64 "\n", title, ok ? "ok" : "failed", llrw_rewrite_count(rewriter));
    const llrw_rule_stats *stats;
    for (size_t i = 0; (stats = llrw_stats(rewriter, i)); i++)
        printf("  %s at %s:%u: tried %" PRIu64 ", fired %" PRIu64 "\n", stats->rule, stats->file,
               stats->line, stats->tried, stats->fired);
    LLVMContextDispose(context);
}

int main(void) {
    llrw_rewriter *rewriter = llrw_create();
    llrw_set_diagnostic_handler(rewriter, on_diagnostic, stdout);
    llrw_load_rules_text(rewriter, "empty.llrw", "", 0);
    llrw_load_rules_text(rewriter, "folder/memory.llrw", rules,
                         strlen(rules) - strlen("not rules"));
    for (size_t i = 0; llrw_file_read(rewriter, i); i++)
        printf("read %s\n", llrw_file_read(rewriter, i));

    llrw_set_trace_handler(rewriter, on_rewrite, stdout);
    run(rewriter, "trace");
    llrw_set_trace_handler(rewriter, NULL, NULL);

    llrw_set_fuel(rewriter, 0);
    run(rewriter, "fuel 0");
    llrw_set_fuel(rewriter, 2);
    run(rewriter, "fuel 2");
    llrw_set_fuel(rewriter, LLRW_UNLIMITED_FUEL);

    llrw_set_stats(rewriter, true);
    run(rewriter, "stats");
    llrw_set_only(rewriter, "unit[mul, 1],dou*");
    run(rewriter, "only");
    llrw_set_skip(rewriter, "double");
    run(rewriter, "only and skip");
    llrw_set_only(rewriter, "absent");
    run(rewriter, "unknown name");
    llrw_set_only(rewriter, NULL);
    llrw_set_skip(rewriter, NULL);
    llrw_set_stats(rewriter, false);
    run(rewriter, "as at first");

    const char *broken = "\nimport \"nowhere\"";
    printf("loaded %d\n", llrw_load_rules_text(rewriter, "broken.llrw", broken, strlen(broken)));
    run(rewriter, "broken");
    llrw_destroy(rewriter);
    return 0;
}
