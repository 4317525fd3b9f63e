// embed RULES PLATFORM FILE.bc...: rewrites each file, and prints it as text.
#include <llrw/llrw.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <stdio.h>

static void show(const llrw_diagnostic *diagnostic, void *stream) {
    fputs(diagnostic->formatted, stream);
}

static bool rewrite(llrw_rewriter *rewriter, const char *path) {
    LLVMMemoryBufferRef buffer;
    char *text;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &text)) {
        fprintf(stderr, "%s: %s\n", path, text);
        LLVMDisposeMessage(text);
        return false;
    }
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module;
    bool ok = !LLVMParseBitcodeInContext2(context, buffer, &module) && llrw_run(rewriter, module);
    if (ok) {
        text = LLVMPrintModuleToString(module);
        fputs(text, stdout);
        LLVMDisposeMessage(text);
    }
    LLVMContextDispose(context);
    LLVMDisposeMemoryBuffer(buffer);
    return ok;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: embed RULES PLATFORM FILE.bc...\n", stderr);
        return 2;
    }
    llrw_rewriter *rewriter = llrw_create();
    llrw_set_diagnostic_handler(rewriter, show, stderr);
    llrw_set_platform(rewriter, argv[2]);
    bool ok = llrw_load_rules(rewriter, argv[1]);
    for (int i = 3; ok && i < argc; i++)
        ok = rewrite(rewriter, argv[i]);
    llrw_destroy(rewriter);
    return ok ? 0 : 2;
}
