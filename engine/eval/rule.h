// A checked rule. Families, alternatives and named patterns have been expanded, so it is one
// plain pattern, its guards, and the actions of its result, all made of terms.
#ifndef LLRW_EVAL_RULE_H
#define LLRW_EVAL_RULE_H

#include "grammar/syntax.h"
#include "ir/assembly.h"
#include "ir/bits.h"
#include "ir/type.h"

typedef enum Sort {
    SORT_UNKNOWN,
    SORT_VALUE,    // %x
    SORT_CONSTANT, // $c: a number, a word, or whatever Lua gave
    SORT_TYPE,     // $T
    SORT_LIST,     // %xs...
} Sort;

typedef enum TermKind {
    TERM_ANY,
    TERM_VARIABLE,
    TERM_REST, // its slot is NO_SLOT if it has no name. With parts, it is a repetition of them
    TERM_INTEGER,
    TERM_FLOAT,
    TERM_FLOAT_BITS, // 0xH3C00
    TERM_BOOLEAN,
    TERM_NULL,
    TERM_UNDEF,
    TERM_POISON,
    TERM_ZERO,
    TERM_STRING, // or a word
    TERM_BYTES,
    TERM_AGGREGATE,
    TERM_TUPLE,
    TERM_GLOBAL,
    TERM_OPERATION,
    TERM_CONSTANT_EXPRESSION,
    TERM_THROUGH,
    TERM_ASSEMBLY, // text, constraints

    // Computed. In a pattern they are compared once the rest has matched.
    TERM_BUILTIN,
    TERM_LUA,
    TERM_OPTION,
    TERM_FACT,

    TERM_PRIMITIVE_TYPE,
    TERM_INTEGER_TYPE,
    TERM_NAMED_TYPE,
    TERM_POINTER_TYPE,  // pointee, address space
    TERM_VECTOR_TYPE,   // length, element; `flag` if scalable
    TERM_ARRAY_TYPE,    // length, element
    TERM_STRUCT_TYPE,   // members; `flag` if packed
    TERM_FUNCTION_TYPE, // result, parameters; `flag` if variadic
    TERM_TARGET_TYPE,   // types, then numbers, then perhaps `...`; `string` is its name
} TermKind;

enum { NO_SLOT = -1 };
// The commutative operands in a repetition have the bits of a form from here on.
enum { FIRST_REPEATED_BIT = 16 };

typedef struct Term Term;
typedef VEC(Term *) Terms;

// How the arguments of an attribute are given. The last five have them as terms.
typedef enum AttributeForm {
    ATTRIBUTE_PLAIN,   // it has none, or just its `value`
    ATTRIBUTE_LITERAL, // written out, for LLVM to read: memory(argmem: read)
    ATTRIBUTE_TYPE,    // sret($T)
    ATTRIBUTE_NUMBERS, // align $n, allocsize($a, $b)
    ATTRIBUTE_RANGE,   // range(i32 $low, $high)
    ATTRIBUTE_WORDS,   // memory($m), for all the text between the parentheses
    ATTRIBUTE_STRING,  // "name"=$value
} AttributeForm;

typedef struct Attribute {
    const char *text; // as written
    const char *name;
    const char *value; // of "name"="value" or `align 4`; else NULL
    Span span;
    AttributeForm form;
    Terms arguments;
} Attribute;
typedef struct Attributes {
    Attribute *items;
    size_t count, capacity;
    bool has_terms;
} Attributes;

struct Term {
    TermKind kind;
    uint32_t count;
    Term **parts;
    Term *type; // as written, or NULL
    union {
        int slot;
        bool flag;
        Bits integer; // signed, in as few bits as hold it
        struct {
            double real;
            const char *digits; // as in a Datum; "nan" for the literal that matches every NaN
        };
        Slice string;
        unsigned width;
        IrPrimitive primitive;
        IrAssemblyFlags assembly;
        const struct NameSet *names; // its parts are the captures
        struct Operation *operation;
        const IrOpcodeSet *through;
        const struct Builtin *builtin;
        const struct LuaFunction *lua;
    };
    Span span;
    const Attributes *attributes; // of an argument, or NULL
    // Of a TERM_FLOAT_BITS. IR_DOUBLE for a TERM_INTEGER of 16 hexadecimal digits.
    IrPrimitive float_format;

    // From typing.c. Terms of the match with one class have one type. For a term of the result,
    // `type_source` is a term that has its type or spells it, if there is one.
    int type_class;
    const Term *type_source;
};

typedef struct Attachment {
    Slice kind;
    Term *node; // NULL for any, or to detach
    Span span;
} Attachment;
typedef VEC(Attachment) Attachments;

// `nuw?(...)`; or `zext?(...)`, without flags.
typedef struct Condition {
    IrFlags flags;
    Term *condition;
} Condition;

// The parts of an instruction that most patterns leave out.
typedef struct Details {
    Term *subject_type; // as ir_subject_type
    Term *alignment, *address_space, *normal, *unwind, *sync_scope;
    Term *name; // a template, as for a global
    IrOrdering ordering, failure_ordering;
    int convention;
    bool has_bundles;
    Attributes function_attributes, result_attributes;
    Attachments attachments;
    Terms like;
    VEC(Condition) conditions;
} Details;

