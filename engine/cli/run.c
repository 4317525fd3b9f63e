// llrw run
#include "cli/batch.h"
#include "cli/beside.h"
#include "cli/depfile.h"
#include "cli/destinations.h"
#include "cli/folders.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/preserve.h"
#include "cli/stats.h"
#include "cli/watch.h"

#include <unistd.h>

typedef struct Runner {
    Session session;
    Text remarks;
    size_t counted;            // the rules that --stats counts, or 0
    RuleStats *stats, *totals; // of one input, and of all
} Runner;

static bool wants_bitcode(const Options *options, const Input *input) {
    if (options->emit)
        return string_is(options->emit, "bc");
    return options->output ? string_ends_with(options->output, ".bc")
                           : input->is_bitcode && (options->in_place || options->out_dir);
}

// Verifying after every rewrite is slow, so it is done only once the result is known to be invalid.
static void find_culprit(Cli *cli, Session *session, const Input *input) {
    IrModule module = input_parse(cli, input, true);
    session->settings.verify_each = true;
    silence_session(session);
    if (module && session_run(session, module, false))
        report_error(&cli->diagnostics, NO_SPAN, "the rules leave invalid IR in %s", input->name);
    ir_module_free(module);
}

static bool show_diff(Cli *cli, Session *session, const Input *input) {
    uint64_t rewrites = session->rewrites;
    Text diff = {0};
    Original original = input_original(input);
    bool ok = module_diff(session, &original, 0, session->settings.fuel,
                          cli->reporter.output_has_color, &diff);
    if (ok)
        reporter_diff(&cli->reporter, rewrites, text_slice(&diff));
    text_free(&diff);
    return ok && !cli->output_error;
}

// Takes `module`, which may be NULL. Returns it rewritten, or NULL after an error.
static IrModule rewrite_module(Cli *cli, Session *session, Input *input, IrModule module) {
    bool can_reread = !cli->options.diff && !input->is_bitcode && !string_is(input->path, "-") &&
                      input->bytes.length > 1 << 20 && path_is_regular(input->path);
    if (can_reread) // a large text would add much to the peak of memory
        text_free(&input->bytes);
    phase_end(cli, PHASE_VERIFY_INPUT);
    bool ok = module && session_run(session, module, true);
    phase_end_rewrite(cli, session);
    if (module && session->blame_is_unsure && (!can_reread || input_read(cli, input->path, input)))
        find_culprit(cli, session, input);
    if (ok && (!cli->options.diff || show_diff(cli, session, input)))
        return module;
    if (FREES_AT_EXIT)
        ir_module_free(module);
    return NULL;
}

// An input is replaced only once the reports, which cover all inputs, have been written.
static bool waits_for_reports(Cli *cli, const char *input) {
    return (cli->options.remarks || cli->options.depfile) &&
           is_same_file(cli, output_path(cli, input), input);
}

static bool rewrite_modules(Cli *cli, Session *session, Input *input) {
    size_t count = input_module_count(input);
    const char *path = output_path(cli, input->path);
    IrModule *modules = ARENA_ARRAY(&cli->arena, IrModule, count);
    ModuleOutput output = {modules, count, wants_bitcode(&cli->options, input),
                           .is_held = waits_for_reports(cli, input->path)};
    bool ok = count == 1 || output.is_bitcode || !path || string_is(path, "-");
    if (!ok)
        report(&cli->diagnostics, SEVERITY_ERROR, span_of_file(&(Source){.path = input->name}),
               "write bitcode, with --emit bc",
               "this file holds %zu modules, and a text file can hold only one", count);
    for (size_t i = 0; ok && i < count; i++) {
        input->module_number = count > 1 ? i + 1 : 0;
        Beside beside;
        beside_prepare(&beside, session, input, output);
        IrModule module = input_parse(cli, input, false);
        if (beside_finish(&beside, module, path, &ok))
            return ok;
        ok = (modules[i] = rewrite_module(cli, session, input, module)) != NULL;
    }
    output.original = text_slice(&input->bytes);
    if (ok && (path || !cli->options.diff))
        ok = output_modules(cli, path, &output);
    for (size_t i = 0; FREES_AT_EXIT && i < count; i++)
        ir_module_free(modules[i]);
    return ok;
}

