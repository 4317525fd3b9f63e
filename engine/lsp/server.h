// The language server. It only keeps texts and passes messages on. All that reads rules or runs a
// script is a task, which its host runs in a worker that may crash, or be stopped at any time.
#ifndef LLRW_LSP_SERVER_H
#define LLRW_LSP_SERVER_H

#include "rewrite/session.h"
#include "support/json.h"

typedef enum TaskKind {
    TASK_CHECK, // after an edit
    TASK_TRIAL, // tests and proofs, after a save
    TASK_REQUEST,
} TaskKind;

typedef struct Task {
    TaskKind kind;
    struct Document *document; // NULL once it is no longer wanted; the host must then end it
    json_t *reports;           // heard so far
} Task;

typedef struct Document {
    char *uri, *path;
    Text text; // as the editor has it
    json_t *version;
    struct {
        bool is_due;
        Task *running;
        json_t *reports; // of the last that ended, or of the trial that is running; or NULL
    } tasks[TASK_REQUEST];
} Document;

typedef struct ServerHost {
    void *self;
    void (*send)(void *self, const json_t *message);
    // For workers.
    const Setup *setup;
    const char *prefix; // of the installation
    Diagnostics *diagnostics;
    IrModule (*parse)(void *self, Span text); // reports there
} ServerHost;

// Starts zeroed, but for its host.
typedef struct Server {
    ServerHost host;
    json_t *client;  // the parameters of `initialize`
    json_t *folders; // of the workspace, as URIs
    json_t *request; // being answered; no further message may be given meanwhile
    bool request_is_running, is_shut_down, has_exited;
    VEC(Document *) documents; // the last edited comes last
    json_t *published;         // URI -> its diagnostics
    json_t *notices;           // that were shown, as keys
} Server;

void server_receive(Server *server, Slice message);
void server_free(Server *server); // once its tasks have ended

// The next task to start, or NULL.
Task *server_next_task(Server *server);
// In a worker. `tell` takes each report.
void task_run(const Server *server, const Task *task, void (*tell)(json_t *report));
// Takes a report that the task's worker told.
void server_hear(Server *server, Task *task, json_t *report);
// Frees the task. `failure` says why its worker ended early, or is NULL.
void server_end_task(Server *server, Task *task, const char *failure);

#endif
