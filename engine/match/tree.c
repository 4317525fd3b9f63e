#include "match/tree.h"

#include "ir/floats.h"

#include "eval/builtins.h"

#include <float.h>
#include <math.h>

typedef enum TestKind {
    TEST_OPCODE,
    TEST_CALLEE,
    TEST_QUALIFIER,
    TEST_INTEGER,
    TEST_FLOAT,
    TEST_WIDTH,
    TEST_SAME,
    TEST_UNUSED,
    TEST_CONSTANT_INPUTS
} TestKind;

// What TEST_OPCODE finds for a value that is no instruction. A constant is a number or null.
enum { KEY_CONSTANT = IR_OPCODE_COUNT, KEY_UNDEF, KEY_POISON };

// An operand of an operand of ... the root, which is NULL.
typedef struct Position {
    const struct Position *parent;
    size_t index;
} Position;

typedef struct TreeTest {
    TestKind kind;
    const Position *position, *other; // `other` for TEST_SAME
    uint64_t key_bits; // the key_bit of every edge, which saves most lookups that would miss
    VEC(struct TreeNode *) children; // of a TEST_FLOAT or TEST_INTEGER
    struct TreeTest *next;
} TreeTest;

typedef struct TreeNode {
    TreeTest *tests; // all are tried, since several rules may match
    Candidates accepted;
} TreeNode;

// Most roots fit no rule, and their first two operands alone show that.
enum { ON_FIRST = 1, ON_SECOND = 2 };
typedef struct Screen {
    bool lets_all_pass, takes_equal_operands;
    uint8_t positions[KEY_CONSTANT + 1]; // where each opcode, or a constant, can start a match
} Screen;

typedef struct Edge {
    const void *from; // a test; or a position, for the positions below it
    uint64_t key;
    void *to;
} Edge;

struct DecisionTree {
    Arena arena;
    TreeNode *by_opcode[IR_OPCODE_COUNT]; // IR_NO_OPCODE's is for rules that take any
    Screen *screens[IR_OPCODE_COUNT];
    IrOpcodeSet root_opcodes;
    PointerMap root_callees;
    bool roots_are_named_calls;
    Edge *edges;
    size_t edge_count, edge_capacity;
};

static uint64_t key_bit(uint64_t key) {
    return (uint64_t)1 << (key ^ key >> 6) % 64;
}

static Edge *find_edge(const DecisionTree *tree, const void *from, uint64_t key) {
    size_t mask = tree->edge_capacity - 1, i = hash_word((uintptr_t)from * 31 + key) & mask;
    while (tree->edges[i].from && (tree->edges[i].from != from || tree->edges[i].key != key))
        i = (i + 1) & mask;
    return &tree->edges[i];
}

// Where an edge leads; a new, zeroed object of `size` bytes if there was no such edge.
static void *follow_or_add(DecisionTree *tree, const void *from, uint64_t key, size_t size) {
    if (2 * tree->edge_count >= tree->edge_capacity) {
        Edge *old = tree->edges;
        size_t old_capacity = tree->edge_capacity;
        tree->edge_capacity = old_capacity ? 4 * old_capacity : 64;
        tree->edges = mem_zeroed(tree->edge_capacity, sizeof(Edge));
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i].from)
                *find_edge(tree, old[i].from, old[i].key) = old[i];
        free(old);
    }
    Edge *edge = find_edge(tree, from, key);
    if (!edge->from) {
        *edge = (Edge){from, key, arena_alloc(&tree->arena, size)};
        tree->edge_count++;
    }
    return edge->to;
}

// Adds the path of one form of one rule.
typedef struct Inserter {
    DecisionTree *tree;
    const Rule *rule;
    unsigned form;
    TreeNode *node;
    const Position **first_seen; // for each variable
    bool *seen;
} Inserter;

