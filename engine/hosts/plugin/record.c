#include "hosts/plugin/record.h"

#include "support/memory.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static bool has_line(FILE *list, const char *wanted) {
    char *line = NULL;
    size_t capacity = 0;
    bool found = false;
    rewind(list);
    while (!found && getline(&line, &capacity, list) > 0)
        found = strcmp(line, wanted) == 0;
    free(line);
    return found;
}

int record_files(llrw_rewriter *rewriter, const char *list_path) {
    char here[PATH_MAX];
    FILE *list = getcwd(here, sizeof here) ? fopen(list_path, "a+") : NULL;
    if (!list)
        return errno;
    Arena arena = {0};
    int error = 0;
    const char *path;
    for (size_t i = 0; !error && (path = llrw_file_read(rewriter, i)); i++) {
        const char *line = *path == '/' ? arena_printf(&arena, "%s\n", path)
                                        : arena_printf(&arena, "%s/%s\n", here, path);
        if (strchr(line, '\n')[1])
            error = EINVAL;
        // One write for each line, so that those of two compilers cannot mix.
        else if (!has_line(list, line) && write(fileno(list), line, strlen(line)) < 0)
            error = errno;
    }
    arena_free(&arena);
    fclose(list);
    return error;
}
