// The structure of a module: its globals, functions and blocks.
#ifndef LLRW_IR_MODULE_H
#define LLRW_IR_MODULE_H

#include "ir/instruction.h"

int ir_llvm_major(void);
const char *ir_llvm_version(void);

IrModule ir_module_new(const char *name); // with a context of its own
void ir_module_free(IrModule module);     // and its context
IrContext ir_module_context(IrModule module);
Slice ir_module_name(IrModule module);
const char *ir_module_triple(IrModule module);
const char *ir_module_data_layout(IrModule module);
size_t ir_module_instruction_count(IrModule module);
bool ir_module_has_aliases(IrModule module);
bool ir_module_has_debug_info(IrModule module);

IrValue ir_first_function(IrModule module);
IrValue ir_next_function(IrValue function);
IrValue ir_first_variable(IrModule module);
IrValue ir_next_variable(IrValue variable);
IrValue ir_global_named(IrModule module, Slice name); // or NULL
#define IR_EACH_FUNCTION(function, module)                                                         \
    for (IrValue function = ir_first_function(module); function;                                   \
         (function) = ir_next_function(function))

IrModule ir_global_module(IrValue global); // NULL if unlinked
IrType ir_global_value_type(IrValue global);
bool ir_is_declaration(IrValue global);
const char *ir_linkage(IrValue global);
bool ir_has_local_linkage(IrValue global);
bool ir_is_interposable(IrValue global); // the linker may pick a definition that does otherwise
bool ir_is_unsplit_coroutine(IrValue function);
bool ir_is_personality_of(IrValue global, IrValue function);
const char *ir_section(IrValue global);   // or NULL
IrValue ir_initializer(IrValue variable); // or NULL
bool ir_is_read_only(IrValue variable);

// The function that a call or invoke runs, behind any casts and aliases; else NULL.
IrValue ir_called_function(IrValue instruction);

size_t ir_parameter_count(IrValue function);
IrValue ir_parameter(IrValue function, size_t index);
size_t ir_parameter_index(IrValue parameter);

IrValue ir_first_block(IrValue function);
IrValue ir_next_block(IrValue block);
#define IR_EACH_BLOCK(block, function)                                                             \
    for (IrValue block = ir_first_block(function); block; (block) = ir_next_block(block))

IrValue ir_terminator(IrValue block); // or NULL
// Where other instructions may follow the phis and the pad. False if the block has no such place.
bool ir_first_insertion_point(IrValue block, IrPoint *point);
IrValue ir_single_predecessor(IrValue block); // NULL unless exactly one edge leads here
size_t ir_edge_count(IrValue from, IrValue to);

// True if it is valid; else LLVM's complaint is added to `problem`.
bool ir_verify_module(IrModule module, Text *problem);
bool ir_verify_function(IrValue function, Text *problem);

#endif
