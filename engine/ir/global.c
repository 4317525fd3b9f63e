#include "ir/global.h"

#include "ir/mutate.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/Core.h>

enum { MOST_WORDS = 5 };

// In the order of the C API's enumerations.
static const char *const words[][MOST_WORDS] = {
    [IR_THREAD_LOCAL] = {NULL, "generaldynamic", "localdynamic", "initialexec", "localexec"},
    [IR_VISIBILITY] = {"default", "hidden", "protected"},
    [IR_UNNAMED_ADDR] = {NULL, "local_unnamed_addr", "unnamed_addr"},
    [IR_DLL_STORAGE] = {NULL, "dllimport", "dllexport"},
    [IR_COMDAT_KIND] = {"any", "exactmatch", "largest", "nodeduplicate", "samesize"},
};

// MOST_WORDS if there is no such word.
static int code_of(IrProperty property, const char *word) {
    int code = 0;
    while (word && code < MOST_WORDS &&
           !(words[property][code] && string_is(words[property][code], word)))
        code++;
    return code;
}

const char *ir_property(IrValue global, IrProperty property) {
    switch (property) {
    case IR_THREAD_LOCAL: return words[property][LLVMGetThreadLocalMode(global)];
    case IR_VISIBILITY: return words[property][LLVMGetVisibility(global)];
    case IR_UNNAMED_ADDR: return words[property][LLVMGetUnnamedAddress(global)];
    case IR_DLL_STORAGE: return words[property][LLVMGetDLLStorageClass(global)];
    default:
        return ir_comdat(global).length
                   ? words[property][LLVMGetComdatSelectionKind(LLVMGetComdat(global))]
                   : NULL;
    }
}

bool ir_property_has_word(IrProperty property, const char *word) {
    return word ? code_of(property, word) < MOST_WORDS : !words[property][0];
}

const char *ir_property_words(IrProperty property, Arena *arena) {
    Text list = {0};
    for (int code = 0; code < MOST_WORDS; code++)
        if (words[property][code])
            text_add_listed(&list, words[property][code]);
    return text_move_to(arena, &list);
}

void ir_set_property(IrValue global, IrProperty property, const char *word) {
    int code = code_of(property, word);
    switch (property) {
    case IR_THREAD_LOCAL: LLVMSetThreadLocalMode(global, (LLVMThreadLocalMode)code); break;
    case IR_VISIBILITY: LLVMSetVisibility(global, (LLVMVisibility)code); break;
    case IR_UNNAMED_ADDR: LLVMSetUnnamedAddress(global, (LLVMUnnamedAddr)code); break;
    case IR_DLL_STORAGE: LLVMSetDLLStorageClass(global, (LLVMDLLStorageClass)code); break;
    default: LLVMSetComdatSelectionKind(LLVMGetComdat(global), (LLVMComdatSelectionKind)code);
    }
}

IrValue ir_personality(IrValue function) {
    return LLVMHasPersonalityFn(function) ? ir_strip_pointer_casts(LLVMGetPersonalityFn(function))
                                          : NULL;
}

void ir_set_triple(IrModule module, const char *triple) {
    LLVMSetTarget(module, triple);
}
