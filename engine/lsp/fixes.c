// Turns each "did you mean" into a quick fix.
#include "lsp/findings.h"

#include <ctype.h>

#define SUGGESTION "did you mean '"

enum { LONGEST_SEARCH = 400, LONGEST_NAME = 96 };

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c & 0x80;
}

static bool is_boundary(const char *text, size_t at) {
    return !at || !is_in_word(text[at - 1]) || !is_in_word(text[at]);
}

// A finding marks more than the name, as in `is_pow($c)`. That is the part which its message quotes
// and which is nearest to the suggestion.
static Slice mistyped_part(Query *query, const Finding *finding, const char *meant) {
    const char *text = finding->text;
    size_t length = strnlen(text, LONGEST_SEARCH);
    Suggestion nearest = {0};
    Slice found = {0};
    for (size_t begin = 0; begin < length; begin++) {
        for (size_t end = begin + 1;
             is_boundary(text, begin) && end <= length && end - begin < LONGEST_NAME; end++) {
            if (!is_boundary(text, end) || text[end - 1] == ' ')
                continue;
            Suggestion tried = {.typed = arena_strndup(query->arena, text + begin, end - begin)};
            if (!string_is(tried.typed, meant) && strstr(finding->message, tried.typed))
                suggestion_offer(&tried, meant);
            if (tried.best && (!nearest.best || tried.distance < nearest.distance)) {
                nearest = tried;
                found = (Slice){text + begin, end - begin};
            }
        }
    }
    return found;
}

static json_t *fix_for(Query *query, size_t index) {
    const Finding *finding = query->findings.items[index];
    const char *meant = finding->hint ? strstr(finding->hint, SUGGESTION) : NULL;
    if (!meant)
        return NULL;
    meant += strlen(SUGGESTION);
    meant = arena_strndup(query->arena, meant, strcspn(meant, "'"));
    Slice part = mistyped_part(query, finding, meant);
    if (!part.length)
        return NULL;
    LspPosition start = position_after(
        finding->start, (Slice){finding->text, (size_t)(part.bytes - finding->text)});
    json_t *report = finding_report(query, index);
    json_t *fix = json_pack(
        "{so ss sb s[O] s{s{s[{so so}]}}}", "title",
        json_text(arena_printf(query->arena, "Change '%.*s' to '%s'", SLICE_ARGS(part), meant)),
        "kind", "quickfix", "isPreferred", true, "diagnostics", member(report, "diagnostic"),
        "edit", "changes", finding->uri, "range", json_range(start, position_after(start, part)),
        "newText", json_text(meant));
    json_decref(report);
    return fix;
}

static bool wants_quick_fixes(const json_t *kinds) {
    bool wants = !json_array_size(kinds);
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const char *kind = json_string_value(json_array_get(kinds, i));
        wants |= kind && (!*kind || string_is(kind, "quickfix"));
    }
    return wants;
}

// Whole lines count, so that the cursor need not stand on the word.
json_t *answer_fixes(Query *query) {
    json_t *fixes = json_array();
    if (!wants_quick_fixes(member(query->params, "context.only")))
        return fixes;
    check_document(query);
    json_int_t first = json_integer_value(member(query->params, "range.start.line")),
               last = json_integer_value(member(query->params, "range.end.line"));
    for (size_t i = 0; i < query->findings.count; i++) {
        const Finding *finding = query->findings.items[i];
        if (string_is(finding->uri, query->document->uri) && finding->start.line <= last &&
            finding->end.line >= first)
            json_array_append_new(fixes, fix_for(query, i));
    }
    return fixes;
}