static bool rewrite_text(Cli *cli, Session *session, const Input *input) {
    if (input->is_bitcode) {
        report(&cli->diagnostics, SEVERITY_ERROR, span_of_file(&(Source){.path = input->name}),
               "leave the flag out for it", "--preserve is for text, and this is bitcode");
        return false;
    }
    session->blame_is_unsure = false;
    bool ok = rewrite_preserving(cli, session, input, output_path(cli, input->path),
                                 waits_for_reports(cli, input->path));
    if (!ok && session->blame_is_unsure)
        find_culprit(cli, session, input);
    return ok;
}

// The result is the input's statistics, then its remarks, then the scripts that it read, each after
// a NUL.
static int rewrite_input(Cli *cli, void *self, const char *path, Text *result) {
    Runner *runner = self;
    Session *session = &runner->session;
    Input input;
    phase_end(cli, PHASE_COUNT);
    bool is_nested = cli->options.out_dir && string_map_get(&cli->options.members, slice_of(path));
    if ((is_nested && !make_folders(cli, path_directory(&cli->arena, output_path(cli, path)))) ||
        !input_read(cli, path, &input))
        return STATUS_ERROR;
    if (cli->options.in_place && !cli->options.preserve && !input.is_bitcode)
        warn_of_lost_comments(cli, &input);
    bool ok = cli->options.preserve ? rewrite_text(cli, session, &input)
                                    : rewrite_modules(cli, session, &input);
    phase_end(cli, PHASE_WRITE);
    if (ok && cli->options.phases)
        phases_report(cli);
    if (runner->counted)
        text_append(result, (const char *)runner->stats, runner->counted * sizeof(RuleStats));
    if (ok)
        text_append(result, cli->remarks.bytes, cli->remarks.length);
    for (size_t i = 0; i < session->scripts_read.count; i++) {
        text_append(result, "", 1);
        text_add(result, session->scripts_read.items[i]);
    }
    text_free(&input.bytes);
    text_free(&cli->remarks);
    return ok ? STATUS_SUCCESS : STATUS_ERROR;
}

static void collect(Cli *cli, void *self, Slice result) {
    (void)cli;
    Runner *runner = self;
    size_t size = runner->counted * sizeof(RuleStats);
    if (result.length < size)
        return;
    stats_add(runner->totals, result.bytes, runner->counted);
    const char *at = result.bytes + size;
    text_add(&runner->remarks, at);
    Session *session = &runner->session;
    while ((at += strlen(at) + 1) < result.bytes + result.length)
        if (!strings_contain(&session->scripts_read, at))
            arena_push(&session->arena, &session->scripts_read, arena_strdup(&session->arena, at));
}

static bool check_inputs(Cli *cli) {
    const Options *options = &cli->options;
    StringMap names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < options->arguments.count; i++) {
        const char *input = options->arguments.items[i];
        const char *name = options->out_dir    ? output_path(cli, input)
                           : options->in_place ? path_identity(&cli->arena, input)
                                               : NULL;
        const char *other = name ? string_map_get(&names, slice_of(name)) : NULL;
        if (name && string_is(input, "-"))
            ok = usage_error(cli, "standard input has no name for -i or --out-dir to use");
        else if (other)
            ok = usage_error(cli, "'%s' and '%s' would be written to the same file", other, input);
        else if (name)
            string_map_put(&names, slice_of(name), (void *)input);
    }
    string_map_free(&names);
    return ok;
}

static bool check_watched_inputs(Cli *cli) {
    const Options *options = &cli->options;
    for (size_t i = 0; i < options->arguments.count; i++) {
        const char *input = options->arguments.items[i];
        if (string_is(input, "-"))
            return usage_error(cli, "--watch cannot read standard input again");
        if (is_same_file(cli, output_path(cli, input), input) ||
            is_same_file(cli, options->remarks, input))
            return usage_error(cli, "--watch cannot write to '%s', which it watches", input);
    }
    return true;
}

