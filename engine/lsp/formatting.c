#include "format/format.h"
#include "lsp/query.h"

// One edit, of the lines from the first that changes to the last.
json_t *answer_formatting(Query *query) {
    Slice old = text_slice(&query->document->text);
    Text text = {0}, fresh = {0};
    TextEncoding marks;
    text_append(&text, old.bytes, old.length);
    bool ok = text_decode_noting(&text, &marks) && !marks.wide &&
              format_rules("", text_slice(&text), &(Diagnostics){0}, &fresh);
    json_t *edits = ok ? json_array() : NULL;
    if (ok && !slice_equal(text_slice(&text), text_slice(&fresh))) {
        text_encode(&fresh, marks);
        size_t head = 0, tail = 0, most = old.length < fresh.length ? old.length : fresh.length;
        for (size_t i = 0; i < most && old.bytes[i] == fresh.bytes[i]; i++)
            head = old.bytes[i] == '\n' ? i + 1 : head;
        for (size_t i = 1;
             i <= most - head && old.bytes[old.length - i] == fresh.bytes[fresh.length - i]; i++)
            tail = old.bytes[old.length - i] == '\n' ? i - 1 : tail;
        json_t *range =
            json_range(position_after((LspPosition){0}, (Slice){old.bytes, head}),
                       position_after((LspPosition){0}, (Slice){old.bytes, old.length - tail}));
        json_array_append_new(edits, json_pack("{so so}", "range", range, "newText",
                                               json_slice((Slice){text_string(&fresh) + head,
                                                                  fresh.length - head - tail})));
    }
    text_free(&text);
    text_free(&fresh);
    return edits;
}
