#include "cli/folders.h"

#include "ir/io.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// Neither hidden names nor the results of an earlier run are inputs, and links to folders could
// loop.
static bool is_searched(Cli *cli, const char *path) {
    struct stat status;
    const char *results = cli->options.out_dir;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
           !(results &&
             string_is(path_identity(&cli->arena, path), path_identity(&cli->arena, results)));
}

// Of object files, only those of a build with LTO are IR.
static bool is_native_object(const char *path) {
    if (!string_ends_with(path, ".o"))
        return false;
    char start[4];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_native = file >= 0 && (read(file, start, sizeof start) != sizeof start ||
                                   !ir_is_bitcode((Slice){start, sizeof start}));
    if (file >= 0)
        close(file);
    return is_native;
}

static bool add_members(Cli *cli, const char *top, const char *below, const char *extensions) {
    Arena *arena = &cli->arena;
    const char *folder = *below ? path_join(arena, top, below) : top,
               *handed = getenv(FOLDER_MEMBER_VARIABLE);
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) {
        report_error(&cli->diagnostics, span_of_file(&(Source){.path = folder}),
                     "cannot read it: %s", strerror(errno));
        return false;
    }
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name,
                   *member = path_join(arena, *below ? below : ".", name),
                   *path = path_join(arena, top, member);
        const char *extension = strrchr(name, '.');
        bool is_wanted = extension && word_in(extension, extensions) && path_is_regular(path) &&
                         !is_native_object(path);
        if (name[0] != '.' && is_searched(cli, path)) {
            ok &= add_members(cli, top, member, extensions);
        } else if (name[0] != '.' && is_wanted && (!handed || string_is(handed, path))) {
            arena_push(arena, &cli->options.arguments, path);
            string_map_put(&cli->options.members, slice_of(path), (void *)member);
        }
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static bool expand(Cli *cli, size_t first, const char *extensions, const char *spelled) {
    Options *options = &cli->options;
    options->given_arguments = options->arguments;
    options->arguments = (Strings){0};
    bool ok = true;
    for (size_t i = 0; i < options->given_arguments.count; i++) {
        const char *argument = options->given_arguments.items[i];
        size_t earlier = options->arguments.count;
        if (i < first || string_is(argument, "-") || !is_folder(argument))
            arena_push(&cli->arena, &options->arguments, argument);
        else if (!add_members(cli, argument, "", extensions))
            ok = false;
        else if (options->arguments.count == earlier)
            ok = usage_error(cli, "the folder '%s' has no %s file", argument, spelled);
    }
    return ok;
}

bool expand_folders(Cli *cli, size_t first) {
    return expand(cli, first, ".ll .bc", ".ll or .bc");
}

bool expand_build_folders(Cli *cli) {
    return expand(cli, 0, ".ll .bc .o", ".ll, .bc or bitcode .o");
}

bool expand_rule_folders(Cli *cli) {
    return expand(cli, 0, ".llrw", ".llrw");
}

bool folder_has_member(Cli *cli, const char *folder, const char *input) {
    const char *member = string_map_get(&cli->options.members, slice_of(input));
    return member && string_is(path_join(&cli->arena, folder, member), input);
}
