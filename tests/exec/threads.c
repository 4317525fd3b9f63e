// threads FILE: a host that compiles the module many times over on several threads, through LLVM's
// C API, and prints the opcode that @f starts with each time.
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 4, ROUNDS = 25 };

static void *compile(void *path) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    for (int round = 0; round < ROUNDS; round++) {
        LLVMMemoryBufferRef text;
        LLVMModuleRef module;
        char *problem;
        if (LLVMCreateMemoryBufferWithContentsOfFile(path, &text, &problem) ||
            LLVMParseIRInContext(context, text, &module, &problem) ||
            LLVMRunPasses(module, "verify", NULL, options))
            abort();
        LLVMValueRef first =
            LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(LLVMGetNamedFunction(module, "f")));
        puts(LLVMGetInstructionOpcode(first) == LLVMOr ? "or" : "other");
        LLVMDisposeModule(module);
    }
    LLVMDisposePassBuilderOptions(options);
    LLVMContextDispose(context);
    return NULL;
}

int main(int count, char **arguments) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        if (count != 2 || pthread_create(&threads[i], NULL, compile, arguments[1]) != 0)
            abort();
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
