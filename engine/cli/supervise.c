#include "cli/supervise.h"

#include "cli/stats.h"
#include "hosts/exec/events.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Supervisor {
    Cli *cli;
    const ExecSetup *setup;
    Observed *observed;
    int log;
    Text unread; // the start of an event that is not all there yet
    Text *held;  // messages that wait for the end; or NULL
    StringMap passes;
} Supervisor;

static void note_pass(Supervisor *supervisor, Slice name, uint64_t occurrence) {
    Arena *arena = &supervisor->cli->arena;
    uint64_t *highest = string_map_get(&supervisor->passes, name);
    if (highest && *highest >= occurrence)
        return;
    const char *kept = arena_strndup(arena, name.bytes, name.length);
    string_map_put(&supervisor->passes, slice_of(kept),
                   arena_copy(arena, &occurrence, sizeof occurrence));
    arena_push(arena, &supervisor->observed->passes, (PassSeen){kept, occurrence});
}

static void note_run(Supervisor *supervisor, Event event, Slice stats) {
    Observed *observed = supervisor->observed;
    if (event.position >= supervisor->setup->session_count)
        return;
    PositionSeen *position = &observed->positions[event.position];
    position->ran = true;
    arena_push(&supervisor->cli->arena, &observed->modules,
               (ModuleSeen){event.module, event.count});
    // The sizes differ only if a rule file was edited while the command ran.
    size_t count = supervisor->setup->sessions[event.position].program.groups.count;
    if (stats.length == count * sizeof(RuleStats))
        stats_add(position->stats, stats.bytes, count);
}

static void note_library(Supervisor *supervisor, Strings *libraries, Slice path) {
    Arena *arena = &supervisor->cli->arena;
    const char *name = path_base_name(arena_strndup(arena, path.bytes, path.length));
    if (!strings_contain(libraries, name))
        arena_push(arena, libraries, name);
}

static void handle_event(Supervisor *supervisor, Event event, Slice bytes) {
    Cli *cli = supervisor->cli;
    Observed *observed = supervisor->observed;
    switch (event.kind) {
    case EVENT_OUTPUT:
        observed->reports++;
        say_slice(cli, bytes);
        break;
    case EVENT_MESSAGE:
        if (supervisor->held)
            text_append(supervisor->held, bytes.bytes, bytes.length);
        else
            tell(bytes);
        break;
    case EVENT_REMARK: text_append(&cli->remarks, bytes.bytes, bytes.length); break;
    case EVENT_PASS: note_pass(supervisor, bytes, event.count); break;
    case EVENT_RAN: note_run(supervisor, event, bytes); break;
    case EVENT_FAILED: observed->failed = true; break;
    case EVENT_DIFFERED: observed->differed = true; break;
    case EVENT_LOADED: note_library(supervisor, &observed->loaded, bytes); break;
    case EVENT_NO_BUILD: note_library(supervisor, &observed->without_build, bytes); break;
    case EVENT_STATIC: note_library(supervisor, &observed->linked_statically, bytes); break;
    default: break;
    }
}

static void read_events(Supervisor *supervisor) {
    Text *unread = &supervisor->unread;
    char block[1 << 16];
    for (ssize_t got; (got = read(supervisor->log, block, sizeof block)) > 0;)
        text_append(unread, block, (size_t)got);
    size_t at = 0;
    for (Event event; unread->length - at >= sizeof event; at += sizeof event + event.size) {
        memcpy(&event, unread->bytes + at, sizeof event);
        if (event.size > unread->length - at - sizeof event)
            break;
        handle_event(supervisor, event, (Slice){unread->bytes + at + sizeof event, event.size});
    }
    text_drop_front(unread, at);
}

// Ours, with `variables` in place of those of the same names.
static char **environment_with(Arena *arena, Strings variables) {
    size_t count = variables.count;
    for (char **old = environ; *old; old++) {
        size_t i = 0;
        while (i < count &&
               strncmp(*old, variables.items[i], strcspn(variables.items[i], "=") + 1) != 0)
            i++;
        if (i == count)
            arena_push(arena, &variables, *old);
    }
    arena_push(arena, &variables, NULL);
    return (char **)variables.items;
}

// Passes on reports, and signals, until the command ends. Returns the signal that asked llrw to
// stop, or 0.
static int follow(Supervisor *supervisor, pid_t child, const sigset_t *signals) {
    const struct timespec interval = {.tv_nsec = 50L * 1000 * 1000};
    int status = 0, interruption = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t info;
        int signal = sigtimedwait(signals, &info, &interval);
        if (signal > 0 && signal != SIGCHLD) {
            interruption = signal;
            if (info.si_code != SI_KERNEL) // a terminal tells the command itself
                kill(child, signal);
        }
        read_events(supervisor);
    }
    read_events(supervisor);
    supervisor->observed->status =
        WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return interruption;
}

static sigset_t awaited_signals(void) {
    static const int awaited[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(awaited); i++) {
        struct sigaction action; // under nohup, SIGHUP stays ignored
        if (awaited[i] == SIGCHLD ||
            (sigaction(awaited[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN))
            sigaddset(&signals, awaited[i]);
    }
    return signals;
}

bool supervise(Cli *cli, const ExecSetup *setup, CommandOutput output, Observed *observed) {
    Arena *arena = &cli->arena;
    *observed = (Observed){.positions = ARENA_ARRAY(arena, PositionSeen, setup->session_count)};
    for (size_t i = 0; i < setup->session_count; i++)
        observed->positions[i].stats =
            ARENA_ARRAY(arena, RuleStats, setup->sessions[i].program.groups.count);
    const char *log = make_temporary_file(cli, ".log");
    if (!log)
        return false;
    Text held = {0};
    bool is_quiet = output == OUTPUT_DISCARDED;
    Supervisor supervisor = {cli, setup, observed, open(log, O_RDONLY | O_CLOEXEC),
                             .held = is_quiet ? &held : NULL};
    Strings variables = exec_variables(cli, setup);
    arena_push(arena, &variables, arena_printf(arena, LOG_VARIABLE "=%s", log));
    Spawn spawn = {cli->options.command, environment_with(arena, variables),
                   is_quiet ? "/dev/null" : NULL, output};

    sigset_t signals = awaited_signals(), old;
    pthread_sigmask(SIG_BLOCK, &signals, &old);
    pid_t child;
    bool ok = spawn_command(cli, &spawn, &child);
    int interruption = ok ? follow(&supervisor, child, &signals) : 0;
    close(supervisor.log);
    remove_temporary_file(log);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    // A command that handles the signal and goes on has been followed to its end; otherwise llrw
    // ends as it did.
    if (interruption && (is_quiet || observed->status == 128 + interruption))
        raise(interruption);

    if (supervisor.unread.length) {
        report_error(&cli->diagnostics, NO_SPAN,
                     "reports were lost, since '%s' could not be written", log);
        ok = false;
    }
    if (observed->failed)
        tell(text_slice(&held));
    text_free(&held);
    text_free(&supervisor.unread);
    string_map_free(&supervisor.passes);
    return ok;
}
