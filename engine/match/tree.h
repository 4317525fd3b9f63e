// The decision tree that the rules of a step share. Every commuted form of every rule is a path of
// tests on the instruction and its operands: opcode, callee, predicate, number, width, sameness.
// Paths share their prefixes, and each test is one table lookup, so the cost of an instruction does
// not grow with the number of rules that cannot match it.
#ifndef LLRW_MATCH_TREE_H
#define LLRW_MATCH_TREE_H

#include "match/matcher.h"

typedef struct DecisionTree DecisionTree;

typedef struct Candidate {
    uint32_t rule; // an index into the rules that the tree was built from
    uint32_t form;
} Candidate;
typedef struct Candidates {
    Candidate *items;
    size_t count, capacity;
} Candidates;

DecisionTree *tree_build(const Rules *rules);
void tree_free(DecisionTree *tree);

// Replaces `candidates` by the forms that may match, in the order in which to try them.
void tree_candidates(const DecisionTree *tree, Matcher *matcher, IrValue root,
                     Candidates *candidates);
// A quick look at the root's first operands. If it is false, there are no candidates.
bool tree_may_match(const DecisionTree *tree, IrValue root);
// The opcodes that a root may have.
const IrOpcodeSet *tree_root_opcodes(const DecisionTree *tree);
// Whether every root is a call to a callee that its rule names, and whether `global` is one.
bool tree_roots_are_named_calls(const DecisionTree *tree);
bool tree_names_callee(const DecisionTree *tree, Matcher *matcher, IrValue global);

#endif
