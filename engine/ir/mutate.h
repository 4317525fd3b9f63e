// Everything that changes a module. Only engine/ir and the sources of engine/edit include this;
// the rest of the engine goes through the editor.
#ifndef LLRW_IR_MUTATE_H
#define LLRW_IR_MUTATE_H

#include "ir/create.h"
#include "ir/global.h"
#include "ir/library.h"
#include "ir/metadata.h"
#include "ir/module.h"

// Any value

void ir_set_name(IrValue value, Slice name);
void ir_take_name(IrValue value, IrValue from);
void ir_set_input(IrValue user, size_t index, IrValue value);
void ir_replace_uses(IrValue old_value, IrValue new_value); // of the same type
// Takes an instruction, block or global out of the module and drops its operands. Its address
// stays taken until ir_delete, by when nothing may use it.
void ir_unlink(IrValue value);
void ir_delete(IrValue value);

// Instructions

// An instruction that is in no block yet, from a blueprint without fault. Nothing is folded.
IrValue ir_create(const IrBlueprint *blueprint, IrModule module);
// A copy of a new call with the operand bundles of `model`, and as an invoke if `unwind` is given.
IrValue ir_recreate_call(IrValue call, IrValue model, IrValue normal, IrValue unwind);
IrValue ir_clone(IrValue instruction);
IrValue ir_expression_as_instruction(IrValue expression); // in no block yet
void ir_insert(IrValue instruction, IrPoint point);       // moves it, if it is in a block
// False where the operand is part of the instruction itself, like a mask or a field's index.
bool ir_set_operand(IrValue instruction, size_t index, IrValue value);
void ir_set_flags(IrValue instruction, IrFlags flags); // all but `atomic`
void ir_set_qualifier(IrValue instruction, IrQualifier qualifier);
void ir_set_alignment(IrValue value, uint64_t alignment); // of a global too
void ir_set_convention(IrValue call_or_function, int convention);
// Gives a new instruction in a block the location of `from`, which may be NULL. Failing that, a
// call in a function with debug info gets line 0, which the verifier asks for.
void ir_inherit_location(IrValue instruction, IrValue from);
// In the scope that it has, or else its function's. An empty file stays as it is, and line 0 means
// no location.
void ir_set_location(IrValue instruction, IrLocation location);
void ir_salvage_debug_values(IrValue instruction);

// Control flow

IrValue ir_add_block(IrValue function, const char *name, IrValue after); // NULL: at the end
// Moves `instruction` and what follows it into a new block, to which the old one then branches.
IrValue ir_split_block(IrValue instruction, const char *name);
// The same, but moves what precedes `instruction`. The new block takes the name of the old one and
// the edges into it, and the old one, whose address must not be taken, is called `name`.
IrValue ir_split_off_head(IrValue instruction, const char *name);
void ir_set_successor(IrValue terminator, size_t index, IrValue block);
void ir_phi_add(IrValue phi, IrValue value, IrValue block);
void ir_phi_remove(IrValue phi, size_t entry);

// Globals

IrValue ir_add_function(IrModule module, const char *name, IrType type);
IrValue ir_add_variable(IrModule module, const char *name, IrType type, unsigned address_space);
// A private constant that holds `bytes` and a NUL, as a pointer to its first byte.
IrValue ir_add_string(IrModule module, Slice bytes, unsigned address_space, IrValue *variable);
void ir_move_function_to_end(IrValue function);
// A comdat follows the name of its key. Any other member that the linker sees gets its own.
void ir_rename_global(IrValue global, const char *name);
// If it is the key, the other members leave too.
void ir_leave_comdat(IrValue global);
bool ir_set_linkage(IrValue global, const char *linkage); // false for an unknown one
// These drop what a global can no longer have, once it has another linkage, has lost its body or
// initializer, or has gained one.
void ir_fit_to_linkage(IrValue global, bool was_local);
void ir_fit_to_declaration(IrValue global);
void ir_fit_to_definition(IrValue global);
// Replaces all its uses, except in the addresses of its blocks and in the operands of `except`.
void ir_replace_global(IrValue global, IrValue replacement, const IrValue *except, size_t count);
// An appending variable, which takes the name and place of `old` unless that is NULL.
IrValue ir_add_list(IrModule module, const char *name, IrValue entries, IrValue old);
void ir_set_property(IrValue global, IrProperty property, const char *word); // one that it has
void ir_set_dso_local(IrValue global, bool is_local);
void ir_join_comdat(IrValue global, const char *name);
void ir_set_personality(IrValue function, IrValue personality); // or NULL
// Its uses get a cast, except where metadata names it directly.
void ir_set_address_space(IrValue variable, unsigned address_space);
void ir_set_triple(IrModule module, const char *triple);
const char *ir_set_data_layout(IrModule module, const char *layout, Arena *arena); // or why not
void ir_destroy_constant(IrValue constant); // an aggregate that nothing uses
void ir_set_section(IrValue global, const char *section);
void ir_set_initializer(IrValue variable, IrValue constant);
void ir_set_read_only(IrValue variable, bool read_only);
void ir_remove_dead_constant_users(IrValue global);

