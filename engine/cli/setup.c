// From the options and the environment to a session.
#include "cli/cli.h"
#include "cli/crash_handler.h"
#include "cli/heap.h"

#include <unistd.h>

const char *installation_prefix(Cli *cli) {
    return path_directory(&cli->arena, path_directory(&cli->arena, cli->executable));
}

bool start_session(Cli *cli, Session *session, const Strings *rules) {
    session_init(session, &cli->diagnostics);
    session->program.on_reading = note_reading_library;
    session_set_up(session, &cli->options.setup);
    session_find_data(session, installation_prefix(cli));
    reporter_listen(&cli->reporter, session, cli->options.trace);
    bool ok = true;
    for (size_t i = 0; i < rules->count; i++) {
        heap_expect_rules(rules->items[i]);
        ok &= session_load(session, rules->items[i]);
        const Source *source = ok ? vec_last(&session->selected)->source : NULL;
        if (source && source->text && path_is_file(rules->items[i]) &&
            !path_is_regular(rules->items[i]))
            arena_push(&cli->arena, &cli->piped_rules,
                       (PipedRules){rules->items[i], {source->text, source->length}});
    }
    cli->rules_ask_sizes = session->program.asks_sizes;
    return ok;
}

size_t job_count(const Cli *cli) {
    enum { MOST_JOBS = 256 };
    uint64_t jobs = cli->options.jobs ? cli->options.jobs : (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
    return jobs < MOST_JOBS ? jobs : MOST_JOBS;
}
