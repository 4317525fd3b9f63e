// LLVM's printer asks for the column width of every byte that it writes, and before LLVM 22 looks
// up even plain ASCII in Unicode's tables. The linker's --wrap sends those calls here; see
// engine/CMakeLists.txt, and docs/speed.md for the gain.
#include "llvm/ADT/StringExtras.h"

#define COLUMN_WIDTH "_ZN4llvm3sys7unicode15columnWidthUTF8ENS_9StringRefE"

int generalColumnWidth(llvm::StringRef text) asm("__real_" COLUMN_WIDTH);
int quickColumnWidth(llvm::StringRef text) asm("__wrap_" COLUMN_WIDTH);

[[gnu::used]] int quickColumnWidth(llvm::StringRef text) {
    return text.size() == 1 && llvm::isPrint(text[0]) ? 1 : generalColumnWidth(text);
}
