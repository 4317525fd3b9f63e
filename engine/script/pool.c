#include "script/pool.h"

#include <string.h>

typedef struct LargeBlock {
    struct LargeBlock *next, **link;
} LargeBlock;

static size_t class_of(size_t size) {
#ifdef __SANITIZE_ADDRESS__
    size += (size_t)POOL_STEP * POOL_CLASSES; // all go to malloc, where ASan sees them
#endif
    return (size + POOL_STEP - 1) / POOL_STEP;
}

static void link_large(Pool *pool, LargeBlock *block) {
    *block = (LargeBlock){pool->large, &pool->large};
    if (block->next)
        block->next->link = &block->next;
    pool->large = block;
}

static LargeBlock *unlink_large(void *contents) {
    LargeBlock *block = (LargeBlock *)contents - 1;
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    return block;
}

static void *resize_large(Pool *pool, void *contents, size_t size) {
    LargeBlock *old = contents ? unlink_large(contents) : NULL;
    LargeBlock *block = realloc(old, sizeof *block + size);
    if (block || old)
        link_large(pool, block ? block : old);
    return block ? block + 1 : NULL;
}

static void *take(Pool *pool, size_t size) {
    size_t class = class_of(size);
    if (class >= POOL_CLASSES)
        return resize_large(pool, NULL, size);
    void **block = pool->free_blocks[class];
    if (!block)
        return arena_alloc(&pool->arena, class * POOL_STEP);
    pool->free_blocks[class] = *block;
    return block;
}

void *pool_resize(Pool *pool, void *block, size_t old_size, size_t size) {
    size_t old_class = class_of(old_size);
    if (!block)
        return size ? take(pool, size) : NULL;
    if (size && old_class >= POOL_CLASSES && class_of(size) >= POOL_CLASSES)
        return resize_large(pool, block, size);
    void *moved = size ? take(pool, size) : NULL;
    if (size && !moved)
        return NULL;
    if (moved)
        memcpy(moved, block, old_size < size ? old_size : size);
    if (old_class >= POOL_CLASSES) {
        free(unlink_large(block));
    } else {
        *(void **)block = pool->free_blocks[old_class];
        pool->free_blocks[old_class] = block;
    }
    return moved;
}

void pool_free(Pool *pool) {
    for (LargeBlock *block = pool->large, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    arena_free(&pool->arena);
    *pool = (Pool){0};
}
