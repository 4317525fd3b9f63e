#include "cli/handover.h"

#include "cli/batch.h"
#include "cli/folders.h"
#include "ir/io.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NEWEST_LLVM = 64 };

// With this set, a build reads its input and ends with a Reading as its status.
#define PROBE_VARIABLE "LLRW_INTERNAL_PROBE"
typedef enum Reading { READS_UNCHANGED, READS_CHANGED, MAY_NOT_READ } Reading;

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
    } novelties[] = {{" captures(", 22},       {"icmp samesign ", 22},  {" ptrtoaddr ", 22},
                     {"errnomem", 22},         {"#dbg_", 19},           {" memory(", 19},
                     {" range(i", 19},         {" disjoint ", 19},      {" nneg ", 19},
                     {" splat (", 19},         {"trunc nuw ", 19},      {"trunc nsw ", 19},
                     {" nofpclass(", 19},      {"target(\"", 19},       {" nocallback ", 19},
                     {"inbounds nuw ", 19},    {" nusw ", 19},          {" initializes(", 19},
                     {" dead_on_unwind ", 19}, {" dead_on_return ", 22}};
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
    if (major <= ir_llvm_major())
        return NULL;
    if (sibling(cli, major))
        return arena_printf(&cli->arena, "this IR is newer than LLVM %d; use llrw-%d%s",
                            ir_llvm_major(), major, is_plain_llrw(cli) ? "" : ", or plain llrw");
    return arena_printf(&cli->arena,
                        "this IR is newer than LLVM %d and needs llrw-%d: install that package, or "
                        "run 'LLVM=%d ./dev build' in "
                        "llrw's sources and install the result beside this one",
                        ir_llvm_major(), major, major);
}

// A descriptor at the start of a copy; or -1.
static int copy_of(Slice bytes) {
    int copy = memfd_create("llrw", 0);
    if (copy >= 0 && file_write_descriptor(copy, bytes.bytes, bytes.length) == 0 &&
        lseek(copy, 0, SEEK_SET) == 0)
        return copy;
    if (copy >= 0)
        close(copy);
    return -1;
}

static Reading probe(const char *build) {
    int copy = copy_of(pending.bytes), status = -1;
    if (copy < 0)
        return MAY_NOT_READ;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, copy, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    char *arguments[] = {(char *)build,
                         "run",
                         "--diff",
                         "-",
                         pending.cli->options.setup.no_verify ? "--no-verify" : NULL,
                         NULL};
    pid_t child;
    setenv(PROBE_VARIABLE, "1", true);
    if (posix_spawn(&child, build, &actions, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    unsetenv(PROBE_VARIABLE);
    posix_spawn_file_actions_destroy(&actions);
    close(copy);
    return WIFEXITED(status) && WEXITSTATUS(status) < MAY_NOT_READ ? (Reading)WEXITSTATUS(status)
                                                                   : MAY_NOT_READ;
}

void handover_answer_probe(bool is_unchanged) {
    if (getenv(PROBE_VARIABLE))
        _exit(is_unchanged ? READS_UNCHANGED : READS_CHANGED);
}

static bool is_other_input(Cli *cli, const char *argument) {
    const Strings *all = &cli->options.given_arguments;
    for (size_t i = string_is(cli->command->name, "find"); cli->worker.is_one && i < all->count;
         i++)
        if (all->items[i] == argument)
            return argument != pending.path && !folder_has_member(cli, argument, pending.path);
    return false;
}

// What was read from a pipe cannot be read twice, so the other build gets a copy.
static const char *passed_on(Cli *cli, const char *argument) {
    for (size_t i = 0; i < cli->piped_rules.count; i++) {
        PipedRules rules = cli->piped_rules.items[i];
        size_t flag = (uintptr_t)rules.argument - (uintptr_t)argument; // as in --rules=FILE
        if (flag <= strlen(argument))
            return arena_printf(&cli->arena, "%.*s/dev/fd/%d", (int)flag, argument,
                                copy_of(rules.text));
    }
    return argument == pending.path && !path_is_regular(argument) ? "-" : argument;
}

// The same command line, for this input alone.
static char **arguments_for(Cli *cli, const char *build) {
    Strings line = {0};
    arena_push(&cli->arena, &line, build);
    for (char **argument = cli->argv + 1; *argument; argument++)
        if (!is_other_input(cli, *argument) &&
            !(cli->options.watch && string_is(*argument, "--watch")))
            arena_push(&cli->arena, &line, passed_on(cli, *argument));
    arena_push(&cli->arena, &line, NULL);
    return (char **)line.items;
}

static void hand_to_oldest(int least, Reading worst) {
    Cli *cli = pending.cli;
    for (int major = least; major <= NEWEST_LLVM; major++) {
        const char *build = sibling(cli, major);
        if (!build || (worst != MAY_NOT_READ && probe(build) > worst))
            continue;
        if (!path_is_regular(pending.path) && dup2(copy_of(pending.bytes), STDIN_FILENO) < 0)
            return;
        if (cli->worker.is_one)
            setenv(BATCH_CHANNEL_VARIABLE, arena_printf(&cli->arena, "%d", cli->worker.result),
                   true);
        setenv(FOLDER_MEMBER_VARIABLE, pending.path, true);
        execv(build, arguments_for(cli, build));
        unsetenv(FOLDER_MEMBER_VARIABLE);
        unsetenv(BATCH_CHANNEL_VARIABLE);
    }
}

void handover_consider(Cli *cli, const char *path, Slice bytes) {
    pending.cli = cli;
    pending.path = is_plain_llrw(cli) ? path : NULL;
    pending.bytes = bytes;
    // An older reader may crash on newer bitcode, or drop what it does not know.
    int major = pending.path && ir_is_bitcode(bytes) ? needed_llvm_major(bytes) : 0;
    if (major <= ir_llvm_major())
        return;
    hand_to_oldest(major, MAY_NOT_READ);
    // No build is new enough, and the newest comes closest.
    while (--major > ir_llvm_major())
        if (sibling(cli, major))
            hand_to_oldest(major, READS_CHANGED);
}

void handover_after_failure(void) {
    int major = pending.path ? needed_llvm_major(pending.bytes) : 0;
    bool is_newer = major > ir_llvm_major();
    // A newer LLVM would drop the pointees, and with them the very mistake.
    if (pending.path &&
        (is_newer || ir_is_bitcode(pending.bytes) || !ir_text_has_typed_pointers(pending.bytes))) {
        hand_to_oldest(ir_llvm_major() + 1, READS_UNCHANGED);
        hand_to_oldest(ir_llvm_major() + 1, READS_CHANGED);
    }
    if (is_newer) // no build reads it, and that one knows best what is wrong
        hand_to_oldest(major, MAY_NOT_READ);
    pending.path = NULL;
}

void handover_after_misreading(void) {
    if (pending.path)
        hand_to_oldest(ir_llvm_major() + 1, READS_UNCHANGED);
}
