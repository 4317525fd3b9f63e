#include "ir/opcode.h"

#include "ir/shim/shim.h"
#include "ir/type.h"

enum { MOST_ROLES = 6 };

static const struct {
    const char *name;
    IrShape shape;
    bool commutes;
    IrGives gives;
    IrRole roles[MOST_ROLES];
} opcodes[IR_OPCODE_COUNT] = {
    {"", IR_SHAPE_OTHER, false, IR_GIVES_ANY, {IR_MORE, IR_ANY}},
#define OPCODE(name, spelling, llvm, shape, commutes, gives, ...)                                  \
    {spelling, IR_SHAPE_##shape, commutes, IR_GIVES_##gives, {__VA_ARGS__}},
#include "ir/opcodes.def"
#undef OPCODE
};

const char *ir_opcode_name(IrOpcode opcode) {
    return opcodes[opcode].name;
}

IrOpcode ir_opcode_named(const char *name) {
    for (IrOpcode opcode = 1; opcode < IR_OPCODE_COUNT; opcode++)
        if (string_is(opcodes[opcode].name, name))
            return opcode;
    return IR_NO_OPCODE;
}

void ir_offer_opcodes(Suggestion *suggestion) {
    for (IrOpcode opcode = 1; opcode < IR_OPCODE_COUNT; opcode++)
        suggestion_offer(suggestion, opcodes[opcode].name);
}

IrShape ir_opcode_shape(IrOpcode opcode) {
    return opcodes[opcode].shape;
}

bool ir_opcode_commutes(IrOpcode opcode) {
    return opcodes[opcode].commutes;
}

bool ir_opcode_is_binary(IrOpcode opcode) {
    return opcodes[opcode].shape == IR_SHAPE_BINARY;
}

IrGives ir_opcode_gives(IrOpcode opcode) {
    return opcodes[opcode].gives;
}

// An opcode's roles: those that it always has, then a marker and those that may follow.
typedef struct Arity {
    size_t fixed, further;
    IrRole marker;
} Arity;

static Arity arity_of(IrOpcode opcode) {
    const IrRole *roles = opcodes[opcode].roles;
    Arity arity = {0};
    while (roles[arity.fixed] && roles[arity.fixed] < IR_MAYBE)
        arity.fixed++;
    arity.marker = roles[arity.fixed];
    while (arity.marker && roles[arity.fixed + 1 + arity.further])
        arity.further++;
    return arity;
}

// The one opcode whose first operand can be left out.
static bool is_plain_branch(IrOpcode opcode, size_t count) {
    return opcode == IR_BR && count <= 1;
}

IrRole ir_operand_role(IrOpcode opcode, size_t count, size_t index) {
    Arity arity = arity_of(opcode);
    const IrRole *roles = opcodes[opcode].roles;
    if (index < arity.fixed)
        return is_plain_branch(opcode, count) ? IR_BLOCK : roles[index];
    if (arity.marker == IR_MORE || (arity.marker == IR_MAYBE && index == arity.fixed))
        return roles[arity.fixed + 1 + (index - arity.fixed) % arity.further];
    return arity.marker == IR_UNWRITTEN ? IR_UNWRITTEN : IR_END;
}

bool ir_operand_is_as_result(IrOpcode opcode, size_t count, size_t index) {
    IrRole role = ir_operand_role(opcode, count, index);
    IrGives gives = opcodes[opcode].gives;
    index -= role == IR_SAME;
    return role == IR_RESULT || (gives == IR_GIVES_FIRST && index == 0) ||
           (gives == IR_GIVES_SECOND && index == 1);
}

const char *ir_operand_count_fault(IrOpcode opcode, size_t count, Arena *arena) {
    Arity arity = arity_of(opcode);
    size_t least = is_plain_branch(opcode, count) ? 1 : arity.fixed, most = least;
    if (arity.marker == IR_MAYBE)
        most++;
    else if (arity.further == 2 && count > least) // they come in pairs
        least = most = count + (count - least) % 2;
    else if (arity.marker && arity.further != 2)
        most = SIZE_MAX;
    if (count >= least && count <= most)
        return NULL;
    size_t wanted = count < least ? least : most;
    const char *bound = least == most ? "" : count < least ? "at least " : "at most ";
    return arena_printf(arena, "'%s' takes %s%zu operand%s, not %zu", opcodes[opcode].name, bound,
                        wanted, wanted == 1 ? "" : "s", count);
}

unsigned ir_role_kinds(IrRole role) {
    switch (role) {
    case IR_INT:
    case IR_INTS:
    case IR_BIT:
    case IR_BITS:
    case IR_INDEX: return IR_KIND(INTEGER);
    case IR_FLOATS: return IR_KIND(FLOAT);
    case IR_POINTER:
    case IR_POINTERS: return IR_KIND(POINTER);
    case IR_INTS_OR_POINTERS: return IR_KIND(INTEGER) | IR_KIND(POINTER);
    default: return IR_ANY_KIND;
    }
}

unsigned ir_result_kinds(IrOpcode opcode) {
    switch (opcodes[opcode].gives) {
    case IR_GIVES_NOTHING: return IR_KIND(VOID);
    case IR_GIVES_FIRST: return ir_role_kinds(opcodes[opcode].roles[0]);
    case IR_GIVES_BITS:
    case IR_GIVES_CHOSEN_INTS: return IR_KIND(INTEGER);
    case IR_GIVES_CHOSEN_FLOATS: return IR_KIND(FLOAT);
    case IR_GIVES_POINTERS:
    case IR_GIVES_CHOSEN_POINTERS: return IR_KIND(POINTER);
    default: return IR_ANY_KIND;
    }
}

bool ir_opcode_set_add(IrOpcodeSet *set, const char *name) {
    if (string_is(name, "cast")) {
        for (IrOpcode opcode = 1; opcode < IR_OPCODE_COUNT; opcode++)
            set->has[opcode] |= opcodes[opcode].shape == IR_SHAPE_CAST;
        return true;
    }
    IrOpcode opcode = ir_opcode_named(name);
    set->has[opcode] = opcode != IR_NO_OPCODE;
    return opcode != IR_NO_OPCODE;
}

static int index_of(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (names[i] && string_is(names[i], name))
            return (int)i;
    return -1;
}

static const char *const flag_names[] = {
#define FLAG(name, spelling, ...) spelling,
#include "ir/flags.def"
#undef FLAG
};

IrFlags ir_flags_named(const char *name) {
    int bit = index_of(flag_names, COUNT_OF(flag_names), name);
    return bit >= 0 ? 1U << bit : string_is(name, "fast") ? IR_FAST : 0;
}

const char *ir_flag_name(IrFlags flag) {
    return flag_names[__builtin_ctz(flag)];
}

void ir_flags_print(IrFlags flags, Text *out) {
    if ((flags & IR_FAST) == IR_FAST) {
        text_add(out, "fast ");
        flags &= ~IR_FAST;
    }
    for (; flags; flags &= flags - 1)
        text_printf(out, "%s ", ir_flag_name(flags));
}

// LLVM's numbering: for floats, bits 0 to 3 stand for equal, greater, less and unordered.
static const char *const float_predicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                               "one",   "ord", "uno", "ueq", "ugt", "uge",
                                               "ult",   "ule", "une", "true"};
