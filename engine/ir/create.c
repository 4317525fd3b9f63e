// Checks an instruction against the types of ir/opcodes.def, and against the rules that are its
// opcode's own. LLVM's constructors check nothing in a release build.
#include "ir/create.h"

#include "ir/constant.h"
#include "ir/mutate.h"
#include "ir/shim/shim.h"

typedef struct Check {
    const IrBlueprint *blueprint;
    IrValue function;
    Arena *arena;
    const char *name;
} Check;

#define FAULT(...) arena_printf(check->arena, __VA_ARGS__)

static IrType type_at(const Check *check, size_t index) {
    return ir_type_of(check->blueprint->operands[index]);
}

static const char *text_at(const Check *check, size_t index) {
    return ir_type_text(type_at(check, index), check->arena);
}

static const char *wrong_operand(const Check *check, size_t index, const char *wanted) {
    return FAULT("operand %zu of '%s' must be %s, not %s", index + 1, check->name, wanted,
                 text_at(check, index));
}

static const char *expect_type(const Check *check, size_t index, IrType wanted) {
    if (type_at(check, index) == wanted)
        return NULL;
    return wrong_operand(check, index, ir_type_text(wanted, check->arena));
}

static const char *expect_same(const Check *check, size_t a, size_t b) {
    if (type_at(check, a) == type_at(check, b))
        return NULL;
    return FAULT("'%s' needs operands of one type, not %s and %s", check->name, text_at(check, a),
                 text_at(check, b));
}

static const char *expect_kind(const Check *check, size_t index, IrTypeKind kind, bool or_vector) {
    IrType type = type_at(check, index);
    if ((or_vector ? ir_scalar_kind(type) : ir_type_kind(type)) == kind)
        return NULL;
    return wrong_operand(
        check, index,
        FAULT("%s %s", kind == IR_TYPE_INTEGER ? "an" : "a", ir_type_kind_name(kind)));
}

static const char *expect_pointer_to(const Check *check, size_t index, IrType pointee) {
    if (!ir_type_is_sized(pointee))
        return FAULT("'%s' needs a type that has a size, not %s", check->name,
                     ir_type_text(pointee, check->arena));
    IrType actual = ir_type_element(ir_type_scalar(type_at(check, index)));
    if (actual && actual != pointee)
        return wrong_operand(check, index,
                             FAULT("a pointer to %s", ir_type_text(pointee, check->arena)));
    return NULL;
}

// Evaluates its checks in order, up to the first fault.
#define FIRST(first, second) ((fault = (first)) ? fault : (second))

static IrRole role_at(const IrBlueprint *b, size_t index) {
    return ir_operand_role(b->opcode, b->count, index);
}

static bool takes_label(const IrBlueprint *b, size_t index) {
    return role_at(b, index) == IR_BLOCK;
}

static const char *check_operands(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    for (size_t i = 0; i < b->count; i++) {
        IrTypeKind kind = ir_type_kind(type_at(check, i));
        bool only_for_calls = kind == IR_TYPE_METADATA || kind == IR_TYPE_TOKEN;
        if (takes_label(b, i) != (kind == IR_TYPE_LABEL) || kind == IR_TYPE_VOID ||
            (only_for_calls && role_at(b, i) != IR_ARGUMENT))
            return wrong_operand(check, i, takes_label(b, i) ? "a block" : "a value");
        if (kind == IR_TYPE_LABEL && b->opcode != IR_PHI &&
            b->operands[i] == ir_first_block(check->function))
            return "nothing may branch to a function's entry block";
    }
    return NULL;
}

static const char *check_atomic(const Check *check, IrType type) {
    const IrBlueprint *b = check->blueprint;
    IrOrdering ordering = b->ordering;
    bool plain_access = b->opcode == IR_LOAD || b->opcode == IR_STORE;
    if (!ordering && plain_access && !(b->flags & IR_ATOMIC))
        return NULL;
    if (!ordering)
        return FAULT("an atomic '%s' needs an ordering, such as seq_cst", check->name);
    bool wrong = (ordering == IR_UNORDERED && !plain_access) ||
                 (ordering == IR_MONOTONIC && b->opcode == IR_FENCE) ||
                 (ordering == IR_ACQ_REL && plain_access) ||
                 (ordering == IR_RELEASE && b->opcode == IR_LOAD) ||
                 (ordering == IR_ACQUIRE && b->opcode == IR_STORE);
    if (wrong)
        return FAULT("'%s' cannot be %s", check->name, ir_ordering_name(ordering));
    IrOrdering failure = b->failure_ordering;
    if (b->opcode == IR_CMPXCHG && failure != IR_MONOTONIC && failure != IR_ACQUIRE &&
        failure != IR_SEQ_CST)
        return "the second ordering of 'cmpxchg' must be monotonic, acquire or seq_cst";
    if (!type || ir_type_kind(type) == IR_TYPE_POINTER)
        return NULL;
    unsigned width = ir_type_width(type);
    bool is_float = ir_scalar_kind(type) == IR_TYPE_FLOAT,
         fits = width >= 8 && !(width & (width - 1));
    if (b->opcode == IR_CMPXCHG)
        fits &= !is_float;
    if (b->opcode == IR_ATOMICRMW) {
        const char *operation = ir_qualifier_name(b->opcode, b->qualifier);
        fits &= string_is(operation, "xchg") || is_float == (operation[0] == 'f');
    }
    return fits ? NULL
                : FAULT("this '%s' cannot be atomic on %s", check->name,
                        ir_type_text(type, check->arena));
}

