#include "ir/type.h"

#include "ir/mutate.h"
#include "ir/shim/shim.h"

#include <llvm-c/Core.h>

static const struct {
    const char *name;
    LLVMTypeKind kind;
    LLVMTypeRef (*get)(LLVMContextRef);
} primitives[IR_NO_PRIMITIVE] = {
    {"void", LLVMVoidTypeKind, LLVMVoidTypeInContext},
    {"half", LLVMHalfTypeKind, LLVMHalfTypeInContext},
    {"bfloat", LLVMBFloatTypeKind, LLVMBFloatTypeInContext},
    {"float", LLVMFloatTypeKind, LLVMFloatTypeInContext},
    {"double", LLVMDoubleTypeKind, LLVMDoubleTypeInContext},
    {"x86_fp80", LLVMX86_FP80TypeKind, LLVMX86FP80TypeInContext},
    {"fp128", LLVMFP128TypeKind, LLVMFP128TypeInContext},
    {"ppc_fp128", LLVMPPC_FP128TypeKind, LLVMPPCFP128TypeInContext},
    {"label", LLVMLabelTypeKind, LLVMLabelTypeInContext},
    {"metadata", LLVMMetadataTypeKind, LLVMMetadataTypeInContext},
    {"token", LLVMTokenTypeKind, LLVMTokenTypeInContext},
};

IrPrimitive ir_primitive_named(const char *name) {
    IrPrimitive primitive = 0;
    while (primitive < IR_NO_PRIMITIVE && !string_is(primitives[primitive].name, name))
        primitive++;
    return primitive;
}

const char *ir_primitive_name(IrPrimitive primitive) {
    return primitives[primitive].name;
}

IrType ir_primitive_type(IrContext context, IrPrimitive primitive) {
    return primitives[primitive].get(context);
}

IrPrimitive ir_type_primitive(IrType type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    IrPrimitive primitive = 0;
    while (primitive < IR_NO_PRIMITIVE && primitives[primitive].kind != kind)
        primitive++;
    return primitive;
}

const char *ir_type_kind_name(IrTypeKind kind) {
    static const char *const names[] = {"void",   "integer",  "float",  "pointer",
                                        "vector", "array",    "struct", "function",
                                        "label",  "metadata", "token",  "other"};
    return names[kind];
}

bool ir_type_is_data(IrType type) {
    IrTypeKind kind = ir_type_kind(type);
    IrTargetType target;
    return ((kind >= IR_TYPE_INTEGER && kind <= IR_TYPE_STRUCT) ||
            ir_read_target_type(type, &target)) &&
           LLVMTypeIsSized(type);
}

IrType ir_integer_type(IrContext context, uint64_t width) {
    return width && width <= IR_WIDEST_INTEGER ? LLVMIntTypeInContext(context, (unsigned)width)
                                               : NULL;
}

IrType ir_pointer_type(IrContext context, IrType pointee, uint64_t address_space) {
    IrTypeKind kind = pointee ? ir_type_kind(pointee) : IR_TYPE_INTEGER;
    if (kind == IR_TYPE_VOID || kind > IR_TYPE_FUNCTION || address_space > IR_LAST_ADDRESS_SPACE)
        return NULL;
    return LLVMPointerType(pointee ? pointee : LLVMInt8TypeInContext(context),
                           (unsigned)address_space);
}

IrType ir_vector_type(IrType element, uint64_t length, bool scalable) {
    IrTypeKind kind = ir_type_kind(element);
    if (kind < IR_TYPE_INTEGER || kind > IR_TYPE_POINTER || !length || length > UINT16_MAX + 1)
        return NULL;
    return (scalable ? LLVMScalableVectorType : LLVMVectorType)(element, (unsigned)length);
}

static bool can_be_member(IrType type) {
    return ir_type_is_data(type) && !ir_type_is_scalable(type);
}

IrType ir_array_type(IrType element, uint64_t length) {
    return can_be_member(element) ? shim_array_type(element, length) : NULL;
}

IrType ir_struct_type(IrContext context, IrType *members, size_t count, bool packed) {
    for (size_t i = 0; i < count; i++)
        if (!can_be_member(members[i]))
            return NULL;
    return LLVMStructTypeInContext(context, members, (unsigned)count, packed);
}

IrType ir_named_struct(IrContext context, const char *name) {
    return LLVMGetTypeByName2(context, name);
}

IrType ir_add_struct(IrContext context, const char *name) {
    return LLVMStructCreateNamed(context, name);
}

void ir_set_struct_body(IrType type, IrType *members, size_t count, bool packed) {
    LLVMStructSetBody(type, members, (unsigned)count, packed);
}

IrType ir_function_type(IrType result, IrType *parameters, size_t count, bool variadic) {
    IrTypeKind kind = ir_type_kind(result);
    if (kind == IR_TYPE_FUNCTION || kind == IR_TYPE_LABEL || kind == IR_TYPE_METADATA)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        kind = ir_type_kind(parameters[i]);
        if (kind == IR_TYPE_VOID || kind == IR_TYPE_FUNCTION || kind == IR_TYPE_LABEL)
            return NULL;
    }
    return LLVMFunctionType(result, parameters, (unsigned)count, variadic);
}

