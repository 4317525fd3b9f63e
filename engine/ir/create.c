// The type rules of every instruction. LLVM's constructors check nothing in a release build.
#include "ir/create.h"

#include "ir/constant.h"
#include "ir/module.h"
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
    const char *fault =
        expect_kind(check, index, IR_TYPE_POINTER, check->blueprint->opcode == IR_GEP);
    if (fault)
        return fault;
    IrType actual = ir_type_element(ir_type_scalar(type_at(check, index)));
    if (actual && actual != pointee)
        return wrong_operand(check, index,
                             FAULT("a pointer to %s", ir_type_text(pointee, check->arena)));
    return NULL;
}

// Evaluates its checks in order, up to the first fault.
#define FIRST(first, second) ((fault = (first)) ? fault : (second))

static const char *check_count(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    size_t least = 0, most = SIZE_MAX;
    IrShape shape = ir_opcode_shape(b->opcode);
    switch (b->opcode) {
    case IR_FENCE:
    case IR_UNREACHABLE: most = 0; break;
    case IR_RET:
    case IR_ALLOCA: most = 1; break;
    case IR_LOAD:
    case IR_VA_ARG:
    case IR_RESUME: least = most = 1; break;
    case IR_STORE:
    case IR_ATOMICRMW:
    case IR_EXTRACTELEMENT: least = most = 2; break;
    case IR_SELECT:
    case IR_CMPXCHG:
    case IR_INSERTELEMENT:
    case IR_SHUFFLEVECTOR: least = most = 3; break;
    case IR_BR: least = most = b->count <= 1 ? 1 : 3; break;
    case IR_GEP:
    case IR_INDIRECTBR: least = 1; break;
    case IR_EXTRACTVALUE: least = 2; break;
    case IR_INSERTVALUE: least = 3; break;
    case IR_SWITCH: least = most = b->count < 2 ? 2 : b->count + b->count % 2; break;
    case IR_PHI: least = most = b->count + b->count % 2; break;
    default:
        if (shape == IR_SHAPE_UNARY || shape == IR_SHAPE_CAST)
            least = most = 1;
        else if (shape == IR_SHAPE_COMPARE || ir_opcode_is_binary(b->opcode))
            least = most = 2;
    }
    if (b->count >= least && b->count <= most)
        return NULL;
    size_t wanted = b->count < least ? least : most;
    return FAULT("'%s' takes %s%zu operand%s, not %zu", check->name,
                 least == most      ? ""
                 : b->count < least ? "at least "
                                    : "at most ",
                 wanted, wanted == 1 ? "" : "s", b->count);
}

const char *ir_operand_count_fault(IrOpcode opcode, size_t count, Arena *arena) {
    IrBlueprint blueprint = {.opcode = opcode, .count = count};
    return check_count(&(Check){&blueprint, NULL, arena, ir_opcode_name(opcode)});
}

static bool takes_label(const IrBlueprint *b, size_t index) {
    switch (b->opcode) {
    case IR_BR: return b->count == 1 || index > 0;
    case IR_PHI:
    case IR_SWITCH: return index % 2 == 1;
    case IR_INDIRECTBR: return index > 0;
    default: return false;
    }
}

static const char *check_operands(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    for (size_t i = 0; i < b->count; i++) {
        IrTypeKind kind = ir_type_kind(type_at(check, i));
        bool only_for_calls = kind == IR_TYPE_METADATA || kind == IR_TYPE_TOKEN;
        if (takes_label(b, i) != (kind == IR_TYPE_LABEL) || kind == IR_TYPE_VOID ||
            (only_for_calls && !ir_opcode_is_call(b->opcode)))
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
        if (i)
            fault = expect_kind(check, i, IR_TYPE_INTEGER, true);
        if (!fault && length && lanes && length != lanes)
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
        if (ir_is_immediate_parameter(b->callee, i) && !ir_scalar_constant(b->operands[i]))
            return FAULT("argument %zu of @%.*s must be a constant", i + 1, SLICE_ARGS(name));
    }
    if (b->opcode == IR_INVOKE && (!b->normal || ir_value_kind(b->normal) != IR_VALUE_BLOCK ||
                                   !b->unwind || ir_value_kind(b->unwind) != IR_VALUE_BLOCK))
        return "'invoke' needs 'to label %normal unwind label %pad'";
    return NULL;
}

