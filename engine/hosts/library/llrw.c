// The public API, over a session.
#include "llrw/llrw.h"

#include "rewrite/session.h"
#include "support/file.h"
#include "support/json.h"

#include <dlfcn.h>
#include <limits.h>

struct llrw_rewriter {
    Session session;
    Diagnostics diagnostics;
    size_t folders_added;
    Strings files; // as llrw_file_read last listed them
    size_t files_counted;
    bool is_prepared, failed_to_load, wants_stats;
    VEC(llrw_rule_stats) stats; // of the last run
    Arena last_run;             // freed by the next one
    llrw_diagnostic_handler diagnostic_handler;
    llrw_remark_handler remark_handler;
    llrw_trace_handler trace_handler;
    void *diagnostic_data, *remark_data, *trace_data;
};

static const char version[] = LLRW_VERSION;

const char *llrw_version(void) {
    return version;
}

int llrw_llvm_major(void) {
    return ir_llvm_major();
}

static void pass_diagnostic(void *self, const Diagnostic *diagnostic) {
    static const llrw_severity severities[] = {[SEVERITY_ERROR] = LLRW_ERROR,
                                               [SEVERITY_WARNING] = LLRW_WARNING,
                                               [SEVERITY_NOTE] = LLRW_NOTE};
    llrw_rewriter *rewriter = self;
    if (!rewriter->diagnostic_handler)
        return;
    Text formatted = {0};
    diagnostic_format(diagnostic, false, &formatted);
    llrw_diagnostic passed = {.severity = severities[diagnostic->severity],
                              .message = diagnostic->message,
                              .hint = diagnostic->hint,
                              .file = diagnostic->place.file,
                              .line = diagnostic->place.line,
                              .column = diagnostic->place.column,
                              .formatted = text_string(&formatted),
                              .rule = diagnostic->rule};
    rewriter->diagnostic_handler(&passed, rewriter->diagnostic_data);
    text_free(&formatted);
}

static void pass_print(void *self, Slice line) {
    llrw_rewriter *rewriter = self;
    if (!rewriter->diagnostic_handler)
        return;
    Arena arena = {0};
    llrw_diagnostic passed = {.severity = LLRW_PRINT,
                              .message = arena_strndup(&arena, line.bytes, line.length - 1),
                              .formatted = arena_strndup(&arena, line.bytes, line.length)};
    rewriter->diagnostic_handler(&passed, rewriter->diagnostic_data);
    arena_free(&arena);
}

static void pass_remark(void *self, const Remark *remark) {
    llrw_rewriter *rewriter = self;
    if (!rewriter->remark_handler)
        return;
    Arena arena = {0};
    Slice function = remark->function;
    char *data = json_dumps(remark->data, JSON_COMPACT | JSON_ENCODE_ANY);
    llrw_remark passed = {
        .rule = remark->rule,
        .function = function.bytes ? arena_strndup(&arena, function.bytes, function.length) : NULL,
        .message = arena_strndup(&arena, remark->message.bytes, remark->message.length),
        .data = data ? data : "null"};
    rewriter->remark_handler(&passed, rewriter->remark_data);
    free(data);
    arena_free(&arena);
}

// LLVM indents the instructions that it prints.
static const char *unindented(Arena *arena, const char *lines) {
    Text text = {0};
    while (*(lines += strspn(lines, " "))) {
        size_t length = strcspn(lines, "\n");
        length += lines[length] == '\n';
        text_append(&text, lines, length);
        lines += length;
    }
    return text_move_to(arena, &text);
}

static void pass_rewrite(void *self, const Rewrite *rewrite) {
    llrw_rewriter *rewriter = self;
    Arena arena = {0};
    Slice function = rewrite->function;
    Place place = span_place(rewrite->span);
    llrw_rewrite passed = {
        .number = rewrite->number,
        .rule = rewrite->label,
        .function = function.bytes ? arena_strndup(&arena, function.bytes, function.length) : NULL,
        .before = unindented(&arena, rewrite->before),
        .after = unindented(&arena, rewrite->after),
        .file = place.file,
        .line = place.line,
        .column = place.column};
    rewriter->trace_handler(&passed, rewriter->trace_data);
    arena_free(&arena);
}

