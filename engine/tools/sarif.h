// Warnings and errors as a log in SARIF 2.1.0. Its results and notifications are made apart from
// it, so that they can come from other processes.
#ifndef LLRW_TOOLS_SARIF_H
#define LLRW_TOOLS_SARIF_H

#include "edit/warning.h"
#include "support/json.h"

typedef struct Sarif {
    json_t *rules, *results, *notifications;
    json_t *indices; // a rule's id -> its place in `rules`
} Sarif;

json_t *sarif_result(const Warning *warning);
json_t *sarif_notification(const Diagnostic *diagnostic);

Sarif sarif_begin(void);
// Unless it is there already. `description` may be NULL.
void sarif_add_rule(Sarif *sarif, const char *name, const char *description);
// These two take over the object.
void sarif_add_result(Sarif *sarif, json_t *result);
void sarif_add_notification(Sarif *sarif, json_t *notification);
// Writes the log, and frees it.
void sarif_end(Sarif *sarif, bool succeeded, int status, Text *out);

#endif
