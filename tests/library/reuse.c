// Runs one rewriter many times, with settings that change, and prints all that it hears.
#include <llrw/llrw.h>
#include <llvm-c/Core.h>
#include <stdio.h>

static void on_diagnostic(const llrw_diagnostic *diagnostic, void *stream) {
    fprintf(stream, "severity %d: %s\n", diagnostic->severity, diagnostic->message);
}

static void on_remark(const llrw_remark *remark, void *stream) {
    fprintf(stream, "remark: %s %s\n", remark->message, remark->data);
}

static void run(llrw_rewriter *rewriter) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("empty", context);
    puts(llrw_run(rewriter, module) ? "ok" : "failed");
    LLVMContextDispose(context);
}

int main(void) {
    llrw_rewriter *rewriter = llrw_create();
    printf("%s %d\n", llrw_version(), llrw_llvm_major());
    llrw_set_diagnostic_handler(rewriter, on_diagnostic, stdout);
    llrw_set_remark_handler(rewriter, on_remark, stdout);
    llrw_add_search_folder(rewriter, "folder");
    llrw_load_rules(rewriter, "talk.lua");
    printf("prepared %d\n", llrw_prepare(rewriter));
    for (size_t i = 0; llrw_file_read(rewriter, i); i++)
        printf("read %s\n", llrw_file_read(rewriter, i));
    run(rewriter);
    run(rewriter);
    llrw_set_option(rewriter, "n", "2");
    run(rewriter);
    llrw_set_option(rewriter, "unknown", "1");
    printf("unknown %d %d %d\n", llrw_option_is_unknown(rewriter, "unknown"),
           llrw_option_is_unknown(rewriter, "n"), llrw_option_is_unknown(rewriter, "unset"));
    run(rewriter);
    llrw_set_option(rewriter, "unknown", NULL);
    llrw_set_option(rewriter, "n", NULL);
    run(rewriter);
    llrw_load_rules(rewriter, "absent");
    run(rewriter);
    llrw_destroy(rewriter);
    llrw_destroy(NULL);
    return 0;
}
