// What the files of the server itself share. Private to this folder.
#ifndef LLRW_LSP_STATE_H
#define LLRW_LSP_STATE_H

#include "lsp/server.h"

enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_UNKNOWN_METHOD = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_REQUEST_FAILED = -32803,
};

// The member at a path such as "range.start"; or NULL.
json_t *member(const json_t *object, const char *path);
const char *string_member(const json_t *object, const char *path); // "" if there is none

// server.c. These take the values.
void notify(const Server *server, const char *method, json_t *params);
void answer_request(Server *server, json_t *outcome); // {"result": ...} or {"error": ...}
json_t *error_outcome(int code, const char *message);

// documents.c
Document *find_document(const Server *server, const char *uri);
Document *document_of(const Server *server, const json_t *params);
void open_document(Server *server, const json_t *params);
void change_document(Server *server, const json_t *params);
void save_document(Server *server, const json_t *params);
void close_document(Server *server, const json_t *params);
void recheck_documents(Server *server, const json_t *params);
void free_document(Document *document);

// tasks.c
void cancel_task(Document *document, TaskKind kind);
bool is_being_checked(const Document *document);
// Sends the diagnostics that have changed, and those of `checked`, which may be NULL.
void publish_diagnostics(Server *server, const Document *checked);

// query.c
bool is_query(const char *method);
json_t *capabilities(void);

#endif
