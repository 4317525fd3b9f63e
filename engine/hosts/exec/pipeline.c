#include "hosts/exec/site.h"
#include "ir/hosted.h"
#include "ir/io.h"
#include "ir/module.h"

#include <pthread.h>

// A module that the host has run a pipeline on. Occurrences of a pass are counted for each module,
// so that PASS#2 means the same in every program that a long-lived host compiles.
typedef struct Tracked {
    IrModule module;
    IrLifetime *lifetime;
    bool is_running;
    pthread_t thread;  // of its last pipeline
    PointerMap counts; // by PassName
    History history;
} Tracked;

typedef struct PassName {
    const char *text;
    size_t reported; // the highest occurrence that `llrw exec` has heard of
} PassName;

struct Pipeline {
    Arena arena;
    Tracked *tracked;
    Site *sites; // the whole pipeline, then its passes
};

// The process's lock guards these.
static VEC(Tracked *) modules;
static StringMap pass_names;

static PassName *intern(Process *process, const char *text) {
    PassName *name = string_map_get(&pass_names, slice_of(text));
    if (!name) {
        name = ARENA_NEW(&process->arena, PassName);
        name->text = arena_strdup(&process->arena, text);
        string_map_put(&pass_names, slice_of(name->text), name);
    }
    return name;
}

static size_t count_of(const Tracked *tracked, const PassName *name) {
    size_t count = map_get_index(&tracked->counts, name);
    return count == MAP_ABSENT ? 0 : count;
}

static void forget_freed_modules(void) {
    for (size_t i = modules.count; i-- > 0;) {
        Tracked *tracked = modules.items[i];
        if (tracked->is_running || !ir_lifetime_has_ended(tracked->lifetime))
            continue;
        Tracked *last = vec_pop(&modules);
        modules.items[i] = last;
        ir_lifetime_free(tracked->lifetime);
        map_free(&tracked->counts);
        free(tracked);
    }
}

static void hash_text(void *hash, const char *bytes, size_t length) {
    *(uint64_t *)hash = hash_more(*(uint64_t *)hash, (Slice){bytes, length});
}

// Never 0.
static uint64_t key_of(IrModule module, ModuleIdentity identity) {
    uint64_t hash = 1;
    if (identity == IDENTITY_BY_TEXT)
        ir_write(module, false, hash_text, &hash);
    else if (identity == IDENTITY_BY_FUNCTIONS)
        IR_EACH_FUNCTION (function, module)
            if (!ir_is_declaration(function))
                hash = hash_more(hash, ir_name(function));
    return hash ? hash : 1;
}

static Tracked *track(IrModule module, ModuleIdentity identity) {
    forget_freed_modules();
    for (size_t i = 0; i < modules.count; i++)
        if (modules.items[i]->module == module)
            return modules.items[i];
    Tracked *tracked = mem_zeroed(1, sizeof *tracked);
    *tracked = (Tracked){module, ir_lifetime_new(), .history.key = key_of(module, identity)};
    vec_push(&modules, tracked);
    return tracked;
}

static Site next_site(Process *process, Pipeline *pipeline, const char *pass) {
    Tracked *tracked = pipeline->tracked;
    PassName *name = intern(process, pass);
    size_t occurrence = count_of(tracked, name) + 1;
    map_put_index(&tracked->counts, name, occurrence);
    if (occurrence > name->reported) {
        name->reported = occurrence;
        process_tell((Event){EVENT_PASS, .count = occurrence, .size = strlen(pass)}, pass);
    }
    return (Site){tracked->module, &tracked->history, &pipeline->arena, name->text, occurrence};
}

static bool has_position(const Process *process, PositionKind kind, const char *pass,
                         uint64_t occurrence) {
    const Positions *positions = &process->settings.positions;
    for (size_t i = 0; i < positions->count; i++)
        if (positions->items[i].kind == kind &&
            position_is_at(&positions->items[i], pass, occurrence))
            return true;
    return false;
}

// The manager has no module yet, so it is taken to be for the one that this thread has got furthest
// with. pipeline_begin checks that guess.
static size_t likely_count(Process *process, const char *pass) {
    forget_freed_modules();
    size_t most = 0;
    for (size_t i = 0; i < modules.count; i++) {
        size_t count = count_of(modules.items[i], intern(process, pass));
        if (pthread_equal(modules.items[i]->thread, pthread_self()) && count > most)
            most = count;
    }
    return most;
}

