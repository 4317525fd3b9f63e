#include "cli/heap.h"

#include <stdint.h>
#include <stdlib.h>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#include <malloc.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PAGE = 4096,
    MIB = 1 << 20,
    SMALL_RUN = 640 * 1024,
    LARGEST_STEP = 1024 * MIB,
    POPULATE_WRITE = 23, // MADV_POPULATE_WRITE, which older headers lack
    // Bytes of heap for each byte of a file. Too many cost nothing, as they are never touched.
    PER_RULE_BYTE = 90,
    PER_BITCODE_BYTE = 32,
    PER_TEXT_BYTE = 16,
};

// Makes malloc move the end of its heap by `size`, and gives the kernel `advice` on the new part.
static void grow(size_t size, int advice) {
    if (mallinfo2().keepcost > size / 2) // enough is free, as when an input is read again
        return;
    mallopt(M_MMAP_THRESHOLD, 32 * MIB);
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    mallopt(M_TOP_PAD, (int)size);
    char *start = sbrk(0);
    void *volatile trigger = malloc(mallinfo2().keepcost + 1);
    free(trigger);
    mallopt(M_TOP_PAD, MIB);
    start -= (uintptr_t)start % PAGE;
    madvise(start, (size_t)((char *)sbrk(0) - start), advice);
}

void heap_warm_up(void) {
    grow(SMALL_RUN, POPULATE_WRITE);
}

void heap_expect_rules(const char *path) {
    struct stat status;
    size_t expected = stat(path, &status) == 0 ? PER_RULE_BYTE * (size_t)status.st_size : 0;
    if (expected > 4 * (size_t)MIB && expected < LARGEST_STEP)
        grow(expected, MADV_HUGEPAGE);
}

void heap_expect_file(const char *path, Text *buffer) {
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size < (off_t)4 * MIB)
        return;
    text_reserve(buffer, (size_t)status.st_size + 1);
    madvise(buffer->bytes - (uintptr_t)buffer->bytes % PAGE, (size_t)status.st_size, MADV_HUGEPAGE);
}

void heap_expect_input(size_t bytes, bool is_bitcode) {
    size_t expected = bytes * (is_bitcode ? PER_BITCODE_BYTE : PER_TEXT_BYTE);
    if (expected > 16 * (size_t)MIB)
        grow(expected < LARGEST_STEP ? expected : LARGEST_STEP, MADV_HUGEPAGE);
}
#else
void heap_warm_up(void) {
}

void heap_expect_rules(const char *path) {
    (void)path;
}

void heap_expect_file(const char *path, Text *buffer) {
    (void)path, (void)buffer;
}

void heap_expect_input(size_t bytes, bool is_bitcode) {
    (void)bytes, (void)is_bitcode;
}
#endif
