// Page faults are much of a run. These take them in bulk, and change nothing else.
#ifndef LLRW_CLI_HEAP_H
#define LLRW_CLI_HEAP_H

#include <stdbool.h>
#include <stddef.h>

void heap_warm_up(void);
void heap_expect_rules(const char *path);
void heap_expect_input(size_t bytes, bool is_bitcode);

#endif
