// What the files that splice share. Private to this folder.
#ifndef LLRW_TEXT_SPLICER_H
#define LLRW_TEXT_SPLICER_H

#include "text/printed.h"
#include "text/splice.h"

struct Splicer {
    const Selection *selection;
    const Outline *outline; // of the text
    IrModule module;
    IrNumbers numbers;
    Newcomers newcomers;
    Printed before, after;
    PointerMap old_numbers; // an unnamed value -> its number before the rules

    PointerMap old_places; // an instruction -> its index in its function then
    PointerMap old_parts;  // a global -> its Part in `before`
    Patch *patch;
    Arena arena;

    VEC(size_t) unwritten; // the newcomers that got a name, in order
    size_t next_metadata, next_group;
    StringMap written_names; // the globals that new text mentions
    bool is_as_printed;      // the text is LLVM's own, so far as it was read
    bool writes_debug_calls; // as the text does, where LLVM prints records
    bool has_added[PART_OTHER];
    const Part *last_parts[PART_OTHER]; // once one of that kind has been added
    Strings named_metadata;             // to add, after the groups
};

// writing.c
// A piece of `after` in the text's numbers, made fit to stand in the text.
const char *splicer_spelling(Splicer *splicer, Slice piece);
// Adds a part before that of the text, or for NULL after the last of its kind.
void splicer_add_part(Splicer *splicer, PartKind kind, const char *text, const Part *before);
void splicer_add_newcomers(Splicer *splicer);

// splice_function.c. The last two are whole definitions in the text's numbers.
void note_local_values(Splicer *splicer);
void splice_function(Splicer *splicer, const Part *written, Slice before, Slice after,
                     IrValue function);

#endif
