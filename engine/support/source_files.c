#include "support/source_files.h"

#include "support/file.h"

#include <limits.h>
#include <unistd.h>

enum { LARGEST_SOURCE = 16 << 20 };

static const char *without_dots(Arena *arena, const char *path) {
    Text plain = {0};
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        Slice part = {path, length = strcspn(path, "/")};
        if (slice_equal(part, slice_of(".."))) {
            if (plain.length)
                text_truncate(&plain, (size_t)(strrchr(plain.bytes, '/') - plain.bytes));
        } else if (!slice_equal(part, slice_of("."))) {
            text_printf(&plain, "/%.*s", SLICE_ARGS(part));
        }
    }
    text_add(&plain, plain.length ? "" : "/");
    return text_move_to(arena, &plain);
}

const char *path_canonical(Arena *arena, const char *path) {
    char folder[PATH_MAX];
    path = path_absolute(arena, path);
    if (realpath(path_directory(arena, path), folder))
        path = path_join(arena, folder, path_base_name(path));
    return without_dots(arena, path);
}

const char *path_from_here(Arena *arena, const char *canonical) {
    const char *here = path_join(arena, path_absolute(arena, "."), "");
    return *here && string_starts_with(canonical, here) ? canonical + strlen(here) : NULL;
}

static SourceFile locate(Arena *arena, const char *folder, const char *name) {
    // Sources that were compiled elsewhere, or with a prefix map, may well be in the current
    // folder.
    bool has_moved = (*folder != '/' || access(folder, F_OK) != 0) &&
                     !path_is_regular(path_join(arena, *folder ? folder : ".", name)) &&
                     path_is_regular(name);
    const char *path =
        path_canonical(arena, !*folder || has_moved ? name : path_join(arena, folder, name));
    const char *nearby = path_from_here(arena, path);
    return (SourceFile){path, !path_is_regular(path) ? name : nearby ? nearby : path};
}

SourceFile *source_file(SourceFiles *files, Slice folder, Slice name) {
    Arena *arena = &files->arena;
    Text key = {0};
    text_printf(&key, "%zu:%.*s%.*s", folder.length, SLICE_ARGS(folder), SLICE_ARGS(name));
    SourceFile *file = string_map_get(&files->by_spelling, text_slice(&key));
    if (!file) {
        file = ARENA_NEW(arena, SourceFile);
        *file = locate(arena, arena_strndup(arena, folder.bytes, folder.length),
                       arena_strndup(arena, name.bytes, name.length));
        string_map_put(&files->by_spelling, slice_of(text_move_to(arena, &key)), file);
    }
    text_free(&key);
    return file;
}

static void read_lines(Arena *arena, SourceFile *file) {
    Text text = {0};
    if (!path_is_regular(file->path) || file_read(file->path, LARGEST_SOURCE, &text))
        text_free(&text);
    text_normalize_newlines(&text);
    for (const char *at = text_move_to(arena, &text); *at; at += *at == '\n') {
        arena_push(arena, &file->lines, (Slice){at, strcspn(at, "\n")});
        at += vec_last(&file->lines).length;
    }
    file->was_read = true;
}

Slice source_file_line(SourceFiles *files, SourceFile *file, unsigned line) {
    if (!file->was_read)
        read_lines(&files->arena, file);
    return line && line <= file->lines.count ? file->lines.items[line - 1] : (Slice){0};
}

void source_files_free(SourceFiles *files) {
    string_map_free(&files->by_spelling);
    arena_free(&files->arena);
    *files = (SourceFiles){0};
}
