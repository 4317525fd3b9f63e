// Reading and writing modules.
#ifndef LLRW_IR_IO_H
#define LLRW_IR_IO_H

#include "ir/handles.h"

typedef struct IrReadReport {
    Text error;
    size_t error_offset; // into a text; SIZE_MAX if it has no place
    Text warning;
} IrReadReport;

bool ir_is_bitcode(Slice bytes);
// Text must be followed by a NUL. The module gets a context of its own, and is not yet verified.
// On corrupt bitcode LLVM may crash or abort instead of returning NULL.
IrModule ir_read(Slice bytes, const char *name, IrReadReport *report);
// Verifies a module just read. Broken or outdated debug info is dropped, with a warning.
bool ir_verify_input(IrModule module, IrReadReport *report);
// Who wrote this bitcode, such as "LLVM19.1.7"; empty if it does not say.
void ir_bitcode_producer(Slice bytes, Text *producer);
bool ir_has_typed_pointers(IrModule module);
bool ir_text_has_typed_pointers(Slice text); // which ends in a NUL

typedef void IrSink(void *receiver, const char *bytes, size_t length);
void ir_write(IrModule module, bool bitcode, IrSink *sink, void *receiver);
void ir_write_text(IrModule module, Text *out);

// LLVM calls `handler`, which must not return, where it would otherwise abort. This is
// process-wide, so it is for the command and not for the library.
void ir_on_fatal_error(void (*handler)(const char *reason));

#endif
