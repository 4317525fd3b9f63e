// Paths are polled, which works however an editor saves, and for files that do not exist yet.
#include "cli/watch.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 100000 };

typedef struct Watched {
    const char *path;
    bool is_folder; // stands for the rule files and scripts in it, and one level down
    uint64_t stamp;
} Watched;

typedef struct Watcher {
    Cli *cli;
    VEC(Watched) paths;
    bool failed; // then the file that matters may be one that was never found
} Watcher;

static uint64_t in_nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return (in_nanoseconds(status.st_ctim) * 31 + status.st_ino) * 31 + (uint64_t)status.st_size;
}

static uint64_t stamp_of(const Watched *watched) {
    if (!watched->is_folder)
        return file_stamp(watched->path);
    Text pattern = {0};
    for (const char *at = watched->path; *at; at++)
        text_printf(&pattern, "%s%c", strchr("*?[{\\", *at) ? "\\" : "", *at);
    text_add(&pattern, "/{*,*/*}.{llrw,lua}");
    glob_t found = {0};
    uint64_t stamp = 0;
    if (glob(pattern.bytes, GLOB_BRACE | GLOB_NOSORT, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            stamp += file_stamp(found.gl_pathv[i]);
    globfree(&found);
    text_free(&pattern);
    return stamp;
}

// False if it is watched already.
static bool add_path(Watcher *watcher, const char *path, bool is_folder) {
    for (size_t i = 0; i < watcher->paths.count; i++)
        if (watcher->paths.items[i].is_folder == is_folder &&
            string_is(watcher->paths.items[i].path, path))
            return false;
    Watched watched = {arena_strdup(&watcher->cli->arena, path), is_folder, 0};
    watched.stamp = stamp_of(&watched);
    arena_push(&watcher->cli->arena, &watcher->paths, watched);
    return true;
}

static void add_source(Watcher *watcher, const char *path, uint64_t run_started) {
    struct stat status;
    if (add_path(watcher, path, false) && stat(path, &status) == 0 &&
        in_nanoseconds(status.st_ctim) > run_started)
        vec_last(&watcher->paths).stamp = 0; // saved, perhaps after the run read it
    const char *folder = path_directory(&watcher->cli->arena, path);
    add_path(watcher, *folder ? folder : ".", true);
}

static void add_named_paths(Watcher *watcher) {
    const Options *options = &watcher->cli->options;
    for (size_t i = 0; i < options->arguments.count; i++)
        add_path(watcher, options->arguments.items[i], false);
    // Not a folder of that name, which our own output may change.
    for (size_t i = 0; i < options->rules.count; i++)
        if (path_is_file(options->rules.items[i]) || access(options->rules.items[i], F_OK) != 0)
            add_source(watcher, options->rules.items[i], UINT64_MAX);
    if (options->setup.platform && strpbrk(options->setup.platform, "./"))
        add_source(watcher, options->setup.platform, UINT64_MAX);
    add_path(watcher, ".", true);
    for (size_t i = 0; i < options->setup.folders.count; i++)
        add_path(watcher, options->setup.folders.items[i], true);
    const char *folders = getenv("LLRW_PATH");
    for (size_t length; folders && *folders; folders += length + (folders[length] == ':'))
        if ((length = strcspn(folders, ":")))
            add_path(watcher, arena_strndup(&watcher->cli->arena, folders, length), true);
}

// Takes new stamps, and says whether any differs.
static bool look(Watcher *watcher, bool at_folders) {
    bool changed = false;
    for (size_t i = 0; i < watcher->paths.count; i++) {
        Watched *watched = &watcher->paths.items[i];
        uint64_t stamp = watched->is_folder && !at_folders ? watched->stamp : stamp_of(watched);
        changed |= stamp != watched->stamp;
        watched->stamp = stamp;
    }
    return changed;
}

static _Noreturn void run_in_child(Cli *cli, int (*run)(Cli *, Strings *), int channel) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    Strings files = {0};
    int status = run(cli, &files);
    for (size_t i = 0; i < files.count; i++)
        file_write_descriptor(channel, files.items[i], strlen(files.items[i]) + 1);
    _exit(cli->output_error ? STATUS_ERROR : status);
}

// The run's status, or -1 if it could not start.
static int run_once(Watcher *watcher, int (*run)(Cli *, Strings *)) {
    struct timespec started;
    clock_gettime(CLOCK_REALTIME, &started);
    int channel = memfd_create("llrw", 0), status = 0;
    pid_t child = channel < 0 ? -1 : fork();
    if (child == 0)
        run_in_child(watcher->cli, run, channel);
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return -1;
    Text files = {0};
    lseek(channel, 0, SEEK_SET);
    file_read_descriptor(channel, SIZE_MAX, &files);
    close(channel);
    for (size_t at = 0; at < files.length; at += strlen(files.bytes + at) + 1)
        add_source(watcher, files.bytes + at, in_nanoseconds(started));
    text_free(&files);
    return WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_ERROR;
}

static void announce(const Cli *cli, int status) {
    if (cli->options.json) {
        tell_json(json_pack("{ss si}", "kind", "watch", "status", status));
        return;
    }
    Text line = {0};
    text_printf(&line, "llrw: %s%s%s; waiting for changes\n",
                !cli->reporter.messages_have_color ? ""
                : status                           ? "\033[31m"
                                                   : "\033[32m",
                status ? "failed" : "done", cli->reporter.messages_have_color ? "\033[0m" : "");
    tell(text_slice(&line));
    text_free(&line);
}

int watch(Cli *cli, int (*run)(Cli *cli, Strings *files)) {
    Watcher watcher = {.cli = cli};
    signal(SIGCHLD, SIG_DFL);
    add_named_paths(&watcher);
    for (int status; (status = run_once(&watcher, run)) >= 0;) {
        watcher.failed = status != STATUS_SUCCESS;
        announce(cli, status);
        while (!look(&watcher, watcher.failed))
            usleep(POLL_MICROSECONDS);
        do // a save may take several steps
            usleep(POLL_MICROSECONDS);
        while (look(&watcher, true));
    }
    report_error(&cli->diagnostics, NO_SPAN, "cannot start a run: %s", strerror(errno));
    return STATUS_ERROR;
}
