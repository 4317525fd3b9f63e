#include "support/sequence.h"

enum { LEFT, RIGHT };

static uint32_t size_of(const SequenceItem *item) {
    return item ? item->size : 0;
}

static uint32_t marked_in(const SequenceItem *item) {
    return item ? item->marked : 0;
}

static void recount(SequenceItem *item) {
    item->size = size_of(item->children[LEFT]) + 1 + size_of(item->children[RIGHT]);
    item->marked =
        marked_in(item->children[LEFT]) + item->is_marked + marked_in(item->children[RIGHT]);
}

static int side_of(const SequenceItem *item) {
    return item->parent->children[RIGHT] == item;
}

static SequenceItem **link_to(Sequence *sequence, const SequenceItem *item) {
    return item->parent ? &item->parent->children[side_of(item)] : &sequence->root;
}

static void rotate_up(Sequence *sequence, SequenceItem *item) {
    int side = side_of(item);
    SequenceItem *parent = item->parent, *inner = item->children[!side];
    *link_to(sequence, parent) = item;
    item->parent = parent->parent;
    item->children[!side] = parent;
    parent->parent = item;
    parent->children[side] = inner;
    if (inner)
        inner->parent = parent;
    recount(parent);
    recount(item);
}

// Hangs `item` on the `side` of `parent`, or as near to it as there is room.
static void attach(Sequence *sequence, SequenceItem *item, SequenceItem *parent, int side) {
    SequenceItem **link = parent ? &parent->children[side] : &sequence->root;
    for (; *link; link = &parent->children[!side])
        parent = *link;
    sequence->random = sequence->random * 6364136223846793005U + 1442695040888963407U;
    *item = (SequenceItem){parent, .priority = (uint32_t)(sequence->random >> 32), .size = 1};
    *link = item;
    for (; parent; parent = parent->parent)
        parent->size++;
    while (item->parent && item->parent->priority < item->priority)
        rotate_up(sequence, item);
}

void sequence_insert_before(Sequence *sequence, SequenceItem *item, SequenceItem *next) {
    attach(sequence, item, next, LEFT);
}

void sequence_insert_after(Sequence *sequence, SequenceItem *item, SequenceItem *previous) {
    attach(sequence, item, previous, RIGHT);
}

void sequence_remove(Sequence *sequence, SequenceItem *item) {
    SequenceItem **children = item->children;
    while (children[LEFT] && children[RIGHT])
        rotate_up(sequence, children[children[RIGHT]->priority > children[LEFT]->priority]);
    SequenceItem *child = children[LEFT] ? children[LEFT] : children[RIGHT];
    *link_to(sequence, item) = child;
    if (child)
        child->parent = item->parent;
    for (SequenceItem *above = item->parent; above; above = above->parent)
        recount(above);
}

size_t sequence_index(const SequenceItem *item) {
    size_t index = size_of(item->children[LEFT]);
    for (; item->parent; item = item->parent)
        if (side_of(item) == RIGHT)
            index += item->parent->size - item->size;
    return index;
}

void sequence_mark(SequenceItem *item, bool is_marked) {
    if (item->is_marked == is_marked)
        return;
    item->is_marked = is_marked;
    for (; item; item = item->parent)
        item->marked = is_marked ? item->marked + 1 : item->marked - 1;
}

size_t sequence_marked_before(const SequenceItem *item) {
    size_t count = marked_in(item->children[LEFT]);
    for (; item->parent; item = item->parent)
        if (side_of(item) == RIGHT)
            count += item->parent->marked - item->marked;
    return count;
}
