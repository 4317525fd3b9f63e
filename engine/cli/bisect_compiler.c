// Bisects the rewrites inside a command, as `llrw exec` makes them. They are put in order by module
// and then by number, so that it does not matter which process or thread comes first.
#include "cli/bisect.h"
#include "cli/unreached.h"

typedef struct Bisector {
    Cli *cli;
    ExecSetup setup;
    PointerMap known;        // the keys of the modules of the first run
    VEC(ModuleSeen) modules; // by key
} Bisector;

static int by_key(const void *left, const void *right) {
    const ModuleSeen *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->rewrites < b->rewrites) - (a->rewrites > b->rewrites);
}

// Keeps each module's last count, and returns their sum.
static uint64_t count_rewrites(Bisector *bisector, Observed *observed) {
    qsort(observed->modules.items, observed->modules.count, sizeof(ModuleSeen), by_key);
    uint64_t total = 0;
    for (size_t i = 0; i < observed->modules.count; i++) {
        ModuleSeen module = observed->modules.items[i];
        if (i && module.key == observed->modules.items[i - 1].key)
            continue;
        arena_push(&bisector->cli->arena, &bisector->modules, module);
        total += module.rewrites;
    }
    return total;
}

// Returns how many rewrites the module has in which the fuel runs out.
static uint64_t share_fuel(Bisector *bisector, uint64_t fuel) {
    ModuleSeen last = {0};
    for (size_t i = 0; fuel != UNLIMITED_FUEL && fuel > last.rewrites; i++) {
        fuel -= last.rewrites;
        last = bisector->modules.items[i];
    }
    bisector->setup.settings.fuelled_module = last.key;
    bisector->setup.settings.setup.fuel = fuel;
    return last.rewrites;
}

static bool run_command(Bisector *bisector, Observed *observed) {
    return supervise(bisector->cli, &bisector->setup, OUTPUT_DISCARDED, observed) &&
           !observed->failed;
}

static bool report_varying(Bisector *bisector) {
    report(&bisector->cli->diagnostics, SEVERITY_ERROR, NO_SPAN,
           "it must compile the same modules from scratch each time, with no cache",
           "the command does not act the same in each run, so no rewrite can be blamed");
    return false;
}

static bool has_new_modules(Bisector *bisector, const Observed *observed) {
    bool has_new = false;
    for (size_t i = 0; i < observed->modules.count; i++)
        has_new |= map_add(&bisector->known, (void *)(uintptr_t)observed->modules.items[i].key);
    return has_new;
}

static Trial try_fuel(void *self, uint64_t fuel, uint64_t *total) {
    Bisector *bisector = self;
    ExecSettings *settings = &bisector->setup.settings;
    share_fuel(bisector, fuel);
    Observed observed;
    // A command that fails may stop short of a position, so only one that passes is held to them.
    if (!run_command(bisector, &observed) ||
        (!fuel && !observed.status && !check_reached(bisector->cli, &observed)))
        return TRIAL_BROKE;
    if (has_new_modules(bisector, &observed) && fuel == UNLIMITED_FUEL &&
        settings->identity == IDENTITY_BY_TEXT) {
        settings->identity = IDENTITY_BY_FUNCTIONS;
        return try_fuel(bisector, fuel, total);
    }
    if (fuel && !observed.modules.count && !report_varying(bisector))
        return TRIAL_BROKE;
    if (fuel == UNLIMITED_FUEL)
        *total = count_rewrites(bisector, &observed);
    return observed.status ? TRIAL_FAILED : TRIAL_PASSED;
}

static bool show_culprit(void *self, uint64_t number, uint64_t total) {
    (void)total;
    Bisector *bisector = self;
    bisector->setup.settings.culprit_among = share_fuel(bisector, number);
    Observed observed;
    if (!run_command(bisector, &observed))
        return false;
    if (observed.reports > 1)
        report(&bisector->cli->diagnostics, SEVERITY_WARNING, NO_SPAN, NULL,
               "%zu modules cannot be told apart, so any of these rewrites may be at fault",
               observed.reports);
    return (observed.status && observed.reports) || report_varying(bisector);
}

int bisect_compiler(Cli *cli) {
    Bisector bisector = {cli};
    int status = STATUS_ERROR;
    bool ok = exec_setup_start(cli, &bisector.setup);
    bisector.setup.settings.identity = IDENTITY_BY_TEXT;
    if (ok)
        status = bisect_search(cli, &(Bisection){&bisector, try_fuel, show_culprit,
                                                 "it must end with status 0 when no rule fires, "
                                                 "even with the pass of an --instead left out"});
    map_free(&bisector.known);
    exec_setup_free(&bisector.setup);
    return status;
}