static const char *check_switch(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    const char *fault = expect_kind(check, 0, IR_TYPE_INTEGER, false);
    for (size_t i = 2; !fault && i < b->count; i += 2) {
        fault = expect_same(check, 0, i);
        if (!fault && !ir_scalar_constant(b->operands[i]))
            fault = "the cases of a 'switch' must be constants";
    }
    return fault;
}

static const char *check_return(const Check *check) {
    IrType wanted = ir_type_result(ir_global_value_type(check->function));
    if (check->blueprint->count)
        return expect_type(check, 0, wanted);
    if (ir_type_kind(wanted) == IR_TYPE_VOID)
        return NULL;
    return FAULT("this function must return %s", ir_type_text(wanted, check->arena));
}

static const char *check_select(const Check *check) {
    IrType condition = type_at(check, 0), chosen = type_at(check, 1);
    IrType bit = ir_integer_type(ir_type_context(chosen), 1);
    if (condition != bit && condition != ir_type_with_element(chosen, bit))
        return wrong_operand(check, 0, "i1, or a vector of i1 as long as the others");
    return expect_same(check, 1, 2);
}

static const char *check_cast(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    if (shim_cast_is_valid(b->opcode, type_at(check, 0), b->type))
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

static const char *check_types(const Check *check) {
    const IrBlueprint *b = check->blueprint;
    const char *fault = NULL;
    switch (b->opcode) {
    case IR_ICMP:
        if (ir_scalar_kind(type_at(check, 0)) != IR_TYPE_POINTER)
            fault = expect_kind(check, 0, IR_TYPE_INTEGER, true);
        return fault ? fault : expect_same(check, 0, 1);
    case IR_FCMP:
        return FIRST(expect_kind(check, 0, IR_TYPE_FLOAT, true), expect_same(check, 0, 1));
    case IR_FNEG: return expect_kind(check, 0, IR_TYPE_FLOAT, true);
    case IR_SELECT: return check_select(check);
    case IR_PHI:
        for (size_t i = 0; !fault && i < b->count; i += 2)
            fault = expect_type(check, i, b->type);
        return fault ? fault : expect_data_result(check);
    case IR_CALL:
    case IR_INVOKE: return check_call(check);
    case IR_ALLOCA:
        return FIRST(expect_data_result(check),
                     b->count ? expect_kind(check, 0, IR_TYPE_INTEGER, false) : NULL);
    case IR_LOAD: return FIRST(expect_pointer_to(check, 0, b->type), check_atomic(check, b->type));
    case IR_STORE:
        return FIRST(expect_pointer_to(check, 1, type_at(check, 0)),
                     check_atomic(check, type_at(check, 0)));
    case IR_CMPXCHG:
    case IR_ATOMICRMW:
        fault = expect_same(check, 1, b->count - 1);
        return fault ? fault
                     : FIRST(expect_pointer_to(check, 0, type_at(check, 1)),
                             check_atomic(check, type_at(check, 1)));
    case IR_FENCE: return check_atomic(check, NULL);
    case IR_GEP: return check_gep(check);
    case IR_EXTRACTELEMENT:
    case IR_INSERTELEMENT:
        fault = FIRST(expect_kind(check, 0, IR_TYPE_VECTOR, false),
                      expect_kind(check, b->count - 1, IR_TYPE_INTEGER, false));
        if (!fault && b->opcode == IR_INSERTELEMENT)
            fault = expect_type(check, 1, ir_type_element(type_at(check, 0)));
        return fault;
    case IR_SHUFFLEVECTOR:
        fault = FIRST(expect_kind(check, 0, IR_TYPE_VECTOR, false), expect_same(check, 0, 1));
        if (!fault && !shim_shuffle_is_valid(b->operands))
            fault = "the mask of a 'shufflevector' must be a constant vector of i32 lane numbers";
        return fault;
    case IR_EXTRACTVALUE:
    case IR_INSERTVALUE:
        if (!indexed_member(b))
            return FAULT("these indices name no member of %s", text_at(check, 0));
        return b->opcode == IR_INSERTVALUE ? expect_type(check, 1, indexed_member(b)) : NULL;
    case IR_VA_ARG:
        return FIRST(expect_kind(check, 0, IR_TYPE_POINTER, false), expect_data_result(check));
    case IR_LANDINGPAD:
        for (size_t i = 0; i < b->count; i++)
            if (!ir_is_constant(b->operands[i]))
                return "the clauses of a 'landingpad' must be constants";
        return expect_data_result(check);
    case IR_RET: return check_return(check);
    case IR_BR:
        return b->count == 1
                   ? NULL
                   : expect_type(check, 0, ir_integer_type(ir_context_of(check->function), 1));
    case IR_SWITCH: return check_switch(check);
    case IR_INDIRECTBR: return expect_kind(check, 0, IR_TYPE_POINTER, false);
    case IR_FREEZE:
    case IR_RESUME:
    case IR_UNREACHABLE: return NULL;
    default: break;
    }
    switch (ir_opcode_shape(b->opcode)) {
    case IR_SHAPE_INT_BINARY:
        return FIRST(expect_kind(check, 0, IR_TYPE_INTEGER, true), expect_same(check, 0, 1));
    case IR_SHAPE_FLOAT_BINARY:
        return FIRST(expect_kind(check, 0, IR_TYPE_FLOAT, true), expect_same(check, 0, 1));
    case IR_SHAPE_CAST: return check_cast(check);
    default: return FAULT("'%s' can be matched and cloned, but not built", check->name);
    }
}

static bool needs_type(IrOpcode opcode) {
    return ir_opcode_shape(opcode) == IR_SHAPE_CAST || opcode == IR_LOAD || opcode == IR_PHI ||
           opcode == IR_ALLOCA || opcode == IR_GEP || opcode == IR_VA_ARG ||
           opcode == IR_LANDINGPAD || opcode == IR_CALL || opcode == IR_INVOKE;
}

const char *ir_blueprint_fault(const IrBlueprint *blueprint, IrValue function, Arena *arena) {
    const Check *check = &(Check){blueprint, function, arena, ir_opcode_name(blueprint->opcode)};
    IrOpcode opcode = blueprint->opcode;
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
    const char *fault = check_count(check);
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
    if (takes_label(b, index))
        return NULL;
    switch (b->opcode) {
    case IR_SELECT: return index ? known_type(b, 3 - index) : ir_integer_type(context, 1);
    case IR_BR: return ir_integer_type(context, 1);
    case IR_PHI: return b->type;
    case IR_CALL:
    case IR_INVOKE: return b->type ? ir_type_member(b->type, index) : NULL;
    case IR_ALLOCA: return i32;
    case IR_CMPXCHG: return index ? known_type(b, 3 - index) : NULL;
    case IR_GEP: return index ? gep_index_type(b, index, context) : NULL;
    case IR_EXTRACTELEMENT:
    case IR_EXTRACTVALUE: return index ? i32 : NULL;
    case IR_INSERTELEMENT: return index == 2 ? i32 : index ? element_of(known_type(b, 0)) : NULL;
    case IR_INSERTVALUE: return index > 1 ? i32 : index ? indexed_member(b) : NULL;
    case IR_SHUFFLEVECTOR:
        if (index < 2)
            return known_type(b, 1 - index);
        return known_type(b, 0) ? ir_type_with_element(known_type(b, 0), i32) : NULL;
    case IR_RET: return ir_type_result(ir_global_value_type(function));
    case IR_SWITCH: return known_type(b, 0);
    default: break;
    }
    bool paired = ir_opcode_is_binary(b->opcode) || ir_opcode_shape(b->opcode) == IR_SHAPE_COMPARE;
    return paired ? known_type(b, 1 - index) : NULL;
}
