#include "lsp/findings.h"

#include "tools/check.h"

enum { MOST_FINDINGS = 500 };

void collect_finding(void *self, const Diagnostic *diagnostic) {
    Query *query = self;
    if (query->findings.count == MOST_FINDINGS)
        return;
    Arena *arena = query->arena;
    Place place = diagnostic->place;
    Finding *finding = ARENA_NEW(arena, Finding);
    *finding = (Finding){
        diagnostic->severity, place.file ? uri_for(query, place.file) : query->document->uri,
        .message = arena_strdup(arena, diagnostic->message),
        .hint = diagnostic->hint ? arena_strdup(arena, diagnostic->hint) : NULL, .text = ""};
    finding->start = finding->end = (LspPosition){place.line ? place.line - 1 : 0};
    if (place.line_text.bytes) {
        Slice before = {place.line_text.bytes, place.column - 1};
        const char *at = before.bytes + before.length;
        // LLVM's errors have no width, and an editor would show next to nothing.
        Slice marked = {at, place.width ? strnlen(at, place.width) : strcspn(at, " \t\n,()")};
        finding->start = position_after(finding->start, before);
        finding->end = position_after(finding->start, marked);
        finding->text = arena_strndup(arena, at, marked.length);
    }
    arena_push(arena, &query->findings, finding);
}

void check_document(Query *query) {
    if (!query->has_errors)
        check_session(&query->session);
}

void tell_files_read(Query *query, Strings paths) {
    json_t *uris = json_object();
    for (size_t i = 0; i < paths.count; i++)
        json_object_set_new(uris, uri_for(query, paths.items[i]), json_true());
    query->tell(json_pack("{so}", "reads", uris));
}

json_t *diagnostic_report(const char *uri, json_t *range, Severity severity, const char *message,
                          json_t *related) {
    return json_pack("{ss s{so si ss so so*}}", "uri", uri, "diagnostic", "range", range,
                     "severity", (int)severity + 1, "source", "llrw", "message", json_text(message),
                     "relatedInformation", related);
}

json_t *related_place(json_t *location, const char *message) {
    return json_pack("{so so}", "location", location, "message", json_text(message));
}

static json_t *place_of_finding(const Finding *finding) {
    return related_place(json_pack("{ss so}", "uri", finding->uri, "range",
                                   json_range(finding->start, finding->end)),
                         finding->message);
}

static const Finding *note_after(const Query *query, size_t index) {
    const Finding *next =
        index + 1 < query->findings.count ? query->findings.items[index + 1] : NULL;
    return next && next->severity == SEVERITY_NOTE ? next : NULL;
}

json_t *finding_report(Query *query, size_t index) {
    const Finding *finding = query->findings.items[index];
    json_t *notes = note_after(query, index) ? json_array() : NULL;
    for (const Finding *note; (note = note_after(query, index)); index++)
        json_array_append_new(notes, place_of_finding(note));
    return diagnostic_report(
        finding->uri, json_range(finding->start, finding->end), finding->severity,
        finding->hint ? arena_printf(query->arena, "%s\nhint: %s", finding->message, finding->hint)
                      : finding->message,
        notes);
}

static bool leads_to(Query *query, const RuleFile *file, const char *uri, PointerMap *seen) {
    if (!file || !map_add(seen, file))
        return false;
    bool leads = string_is(uri_for(query, file->source->path), uri);
    for (size_t i = 0; i < file->imports.count; i++)
        leads = leads || leads_to(query, file->imports.items[i], uri, seen);
    return leads;
}

// Where the document shows a finding of another file: at a note, or at the import that leads there.
static json_t *anchor_of(Query *query, size_t index) {
    const char *uri = query->findings.items[index]->uri;
    for (const Finding *note; (note = note_after(query, index)); index++)
        if (string_is(note->uri, query->document->uri))
            return json_range(note->start, note->end);
    const Node *syntax = query->file ? query->file->syntax : NULL,
               *node = syntax ? syntax->first : NULL;
    PointerMap seen = {0};
    for (size_t imports = 0; node; node = node->next)
        if (node->kind == NODE_IMPORT &&
            leads_to(query, query->file->imports.items[imports++], uri, &seen))
            break;
    map_free(&seen);
    return node ? range_of(&query->locator, node_name(node))
                : json_range((LspPosition){0}, (LspPosition){0});
}

void tell_findings(Query *query, Severity least) {
    for (size_t i = 0; i < query->findings.count; i++) {
        const Finding *finding = query->findings.items[i];
        if (finding->severity > least)
            continue;
        query->tell(finding_report(query, i));
        if (!string_is(finding->uri, query->document->uri))
            query->tell(diagnostic_report(
                query->document->uri, anchor_of(query, i), finding->severity,
                arena_printf(query->arena, "%s:%u: %s",
                             path_base_name(path_of_uri(query->arena, finding->uri)),
                             finding->start.line + 1, finding->message),
                json_pack("[o]", place_of_finding(finding))));
    }
    query->findings.count = 0;
}