// The folder above the one that holds this library.
static const char *find_prefix(Arena *arena) {
    Dl_info library;
    char path[PATH_MAX];
    if (!dladdr(version, &library) || !realpath(library.dli_fname, path))
        return "/usr";
    return path_directory(arena, path_directory(arena, arena_strdup(arena, path)));
}

llrw_rewriter *llrw_create(void) {
    llrw_rewriter *rewriter = mem_zeroed(1, sizeof *rewriter);
    Session *session = &rewriter->session;
    rewriter->diagnostics = (Diagnostics){.receive = pass_diagnostic, .receiver = rewriter};
    session_init(session, &rewriter->diagnostics);
    session_find_data(session, find_prefix(&session->arena));
    session->passes.run = ir_run_passes_here;
    session->scripting.receiver = rewriter;
    session->scripting.print = pass_print;
    session->scripting.remark = pass_remark;
    return rewriter;
}

void llrw_destroy(llrw_rewriter *rewriter) {
    if (!rewriter)
        return;
    session_free(&rewriter->session);
    diagnostics_forget(&rewriter->diagnostics);
    vec_free(&rewriter->stats);
    arena_free(&rewriter->last_run);
    free(rewriter);
}

void llrw_set_diagnostic_handler(llrw_rewriter *rewriter, llrw_diagnostic_handler handler,
                                 void *user_data) {
    rewriter->diagnostic_handler = handler;
    rewriter->diagnostic_data = user_data;
}

void llrw_set_remark_handler(llrw_rewriter *rewriter, llrw_remark_handler handler,
                             void *user_data) {
    rewriter->remark_handler = handler;
    rewriter->remark_data = user_data;
    rewriter->session.scripting.wants_remarks = handler != NULL;
    rewriter->is_prepared = false;
}

void llrw_set_trace_handler(llrw_rewriter *rewriter, llrw_trace_handler handler, void *user_data) {
    rewriter->trace_handler = handler;
    rewriter->trace_data = user_data;
    rewriter->session.settings.trace = handler ? pass_rewrite : NULL;
    rewriter->session.settings.receiver = rewriter;
}

void llrw_add_search_folder(llrw_rewriter *rewriter, const char *folder) {
    Arena *arena = &rewriter->session.arena;
    Strings *folders = &rewriter->session.search.folders;
    arena_push(arena, folders, NULL);
    // Those of LLRW_PATH stay last.
    for (size_t i = folders->count - 1; i > rewriter->folders_added; i--)
        folders->items[i] = folders->items[i - 1];
    folders->items[rewriter->folders_added++] = arena_strdup(arena, folder);
    rewriter->is_prepared = false;
}

static bool note_load(llrw_rewriter *rewriter, bool ok) {
    rewriter->failed_to_load |= !ok;
    rewriter->is_prepared = false;
    return ok;
}

bool llrw_load_rules(llrw_rewriter *rewriter, const char *name) {
    diagnostics_forget(&rewriter->diagnostics);
    return note_load(rewriter, session_load(&rewriter->session, name));
}

bool llrw_load_rules_text(llrw_rewriter *rewriter, const char *path, const char *text,
                          size_t length) {
    diagnostics_forget(&rewriter->diagnostics);
    return note_load(rewriter, session_load_text(&rewriter->session, path, (Slice){text, length}));
}

static void set_names(llrw_rewriter *rewriter, Strings *names, const char *list) {
    names->count = 0;
    if (list)
        split_rule_names(&rewriter->session.arena, list, names);
    rewriter->is_prepared = false;
}

void llrw_set_only(llrw_rewriter *rewriter, const char *names) {
    set_names(rewriter, &rewriter->session.settings.only, names);
}

void llrw_set_skip(llrw_rewriter *rewriter, const char *names) {
    set_names(rewriter, &rewriter->session.settings.skip, names);
}

void llrw_set_fuel(llrw_rewriter *rewriter, uint64_t fuel) {
    rewriter->session.settings.fuel = fuel;
}

void llrw_set_stats(llrw_rewriter *rewriter, bool enabled) {
    rewriter->wants_stats = enabled;
}

