#include "hosts/exec/process.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Process process;
static Text *held_messages; // or NULL

_Noreturn void process_fail(void) {
    event_send((Event){EVENT_FAILED}, NULL);
    remove_unfinished_outputs();
    _exit(2);
}

// False if nobody listens.
static bool deliver(Event event, const void *bytes) {
    int error = event_send(event, bytes);
    if (error && error != ENOENT) {
        dprintf(STDERR_FILENO, "llrw: error: cannot report to 'llrw exec' through '%s': %s\n",
                getenv(LOG_VARIABLE), strerror(error));
        process_fail();
    }
    return !error;
}

void process_tell(Event event, const void *bytes) {
    deliver(event, bytes);
}

static void append_remark(Slice line) {
    const char *path = process.settings.remarks;
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    int error = file < 0 ? errno : file_write_descriptor(file, line.bytes, line.length);
    if (error) {
        report_error(&process.diagnostics, NO_SPAN, "cannot write '%s': %s", path, strerror(error));
        process_fail();
    }
    close(file);
}

// The host's standard output may be its result, so it is never used.
static void write_stream(void *unused, Stream stream, Slice text) {
    (void)unused;
    static const EventKind kinds[] = {[STREAM_OUTPUT] = EVENT_OUTPUT,
                                      [STREAM_MESSAGES] = EVENT_MESSAGE,
                                      [STREAM_REMARKS] = EVENT_REMARK};
    if (held_messages && stream == STREAM_MESSAGES)
        text_append(held_messages, text.bytes, text.length);
    else if (!text.length || deliver((Event){kinds[stream], .size = text.length}, text.bytes))
        return;
    else if (stream == STREAM_REMARKS)
        append_remark(text);
    else
        file_write_descriptor(STDERR_FILENO, text.bytes, text.length);
}

static void take_lock(void) {
    pthread_mutex_lock(&lock);
}

void process_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static void read_settings(void) {
    pthread_atfork(take_lock, process_unlock, process_unlock);
    process.reporter.write = write_stream;
    process.diagnostics = (Diagnostics){reporter_diagnostic, &process.reporter};
    const char *text = getenv(SETTINGS_VARIABLE);
    ExecSettings *settings = &process.settings;
    if (!exec_settings_decode(text ? text : "", settings, &process.arena, &process.diagnostics))
        process_fail();
    process.reporter =
        (Reporter){settings->json, settings->output_has_color, settings->messages_have_color,
                   settings->remarks != NULL, .write = write_stream};
    process.sessions = ARENA_ARRAY(&process.arena, Session *, settings->positions.count);
}

Process *process_lock(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    take_lock();
    return &process;
}

Session *process_session(Process *self, size_t position) {
    if (self->sessions[position])
        return self->sessions[position];
    Session *session = self->sessions[position] = ARENA_NEW(&self->arena, Session);
    // `llrw exec` has shown the warnings of loading already, when it checked the rules.
    Text messages = {0};
    held_messages = &messages;
    bool ok = position_start(&self->settings, &self->settings.positions.items[position], session,
                             &self->reporter, &self->diagnostics);
    session->passes.run = ir_run_passes_here;
    session->warner.remembers = true;
    held_messages = NULL;
    if (!ok || !getenv(LOG_VARIABLE))
        write_stream(NULL, STREAM_MESSAGES, text_slice(&messages));
    text_free(&messages);
    if (!ok)
        process_fail();
    return session;
}

// Without `llrw exec`, nobody else would say that rules have never run.
__attribute__((destructor)) static void warn_of_unused_positions(void) {
    if (!process.sessions || getenv(LOG_VARIABLE) || pthread_mutex_trylock(&lock) != 0)
        return;
    for (size_t i = 0; i < process.settings.positions.count; i++) {
        const Position *position = &process.settings.positions.items[i];
        if (!process.sessions[i] && position->pass)
            report(&process.diagnostics, SEVERITY_WARNING, NO_SPAN, NULL,
                   "the rules of --%s '%s' never ran in %s, which never came to that place",
                   position_kind_name(position->kind), position->pass,
                   program_invocation_short_name);
    }
    process_unlock();
}
