#include "prove/workers.h"

#include <pthread.h>

enum { STACK_BYTES = 64 << 20 };

typedef struct Job {
    Arena arena;
    Proof proof;
    bool is_ready;
} Job;

struct Workers {
    const ProofSettings *settings;
    const Rules *tasks;
    Job *jobs;
    size_t count, started;
    VEC(pthread_t) threads;
    pthread_mutex_t lock;
    pthread_cond_t progress;
};

static void *work(void *self) {
    Workers *workers = self;
    Prover prover = {workers->settings};
    pthread_mutex_lock(&workers->lock);
    while (workers->started < workers->count) {
        const Rules *task = &workers->tasks[workers->started];
        Job *job = &workers->jobs[workers->started++];
        pthread_mutex_unlock(&workers->lock);
        job->proof = prove_rules(&prover, task->items, task->count, &job->arena);
        pthread_mutex_lock(&workers->lock);
        job->is_ready = true;
        pthread_cond_signal(&workers->progress);
    }
    pthread_mutex_unlock(&workers->lock);
    prover_free(&prover);
    return NULL;
}

Workers *workers_start(const ProofSettings *settings, const Rules *tasks, size_t count,
                       size_t threads) {
    Workers *workers = mem_zeroed(1, sizeof *workers);
    *workers = (Workers){settings,
                         tasks,
                         mem_zeroed(count + 1, sizeof(Job)),
                         count,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .progress = PTHREAD_COND_INITIALIZER};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_t thread;
    while (workers->threads.count < threads && workers->threads.count < count &&
           !pthread_create(&thread, &attributes, work, workers))
        vec_push(&workers->threads, thread);
    pthread_attr_destroy(&attributes);
    if (!workers->threads.count)
        work(workers);
    return workers;
}

const Proof *workers_wait(Workers *workers, size_t task) {
    pthread_mutex_lock(&workers->lock);
    while (!workers->jobs[task].is_ready)
        pthread_cond_wait(&workers->progress, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    return &workers->jobs[task].proof;
}

void workers_free(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->started = workers->count;
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->threads.count; i++)
        pthread_join(workers->threads.items[i], NULL);
    for (size_t i = 0; i < workers->count; i++)
        arena_free(&workers->jobs[i].arena);
    vec_free(&workers->threads);
    free(workers->jobs);
    free(workers);
}
