// Reading only the bodies of a text that matter. Whatever is in doubt, or worth a message, makes
// the caller read the whole text instead, which then says what there is to say.
#ifndef LLRW_CLI_PARTS_H
#define LLRW_CLI_PARTS_H

#include "cli/input.h"
#include "text/selection.h"

typedef struct Reading {
    const Input *input;
    Outline outline;
    Selection selection;
    Wants *wants; // shared with the processes that scout
    IrNeeds needs;
    IrModule module; // of the last reading
    IrNumbers numbers;
} Reading;

// Runs the rules, or searches, on `reading->module`. False after an error.
typedef bool Attempt(void *self, Reading *reading);

// It must stay where it is. The caller then selects the first bodies.
void reading_begin(Reading *reading, const Input *input);
// Attempts the selection in silence, and again with more bodies for as long as more are needed.
// False if it takes the whole text.
bool reading_attempt_parts(Reading *reading, Session *session, Attempt *attempt, void *self);
// Lets as many processes as -j allows attempt a share of the selection each, and keeps only the
// bodies that they needed.
void reading_scout(Reading *reading, Session *session, Attempt *attempt, void *self);
bool reading_parse_whole(Reading *reading); // false after reporting an error
void reading_end(Reading *reading);

#endif