// The type at the end of an extractvalue's or insertvalue's indices, or NULL.
static IrType indexed_member(const IrBlueprint *b) {
    IrType type = b->operands[0] ? ir_type_of(b->operands[0]) : NULL;
    for (size_t i = b->opcode == IR_EXTRACTVALUE ? 1 : 2; type && i < b->count; i++) {
        uint64_t index;
        IrTypeKind kind = ir_type_kind(type);
        bool valid = (kind == IR_TYPE_STRUCT || kind == IR_TYPE_ARRAY) && b->operands[i] &&
                     ir_constant_index(b->operands[i], &index) && index <= UINT32_MAX;
        type = valid ? ir_type_member(type, index) : NULL;
    }
    return type;
}

static const char *check_gep(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    const char *fault = expect_pointer_to(check, 0, b->type);
    uint64_t lanes = 0;
    for (size_t i = 0; !fault && i < b->count; i++) {
        uint64_t length = ir_type_length(type_at(check, i));
        if (length && lanes && length != lanes)
            fault = "the vectors in a 'getelementptr' must have one length";
        lanes = length ? length : lanes;
    }
    if (!fault && !shim_indexed_type(b->type, b->operands + 1, b->count - 1))
        fault = FAULT("these indices do not fit %s; a struct takes a constant i32",
                      ir_type_text(b->type, check->arena));
    return fault;
}

static const char *check_call(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    IrType callee_type = ir_type_of(b->callee);
    if (ir_type_kind(b->type) != IR_TYPE_FUNCTION || ir_type_kind(callee_type) != IR_TYPE_POINTER ||
        (ir_type_element(callee_type) && ir_type_element(callee_type) != b->type))
        return FAULT("a value of type %s cannot be called as %s",
                     ir_type_text(callee_type, check->arena), ir_type_text(b->type, check->arena));
    size_t wanted = ir_type_length(b->type);
    Slice name = ir_name(b->callee);
    const char *sigil = ir_is_global(b->callee) ? "@" : "%";
    if (b->count < wanted || (b->count > wanted && !ir_type_is_variadic(b->type)))
        return FAULT("%s%.*s takes %zu argument%s, not %zu", sigil, SLICE_ARGS(name), wanted,
                     wanted == 1 ? "" : "s", b->count);
    for (size_t i = 0; i < wanted; i++) {
        if (type_at(check, i) != ir_type_member(b->type, i))
            return FAULT("argument %zu of %s%.*s must be %s, not %s", i + 1, sigil,
                         SLICE_ARGS(name), ir_type_text(ir_type_member(b->type, i), check->arena),
                         text_at(check, i));
        if (!ir_scalar_constant(b->operands[i]) && ir_is_immediate_parameter(b->callee, i))
            return FAULT("argument %zu of @%.*s must be a constant", i + 1, SLICE_ARGS(name));
    }
    if (b->opcode == IR_INVOKE && (!b->normal || ir_value_kind(b->normal) != IR_VALUE_BLOCK ||
                                   !b->unwind || ir_value_kind(b->unwind) != IR_VALUE_BLOCK))
        return "'invoke' needs 'to label %normal unwind label %pad'";
    return NULL;
}

static const char *check_cases(const Check *check) {
    for (size_t i = 2; i < check->blueprint->count; i += 2)
        if (!ir_scalar_constant(check->blueprint->operands[i]))
            return "the cases of a 'switch' must be constants";
    return NULL;
}

