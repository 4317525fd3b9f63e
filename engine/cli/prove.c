// llrw prove
#include "prove/prove.h"
#include "cli/cli.h"

enum { DEFAULT_MILLISECONDS = 1000, WIDEST = 64, LONGEST_MILLISECONDS = 86400000 };

static const char *const status_names[] = {"proved", "skipped", "unknown", "refuted"};

static bool read_widths(Cli *cli, Prover *prover) {
    // Narrow ones first, but a counterexample at i1 or i2 is the least telling.
    const char *at = cli->options.widths ? cli->options.widths : "4,8,3,2,1,16,32,64";
    for (char *end; *at; at = end + (*end == ',')) {
        unsigned long width = strtoul(at + (*at == 'i'), &end, 10);
        if (!width || width > WIDEST || (*end && *end != ','))
            break;
        arena_push(&cli->arena, &prover->widths, (unsigned)width);
    }
    prover->needed_width = cli->options.widths ? WIDEST : NARROW_WIDTH;
    return (!*at && prover->widths.count) ||
           usage_error(cli, "--widths takes numbers from 1 to %d, as in 4,8,32", WIDEST);
}

static json_t *json_widths(const Widths *widths) {
    json_t *list = json_array();
    for (size_t i = 0; i < widths->count; i++)
        json_array_append_new(list, json_integer(widths->items[i]));
    return list;
}

static void say_as_json(Cli *cli, const RuleGroup *group, const Proof *proof) {
    json_t *counterexample = json_null();
    if (proof->status == PROOF_REFUTED) {
        json_t *inputs = json_array();
        for (size_t i = 0; i < proof->inputs.count; i++)
            json_array_append_new(inputs, json_pack("{so ss}", "name",
                                                    json_text(proof->inputs.items[i].name), "value",
                                                    proof->inputs.items[i].value));
        counterexample =
            json_pack("{si so so so}", "width", (int)proof->refuted_at, "inputs", inputs, "match",
                      json_text(proof->source), "result", json_text(proof->target));
    }
    say_json(
        cli,
        json_located(
            json_pack("{ss so ss so so so so}", "kind", "proof", "rule", json_text(group->label),
                      "status", status_names[proof->status], "widths",
                      proof->status == PROOF_REFUTED ? json_array() : json_widths(&proof->proved),
                      "undecided", json_widths(&proof->undecided), "reason",
                      json_text(proof->reason), "counterexample", counterexample),
            group->span));
}

static void add_widths(Text *line, const char *lead, const Widths *widths) {
    for (size_t i = 0; i < widths->count; i++)
        text_printf(line, "%s i%u", i ? "," : lead, widths->items[i]);
}

static void say_as_text(Cli *cli, const RuleGroup *group, const Proof *proof) {
    static const Style styles[] = {GOOD, FAINT, WARNING, BAD};
    Text line = {0};
    text_printf(&line, "%s: %s: %s", span_location(&cli->arena, group->span),
                styled(cli, BOLD, group->label),
                styled(cli, styles[proof->status], status_names[proof->status]));
    if (proof->status == PROOF_PROVED) {
        add_widths(&line, " at", &proof->proved);
        add_widths(&line, "; out of time at", &proof->undecided);
    } else if (proof->status == PROOF_REFUTED) {
        text_printf(&line, " at i%u%s%s", proof->refuted_at, proof->reason ? ": " : "",
                    proof->reason ? proof->reason : "");
    } else {
        text_printf(&line, ": %s", proof->reason);
        add_widths(&line, " at", &proof->undecided);
        add_widths(&line, "; it holds at", &proof->proved);
    }
    for (size_t i = 0; i < proof->inputs.count; i++)
        text_printf(&line, "\n    %s = %s", proof->inputs.items[i].name,
                    proof->inputs.items[i].value);
    if (proof->source)
        text_printf(&line, "\n    the match gives  %s\n    the result gives %s", proof->source,
                    proof->target);
    say(cli, "%s\n", line.bytes);
    text_free(&line);
}

// The rules of a file, then any others that its steps run; each with its alternatives together.
static Rules rules_to_prove(Session *session) {
    Rules rules = {0};
    PointerMap seen = {0};
    for (size_t i = 0; i < session->selected.count; i++) {
        const RuleFile *file = session->selected.items[i];
        for (size_t j = 0; j <= file->steps.count; j++) {
            const Rules *some = j ? &file->steps.items[j - 1]->rules : &file->rules;
            for (size_t k = 0; k < some->count; k++)
                if (session_uses(session, some->items[k]->group) && map_add(&seen, some->items[k]))
                    arena_push(&session->arena, &rules, some->items[k]);
        }
    }
    map_free(&seen);
    return rules;
}

static int prove_all(Cli *cli, Prover *prover, Rules rules) {
    size_t counts[COUNT_OF(status_names)] = {0};
    for (size_t first = 0, end = 0; first < rules.count; first = end) {
        const RuleGroup *group = rules.items[first]->group;
        while (end < rules.count && rules.items[end]->group == group)
            end++;
        Proof proof = prove_rules(prover, rules.items + first, end - first, &cli->arena);
        if (proof.status == PROOF_FAILED) {
            report(&cli->diagnostics, SEVERITY_ERROR, group->span,
                   prover->solver.process
                       ? NULL
                       : "'llrw prove' needs the program z3 on PATH: apt install z3",
                   "%s", proof.reason);
            return STATUS_ERROR;
        }
        if (proof.never_matches)
            report(&cli->diagnostics, SEVERITY_WARNING, group->span, NULL,
                   "the guard of '%s' can never hold", group->label);
        (cli->options.json ? say_as_json : say_as_text)(cli, group, &proof);
        counts[proof.status]++;
    }
    json_t *summary = json_pack("{ss}", "kind", "summary");
    Text line = {0};
    static const ProofStatus order[] = {PROOF_PROVED, PROOF_REFUTED, PROOF_UNKNOWN, PROOF_SKIPPED};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        json_object_set_new(summary, status_names[order[i]],
                            json_integer((json_int_t)counts[order[i]]));
        text_add_listed(
            &line, arena_printf(&cli->arena, "%zu %s", counts[order[i]], status_names[order[i]]));
    }
    if (cli->options.json)
        say_json(cli, json_incref(summary));
    else
        say(cli, "%s\n", line.bytes);
    json_decref(summary);
    text_free(&line);
    return counts[PROOF_REFUTED] || counts[PROOF_UNKNOWN] ? STATUS_NEGATIVE : STATUS_SUCCESS;
}

int command_prove(Cli *cli) {
    const Options *options = &cli->options;
    uint64_t milliseconds = options->timeout ? options->timeout : DEFAULT_MILLISECONDS;
    Prover prover = {.milliseconds = milliseconds < LONGEST_MILLISECONDS ? (unsigned)milliseconds
                                                                         : LONGEST_MILLISECONDS};
    if (!(options->arguments.count || usage_error(cli, "no rules to prove")) ||
        !read_widths(cli, &prover))
        return STATUS_ERROR;
    Session session;
    bool loaded = start_session(cli, &session, &options->arguments);
    session.scripting.only_checking = true;
    int status = loaded && session_prepare(&session)
                     ? prove_all(cli, &prover, rules_to_prove(&session))
                     : STATUS_ERROR;
    prover_free(&prover);
    session_free(&session);
    return status;
}
