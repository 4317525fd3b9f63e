#include "ir/opcode.h"

#include "ir/shim/shim.h"

static const struct {
    const char *name;
    IrShape shape;
    IrFlags flags;
} opcodes[IR_OPCODE_COUNT] = {
    {"", IR_SHAPE_OTHER, 0},
#define OPCODE(name, spelling, llvm, shape, flags) {spelling, IR_SHAPE_##shape, flags},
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

IrFlags ir_opcode_flags(IrOpcode opcode) {
    return opcodes[opcode].flags & ~IR_COMMUTES;
}

bool ir_opcode_commutes(IrOpcode opcode) {
    return opcodes[opcode].flags & IR_COMMUTES;
}

bool ir_opcode_is_binary(IrOpcode opcode) {
    IrShape shape = opcodes[opcode].shape;
    return shape == IR_SHAPE_INT_BINARY || shape == IR_SHAPE_FLOAT_BINARY;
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

// In the order of their bits.
static const char *const flag_names[] = {
    "nuw",     "nsw",  "exact", "disjoint", "nneg",   "samesign", "inbounds", "nusw",
    "reassoc", "nnan", "ninf",  "nsz",      "arcp",   "contract", "afn",      "volatile",
    "atomic",  "weak", "tail",  "musttail", "notail", "cleanup",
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
    [20] = "swifttailcc",
    [21] = "preserve_nonecc",
    [64] = "x86_stdcallcc",
    [65] = "x86_fastcallcc",
    [66] = "arm_apcscc",
    [67] = "arm_aapcscc",
    [68] = "arm_aapcs_vfpcc",
    [70] = "x86_thiscallcc",
    [71] = "ptx_kernel",
    [72] = "ptx_device",
    [75] = "spir_func",
    [76] = "spir_kernel",
    [78] = "x86_64_sysvcc",
    [79] = "win64cc",
    [80] = "x86_vectorcallcc",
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
    [100] = "amdgpu_gfx",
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
