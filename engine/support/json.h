// JSON, by Jansson.
#ifndef LLRW_SUPPORT_JSON_H
#define LLRW_SUPPORT_JSON_H

#include "support/text.h"

#include <jansson.h>

// A JSON string of any bytes: those that are not UTF-8 are read as Latin-1. NULL gives null.
json_t *json_slice(Slice bytes);
json_t *json_text(const char *text);
// Adds `value` as one line, and releases it.
void json_add_line(json_t *value, Text *out);

#endif
