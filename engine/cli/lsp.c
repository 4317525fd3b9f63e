// llrw lsp: standard input and output, and a process for each of the server's tasks.
#include "cli/aside.h"
#include "cli/input.h"
#include "lsp/frames.h"
#include "lsp/server.h"
#include "support/clock.h"
#include "support/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SECONDS_AT_SHUTDOWN = 1, TRIAL_NICENESS = 10 };

static const uint64_t seconds_for[] = {[TASK_CHECK] = 20, [TASK_TRIAL] = 1800, [TASK_REQUEST] = 10};

typedef struct Worker {
    Task *task;
    pid_t process;
    int reports; // a pipe
    Text unread;
    uint64_t start;
} Worker;

typedef struct Loop {
    Cli *cli;
    Server server;
    Text input;
    bool input_has_ended;
    VEC(Worker) workers;
} Loop;

static void send_message(void *cli, const json_t *message) {
    Text frame = {0};
    frame_add(message, &frame);
    say_slice(cli, text_slice(&frame));
    text_free(&frame);
}

// Reports go to standard error, so that the crash handler's message arrives by the same pipe.
static _Noreturn void work(Loop *loop, const Task *task, int reports) {
    setpgid(0, 0);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(reports, STDERR_FILENO);
    loop->cli->options.json = true;
    if (task->kind == TASK_REQUEST) // someone is waiting, and so are all later messages
        loop->cli->options.setup.lua_instructions = DEFAULT_LUA_INSTRUCTIONS / 20;
    if (task->kind == TASK_TRIAL)
        setpriority(PRIO_PROCESS, 0, TRIAL_NICENESS);
    task_run(&loop->server, task, tell_json);
    aside_end(true);
}

static void start_worker(Loop *loop, Task *task) {
    int ends[2] = {-1, -1};
    pid_t process = pipe2(ends, O_CLOEXEC) == 0 ? aside_start() : -1;
    int error = errno;
    if (process == 0)
        work(loop, task, ends[1]);
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        server_end_task(&loop->server, task, strerror(error));
        return;
    }
    setpgid(process, process); // so that its solver can be stopped with it
    vec_push(&loop->workers, (Worker){task, process, ends[0], .start = nanoseconds()});
}

static void end_worker(Loop *loop, size_t index, bool has_finished) {
    Worker worker = loop->workers.items[index];
    loop->workers.items[index] = vec_last(&loop->workers);
    loop->workers.count--;
    if (!has_finished)
        kill(-worker.process, SIGKILL);
    bool succeeded = aside_wait(worker.process);
    close(worker.reports);
    text_free(&worker.unread);
    server_end_task(&loop->server, worker.task,
                    !has_finished ? "it ran past the limit on time"
                    : succeeded   ? NULL
                                  : "it crashed");
}

// False at the end of the stream.
static bool read_some(int descriptor, Text *text) {
    char block[1 << 16];
    ssize_t got = read(descriptor, block, sizeof block);
    if (got > 0)
        text_append(text, block, (size_t)got);
    return got > 0 || (got < 0 && (errno == EINTR || errno == EAGAIN));
}

static bool hear_worker(Loop *loop, Worker *worker) {
    bool goes_on = read_some(worker->reports, &worker->unread);
    const char *start = text_string(&worker->unread), *line = start;
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        json_t *report = json_loadb(line, (size_t)(end - line), JSON_ALLOW_NUL, NULL);
        if (report)
            server_hear(&loop->server, worker->task, report);
        else
            tell((Slice){line, (size_t)(end + 1 - line)});
    }
    text_drop_front(&worker->unread, (size_t)(line - start));
    return goes_on;
}

static bool is_unwanted(const Loop *loop, const Worker *worker) {
    uint64_t seconds = (nanoseconds() - worker->start) / 1000000000;
    bool is_ending = loop->server.is_shut_down || (loop->input_has_ended && !loop->server.request);
    return !worker->task->document ||
           seconds >= (is_ending ? SECONDS_AT_SHUTDOWN : seconds_for[worker->task->kind]);
}

// Messages that have come together are all taken before a check starts, since each may outdate it.
static void take_messages(Loop *loop) {
    Server *server = &loop->server;
    Slice unread = text_slice(&loop->input), message;
    for (bool goes_on = true; goes_on && !server->has_exited;) {
        while (!server->request && !server->has_exited && frame_take(&unread, &message))
            server_receive(server, message);
        bool was_waiting = server->request != NULL;
        for (size_t i = loop->workers.count; i-- > 0;)
            if (is_unwanted(loop, &loop->workers.items[i]))
                end_worker(loop, i, false);
        for (Task *task; !server->has_exited && (task = server_next_task(server));)
            start_worker(loop, task);
        goes_on = was_waiting && !server->request;
    }
    text_drop_front(&loop->input, loop->input.length - unread.length);
}

static void wait_for_news(Loop *loop) {
    enum { TICK_MILLISECONDS = 250 };
    size_t count = loop->workers.count;
    struct pollfd *sources = mem_zeroed(count + 1, sizeof *sources);
    for (size_t i = 0; i < count; i++)
        sources[i] = (struct pollfd){loop->workers.items[i].reports, POLLIN};
    sources[count] = (struct pollfd){loop->input_has_ended ? -1 : STDIN_FILENO, POLLIN};
    poll(sources, count + 1, count ? TICK_MILLISECONDS : -1);
    for (size_t i = count; i-- > 0;)
        if (sources[i].revents && !hear_worker(loop, &loop->workers.items[i]))
            end_worker(loop, i, true);
    if (sources[count].revents)
        loop->input_has_ended = !read_some(STDIN_FILENO, &loop->input);
    free(sources);
}

int command_lsp(Cli *cli) {
    if (cli->options.arguments.count)
        return usage_error(cli, "the editor names the files, over standard input"), STATUS_ERROR;
    Loop loop = {cli,
                 {{cli, send_message, &cli->options.setup, installation_prefix(cli),
                   &cli->diagnostics, parse_embedded_module}}};
    do {
        wait_for_news(&loop);
        take_messages(&loop);
    } while (!loop.server.has_exited && !cli->output_error &&
             (!loop.input_has_ended || loop.workers.count));
    while (loop.workers.count)
        end_worker(&loop, 0, false);
    int status = loop.server.is_shut_down ? STATUS_SUCCESS : STATUS_NEGATIVE;
    server_free(&loop.server);
    vec_free(&loop.workers);
    text_free(&loop.input);
    return status;
}
