// Carries what rules did to a module over to the text that it was read from. LLVM prints the module
// before and after, and the text is changed only where those two differ.
#ifndef LLRW_TEXT_SPLICE_H
#define LLRW_TEXT_SPLICE_H

#include "ir/numbers.h"
#include "text/selection.h"

typedef struct Splicer Splicer;

// Before the rules run. The module was read, with `numbers`, from this selection of the text.
Splicer *splicer_new(const Selection *selection, IrModule module, IrNumbers numbers);
// After them: adds the changes to a patch of the whole text. False if LLVM does not read the
// patched text back as the module, which is of no further use.
bool splicer_finish(Splicer *splicer, Patch *patch);
void splicer_free(Splicer *splicer);

#endif