static const char *check_return(const Check *check) {
    IrType wanted = ir_type_result(ir_global_value_type(check->function));
    if (check->blueprint->count)
        return expect_type(check, 0, wanted);
    if (ir_type_kind(wanted) == IR_TYPE_VOID)
        return NULL;
    return FAULT("this function must return %s", ir_type_text(wanted, check->arena));
}

// The condition of a select, whose choices follow it.
static const char *expect_bits(const Check *check, size_t index) {
    IrType condition = type_at(check, index), chosen = type_at(check, index + 1);
    IrType bit = ir_integer_type(ir_type_context(chosen), 1);
    if (condition == bit || condition == ir_type_with_element(chosen, bit))
        return NULL;
    return wrong_operand(check, index, "i1, or a vector of i1 as long as the others");
}

static const char *check_role(const Check *check, size_t index) {
    IrRole role = role_at(check->blueprint, index);
    switch (role) {
    case IR_INTS_OR_POINTERS:
        if (ir_scalar_kind(type_at(check, index)) == IR_TYPE_POINTER)
            return NULL;
        return expect_kind(check, index, IR_TYPE_INTEGER, true);
    case IR_INT:
    case IR_INTS: return expect_kind(check, index, IR_TYPE_INTEGER, role == IR_INTS);
    case IR_POINTER:
    case IR_POINTERS: return expect_kind(check, index, IR_TYPE_POINTER, role == IR_POINTERS);
    case IR_FLOATS: return expect_kind(check, index, IR_TYPE_FLOAT, true);
    case IR_VECTOR: return expect_kind(check, index, IR_TYPE_VECTOR, false);
    case IR_BIT:
        return expect_type(check, index, ir_integer_type(ir_context_of(check->function), 1));
    case IR_BITS: return expect_bits(check, index);
    case IR_SAME: return expect_same(check, index - 1, index);
    case IR_AS_FIRST: return expect_same(check, 0, index);
    case IR_LANE: return expect_type(check, index, ir_type_element(type_at(check, 0)));
    case IR_RESULT: return expect_type(check, index, check->blueprint->type);
    default: return NULL;
    }
}

static const char *check_cast(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    if (ir_cast_is_valid(b->opcode, type_at(check, 0), b->type))
        return NULL;
    return FAULT("cannot %s %s to %s", check->name, text_at(check, 0),
                 ir_type_text(b->type, check->arena));
}

static const char *expect_data_result(const Check *check) {
    if (ir_type_is_data(check->blueprint->type))
        return NULL;
    return FAULT("'%s' cannot have the type %s", check->name,
                 ir_type_text(check->blueprint->type, check->arena));
}

// What the roles of its operands cannot say about an instruction.
static const char *check_particulars(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    const char *fault = NULL;
    switch (b->opcode) {
    case IR_CALL:
    case IR_INVOKE: return check_call(check);
    case IR_LOAD: return FIRST(expect_pointer_to(check, 0, b->type), check_atomic(check, b->type));
    case IR_STORE:
        return FIRST(expect_pointer_to(check, 1, type_at(check, 0)),
                     check_atomic(check, type_at(check, 0)));
    case IR_CMPXCHG:
    case IR_ATOMICRMW:
        return FIRST(expect_pointer_to(check, 0, type_at(check, 1)),
                     check_atomic(check, type_at(check, 1)));
    case IR_FENCE: return check_atomic(check, NULL);
    case IR_GEP: return check_gep(check);
    case IR_SHUFFLEVECTOR:
        return shim_shuffle_is_valid(b->operands)
                   ? NULL
                   : "the mask of a 'shufflevector' must be a constant vector of i32 lane numbers";
    case IR_EXTRACTVALUE:
    case IR_INSERTVALUE:
        if (!indexed_member(b))
            return FAULT("these indices name no member of %s", text_at(check, 0));
        return b->opcode == IR_INSERTVALUE ? expect_type(check, 1, indexed_member(b)) : NULL;
    case IR_LANDINGPAD:
        for (size_t i = 0; i < b->count; i++)
            if (!ir_is_constant(b->operands[i]))
                return "the clauses of a 'landingpad' must be constants";
        return expect_data_result(check);
    case IR_RET: return check_return(check);
    case IR_SWITCH: return check_cases(check);
    default:
        return b->opcode == IR_ALLOCA || ir_type_is_chosen(b->opcode) ? expect_data_result(check)
                                                                      : NULL;
    }
}

static const char *check_types(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    if (!ir_can_build(b->opcode))
        return FAULT("'%s' can be matched and cloned, but not built", check->name);
    if (ir_opcode_shape(b->opcode) == IR_SHAPE_CAST) // LLVM knows their widths too
        return check_cast(check);
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < b->count; i++)
        fault = check_role(check, i);
    return fault ? fault : check_particulars(check);
}

