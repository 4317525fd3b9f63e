#include "cli/crash_handler.h"

#include "cli/handover.h"
#include "ir/io.h"
#include "script/pulse.h"
#include "support/limits.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

static struct {
    Cli *cli;
    int (*body)(Cli *cli);
    int status;
    const char *volatile file, *volatile temporary;
    const char *volatile meaning; // of a crash now; NULL for a bug of ours
    volatile double input_mib, peak_mib_before;
    volatile sig_atomic_t ticks; // since the last input or script began
} state;

static size_t heap_in_use(void) {
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 16 << 20; // a generous guess
#endif
}

static double peak_mib(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (double)usage.ru_maxrss / 1024 : 0;
}

void begin_reading(const char *file) {
    struct stat status;
    state.ticks = 0;
    state.peak_mib_before = peak_mib();
    // What came through a pipe is on the heap by now.
    bool is_file = stat(file, &status) == 0 && S_ISREG(status.st_mode);
    state.input_mib = (double)(is_file ? (size_t)status.st_size : heap_in_use()) / (1 << 20);
    state.file = file;
    errno = 0; // see die_of
    state.meaning = "LLVM cannot read this file, which is corrupt or invalid";
}

void end_reading(void) {
    state.meaning = NULL;
}

void note_reading_library(const char *file) {
    static const char *input;
    static double input_mib;
    if (file) {
        input = state.file;
        input_mib = state.input_mib;
        begin_reading(file);
    } else {
        end_reading();
        state.file = input;
        state.input_mib = input_mib;
    }
}

void remove_on_crash(const char *path) {
    state.temporary = path;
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
    if (state.temporary)
        unlink(state.temporary);
    bool json = state.cli->options.json;
    put(json ? "{\"kind\": \"diagnostic\", \"severity\": \"error\", \"hint\": null, \"line\": "
               "null, \"column\": null, \"file\": \""
             : "",
        false);
    put(state.file ? state.file : "llrw", json);
    put(json ? "\", \"message\": \"" : ": error: ", false);
    put(state.meaning ? state.meaning : "internal error", json);
    put(": ", false);
    put(cause, json);
    put(json ? "\"}\n" : "\n", false);
    _exit(STATUS_ERROR);
}

// A failed allocation ends in LLVM's handler, an abort or a null pointer. `error` is errno then.
static void die_of(int error, const char *cause) {
    if (error == ENOMEM) {
        cause = state.meaning ? "reading this file takes more than the process can get"
                              : "the run takes more than the process can get";
        state.meaning = "out of memory";
    }
    die(cause);
}

static void on_fatal_error(const char *reason) {
    int error = errno;
    handover_after_failure(); // a newer LLVM may read what this one gives up on
    die_of(error, reason);
}

static void handle(int signal, void (*handler)(int));

static void on_crash(int signal) {
    int error = errno;
    // A newer LLVM may read what this one crashes on. Asking needs the heap, so it may crash again.
    static volatile sig_atomic_t has_asked;
    if (state.meaning && !has_asked) {
        has_asked = true;
        handle(signal, on_crash);
        sigset_t blocked;
        sigemptyset(&blocked);
        sigaddset(&blocked, signal);
        sigprocmask(SIG_UNBLOCK, &blocked, NULL); // the other build would inherit the mask
        handover_after_failure();
    }
    die_of(error, signal == SIGABRT ? "it aborted" : "it crashed, or nests too deeply");
}

enum {
    TICKS_PER_SECOND = 10,
    READER_SECONDS = 5,
    READER_MIB = 512,
    READER_MIB_PER_MIB = 256,
    LUA_SECONDS = 6, // for the default number of instructions
    SECONDS_PER_MIB = 30,
#ifdef __SANITIZE_ADDRESS__
    SLOWNESS = 3,
#else
    SLOWNESS = 1,
#endif
};

static void watch_reader(double seconds) {
    if (seconds > READER_SECONDS)
        die("reading it runs past the limit on time");
    if (peak_mib() - state.peak_mib_before > READER_MIB + READER_MIB_PER_MIB * state.input_mib)
        die("reading it runs past the limit on memory");
}

static void watch_script(double seconds) {
    bool running = atomic_exchange(&script_pulse.ran, false) || script_pulse.in_library ||
                   script_pulse.has_large_string;
    uint64_t instructions = state.cli->options.setup.lua_instructions;
    double scale = instructions ? (double)instructions / DEFAULT_LUA_INSTRUCTIONS : 1;
    if (running && seconds > 1 && seconds > LUA_SECONDS * scale) {
        state.meaning = "a script runs past the limit on time";
        die("look for a slow string pattern or a loop over a large string; --lua-instructions "
            "raises the limit");
    }
}

static void on_tick(int signal) {
    (void)signal;
    state.ticks = atomic_exchange(&script_pulse.started, false) ? 0 : state.ticks + 1;
    double seconds =
        (double)state.ticks / TICKS_PER_SECOND / SLOWNESS - SECONDS_PER_MIB * state.input_mib;
    (state.meaning ? watch_reader : watch_script)(seconds);
}

// The timer counts processor time, so a busy machine does not matter. Neither fork nor exec keeps
// it.
static void start_ticking(void) {
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGVTALRM};
    struct timespec tick = {.tv_nsec = 1000000000 / TICKS_PER_SECOND};
    timer_t timer;
    state.ticks = 0;
    if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0)
        timer_settime(timer, 0, &(struct itimerspec){tick, tick}, NULL);
}

static void on_interruption(int signal) {
    if (state.temporary)
        unlink(state.temporary);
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
    sigaction(SIGVTALRM,
              &(struct sigaction){.sa_handler = on_tick,
                                  .sa_flags = SA_ONSTACK | SA_RESTART | SA_NODEFER},
              NULL);
    pthread_atfork(NULL, NULL, start_ticking);
    start_ticking();
    ir_on_fatal_error(on_fatal_error);
    state.status = state.body(state.cli);
}

enum { STACK_MIB = 1024, SMALLEST_STACK_MIB = 16, UNMAPPED_BYTES = 1 << 20 };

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
// Switches stacks rather than starting a thread: with just one thread, malloc takes no locks.
static bool run_on_stack(size_t size) {
    char *stack = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    ucontext_t caller, callee;
    if (stack == MAP_FAILED || mprotect(stack, UNMAPPED_BYTES, PROT_NONE) != 0 ||
        getcontext(&callee) != 0)
        return false;
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    callee.uc_link = &caller;
    makecontext(&callee, run_body, 0);
    return swapcontext(&caller, &callee) == 0;
}
#endif

int run_with_crash_handler(Cli *cli, int (*body)(Cli *cli)) {
    state.cli = cli;
    state.body = body;
    // Under a cap on memory, the stack must leave most of it to the heap.
    struct rlimit caps[2];
    size_t size = (size_t)STACK_MIB << 20;
    if (getrlimit(RLIMIT_AS, &caps[0]) == 0 && getrlimit(RLIMIT_DATA, &caps[1]) == 0)
        for (size_t i = 0; i < COUNT_OF(caps); i++)
            size = caps[i].rlim_cur / 4 < size ? caps[i].rlim_cur / 4 >> 20 << 20 : size;
    if (size < (size_t)SMALLEST_STACK_MIB << 20 || !run_on_stack(size))
        run_body();
    return state.status;
}