void llrw_set_platform(llrw_rewriter *rewriter, const char *platform) {
    Session *session = &rewriter->session;
    session->scripting.platform = platform ? arena_strdup(&session->arena, platform) : NULL;
    rewriter->is_prepared = false;
}

void llrw_set_option(llrw_rewriter *rewriter, const char *key, const char *value) {
    Arena *arena = &rewriter->session.arena;
    Settings *options = &rewriter->session.scripting.options;
    size_t kept = 0;
    for (size_t i = 0; i < options->count; i++)
        if (!string_is(options->items[i].key, key))
            options->items[kept++] = options->items[i];
    options->count = kept;
    if (value)
        arena_push(arena, options,
                   (Setting){arena_strdup(arena, key), arena_strdup(arena, value), NO_SPAN});
    rewriter->is_prepared = false;
}

// What a script declares may depend on the values of its other options, so it is loaded with all.
bool llrw_option_is_unknown(llrw_rewriter *rewriter, const char *key) {
    ScriptSettings settings = rewriter->session.scripting;
    bool is_set = false;
    for (size_t i = 0; i < settings.options.count; i++)
        is_set |= string_is(settings.options.items[i].key, key);
    if (rewriter->failed_to_load || !is_set)
        return false;
    Diagnostics unheard = {0};
    Program program = rewriter->session.program;
    program.diagnostics = &unheard;
    settings.print = NULL;
    settings.remark = NULL;
    settings.shares_settings = true;
    Script *script = script_new(&program, &settings, NULL, NULL);
    Suggestion unused = {.typed = key};
    bool is_unknown = script && !script_has_option(script, key, &unused);
    script_free(script);
    return is_unknown;
}

static bool prepare(llrw_rewriter *rewriter) {
    diagnostics_forget(&rewriter->diagnostics);
    if (rewriter->failed_to_load) {
        report_error(&rewriter->diagnostics, NO_SPAN, "cannot run rules that failed to load");
        return false;
    }
    if (!rewriter->is_prepared)
        rewriter->is_prepared = session_prepare(&rewriter->session);
    return rewriter->is_prepared;
}

bool llrw_prepare(llrw_rewriter *rewriter) {
    return prepare(rewriter) && session_check_ir(&rewriter->session);
}

static void list_stats(llrw_rewriter *rewriter, const RuleStats *counted) {
    RuleGroups rules = session_planned_rules(&rewriter->session, &rewriter->last_run);
    for (size_t i = 0; i < rules.count; i++) {
        const RuleGroup *group = rules.items[i];
        Place place = span_place(group->span);
        RuleStats stats = counted[group->index];
        vec_push(&rewriter->stats,
                 (llrw_rule_stats){group->label, place.file, place.line, place.column, stats.tried,
                                   stats.fired, stats.nanoseconds});
    }
}

bool llrw_run(llrw_rewriter *rewriter, struct LLVMOpaqueModule *module) {
    Session *session = &rewriter->session;
    session->rewrites = 0;
    rewriter->stats.count = 0;
    arena_reset(&rewriter->last_run);
    if (!prepare(rewriter))
        return false;
    session->settings.stats = rewriter->wants_stats ? ARENA_ARRAY(&rewriter->last_run, RuleStats,
                                                                  session->program.groups.count + 1)
                                                    : NULL;
    bool ok = session_run(session, module, false);
    if (session->settings.stats)
        list_stats(rewriter, session->settings.stats);
    return ok;
}

const llrw_rule_stats *llrw_stats(const llrw_rewriter *rewriter, size_t index) {
    return index < rewriter->stats.count ? &rewriter->stats.items[index] : NULL;
}

uint64_t llrw_rewrite_count(const llrw_rewriter *rewriter) {
    return rewriter->session.rewrites;
}

const char *llrw_file_read(llrw_rewriter *rewriter, size_t index) {
    Session *session = &rewriter->session;
    // A listing stays in the session's arena, so a new one is made only when there are new files.
    size_t count = session->program.files.count + session->scripts_read.count;
    if (count != rewriter->files_counted)
        rewriter->files = session_files(session);
    rewriter->files_counted = count;
    return index < rewriter->files.count ? rewriter->files.items[index] : NULL;
}