static const char *const int_predicates[] = {"eq",  "ne",  "ugt", "uge", "ult",
                                             "ule", "sgt", "sge", "slt", "sle"};

bool ir_opcode_has_qualifier(IrOpcode opcode) {
    return opcode == IR_ICMP || opcode == IR_FCMP || opcode == IR_ATOMICRMW;
}

const char *ir_qualifier_name(IrOpcode opcode, IrQualifier qualifier) {
    if (opcode == IR_ICMP && qualifier >= IR_EQ && qualifier <= IR_SLE)
        return int_predicates[qualifier - IR_EQ];
    if (opcode == IR_FCMP && (size_t)qualifier < COUNT_OF(float_predicates))
        return float_predicates[qualifier];
    return opcode == IR_ATOMICRMW ? shim_atomic_operation_name(qualifier) : NULL;
}

IrQualifier ir_qualifier_named(IrOpcode opcode, const char *name) {
    if (!ir_opcode_has_qualifier(opcode))
        return IR_NO_QUALIFIER;
    const char *known;
    for (IrQualifier q = opcode == IR_ICMP ? IR_EQ : 0; (known = ir_qualifier_name(opcode, q)); q++)
        if (string_is(known, name))
            return q;
    return IR_NO_QUALIFIER;
}

IrQualifier ir_predicate_swapped(IrQualifier predicate) {
    static const IrQualifier swapped[] = {IR_EQ,  IR_NE,  IR_ULT, IR_ULE, IR_UGT,
                                          IR_UGE, IR_SLT, IR_SLE, IR_SGT, IR_SGE};
    if (predicate >= IR_EQ)
        return swapped[predicate - IR_EQ];
    return (predicate & 9) | (predicate & 2) << 1 | (predicate & 4) >> 1;
}

