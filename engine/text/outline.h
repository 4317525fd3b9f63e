// Where each top-level part of a module's text begins and ends. It is made in one quick scan, which
// checks nothing: for a text that LLVM would refuse it is some outline, and no more.
#ifndef LLRW_TEXT_OUTLINE_H
#define LLRW_TEXT_OUTLINE_H

#include "support/map.h"
#include "text/tokens.h"

// In the order in which LLVM prints them.
typedef enum PartKind {
    PART_HEADING, // the source's name, the target, or assembly
    PART_TYPE,
    PART_COMDAT,
    PART_VARIABLE,
    PART_ALIAS,
    PART_FUNCTION,
    PART_ATTRIBUTES,
    PART_NAMED_METADATA,
    PART_METADATA,
    PART_OTHER,
} PartKind;

typedef struct Part {
    PartKind kind;
    Slice key;  // its name with the sigil; for a heading, the words that tell it apart
    Slice text; // from its first token to its last
    Slice body; // of a function's definition, with the braces
    // The globals that it names, in `mentions`: those of its body come last.
    size_t first_mention, first_in_body, end_of_mentions;
} Part;

typedef struct Outline {
    Slice text;
    VEC(Part) parts;
    VEC(Slice) mentions;
    StringMap by_key;
    bool ties_functions_together; // by blockaddress, orders of uses, or numbers for names
    Arena arena;
} Outline;

void outline_scan(Outline *outline, Slice text);
void outline_free(Outline *outline);

Slice part_content(const Part *part); // what follows its `=`

static inline const Part *outline_find(const Outline *outline, Slice key) {
    return string_map_get(&outline->by_key, key);
}

// Its key, without the sigil.
static inline Slice part_name(const Part *part) {
    return (Slice){part->key.bytes + 1, part->key.length - 1};
}

#endif
