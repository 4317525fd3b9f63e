#include "prove/solver.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define END_MARK "llrw-done"
enum { POLL_MILLISECONDS = 20, READING_MILLISECONDS = 10000 };
// For a solver that hangs without using the processor.
enum { LEAST_PATIENCE_MILLISECONDS = 60000, PATIENCE_FACTOR = 20 };

static bool start(Solver *solver) {
    int ends[2];
    int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
    if (!error) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
            posix_spawn_file_actions_adddup2(&actions, ends[1], descriptor);
        error = posix_spawnp(&solver->process, "z3", &actions, NULL, (char *[]){"z3", "-in", NULL},
                             environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        solver->channel = ends[0];
        if (error)
            close(ends[0]);
    }
    if (error) {
        solver->process = 0;
        text_printf(&solver->reply, "cannot start z3: %s", strerror(error));
    }
    return !error;
}

static void end_process(Solver *solver) {
    if (!solver->process)
        return;
    close(solver->channel);
    kill(solver->process, SIGKILL);
    waitpid(solver->process, NULL, 0);
    solver->process = 0;
}

void solver_stop(Solver *solver) {
    end_process(solver);
    text_free(&solver->reply);
}

typedef enum Exchange { ANSWERED, OVERRAN, BROKE } Exchange;

static uint64_t milliseconds_on(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}

// The limit is on the solver's own processor time, so that a busy machine changes no verdict.
// Sends and reads at once, so that neither side can block the other.
static Exchange exchange(Solver *solver, Text *request, unsigned milliseconds) {
    text_add(request, "(echo \"" END_MARK "\")\n");
    text_truncate(&solver->reply, 0);
    if (!solver->process && !start(solver))
        return BROKE;
    clockid_t clock = CLOCK_MONOTONIC;
    clock_getcpuclockid(solver->process, &clock);
    uint64_t limit = milliseconds_on(clock) + milliseconds;
    uint64_t deadline = milliseconds_on(CLOCK_MONOTONIC) + LEAST_PATIENCE_MILLISECONDS +
                        (uint64_t)PATIENCE_FACTOR * milliseconds;
    for (size_t sent = 0; !strstr(text_string(&solver->reply), END_MARK "\n");) {
        struct pollfd wait = {solver->channel,
                              (short)(POLLIN | (sent < request->length ? POLLOUT : 0)), 0};
        int ready = poll(&wait, 1, POLL_MILLISECONDS);
        if (ready < 0 ? errno == EINTR
                      : !ready && milliseconds_on(clock) < limit &&
                            milliseconds_on(CLOCK_MONOTONIC) < deadline)
            continue;
        char buffer[4096];
        ssize_t done = 0;
        if (ready > 0 && wait.revents != POLLOUT &&
            (done = read(solver->channel, buffer, sizeof buffer)) > 0)
            text_append(&solver->reply, buffer, (size_t)done);
        else if (ready > 0 && wait.revents == POLLOUT)
            sent += (size_t)(done = send(solver->channel, request->bytes + sent,
                                         request->length - sent, MSG_NOSIGNAL | MSG_DONTWAIT));
        if (done <= 0) {
            end_process(solver);
            text_add(&solver->reply, "z3 stopped without an answer");
            return ready == 0 ? OVERRAN : BROKE;
        }
    }
    text_truncate(&solver->reply,
                  (size_t)(strstr(solver->reply.bytes, END_MARK) - solver->reply.bytes));
    text_trim_end(&solver->reply);
    return ANSWERED;
}

static const char *tactic_for(const char *assertions) {
    bool is_quantified = strstr(assertions, "(forall ");
    if (strstr(assertions, "(fp."))
        return is_quantified
                   ? "(then simplify fpa2bv simplify bv)"
                   : "(then simplify propagate-values solve-eqs simplify fpa2bv simplify qfbv)";
    return is_quantified ? "bv" : "qfbv";
}

// So that no question pays for the start. The bits of a NaN are worked out in the formula, so z3
// need not leave them open.
static bool warm_up(Solver *solver) {
    Text request = {0};
    text_add(&request, "(set-option :rewriter.hi_fp_unspecified true)(push)");
    bool answered = exchange(solver, &request, READING_MILLISECONDS) == ANSWERED;
    text_free(&request);
    return answered;
}

Answer solver_check(Solver *solver, const char *assertions, unsigned milliseconds) {
    Text request = {0};
    // push and pop are far cheaper than reset, but would switch to a weaker solver unless told.
    text_printf(&request, "(pop)(push)\n%s(check-sat-using %s)\n", assertions,
                tactic_for(assertions));
    if (!solver->process && !warm_up(solver)) {
        text_free(&request);
        return ANSWER_FAILURE;
    }
    Exchange result = exchange(solver, &request, milliseconds);
    text_free(&request);
    const char *reply = text_string(&solver->reply);
    if (result == OVERRAN || string_is(reply, "unknown"))
        return ANSWER_UNKNOWN;
    return string_is(reply, "unsat") ? ANSWER_UNSAT
           : string_is(reply, "sat") ? ANSWER_SAT
                                     : ANSWER_FAILURE;
}

const char *solver_model(Solver *solver, const Strings *constants, Arena *arena) {
    Text request = {0}, model = {0};
    for (size_t i = 0; i < constants->count; i++)
        text_printf(&request, "(eval %s :completion true)\n", constants->items[i]);
    bool answered = solver->process &&
                    exchange(solver, &request, READING_MILLISECONDS) == ANSWERED &&
                    !strstr(text_string(&solver->reply), "(");
    const char *value = text_string(&solver->reply);
    text_add(&model, "(and true");
    for (size_t i = 0; answered && i < constants->count; i++) {
        size_t length = strcspn(value, "\n");
        text_printf(&model, " (= %s %.*s)", constants->items[i], (int)length, value);
        value += length + (value[length] != 0);
    }
    text_add(&model, ")");
    text_free(&request);
    const char *formula = text_move_to(arena, &model);
    return answered ? formula : NULL;
}

const char *solver_value(Solver *solver, const char *term) {
    Text request = {0};
    text_printf(&request, "(eval %s :completion true)\n", term);
    bool answered = solver->process && exchange(solver, &request, READING_MILLISECONDS) == ANSWERED;
    text_free(&request);
    return answered ? text_string(&solver->reply) : NULL;
}
