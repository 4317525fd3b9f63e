// What a rule's text says about how to prove it: whether it can be, and at which types.
#ifndef LLRW_PROVE_SURVEY_H
#define LLRW_PROVE_SURVEY_H

#include "eval/builtins.h"
#include "prove/prove.h"

#define IS_ONE_OF(builtin, ...)                                                                    \
    id_is_among((builtin)->id, (const BuiltinId[]){__VA_ARGS__},                                   \
                COUNT_OF(((const BuiltinId[]){__VA_ARGS__})))
bool id_is_among(BuiltinId id, const BuiltinId *ids, size_t count);

typedef struct Survey {
    const char *skipped; // why it is out of scope; or NULL
    Numbers widths;      // of integers, in the order in which to try them
    Numbers lane_widths; // those for the lanes of a vector
    Numbers lengths;     // of vectors; SCALABLE_LENGTH too
    Numbers address_spaces, alignments;
    Numbers formats; // IrPrimitives
    // No lane depends on another, so one stands for all in a proof.
    bool is_lanewise;
    // It never looks at a lane's value, so one bit of that is enough to tell where each goes.
    bool only_moves_lanes;
    // Its guards only compare constants and bits, so another type would not change their answer.
    bool has_plain_guards;
    bool *lives_on;       // by slot: the result or a guard relies on this matched value
    bool *is_reused;      // by slot: the result does
    bool *has_open_flags; // by slot: the flags that the match does not write matter
} Survey;

const char *opcode_obstacle(IrOpcode opcode); // why it is out of scope; or NULL
bool opcode_is_lanewise(IrOpcode opcode);

Survey survey_rule(const Rule *rule, const ProofSettings *settings, Arena *arena);

#endif
