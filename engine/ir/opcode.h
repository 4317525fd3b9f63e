// The words of LLVM IR: opcodes, flags, predicates, orderings and calling conventions.
#ifndef LLRW_IR_OPCODE_H
#define LLRW_IR_OPCODE_H

#include "support/text.h"

typedef enum IrOpcode {
    IR_NO_OPCODE,
#define OPCODE(name, ...) IR_##name,
#include "ir/opcodes.def"
#undef OPCODE
    IR_OPCODE_COUNT
} IrOpcode;

typedef enum IrShape {
    IR_SHAPE_OTHER,
    IR_SHAPE_INT_BINARY,
    IR_SHAPE_FLOAT_BINARY,
    IR_SHAPE_UNARY,
    IR_SHAPE_CAST,
    IR_SHAPE_COMPARE,
    IR_SHAPE_MEMORY, // has an alignment
    IR_SHAPE_PAD,
    IR_SHAPE_TERMINATOR,
} IrShape;

// A flag that this LLVM lacks is never found on an instruction, and setting it does nothing.
typedef uint32_t IrFlags;
enum {
    IR_NUW = 1 << 0,
    IR_NSW = 1 << 1,
    IR_EXACT = 1 << 2,
    IR_DISJOINT = 1 << 3,
    IR_NNEG = 1 << 4,
    IR_SAMESIGN = 1 << 5,
    IR_INBOUNDS = 1 << 6,
    IR_NUSW = 1 << 7,
    IR_REASSOC = 1 << 8,
    IR_NNAN = 1 << 9,
    IR_NINF = 1 << 10,
    IR_NSZ = 1 << 11,
    IR_ARCP = 1 << 12,
    IR_CONTRACT = 1 << 13,
    IR_AFN = 1 << 14,
    IR_VOLATILE = 1 << 15,
    IR_ATOMIC = 1 << 16,
    IR_WEAK = 1 << 17,
    IR_TAIL = 1 << 18,
    IR_MUSTTAIL = 1 << 19,
    IR_NOTAIL = 1 << 20,
    IR_CLEANUP = 1 << 21,
    IR_FLAG_END = 1 << 22,
    IR_FAST = IR_REASSOC | IR_NNAN | IR_NINF | IR_NSZ | IR_ARCP | IR_CONTRACT | IR_AFN,
    IR_COMMUTES = 1 << 30, // only in the opcode table
};

const char *ir_opcode_name(IrOpcode opcode);
IrOpcode ir_opcode_named(const char *name); // IR_NO_OPCODE if there is none
void ir_offer_opcodes(Suggestion *suggestion);
IrShape ir_opcode_shape(IrOpcode opcode);
IrFlags ir_opcode_flags(IrOpcode opcode);
bool ir_opcode_commutes(IrOpcode opcode); // a comparison does, with its predicate swapped
bool ir_opcode_is_binary(IrOpcode opcode);
static inline bool ir_opcode_is_call(IrOpcode opcode) {
    return opcode == IR_CALL || opcode == IR_INVOKE || opcode == IR_CALLBR;
}

// A set of opcodes.
typedef struct IrOpcodeSet {
    bool has[IR_OPCODE_COUNT];
} IrOpcodeSet;
// Adds one opcode by name, or every cast for "cast". False for any other name.
bool ir_opcode_set_add(IrOpcodeSet *set, const char *name);

IrFlags ir_flags_named(const char *name); // 0 if there is none
const char *ir_flag_name(IrFlags flag);
void ir_flags_print(IrFlags flags, Text *out); // each followed by a space

// A qualifier is the predicate of a comparison or the operation of an atomicrmw.
typedef int IrQualifier;
enum { IR_NO_QUALIFIER = -1 };
enum { IR_EQ = 32, IR_NE, IR_UGT, IR_UGE, IR_ULT, IR_ULE, IR_SGT, IR_SGE, IR_SLT, IR_SLE };

IrQualifier ir_qualifier_named(IrOpcode opcode, const char *name);
const char *ir_qualifier_name(IrOpcode opcode, IrQualifier qualifier); // NULL if it has none such
bool ir_opcode_has_qualifier(IrOpcode opcode);
IrQualifier ir_predicate_swapped(IrQualifier predicate);
IrQualifier ir_predicate_inverse(IrQualifier predicate);

// Numbered as in LLVM.
typedef enum IrOrdering {
    IR_NOT_ATOMIC = 0,
    IR_UNORDERED = 1,
    IR_MONOTONIC = 2,
    IR_ACQUIRE = 4,
    IR_RELEASE = 5,
    IR_ACQ_REL = 6,
    IR_SEQ_CST = 7,
} IrOrdering;

IrOrdering ir_ordering_named(const char *name);
const char *ir_ordering_name(IrOrdering ordering); // NULL for IR_NOT_ATOMIC

enum { IR_NO_CONVENTION = -1 };
int ir_convention_named(const char *name); // also reads "cc42"
const char *ir_convention_name(int convention, Arena *arena);

#endif
