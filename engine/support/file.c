#include "support/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

int file_read_descriptor(int descriptor, size_t limit, Text *contents) {
    struct stat status;
    size_t step = 65536;
    size_t whole = SIZE_MAX; // the length at which a regular file has all been read
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        whole = status.st_size ? contents->length + (size_t)status.st_size : SIZE_MAX;
        if ((size_t)status.st_size > limit)
            return EFBIG;
        text_reserve(contents, (size_t)status.st_size + 1);
    }
    for (;;) {
        if (contents->length + 1 >= contents->capacity)
            text_reserve(contents, step);
        ssize_t got = read(descriptor, contents->bytes + contents->length,
                           contents->capacity - contents->length - 1);
        if (got == 0)
            return 0;
        if (got < 0 && errno != EINTR)
            return errno;
        if (got > 0)
            text_truncate(contents, contents->length + (size_t)got);
        if (contents->length > limit)
            return EFBIG;
        if (contents->length == whole)
            return 0;
    }
}

int file_read(const char *path, size_t limit, Text *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    int error = file_read_descriptor(descriptor, limit, contents);
    close(descriptor);
    return error;
}

int file_write_descriptor(int descriptor, const char *bytes, size_t length) {
    while (length) {
        ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && errno != EINTR)
            return errno;
        if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        }
    }
    return 0;
}

// The wide encoding that a text starts in, or NULL. Our languages all start with ASCII, so the
// zero bytes tell even without a byte-order mark.
static const char *wide_encoding(const Text *text) {
    const unsigned char *b = (const unsigned char *)text_string(text);
    if (text->length >= 4 && memcmp(b, "\xFF\xFE\0\0", 4) == 0)
        return "UTF-32LE";
    if (text->length >= 4 && memcmp(b, "\0\0\xFE\xFF", 4) == 0)
        return "UTF-32BE";
    if (text->length >= 2 && b[0] == 0xFF && b[1] == 0xFE)
        return "UTF-16LE";
    if (text->length >= 2 && b[0] == 0xFE && b[1] == 0xFF)
        return "UTF-16BE";
    if (text->length >= 4 && b[0] && !b[1] && b[2] && !b[3])
        return "UTF-16LE";
    if (text->length >= 4 && !b[0] && b[1] && !b[2] && b[3])
        return "UTF-16BE";
    return NULL;
}

static bool convert(Text *text, const char *from, const char *to) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    Text converted = {0};
    size_t in_left = text->length, out_left = 4 * text->length;
    text_reserve(&converted, out_left);
    char *in = text->bytes, *out = converted.bytes;
    bool whole = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
    iconv_close(converter);
    text_truncate(&converted, (size_t)(out - converted.bytes));
    text_free(text);
    *text = converted;
    return whole;
}

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define END_MARK "\x1A" // with which DOS tools end a text

bool text_decode_noting(Text *text, TextEncoding *encoding) {
    *encoding = (TextEncoding){wide_encoding(text)};
    if (encoding->wide && !convert(text, encoding->wide, "UTF-8"))
        return false;
    for (; slice_starts_with(text_slice(text), BYTE_ORDER_MARK); encoding->marks++)
        text_drop_front(text, strlen(BYTE_ORDER_MARK));
    encoding->has_end_mark = text->length && text->bytes[text->length - 1] == END_MARK[0];
    if (encoding->has_end_mark)
        text_truncate(text, text->length - 1);
    return true;
}

bool text_decode(Text *text) {
    return text_decode_noting(text, &(TextEncoding){0});
}

void text_encode(Text *text, TextEncoding encoding) {
    Text encoded = {0};
    for (size_t i = 0; i < encoding.marks; i++)
        text_add(&encoded, BYTE_ORDER_MARK);
    text_append(&encoded, text_string(text), text->length);
    text_add(&encoded, encoding.has_end_mark ? END_MARK : "");
    if (encoding.wide)
        convert(&encoded, "UTF-8", encoding.wide);
    text_free(text);
    *text = encoded;
}

const char *line_ending_at(const char *text) {
    text += strcspn(text, "\r\n");
    return *text != '\r' ? "\n" : text[1] == '\n' ? "\r\n" : "\r";
}

void text_normalize_newlines(Text *text) {
    if (!memchr(text_string(text), '\r', text->length))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < text->length; i++) {
        if (text->bytes[i] != '\r')
            text->bytes[kept++] = text->bytes[i];
        else if (text->bytes[i + 1] != '\n')
            text->bytes[kept++] = '\n';
    }
    text_truncate(text, kept);
}

const char *path_directory(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_strndup(arena, path, (size_t)(slash - path));
}

const char *path_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_join(Arena *arena, const char *directory, const char *name) {
    if (name[0] == '/' || string_is(directory, "."))
        return arena_strdup(arena, name);
    return arena_printf(arena, "%s%s%s", directory, string_ends_with(directory, "/") ? "" : "/",
                        name);
}

const char *path_absolute(Arena *arena, const char *path) {
    char *current = getcwd(NULL, 0);
    const char *absolute = !current               ? arena_strdup(arena, path)
                           : string_is(path, ".") ? arena_strdup(arena, current)
                                                  : path_join(arena, current, path);
    free(current);
    return absolute;
}

void path_add_to_uri(const char *path, Text *uri) {
    for (; *path; path++) {
        bool is_letter = (*path | 32) >= 'a' && (*path | 32) <= 'z';
        if (is_letter || strchr("0123456789-._~/", *path))
            text_append(uri, path, 1);
        else
            text_printf(uri, "%%%02X", (unsigned char)*path);
    }
}

const char *path_identity(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return arena_strdup(arena, path);
    return arena_printf(arena, "%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool path_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

void search_candidates(const SearchPath *search, Arena *arena, const char *beside,
                       const char *shelf, const char *name, Strings *paths) {
    if (beside)
        arena_push(arena, paths, path_join(arena, beside, name));
    for (size_t i = 0; i < search->folders.count; i++)
        arena_push(arena, paths, path_join(arena, search->folders.items[i], name));
    if (search->data)
        arena_push(arena, paths, path_join(arena, path_join(arena, search->data, shelf), name));
}

const char *search_file(const SearchPath *search, Arena *arena, const char *beside,
                        const char *shelf, const char *name) {
    Strings paths = {0};
    search_candidates(search, arena, beside, shelf, name, &paths);
    for (size_t i = 0; i < paths.count; i++)
        if (path_is_file(paths.items[i]))
            return paths.items[i];
    return NULL;
}

bool search_is_shipped(const SearchPath *search, Arena *arena, const char *path) {
    char *real = realpath(path, NULL),
         *top = realpath(path_join(arena, search->data, "rules"), NULL);
    bool is_below = real && top && string_starts_with(real, top) && real[strlen(top)] == '/';
    free(real);
    free(top);
    return is_below && path_is_file(path);
}

enum { DEEPEST_LISTED_FOLDER = 3 };

static void list_below(Arena *arena, const char *folder, const char *prefix, const char *extension,
                       int depth, Strings *names) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (string_ends_with(name, extension)) {
            int stem = (int)(strlen(name) - strlen(extension));
            arena_push(arena, names, arena_printf(arena, "%s%.*s", prefix, stem, name));
        } else if (name[0] != '.' && depth < DEEPEST_LISTED_FOLDER) {
            list_below(arena, path_join(arena, folder, name),
                       arena_printf(arena, "%s%s/", prefix, name), extension, depth + 1, names);
        }
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

void list_files(Arena *arena, const char *folder, const char *extension, Strings *names) {
    list_below(arena, folder, "", extension, 0, names);
}
