// The numbers in comments are sections of the specification.
#include "tools/sarif.h"

#include "ir/demangle.h"
#include "support/file.h"

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define BASE_ID "SRCROOT" // the current folder

// Single braces would mark a placeholder (3.11.5).
static json_t *message_json(const char *message) {
    Text text = {0};
    for (; *message; message++)
        for (int copies = *message == '{' || *message == '}' ? 2 : 1; copies; copies--)
            text_append(&text, message, 1);
    json_t *json = json_pack("{so}", "text", json_slice(text_slice(&text)));
    text_free(&text);
    return json;
}

static json_t *uri_json(const char *scheme, const char *path) {
    Text uri = {0};
    text_add(&uri, scheme);
    path_add_to_uri(path, &uri);
    json_t *json = json_slice(text_slice(&uri));
    text_free(&uri);
    return json;
}

static json_t *artifact_json(const char *canonical, Arena *arena) {
    const char *nearby = path_from_here(arena, canonical);
    return nearby ? json_pack("{so ss}", "uri", uri_json("", nearby), "uriBaseId", BASE_ID)
                  : json_pack("{so}", "uri", uri_json("file://", canonical));
}

// In UTF-16 code units, without a byte-order mark (3.14.27, 3.30.2). Bytes must do for a line that
// cannot be read.
static size_t column_of(const Place *place) {
    Slice before = {place->line_text.bytes, place->column - 1};
    if (!before.bytes || before.length > place->line_text.length)
        return place->column;
    json_t *valid = json_slice(before);
    const unsigned char *bytes = (const unsigned char *)json_string_value(valid);
    size_t column = !(place->line == 1 && slice_starts_with(before, "\xEF\xBB\xBF"));
    for (size_t i = 0; i < json_string_length(valid); i++)
        column += ((bytes[i] & 0xC0) != 0x80) + (bytes[i] >= 0xF0);
    json_decref(valid);
    return column;
}

// NULL for what is no file, such as standard input. `canonical` may be NULL.
static json_t *physical_json(const Place *place, const char *canonical, Arena *arena) {
    if (!canonical && (!place->file || (place->file[0] == '<' && !path_is_file(place->file))))
        return NULL;
    json_t *region = place->line ? json_pack("{sI}", "startLine", (json_int_t)place->line) : NULL;
    if (region && place->column)
        json_object_set_new(region, "startColumn", json_integer((json_int_t)column_of(place)));
    return json_pack(
        "{so so*}", "artifactLocation",
        artifact_json(canonical ? canonical : path_canonical(arena, place->file), arena), "region",
        region);
}

static json_t *logical_json(const Frame *frame, bool is_variable, Arena *arena) {
    if (!frame->symbol)
        return NULL;
    const char *spellings[IR_SPELLINGS];
    bool is_mangled = ir_source_spellings(slice_of(frame->symbol), false, arena, spellings);
    const char *name = is_mangled ? spellings[0] : frame->name;
    for (const char *colons; is_mangled && (colons = strstr(name, "::"));)
        name = colons + 2;
    return json_pack("[{so so so* ss}]", "name", json_text(name), "fullyQualifiedName",
                     json_text(frame->name), "decoratedName",
                     is_mangled ? json_text(frame->symbol) : NULL, "kind",
                     is_variable ? "variable" : "function");
}

static json_t *location_json(const Origin *origin, size_t index, Arena *arena) {
    const Frame *frame = &origin->frames.items[index];
    json_t *location =
        json_pack("{so* so*}", "physicalLocation", physical_json(&frame->place, frame->path, arena),
                  "logicalLocations", logical_json(frame, origin->is_variable, arena));
    if (origin->frames.count > 1 || frame->is_vague)
        json_object_set_new(location, "message",
                            message_json(warning_frame_text(origin, index, arena)));
    return location;
}

// The chain is a stack (3.44), but more viewers show related locations.
static void add_inlining(json_t *result, const Origin *origin, Arena *arena) {
    json_t *frames = json_array(), *related = json_array();
    for (size_t i = 0; i < origin->frames.count; i++) {
        json_array_append_new(frames,
                              json_pack("{so}", "location", location_json(origin, i, arena)));
        if (i == origin->user)
            continue;
        json_t *location = location_json(origin, i, arena);
        json_object_set_new(location, "id", json_integer((json_int_t)i));
        json_array_append_new(related, location);
    }
    json_object_set_new(result, "relatedLocations", related);
    json_object_set_new(
        result, "stacks",
        json_pack("[{so so}]", "message", message_json("Inlined calls"), "frames", frames));
}

json_t *sarif_result(const Warning *warning) {
    Arena arena = {0};
    const Origin *origin = &warning->origin;
    json_t *result = json_pack("{so ss so}", "ruleId", json_text(warning->rule), "level", "warning",
                               "message", message_json(warning->message));
    json_t *location = location_json(origin, origin->user, &arena);
    if (json_object_size(location))
        json_object_set_new(result, "locations", json_pack("[O]", location));
    json_decref(location);
    if (origin->frames.count > 1)
        add_inlining(result, origin, &arena);
    arena_free(&arena);
    return result;
}

json_t *sarif_notification(const Diagnostic *diagnostic) {
    Arena arena = {0};
    json_t *notification = json_pack("{ss so}", "level", severity_name(diagnostic->severity),
                                     "message", message_json(diagnostic->message));
    json_t *physical = physical_json(&diagnostic->place, NULL, &arena);
    if (physical)
        json_object_set_new(notification, "locations",
                            json_pack("[{so}]", "physicalLocation", physical));
    arena_free(&arena);
    return notification;
}

Sarif sarif_begin(void) {
    return (Sarif){json_array(), json_array(), json_array(), json_object()};
}

void sarif_add_rule(Sarif *sarif, const char *name, const char *description) {
    json_t *id = json_text(name);
    if (!json_object_get(sarif->indices, json_string_value(id))) {
        json_object_set_new(sarif->indices, json_string_value(id),
                            json_integer((json_int_t)json_array_size(sarif->rules)));
        json_array_append_new(sarif->rules,
                              json_pack("{sO so*}", "id", id, "shortDescription",
                                        description ? message_json(description) : NULL));
    }
    json_decref(id);
}

void sarif_add_result(Sarif *sarif, json_t *result) {
    const char *id = json_string_value(json_object_get(result, "ruleId"));
    sarif_add_rule(sarif, id, NULL);
    json_object_set(result, "ruleIndex", json_object_get(sarif->indices, id));
    json_array_append_new(sarif->results, result);
}

void sarif_add_notification(Sarif *sarif, json_t *notification) {
    json_array_append_new(sarif->notifications, notification);
}

void sarif_end(Sarif *sarif, bool succeeded, int status, Text *out) {
    Arena arena = {0};
    const char *here = path_join(&arena, path_absolute(&arena, "."), "");
    json_t *driver =
        json_pack("{ss ss so}", "name", "llrw", "version", LLRW_VERSION, "rules", sarif->rules);
    json_t *invocation = json_pack("{sb si so}", "executionSuccessful", succeeded, "exitCode",
                                   status, "toolExecutionNotifications", sarif->notifications);
    json_t *run =
        json_pack("{s{so} s[o] s{s{so}} ss so}", "tool", "driver", driver, "invocations",
                  invocation, "originalUriBaseIds", BASE_ID, "uri", uri_json("file://", here),
                  "columnKind", "utf16CodeUnits", "results", sarif->results);
    json_add_line(json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run),
                  out);
    json_decref(sarif->indices);
    arena_free(&arena);
}