static void require(Inserter *inserter, TestKind kind, const Position *position,
                    const Position *other, uint64_t key) {
    TreeTest **link = &inserter->node->tests;
    while (*link &&
           ((*link)->kind != kind || (*link)->position != position || (*link)->other != other))
        link = &(*link)->next;
    if (!*link) {
        *link = ARENA_NEW(&inserter->tree->arena, TreeTest);
        **link = (TreeTest){kind, position, other, .next = NULL};
    }
    (*link)->key_bits |= key_bit(key);
    size_t edges = inserter->tree->edge_count;
    inserter->node = follow_or_add(inserter->tree, *link, key, sizeof(TreeNode));
    if ((kind == TEST_FLOAT || kind == TEST_INTEGER) && edges != inserter->tree->edge_count)
        arena_push(&inserter->tree->arena, &(*link)->children, inserter->node);
}

// A literal is rounded to the type that it meets, so the key is that of its rounding to a float.
// Other formats, and floats too large for that, take every edge of the test.
static uint64_t float_key(double real) {
    float rounded = fabs(real) < FLT_MAX ? (float)real : 0;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits;
}

static void insert_term(Inserter *inserter, const Term *term, const Position *position);

static void insert_operation(Inserter *inserter, const Term *term, const Position *position) {
    DecisionTree *tree = inserter->tree;
    const Operation *operation = term->operation;
    if (position && operation->opcode)
        require(inserter, TEST_OPCODE, position, NULL,
                operation->opcode == IR_INVOKE ? IR_CALL : operation->opcode);
    if (operation->callee && operation->callee->kind == TERM_GLOBAL)
        require(inserter, TEST_CALLEE, position, NULL, (uintptr_t)operation->callee->names);
    if (operation->qualifier != IR_NO_QUALIFIER) {
        bool swapped = commuted_index(operation, inserter->form, 0) != 0;
        require(inserter, TEST_QUALIFIER, position, NULL,
                (uint64_t)(swapped ? ir_predicate_swapped(operation->qualifier)
                                   : operation->qualifier));
    }
    for (size_t i = 0; i < term->count && term->parts[i]->kind != TERM_REST; i++) {
        size_t index = commuted_index(operation, inserter->form, i);
        Position *below =
            follow_or_add(tree, position ? (const void *)position : tree, index, sizeof(Position));
        *below = (Position){position, index};
        insert_term(inserter, term->parts[i], below);
    }
}

static void insert_term(Inserter *inserter, const Term *term, const Position *position) {
    if (term->kind == TERM_OPERATION) {
        insert_operation(inserter, term, position);
    } else if (term->kind == TERM_INTEGER || term->kind == TERM_BOOLEAN) {
        require(inserter, TEST_INTEGER, position, NULL,
                term->kind == TERM_BOOLEAN ? term->flag : (uint64_t)bits_low_signed(term->integer));
    } else if (term->kind == TERM_UNDEF || term->kind == TERM_POISON) {
        require(inserter, TEST_OPCODE, position, NULL,
                term->kind == TERM_UNDEF ? KEY_UNDEF : KEY_POISON);
    } else if (term->kind == TERM_FLOAT && isfinite(term->real)) {
        require(inserter, TEST_FLOAT, position, NULL, float_key(term->real));
    } else if (term->kind == TERM_VARIABLE) {
        const Variable *variable = &inserter->rule->variables.items[term->slot];
        if (variable->sort == SORT_CONSTANT) {
            if (!variable->has_lanes)
                require(inserter, TEST_OPCODE, position, NULL, KEY_CONSTANT);
        } else if (inserter->seen[term->slot]) {
            require(inserter, TEST_SAME, position, inserter->first_seen[term->slot], true);
        } else {
            inserter->seen[term->slot] = true;
            inserter->first_seen[term->slot] = position;
            if (variable->definition)
                insert_term(inserter, variable->definition, position);
        }
    }
    if (term->type && term->type->kind == TERM_INTEGER_TYPE)
        require(inserter, TEST_WIDTH, position, NULL, term->type->width);
}

