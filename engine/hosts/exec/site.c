#include "hosts/exec/site.h"

#include "ir/hosted.h"
#include "ir/io.h"
#include "ir/metadata.h"
#include "tools/module_diff.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

// Such as "before EmitPass#2", as --list numbers them.
static const char *label_of(const Site *site, const Position *position) {
    const char *kind = position_kind_name(position->pass ? position->kind : POSITION_BEFORE);
    return site->occurrence == 1
               ? arena_printf(site->arena, "%s %s", kind, site->pass)
               : arena_printf(site->arena, "%s %s#%" PRIu64, kind, site->pass, site->occurrence);
}

// A compiler's own modules often have no name.
static const char *module_name(const Site *site) {
    Slice name = ir_module_name(site->module);
    if (name.length)
        return arena_strndup(site->arena, name.bytes, name.length);
    IR_EACH_FUNCTION (function, site->module)
        if (!ir_is_declaration(function))
            return arena_printf(site->arena, "<module of @%.*s>", SLICE_ARGS(ir_name(function)));
    return "<module>";
}

static void name_subject(Process *process, const Site *site, const Position *position) {
    process->reporter.input = module_name(site);
    process->reporter.position = label_of(site, position);
}

static _Noreturn void fail_here(Process *process, const Site *site) {
    report_note(&process->diagnostics, NO_SPAN, "in %s, on %s", program_invocation_short_name,
                reporter_subject(&process->reporter, site->arena));
    process_fail();
}

// False if the file is there already.
static bool write_dump(Process *process, const Site *site, const char *stem, const char *stage,
                       IrModule module) {
    const char *path = arena_printf(site->arena, "%s.%s.ll", stem, stage);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), error = errno;
    if (file < 0 && error == EEXIST)
        return false;
    if (file >= 0) {
        Text text = {0};
        ir_write_text(module, &text);
        error = file_write_descriptor(file, text.bytes, text.length);
        error = close(file) != 0 ? errno : error;
        text_free(&text);
    }
    if (error) {
        report_error(&process->diagnostics, NO_SPAN, "cannot write '%s': %s", path,
                     strerror(error));
        fail_here(process, site);
    }
    return true;
}

