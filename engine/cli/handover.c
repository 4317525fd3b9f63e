#include "cli/handover.h"

#include "ir/io.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NEWEST_LLVM = 64 };

// LLVM's fatal-error handler has no other way to reach these.
static struct {
    Cli *cli;
    const char *path;
    Slice bytes;
} pending;

int needed_llvm_major(Slice bytes) {
    if (ir_is_bitcode(bytes)) {
        Text producer = {0};
        ir_bitcode_producer(bytes, &producer);
        const char *name = text_string(&producer);
        long major = string_starts_with(name, "LLVM") ? strtol(name + strlen("LLVM"), NULL, 10) : 0;
        text_free(&producer);
        return major > 0 && major <= NEWEST_LLVM ? (int)major : 0;
    }
    static const struct {
        const char *syntax;
        int major;
    } novelties[] = {{" captures(", 22},  {"icmp samesign ", 22}, {" ptrtoaddr ", 22},
                     {"errnomem", 22},    {"#dbg_", 19},          {" memory(", 19},
                     {" range(i", 19},    {" disjoint ", 19},     {" nneg ", 19},
                     {" splat (", 19},    {"trunc nuw ", 19},     {"trunc nsw ", 19},
                     {" nofpclass(", 19}, {"target(\"", 19},      {" nocallback ", 19}};
    for (size_t i = 0; i < COUNT_OF(novelties); i++)
        if (memmem(bytes.bytes, bytes.length, novelties[i].syntax, strlen(novelties[i].syntax)) &&
            novelties[i].major > ir_llvm_major())
            return novelties[i].major;
    return 0;
}

static const char *sibling(Cli *cli, int major) {
    const char *path = arena_printf(&cli->arena, "%s/llrw-%d",
                                    path_directory(&cli->arena, cli->executable), major);
    return access(path, X_OK) == 0 ? path : NULL;
}

static bool is_plain_llrw(const Cli *cli) {
    return string_is(path_base_name(cli->argv[0]), "llrw");
}

const char *handover_hint(Cli *cli, Slice bytes) {
    int major = needed_llvm_major(bytes);
    if (major <= ir_llvm_major() || (sibling(cli, major) && is_plain_llrw(cli)))
        return NULL;
    if (sibling(cli, major))
        return arena_printf(&cli->arena,
                            "this IR is newer than LLVM %d; use llrw-%d, or plain llrw",
                            ir_llvm_major(), major);
    return arena_printf(&cli->arena,
                        "this IR is newer than LLVM %d and needs llrw-%d: install that package, or "
                        "run 'LLVM=%d ./dev build' in "
                        "llrw's sources and install the result beside this one",
                        ir_llvm_major(), major, major);
}

// A descriptor at the start of a copy of the input; or -1.
static int input_copy(void) {
    int copy = memfd_create("llrw-input", 0);
    if (copy >= 0 && file_write_descriptor(copy, pending.bytes.bytes, pending.bytes.length) == 0 &&
        lseek(copy, 0, SEEK_SET) == 0)
        return copy;
    if (copy >= 0)
        close(copy);
    return -1;
}

static bool can_read(const char *build) {
    int copy = input_copy(), status = -1;
    if (copy < 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, copy, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    char *arguments[] = {
        (char *)build, "run", "--diff", "-", pending.cli->options.no_verify ? "--no-verify" : NULL,
        NULL};
    pid_t child;
    if (posix_spawn(&child, build, &actions, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    close(copy);
    return status == 0;
}

static bool is_other_input(const Cli *cli, const char *argument) {
    const Strings *all = &cli->options.arguments;
    for (size_t i = !string_is(cli->command->name, "run"); cli->worker.is_one && i < all->count;
         i++)
        if (all->items[i] == argument)
            return argument != pending.path;
    return false;
}

// The same command line, for this input alone. A later flag overrides an earlier one.
static char **arguments_for(Cli *cli, const char *build) {
    Strings line = {0}, overrides = {0};
    if (cli->worker.is_one && cli->options.remarks) {
        arena_push(&cli->arena, &overrides,
                   arena_printf(&cli->arena, "--remarks=/dev/fd/%d", cli->worker.result));
        file_write_descriptor(cli->worker.result,
                              arena_alloc(&cli->arena, cli->worker.bytes_before_remarks),
                              cli->worker.bytes_before_remarks);
    }
    if (cli->worker.is_one && cli->options.depfile)
        arena_push(&cli->arena, &overrides, "--depfile=/dev/null");
    arena_push(&cli->arena, &line, build);
    for (char **argument = cli->argv + 1;; argument++) {
        while ((!*argument || string_is(*argument, "--")) && overrides.count)
            arena_push(&cli->arena, &line, vec_pop(&overrides));
        if (!*argument || (!is_other_input(cli, *argument) &&
                           !(cli->options.watch && string_is(*argument, "--watch"))))
            arena_push(&cli->arena, &line,
                       *argument == pending.path && !path_is_regular(*argument) ? "-" : *argument);
        if (!*argument)
            return (char **)line.items;
    }
}

static void hand_to_oldest(int least, bool is_sure) {
    Cli *cli = pending.cli;
    for (int major = least; major <= NEWEST_LLVM; major++) {
        const char *build = sibling(cli, major);
        if (!build || !(is_sure || can_read(build)))
            continue;
        // A pipe cannot be read twice.
        if (!path_is_regular(pending.path) && dup2(input_copy(), STDIN_FILENO) < 0)
            return;
        execv(build, arguments_for(cli, build));
    }
}

void handover_consider(Cli *cli, const char *path, Slice bytes) {
    pending.cli = cli;
    pending.path = is_plain_llrw(cli) ? path : NULL;
    pending.bytes = bytes;
    // An older reader may crash on newer bitcode, or drop what it does not know.
    int major = pending.path && ir_is_bitcode(bytes) ? needed_llvm_major(bytes) : 0;
    if (major > ir_llvm_major())
        hand_to_oldest(major, true);
}

void handover_after_failure(void) {
    if (pending.path)
        hand_to_oldest(ir_llvm_major() + 1, false);
    pending.path = NULL;
}