Surroundings pass_surroundings(const char *name, size_t earlier) {
    Process *process = process_lock();
    bool has[POSITION_KIND_COUNT];
    for (PositionKind kind = 0; kind < POSITION_KIND_COUNT; kind++)
        has[kind] = has_position(process, kind, name, 0);
    Surroundings surroundings = {
        has[POSITION_BEFORE] || has[POSITION_AGAINST] || has[POSITION_INSTEAD],
        has[POSITION_AGAINST] || has[POSITION_AFTER],
        has[POSITION_INSTEAD] && has_position(process, POSITION_INSTEAD, name,
                                              likely_count(process, name) + earlier + 1)};
    process_unlock();
    return surroundings;
}

void fail_as_required(const char *pass, const char *user) {
    report_error(&process_lock()->diagnostics, NO_SPAN,
                 "cannot replace '%s': '%s' requires it, so LLVM would run it all the same", pass,
                 user);
    process_fail();
}

static void check_dropped(Process *process, const Site *site, bool was_dropped) {
    if (was_dropped == has_position(process, POSITION_INSTEAD, site->pass, site->occurrence))
        return;
    report(
        &process->diagnostics, SEVERITY_ERROR, NO_SPAN,
        "name the pass without a number, to replace every occurrence",
        "cannot replace just one occurrence of '%s': this program builds its pipelines before it "
        "is known which module they are for",
        site->pass);
    process_fail();
}

Pipeline *pipeline_begin(IrModule module, const HostPass *passes, size_t count, PipelineKind kind) {
    Process *process = process_lock();
    Pipeline *pipeline = mem_zeroed(1, sizeof *pipeline);
    pipeline->tracked = track(module, process->settings.identity);
    pipeline->tracked->is_running = true;
    pipeline->tracked->thread = pthread_self();
    pipeline->sites = ARENA_ARRAY(&pipeline->arena, Site, count + 1);
    pipeline->sites[0] = next_site(process, pipeline, PIPELINE);
    pipeline->sites[0].has_no_end = kind == PIPELINE_UNENDING;
    for (size_t i = 0; i < count; i++) {
        pipeline->sites[i + 1] = next_site(process, pipeline, passes[i].name);
        if (kind == PIPELINE_FIXED)
            check_dropped(process, &pipeline->sites[i + 1], passes[i].was_dropped);
    }
    process_unlock();
    return pipeline;
}

void pipeline_end(Pipeline *pipeline) {
    process_lock();
    ir_lifetime_watch(pipeline->tracked->lifetime, pipeline->tracked->module);
    pipeline->tracked->is_running = false;
    process_unlock();
    arena_free(&pipeline->arena);
    free(pipeline);
}

Site *pipeline_whole(Pipeline *pipeline) {
    return &pipeline->sites[0];
}

Site *pipeline_pass(Pipeline *pipeline, size_t index) {
    return &pipeline->sites[index + 1];
}

static bool run_positions(Process *process, Site *site, PositionKind kind) {
    const Positions *positions = &process->settings.positions;
    bool changed = false;
    for (size_t i = 0; i < positions->count; i++)
        if (positions->items[i].kind == kind &&
            position_is_at(&positions->items[i], site->pass, site->occurrence))
            changed |= site_run(process, site, i);
    return changed;
}

bool site_enter(Site *site) {
    Process *process = process_lock();
    bool changed = false;
    for (PositionKind kind = POSITION_START; kind < POSITION_AFTER; kind++)
        if (kind != POSITION_AGAINST || !site->has_no_end)
            changed |= run_positions(process, site, kind);
    process_unlock();
    return changed;
}

bool site_leave(Site *site) {
    Process *process = process_lock();
    site_compare(process, site);
    bool changed = run_positions(process, site, POSITION_AFTER);
    process_unlock();
    return changed;
}

bool site_is_replaced(const Site *site) {
    bool is_replaced = has_position(process_lock(), POSITION_INSTEAD, site->pass, site->occurrence);
    process_unlock();
    return is_replaced;
}
