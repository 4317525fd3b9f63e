// Resolves the names in a file's `steps` to rules, Lua functions and the steps of other files.
#include "sema/stages.h"
#include "support/limits.h"

void add_step(Program *program, RuleFile *file, Step step) {
    arena_push(&program->arena, &file->steps, arena_copy(&program->arena, &step, sizeof step));
}

// The rules keep the order of the file, whatever the order of their names in the step.
static void read_rule_step(Unit *unit, const Node *node) {
    const Rules *all = &unit->file->rules;
    Step step = {.kind = string_is(node->text, "once") ? STEP_ONCE : STEP_REPEAT,
                 .span = node_name(node)};
    StringMap named = {0}, found = {0};
    EACH_CHILD (name, node)
        string_map_put(&named, slice_of(name->text), unit);
    for (size_t i = 0; i < all->count; i++) {
        Slice name = slice_of(all->items[i]->group->name);
        if (node->count && !string_map_get(&named, name))
            continue;
        string_map_put(&found, name, unit);
        arena_push(unit->arena, &step.rules, all->items[i]);
    }
    EACH_CHILD (name, node) {
        // A rule with errors is not among `all`, but has its own message.
        if (string_map_get(&found, slice_of(name->text)) ||
            string_map_get(&unit->rule_names, slice_of(name->text)))
            continue;
        Suggestion suggestion = {.typed = name->text};
        for (size_t i = 0; i < all->count; i++)
            suggestion_offer(&suggestion, all->items[i]->group->name);
        report(unit->program->diagnostics, SEVERITY_ERROR, name->span,
               suggestion_hint(&suggestion, unit->arena, NULL), "there is no rule '%s'",
               name->text);
    }
    string_map_free(&named);
    string_map_free(&found);
    add_step(unit->program, unit->file, step);
}

// Several strings are one pipeline, so that a long one can take several lines.
static void read_passes_step(Unit *unit, const Node *node) {
    Text pipeline = {0};
    EACH_CHILD (part, node)
        text_printf(&pipeline, "%s%s", part == node->first ? "" : ",", part->text);
    if (pipeline.length)
        add_step(unit->program, unit->file,
                 (Step){STEP_PASSES, .pipeline = arena_strdup(unit->arena, pipeline.bytes),
                        .label = unit->file->name, .span = node->span});
    else
        report(unit->program->diagnostics, SEVERITY_ERROR, node->span,
               "write it as for opt: passes \"always-inline,instcombine\"",
               "'passes' needs a pipeline");
    text_free(&pipeline);
}

static bool has_room(Unit *unit, size_t more, Span span) {
    bool fits = unit->file->steps.count + more <= LIMIT_STEPS;
    if (!fits)
        report_error(unit->program->diagnostics, span, "the steps expand past the limit of %d",
                     LIMIT_STEPS);
    return fits;
}

static void include_steps(Unit *unit, const Node *name) {
    const RuleFile *other = load_import(unit, name);
    if (other && !has_room(unit, other->steps.count, name->span))
        return;
    for (size_t i = 0; other && i < other->steps.count; i++)
        arena_push(unit->arena, &unit->file->steps, other->steps.items[i]);
}

static void read_step(Unit *unit, const Node *node) {
    Program *program = unit->program;
    if (word_in(node->text, "once repeat")) {
        read_rule_step(unit, node);
        return;
    }
    if (string_is(node->text, "passes")) {
        read_passes_step(unit, node);
        return;
    }
    if (!node->count)
        report_error(program->diagnostics, node_name(node), "'%s' needs a name", node->text);
    EACH_CHILD (name, node) {
        if (string_is(node->text, "include")) {
            include_steps(unit, name);
            continue;
        }
        const LuaFunction *function =
            lower_lua_function(program, unit->file, name->text, name->span);
        if (function)
            add_step(program, unit->file,
                     (Step){STEP_RUN, .function = function, .label = unit->file->name,
                            .span = name->span});
        else
            report(program->diagnostics, SEVERITY_ERROR, name->span,
                   "import its script first: import lua \"FILE\" as NAME",
                   "unknown Lua function '%s'", name->text);
    }
}

// A file without `steps` repeats all its rules.
void resolve_steps(Unit *unit) {
    RuleFile *file = unit->file;
    if (!unit->steps) {
        add_step(unit->program, file,
                 (Step){STEP_REPEAT, file->rules, .span = span_of_file(file->source)});
        return;
    }
    EACH_CHILD (step, unit->steps) {
        if (step->kind != NODE_BROKEN)
            read_step(unit, step);
        if (!has_room(unit, 0, node_name(step)))
            break;
    }
}