static bool check_options(Cli *cli) {
    const Options *options = &cli->options;
    if (!options->arguments.count)
        return usage_error(cli, "no input; '-' is standard input");
    if ((options->output != NULL) + (options->out_dir != NULL) + options->in_place > 1)
        return usage_error(cli, "choose one of -o, --out-dir and -i");
    if (options->output && options->arguments.count > 1)
        return usage_error(cli, "-o takes one input; use --out-dir or -i for several");
    if (options->emit && !word_in(options->emit, "ll bc text"))
        return usage_error(cli, "--emit takes ll or bc");
    if (options->preserve && wants_bitcode(options, &(Input){0}))
        return usage_error(cli, "--preserve writes text, not bitcode");
    bool bitcode_to_stdout =
        options->emit && string_is(options->emit, "bc") && !output_path(cli, "x");
    if (bitcode_to_stdout && (options->arguments.count > 1 || isatty(STDOUT_FILENO)))
        return usage_error(cli, "this bitcode needs a file: use -o, --out-dir or -i");
    if (options->diff && options->output && string_is(options->output, "-"))
        return usage_error(cli, "--diff takes standard output; give -o a file");
    if (options->depfile && (!output_path(cli, "x") || string_is(output_path(cli, "x"), "-")))
        return usage_error(cli, "--depfile needs a target: use -o, --out-dir or -i");
    return check_inputs(cli) && check_report_path(cli, "--remarks", options->remarks) &&
           check_report_path(cli, "--depfile", options->depfile) &&
           (!options->watch || check_watched_inputs(cli));
}

static void start_reports(Cli *cli, Runner *runner) {
    if (!cli->options.stats)
        return;
    runner->counted = runner->session.program.groups.count;
    runner->stats = ARENA_ARRAY(&cli->arena, RuleStats, runner->counted + 1);
    runner->totals = ARENA_ARRAY(&cli->arena, RuleStats, runner->counted + 1);
    runner->session.settings.stats = runner->stats;
}

static bool write_depfile(Cli *cli, Session *session) {
    Strings targets = {0}, files = session_files(session);
    for (size_t i = 0; i < cli->options.arguments.count; i++)
        arena_push(&cli->arena, &targets, output_path(cli, cli->options.arguments.items[i]));
    return depfile_write(cli, &targets, &files);
}

static bool write_reports(Cli *cli, Runner *runner, int status) {
    const Options *options = &cli->options;
    bool has_results = status == STATUS_SUCCESS || runner->remarks.length;
    bool written =
        (!options->remarks || !has_results ||
         output_text(cli, options->remarks, text_slice(&runner->remarks))) &&
        (!options->depfile || status != STATUS_SUCCESS || write_depfile(cli, &runner->session));
    bool ok = written;
    for (size_t i = 0; i < options->arguments.count; i++)
        if (waits_for_reports(cli, options->arguments.items[i]))
            ok &= output_release(cli, output_path(cli, options->arguments.items[i]), written);
    return ok;
}

static int run_inputs(Cli *cli, Strings *files_read) {
    const Options *options = &cli->options;
    Runner runner = {0};
    int status = STATUS_ERROR;
    phase_end(cli, PHASE_COUNT);
    if (start_session(cli, &runner.session, &options->rules) && session_prepare(&runner.session) &&
        spares_rules(cli, &runner.session) &&
        (!options->out_dir || make_folders(cli, options->out_dir)) &&
        output_check(cli, options->output) && output_check(cli, options->remarks) &&
        output_check(cli, options->depfile)) {
        phase_end(cli, PHASE_LOAD);
        start_reports(cli, &runner);
        status = batch_run(cli, &(Batch){options->arguments.items, options->arguments.count,
                                         &runner, rewrite_input, collect});
        if (options->stats)
            stats_report(cli, &runner.session, runner.totals);
        if (!write_reports(cli, &runner, status))
            status = STATUS_ERROR;
    }
    Strings files = files_read ? session_files(&runner.session) : (Strings){0};
    for (size_t i = 0; i < files.count; i++)
        arena_push(&cli->arena, files_read, arena_strdup(&cli->arena, files.items[i]));
    text_free(&runner.remarks);
    if (FREES_AT_EXIT)
        session_free(&runner.session);
    return status;
}

int command_run(Cli *cli) {
    if (!expand_folders(cli, 0) || !check_options(cli))
        return STATUS_ERROR;
    return cli->options.watch ? watch(cli, run_inputs) : run_inputs(cli, NULL);
}
