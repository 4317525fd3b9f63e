#include "cli/unreached.h"

#include <ctype.h>
#include <inttypes.h>
#include <unistd.h>

const char *pass_label(Arena *arena, PassSeen pass) {
    return pass.occurrence == 1 ? pass.name
                                : arena_printf(arena, "%s#%" PRIu64, pass.name, pass.occurrence);
}

static const char *find_program(Arena *arena, const char *name) {
    const char *path = strchr(name, '/') ? NULL : getenv("PATH");
    for (char *rest = arena_strdup(arena, path ? path : ""), *folder;
         (folder = strsep(&rest, ":"));) {
        const char *candidate = path_join(arena, *folder ? folder : ".", name);
        if (path_is_regular(candidate) && access(candidate, X_OK) == 0)
            return candidate;
    }
    return name;
}

// Symbols may be stripped, but every LLVM holds the prefix of its fatal errors.
static bool has_llvm_inside(const char *program) {
    static const char sign[] = "LLVM ERROR: ";
    Text bytes = {0};
    bool has = file_read(program, SIZE_MAX, &bytes) == 0 &&
               slice_starts_with(text_slice(&bytes), "\177ELF") &&
               memmem(bytes.bytes, bytes.length, sign, strlen(sign));
    text_free(&bytes);
    return has;
}

static const char *build_hint(Arena *arena, const char *library) {
    long major = strtol(library + strcspn(library, "0123456789"), NULL, 10);
    return arena_printf(
        arena, "install llrw-%ld beside this llrw; it must be built against that very library",
        major);
}

#define STATIC_HINT                                                                                \
    "only a program that uses a shared libLLVM can be entered; the pass plugin or libllrw may "    \
    "serve"

static void report_other_llvms(Cli *cli, const Observed *observed, Severity severity,
                               const char *lead) {
    for (size_t i = 0; i < observed->without_build.count; i++)
        report(&cli->diagnostics, severity, NO_SPAN,
               build_hint(&cli->arena, observed->without_build.items[i]),
               "%s: there is no build of llrw for %s", lead, observed->without_build.items[i]);
    for (size_t i = 0; i < observed->linked_statically.count; i++)
        report(&cli->diagnostics, severity, NO_SPAN, STATIC_HINT,
               "%s: '%s' has LLVM linked statically", lead, observed->linked_statically.items[i]);
}

static void report_no_pipeline(Cli *cli, const Observed *observed, const char *lead) {
    const char *program = cli->options.command.items[0];
    if (observed->without_build.count || observed->linked_statically.count)
        report_other_llvms(cli, observed, SEVERITY_ERROR, lead);
    else if (observed->loaded.count)
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
               "a result that comes from a cache is not compiled, and a pipeline that LLVM starts "
               "by itself is out of reach",
               "%s: the command loaded %s, but ran no pipeline of passes", lead,
               observed->loaded.items[0]);
    else if (has_llvm_inside(find_program(&cli->arena, program)))
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN, STATIC_HINT,
               "%s: '%s' has LLVM linked statically", lead, program);
    else
        report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
               "it may have had nothing to compile, or its compiler has LLVM linked statically, or "
               "is started without LD_PRELOAD",
               "%s: the command never loaded a shared LLVM", lead);
}

// In small letters, without spaces or punctuation, and without a number.
static const char *simplified(Arena *arena, const char *name) {
    char *simple = arena_strndup(arena, name, strcspn(name, "#")), *end = simple;
    for (const char *at = simple; *at; at++)
        if (isalnum((unsigned char)*at))
            *end++ = (char)tolower((unsigned char)*at);
    *end = '\0';
    return simple;
}

// The share of their pairs of neighbouring letters that two names have in common. Unlike the number
// of edits, it finds a long name from a part of it.
static double likeness(const char *a, const char *b) {
    size_t shared = 0;
    for (const char *at = a; at[0] && at[1]; at++)
        shared += memmem(b, strlen(b), at, 2) != NULL;
    return (double)shared / (double)(strlen(a) + strlen(b) + 1);
}

static const char *nearest_passes(Arena *arena, const Observed *observed, const char *wanted) {
    enum { MOST_NAMES = 3 };
    Strings chosen = {0};
    Text hint = {0};
    wanted = simplified(arena, wanted);
    while (chosen.count < MOST_NAMES) {
        const char *best = NULL;
        double most = 0;
        for (size_t i = 0; i < observed->passes.count; i++) {
            const char *name = observed->passes.items[i].name;
            double score = likeness(wanted, simplified(arena, name));
            if (score > most && !strings_contain(&chosen, name))
                best = name, most = score;
        }
        if (!best)
            break;
        text_printf(&hint, "%s'%s'", chosen.count ? ", " : "the nearest names are ", best);
        arena_push(arena, &chosen, best);
    }
    text_printf(&hint, "%s'llrw exec --list' shows them all, which may depend on what is compiled",
                chosen.count ? "; " : "");
    return text_move_to(arena, &hint);
}

static void report_no_pass(Cli *cli, const Observed *observed, const Position *position) {
    PassSeen last = {0};
    bool is_there = false, has_passes = false;
    for (size_t i = 0; i < observed->passes.count; i++) {
        PassSeen pass = observed->passes.items[i];
        last = position_is_at(position, pass.name, 0) ? pass : last;
        is_there |= position_is_at(position, pass.name, pass.occurrence);
        has_passes |= !string_is(pass.name, PIPELINE);
    }
    Arena *arena = &cli->arena;
    const char *reason = "the command has no such pass", *hint = NULL;
    if (is_there)
        reason = "the compiler stopped, or was out of reach, before that place";
    else if (last.name)
        reason =
            arena_printf(arena, "the last occurrence is %s#%" PRIu64, last.name, last.occurrence);
    else if (has_passes)
        hint = nearest_passes(arena, observed, position->pass);
    else
        hint = "LLVM itself chooses this program's passes, so rules can only run around a "
               "whole " PIPELINE;
    report(&cli->diagnostics, SEVERITY_ERROR, NO_SPAN, hint, "the rules of --%s '%s' never ran: %s",
           position_kind_name(position->pass ? position->kind : POSITION_BEFORE),
           position->pass ? position->pass : PIPELINE, reason);
}

bool check_reached(Cli *cli, const Observed *observed) {
    const Positions *positions = &cli->options.positions;
    size_t errors = cli->diagnostics.errors;
    if (!observed->passes.count) {
        report_no_pipeline(cli, observed,
                           positions->count ? "the rules never ran"
                                            : "there are no passes to list");
    } else {
        report_other_llvms(cli, observed, SEVERITY_WARNING,
                           "part of the command ran without the rules");
        for (size_t i = 0; i < positions->count; i++)
            if (!observed->positions[i].ran)
                report_no_pass(cli, observed, &positions->items[i]);
    }
    if (cli->diagnostics.errors > errors && observed->status)
        report_note(&cli->diagnostics, NO_SPAN, "the command itself ended with status %d",
                    observed->status);
    return cli->diagnostics.errors == errors;
}
