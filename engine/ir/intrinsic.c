// Choosing the overload of an intrinsic, and telling its name from its suffixes.
#include "ir/create.h"
#include "ir/shim/shim.h"

#include <ctype.h>
#include <llvm-c/Core.h>

bool ir_is_known_intrinsic(const char *name) {
    return string_starts_with(name, "llvm.") && shim_intrinsic_id(name) != 0;
}

bool ir_intrinsic_may_commute(const char *name) {
    static const char *const stems[] = {
        "smax", "smin",    "umax",     "umin",     "maxnum",    "minnum",    "maximum", "minimum",
        "fma",  "fmuladd", "sadd.sat", "uadd.sat", "sadd.with", "uadd.with", "smul.",   "umul."};
    if (!string_starts_with(name, "llvm."))
        return false;
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (string_starts_with(name + strlen("llvm."), stems[i]))
            return true;
    return false;
}

enum { MOST_GUESSES = 24, MOST_UNKNOWNS = 4 };

typedef struct Overload {
    unsigned id;
    IrType *types; // the result, then the arguments
    size_t count;
    IrType guesses[MOST_GUESSES];
    size_t guess_count;
} Overload;

static void add_guess(Overload *overload, IrType type) {
    for (size_t i = 0; i < overload->guess_count; i++)
        if (overload->guesses[i] == type)
            return;
    if (type && overload->guess_count < MOST_GUESSES)
        overload->guesses[overload->guess_count++] = type;
}

static IrType try_guesses(Overload *overload, size_t index) {
    if (index == overload->count) {
        IrType type = ir_function_type(overload->types[0], overload->types + 1, index - 1, false);
        return type && shim_intrinsic_accepts(overload->id, type) ? type : NULL;
    }
    if (overload->types[index])
        return try_guesses(overload, index + 1);
    IrType found = NULL;
    for (size_t i = 0; !found && i < overload->guess_count; i++) {
        overload->types[index] = overload->guesses[i];
        found = try_guesses(overload, index + 1);
    }
    overload->types[index] = NULL;
    return found;
}

// An intrinsic's types are nearly always tied to one another, so the known ones are tried first.
static void collect_guesses(Overload *overload, IrContext context) {
    for (size_t i = 0; i < overload->count; i++)
        add_guess(overload, overload->types[i]);
    add_guess(overload, ir_primitive_type(context, IR_VOID));
    static const unsigned widths[] = {32, 64, 8, 1, 16};
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        add_guess(overload, ir_integer_type(context, widths[i]));
    IrType first = overload->count > 1 ? overload->types[1] : NULL;
    if (first) {
        IrType flag = ir_type_with_element(first, ir_integer_type(context, 1));
        add_guess(overload, ir_type_scalar(first));
        add_guess(overload, flag);
        add_guess(overload, ir_struct_type(context, (IrType[]){first, flag}, 2, false));
    }
    add_guess(overload, ir_pointer_type(context, NULL, 0));
}

IrType ir_intrinsic_type(IrContext context, const char *name, IrType result, IrType *arguments,
                         size_t count) {
    Overload overload = {.id = shim_intrinsic_id(name), .count = count + 1};
    if (!LLVMIntrinsicIsOverloaded(overload.id))
        return LLVMIntrinsicGetType(context, overload.id, NULL, 0);
    overload.types = mem_zeroed(overload.count, sizeof(IrType));
    overload.types[0] = result;
    size_t unknowns = !result;
    for (size_t i = 0; i < count; i++) {
        overload.types[i + 1] = arguments[i];
        unknowns += !arguments[i];
    }
    collect_guesses(&overload, context);
    IrType type = unknowns <= MOST_UNKNOWNS ? try_guesses(&overload, 0) : NULL;
    free(overload.types);
    return type;
}

// Whether a part of a name reads like a mangled type: i32, v4f32, p1i8.
static bool is_type_suffix(const char *part) {
    static const char *const kinds[] = {"i", "f", "bf", "p", "v", "nxv", "a", "s"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (string_starts_with(part, kinds[i]) && isdigit((unsigned char)part[strlen(kinds[i])]))
            return true;
    return false;
}

// f32tof16 starts like a type, but is a word.
static bool is_conversion(const char *part) {
    const char *to = strstr(part, "to");
    return (part[0] == 'f' || part[0] == 'i' || part[0] == 'b') && to &&
           to < part + strcspn(part, ".");
}

Slice ir_overload_base_name(IrValue function) {
    Slice name = ir_name(function);
    if (ir_value_kind(function) != IR_VALUE_FUNCTION || !slice_starts_with(name, "llvm."))
        return name;
    unsigned id = LLVMGetIntrinsicID(function);
    if (id)
        return shim_intrinsic_base_name(id);
    // A target's own intrinsic that LLVM does not know: go by the look of its name.
    for (const char *dot = name.bytes; (dot = strchr(dot + 1, '.'));)
        if (is_type_suffix(dot + 1) && !is_conversion(dot + 1))
            return (Slice){name.bytes, (size_t)(dot - name.bytes)};
    return name;
}
