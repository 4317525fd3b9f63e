// Changes to a text, kept apart from it so that a large one need not be copied.
#ifndef LLRW_TEXT_PATCH_H
#define LLRW_TEXT_PATCH_H

#include "ir/io.h"
#include "text/tokens.h"

typedef struct TextChange {
    Slice old, fresh;
    size_t serial;
} TextChange;

typedef struct Patch {
    Slice text;
    VEC(TextChange) changes;
    Arena arena;
} Patch;

// Changes must not overlap. Insertions at one place keep their order, and each "\n" in `fresh`
// becomes the text's own line end.
void patch_change(Patch *patch, Slice old, const char *fresh);
// These keep the comments that stand within `old`, and go by the layout around it.
void patch_replace(Patch *patch, Slice old, const char *fresh);
void patch_remove(Patch *patch, Slice old);
// Adds lines after the one on which `old` ends, or straight after `old` if more follows on that.
void patch_add_after(Patch *patch, Slice old, const char *lines);
const char *patch_indentation(Patch *patch, const char *at); // of the line that it is on

void patch_write(Patch *patch, IrSink *sink, void *receiver);
void patch_apply(Patch *patch, Text *out);
void patch_free(Patch *patch);

#endif