// Rules for dead code and for folding take any instruction, and all that they ask is in the guard.
static void insert_first_guard(Inserter *inserter) {
    const Rule *rule = inserter->rule;
    const Term *guard = rule->guards.count ? rule->guards.items[0].source : NULL;
    if (!guard || guard->kind != TERM_BUILTIN || guard->count != 1 ||
        guard->parts[0]->kind != TERM_VARIABLE || guard->parts[0]->slot != rule->root->slot)
        return;
    if (guard->builtin->id == BUILTIN_IS_DEAD)
        require(inserter, TEST_UNUSED, NULL, NULL, true);
    else if (guard->builtin->id == BUILTIN_FOLD)
        require(inserter, TEST_CONSTANT_INPUTS, NULL, NULL, true);
}

static TreeNode *root_node(DecisionTree *tree, const Operation *root) {
    IrOpcode opcode = root->opcode == IR_INVOKE ? IR_CALL : root->opcode;
    if (root->callee && root->callee->kind == TERM_GLOBAL)
        map_add(&tree->root_callees, root->callee->names);
    else
        tree->roots_are_named_calls = false;
    if (tree->by_opcode[opcode])
        return tree->by_opcode[opcode];
    for (IrOpcode other = 1; other < IR_OPCODE_COUNT; other++)
        tree->root_opcodes.has[other] |=
            !opcode || other == opcode || (other == IR_INVOKE && opcode == IR_CALL);
    tree->by_opcode[opcode] = ARENA_NEW(&tree->arena, TreeNode);
    tree->by_opcode[IR_INVOKE] = tree->by_opcode[IR_CALL];
    return tree->by_opcode[opcode];
}

static bool is_near_root(const Position *position) {
    return position && !position->parent && position->index < 2;
}

static Screen *make_screen(DecisionTree *tree, const TreeNode *root) {
    Screen *screen = ARENA_NEW(&tree->arena, Screen);
    screen->lets_all_pass = root->accepted.count > 0;
    for (const TreeTest *test = root->tests; test; test = test->next) {
        bool is_near = is_near_root(test->position);
        uint8_t position = is_near && test->position->index ? ON_SECOND : ON_FIRST;
        if (is_near && test->kind == TEST_SAME && is_near_root(test->other)) {
            screen->takes_equal_operands = true;
        } else if (is_near && (test->kind == TEST_INTEGER || test->kind == TEST_FLOAT)) {
            screen->positions[KEY_CONSTANT] |= position;
        } else if (is_near && test->kind == TEST_OPCODE) {
            for (uint64_t key = 1; key <= KEY_POISON; key++)
                if (find_edge(tree, test, key == IR_INVOKE ? IR_CALL : key)->to)
                    screen->positions[key < KEY_CONSTANT ? key : KEY_CONSTANT] |= position;
        } else {
            screen->lets_all_pass = true;
        }
    }
    return screen;
}

DecisionTree *tree_build(const Rules *rules) {
    DecisionTree *tree = mem_zeroed(1, sizeof *tree);
    tree->roots_are_named_calls = true;
    Arena scratch = {0};
    for (size_t i = 0; i < rules->count; i++) {
        const Rule *rule = rules->items[i];
        TreeNode *root = root_node(tree, term_definition(rule, rule->root)->operation);
        for (unsigned form = 0; form < rule_form_count(rule); form++) {
            Inserter inserter = {tree,
                                 rule,
                                 form,
                                 root,
                                 ARENA_ARRAY(&scratch, const Position *, rule->variables.count),
                                 ARENA_ARRAY(&scratch, bool, rule->variables.count)};
            insert_term(&inserter, rule->root, NULL);
            insert_first_guard(&inserter);
            arena_push(&tree->arena, &inserter.node->accepted, (Candidate){(uint32_t)i, form});
            arena_reset(&scratch);
        }
    }
    for (IrOpcode opcode = 1; opcode < IR_OPCODE_COUNT; opcode++)
        if (tree->by_opcode[opcode])
            tree->screens[opcode] = make_screen(tree, tree->by_opcode[opcode]);
    arena_free(&scratch);
    return tree;
}

void tree_free(DecisionTree *tree) {
    if (!tree)
        return;
    arena_free(&tree->arena);
    map_free(&tree->root_callees);
    free(tree->edges);
    free(tree);
}

