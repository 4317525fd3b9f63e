// Loads the document in a worker, and picks the answer to a request.
#include "lsp/findings.h"
#include "support/source_files.h"

const char *uri_for(Query *query, const char *path) {
    const char *uri = string_map_get(&query->uris, slice_of(path));
    if (uri)
        return uri;
    const char *identity = path_identity(query->arena, path);
    for (size_t i = 0; i < query->server->documents.count; i++) {
        const Document *open = query->server->documents.items[i];
        if ((!uri || open == query->document) &&
            string_is(path_identity(query->arena, open->path), identity))
            uri = open->uri;
    }
    if (!uri)
        uri = uri_of_path(query->arena,
                          strstr(path, "./") ? path_canonical(query->arena, path) : path);
    string_map_put(&query->uris, slice_of(arena_strdup(query->arena, path)), (void *)uri);
    return uri;
}

json_t *location_of(Query *query, Span span) {
    return json_pack("{ss so}", "uri", uri_for(query, span.source->path), "range",
                     range_of(&query->locator, span));
}

json_t *edit_of(Query *query, Span span, const char *text) {
    return json_pack("{so so}", "range", range_of(&query->locator, span), "newText",
                     json_text(text));
}

bool client_can(const Query *query, const char *capability) {
    return json_is_true(
        member(member(query->server->client, "capabilities.textDocument"), capability));
}

typedef struct Method {
    const char *name;
    json_t *(*answer)(Query *query);
    bool has_position;
} Method;

static const Method *method_named(const char *name) {
    static const Method methods[] = {
        {"textDocument/completion", answer_completion, true},
        {"textDocument/hover", answer_hover, true},
        {"textDocument/definition", answer_definition, true},
        {"textDocument/references", answer_references, true},
        {"textDocument/documentHighlight", answer_highlights, true},
        {"textDocument/prepareRename", answer_prepare_rename, true},
        {"textDocument/rename", answer_rename, true},
        {"textDocument/documentSymbol", answer_outline},
        {"textDocument/formatting", answer_formatting},
        {"textDocument/semanticTokens/full", answer_semantic_tokens},
        {"textDocument/codeAction", answer_fixes},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (string_is(methods[i].name, name))
            return &methods[i];
    return NULL;
}

bool is_query(const char *method) {
    return method_named(method) != NULL;
}

// Whole texts are asked for, so that a message that is lost spoils nothing for long.
json_t *capabilities(void) {
    enum { SYNC_WHOLE_TEXT = 1 };
    json_t *all =
        json_pack("{s{sb si sb} s{s[ssss]} s{sb} s{s[s]} s{so sb} s{s{sb sb}}}", "textDocumentSync",
                  "openClose", true, "change", SYNC_WHOLE_TEXT, "save", true, "completionProvider",
                  "triggerCharacters", "%", "$", "@", ".", "renameProvider", "prepareProvider",
                  true, "codeActionProvider", "codeActionKinds", "quickfix",
                  "semanticTokensProvider", "legend", semantic_token_legend(), "full", true,
                  "workspace", "workspaceFolders", "supported", true, "changeNotifications", true);
    static const char *const plain[] = {"hoverProvider",          "definitionProvider",
                                        "referencesProvider",     "documentHighlightProvider",
                                        "documentSymbolProvider", "documentFormattingProvider"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        json_object_set_new(all, plain[i], json_true());
    return all;
}

static json_t *run_request(Query *query) {
    const Method *method = method_named(string_member(query->server->request, "method"));
    query->params = member(query->server->request, "params");
    if (method->has_position && !(json_is_integer(member(query->params, "position.line")) &&
                                  json_is_integer(member(query->params, "position.character"))))
        return error_outcome(ERROR_INVALID_PARAMS, "position needs a line and a character");
    if (!query->file || !query->file->syntax)
        return json_pack("{sn}", "result");
    const Source *source = query->file->source;
    query->offset = (uint32_t)offset_of(source_text(source), member(query->params, "position"));
    json_t *result = method->answer(query);
    return query->refusal ? error_outcome(ERROR_REQUEST_FAILED, query->refusal)
                          : json_pack("{so?}", "result", result);
}

void start_session_for(const Server *server, Session *session, Diagnostics *diagnostics) {
    session_init(session, diagnostics);
    session_set_up(session, server->host.setup);
    session_find_data(session, server->host.prefix);
    // A -D on the server's command line is for whichever files have that option.
    session->scripting.shares_settings = server->host.setup->defines.count > 0;
    for (size_t i = 0; i < server->documents.count; i++)
        program_overlay(&session->program, server->documents.items[i]->path,
                        text_slice(&server->documents.items[i]->text));
}

void task_run(const Server *server, const Task *task, void (*tell)(json_t *report)) {
    Query query = {server, task->document, tell, .arena = &query.session.arena};
    Diagnostics *diagnostics = server->host.diagnostics;
    diagnostics->receive = collect_finding;
    diagnostics->receiver = &query;
    start_session_for(server, &query.session, diagnostics);
    query.has_errors = !session_load(&query.session, query.document->path);
    query.file = query.session.selected.count ? query.session.selected.items[0] : NULL;
    if (task->kind == TASK_REQUEST) {
        tell(run_request(&query));
    } else if (task->kind == TASK_TRIAL) {
        run_trial(&query);
    } else {
        check_document(&query);
        tell_files_read(&query, session_files(&query.session));
        tell_findings(&query, SEVERITY_WARNING);
    }
    diagnostics_forget(diagnostics);
    diagnostics->receive = NULL;
    diagnostics->receiver = NULL;
    string_map_free(&query.uris);
    session_free(&query.session);
}
