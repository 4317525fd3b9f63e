#include "cli/destinations.h"

const char *output_path(Cli *cli, const char *input) {
    const Options *options = &cli->options;
    if (options->in_place)
        return input;
    const char *member = string_map_get(&options->members, slice_of(input));
    return options->out_dir
               ? path_join(&cli->arena, options->out_dir, member ? member : path_base_name(input))
               : options->output;
}

bool is_same_file(Cli *cli, const char *output, const char *input) {
    return output &&
           string_is(path_identity(&cli->arena, output), path_identity(&cli->arena, input));
}

bool check_report_path(Cli *cli, const char *flag, const char *path) {
    const Options *options = &cli->options;
    if (!path || string_is(path, "-") || (path_is_file(path) && !path_is_regular(path)))
        return true;
    // As when the file's name is forgotten, and the flag takes the first input.
    bool overwrites = string_ends_with(path, ".ll") || string_ends_with(path, ".bc") ||
                      (path != options->remarks && is_same_file(cli, options->remarks, path));
    for (size_t i = 0; i < options->arguments.count; i++)
        overwrites |= is_same_file(cli, options->arguments.items[i], path) ||
                      is_same_file(cli, output_path(cli, options->arguments.items[i]), path);
    return !overwrites || usage_error(cli, "%s needs a file of its own, not '%s'", flag, path);
}

bool spares_rules(Cli *cli, Session *session) {
    const char *written[] = {cli->options.output, cli->options.remarks, cli->options.depfile};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        Strings files =
            written[i] && path_is_regular(written[i]) ? session_files(session) : (Strings){0};
        for (size_t j = 0; j < files.count; j++)
            if (is_same_file(cli, written[i], files.items[j]))
                return usage_error(cli, "'%s' holds rules or a script, and would be overwritten",
                                   written[i]);
    }
    return true;
}
