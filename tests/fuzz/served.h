// A language server whose tasks run in this process, where the sanitizers and a fuzzer see them.
#ifndef LLRW_TESTS_SERVED_H
#define LLRW_TESTS_SERVED_H

#include "lsp/frames.h"
#include "lsp/server.h"

typedef struct Served {
    Server server;
    Setup setup;
    Diagnostics diagnostics;
    const char *uri;
    json_t *published; // the last list of diagnostics for `uri`; or NULL
    size_t answers;
} Served;

static json_t *served_reports;

static inline void served_tell(json_t *report) {
    if (!report) // as from json_pack with a bad value
        abort();
    json_array_append_new(served_reports, report);
}

static inline void served_hear(void *self, const json_t *message) {
    Served *served = self;
    Text frame = {0};
    frame_add(message, &frame);
    text_free(&frame);
    served->answers += json_object_get(message, "result") || json_object_get(message, "error");
    const json_t *params = json_object_get(message, "params");
    const char *uri = json_string_value(json_object_get(params, "uri"));
    if (uri && string_is(uri, served->uri)) {
        json_decref(served->published);
        served->published = json_incref(json_object_get(params, "diagnostics"));
    }
}

// Trials are left out: they need a solver, and a process that LLVM's reader may end.
static inline void served_take(Served *served, Slice message) {
    server_receive(&served->server, message);
    for (Task *task; (task = server_next_task(&served->server));) {
        served_reports = json_array();
        if (task->kind != TASK_TRIAL)
            task_run(&served->server, task, served_tell);
        for (size_t i = 0; i < json_array_size(served_reports); i++)
            server_hear(&served->server, task, json_incref(json_array_get(served_reports, i)));
        json_decref(served_reports);
        server_end_task(&served->server, task, NULL);
    }
}

static inline void served_send(Served *served, json_t *message) {
    Text line = {0};
    json_add_line(message, &line);
    served_take(served, text_slice(&line));
    text_free(&line);
}

static inline void served_start(Served *served, const char *uri) {
    *served =
        (Served){{{served, served_hear, &served->setup, "/nonexistent", &served->diagnostics}},
                 .setup.fuel = UNLIMITED_FUEL,
                 .uri = uri};
    served_send(served, json_pack("{si ss}", "id", 0, "method", "initialize"));
}

// Gives the document this text, which must be answered with diagnostics.
static inline void served_type(Served *served, Slice text) {
    json_decref(served->published);
    served->published = NULL;
    served_send(served, json_pack("{ss s{s{ss so}}}", "method", "textDocument/didOpen", "params",
                                  "textDocument", "uri", served->uri, "text", json_slice(text)));
    if (!served->published)
        abort();
}

// Makes one of the requests, by a number, which must be answered.
static inline void served_ask(Served *served, size_t number, int line, int character) {
    static const char *const methods[] = {
        "completion",    "hover",  "definition",     "references", "documentHighlight",
        "prepareRename", "rename", "documentSymbol", "formatting", "semanticTokens/full",
        "codeAction"};
    size_t answers = served->answers;
    json_t *position = json_pack("{si si}", "line", line, "character", character);
    served_send(served, json_pack("{si ss+ s{s{ss} sO s{sO so} ss}}", "id", 1, "method",
                                  "textDocument/", methods[number % COUNT_OF(methods)], "params",
                                  "textDocument", "uri", served->uri, "position", position, "range",
                                  "start", position, "end", position, "newName", "x"));
    if (served->answers != answers + 1)
        abort();
}

static inline void served_stop(Served *served) {
    json_decref(served->published);
    server_free(&served->server);
}

#endif