bool ir_can_build(IrOpcode opcode) {
    return opcode != IR_CALLBR && ir_operand_role(opcode, 1, 0) != IR_UNWRITTEN;
}

bool ir_operand_must_be_constant(const IrBlueprint *b, size_t index) {
    IrType outer = b->opcode == IR_GEP && index > 1
                       ? shim_indexed_type(b->type, b->operands + 1, index - 1)
                       : NULL;
    return role_at(b, index) == IR_INDEX || (outer && ir_type_kind(outer) == IR_TYPE_STRUCT) ||
           (b->opcode == IR_SHUFFLEVECTOR && index == 2) ||
           (b->callee && ir_is_immediate_parameter(b->callee, index));
}

static bool needs_type(IrOpcode opcode) {
    return ir_type_is_chosen(opcode) || opcode == IR_ALLOCA || opcode == IR_GEP ||
           opcode == IR_CALL || opcode == IR_INVOKE;
}

const char *ir_blueprint_fault(const IrBlueprint *blueprint, IrValue function, Arena *arena) {
    const Check *check = &(Check){blueprint, function, arena, ir_opcode_name(blueprint->opcode)};
    IrOpcode opcode = blueprint->opcode;
    if (!shim_has_opcode(opcode))
        return FAULT("LLVM %d has no '%s'", ir_llvm_major(), check->name);
    IrFlags foreign = blueprint->flags & ~ir_opcode_flags(opcode);
    if (foreign)
        return FAULT("'%s' cannot be '%s'", check->name, ir_flag_name(foreign));
    if (needs_type(opcode) && !blueprint->type)
        return FAULT("the type of this '%s' cannot be inferred; write it", check->name);
    if (ir_opcode_has_qualifier(opcode) && !ir_qualifier_name(opcode, blueprint->qualifier))
        return FAULT("'%s' needs one of its %s", check->name,
                     opcode == IR_ATOMICRMW ? "operations" : "predicates");
    if (blueprint->alignment && !ir_is_valid_alignment(blueprint->alignment))
        return FAULT("an alignment must be a power of two up to 2^31, not %llu",
                     (unsigned long long)blueprint->alignment);
    const char *fault = ir_operand_count_fault(opcode, blueprint->count, arena);
    return fault ? fault : FIRST(check_operands(check), check_types(check));
}

static IrType known_type(const IrBlueprint *b, size_t index) {
    return index < b->count && b->operands[index] ? ir_type_of(b->operands[index]) : NULL;
}

static IrType element_of(IrType type) {
    return type ? ir_type_element(type) : NULL;
}

// A struct takes i32 indices. Anything else gets i64, which no offset overflows.
static IrType gep_index_type(const IrBlueprint *b, size_t index, IrContext context) {
    for (size_t i = 1; i < index; i++)
        if (!b->operands[i])
            return NULL;
    IrType outer =
        b->type && index > 1 ? shim_indexed_type(b->type, b->operands + 1, index - 1) : NULL;
    return ir_integer_type(context, outer && ir_type_kind(outer) == IR_TYPE_STRUCT ? 32 : 64);
}

IrType ir_blueprint_operand_type(const IrBlueprint *b, size_t index, IrValue function) {
    IrContext context = ir_context_of(function);
    IrType i32 = ir_integer_type(context, 32);
    if (b->opcode == IR_GEP)
        return index ? gep_index_type(b, index, context) : NULL;
    if (b->opcode == IR_RET)
        return ir_type_result(ir_global_value_type(function));
    if (b->opcode == IR_INSERTVALUE && index == 1)
        return indexed_member(b);
    if (b->opcode == IR_SHUFFLEVECTOR && index == 2)
        return known_type(b, 0) ? ir_type_with_element(known_type(b, 0), i32) : NULL;
    if (role_at(b, index + 1) == IR_SAME)
        return known_type(b, index + 1);
    switch (role_at(b, index)) {
    case IR_BIT:
    case IR_BITS: return ir_integer_type(context, 1);
    case IR_INT: return b->opcode == IR_SWITCH ? NULL : i32;
    case IR_INDEX: return i32;
    case IR_SAME: return known_type(b, index - 1);
    case IR_AS_FIRST: return known_type(b, 0);
    case IR_LANE: return element_of(known_type(b, 0));
    case IR_RESULT: return b->type;
    case IR_ARGUMENT: return b->type ? ir_type_member(b->type, index) : NULL;
    default: return NULL;
    }
}