IrQualifier ir_predicate_inverse(IrQualifier predicate) {
    static const IrQualifier inverse[] = {IR_NE,  IR_EQ,  IR_ULE, IR_ULT, IR_UGE,
                                          IR_UGT, IR_SLE, IR_SLT, IR_SGE, IR_SGT};
    return predicate >= IR_EQ ? inverse[predicate - IR_EQ] : predicate ^ 15;
}

static const char *const ordering_names[] = {NULL,      "unordered", "monotonic", NULL,
                                             "acquire", "release",   "acq_rel",   "seq_cst"};

IrOrdering ir_ordering_named(const char *name) {
    int index = index_of(ordering_names, COUNT_OF(ordering_names), name);
    return index < 0 ? IR_NOT_ATOMIC : (IrOrdering)index;
}

const char *ir_ordering_name(IrOrdering ordering) {
    return ordering_names[ordering];
}

// LLVM's keywords, at the numbers that its bitcode fixes. The rest are spelled ccN.
static const char *const convention_names[] = {
    [0] = "ccc",
    [8] = "fastcc",
    [9] = "coldcc",
    [10] = "ghccc",
    [13] = "anyregcc",
    [14] = "preserve_mostcc",
    [15] = "preserve_allcc",
    [16] = "swiftcc",
    [17] = "cxx_fast_tlscc",
    [18] = "tailcc",
    [19] = "cfguard_checkcc",
    [20] = "swifttailcc",
    [21] = "preserve_nonecc",
    [64] = "x86_stdcallcc",
    [65] = "x86_fastcallcc",
    [66] = "arm_apcscc",
    [67] = "arm_aapcscc",
    [68] = "arm_aapcs_vfpcc",
    [69] = "msp430_intrcc",
    [70] = "x86_thiscallcc",
    [71] = "ptx_kernel",
    [72] = "ptx_device",
    [75] = "spir_func",
    [76] = "spir_kernel",
    [77] = "intel_ocl_bicc",
    [78] = "x86_64_sysvcc",
    [79] = "win64cc",
    [80] = "x86_vectorcallcc",
    [81] = "hhvmcc",
    [82] = "hhvm_ccc",
    [83] = "x86_intrcc",
    [84] = "avr_intrcc",
    [85] = "avr_signalcc",
    [87] = "amdgpu_vs",
    [88] = "amdgpu_gs",
    [89] = "amdgpu_ps",
    [90] = "amdgpu_cs",
    [91] = "amdgpu_kernel",
    [92] = "x86_regcallcc",
    [93] = "amdgpu_hs",
    [95] = "amdgpu_ls",
    [96] = "amdgpu_es",
    [97] = "aarch64_vector_pcs",
    [98] = "aarch64_sve_vector_pcs",
    [100] = "amdgpu_gfx",
    [102] = "aarch64_sme_preservemost_from_x0",
    [103] = "aarch64_sme_preservemost_from_x2",
    [104] = "amdgpu_cs_chain",
    [105] = "amdgpu_cs_chain_preserve",
    [106] = "m68k_rtdcc",
    [107] = "graalcc",
    [110] = "riscv_vector_cc",
    [111] = "aarch64_sme_preservemost_from_x1",
    [112] = "riscv_vls_cc(32)",
    [113] = "riscv_vls_cc(64)",
    [114] = "riscv_vls_cc(128)",
    [115] = "riscv_vls_cc(256)",
    [116] = "riscv_vls_cc(512)",
    [117] = "riscv_vls_cc(1024)",
    [118] = "riscv_vls_cc(2048)",
    [119] = "riscv_vls_cc(4096)",
    [120] = "riscv_vls_cc(8192)",
    [121] = "riscv_vls_cc(16384)",
    [122] = "riscv_vls_cc(32768)",
    [123] = "riscv_vls_cc(65536)",
    [124] = "amdgpu_gfx_whole_wave",
    [125] = "cheriot_compartmentcallcc",
    [126] = "cheriot_compartmentcalleecc",
    [127] = "cheriot_librarycallcc",
};

enum { LAST_CONVENTION = 1023 };

int ir_convention_named(const char *name) {
    if (name[0] == 'c' && name[1] == 'c' && name[2] >= '0' && name[2] <= '9') {
        char *end;
        long number = strtol(name + 2, &end, 10);
        return *end || number > LAST_CONVENTION ? IR_NO_CONVENTION : (int)number;
    }
    return index_of(convention_names, COUNT_OF(convention_names), name);
}

const char *ir_convention_name(int convention, Arena *arena) {
    if ((size_t)convention < COUNT_OF(convention_names) && convention_names[convention])
        return convention_names[convention];
    return arena_printf(arena, "cc%d", convention);
}
