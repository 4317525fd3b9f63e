// Warnings about rules that are valid, but cannot be what their author meant.
#ifndef LLRW_LINT_LINT_H
#define LLRW_LINT_LINT_H

#include "sema/program.h"

// Reports through the program's diagnostics. The program must have loaded without errors.
void lint_file(const Program *program, const RuleFile *file);

#endif
