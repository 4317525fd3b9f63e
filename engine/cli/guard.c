#include "cli/guard.h"

#include "ir/io.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

static struct {
    Cli *cli;
    int (*body)(Cli *cli);
    int status;
    const char *volatile file, *volatile meaning, *volatile temporary;
} guard;

void guard_enter(const char *file, const char *meaning) {
    guard.file = file;
    guard.meaning = meaning;
}

void guard_temporary(const char *path) {
    guard.temporary = path;
}

// Nothing here may allocate: the heap may be what broke.
static void put(const char *text, bool as_json) {
    for (; as_json && *text; text++) {
        if (*text == '"' || *text == '\\')
            tell(slice_of("\\"));
        tell((Slice){*text < ' ' ? "?" : text, 1});
    }
    if (!as_json)
        tell(slice_of(text));
}

static void die(const char *cause) {
    if (guard.temporary)
        unlink(guard.temporary);
    bool json = guard.cli->options.json;
    put(json ? "{\"kind\": \"diagnostic\", \"severity\": \"error\", \"hint\": null, \"line\": "
               "null, \"column\": null, \"file\": \""
             : "",
        false);
    put(guard.file ? guard.file : "llrw", json);
    put(json ? "\", \"message\": \"" : ": error: ", false);
    put(guard.meaning ? guard.meaning : "internal error", json);
    put(": ", false);
    put(cause, json);
    put(json ? "\"}\n" : "\n", false);
    _exit(STATUS_ERROR);
}

static void on_crash(int signal) {
    die(signal == SIGABRT ? "it aborted, or ran out of memory" : "it crashed, or nests too deeply");
}

static void on_interruption(int signal) {
    if (guard.temporary)
        unlink(guard.temporary);
    raise(signal);
}

static void handle(int signal, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK | SA_RESETHAND}, old;
    if (sigaction(signal, &action, &old) == 0 && old.sa_handler == SIG_IGN &&
        handler == on_interruption)
        sigaction(signal, &old, NULL); // as under nohup
}

static void run_body(void) {
    static char signal_stack[1 << 16];
    stack_t old;
    if (sigaltstack(NULL, &old) == 0 && (old.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP},
                     interruptions[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        handle(crashes[i], on_crash);
    for (size_t i = 0; i < COUNT_OF(interruptions); i++)
        handle(interruptions[i], on_interruption);
    // So that these come back as errors from write.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    ir_on_fatal_error(die);
    guard.status = guard.body(guard.cli);
}

enum { STACK_MIB = 1024, SMALLEST_STACK_MIB = 16, GUARD_BYTES = 1 << 20 };

#ifdef __SANITIZE_ADDRESS__
static void *run_thread(void *unused) {
    run_body();
    return unused;
}

// AddressSanitizer cannot follow a switch of stacks.
static bool run_on_stack(size_t size) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size / 16);
    return pthread_create(&thread, &attributes, run_thread, NULL) == 0 &&
           pthread_join(thread, NULL) == 0;
}
#else
// Not a thread: with just one, malloc takes no locks.
static bool run_on_stack(size_t size) {
    char *stack = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    ucontext_t caller, callee;
    if (stack == MAP_FAILED || mprotect(stack, GUARD_BYTES, PROT_NONE) != 0 ||
        getcontext(&callee) != 0)
        return false;
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    callee.uc_link = &caller;
    makecontext(&callee, run_body, 0);
    return swapcontext(&caller, &callee) == 0;
}
#endif

int guard_run(Cli *cli, int (*body)(Cli *cli)) {
    guard.cli = cli;
    guard.body = body;
    // Under a cap on memory, the stack must leave most of it to the heap.
    struct rlimit caps[2];
    size_t size = (size_t)STACK_MIB << 20;
    if (getrlimit(RLIMIT_AS, &caps[0]) == 0 && getrlimit(RLIMIT_DATA, &caps[1]) == 0)
        for (size_t i = 0; i < COUNT_OF(caps); i++)
            size = caps[i].rlim_cur / 4 < size ? caps[i].rlim_cur / 4 >> 20 << 20 : size;
    if (size < (size_t)SMALLEST_STACK_MIB << 20 || !run_on_stack(size))
        run_body();
    return guard.status;
}