typedef struct Descent {
    const DecisionTree *tree;
    Matcher *matcher;
    IrValue root;
    Candidates *candidates;
    IrValue first_operands[2]; // most tests are on these
} Descent;

static IrValue value_below(const Descent *descent, const Position *position) {
    IrValue parent = position->parent ? value_below(descent, position->parent) : descent->root;
    return parent ? ir_operand_if_any(parent, position->index) : NULL;
}

static inline IrValue value_at(const Descent *descent, const Position *position) {
    if (!position)
        return descent->root;
    return !position->parent && position->index < COUNT_OF(descent->first_operands)
               ? descent->first_operands[position->index]
               : value_below(descent, position);
}

static void descend(const Descent *descent, const TreeNode *node);

static void follow_edge(const Descent *descent, const TreeTest *test, uint64_t key) {
    const TreeNode *next = find_edge(descent->tree, test, key)->to;
    if (next)
        descend(descent, next);
}

static inline void follow(const Descent *descent, const TreeTest *test, uint64_t key) {
    if (test->key_bits & key_bit(key))
        follow_edge(descent, test, key);
}

static void follow_all(const Descent *descent, const TreeTest *test) {
    for (size_t i = 0; i < test->children.count; i++)
        descend(descent, test->children.items[i]);
}

// An integer literal may be a whole float, or the bits of a double.
static void follow_float_as_integer(const Descent *descent, const TreeTest *test, IrValue value) {
    double real;
    if (!ir_constant_double(value, &real) || !(fabs(real) < 0x1p63)) {
        follow_all(descent, test);
        return;
    }
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    follow(descent, test, bits);
    if (bits != (uint64_t)(int64_t)real)
        follow(descent, test, (uint64_t)(int64_t)real);
}

// A literal may be the signed or the unsigned reading of an integer.
static void follow_number(const Descent *descent, const TreeTest *test, IrValue value) {
    Bits bits;
    if (ir_constant_bits(value, &bits)) {
        follow(descent, test, bits_low_word(bits));
        if ((uint64_t)bits_low_signed(bits) != bits_low_word(bits))
            follow(descent, test, (uint64_t)bits_low_signed(bits));
    } else if (ir_scalar_float(value)) {
        follow_float_as_integer(descent, test, value);
    }
}

static void follow_float(const Descent *descent, const TreeTest *test, IrValue value) {
    double real;
    if (!ir_scalar_float(value))
        return;
    IrPrimitive format = ir_type_primitive(ir_type_scalar(ir_type_of(value)));
    if ((format == IR_FLOAT || format == IR_DOUBLE) && ir_constant_double(value, &real) &&
        fabs(real) < FLT_MAX)
        follow(descent, test, float_key(real));
    else
        follow_all(descent, test);
}

static void follow_kind(const Descent *descent, const TreeTest *test, IrValue value) {
    IrOpcode opcode = ir_opcode(value);
    if (opcode)
        follow(descent, test, opcode == IR_INVOKE ? IR_CALL : opcode);
    else if (ir_scalar_constant(value))
        follow(descent, test, KEY_CONSTANT);
    else if (ir_is_constant(value) && (ir_is_undef(value) || ir_is_poison(value)))
        follow(descent, test, ir_is_undef(value) ? KEY_UNDEF : KEY_POISON);
}

static void follow_callee(const Descent *descent, const TreeTest *test, IrValue call) {
    IrValue callee = ir_callee(call);
    const NameMatches *matches = callee ? matcher_names_of(descent->matcher, callee) : NULL;
    for (size_t i = 0; matches && i < matches->count; i++)
        follow(descent, test, (uintptr_t)matches->sets[i]);
}

static bool has_constant_inputs(IrValue instruction) {
    for (size_t i = 0, count = ir_input_count(instruction); i < count; i++)
        if (!ir_is_constant(ir_input(instruction, i)))
            return false;
    return true;
}

