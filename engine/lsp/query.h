// What a worker knows while it runs one task. Private to this folder.
#ifndef LLRW_LSP_QUERY_H
#define LLRW_LSP_QUERY_H

#include "lsp/places.h"
#include "lsp/state.h"

typedef struct Query {
    const Server *server;
    const Document *document;
    void (*tell)(json_t *report);
    Session session;
    Arena *arena;
    const RuleFile *file; // the document's
    bool has_errors;      // in loading it
    VEC(struct Finding *) findings;
    StringMap uris; // by path
    Locator locator;

    // Of a request.
    const json_t *params;
    uint32_t offset;     // of its position
    const char *refusal; // why there is no answer; or NULL
} Query;

// In that session, the open files read as the editor has them.
void start_session_for(const Server *server, Session *session, Diagnostics *diagnostics);
const char *uri_for(Query *query, const char *path); // the editor's own, if the file is open
json_t *location_of(Query *query, Span span);
json_t *edit_of(Query *query, Span span, const char *text);
bool client_can(const Query *query, const char *capability); // below "textDocument."

// The answers to requests. NULL stands for null.
json_t *answer_completion(Query *query);
json_t *answer_hover(Query *query);
json_t *answer_definition(Query *query);
json_t *answer_references(Query *query);
json_t *answer_highlights(Query *query);
json_t *answer_prepare_rename(Query *query);
json_t *answer_rename(Query *query);
json_t *answer_outline(Query *query);
json_t *answer_formatting(Query *query);
json_t *answer_semantic_tokens(Query *query);
json_t *answer_fixes(Query *query);
json_t *semantic_token_legend(void);

// trials.c
void run_trial(Query *query);
void describe_trial(const Query *query, const char *rule, Text *out); // in Markdown
void describe_test(const Query *query, const char *test, Text *out);

#endif
