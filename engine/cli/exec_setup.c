#include "cli/exec_setup.h"

#include "hosts/exec/events.h"

#define PRELOAD "llrw-preload.so"

// One of them may have a number that the other lacks.
static bool overlap(const Position *a, const Position *b) {
    return position_is_at(a, b->pass, 0) || position_is_at(b, a->pass, 0);
}

static bool check_position(Cli *cli, const Position *position) {
    const Positions *all = &cli->options.positions;
    const char *flag = position_kind_name(position->kind);
    if (!position->rules.count)
        return usage_error(cli, "--%s '%s' has no rules; -r follows its position", flag,
                           position->pass);
    for (size_t i = 0; i < position->rules.count; i++)
        if (path_is_file(position->rules.items[i]) && !path_is_regular(position->rules.items[i]))
            return usage_error(
                cli, "'%s' is not a regular file, so the compiler could not read it again",
                position->rules.items[i]);
    if (position->kind != POSITION_INSTEAD)
        return true;
    if (position_is_at(position, PIPELINE, 0))
        return usage_error(cli, "--instead takes one pass, not a whole " PIPELINE);
    for (const Position *other = all->items; other < all->items + all->count; other++)
        if (other->kind == POSITION_AGAINST && overlap(position, other))
            return usage_error(cli, "--against '%s' needs the pass that --instead leaves out",
                               other->pass);
    return true;
}

static const char *with_inherited(Cli *cli, const char *name, const char *last) {
    const char *inherited = getenv(name);
    return inherited && *inherited ? arena_printf(&cli->arena, "%s=%s:%s", name, inherited, last)
                                   : arena_printf(&cli->arena, "%s=%s", name, last);
}

// Ours comes last, since a sanitizer's runtime must be first.
static bool plan_preloading(Cli *cli, Strings *variables) {
    Arena *arena = &cli->arena;
    const char *folder = path_join(arena, installation_prefix(cli), "lib/llrw");
    const char *library = path_join(arena, folder, PRELOAD);
    if (!path_is_regular(library)) {
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
               "it is built only with an LLVM that has a shared library", "'%s' is missing",
               library);
        return false;
    }
    if (strpbrk(folder, ":;$")) {
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN, "move the installation",
               "the dynamic linker cannot preload from '%s', a path with ':', ';' or '$' in it",
               folder);
        return false;
    }
    bool has_space = strchr(folder, ' '); // which would end an item of LD_PRELOAD
    arena_push(arena, variables, with_inherited(cli, "LD_PRELOAD", has_space ? PRELOAD : library));
    if (has_space)
        arena_push(arena, variables, with_inherited(cli, "LD_LIBRARY_PATH", folder));
    return true;
}

// The command may change its folder, so nothing may depend on that.
static ExecSettings settings_of(Cli *cli) {
    Arena *arena = &cli->arena;
    const Options *options = &cli->options;
    ExecSettings settings = {.setup = options->setup,
                             .positions = options->positions,
                             .dump = options->dump ? path_absolute(arena, options->dump) : NULL,
                             .remarks =
                                 options->remarks ? path_absolute(arena, options->remarks) : NULL,
                             .diff = options->diff,
                             .stats = options->stats,
                             .trace = options->trace,
                             .json = options->json,
                             .output_has_color = cli->reporter.output_has_color,
                             .messages_have_color = cli->reporter.messages_have_color};
    Session finder;
    start_session(cli, &finder, &(Strings){0});
    settings.setup.start = path_absolute(arena, ".");
    settings.setup.folders = (Strings){0};
    for (size_t i = 0; i < finder.search.folders.count; i++)
        arena_push(arena, &settings.setup.folders,
                   path_absolute(arena, finder.search.folders.items[i]));
    settings.data = arena_strdup(arena, finder.search.data);
    session_free(&finder);
    return settings;
}

bool exec_setup_start(Cli *cli, ExecSetup *setup) {
    const Positions *positions = &cli->options.positions;
    *setup = (ExecSetup){settings_of(cli), ARENA_ARRAY(&cli->arena, Session, positions->count)};
    if (getenv(SETTINGS_VARIABLE)) {
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
               "one 'llrw exec' takes several positions; or unset " SETTINGS_VARIABLE,
               SETTINGS_VARIABLE " is set already, and its rules would be lost");
        return false;
    }
    for (size_t i = 0; i < positions->count; i++)
        if (!check_position(cli, &positions->items[i]))
            return false;
    bool ok = true;
    for (size_t i = 0; i < positions->count; i++, setup->session_count++)
        ok &= position_start(&setup->settings, &positions->items[i], &setup->sessions[i],
                             &cli->reporter, &cli->diagnostics);
    return ok && sessions_check_shared(setup->sessions, setup->session_count) &&
           plan_preloading(cli, &setup->preloading);
}

void exec_setup_free(ExecSetup *setup) {
    for (size_t i = 0; i < setup->session_count; i++)
        session_free(&setup->sessions[i]);
}

Strings exec_variables(Cli *cli, const ExecSetup *setup) {
    Arena *arena = &cli->arena;
    Strings variables = {0};
    for (size_t i = 0; i < setup->preloading.count; i++)
        arena_push(arena, &variables, setup->preloading.items[i]);
    arena_push(arena, &variables,
               arena_printf(arena, SETTINGS_VARIABLE "=%s",
                            exec_settings_encode(&setup->settings, arena)));
    return variables;
}