static void descend(const Descent *descent, const TreeNode *node) {
    for (size_t i = 0; i < node->accepted.count; i++)
        vec_push(descent->candidates, node->accepted.items[i]);
    for (const TreeTest *test = node->tests; test; test = test->next) {
        IrValue value = value_at(descent, test->position);
        if (!value)
            continue;
        IrOpcode opcode = ir_opcode(value);
        switch (test->kind) {
        case TEST_OPCODE: follow_kind(descent, test, value); break;
        case TEST_FLOAT: follow_float(descent, test, value); break;
        case TEST_WIDTH: follow(descent, test, ir_type_width(ir_type_of(value))); break;
        case TEST_UNUSED:
            if (!ir_has_uses(value) && !ir_is_terminator(value))
                follow(descent, test, true);
            break;
        case TEST_CONSTANT_INPUTS:
            if (has_constant_inputs(value))
                follow(descent, test, true);
            break;
        case TEST_CALLEE: follow_callee(descent, test, value); break;
        case TEST_QUALIFIER: follow(descent, test, (uint64_t)ir_qualifier(value)); break;
        case TEST_INTEGER:
            if (!opcode)
                follow_number(descent, test, value);
            break;
        default:
            if (value == value_at(descent, test->other))
                follow(descent, test, true);
        }
    }
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    return a->rule != b->rule ? (a->rule > b->rule) - (a->rule < b->rule)
                              : (a->form > b->form) - (a->form < b->form);
}

static void sort_candidates(Candidates *candidates) {
    Candidate *items = candidates->items;
    if (candidates->count > 16) {
        qsort(items, candidates->count, sizeof *items, compare_candidates);
        return;
    }
    for (size_t i = 1; i < candidates->count; i++) {
        Candidate moved = items[i];
        size_t at = i;
        for (; at > 0 && compare_candidates(&items[at - 1], &moved) > 0; at--)
            items[at] = items[at - 1];
        items[at] = moved;
    }
}

static inline uint8_t positions_of(const Screen *screen, IrValue operand) {
    if (!operand)
        return 0;
    IrOpcode opcode = ir_opcode(operand);
    return screen->positions[!opcode && ir_is_constant(operand) ? KEY_CONSTANT : (int)opcode];
}

static inline bool passes_screen(const Screen *screen, IrOperandPair operands) {
    IrValue first = operands.first, second = operands.second;
    return screen && (screen->lets_all_pass || (positions_of(screen, first) & ON_FIRST) ||
                      (positions_of(screen, second) & ON_SECOND) ||
                      (screen->takes_equal_operands && first == second));
}

bool tree_may_match(const DecisionTree *tree, IrValue root) {
    const Screen *screen = tree->screens[ir_opcode(root)];
    return tree->by_opcode[IR_NO_OPCODE] ||
           (screen && passes_screen(screen, ir_first_operands(root)));
}

void tree_candidates(const DecisionTree *tree, Matcher *matcher, IrValue root,
                     Candidates *candidates) {
    IrOperandPair operands = ir_first_operands(root);
    Descent descent = {tree, matcher, root, candidates, {operands.first, operands.second}};
    const TreeNode *for_any = tree->by_opcode[IR_NO_OPCODE];
    candidates->count = 0;
    if (for_any ? passes_screen(tree->screens[ir_opcode(root)], operands)
                : tree->by_opcode[ir_opcode(root)] != NULL)
        descend(&descent, tree->by_opcode[ir_opcode(root)]);
    if (for_any)
        descend(&descent, for_any);
    sort_candidates(candidates);
}

const IrOpcodeSet *tree_root_opcodes(const DecisionTree *tree) {
    return &tree->root_opcodes;
}

bool tree_roots_are_named_calls(const DecisionTree *tree) {
    return tree->roots_are_named_calls;
}

bool tree_names_callee(const DecisionTree *tree, Matcher *matcher, IrValue global) {
    const NameMatches *matches = matcher_names_of(matcher, global);
    for (size_t i = 0; i < matches->count; i++)
        if (map_get(&tree->root_callees, matches->sets[i]))
            return true;
    return false;
}
