// Runs one step's rules over a module, a function at a time.
//
// `repeat` sweeps a function from top to bottom, trying new instructions at once, until a whole
// sweep changes nothing. From the second sweep on, the neighbours of each change are tried again
// too, so that a chain of changes that runs against the text does not cost a sweep for each link.
// Nothing depends on the order of a value's uses, which differs between text and bitcode.
#include "rewrite/run.h"
#include "support/clock.h"
#include "support/limits.h"

enum { REMEMBERED_FIRINGS = 64 };

// The rules that kept one root, and so are done with it.
typedef struct Fired {
    const RuleGroup *group;
    struct Fired *next;
} Fired;

typedef struct Worker {
    Run *run;
    const PlannedStep *step;
    const IrOpcodeSet *roots;
    Candidates candidates;
    IrValue function;
    IrValues sweep, fresh, neighbours;
    bool walks_in_place; // nothing has changed in this sweep, so nothing is listed yet
    bool notes_neighbours;
    bool tries_every_form; // without asking the tree
    uint64_t walked, firings, limit;
    const RuleGroup *recent[REMEMBERED_FIRINGS];
    PointerMap fired; // root -> Fired
    Plans plans;
    Arena arena;
} Worker;

static bool is_stopped(const Worker *worker) {
    return worker->run->failed || worker->run->out_of_fuel;
}

static void note_place(Worker *worker, IrValue root) {
    IrModule module = worker->run->editor.module;
    Source input = {.path = ir_module_name(module).bytes};
    report_note(worker->run->session->diagnostics, *input.path ? span_of_file(&input) : NO_SPAN,
                "in @%.*s: %s", SLICE_ARGS(ir_name(worker->function)),
                ir_value_text(module, root, &worker->arena));
}

static void report_endless(Worker *worker) {
    Strings names = {0};
    Text list = {0};
    const RuleGroup *first = NULL;
    for (uint64_t i = worker->firings > REMEMBERED_FIRINGS ? worker->firings - REMEMBERED_FIRINGS
                                                           : 0;
         i < worker->firings; i++) {
        const RuleGroup *group = worker->recent[i % REMEMBERED_FIRINGS];
        if (!strings_contain(&names, group->label)) {
            arena_push(&worker->arena, &names, group->label);
            text_printf(&list, "%s'%s'", first ? ", " : "", group->label);
            first = first ? first : group;
        }
    }
    report(worker->run->session->diagnostics, SEVERITY_ERROR, first ? first->span : NO_SPAN,
           "add a guard, or run them in a 'once' step; --trace shows each rewrite, and "
           "--max-rewrites raises the limit",
           "the rules never settle in @%.*s: still firing after %llu rewrites: %s",
           SLICE_ARGS(ir_name(worker->function)), (unsigned long long)worker->firings,
           text_string(&list));
    text_free(&list);
    worker->run->failed = true;
}

static void report_outcome(Worker *worker, const RuleGroup *group, const Outcome *outcome,
                           IrValue root) {
    Run *run = worker->run;
    if (outcome->verdict == BUILD_ERROR) {
        run->failed = true;
        if (!run->matcher.environment.failed)
            report(run->session->diagnostics, SEVERITY_ERROR, outcome->span, outcome->hint,
                   "in rule '%s': %s", group->label, outcome->problem);
        note_place(worker, root);
    } else if (outcome->verdict == BUILD_BLOCKED && !run->was_blocked[group->index]) {
        run->was_blocked[group->index] = true;
        report(run->session->diagnostics, SEVERITY_WARNING, outcome->span, NULL,
               "rule '%s' is not applied here: %s", group->label, outcome->problem);
        note_place(worker, root);
    }
}

static bool has_fired(const Worker *worker, const RuleGroup *group, IrValue root) {
    const Fired *fired = map_get(&worker->fired, root);
    while (fired && fired->group != group)
        fired = fired->next;
    return fired != NULL;
}

static void note_users(Worker *worker, IrValue value) {
    if (!value || !ir_opcode(value) || !ir_block_of(value))
        return;
    vec_push(&worker->neighbours, value);
    enum {
        MOST_USERS = 32
    }; // the rest wait for the next sweep, all or none so that use order is no matter
    size_t start = worker->neighbours.count;
    IR_EACH_USE (use, value) {
        if (worker->neighbours.count - start == MOST_USERS) {
            worker->neighbours.count = start;
            return;
        }
        vec_push(&worker->neighbours, ir_user(use));
    }
}

static void queue_consequences(Worker *worker, const Outcome *outcome) {
    if (worker->step->step->kind != STEP_REPEAT)
        return;
    for (size_t i = outcome->made.count; i-- > 0;)
        vec_push(&worker->fresh, outcome->made.items[i]);
    if (!worker->notes_neighbours)
        return;
    const IrValues *lost_a_use = &worker->run->editor.lost_a_use;
    note_users(worker, outcome->value);
    for (size_t i = 0; i < lost_a_use->count; i++)
        note_users(worker, lost_a_use->items[i]);
}

