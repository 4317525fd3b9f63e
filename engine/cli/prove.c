// llrw prove
#include "cli/verdicts.h"
#include "prove/workers.h"

enum { LONGEST_MILLISECONDS = 86400000 };

static bool read_numbers(Cli *cli, const char *option, const char *list, unsigned most,
                         Numbers *numbers) {
    const char *at = list;
    for (char *end; at && *at; at = end + (*end == ',')) {
        unsigned long number = strtoul(at + (*at == 'i'), &end, 10);
        if (!number || number > most || (*end && *end != ','))
            break;
        numbers_add(&cli->arena, numbers, (unsigned)number);
    }
    return !at || (!*at && numbers->count) ||
           usage_error(cli, "%s takes numbers from 1 to %u, as in 4,8,16", option, most);
}

static void say_summary(Cli *cli, const size_t *counts) {
    json_t *summary = json_pack("{ss}", "kind", "summary");
    Text line = {0};
    static const ProofStatus order[] = {PROOF_PROVED, PROOF_REFUTED, PROOF_UNKNOWN, PROOF_SKIPPED};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const char *name = proof_status_name(order[i]);
        json_object_set_new(summary, name, json_integer((json_int_t)counts[order[i]]));
        text_add_listed(&line, arena_printf(&cli->arena, "%zu %s", counts[order[i]], name));
    }
    if (cli->options.json)
        say_json(cli, json_incref(summary));
    else
        say(cli, "%s\n", line.bytes);
    json_decref(summary);
    text_free(&line);
}

static int report_proofs(Cli *cli, Workers *workers, const ProofTasks *tasks) {
    size_t counts[PROOF_FAILED] = {0};
    Strings stems = {0};
    bool is_qualified = false;
    for (size_t i = 0; i < tasks->count; i++) {
        const RuleGroup *group = tasks->items[i].items[0]->group;
        show_progress(cli, i, tasks->count);
        const Proof *proof = workers_wait(workers, i);
        show_progress(cli, tasks->count, tasks->count);
        if (proof->status == PROOF_FAILED) {
            report(&cli->diagnostics, SEVERITY_ERROR, group->span, proof_failure_hint(proof), "%s",
                   proof->reason);
            return STATUS_ERROR;
        }
        if (proof->never_matches)
            report(&cli->diagnostics, SEVERITY_WARNING, group->span, NULL, "%s",
                   proof_never_matches(group, &cli->arena));
        bool saves = cli->options.counterexamples && proof->counterexample.function;
        const char *saved = saves ? save_counterexample(cli, group, proof, &stems) : NULL;
        say_verdict(cli, group, proof, saved);
        if (saves && !saved)
            return STATUS_ERROR;
        counts[proof->status]++;
        is_qualified |= (proof->status == PROOF_SKIPPED && !tasks->items[i].items[0]->only_warns) ||
                        proof->assumptions.count;
    }
    say_summary(cli, counts);
    return counts[PROOF_REFUTED] || counts[PROOF_UNKNOWN] || (is_qualified && cli->options.strict)
               ? STATUS_NEGATIVE
               : STATUS_SUCCESS;
}

static int prove_all(Cli *cli, Session *session, ProofSettings *settings) {
    ProofTasks tasks;
    if (!plan_proofs(session, settings, &tasks))
        return STATUS_ERROR;
    Workers *workers = workers_start(settings, tasks.items, tasks.count, job_count(cli));
    int status = report_proofs(cli, workers, &tasks);
    workers_free(workers);
    return status;
}

int command_prove(Cli *cli) {
    const Options *options = &cli->options;
    uint64_t milliseconds = options->timeout ? options->timeout : DEFAULT_PROOF_MILLISECONDS;
    ProofSettings settings = {.milliseconds = milliseconds < LONGEST_MILLISECONDS
                                                  ? (unsigned)milliseconds
                                                  : LONGEST_MILLISECONDS};
    if (!(options->arguments.count || usage_error(cli, "no rules to prove")) ||
        !read_numbers(cli, "--widths", options->widths, WIDEST_PROVED, &settings.widths) ||
        !read_numbers(cli, "--lanes", options->lanes, LONGEST_PROVED, &settings.lengths))
        return STATUS_ERROR;
    Session session;
    bool loaded = start_session(cli, &session, &options->arguments);
    session.scripting.only_checking = true;
    int status =
        loaded && session_prepare(&session) ? prove_all(cli, &session, &settings) : STATUS_ERROR;
    session_free(&session);
    return status;
}