// An instruction. Its operands are the parts of its term, and its type is that term's.
typedef struct Operation {
    IrOpcode opcode; // IR_NO_OPCODE for `any`, or if `opcode_term` says
    IrQualifier qualifier;
    IrFlags flags;
    IrFlags forbidden; // `volatile` and `atomic`, where the rule would move or repeat the access
    bool any_operands, has_rest;
    bool is_optional; // a cast with `?`. If it has a condition, its type is the `subject_type`
    int commute_bit;  // which bit of a form swaps its operands, or -1
    Term *opcode_term, *qualifier_term, *callee;
    Details *details; // or NULL
} Operation;

typedef struct NamePiece {
    enum { PIECE_TEXT, PIECE_STAR, PIECE_CAPTURE } kind;
    Slice text;
    size_t capture; // among the parts of the term
} NamePiece;
typedef struct NameChoice {
    NamePiece *items;
    size_t count, capacity;
} NameChoice;

// `@a|@b*|@"c{$x}"`. Those spelled alike are one object.
typedef struct NameSet {
    const char *spelling;
    VEC(NameChoice) choices;
    const char *exact; // its only name, if it has just one
    bool is_demangled; // it holds `::`
} NameSet;

// What is known of the type that a class of terms has.
typedef struct TypeClass {
    unsigned kinds;      // a bit for each IrTypeKind that it, or its lanes, may have
    unsigned width;      // of it or its lanes; 0 if unknown
    const Term *written; // or NULL
} TypeClass;

typedef struct Variable {
    const char *name; // with its sigil; NULL for a nested instruction
    Sort sort;
    Span span;
    Term *definition; // the line of the match that describes it, or NULL
    unsigned mentions;
    bool in_result;        // a line of the result defines it
    bool is_private;       // to a named pattern
    bool may_not_dominate; // it was not reached from the root through plain operands
    bool has_lanes;        // `<$m...>`: any constant vector
    bool is_repeated;      // a list that a repetition of the match makes
    bool is_with;          // a `with` line describes it
    // In a repetition, it stands for each member of the list in slot `list`.
    const Term *repetition;
    int list;
    // From typing.c, with what the result adds. Variables of one group have one type.
    TypeClass type;
    int type_group;
} Variable;

typedef enum ActionKind {
    ACTION_WHERE,  // `source` holds
    ACTION_LET,    // `source` matches `target`
    ACTION_DEFINE, // `source` is built; `target` is its variable, or NULL
    ACTION_KEEP,
    ACTION_ATTACH,  // to `target`; detaches too
    ACTION_WITH,    // another instruction matches `target`
    ACTION_REPLACE, // that of a `with` line, `target`, goes; `source` takes its uses, if given
    ACTION_WARN,    // with `message`
} ActionKind;

typedef struct Message {
    const char *text; // with its `{$name}`s
    Terms pieces;     // its plain parts as strings, with one of those names between each two
} Message;

typedef struct Action {
    ActionKind kind;
    Span span;
    Term *target, *source;
    Attachments attachments;
    const Message *message;
} Action;
typedef VEC(Action) Actions;

typedef enum RootFate { ROOT_KEPT, ROOT_ERASED } RootFate;

// One `rule` of the source, or one member of a family. Its alternatives are separate Rules.
typedef struct RuleGroup {
    const char *name;
    const char *label; // the name, and a family member's row: unit[add, 0]
    Span span;
    size_t index; // in the program
    const struct RuleFile *file;
} RuleGroup;

typedef struct Rule {
    const RuleGroup *group;
    VEC(Variable) variables;
    Term *root; // a variable; NULL if there is only a result
    Actions guards, actions;
    RootFate fate;
    int replacement; // the slot that takes over the root's uses, or NO_SLOT
    unsigned commute_bits;
    bool has_with;
    bool builds; // its result makes or replaces something, besides attaching
    bool warns;
    bool only_warns; // so a firing is no rewrite
    VEC(TypeClass) classes;
} Rule;
typedef struct Rules {
    Rule **items;
    size_t count, capacity;
} Rules;

static inline bool term_is_type(const Term *term) {
    return term->kind >= TERM_PRIMITIVE_TYPE;
}

static inline bool term_is_computed(const Term *term) {
    return term->kind >= TERM_BUILTIN && term->kind <= TERM_FACT;
}

// Looks through a variable to the line that describes it.
static inline const Term *term_definition(const Rule *rule, const Term *term) {
    while (term->kind == TERM_VARIABLE && rule->variables.items[term->slot].definition)
        term = rule->variables.items[term->slot].definition;
    return term;
}

// The slot of the list that a TERM_REST names, or of the first that it repeats over; or NO_SLOT.
int term_list_slot(const Rule *rule, const Term *rest);
// Calls `visit` on each term directly inside `term`, types and callees too.
void term_each_inner(const Term *term, void (*visit)(void *, const Term *), void *visitor);
// The same for each term that stands directly in a rule.
void rule_each_term(const Rule *rule, void (*visit)(void *, const Term *), void *visitor);
const char *type_class_text(const TypeClass *facts, Arena *arena);
// Whether a type is written out in full, with no variable or wildcard.
bool type_term_is_concrete(const Term *type);
// Whether two terms are the same literal or concrete type.
bool terms_spell_the_same(const Term *a, const Term *b);

// Finds the pieces of `name` that a choice's captures stand for. `captures` may be NULL.
bool name_choice_matches(const NameChoice *choice, Slice name, Slice *captures);

#endif