static const char *describe_result(Worker *worker, const Outcome *outcome, IrValue root) {
    IrPrinter printer = editor_printer(&worker->run->editor);
    Text text = {0};
    const Actions *actions = &worker->run->matcher.environment.rule->actions;
    for (size_t i = 0; i < outcome->made.count + actions->count; i++) {
        const Action *action =
            i < outcome->made.count ? NULL : &actions->items[i - outcome->made.count];
        bool annotates =
            action && action->kind == ACTION_ATTACH && action->target->kind == TERM_VARIABLE;
        IrValue shown = !action ? outcome->made.items[i]
                        : annotates
                            ? worker->run->matcher.environment.slots[action->target->slot].value
                            : NULL;
        if (shown && shown != root && ir_opcode(shown) && ir_block_of(shown)) {
            ir_print(printer, shown, &text);
            text_add(&text, "\n");
        }
    }
    if (ir_block_of(root))
        ir_print(printer, root, &text);
    else if (outcome->value && !outcome->made.count &&
             (!ir_opcode(outcome->value) || ir_block_of(outcome->value)))
        ir_print_operand(printer, outcome->value, true, &text);
    text_trim_end(&text);
    return text_move_to(&worker->run->matcher.scratch, &text);
}

static const char *describe_others(Worker *worker, const Rule *rule) {
    Run *run = worker->run;
    Text text = {0};
    for (size_t i = 0; i < rule->actions.count; i++)
        if (rule->actions.items[i].kind == ACTION_REPLACE)
            text_printf(
                &text, "%s\n",
                editor_line(
                    &run->editor,
                    run->matcher.environment.slots[rule->actions.items[i].target->slot].value,
                    &run->matcher.scratch));
    text_trim_end(&text);
    return text.length ? text_move_to(&run->matcher.scratch, &text) : NULL;
}

// Adds the roots from `instruction`, which may be NULL, to the end of the function.
__attribute__((flatten)) static void list_roots(Worker *worker, IrValue block,
                                                IrValue instruction) {
    for (; block; instruction = (block = ir_next_block(block)) ? ir_first_instruction(block) : NULL)
        for (; instruction; instruction = ir_next_instruction(instruction))
            if (worker->roots->has[ir_opcode(instruction)])
                vec_push(&worker->sweep, instruction);
}

static uint64_t rewrite_limit(const Worker *worker) {
    uint64_t chosen = worker->run->settings->max_rewrites,
             roots = worker->walked + worker->sweep.count;
    return chosen ? chosen : DEFAULT_REWRITES + REWRITES_PER_INSTRUCTION * roots;
}

static void note_kept(Worker *worker, const Rule *rule, IrValue root) {
    if (rule->fate != ROOT_KEPT || worker->step->step->kind != STEP_REPEAT)
        return;
    Fired *fired = ARENA_NEW(&worker->arena, Fired);
    *fired = (Fired){rule->group, map_get(&worker->fired, root)};
    map_put(&worker->fired, root, fired);
}

// Builds the result, and gives its warnings if that succeeds.
static Outcome build_and_warn(Worker *worker, const Rule *rule, IrValue root) {
    Run *run = worker->run;
    Warner *warner = &run->session->warner;
    // The root may be gone afterwards.
    Origin origin = value_origin(&warner->files, run->editor.module, root, &run->matcher.scratch);
    Outcome outcome = build_rewrite(&run->editor, &run->matcher.environment, &worker->plans);
    for (size_t i = 0; outcome.verdict == BUILT && i < outcome.warnings.count; i++)
        warner_send(warner, run->session->diagnostics,
                    (Warning){rule->group->name, outcome.warnings.items[i], origin});
    return outcome;
}

