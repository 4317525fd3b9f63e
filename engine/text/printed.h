// A module as LLVM prints it, but with the numbers that its metadata and attribute groups had in
// the text that it was read from. What had none goes by a placeholder, `!$3` or `#$3`, until it is
// written. Private to this folder.
#ifndef LLRW_TEXT_PRINTED_H
#define LLRW_TEXT_PRINTED_H

#include "ir/numbers.h"
#include "text/outline.h"

typedef struct Printed Printed;

// A node or a group that the text has no number for.
typedef struct Newcomer {
    Printed *printed;
    const Part *part;
    Slice placeholder, name; // the name once it is written
} Newcomer;

// Shared by the printings that are compared, in which equal ones get equal placeholders.
typedef struct Newcomers {
    VEC(Newcomer) all;
    StringMap by_content;
    Arena arena;
} Newcomers;

struct Printed {
    Text text;
    Outline outline;
    Newcomers *newcomers;
    Slice *names;        // by part, what a node or group is called; empty until that is known
    StringMap by_number; // "!7" -> the Part that prints that node of the text
};

void printed_make(Printed *printed, IrModule module, IrNumbers numbers, Newcomers *newcomers);
void printed_free(Printed *printed);
// A piece of it, with the numbers of the text. It ends in a NUL.
Slice printed_in_numbers(Printed *printed, Slice piece);
bool part_is_pin(const Part *part); // it is no part of the module

#endif
