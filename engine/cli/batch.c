#include "cli/batch.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHANNEL_OUTPUT, CHANNEL_ERRORS, CHANNEL_RESULT, CHANNEL_COUNT };

typedef struct Job {
    pid_t process; // 0 once it has ended
    int channels[CHANNEL_COUNT];
    Text said[CHANNEL_COUNT];
    int wait_status, error;
} Job;

static _Noreturn void work_for_parent(Cli *cli, const Batch *batch, size_t index, int channel) {
    cli->worker.is_one = true;
    cli->worker.result = channel;
    Text result = {0};
    int status = batch->work(cli, batch->self, batch->inputs[index], &result);
    bool sent = file_write_descriptor(channel, result.bytes, result.length) == 0;
    _exit(sent ? status : STATUS_ERROR);
}

static _Noreturn void work_in_child(Cli *cli, const Batch *batch, size_t index, const Job *job) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(job->channels[CHANNEL_OUTPUT], STDOUT_FILENO);
    dup2(job->channels[CHANNEL_ERRORS], STDERR_FILENO);
    work_for_parent(cli, batch, index, job->channels[CHANNEL_RESULT]);
}

static void gather(Job *job) {
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        if (job->channels[i] < 0)
            continue;
        if (lseek(job->channels[i], 0, SEEK_END) > 0 && lseek(job->channels[i], 0, SEEK_SET) == 0)
            file_read_descriptor(job->channels[i], SIZE_MAX, &job->said[i]);
        close(job->channels[i]);
    }
    job->process = 0;
}

static bool start(Cli *cli, const Batch *batch, size_t index, Job *job) {
    for (int i = 0; i < CHANNEL_COUNT; i++)
        if ((job->channels[i] = memfd_create("llrw", 0)) < 0)
            job->error = errno;
    if (!job->error && (job->process = fork()) < 0)
        job->error = errno;
    if (job->error)
        gather(job);
    else if (job->process == 0)
        work_in_child(cli, batch, index, job);
    return !job->error;
}

static int finish(Cli *cli, const Batch *batch, size_t index, Job *job) {
    Source input = {.path = batch->inputs[index]};
    int status =
        !job->error && WIFEXITED(job->wait_status) ? WEXITSTATUS(job->wait_status) : STATUS_ERROR;
    tell(text_slice(&job->said[CHANNEL_ERRORS]));
    if (job->error)
        report_error(&cli->diagnostics, span_of_file(&input), "cannot start a worker: %s",
                     strerror(job->error));
    else if (WIFSIGNALED(job->wait_status))
        report_error(&cli->diagnostics, span_of_file(&input), "its worker was ended: %s",
                     strsignal(WTERMSIG(job->wait_status)));
    if (status != STATUS_ERROR)
        say_slice(cli, text_slice(&job->said[CHANNEL_OUTPUT]));
    batch->collect(cli, batch->self, text_slice(&job->said[CHANNEL_RESULT]));
    for (int i = 0; i < CHANNEL_COUNT; i++)
        text_free(&job->said[i]);
    return status > STATUS_ERROR ? STATUS_ERROR : status;
}

static int run_here(Cli *cli, const Batch *batch) {
    Text result = {0};
    int status = batch->work(cli, batch->self, batch->inputs[0], &result);
    batch->collect(cli, batch->self, text_slice(&result));
    text_free(&result);
    return status;
}

int batch_run(Cli *cli, const Batch *batch) {
    const char *channel = getenv(BATCH_CHANNEL_VARIABLE);
    if (channel)
        work_for_parent(cli, batch, 0, (int)strtol(channel, NULL, 10));
    // A watcher must hear which files were read, even if the input is handed over.
    if (batch->count == 1 && !cli->options.watch && !batch->always_forks)
        return run_here(cli, batch);
    size_t workers = job_count(cli);
    signal(SIGCHLD, SIG_DFL);
    Job *jobs = mem_zeroed(batch->count, sizeof *jobs);
    int worst = STATUS_SUCCESS;
    for (size_t started = 0, finished = 0, running = 0; finished < batch->count;) {
        for (; running < workers && started < batch->count; started++)
            running += start(cli, batch, started, &jobs[started]);
        show_progress(cli, finished, batch->count);
        int wait_status = 0;
        pid_t ended = running ? wait(&wait_status) : 0;
        for (size_t i = started; ended > 0 && i-- > finished;) {
            if (jobs[i].process == ended) {
                jobs[i].wait_status = wait_status;
                gather(&jobs[i]);
                running--;
                break;
            }
        }
        show_progress(cli, batch->count, batch->count);
        for (; finished < started && !jobs[finished].process; finished++) {
            int status = finish(cli, batch, finished, &jobs[finished]);
            worst = status > worst ? status : worst;
        }
    }
    free(jobs);
    return worst;
}