static bool apply(Worker *worker, const Rule *rule, IrValue root) {
    Run *run = worker->run;
    if (worker->walks_in_place)
        list_roots(worker, ir_block_of(root), ir_next_instruction(root));
    worker->walks_in_place = false;
    if (!worker->firings)
        worker->limit = rewrite_limit(worker);
    const RuleGroup *group = rule->group;
    Rewrite rewrite = {.label = group->label, .span = group->span};
    if (run->settings->trace) {
        rewrite.before = editor_line(&run->editor, root, &run->matcher.scratch);
        rewrite.others = describe_others(worker, rule);
    }
    Outcome outcome = rule->warns && !run->settings->mutes_warnings
                          ? build_and_warn(worker, rule, root)
                          : build_rewrite(&run->editor, &run->matcher.environment, &worker->plans);
    if (outcome.verdict != BUILT) {
        report_outcome(worker, group, &outcome, root);
        return false;
    }
    if (run->settings->trace) {
        rewrite.function = ir_name(worker->function);
        rewrite.after = describe_result(worker, &outcome, root);
    }
    note_kept(worker, rule, root);
    if (rule->only_warns) {
        if (run->settings->trace && run->settings->traces_warnings)
            run->settings->trace(run->settings->receiver, &rewrite);
        return true;
    }
    run_count(run, rewrite);
    if (!run->is_suspect[group->index]) {
        run->is_suspect[group->index] = true;
        vec_push(&run->suspects, group);
    }
    queue_consequences(worker, &outcome);
    worker->recent[worker->firings++ % REMEMBERED_FIRINGS] = group;
    if (run->settings->verify_each)
        run_verify(run, NULL);
    if (worker->firings > worker->limit && worker->step->step->kind == STEP_REPEAT &&
        !is_stopped(worker))
        report_endless(worker);
    return true;
}

static bool try_form(Worker *worker, const Rule *rule, unsigned form, IrValue root) {
    Run *run = worker->run;
    if (match_form(&run->matcher, rule, form, root))
        return apply(worker, rule, root);
    if (run->matcher.environment.failed) {
        run->failed = true;
        note_place(worker, root);
    }
    return false;
}

static void list_every_form(Worker *worker) {
    worker->tries_every_form = true;
    for (uint32_t i = 0; i < worker->step->rules.count; i++)
        for (unsigned form = 0; form < rule_form_count(worker->step->rules.items[i]); form++)
            vec_push(&worker->candidates, (Candidate){i, form});
}

static void try_rules(Worker *worker, IrValue root) {
    Run *run = worker->run;
    if (!worker->tries_every_form)
        tree_candidates(worker->step->tree, &run->matcher, root, &worker->candidates);
    const RuleGroup *done = NULL, *counted = NULL;
    for (size_t i = 0; i < worker->candidates.count; i++) {
        Candidate candidate = worker->candidates.items[i];
        const Rule *rule = worker->step->rules.items[candidate.rule];
        if (rule->group == done ||
            (rule->fate == ROOT_KEPT && has_fired(worker, rule->group, root)))
            continue;
        RuleStats *stats = run->settings->stats ? &run->settings->stats[rule->group->index] : NULL;
        uint64_t start = stats ? nanoseconds() : 0;
        bool fired = try_form(worker, rule, candidate.form, root);
        if (stats) {
            stats->tried += counted != rule->group;
            stats->fired += fired;
            stats->nanoseconds += nanoseconds() - start;
            counted = rule->group;
        }
        if (is_stopped(worker) || (fired && (rule->fate == ROOT_ERASED || !ir_block_of(root))))
            return;
        done = fired ? rule->group : done;
    }
}

static void visit(Worker *worker, IrValue instruction) {
    for (;; instruction = vec_pop(&worker->fresh)) {
        if (ir_block_of(instruction) && worker->roots->has[ir_opcode(instruction)])
            try_rules(worker, instruction);
        if (!worker->fresh.count || is_stopped(worker))
            return;
    }
}

static inline bool is_worth_a_visit(const Worker *worker, IrValue instruction) {
    return worker->tries_every_form || tree_may_match(worker->step->tree, instruction);
}

// Most of a run is spent in this walk and the next, so the accessors that they call are inlined.
__attribute__((flatten)) static size_t skip_listed(const Worker *worker, const IrValues *listed,
                                                   size_t i) {
    while (i < listed->count &&
           !(ir_block_of(listed->items[i]) && is_worth_a_visit(worker, listed->items[i])))
        i++;
    return i;
}

// The first root from `instruction` on that may match, or NULL at the end of its block.
__attribute__((flatten)) static IrValue skip_in_block(Worker *worker, IrValue instruction) {
    for (; instruction; instruction = ir_next_instruction(instruction)) {
        ir_prefetch_after(instruction);
        if (!worker->roots->has[ir_opcode(instruction)])
            continue;
        worker->walked++;
        if (is_worth_a_visit(worker, instruction))
            break;
    }
    return instruction;
}

static void visit_all(Worker *worker, const IrValues *listed) {
    for (size_t i = 0; !is_stopped(worker) && (i = skip_listed(worker, listed, i)) < listed->count;
         i++)
        visit(worker, listed->items[i]);
}

// Most sweeps change nothing, so one lists what is still ahead only when a rule first matches.
static void sweep(Worker *worker) {
    worker->sweep.count = 0;
    worker->walks_in_place = true;
    IR_EACH_BLOCK (block, worker->function) {
        for (IrValue at = ir_first_instruction(block); (at = skip_in_block(worker, at));
             at = ir_next_instruction(at)) {
            visit(worker, at);
            if (!worker->walks_in_place || is_stopped(worker)) {
                visit_all(worker, &worker->sweep);
                return;
            }
        }
    }
    worker->walks_in_place = false;
}

