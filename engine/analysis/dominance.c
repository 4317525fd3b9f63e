// A node dominates those that a walk round the tree meets between entering and leaving it.
#include "analysis/dominance.h"

#include "ir/facts.h"
#include "support/map.h"
#include "support/sequence.h"

typedef struct Node {
    IrValue block;
    struct Node *parent;
    struct Node *child, *sibling; // for the first walk only
    uint32_t entered, left;       // in the first walk; 0 for a node that was added since
    SequenceItem *enter, *leave;  // in `walk`
} Node;

struct Dominance {
    Node root; // above the real roots
    PointerMap nodes;
    VEC(Node *) first_walk; // each node twice
    Sequence walk;          // empty until a node is added
    bool has_endless_root;
    Arena arena;
};

static Node *node_of(const Dominance *tree, IrValue block) {
    return map_get(&tree->nodes, block);
}

static Node *make_node(Dominance *tree, IrValue block) {
    Node *node = node_of(tree, block);
    if (!node) {
        node = ARENA_NEW(&tree->arena, Node);
        node->block = block;
        map_put(&tree->nodes, block, node);
    }
    return node;
}

static void take_edge(void *self, IrValue block, IrValue parent) {
    Dominance *tree = self;
    Node *node = make_node(tree, block);
    node->parent = parent ? make_node(tree, parent) : &tree->root;
    node->sibling = node->parent->child;
    node->parent->child = node;
}

Dominance *dominance_new(IrValue function, bool is_post) {
    Dominance *tree = mem_zeroed(1, sizeof *tree);
    ir_dominator_tree(function, is_post, take_edge, tree);
    for (Node *root = tree->root.child; is_post && root; root = root->sibling)
        tree->has_endless_root |= ir_successor_count(ir_terminator(root->block)) > 0;
    for (Node *node = tree->root.child; node && node != &tree->root;) {
        vec_push(&tree->first_walk, node);
        *(node->entered ? &node->left : &node->entered) = (uint32_t)tree->first_walk.count;
        if (node->left)
            node = node->sibling ? node->sibling : node->parent;
        else if (node->child)
            node = node->child;
    }
    return tree;
}

void dominance_free(Dominance *tree) {
    if (!tree)
        return;
    map_free(&tree->nodes);
    vec_free(&tree->first_walk);
    arena_free(&tree->arena);
    free(tree);
}

bool dominance_has(const Dominance *tree, IrValue block) {
    return node_of(tree, block) != NULL;
}

bool dominance_has_endless_root(const Dominance *tree) {
    return tree->has_endless_root;
}

static bool encloses(const Node *a, const Node *b) {
    if (a->entered && b->entered)
        return a->entered <= b->entered && b->entered < a->left;
    size_t index = sequence_index(b->enter);
    return sequence_index(a->enter) <= index && index < sequence_index(a->leave);
}

bool dominance_holds(const Dominance *tree, IrValue a, IrValue b) {
    const Node *above = node_of(tree, a), *below = node_of(tree, b);
    return !below || (above && encloses(above, below));
}

IrValue dominance_parent(const Dominance *tree, IrValue block) {
    const Node *node = node_of(tree, block);
    return node ? node->parent->block : NULL;
}

IrValue dominance_common(const Dominance *tree, IrValue a, IrValue b) {
    const Node *first = node_of(tree, a), *second = node_of(tree, b);
    for (; !encloses(first, second); first = first->parent, second = second->parent)
        if (encloses(second, first))
            return second->block;
    return first->block;
}

// Whether `block` is reached only along the first edge of `terminator`.
static bool first_edge_dominates(const Dominance *tree, IrValue terminator, IrValue block) {
    IrValue end = ir_successor(terminator, 0);
    if (!dominance_holds(tree, end, block) || ir_edge_count(ir_block_of(terminator), end) > 1)
        return false;
    IR_EACH_USE (use, end) {
        IrValue user = ir_user(use);
        if (user != terminator && ir_is_terminator(user) && ir_block_of(user) &&
            !dominance_holds(tree, end, ir_block_of(user)))
            return false;
    }
    return true;
}

bool dominance_reaches(const Dominance *tree, IrValue instruction, IrValue block) {
    IrValue home = ir_block_of(instruction);
    if (!dominance_has(tree, block))
        return true;
    if (home == block || !dominance_holds(tree, home, block))
        return false;
    return !ir_is_defined_on_first_edge(instruction) ||
           first_edge_dominates(tree, instruction, block);
}

static SequenceItem *new_item(Dominance *tree) {
    return ARENA_NEW(&tree->arena, SequenceItem);
}

static Node *add_node(Dominance *tree, IrValue block, Node *parent) {
    for (size_t i = 0; i < tree->first_walk.count; i++) {
        Node *node = tree->first_walk.items[i];
        SequenceItem **item = node->enter ? &node->leave : &node->enter;
        sequence_insert_before(&tree->walk, *item = new_item(tree), NULL);
    }
    tree->first_walk.count = 0;
    Node *node = make_node(tree, block);
    *node = (Node){block, parent, .enter = new_item(tree), .leave = new_item(tree)};
    return node;
}

void dominance_add_leaf(Dominance *tree, IrValue block, IrValue parent) {
    Node *node = add_node(tree, block, node_of(tree, parent));
    sequence_insert_after(&tree->walk, node->enter, node->parent->enter);
    sequence_insert_after(&tree->walk, node->leave, node->enter);
}

void dominance_add_above(Dominance *tree, IrValue block, IrValue child) {
    Node *below = node_of(tree, child), *node = add_node(tree, block, below->parent);
    below->parent = node;
    sequence_insert_before(&tree->walk, node->enter, below->enter);
    sequence_insert_after(&tree->walk, node->leave, below->leave);
}

static void assign(Dominance *tree, Node *node, IrValue block) {
    node->block = block;
    map_put(&tree->nodes, block, node);
}

// The new block takes its parent's node, so that the children need not be visited.
void dominance_add_below(Dominance *tree, IrValue block, IrValue parent) {
    dominance_add_above(tree, block, parent);
    Node *below = node_of(tree, parent);
    assign(tree, below->parent, parent);
    assign(tree, below, block);
}

void dominance_rename(Dominance *tree, IrValue old, IrValue block) {
    if (!dominance_has(tree, old))
        return;
    assign(tree, node_of(tree, old), block);
    map_put(&tree->nodes, old, NULL);
}
