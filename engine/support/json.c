#include "support/json.h"

json_t *json_slice(Slice bytes) {
    json_t *string = bytes.bytes ? json_stringn(bytes.bytes, bytes.length) : json_null();
    if (string)
        return string;
    Text valid = {0};
    for (size_t i = 0, length; i < bytes.length; i += length) {
        unsigned char byte = (unsigned char)bytes.bytes[i];
        length = byte < 0xC0 ? 1 : byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4;
        json_t *character =
            length <= bytes.length - i ? json_stringn(bytes.bytes + i, length) : NULL;
        if (character) {
            text_append(&valid, bytes.bytes + i, length);
        } else {
            text_printf(&valid, "%c%c", 0xC0 | byte >> 6, 0x80 | (byte & 0x3F));
            length = 1;
        }
        json_decref(character);
    }
    string = json_stringn(valid.bytes, valid.length);
    text_free(&valid);
    return string;
}

json_t *json_text(const char *text) {
    return text ? json_slice(slice_of(text)) : json_null();
}

static int append(const char *bytes, size_t length, void *out) {
    text_append(out, bytes, length);
    return 0;
}

void json_add_line(json_t *value, Text *out) {
    json_dump_callback(value, append, out, JSON_ENCODE_ANY);
    text_add(out, "\n");
    json_decref(value);
}
