// The reference matcher: it compares one commuted form of one rule with one instruction, plainly
// and recursively, and says where that failed. The decision tree only picks which forms to try.
#ifndef LLRW_MATCH_MATCHER_H
#define LLRW_MATCH_MATCHER_H

#include "analysis/motion.h"
#include "eval/evaluate.h"
#include "ir/instruction.h"
#include "sema/program.h"

typedef enum MissKind {
    MISS_OPCODE,
    MISS_NOT_COMMUTATIVE,
    MISS_OPERAND_COUNT,
    MISS_QUALIFIER,
    MISS_FLAGS,
    MISS_SPECIAL_ACCESS, // volatile or atomic
    MISS_DETAIL,         // ordering, scope, convention or bundles
    MISS_ATTRIBUTE,
    MISS_ATTACHMENT,
    MISS_NAME,
    MISS_TYPE,
    MISS_CONSTANT,
    MISS_NOT_CONSTANT,
    MISS_NOT_THE_SAME, // a name used twice
    MISS_COMPUTED,
    MISS_CYCLE,
    MISS_GUARD,
    MISS_LET,
    MISS_NOT_LANES,
    MISS_NO_OTHER, // for a `with` line
    MISS_APART,    // one fits it, but could not stand just before the root
} MissKind;

typedef struct Miss {
    MissKind kind;
    const Term *term;
    Datum found;
    const char *wanted; // for a detail, an attribute or an attachment; or why they are apart
    IrValue culprit;    // what keeps them apart, or NULL
} Miss;

// The name patterns that one global's name matches.
typedef struct NameMatches {
    size_t count;
    const NameSet *sets[];
} NameMatches;

typedef struct Postponed {
    const Term *term;
    Datum found;
} Postponed;

typedef struct Matcher {
    Environment environment; // after a match, its slots hold what was bound
    const Program *program;
    Analyses *analyses;
    bool explains;     // a miss must leave the closest attempt in the slots
    Miss miss;         // after a failure
    unsigned progress; // how many parts matched before it

    unsigned form;
    size_t slot_capacity;
    VEC(int) trail; // the slots bound so far
    VEC(Postponed) postponed;
    Arena scratch, lasting;
    PointerMap names;    // global -> NameMatches
    PointerMap resolved; // a type's term -> that type; an Attachment -> its kind
} Matcher;

void matcher_init(Matcher *matcher, const Program *program, IrModule module, Analyses *analyses,
                  const Host *host);
void matcher_forget_module(Matcher *matcher); // its types too, which LLVM's passes may remake
void matcher_free(Matcher *matcher);
// To be called once globals may have been renamed or erased, or name patterns added.
void matcher_forget_names(Matcher *matcher);

const NameMatches *matcher_names_of(Matcher *matcher, IrValue global);
// The same by a name alone, where any dot in that of an intrinsic may start its suffixes.
bool name_set_may_hold(const NameSet *names, Slice name, Arena *arena);

static inline unsigned rule_form_count(const Rule *rule) {
    return 1U << rule->commute_bits;
}

// Which operand of the instruction the pattern's operand `index` stands for, in this form.
static inline size_t commuted_index(const Operation *operation, unsigned form, size_t index) {
    if (operation->commute_bit < 0 || !(form >> operation->commute_bit & 1))
        return index;
    return operation->opcode == IR_PHI ? index ^ 2 : index < 2 ? index ^ 1 : index;
}

// Unbinds every name, ready for `rule`.
void matcher_start(Matcher *matcher, const Rule *rule);
// The pattern, then the guards. If `environment.failed` is set, an error was reported.
bool match_form(Matcher *matcher, const Rule *rule, unsigned form, IrValue root);
bool match_any_form(Matcher *matcher, const Rule *rule, IrValue root);

// Single steps of a match, with which the prover makes up one.
bool match_opcode(const Term *operation, IrOpcode actual);
bool match_part(Matcher *matcher, const Term *term, Datum found);
bool match_postponed(Matcher *matcher); // the computed terms that were met so far
bool match_computed(Matcher *matcher, Datum wanted, Datum found);

#endif