static void revisit_neighbours(Worker *worker) {
    while (worker->neighbours.count && !is_stopped(worker)) {
        worker->sweep.count = 0;
        for (size_t i = 0; i < worker->neighbours.count; i++)
            if (ir_block_of(worker->neighbours.items[i]))
                vec_push(&worker->sweep, worker->neighbours.items[i]);
        worker->neighbours.count = 0;
        analyses_sort(&worker->run->editor.analyses, &worker->sweep);
        visit_all(worker, &worker->sweep);
    }
}

// With `is_listed`, the caller has listed the roots of the first sweep.
static void rewrite_function(Worker *worker, IrValue function, bool is_listed) {
    Run *run = worker->run;
    worker->function = function;
    worker->walked = worker->firings = 0;
    for (worker->notes_neighbours = false;; worker->notes_neighbours = true, is_listed = false) {
        uint64_t firings = worker->firings;
        if (is_listed)
            visit_all(worker, &worker->sweep);
        else
            sweep(worker);
        if (worker->neighbours.count)
            revisit_neighbours(worker);
        if (firings == worker->firings || worker->step->step->kind == STEP_ONCE ||
            is_stopped(worker))
            break;
    }
    if (worker->fired.count) {
        map_clear(&worker->fired);
        arena_reset(&worker->arena);
    }
    if (!worker->firings)
        return;
    ir_need(run->editor.needs, IR_NEEDS_BODY, function);
    editor_mend_function(&run->editor, function);
    editor_collect(&run->editor);
}

// A callee may stand behind casts. Each has one first operand, so they form a tree.
static void add_calls(const Worker *worker, IrValue callee, IrValues *calls) {
    IrValues casts = {0};
    for (IrValue value = callee; value; value = casts.count ? vec_pop(&casts) : NULL) {
        IR_EACH_USE (use, value) {
            IrValue user = ir_user(use);
            IrOpcode opcode = ir_opcode(user) ? ir_opcode(user) : ir_constant_opcode(user);
            if (worker->roots->has[opcode] && ir_block_of(user) && !ir_is_debug_marker(user))
                vec_push(calls, user);
            else if ((opcode == IR_GEP || ir_opcode_shape(opcode) == IR_SHAPE_CAST) &&
                     ir_use_index(use) == 0)
                vec_push(&casts, user);
        }
    }
    vec_free(&casts);
}

// When every root is a call to a named callee, nothing but the uses of those needs a look.
static void rewrite_call_sites(Worker *worker) {
    Run *run = worker->run;
    IrValues calls = {0};
    IR_EACH_FUNCTION (function, run->editor.module)
        if (ir_has_uses(function) && tree_names_callee(worker->step->tree, &run->matcher, function))
            add_calls(worker, function, &calls);
    // The tree could tell no more than the callee has. It still decides what counts as tried.
    const Rules *rules = &worker->step->rules;
    if (rules->count == 1 && rule_form_count(rules->items[0]) == 1 && !run->settings->stats)
        list_every_form(worker);
    analyses_sort_uses(&run->editor.analyses, run->editor.module, &calls);
    for (size_t next = 0; next < calls.count && !is_stopped(worker);) {
        IrValue function = ir_function_of(calls.items[next]);
        worker->sweep.count = 0;
        for (; next < calls.count && ir_function_of(calls.items[next]) == function; next++)
            vec_push(&worker->sweep, calls.items[next]);
        rewrite_function(worker, function, true);
    }
    vec_free(&calls);
}

static void rewrite_functions(Worker *worker) {
    IR_EACH_FUNCTION (function, worker->run->editor.module) {
        rewrite_function(worker, function, false);
        if (is_stopped(worker))
            return;
    }
}

void run_rules(Run *run, const PlannedStep *step) {
    uint64_t revision = run->editor.revision;
    IrOpcodeSet everything;
    memset(&everything, true, sizeof everything);
    bool is_plain = run->settings->reference_matcher;
    Worker worker = {run, step, is_plain ? &everything : tree_root_opcodes(step->tree),
                     .function = NULL};
    if (is_plain)
        list_every_form(&worker);
    if (!is_plain && tree_roots_are_named_calls(step->tree) &&
        !ir_module_has_aliases(run->editor.module))
        rewrite_call_sites(&worker);
    else
        rewrite_functions(&worker);
    if (run->editor.revision != revision && !run->failed)
        run_link(run, NULL);
    editor_keep_promises(&run->editor);
    map_free(&worker.fired);
    plans_free(&worker.plans);
    arena_free(&worker.arena);
    vec_free(&worker.candidates);
    vec_free(&worker.sweep);
    vec_free(&worker.fresh);
    vec_free(&worker.neighbours);
}
