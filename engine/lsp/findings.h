// The engine's diagnostics, as the editor is told them. Private to this folder.
#ifndef LLRW_LSP_FINDINGS_H
#define LLRW_LSP_FINDINGS_H

#include "lsp/query.h"

typedef struct Finding {
    Severity severity; // a note belongs to the finding before it
    const char *uri;
    LspPosition start, end;
    const char *message, *hint;
    const char *text; // from `start` to `end`
} Finding;

void collect_finding(void *query, const Diagnostic *diagnostic);
// Does what `llrw check` does beyond loading.
void check_document(Query *query);
void tell_files_read(Query *query, Strings paths);
// Tells the findings down to this severity, and forgets all.
void tell_findings(Query *query, Severity least);

// These take their JSON. `related` may be NULL.
json_t *diagnostic_report(const char *uri, json_t *range, Severity severity, const char *message,
                          json_t *related);
json_t *related_place(json_t *location, const char *message);
json_t *finding_report(Query *query, size_t index);

#endif
