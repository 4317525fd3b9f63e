// The driver of the front end: compile_file lists what happens to each rule file.
#include "sema/stages.h"
#include "support/limits.h"

// A rule that arrives through several imports keeps its first place.
static void add_imported_rules(Unit *unit, const RuleFile *imported, PointerMap *added) {
    for (size_t i = 0; imported && i < imported->rules.count; i++)
        if (map_add(added, imported->rules.items[i]))
            arena_push(unit->arena, &unit->file->rules, imported->rules.items[i]);
}

static void add_own_rule(Unit *unit, const Instance *instance) {
    Program *program = unit->program;
    const Node *node = instance->node;
    RuleGroup *group = ARENA_NEW(unit->arena, RuleGroup);
    *group = (RuleGroup){node->text, instance->label, node_name(node), program->groups.count,
                         unit->file};
    arena_push(unit->arena, &program->groups, group);
    unit->file->has_own_rules = true;
    if (node->count == 2)
        lower_rule(program, unit->file, instance->family, group, node->first, node->last,
                   &unit->file->rules);
    else if (!node->first->last || node->first->last->kind != NODE_BROKEN)
        report_error(program->diagnostics, node_name(node), "rule '%s' has no '=>' and no result",
                     node->text);
}

static void resolve_and_type_rules(Unit *unit) {
    PointerMap imported = {0};
    for (size_t i = 0; i < unit->instances.count; i++) {
        const Instance *instance = &unit->instances.items[i];
        if (instance->node->kind == NODE_IMPORT)
            add_imported_rules(unit, instance->imported, &imported);
        else if (!unit->program->over_limit)
            add_own_rule(unit, instance);
    }
    map_free(&imported);
}

// Each stage goes on after an error, with what is sound, so that one run reports them all.
void compile_file(Program *program, RuleFile *file) {
    if (file->source->length > (size_t)LIMIT_SOURCE_MIB << 20) { // text from memory is unchecked
        report_error(program->diagnostics, NO_SPAN, "'%s' is larger than the limit of %d MiB",
                     file->source->path, LIMIT_SOURCE_MIB);
        return;
    }
    Unit unit = {program, &program->arena, .file = file};
    file->is_loading = true;

    file->syntax = syntax_parse(file->source, SYNTAX_FILE, unit.arena, program->diagnostics);
    load_declarations(&unit);
    gather_own_ir(&unit);
    expand_families(&unit);
    resolve_and_type_rules(&unit);
    resolve_steps(&unit);

    file->is_loading = false;
    vec_free(&unit.instances);
    string_map_free(&unit.rule_names);
}

const RuleFile *program_load(Program *program, const char *name) {
    return load_file(program, name, NULL, NO_SPAN);
}

const RuleFile *program_load_source(Program *program, const Source *source) {
    RuleFile *file = program_scratch_file(program, source);
    compile_file(program, file);
    return file;
}

void program_free(Program *program) {
    for (size_t i = 0; i < program->files.count; i++) {
        string_map_free(&program->files.items[i]->patterns);
        string_map_free(&program->files.items[i]->declarations);
    }
    string_map_free(&program->name_sets);
    string_map_free(&program->exact_names);
    string_map_free(&program->files_by_identity);
    string_map_free(&program->overlays);
    map_free(&program->pattern_files);
    arena_free(&program->arena);
}
