// Messages, and the life of the server from `initialize` to `exit`.
#include "lsp/state.h"

json_t *member(const json_t *object, const char *path) {
    size_t length = strcspn(path, ".");
    json_t *found = json_object_getn(object, path, length);
    return path[length] ? member(found, path + length + 1) : found;
}

const char *string_member(const json_t *object, const char *path) {
    const char *string = json_string_value(member(object, path));
    return string ? string : "";
}

static void send_message(const Server *server, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    server->host.send(server->host.self, message);
    json_decref(message);
}

void notify(const Server *server, const char *method, json_t *params) {
    send_message(server, json_pack("{ss so}", "method", method, "params", params));
}

json_t *error_outcome(int code, const char *message) {
    return json_pack("{s{si so}}", "error", "code", code, "message", json_text(message));
}

static void answer(const Server *server, const json_t *request, json_t *outcome) {
    json_t *id = member(request, "id");
    json_object_set(outcome, "id", json_is_string(id) || json_is_number(id) ? id : json_null());
    send_message(server, outcome);
}

void answer_request(Server *server, json_t *outcome) {
    answer(server, server->request, outcome);
    json_decref(server->request);
    server->request = NULL;
    server->request_is_running = false;
}

static void add_folders(Server *server, const json_t *folders) {
    for (size_t i = 0; i < json_array_size(folders); i++)
        json_object_set_new(server->folders, string_member(json_array_get(folders, i), "uri"),
                            json_true());
}

static void change_folders(Server *server, const json_t *params) {
    const json_t *removed = member(params, "event.removed");
    for (size_t i = 0; i < json_array_size(removed); i++)
        json_object_del(server->folders, string_member(json_array_get(removed, i), "uri"));
    add_folders(server, member(params, "event.added"));
}

static json_t *initialize(Server *server, json_t *params) {
    server->client = params ? json_incref(params) : json_object();
    server->folders = json_object();
    server->published = json_object();
    server->notices = json_object();
    add_folders(server, member(params, "workspaceFolders"));
    if (*string_member(params, "rootUri"))
        json_object_set_new(server->folders, string_member(params, "rootUri"), json_true());
    return json_pack("{s{so s{ss ss}}}", "result", "capabilities", capabilities(), "serverInfo",
                     "name", "llrw", "version", LLRW_VERSION);
}

// Scripts, and rule files that are not open, are read from the disk.
static void watch_files(Server *server, const json_t *params) {
    (void)params;
    if (json_is_true(member(server->client,
                            "capabilities.workspace.didChangeWatchedFiles.dynamicRegistration")))
        send_message(server,
                     json_pack("{ss ss s{s[{ss ss s{s[{ss}]}}]}}", "id", "watch", "method",
                               "client/registerCapability", "params", "registrations", "id",
                               "watch", "method", "workspace/didChangeWatchedFiles",
                               "registerOptions", "watchers", "globPattern", "**/*.{llrw,lua}"));
}

static void receive_notification(Server *server, const char *method, const json_t *params) {
    static const struct {
        const char *method;
        void (*handle)(Server *server, const json_t *params);
    } handlers[] = {
        {"initialized", watch_files},
        {"textDocument/didOpen", open_document},
        {"textDocument/didChange", change_document},
        {"textDocument/didSave", save_document},
        {"textDocument/didClose", close_document},
        {"workspace/didChangeWatchedFiles", recheck_documents},
        {"workspace/didChangeWorkspaceFolders", change_folders},
    };
    server->has_exited |= string_is(method, "exit");
    for (size_t i = 0; server->client && !server->is_shut_down && i < COUNT_OF(handlers); i++)
        if (string_is(handlers[i].method, method))
            handlers[i].handle(server, params);
}

// NULL if the answer has to wait for tasks.
static json_t *receive_request(Server *server, const char *method, json_t *params) {
    if (string_is(method, "initialize"))
        return server->client ? error_outcome(ERROR_INVALID_REQUEST, "it is initialized already")
                              : initialize(server, params);
    if (!server->client)
        return error_outcome(ERROR_NOT_INITIALIZED, "'initialize' must come first");
    if (server->is_shut_down)
        return error_outcome(ERROR_INVALID_REQUEST, "the server is shut down");
    if (string_is(method, "shutdown")) {
        server->is_shut_down = true;
        for (size_t i = 0; i < server->documents.count; i++)
            cancel_task(server->documents.items[i], TASK_TRIAL);
        return NULL;
    }
    if (!is_query(method))
        return error_outcome(ERROR_UNKNOWN_METHOD, "there is no such method");
    if (!*string_member(params, "textDocument.uri"))
        return error_outcome(ERROR_INVALID_PARAMS, "textDocument.uri is missing");
    return document_of(server, params) ? NULL : json_pack("{sn}", "result");
}

void server_receive(Server *server, Slice bytes) {
    // An editor may pass on the bytes of a file that is not UTF-8.
    json_t *text = json_slice(bytes);
    json_error_t problem;
    json_t *message = json_loadb(json_string_value(text), json_string_length(text),
                                 JSON_ALLOW_NUL | JSON_DECODE_ANY, &problem);
    json_decref(text);
    const char *method = json_string_value(member(message, "method"));
    json_t *params = member(message, "params"), *outcome = NULL;
    if (!message)
        outcome = error_outcome(ERROR_PARSE, problem.text);
    else if (!method && !member(message, "result") && !member(message, "error"))
        outcome = error_outcome(ERROR_INVALID_REQUEST, "a message is an object with a method");
    else if (method && !member(message, "id"))
        receive_notification(server, method, params);
    else if (method && !(outcome = receive_request(server, method, params)))
        server->request = json_incref(message);
    if (outcome)
        answer(server, message, outcome);
    json_decref(message);
}

void server_free(Server *server) {
    while (server->documents.count)
        free_document(vec_pop(&server->documents));
    vec_free(&server->documents);
    json_decref(server->client);
    json_decref(server->folders);
    json_decref(server->request);
    json_decref(server->published);
    json_decref(server->notices);
}