// Dumps the module under the next free number, and returns how the names of this site's dumps
// start.
static const char *start_dumps(Process *process, const Site *site) {
    static unsigned number;
    enum { LONGEST_LABEL = 120 };
    char *label = arena_printf(site->arena, "%.*s", LONGEST_LABEL, process->reporter.position);
    for (char *at = label; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '-';
    const char *stem;
    do
        stem = arena_printf(site->arena, "%s/%04u-%s", process->settings.dump, ++number, label);
    while (!write_dump(process, site, stem, "before", site->module));
    return stem;
}

static uint64_t fuel_for(const ExecSettings *settings, const History *history) {
    if (!settings->fuelled_module || history->key == settings->fuelled_module)
        return settings->setup.fuel;
    return history->key < settings->fuelled_module ? UNLIMITED_FUEL : 0;
}

// A function that the host's metadata names, and that the host may therefore remember.
typedef struct Listed {
    IrValue function;
    IrType type;
    const char *name;
} Listed;
typedef VEC(Listed) ListedFunctions;

static ListedFunctions listed_functions(const Site *site) {
    ListedFunctions listed = {0};
    IR_EACH_FUNCTION (function, site->module)
        if (!ir_is_declaration(function) && ir_is_in_metadata(function))
            arena_push(site->arena, &listed,
                       (Listed){function, ir_global_value_type(function),
                                arena_strdup(site->arena, ir_name(function).bytes)});
    return listed;
}

static void warn_of_lost_functions(Process *process, const Site *site, ListedFunctions listed) {
    PointerMap types = {0};
    IR_EACH_FUNCTION (function, site->module)
        map_put(&types, function, ir_global_value_type(function));
    for (size_t i = 0; i < listed.count; i++)
        if (map_get(&types, listed.items[i].function) != listed.items[i].type)
            report(&process->diagnostics, SEVERITY_WARNING, NO_SPAN,
                   "a compiler that keeps its own pointers to such functions will crash",
                   "%s: the rules have erased @%s, which the module's metadata named",
                   reporter_subject(&process->reporter, site->arena), listed.items[i].name);
    map_free(&types);
}

static void warn_of_growing_twice(Process *process, const Site *site) {
    if (++site->history->times_grown == 2)
        report(&process->diagnostics, SEVERITY_WARNING, NO_SPAN,
               "rules without a position run before every pipeline; to run them once, choose a "
               "position from --list",
               "%s: the rules have added instructions to this module a second time",
               reporter_subject(&process->reporter, site->arena));
}

static IrModule copy_module(void *module) {
    return ir_module_copy(module);
}

// For --diff, and for the last run of bisecting.
static void show_changes(Process *process, const Site *site, Session *session, IrModule pristine) {
    const ExecSettings *settings = &process->settings;
    Original original = {reporter_subject(&process->reporter, site->arena), copy_module,
                         ir_module_free_copy, pristine};
    uint64_t first = session->settings.rewrites_before, last = session->rewrites;
    bool color = settings->output_has_color, discards = ir_set_discards_names(pristine, false);
    Text diff = {0};
    if (settings->diff) {
        if (!module_diff(session, &original, first, last, color, &diff))
            fail_here(process, site);
        reporter_diff(&process->reporter, last - first, text_slice(&diff));
    } else if (first < last && last == settings->setup.fuel) {
        Rewrite culprit = find_rewrite(session, &original, last, site->arena);
        if (!culprit.label || !module_diff(session, &original, last - 1, last, color, &diff))
            fail_here(process, site);
        reporter_culprit(&process->reporter, &culprit, settings->culprit_among, text_slice(&diff));
    }
    ir_set_discards_names(pristine, discards);
    text_free(&diff);
}

// Rewrites `module`, which is the site's or a copy of it. True if any rule fired.
static bool rewrite(Process *process, const Site *site, size_t position, IrModule module) {
    const ExecSettings *settings = &process->settings;
    History *history = site->history;
    Session *session = process_session(process, position);
    bool shows_changes =
        settings->diff || (settings->culprit_among && history->key == settings->fuelled_module);
    IrModule pristine = shows_changes ? ir_module_copy(module) : NULL;
    // Between two passes a module need not be valid, and that is not the fault of the rules.
    Text problems = {0};
    if (!settings->setup.no_verify)
        ir_verify_module(module, &problems);
    size_t counted = settings->stats ? session->program.groups.count : 0;
    RunSettings *run = &session->settings;
    run->known_problems = problems.bytes;
    run->rewrites_before = history->rewrites;
    run->fuel = fuel_for(settings, history);
    run->stats = counted ? ARENA_ARRAY(site->arena, RuleStats, counted) : NULL;
    if (!session_run(session, module, false))
        fail_here(process, site);
    history->rewrites = session->rewrites;
    process_tell((Event){EVENT_RAN, (uint32_t)position, history->key, history->rewrites,
                         counted * sizeof(RuleStats)},
                 run->stats);
    if (pristine) {
        show_changes(process, site, session, pristine);
        ir_module_free_copy(pristine);
    }
    text_free(&problems);
    return history->rewrites > run->rewrites_before;
}

bool site_run(Process *process, Site *site, size_t position) {
    const Position *where = &process->settings.positions.items[position];
    name_subject(process, site, where);
    Text problem = {0};
    if (!ir_materialize(site->module, &problem)) {
        report_error(&process->diagnostics, NO_SPAN, "cannot read the module: %s", problem.bytes);
        fail_here(process, site);
    }
    const char *stem = process->settings.dump ? start_dumps(process, site) : NULL;
    IrModule module = where->kind == POSITION_AGAINST ? ir_module_copy(site->module) : site->module;
    ListedFunctions listed = listed_functions(site);
    size_t size = where->kind == POSITION_START ? ir_module_instruction_count(module) : SIZE_MAX;
    bool changed = rewrite(process, site, position, module);
    if (stem)
        write_dump(process, site, stem, "after", module);
    if (module != site->module) {
        arena_push(site->arena, &site->rivals,
                   (Rival){position, comparable_of(module, "rules"), stem});
        ir_module_free_copy(module);
        return false;
    }
    if (changed)
        warn_of_lost_functions(process, site, listed);
    if (changed && size != SIZE_MAX && ir_module_instruction_count(module) > size)
        warn_of_growing_twice(process, site);
    return changed;
}

void site_compare(Process *process, Site *site) {
    if (!site->rivals.count)
        return;
    IrModule copy = ir_module_copy(site->module);
    Comparable expected = comparable_of(copy, "pass");
    ir_module_free_copy(copy);
    for (Rival *rival = site->rivals.items; site->rivals.count; rival++, site->rivals.count--) {
        name_subject(process, site, &process->settings.positions.items[rival->position]);
        if (rival->dump_stem)
            write_dump(process, site, rival->dump_stem, "pass", site->module);
        Text diff = {0};
        compare_modules(&expected, &rival->result, process->settings.output_has_color, &diff);
        if (diff.length) {
            reporter_difference(&process->reporter, text_slice(&diff));
            process_tell((Event){EVENT_DIFFERED}, NULL);
        }
        text_free(&diff);
        comparable_free(&rival->result);
    }
    comparable_free(&expected);
}
