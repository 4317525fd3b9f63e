// A list that tells where an item stands in logarithmic time, while items come and go. It is a
// treap whose nodes the caller owns. Zeroed is empty.
#ifndef LLRW_SUPPORT_SEQUENCE_H
#define LLRW_SUPPORT_SEQUENCE_H

#include "support/memory.h"

typedef struct SequenceItem {
    struct SequenceItem *parent, *children[2];
    uint32_t priority;
    uint32_t size, marked; // counts of its subtree
    bool is_marked;
} SequenceItem;

typedef struct Sequence {
    SequenceItem *root;
    uint64_t random;
} Sequence;

// At the end if `next` is NULL.
void sequence_insert_before(Sequence *sequence, SequenceItem *item, SequenceItem *next);
void sequence_insert_after(Sequence *sequence, SequenceItem *item, SequenceItem *previous);
void sequence_remove(Sequence *sequence, SequenceItem *item);
size_t sequence_index(const SequenceItem *item);

void sequence_mark(SequenceItem *item, bool is_marked);
size_t sequence_marked_before(const SequenceItem *item);

#endif
