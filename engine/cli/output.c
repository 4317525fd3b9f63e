#include "cli/output.h"

#include "cli/crash_handler.h"
#include "ir/io.h"
#include "support/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Output {
    const char *target; // with links followed
    char *temporary;    // NULL for a device or a pipe, which is written directly
    char *nameless;     // how to reach the temporary file until it has that name; or NULL
    int descriptor, error;
} Output;

static bool is_standard(const char *path) {
    return !path || string_is(path, "-");
}

// A link is kept, and what it points to replaced, even if that does not exist yet.
static const char *follow_links(Arena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length;
    for (int links = 0; links < 40 && (length = readlink(path, target, sizeof target)) > 0; links++)
        path = path_join(arena, path_directory(arena, path),
                         arena_strndup(arena, target, (size_t)length));
    return path;
}

// Where it can, the file has no name until it is whole, so that even SIGKILL leaves nothing behind.
static void open_temporary(Arena *arena, Output *output) {
    const char *folder = path_directory(arena, output->target);
    output->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    output->nameless = arena_printf(arena, "/proc/self/fd/%d", output->descriptor);
    if (output->descriptor >= 0 && access(output->nameless, F_OK) == 0) {
        output->temporary = arena_printf(arena, "%s/.llrw-%d-%llx", folder, (int)getpid(),
                                         (unsigned long long)nanoseconds());
        return;
    }
    if (output->descriptor >= 0)
        close(output->descriptor);
    output->nameless = NULL;
    output->temporary = arena_printf(arena, "%s/.llrw-XXXXXX", folder);
    output->descriptor = mkostemp(output->temporary, O_CLOEXEC);
}

static Output open_output(Cli *cli, const char *path) {
    Output output = {.descriptor = STDOUT_FILENO};
    if (is_standard(path))
        return output;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || string_starts_with(path, "/dev/std") ||
                   string_starts_with(path, "/dev/fd/"))) {
        output.descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    } else if (exists && access(path, W_OK) != 0) {
        output.descriptor = -1;
    } else {
        output.target = follow_links(&cli->arena, path);
        open_temporary(&cli->arena, &output);
    }
    if (output.descriptor < 0)
        return (Output){.descriptor = -1, .error = errno};
    if (output.temporary) {
        remove_on_crash(output.temporary);
        mode_t mask = umask(0);
        umask(mask);
        if (exists && fchown(output.descriptor, old.st_uid, old.st_gid) != 0)
            old.st_mode &= ~(mode_t)(S_ISUID | S_ISGID); // it becomes ours, as after any editor
        fchmod(output.descriptor, exists ? old.st_mode & 07777 : 0666 & ~mask);
    }
    return output;
}

static void write_output(void *self, const char *bytes, size_t length) {
    Output *output = self;
    if (!output->error)
        output->error = file_write_descriptor(output->descriptor, bytes, length);
}

static bool report_failure(Cli *cli, const char *path, int error) {
    if (error && !(error == EPIPE && is_standard(path)))
        report_error(&cli->diagnostics, NO_SPAN, "cannot write '%s': %s",
                     is_standard(path) ? "standard output" : path, strerror(error));
    return !error;
}

static bool close_output(Cli *cli, const char *path, Output *output) {
    if (output->nameless && !output->error &&
        linkat(AT_FDCWD, output->nameless, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) != 0)
        output->error = errno;
    if (!is_standard(path) && output->descriptor >= 0 && close(output->descriptor) != 0 &&
        !output->error)
        output->error = errno;
    if (output->temporary && !output->error && rename(output->temporary, output->target) != 0)
        output->error = errno;
    if (output->temporary && output->error)
        unlink(output->temporary);
    remove_on_crash(NULL);
    return report_failure(cli, path, output->error);
}

// A worker and its parent must arrive at the same name.
static const char *held_path(Cli *cli, const char *path) {
    const char *folder = path_directory(&cli->arena, follow_links(&cli->arena, path));
    uint64_t hash = 0;
    for (const char *at = path; *at; at++)
        hash = hash * 1000003 + (unsigned char)*at;
    return arena_printf(&cli->arena, "%s/.llrw-%d-held-%llx", folder,
                        (int)(cli->worker.is_one ? getppid() : getpid()), (unsigned long long)hash);
}

bool output_modules(Cli *cli, const char *path, const ModuleOutput *modules) {
    for (size_t i = 0; modules->is_bitcode && i < modules->count; i++)
        if (!ir_bitcode_holds_allocas(modules->modules[i])) {
            report_error(&cli->diagnostics, NO_SPAN,
                         "cannot write '%s': LLVM %d's bitcode cannot hold an alloca outside the "
                         "data layout's address space, though its text can",
                         is_standard(path) ? "standard output" : path, ir_llvm_major());
            return false;
        }
    Output output = open_output(cli, path);
    bool is_held = modules->is_held && output.temporary;
    if (is_held)
        output.target = held_path(cli, path);
    if (!output.error && modules->patch)
        patch_write(modules->patch, write_output, &output);
    if (!output.error && modules->is_bitcode)
        ir_write_bitcode(modules->modules, modules->count, modules->original, write_output,
                         &output);
    for (size_t i = 0; !output.error && !modules->is_bitcode && i < modules->count; i++)
        ir_write(modules->modules[i], false, write_output, &output);
    return close_output(cli, path, &output);
}

bool output_release(Cli *cli, const char *path, bool keep) {
    const char *held = held_path(cli, path);
    if (keep && rename(held, follow_links(&cli->arena, path)) == 0)
        return true;
    int error = keep && errno != ENOENT ? errno : 0;
    unlink(held);
    return report_failure(cli, path, error);
}

bool output_text(Cli *cli, const char *path, Slice text) {
    Output output = open_output(cli, path);
    write_output(&output, text.bytes, text.length);
    return close_output(cli, path, &output);
}

bool output_check(Cli *cli, const char *path) {
    struct stat old;
    if (is_standard(path))
        return true;
    bool exists = stat(path, &old) == 0;
    if (exists && S_ISDIR(old.st_mode))
        return report_failure(cli, path, EISDIR);
    bool writable =
        access(exists ? path : path_directory(&cli->arena, follow_links(&cli->arena, path)),
               W_OK) == 0;
    return report_failure(cli, path, writable ? 0 : errno);
}

bool make_folders(Cli *cli, const char *path) {
    char *folder = arena_printf(&cli->arena, "%s/", path);
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        struct stat status;
        if (mkdir(folder, 0777) != 0 && (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode)))
            return report_failure(cli, path,
                                  errno == EEXIST   ? ENOTDIR
                                  : errno == ENOENT ? EACCES
                                                    : errno);
        *slash = '/';
    }
    return true;
}
