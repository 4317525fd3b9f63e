// Finds unused names, rules that no step runs, rules that an earlier one hides, and loops.
#include "lint/lint.h"

#include "lint/lint_cover.h"
#include "lint/lint_index.h"
#include "lint/lint_words.h"

// One rule of a step.
typedef struct Entry {
    const Rule *rule;
    bool always_erases;
    Indices successors; // the rules that fire on what it builds

    // For the depth-first search for loops.
    size_t next_successor;
    size_t depth; // from 1; 0 while it is not on the search's path
} Entry;

typedef struct Linter {
    Arena arena;
    Diagnostics *diagnostics;

    // Of the step at hand.
    Entry *entries;
    size_t count;
    RuleIndex index;
    Indices found; // by its last search
} Linter;

static bool may_go_unused(const Rule *rule, int slot) {
    const Variable *variable = &rule->variables.items[slot];
    // The member of a repetition is judged by its list.
    return !variable->name || variable->name[1] == '_' || variable->is_private ||
           variable->repetition || slot == rule->root->slot || slot == rule->replacement;
}

// The rules of a family or of a pattern's alternatives get the same key for a name, so that it
// counts as used if any of them uses it.
static Slice name_key(Linter *linter, const Rule *rule, const Variable *variable) {
    Span span = rule->group->span;
    return slice_of(
        arena_printf(&linter->arena, "%s:%u:%s", span.source->path, span.begin, variable->name));
}

static void note_used_names(Linter *linter, const Rule *rule, StringMap *used) {
    for (size_t i = 0; i < rule->variables.count; i++) {
        Variable *variable = &rule->variables.items[i];
        if (!may_go_unused(rule, (int)i) && variable->mentions > 1)
            string_map_put(used, name_key(linter, rule, variable), variable);
    }
}

static void warn_of_unused_names(Linter *linter, const Rule *rule, const StringMap *used) {
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Variable *variable = &rule->variables.items[i];
        if (!may_go_unused(rule, (int)i) && !string_map_get(used, name_key(linter, rule, variable)))
            report(linter->diagnostics, SEVERITY_WARNING, variable->span,
                   variable->sort == SORT_TYPE
                       ? "if that is meant, write _"
                       : arena_printf(&linter->arena, "if that is meant, call it %c_%s",
                                      variable->name[0], variable->name + 1),
                   "%s is never used", variable->name);
    }
}

static void check_names(Linter *linter, const RuleFile *file) {
    StringMap used = {0};
    for (size_t i = 0; i < file->rules.count; i++)
        if (file->rules.items[i]->group->file == file)
            note_used_names(linter, file->rules.items[i], &used);
    for (size_t i = 0; i < file->rules.count; i++) {
        if (file->rules.items[i]->group->file != file)
            continue;
        warn_of_unused_names(linter, file->rules.items[i], &used);
        lint_words(file->rules.items[i], &linter->arena, linter->diagnostics);
    }
    string_map_free(&used);
}

// A file may be imported for its patterns alone, so only this file's own rules count.
static void check_all_run(Linter *linter, const RuleFile *file) {
    PointerMap seen = {0};
    for (size_t i = 0; i < file->steps.count; i++)
        for (size_t j = 0; j < file->steps.items[i]->rules.count; j++)
            map_add(&seen, file->steps.items[i]->rules.items[j]->group);
    for (size_t i = 0; i < file->rules.count; i++) {
        const RuleGroup *group = file->rules.items[i]->group;
        if (group->file == file && map_add(&seen, group))
            report(linter->diagnostics, SEVERITY_WARNING, group->span,
                   "name it in a 'once' or 'repeat' step", "no step runs the rule '%s'",
                   group->name);
    }
    map_free(&seen);
}

static IrOpcode root_opcode(const Rule *rule) {
    return term_definition(rule, rule->root)->operation->opcode;
}

static void index_step(Linter *linter, const Step *step) {
    linter->count = step->rules.count;
    linter->entries = ARENA_ARRAY(&linter->arena, Entry, linter->count);
    for (size_t i = 0; i < linter->count; i++)
        linter->entries[i] =
            (Entry){step->rules.items[i], lint_always_erases(step->rules.items[i])};
    rule_index_free(&linter->index);
    rule_index_build(&linter->index, (const Rule *const *)step->rules.items, linter->count,
                     &linter->arena);
}

