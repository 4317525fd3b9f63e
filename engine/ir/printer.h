// Prints many values of one module, each in time that does not grow with the module.
//
// The caller numbers the unnamed values of functions. The printer numbers metadata (!N) and
// attribute groups (#N). After an edit it numbers a small module afresh; in a large one they keep
// their numbers, and new ones get the next.
#ifndef LLRW_IR_PRINTER_H
#define LLRW_IR_PRINTER_H

#include "ir/numbers.h"
#include "ir/value.h"

typedef struct IrPrinterState *IrPrinter;
typedef size_t IrLocalNumber(void *self, IrValue unnamed);

IrPrinter ir_printer_new(IrModule module, IrLocalNumber *number, void *self);
void ir_printer_free(IrPrinter printer);
void ir_printer_note_edit(IrPrinter printer, bool of_globals);
// Numbers the attribute groups of calls as the text of the whole module does. Otherwise each
// function's follow those of the declarations, as when LLVM prints a single instruction.
void ir_printer_number_all_calls(IrPrinter printer);
// After that, and for a module that is not edited: uses the numbers of its text. They may be NULL.
void ir_printer_number_as_written(IrPrinter printer, IrNumbers numbers);

// An instruction's line; anything else as a typed operand.
void ir_print(IrPrinter printer, IrValue value, Text *out);
void ir_print_operand(IrPrinter printer, IrValue value, bool with_type, Text *out);
void ir_print_metadata(IrPrinter printer, IrMetadata metadata, Text *out);

#endif
