// Lua's memory. Nearly all of its blocks are small, and it always says how large one was, so free
// lists by size beat malloc; and ending a script need not visit its objects.
#ifndef LLRW_SCRIPT_POOL_H
#define LLRW_SCRIPT_POOL_H

#include "support/memory.h"

enum { POOL_STEP = 16, POOL_CLASSES = 33 };

// Zeroed is empty.
typedef struct Pool {
    Arena arena;
    void *free_blocks[POOL_CLASSES];
    struct LargeBlock *large;
} Pool;

// As realloc, where a `size` of 0 frees. NULL if a large block cannot be had.
void *pool_resize(Pool *pool, void *block, size_t old_size, size_t size);
void pool_free(Pool *pool);

#endif
