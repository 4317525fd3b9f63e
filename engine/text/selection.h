// The bodies of a text that are given to LLVM. Of the other definitions, those that are named get
// a body that does nothing, and the rest are left out.
#ifndef LLRW_TEXT_SELECTION_H
#define LLRW_TEXT_SELECTION_H

#include "rewrite/session.h"
#include "text/outline.h"
#include "text/patch.h"

typedef struct Selection {
    const Outline *outline;
    bool *has_body; // by part
    bool is_whole;
} Selection;

typedef enum Want { WANTS_BODY = 1, WANTS_CALLERS = 2 } Want;

// What runs on a selection have needed. It has no pointers, so that processes can share one.
typedef struct Wants {
    bool everything;
    uint8_t by_part[];
} Wants;

Selection selection_new(const Outline *outline); // of no body
void selection_free(Selection *selection);
size_t selection_bytes(const Selection *selection);                        // in its bodies
const Part *selection_part_of(const Selection *selection, IrValue global); // or NULL

// footprint.c. Adds the bodies in which one of the rules may match.
void select_footprints(Selection *selection, const Session *session, const Rules *rules);

// Adds the changes that take the rest out of the outline's text.
void selection_cut(const Selection *selection, Patch *patch);
// Adds the bodies that call an intrinsic that LLVM replaced while reading. False if there are none.
bool select_upgraded_calls(Selection *selection, IrModule module);

size_t wants_size(const Selection *selection);
void wants_note(Wants *wants, const Selection *selection, IrNeed need, IrValue function);
// Wants everything if a new global has the name of a definition that was left out.
void wants_note_clashes(Wants *wants, const Selection *selection, IrModule module);
// False if that adds nothing, so that a run on the selection did what one on the whole text would.
bool select_wanted(Selection *selection, const Wants *wants);

#endif
