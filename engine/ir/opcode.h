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
    IR_SHAPE_BINARY,
    IR_SHAPE_UNARY,
    IR_SHAPE_CAST,
    IR_SHAPE_COMPARE,
    IR_SHAPE_MEMORY, // has an alignment
    IR_SHAPE_PAD,
    IR_SHAPE_TERMINATOR,
} IrShape;

// What the type of an operand must be. A plural also takes a vector of them.
typedef enum IrRole {
    IR_END, // of an opcode's list
    IR_ANY,
    IR_ARGUMENT, // of a call, which may also be metadata or a token
    IR_INT,
    IR_INTS,
    IR_BIT,
    IR_BITS,
    IR_FLOATS,
    IR_POINTER,
    IR_POINTERS,
    IR_INTS_OR_POINTERS,
    IR_VECTOR,
    IR_BLOCK,
    IR_INDEX,    // a number that names a member
    IR_SAME,     // as the operand before it
    IR_AS_FIRST, // as the first operand
    IR_LANE,     // of the first operand
    IR_RESULT,   // as the instruction itself

    // These are no operands, but say how many there are.
    IR_MAYBE,     // the one that follows may be left out
    IR_MORE,      // those that follow come any number of times
    IR_UNWRITTEN, // the language has no syntax for them
} IrRole;

// The type of an instruction. A chosen one is written in it, as after the `to` of a cast.
typedef enum IrGives {
    IR_GIVES_ANY, // it follows from the operands in a way of its own
    IR_GIVES_NOTHING,
    IR_GIVES_FIRST, // operand's type
    IR_GIVES_SECOND,
    IR_GIVES_BITS,
    IR_GIVES_POINTERS,
    IR_GIVES_CHOSEN,
    IR_GIVES_CHOSEN_INTS,
    IR_GIVES_CHOSEN_FLOATS,
    IR_GIVES_CHOSEN_POINTERS,
} IrGives;

// A flag that this LLVM lacks is never found on an instruction, and setting it does nothing.
typedef uint32_t IrFlags;
enum {
#define FLAG(name, ...) IR_##name##_BIT,
#include "ir/flags.def"
#undef FLAG
    IR_FLAG_COUNT
};
enum {
#define FLAG(name, ...) IR_##name = 1 << IR_##name##_BIT,
#include "ir/flags.def"
#undef FLAG
    IR_FLAG_END = 1 << IR_FLAG_COUNT,
    IR_FAST = IR_REASSOC | IR_NNAN | IR_NINF | IR_NSZ | IR_ARCP | IR_CONTRACT | IR_AFN,
};

const char *ir_opcode_name(IrOpcode opcode);
IrOpcode ir_opcode_named(const char *name); // IR_NO_OPCODE if there is none
void ir_offer_opcodes(Suggestion *suggestion);
IrShape ir_opcode_shape(IrOpcode opcode);
IrFlags ir_opcode_flags(IrOpcode opcode);
bool ir_opcode_commutes(IrOpcode opcode); // a comparison does, with its predicate swapped
bool ir_opcode_is_binary(IrOpcode opcode);
IrGives ir_opcode_gives(IrOpcode opcode);
static inline bool ir_type_is_chosen(IrOpcode opcode) {
    return ir_opcode_gives(opcode) >= IR_GIVES_CHOSEN;
}
// Of operand `index` among `count`; IR_END if there can be no such operand.
IrRole ir_operand_role(IrOpcode opcode, size_t count, size_t index);
// Whether an operand in that place has the instruction's own type.
bool ir_operand_is_as_result(IrOpcode opcode, size_t count, size_t index);
// NULL if the opcode can have so many operands; else why not.
const char *ir_operand_count_fault(IrOpcode opcode, size_t count, Arena *arena);
// The IrTypeKinds, a bit each, that an operand or its lanes may have, and the same for a result.
unsigned ir_role_kinds(IrRole role);
unsigned ir_result_kinds(IrOpcode opcode);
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
