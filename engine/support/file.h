// Reading files however they were saved, and finding them on the search path.
#ifndef LLRW_SUPPORT_FILE_H
#define LLRW_SUPPORT_FILE_H

#include "support/text.h"

// These return 0 or an errno value: EFBIG for more than `limit` bytes.
int file_read(const char *path, size_t limit, Text *contents);
int file_read_descriptor(int descriptor, size_t limit, Text *contents);
int file_write_descriptor(int descriptor, const char *bytes, size_t length);

// Drops a byte-order mark and turns UTF-16 or UTF-32 into UTF-8. False if that text is malformed.
bool text_decode(Text *text);
// How a text was saved, so that it can be written back in the same way.
typedef struct TextEncoding {
    const char *wide; // as iconv names it; NULL for UTF-8
    size_t marks;     // of byte order
    bool has_end_mark;
} TextEncoding;
bool text_decode_noting(Text *text, TextEncoding *encoding);
void text_encode(Text *text, TextEncoding encoding);
// What ends the line that `text` is on; LF if nothing does.
const char *line_ending_at(const char *text);
// Turns CRLF and CR into LF.
void text_normalize_newlines(Text *text);

const char *path_directory(Arena *arena, const char *path);
const char *path_base_name(const char *path);
const char *path_join(Arena *arena, const char *directory, const char *name);
const char *path_absolute(Arena *arena, const char *path);
void path_add_to_uri(const char *path, Text *uri); // percent-encoded
// The same string for every way of spelling the path of an existing file.
const char *path_identity(Arena *arena, const char *path);
bool path_is_file(const char *path);    // anything but a folder
bool path_is_regular(const char *path); // and no pipe or device either

// Where names are looked up: the user's folders, then `data`/rules or `data`/lua.
typedef struct SearchPath {
    Strings folders;
    const char *data;
    const char
        *start; // the folder that the user's relative paths start in; NULL for the current one
} SearchPath;

static inline const char *search_start(const SearchPath *search) {
    return search->start ? search->start : ".";
}

// Looks for `name` in the folder `beside` (if given), the user's folders, and `data`/`shelf`.
const char *search_file(const SearchPath *search, Arena *arena, const char *beside,
                        const char *shelf, const char *name);
// Adds the paths that search_file tries, in order.
void search_candidates(const SearchPath *search, Arena *arena, const char *beside,
                       const char *shelf, const char *name, Strings *paths);
// Whether this is one of the shipped rule files, with links followed.
bool search_is_shipped(const SearchPath *search, Arena *arena, const char *path);
// Adds, sorted and without `extension`, the relative names of such files below `folder`.
void list_files(Arena *arena, const char *folder, const char *extension, Strings *names);

#endif