static const RuleGroup *hiding_rule(Linter *linter, size_t index) {
    const Rule *rule = linter->entries[index].rule;
    rule_index_search(&linter->index, rule, root_opcode(rule), &linter->found);
    for (size_t i = 0; i < linter->found.count && linter->found.items[i] < index; i++) {
        const Entry *earlier = &linter->entries[linter->found.items[i]];
        if (earlier->always_erases && earlier->rule->group != rule->group &&
            lint_covers_match(earlier->rule, rule))
            return earlier->rule->group;
    }
    return NULL;
}

// A rule is hidden only if all its alternatives are.
static void check_hidden(Linter *linter) {
    for (size_t i = 0; i < linter->count;) {
        const RuleGroup *group = linter->entries[i].rule->group, *hiding = hiding_rule(linter, i);
        for (i++; i < linter->count && linter->entries[i].rule->group == group; i++)
            if (hiding && !hiding_rule(linter, i))
                hiding = NULL;
        if (!hiding)
            continue;
        report(linter->diagnostics, SEVERITY_WARNING, group->span,
               "the first rule that matches wins: move this one up, or delete it",
               "the rule '%s' is hidden by '%s'", group->label, hiding->label);
        report_note(linter->diagnostics, hiding->span, "'%s' is here", hiding->label);
    }
}

typedef struct Producer {
    Linter *linter;
    Entry *entry;
} Producer;

static void find_successors(void *self, const Term *built) {
    Producer *producer = self;
    Linter *linter = producer->linter;
    if (built->kind != TERM_OPERATION)
        return;
    const Indices *consumers = &linter->found;
    rule_index_search(&linter->index, producer->entry->rule, built->operation->opcode,
                      &linter->found);
    for (size_t i = 0; i < consumers->count; i++) {
        const Rule *consumer = linter->entries[consumers->items[i]].rule;
        if (!lint_covers_result(consumer, producer->entry->rule, built))
            continue;
        arena_push(&linter->arena, &producer->entry->successors, consumers->items[i]);
        if (consumer->fate == ROOT_ERASED)
            break;
    }
    term_each_inner(built, find_successors, producer);
}

static void link_entry(Linter *linter, Entry *entry) {
    const Rule *rule = entry->rule;
    for (size_t i = 0; !rule->guards.count && i < rule->actions.count; i++)
        if (rule->actions.items[i].kind == ACTION_DEFINE)
            find_successors(&(Producer){linter, entry}, rule->actions.items[i].source);
}

static void warn_of_loop(Linter *linter, const size_t *loop, size_t length) {
    const RuleGroup *first = linter->entries[loop[0]].rule->group;
    const char *hint = "'repeat' would never end: add a guard, or use a 'once' step";
    Text names = {0};
    for (size_t i = 0; i < length; i++)
        text_printf(&names, "'%s' -> ", linter->entries[loop[i]].rule->group->label);
    if (length == 1)
        report(linter->diagnostics, SEVERITY_WARNING, first->span, hint,
               "the rule '%s' matches its own output", first->label);
    else
        report(linter->diagnostics, SEVERITY_WARNING, first->span, hint,
               "these rules undo each other: %s'%s'", text_string(&names), first->label);
    text_free(&names);
}

// Depth first, without recursion, since a chain can be as long as the step.
static void search_from(Linter *linter, size_t start, size_t *path) {
    size_t length = 0;
    path[length++] = start;
    while (length) {
        Entry *entry = &linter->entries[path[length - 1]];
        entry->depth = length;
        if (entry->next_successor == entry->successors.count) {
            entry->depth = 0;
            length--;
            continue;
        }
        size_t next = entry->successors.items[entry->next_successor++];
        size_t depth = linter->entries[next].depth;
        if (depth)
            warn_of_loop(linter, &path[depth - 1], length - depth + 1);
        else
            path[length++] = next;
    }
}

static void check_loops(Linter *linter) {
    size_t *path = ARENA_ARRAY(&linter->arena, size_t, linter->count);
    for (size_t i = 0; i < linter->count; i++)
        link_entry(linter, &linter->entries[i]);
    for (size_t i = 0; i < linter->count; i++)
        search_from(linter, i, path);
}

void lint_file(const Program *program, const RuleFile *file) {
    Linter linter = {.diagnostics = program->diagnostics};
    for (size_t i = 0; i < program->files.count; i++)
        check_names(&linter, program->files.items[i]);
    check_all_run(&linter, file);
    for (size_t i = 0; i < file->steps.count; i++) {
        index_step(&linter, file->steps.items[i]);
        check_hidden(&linter);
        if (file->steps.items[i]->kind == STEP_REPEAT)
            check_loops(&linter);
    }
    rule_index_free(&linter.index);
    vec_free(&linter.found);
    arena_free(&linter.arena);
}
