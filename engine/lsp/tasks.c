// Starts tasks, and passes on what their workers report. A report is an object with:
//
//   result or error      the answer to a request
//   uri, diagnostic      one to show
//   reads                the URIs that the task depends on, as keys
//   notice               a message, to be shown once
//   anything else        kept with the document, for later workers
#include "lsp/findings.h"

enum { MOST_CHECKS_AT_ONCE = 4 };

void cancel_task(Document *document, TaskKind kind) {
    if (document->tasks[kind].running)
        document->tasks[kind].running->document = NULL;
    document->tasks[kind].running = NULL;
    document->tasks[kind].is_due = false;
}

bool is_being_checked(const Document *document) {
    return document->tasks[TASK_CHECK].is_due || document->tasks[TASK_CHECK].running;
}

static Task *new_task(TaskKind kind, Document *document) {
    Task *task = mem_zeroed(1, sizeof *task);
    *task = (Task){kind, document, json_array()};
    if (kind != TASK_REQUEST) {
        document->tasks[kind].is_due = false;
        document->tasks[kind].running = task;
    }
    if (kind == TASK_TRIAL)
        document->tasks[kind].reports = json_incref(task->reports);
    return task;
}

// Trials go one at a time, and the file that is being edited never waits for another's check.
static Task *next_of_kind(Server *server, TaskKind kind) {
    size_t running = 0, count = server->documents.count;
    for (size_t i = 0; i < count; i++)
        running += server->documents.items[i]->tasks[kind].running != NULL;
    for (size_t i = count; i-- > 0;)
        if (server->documents.items[i]->tasks[kind].is_due &&
            (kind == TASK_TRIAL ? !running : running < MOST_CHECKS_AT_ONCE || i + 1 == count))
            return new_task(kind, server->documents.items[i]);
    return NULL;
}

Task *server_next_task(Server *server) {
    if (server->request && !server->is_shut_down && !server->request_is_running) {
        server->request_is_running = true;
        return new_task(TASK_REQUEST, document_of(server, member(server->request, "params")));
    }
    bool is_checking = false;
    for (size_t i = 0; i < server->documents.count; i++)
        is_checking |= is_being_checked(server->documents.items[i]);
    if (server->request && server->is_shut_down && !is_checking)
        answer_request(server, json_pack("{sn}", "result"));
    Task *check = next_of_kind(server, TASK_CHECK);
    return check ? check : next_of_kind(server, TASK_TRIAL);
}

static void add_once(json_t *by_uri, const char *uri, json_t *diagnostic) {
    if (!json_object_get(by_uri, uri))
        json_object_set_new(by_uri, uri, json_array());
    json_t *list = json_object_get(by_uri, uri);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), diagnostic))
            return;
    if (diagnostic)
        json_array_append(list, diagnostic);
}

// For an open file, only its own check counts: that of a file which imports it may be older.
static void gather(const Server *server, const Document *document, json_t *by_uri) {
    add_once(by_uri, document->uri, NULL);
    for (size_t kind = 0; kind < COUNT_OF(document->tasks); kind++) {
        const json_t *reports = document->tasks[kind].reports;
        for (size_t i = 0; i < json_array_size(reports); i++) {
            json_t *report = json_array_get(reports, i), *diagnostic = member(report, "diagnostic");
            const char *uri = string_member(report, "uri");
            if (diagnostic && (kind == TASK_TRIAL || string_is(uri, document->uri) ||
                               !find_document(server, uri)))
                add_once(by_uri, uri, diagnostic);
        }
    }
}

void publish_diagnostics(Server *server, const Document *checked) {
    json_t *by_uri = json_object(), *list;
    const char *uri;
    json_object_foreach (server->published, uri, list)
        add_once(by_uri, uri, NULL);
    for (size_t i = 0; i < server->documents.count; i++)
        gather(server, server->documents.items[i], by_uri);
    json_object_foreach (by_uri, uri, list) {
        const Document *document = find_document(server, uri);
        if ((document && is_being_checked(document)) ||
            ((!checked || document != checked) &&
             json_equal(list, json_object_get(server->published, uri))))
            continue;
        notify(server, "textDocument/publishDiagnostics",
               json_pack("{ss sO* sO}", "uri", uri, "version", document ? document->version : NULL,
                         "diagnostics", list));
        json_object_set(server->published, uri, list);
    }
    json_decref(by_uri);
}

static void show_once(Server *server, const char *notice) {
    enum { MESSAGE_WARNING = 2 };
    if (!json_object_get(server->notices, notice))
        notify(server, "window/showMessage",
               json_pack("{si ss}", "type", MESSAGE_WARNING, "message", notice));
    json_object_set_new(server->notices, notice, json_true());
}

void server_hear(Server *server, Task *task, json_t *report) {
    json_array_append_new(task->reports, report);
    if (task->document && member(report, "notice"))
        show_once(server, string_member(report, "notice"));
    if (task->document && task->kind == TASK_TRIAL && member(report, "diagnostic"))
        publish_diagnostics(server, NULL);
}

// If the crash handler has left a message, that says more than `failure`.
static const char *explain(Arena *arena, const Task *task, const char *failure) {
    static const char *const works[] = {"checking this file", "testing and proving this file",
                                        "the request"};
    const json_t *last = json_array_get(task->reports, json_array_size(task->reports) - 1);
    return arena_printf(arena, "%s did not finish: %s", works[task->kind],
                        member(last, "message") ? string_member(last, "message") : failure);
}

static void end_wanted_task(Server *server, Task *task, const char *failure) {
    Document *document = task->document;
    if (task->kind == TASK_REQUEST) {
        answer_request(server, failure ? error_outcome(ERROR_REQUEST_FAILED, failure)
                                       : json_incref(json_array_get(
                                             task->reports, json_array_size(task->reports) - 1)));
        return;
    }
    if (failure)
        json_array_append_new(task->reports,
                              diagnostic_report(document->uri,
                                                json_range((LspPosition){0}, (LspPosition){0}),
                                                SEVERITY_ERROR, failure, NULL));
    json_decref(document->tasks[task->kind].reports);
    document->tasks[task->kind].reports = json_incref(task->reports);
    document->tasks[task->kind].running = NULL;
    publish_diagnostics(server, task->kind == TASK_CHECK ? document : NULL);
}

void server_end_task(Server *server, Task *task, const char *failure) {
    Arena arena = {0};
    if (!failure && task->kind == TASK_REQUEST && !json_array_size(task->reports))
        failure = "its answer was lost";
    if (task->document)
        end_wanted_task(server, task, failure ? explain(&arena, task, failure) : NULL);
    arena_free(&arena);
    json_decref(task->reports);
    free(task);
}
