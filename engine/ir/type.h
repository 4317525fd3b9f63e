// Types. A constructor returns NULL for a type that LLVM does not allow.
#ifndef LLRW_IR_TYPE_H
#define LLRW_IR_TYPE_H

#include "ir/handles.h"

typedef enum IrTypeKind {
    IR_TYPE_VOID,
    IR_TYPE_INTEGER,
    IR_TYPE_FLOAT,
    IR_TYPE_POINTER,
    IR_TYPE_VECTOR,
    IR_TYPE_ARRAY,
    IR_TYPE_STRUCT,
    IR_TYPE_FUNCTION,
    IR_TYPE_LABEL,
    IR_TYPE_METADATA,
    IR_TYPE_TOKEN,
    IR_TYPE_OTHER,
} IrTypeKind;

// Sets of kinds.
#define IR_KIND(name) (1U << IR_TYPE_##name)
enum { IR_ANY_KIND = (1U << (IR_TYPE_OTHER + 1)) - 1 };

// Types that are a single keyword, integers and `ptr` aside.
typedef enum IrPrimitive {
    IR_VOID,
    IR_HALF,
    IR_BFLOAT,
    IR_FLOAT,
    IR_DOUBLE,
    IR_X86_FP80,
    IR_FP128,
    IR_PPC_FP128,
    IR_LABEL,
    IR_METADATA,
    IR_TOKEN,
    IR_NO_PRIMITIVE,
} IrPrimitive;

enum { IR_WIDEST_INTEGER = 1 << 23, IR_LAST_ADDRESS_SPACE = (1 << 24) - 1 };

IrPrimitive ir_primitive_named(const char *name);
const char *ir_primitive_name(IrPrimitive primitive);

IrType ir_primitive_type(IrContext context, IrPrimitive primitive);
IrType ir_integer_type(IrContext context, uint64_t width);
// With typed pointers, a NULL `pointee` means i8. With opaque pointers it is ignored.
IrType ir_pointer_type(IrContext context, IrType pointee, uint64_t address_space);
IrType ir_vector_type(IrType element, uint64_t length, bool scalable);
IrType ir_array_type(IrType element, uint64_t length);
IrType ir_struct_type(IrContext context, IrType *members, size_t count, bool packed);
IrType ir_named_struct(IrContext context, const char *name); // an existing one
IrType ir_function_type(IrType result, IrType *parameters, size_t count, bool variadic);
// `element` if `shape` is no vector, else a vector of as many.
IrType ir_type_with_element(IrType shape, IrType element);

// `target("name", types..., numbers...)`, which LLVM has from 16 on. Its kind is IR_TYPE_OTHER.
typedef struct IrTargetType {
    Slice name;
    IrType *types;
    const unsigned *numbers;
    size_t type_count, number_count;
} IrTargetType;
IrType ir_target_type(IrContext context, const IrTargetType *target);
bool ir_read_target_type(IrType type, IrTargetType *target);

IrTypeKind ir_type_kind(IrType type);
const char *ir_type_kind_name(IrTypeKind kind);
IrPrimitive ir_type_primitive(IrType type);
IrContext ir_type_context(IrType type);
IrType ir_type_scalar(IrType type); // a vector's element, else the type itself
IrTypeKind ir_scalar_kind(IrType type);
unsigned ir_type_width(IrType type); // bits of an integer or float, or of such a lane; else 0
// Of a vector, array or typed pointer; else NULL.
IrType ir_type_element(IrType type);
// Lanes, elements, members or parameters; else 0.
uint64_t ir_type_length(IrType type);
IrType ir_type_member(IrType type, uint64_t index); // any of those; NULL past the end
IrType ir_type_result(IrType function_type);
unsigned ir_type_address_space(IrType type); // of a pointer, or a vector of pointers
bool ir_type_is_integer(IrType type, unsigned width);
bool ir_type_is_scalable(IrType type);
bool ir_type_is_packed(IrType type);
bool ir_type_is_variadic(IrType type);
bool ir_type_is_opaque(IrType type); // a named struct without a body
bool ir_type_is_sized(IrType type);
// Whether instructions may compute it, and it has a poison value.
bool ir_type_is_data(IrType type);
const char *ir_type_name(IrType type); // of a named struct; else NULL
// Whether they are pointers that differ in their pointee alone.
bool ir_types_differ_in_pointee(IrType a, IrType b);
const char *ir_type_text(IrType type, Arena *arena);
// As in the name of an intrinsic: f32, v4i8, p1.
void ir_type_mangle(IrType type, Text *out);

// By the module's data layout. False for a type with no fixed size.
typedef struct IrLayout {
    uint64_t size;       // between array elements
    uint64_t store_size; // that a store may write
    uint64_t alignment;
} IrLayout;
bool ir_type_layout(IrModule module, IrType type, IrLayout *layout);

#endif