IrType ir_type_with_element(IrType shape, IrType element) {
    if (ir_type_kind(shape) != IR_TYPE_VECTOR)
        return element;
    return ir_vector_type(element, ir_type_length(shape), ir_type_is_scalable(shape));
}

IrContext ir_type_context(IrType type) {
    return LLVMGetTypeContext(type);
}

IrTypeKind ir_scalar_kind(IrType type) {
    return ir_type_kind(ir_type_scalar(type));
}

IrType ir_type_element(IrType type) {
    IrTypeKind kind = ir_type_kind(type);
    bool has_element = kind == IR_TYPE_VECTOR || kind == IR_TYPE_ARRAY ||
                       (kind == IR_TYPE_POINTER && shim_pointer_is_typed(type));
    return has_element ? LLVMGetElementType(type) : NULL;
}

uint64_t ir_type_length(IrType type) {
    switch (ir_type_kind(type)) {
    case IR_TYPE_VECTOR: return LLVMGetVectorSize(type);
    case IR_TYPE_ARRAY: return shim_array_length(type);
    case IR_TYPE_STRUCT: return LLVMCountStructElementTypes(type);
    case IR_TYPE_FUNCTION: return LLVMCountParamTypes(type);
    default: return 0;
    }
}

IrType ir_type_member(IrType type, uint64_t index) {
    if (index >= ir_type_length(type))
        return NULL;
    switch (ir_type_kind(type)) {
    case IR_TYPE_STRUCT: return LLVMStructGetTypeAtIndex(type, (unsigned)index);
    case IR_TYPE_FUNCTION: return shim_parameter_type(type, (unsigned)index);
    default: return LLVMGetElementType(type);
    }
}

IrType ir_type_result(IrType function_type) {
    return LLVMGetReturnType(function_type);
}

unsigned ir_type_address_space(IrType type) {
    return LLVMGetPointerAddressSpace(ir_type_scalar(type));
}

bool ir_type_is_integer(IrType type, unsigned width) {
    return ir_type_kind(type) == IR_TYPE_INTEGER && ir_type_width(type) == width;
}

bool ir_type_is_scalable(IrType type) {
    return LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind;
}

bool ir_type_is_packed(IrType type) {
    return ir_type_kind(type) == IR_TYPE_STRUCT && LLVMIsPackedStruct(type);
}

bool ir_type_is_variadic(IrType type) {
    return ir_type_kind(type) == IR_TYPE_FUNCTION && LLVMIsFunctionVarArg(type);
}

bool ir_type_is_opaque(IrType type) {
    return ir_type_kind(type) == IR_TYPE_STRUCT && LLVMIsOpaqueStruct(type);
}

bool ir_type_is_sized(IrType type) {
    return LLVMTypeIsSized(type);
}

const char *ir_type_name(IrType type) {
    bool named = ir_type_kind(type) == IR_TYPE_STRUCT && !LLVMIsLiteralStruct(type);
    return named ? LLVMGetStructName(type) : NULL;
}

bool ir_types_differ_in_pointee(IrType a, IrType b) {
    return a != b && ir_type_kind(a) == IR_TYPE_POINTER && ir_type_kind(b) == IR_TYPE_POINTER &&
           ir_type_address_space(a) == ir_type_address_space(b);
}

const char *ir_type_text(IrType type, Arena *arena) {
    const char *name = ir_type_name(type);
    if (name) // LLVM would print its body too
        return arena_printf(arena, "%%%s", name);
    char *printed = LLVMPrintTypeToString(type);
    const char *text = arena_strdup(arena, printed);
    LLVMDisposeMessage(printed);
    return text;
}

void ir_type_mangle(IrType type, Text *out) {
    switch (ir_type_kind(type)) {
    case IR_TYPE_INTEGER: text_printf(out, "i%u", ir_type_width(type)); return;
    case IR_TYPE_FLOAT:
        text_printf(out, "%sf%u", ir_type_primitive(type) == IR_BFLOAT ? "b" : "",
                    ir_type_width(type));
        return;
    case IR_TYPE_POINTER: text_printf(out, "p%u", ir_type_address_space(type)); break;
    case IR_TYPE_VECTOR:
    case IR_TYPE_ARRAY:
        text_printf(out, "%s%llu",
                    ir_type_kind(type) == IR_TYPE_ARRAY ? "a"
                    : ir_type_is_scalable(type)         ? "nxv"
                                                        : "v",
                    (unsigned long long)ir_type_length(type));
        break;
    default:
        text_add(out,
                 ir_type_name(type) ? ir_type_name(type) : ir_type_kind_name(ir_type_kind(type)));
        return;
    }
    if (ir_type_element(type))
        ir_type_mangle(ir_type_element(type), out);
}
