// The rule files that the editor has open, and which work an event makes due.
#include "lsp/places.h"
#include "lsp/state.h"
#include "tools/test.h"

Document *find_document(const Server *server, const char *uri) {
    for (size_t i = 0; i < server->documents.count; i++)
        if (string_is(server->documents.items[i]->uri, uri))
            return server->documents.items[i];
    return NULL;
}

Document *document_of(const Server *server, const json_t *params) {
    return find_document(server, string_member(params, "textDocument.uri"));
}

static void restart_check(Document *document) {
    cancel_task(document, TASK_CHECK);
    document->tasks[TASK_CHECK].is_due = true;
}

static void forget_trial(Document *document) {
    cancel_task(document, TASK_TRIAL);
    json_decref(document->tasks[TASK_TRIAL].reports);
    document->tasks[TASK_TRIAL].reports = NULL;
}

static bool may_read(const Document *reader, const char *uri) {
    bool is_known = false;
    for (size_t kind = 0; kind < COUNT_OF(reader->tasks); kind++) {
        const json_t *reports = reader->tasks[kind].reports;
        for (size_t i = 0; i < json_array_size(reports); i++) {
            const json_t *read = member(json_array_get(reports, i), "reads");
            if (json_object_get(read, uri))
                return true;
            is_known |= read != NULL;
        }
    }
    return !is_known || reader->tasks[TASK_CHECK].running;
}

// The results of tests and proofs are dropped as soon as a file that they read changes.
static void outdate_readers(Server *server, const char *uri) {
    for (size_t i = 0; i < server->documents.count; i++) {
        Document *reader = server->documents.items[i];
        if (string_is(reader->uri, uri) || may_read(reader, uri)) {
            forget_trial(reader);
            restart_check(reader);
        }
    }
}

// A file may also have appeared that an import did not find.
void recheck_documents(Server *server, const json_t *params) {
    const json_t *changes = member(params, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *uri = string_member(json_array_get(changes, i), "uri");
        if (!find_document(server, uri))
            outdate_readers(server, uri);
    }
    for (size_t i = 0; i < server->documents.count; i++)
        restart_check(server->documents.items[i]);
}

static void take_out(Server *server, const Document *document) {
    size_t kept = 0;
    for (size_t i = 0; i < server->documents.count; i++)
        if (server->documents.items[i] != document)
            server->documents.items[kept++] = server->documents.items[i];
    server->documents.count = kept;
}

// A change without a range replaces the whole text.
static void apply_change(Document *document, const json_t *change) {
    const json_t *fresh = member(change, "text"), *range = member(change, "range");
    if (!json_is_string(fresh))
        return;
    Slice old = text_slice(&document->text);
    size_t begin = json_is_object(range) ? offset_of(old, member(range, "start")) : 0,
           end = json_is_object(range) ? offset_of(old, member(range, "end")) : old.length;
    end = end < begin ? begin : end;
    Text text = {0};
    text_append(&text, old.bytes, begin);
    text_append(&text, json_string_value(fresh), json_string_length(fresh));
    text_append(&text, old.bytes + end, old.length - end);
    text_free(&document->text);
    document->text = text;
}

static void note_edit(Server *server, Document *document, const json_t *params) {
    json_t *version = member(params, "textDocument.version");
    json_decref(document->version);
    document->version = json_is_integer(version) ? json_incref(version) : NULL;
    take_out(server, document);
    vec_push(&server->documents, document);
}

void open_document(Server *server, const json_t *params) {
    const char *uri = string_member(params, "textDocument.uri");
    if (!*uri || string_ends_with(uri, ".lua"))
        return;
    Document *document = find_document(server, uri);
    if (!document) {
        Arena arena = {0};
        document = mem_zeroed(1, sizeof *document);
        document->uri = mem_strdup(uri);
        document->path = mem_strdup(path_of_uri(&arena, uri));
        arena_free(&arena);
    }
    apply_change(document, member(params, "textDocument"));
    note_edit(server, document, params);
    recheck_documents(server, NULL);
}

void change_document(Server *server, const json_t *params) {
    Document *document = document_of(server, params);
    if (!document)
        return;
    const json_t *changes = member(params, "contentChanges");
    for (size_t i = 0; i < json_array_size(changes); i++)
        apply_change(document, json_array_get(changes, i));
    note_edit(server, document, params);
    outdate_readers(server, document->uri);
}

// Tests that stand beside a rule file show their failures at its rules too.
void save_document(Server *server, const json_t *params) {
    const char *uri = string_member(params, "textDocument.uri");
    Document *saved = find_document(server, uri);
    if (saved)
        apply_change(saved, params);
    else
        outdate_readers(server, uri);
    Arena arena = {0};
    const char *tested = file_tested_by(&arena, path_of_uri(&arena, uri));
    for (size_t i = 0; i < server->documents.count; i++) {
        Document *document = server->documents.items[i];
        if (string_is(document->uri, uri) || (tested && string_is(document->path, tested))) {
            forget_trial(document);
            document->tasks[TASK_TRIAL].is_due = true;
        }
    }
    arena_free(&arena);
    recheck_documents(server, NULL);
}

void free_document(Document *document) {
    for (TaskKind kind = 0; kind < COUNT_OF(document->tasks); kind++) {
        cancel_task(document, kind);
        json_decref(document->tasks[kind].reports);
    }
    json_decref(document->version);
    text_free(&document->text);
    free(document->uri);
    free(document->path);
    free(document);
}

void close_document(Server *server, const json_t *params) {
    Document *document = document_of(server, params);
    if (!document)
        return;
    take_out(server, document);
    outdate_readers(server, document->uri);
    free_document(document);
    publish_diagnostics(server, NULL);
}
