// LLVM's printer asks for the width of every byte that it writes, and older versions decode and
// look up even plain ASCII, which is nearly half of printing. The linker's --wrap sends those
// questions here; see engine/CMakeLists.txt.
#include "llvm/ADT/StringExtras.h"

#define COLUMN_WIDTH "_ZN4llvm3sys7unicode15columnWidthUTF8ENS_9StringRefE"

int generalColumnWidth(llvm::StringRef text) asm("__real_" COLUMN_WIDTH);
int quickColumnWidth(llvm::StringRef text) asm("__wrap_" COLUMN_WIDTH);

[[gnu::used]] int quickColumnWidth(llvm::StringRef text) {
    return text.size() == 1 && llvm::isPrint(text[0]) ? 1 : generalColumnWidth(text);
}
