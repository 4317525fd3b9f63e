#include "prove/solver.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define END_MARK "llrw-done"
enum { GRACE_MILLISECONDS = 3000 };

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

// Sends and reads at once, so that neither side can block the other.
static Exchange exchange(Solver *solver, Text *request, unsigned milliseconds) {
    text_add(request, "(echo \"" END_MARK "\")\n");
    text_truncate(&solver->reply, 0);
    if (!solver->process && !start(solver))
        return BROKE;
    for (size_t sent = 0; !strstr(text_string(&solver->reply), END_MARK "\n");) {
        struct pollfd wait = {solver->channel,
                              (short)(POLLIN | (sent < request->length ? POLLOUT : 0)), 0};
        int ready = poll(&wait, 1, (int)milliseconds + GRACE_MILLISECONDS);
        if (ready < 0 && errno == EINTR)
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

Answer solver_check(Solver *solver, const char *assertions, unsigned milliseconds) {
    Text request = {0};
    // push and pop are far cheaper than reset, but would switch to a weaker solver unless told.
    text_printf(&request, "%s(push)(set-option :timeout %u)\n%s(check-sat-using %s)\n",
                solver->process ? "(pop)" : "", milliseconds, assertions,
                strstr(assertions, "(forall ") ? "bv" : "qfbv");
    Exchange result = exchange(solver, &request, milliseconds);
    text_free(&request);
    const char *reply = text_string(&solver->reply);
    if (result == OVERRAN || string_is(reply, "unknown") || strstr(reply, "canceled") ||
        strstr(reply, "timeout\""))
        return ANSWER_UNKNOWN;
    return string_is(reply, "unsat") ? ANSWER_UNSAT
           : string_is(reply, "sat") ? ANSWER_SAT
                                     : ANSWER_FAILURE;
}

const char *solver_value(Solver *solver, const char *term) {
    Text request = {0};
    text_printf(&request, "(eval %s :completion true)\n", term);
    bool answered = solver->process && exchange(solver, &request, 0) == ANSWERED;
    text_free(&request);
    return answered ? text_string(&solver->reply) : NULL;
}
