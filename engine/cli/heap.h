// Grows malloc's heap ahead of need, so that the kernel maps many pages at a time. This changes
// only the speed; docs/speed.md has the measurements.
#ifndef LLRW_CLI_HEAP_H
#define LLRW_CLI_HEAP_H

#include "support/text.h"

void heap_warm_up(void);
void heap_expect_rules(const char *path);
void heap_expect_file(const char *path, Text *buffer); // makes room to read it
void heap_expect_input(size_t bytes, bool is_bitcode);

#endif
