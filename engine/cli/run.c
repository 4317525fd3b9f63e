// llrw run
#include "cli/batch.h"
#include "cli/input.h"
#include "cli/output.h"

#include <unistd.h>

typedef struct Runner {
    Session session;
    Text remarks;
} Runner;

static const char *output_path(Cli *cli, const char *input) {
    const Options *options = &cli->options;
    if (options->in_place)
        return input;
    return options->out_dir ? path_join(&cli->arena, options->out_dir, path_base_name(input))
                            : options->output;
}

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
    session->settings.trace = NULL;
    session->scripting.print = NULL;
    session->scripting.remark = NULL;
    if (module && session_run(session, module, false))
        report_error(&cli->diagnostics, NO_SPAN, "the rules leave invalid IR in %s", input->name);
    ir_module_free(module);
}

static int rewrite_input(Cli *cli, void *self, const char *path, Text *result) {
    Session *session = &((Runner *)self)->session;
    Input input;
    if (!input_read(cli, path, &input))
        return STATUS_ERROR;
    IrModule module = input_parse(cli, &input, false);
    bool can_reread =
        !string_is(path, "-") && input.bytes.length > 1 << 20 && path_is_regular(path);
    if (can_reread) // a large text would add much to the peak of memory
        text_free(&input.bytes);
    bool ok = module && session_run(session, module, true);
    if (module && session->blame_is_unsure && (!can_reread || input_read(cli, path, &input)))
        find_culprit(cli, session, &input);
    ok = ok &&
         output_module(cli, output_path(cli, path), module, wants_bitcode(&cli->options, &input));
    if (ok)
        text_append(result, cli->remarks.bytes, cli->remarks.length);
    text_free(&input.bytes);
    text_free(&cli->remarks);
    if (FREES_AT_EXIT)
        ir_module_free(module);
    return ok ? STATUS_SUCCESS : STATUS_ERROR;
}

static void collect(Cli *cli, void *self, Slice result) {
    (void)cli;
    text_append(&((Runner *)self)->remarks, result.bytes, result.length);
}

static bool check_inputs(Cli *cli) {
    const Options *options = &cli->options;
    StringMap names = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < options->arguments.count; i++) {
        const char *input = options->arguments.items[i];
        const char *name = options->out_dir    ? path_base_name(input)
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
    bool bitcode_to_stdout =
        options->emit && string_is(options->emit, "bc") && !output_path(cli, "x");
    if (bitcode_to_stdout && (options->arguments.count > 1 || isatty(STDOUT_FILENO)))
        return usage_error(cli, "this bitcode needs a file: use -o, --out-dir or -i");
    return check_inputs(cli);
}

int command_run(Cli *cli) {
    const Options *options = &cli->options;
    if (!check_options(cli))
        return STATUS_ERROR;
    Runner runner = {0};
    int status = STATUS_ERROR;
    if (start_session(cli, &runner.session, &options->rules) && session_prepare(&runner.session) &&
        (!options->out_dir || make_folders(cli, options->out_dir)) &&
        output_check(cli, options->output) && output_check(cli, options->remarks)) {
        status = batch_run(cli, &(Batch){options->arguments.items, options->arguments.count,
                                         &runner, rewrite_input, collect});
        bool has_results = status == STATUS_SUCCESS || runner.remarks.length;
        if (options->remarks && has_results &&
            !output_text(cli, options->remarks, text_slice(&runner.remarks)))
            status = STATUS_ERROR;
    }
    text_free(&runner.remarks);
    if (FREES_AT_EXIT)
        session_free(&runner.session);
    return status;
}
