// Warnings about rules that are valid, but cannot be what their author meant.
#ifndef LLRW_LANG_LINT_H
#define LLRW_LANG_LINT_H

#include "lang/program.h"

// Reports through the program's diagnostics. The program must have loaded without errors.
void lint_file(const Program *program, const RuleFile *file);

#endif