// Copying and inlining

// `type` is that of `function`, perhaps with more parameters at the end.
IrValue ir_clone_function(IrValue function, const char *name, IrType type);
// Hands over what a body needs of its function: personality, subprogram, `strictfp` and the like.
void ir_move_body_traits(IrValue from, IrValue to);
// Drops the location and the attachments that mean something only in its present function.
void ir_forget_function_metadata(IrValue instruction);
const char *ir_inlining_obstacle(IrValue call); // why ir_inline would fail; or NULL
// Frees the call and nothing else. Returns LLVM's reason if it changes nothing.
const char *ir_inline(IrValue call, IrValue *result);

// Signatures

typedef struct IrSignature {
    IrType type;
    const int *sources; // for each parameter, its old index, or -1 if it is new
    bool keeps_result;  // it returns what it did, so what was said of the result holds
} IrSignature;

// A declaration like `function`, just before it, with its debug info. It either takes the name,
// comdat and metadata too, or is internal and leaves them to `function`.
IrValue ir_function_with_signature(IrValue function, const IrSignature *signature,
                                   bool takes_symbol);
// A call or invoke of `function` like `call`, in no block yet. It passes `arguments`, then those
// of `call` after the first `old_count`.
IrValue ir_call_with_signature(IrValue call, IrValue function, const IrSignature *signature,
                               size_t old_count, const IrValue *arguments);
void ir_move_blocks(IrValue from, IrValue to); // all of a function's, with their addresses
// Gives a function without blocks a call of itself, and returns that call to be redirected.
IrValue ir_make_thunk(IrValue function);
void ir_make_internal(IrValue function);
// An instruction that stands for a value yet to be built, ahead of any debug values at `point`.
IrValue ir_add_placeholder(IrType type, IrPoint point);

// Named structs

IrType ir_add_struct(IrContext context, const char *name); // an opaque one
void ir_set_struct_body(IrType type, IrType *members, size_t count, bool packed);

// Libraries

// Declares a function or variable of a library, with a number after its name if that is taken.
IrValue ir_declare_like(IrModule module, IrValue model);
// `links` must cover every global that the definitions use. Unless `as_written`, an external
// definition becomes internal, or linkonce_odr if it can be written to.
void ir_copy_definitions(IrLibrary *library, const IrLink *links, size_t count, bool as_written);

// Metadata and attributes

// NULL detaches. False, with nothing changed, for a node that does not fit.
bool ir_attach(IrValue value, IrAttachmentKind kind, IrMetadata node);
// Replaces all of that kind, unchecked. An instruction holds at most one.
void ir_set_attachments(IrValue value, IrAttachmentKind kind, const IrMetadata *nodes,
                        size_t count);
// Drops the attachments that must name a global, such as !associated, and no longer do.
void ir_drop_dangling_attachments(IrModule module);
// NULL `nodes` erases it.
void ir_set_named_metadata(IrModule module, const char *name, IrMetadata *nodes, size_t count);
void ir_extend_named_metadata(IrModule module, const char *name, IrMetadata node);
void ir_add_attributes(IrValue holder, int place, IrAttributeSet set);
void ir_add_type_attribute(IrValue holder, int place, const char *name, IrType type); // as byval
bool ir_remove_attribute(IrValue holder, int place, const char *name); // whether it was there
// Adds to a new call the attributes that the `models` share and that still fit.
void ir_copy_shared_attributes(IrValue call, const IrValue *models, size_t count);
// Copies `convergent`, `noduplicate` and `returns_twice` from `model` or its callee.
void ir_inherit_restraints(IrValue call, IrValue model);
// Gives `call` the attributes that say how `model` passes the value at `place`, unless it has some.
void ir_copy_abi_attributes(IrValue call, int place, IrValue model);

#endif
