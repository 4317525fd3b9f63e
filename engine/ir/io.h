// Reading and writing modules.
#ifndef LLRW_IR_IO_H
#define LLRW_IR_IO_H

#include "ir/handles.h"

typedef struct IrReadReport {
    Text error;
    size_t error_offset; // into a text; SIZE_MAX if it has no place
    Text warning;
    struct IrNumbersState *numbers; // to fill in from a text; or NULL
    bool needs_opaque_pointers;     // and the context has typed ones
    bool has_broken_debug_info;     // which ir_verify_input dropped
} IrReadReport;

bool ir_is_bitcode(Slice bytes);
// Text must be followed by a NUL. The module gets a context of its own, and is not yet verified.
// On corrupt bitcode LLVM may crash or abort instead of returning NULL.
IrModule ir_read(Slice bytes, const char *name, IrReadReport *report);
// A bitcode file may hold several modules, as those of clang's -fsplit-lto-unit do. For anything
// else this is 1.
size_t ir_module_count(Slice bytes);
IrModule ir_read_one_of(Slice bytes, size_t index, const char *name, IrReadReport *report);
// Reads into the context of `other`, whose data layout is the default for a text. The result is
// freed like a copy.
IrModule ir_read_beside(IrModule other, Slice bytes, const char *name, IrReadReport *report);
// Verifies a module just read. Broken or outdated debug info is dropped, with a warning.
bool ir_verify_input(IrModule module, IrReadReport *report);
// What ir_verify_input does to a module in which it finds nothing wrong.
void ir_accept_input(IrModule module);
// Who wrote this bitcode, such as "LLVM19.1.7"; empty if it does not say.
void ir_bitcode_producer(Slice bytes, Text *producer);
bool ir_has_typed_pointers(IrModule module);
IrModule ir_module_with_opaque_pointers(const char *name); // as ir_module_new
bool ir_text_has_typed_pointers(Slice text);               // which ends in a NUL
bool ir_text_spells_ptr(Slice text);                       // likewise
bool ir_bitcode_has_typed_pointers(Slice bytes);
// LLVM takes an intrinsic that it lacks for an overload of one whose name is a prefix, and renames
// it. Returns the first name in `text` that this has happened to in `module`; or an empty one.
Slice ir_misread_intrinsic(IrModule module, Slice text);
// Whether `text` leaves the alignment of a memory access to the data layout.
bool ir_text_omits_alignment(Slice text);

typedef void IrSink(void *receiver, const char *bytes, size_t length);
void ir_write(IrModule module, bool bitcode, IrSink *sink, void *receiver);
// LLVM 14's bitcode has no place for an alloca's address space, which must be the data layout's.
bool ir_bitcode_holds_allocas(IrModule module);
// Writes one bitcode file. Each module gets a fresh LTO summary if it had one in `original`, the
// bytes that they were read from.
void ir_write_bitcode(const IrModule *modules, size_t count, Slice original, IrSink *sink,
                      void *receiver);
void ir_write_text(IrModule module, Text *out);

// LLVM calls `handler`, which must not return, where it would otherwise abort. This is
// process-wide, so it is for the command and not for the library.
void ir_on_fatal_error(void (*handler)(const char *reason));

#endif
