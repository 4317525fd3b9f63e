// Narrows down the rules of a step that may cover some rule's match or result.
#ifndef LLRW_LINT_LINT_INDEX_H
#define LLRW_LINT_LINT_INDEX_H

#include "eval/rule.h"
#include "support/map.h"

typedef VEC(size_t) Indices;

typedef struct RuleIndex {
    Arena *arena;
    StringMap by_word;
    Indices wordless[IR_OPCODE_COUNT]; // by root opcode; each has the rules for any opcode too
} RuleIndex;

void rule_index_build(RuleIndex *index, const Rule *const *rules, size_t count, Arena *arena);
void rule_index_free(RuleIndex *index);
// Sets `found`, in order, to the rules that may cover a term of `subject` with that opcode.
void rule_index_search(RuleIndex *index, const Rule *subject, IrOpcode opcode, Indices *found);

#endif
