// A result under construction. Private to this folder.
#ifndef LLRW_EDIT_DRAFT_H
#define LLRW_EDIT_DRAFT_H

#include "analysis/motion.h"
#include "edit/build.h"
#include "edit/changes.h"

typedef struct PendingAttachment {
    IrValue target;
    IrAttachmentKind kind;
    IrMetadata node;
} PendingAttachment;

// What a full draft made of one term, from which a plan is resolved.
typedef struct Decision {
    unsigned width; // that it was evaluated for
    Datum datum;
    IrValue value;
    IrBlueprint blueprint; // of an instruction
} Decision;

// The new instructions, from `first` up to `end`, that give one entry of a new phi its value.
typedef struct EdgeCode {
    IrValue phi; // NULL until it is made
    size_t operand, first, end;
    Span span;
} EdgeCode;

typedef struct Draft {
    Editor *editor;
    Environment *environment;
    Arena *arena;
    IrValue function;
    Outcome outcome;
    size_t made_before_keep;
    IrValues globals;  // added for it
    IrValues doubtful; // operands that may not dominate the root
    IrValues unnamed;  // by `named ""`
    VEC(PendingAttachment) attachments;
    VEC(EdgeCode) edges;
    IrValues hoisted; // old instructions that must move up
    IrValue hoisted_before;
    // It has no phi, pad or terminator, moves no load or call, and has no call that takes anything
    // over from a root call.
    bool is_ordinary;
    // If it follows a plan whose instructions are alike each time: the key of the functions in
    // which they were found harmless.
    const void **harmless_in;
    bool depends_on_place; // so no plan may stand in for it
    PointerMap *decisions; // by term, while a plan is being resolved; else NULL
} Draft;

// Records the first problem. Returns NULL, for the callers that return a value.
void *draft_fail(Draft *draft, Verdict verdict, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
static inline bool draft_failed(const Draft *draft) {
    return draft->outcome.verdict != BUILT;
}

Draft draft_start(Editor *editor, Environment *environment, IrValue function);
// Runs the actions of the environment's rule.
bool draft_actions(Draft *draft);
bool draft_action(Draft *draft, const Action *action);
void draft_end_actions(Draft *draft);
// The same, by the rule's plan where that has been resolved for these types.
bool draft_by_plan(Draft *draft, Plans *plans);
Decision *draft_decision(Draft *draft, const Term *term); // only if it has `decisions`
void draft_attach(Draft *draft);                          // applies the pending attachments
Outcome draft_abandon(Draft *draft);
// If the draft made `value` and the rule says nothing of its name, it takes that of `old`.
void draft_pass_name(Draft *draft, IrValue value, IrValue old);

// An operand whose type may still depend on its neighbours.
typedef struct Operand {
    const Term *term;
    Datum datum;
} Operand;
typedef VEC(Operand) Operands;

// `expected` is the type that the place asks for, or NULL.
Operand draft_operand(Draft *draft, const Term *term, IrType expected);
void draft_note_if_doubtful(Draft *draft, const Term *term, Datum datum);
// Its value if it has a type whatever its place; else NULL.
IrValue draft_settled(Draft *draft, const Operand *operand);
IrValue draft_settle(Draft *draft, const Operand *operand, IrType expected);
IrValue draft_value(Draft *draft, const Term *term, IrType expected);
IrType draft_type(Draft *draft, const Term *type);
IrType draft_inferred_type(Draft *draft,
                           const Term *term); // written or inferred; or NULL
IrMetadata draft_metadata(Draft *draft, const Term *term);
IrAttachmentKind draft_attachment_kind(Draft *draft, const Attachment *attachment);

IrValue draft_instruction(Draft *draft, const Term *term, IrType expected);
// Gives a new instruction what `like` takes over, and its attributes and metadata.
IrValue draft_finish_instruction(Draft *draft, const Term *term, IrValue instruction,
                                 const IrValues *models);
IrValue draft_create(Draft *draft, const IrBlueprint *blueprint, Span span);
// With typed pointers, casts a pointer whose pointee alone is not the one wanted.
IrValue draft_adapt_pointer(Draft *draft, IrValue pointer, IrType wanted, Span span);
// How many operands this part of an instruction stands for.
size_t draft_operand_count(const Draft *draft, const Term *part);
// Evaluates the operands, and spreads lists. Those that are settled go into the blueprint.
Operands draft_operands(Draft *draft, const Term *term, IrBlueprint *blueprint, IrType expected);

// Fills in the callee, its type and the arguments.
bool draft_call(Draft *draft, const Term *term, IrBlueprint *blueprint, IrType expected);
void draft_attributes(Draft *draft, IrValue holder, int place, const Attributes *attributes);
void draft_call_attributes(Draft *draft, const Term *term, IrValue call);
IrValue draft_global(Draft *draft, const Term *term);
// link.c. The global that stands for a library's definition of this name. NULL without a failure if
// no library has one.
IrValue draft_linked_global(Draft *draft, const char *name, Span span);
IrValue draft_declare(Draft *draft, const Declaration *declaration, Span span);

// `like`: before the instruction is made, and after.
IrValues draft_models(Draft *draft, const Term *term);
void like_blueprint(IrBlueprint *blueprint, const IrValues *models);
void like_instruction(Draft *draft, const Term *term, IrValue instruction, const IrValues *models);

// message.c
const char *draft_message(Draft *draft, const Message *message);

// inherit.c
// The index of the new call that stands for a root call, or SIZE_MAX: its replacement, or else the
// last of those that take the most of its arguments.
size_t find_main_call(const Draft *draft, IrValue replacement);
void inherit_abi(Draft *draft, IrValue main_call, bool is_replacement);
// Swaps a new call for one with another's bundles, which is an invoke if `unwind` is given.
IrValue draft_remake_call(Draft *draft, size_t index, IrValue bundled_like, IrValue normal,
                          IrValue unwind);
// Makes invokes of the calls in place that may throw, with the unwind edge of the root.
void inherit_unwind_edge(Draft *draft);

// edges.c
bool draft_is_on_an_edge(const Draft *draft, size_t index);               // of a new instruction
bool draft_is_made_for(const Draft *draft, IrValue value, IrValue block); // on the edge from there
bool draft_check_edges(Draft *draft);
void draft_insert_on_edges(Draft *draft);

// others.c, in the order of their use
bool draft_settle_others(Draft *draft); // the types of their replacements
bool draft_check_others(Draft *draft);
void draft_hoist(Draft *draft);
void draft_replace_others(Draft *draft);
void draft_erase_others(Draft *draft);

// motion.c
bool draft_absorbs(const Draft *draft, IrValue matched); // does what it did, in its place
// Whether the matched loads and convergent calls that the result takes over could move to the root.
bool draft_check_motion(Draft *draft);

#endif
