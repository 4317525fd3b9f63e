// Changing the type of a function. See editor.h for what operations return.
//
// LLVM cannot do that in place, so the body moves to a new function, and each call is made again.
// The caller builds code in between, so a change takes several operations: begin, one for each
// return and each call, and finish. Values that are yet to be built have placeholders meanwhile.
#ifndef LLRW_EDIT_SIGNATURE_H
#define LLRW_EDIT_SIGNATURE_H

#include "edit/editor.h"

typedef struct SignatureChange {
    IrValue old; // the function; after the beginning, what its calls still call
    IrType type;
    int *sources;       // for each parameter of `type`, its old index, or -1 if it is new
    const char **names; // for each of them, or NULL
    // Where the caller is going to build code.
    bool builds_entry, builds_returns, builds_arguments, builds_results;
    bool allows_thunk;

    // Set at the beginning.
    IrValue function;
    IrValue *placeholders; // the caller's room for each old parameter; NULL if that is kept
    bool has_thunk;        // which is `old`
    bool keeps_calls;      // on the thunk, since the linker may replace it
    bool replaces_parameter;
} SignatureChange;

// The problem that edit_begin_signature would have. If `type` is NULL, one that any change may.
const char *edit_check_signature(Editor *editor, const SignatureChange *change);
const char *edit_begin_signature(Editor *editor, SignatureChange *change);

// `value` has the type of the new result, or is NULL for void.
const char *edit_replace_return(Editor *editor, const SignatureChange *change, IrValue ret,
                                IrValue value);

// Makes a user of `old` a direct call of its exact type. NULL if it is no call that can follow.
IrValue edit_prepare_call(Editor *editor, const SignatureChange *change, IrValue user);
// `arguments` has a place for each parameter, filled for the new ones. With `builds_results`,
// `placeholder` follows the new call and has the uses of the old one; else it is NULL.
const char *edit_redirect_call(Editor *editor, const SignatureChange *change, IrValue call,
                               IrValue *arguments, IrValue *placeholder);

const char *edit_finish_signature(Editor *editor, const SignatureChange *change);
// For the end of a script, which may have caught an error in the middle of a change.
const char *edit_check_signatures_finished(Editor *editor);

#endif
