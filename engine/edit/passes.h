// Runs LLVM's own passes on the module.
#ifndef LLRW_EDIT_PASSES_H
#define LLRW_EDIT_PASSES_H

#include "edit/editor.h"
#include "support/diagnostics.h"

// The module must be mended and valid. Afterwards, even after a problem, no value of it may be
// assumed to exist, and the editor has forgotten them all. LLVM's warnings are reported at `span`.
const char *edit_run_passes(Editor *editor, const char *pipeline, Span span);
// Reports what edit_run_passes returned.
void report_passes_problem(Diagnostics *diagnostics, Span span, const char *problem);
// Reports a pipeline that LLVM cannot parse.
bool check_pipeline(const struct IrPasses *passes, const char *pipeline, Span span,
                    Diagnostics *diagnostics);

#endif
