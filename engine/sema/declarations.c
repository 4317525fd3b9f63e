// Loads a file's imports, and collects its patterns, `declare`s, options and tests.
#include "sema/stages.h"

static void add_pattern(Unit *unit, const Node *pattern, Span span) {
    const Node *old = string_map_get(&unit->file->patterns, slice_of(pattern->text));
    if (old && old != pattern) {
        report_error(unit->program->diagnostics, span, "there is already a pattern '%s'",
                     pattern->text);
        report_note(unit->program->diagnostics, node_name(old), "it is here");
    }
    if (old)
        return;
    string_map_put(&unit->file->patterns, slice_of(pattern->text), (void *)pattern);
    arena_push(unit->arena, &unit->file->pattern_nodes, pattern);
}

static void add_declaration(Unit *unit, const Declaration *declaration) {
    if (string_map_get(&unit->file->declarations, slice_of(declaration->name)) == declaration)
        return;
    string_map_put(&unit->file->declarations, slice_of(declaration->name), (void *)declaration);
    arena_push(unit->arena, &unit->file->declaration_list, declaration);
}

static const RuleFile *import_names(Unit *unit, const Node *node) {
    const RuleFile *other = load_import(unit, node);
    if (!other)
        return NULL;
    for (size_t i = 0; i < other->pattern_nodes.count; i++)
        add_pattern(unit, other->pattern_nodes.items[i], node_name(node));
    for (size_t i = 0; i < other->declaration_list.count; i++)
        add_declaration(unit, other->declaration_list.items[i]);
    for (size_t i = 0; i < other->libraries.count; i++)
        add_library(unit->arena, &unit->file->libraries, other->libraries.items[i]);
    return other;
}

static void import_ir(Unit *unit, const Node *node) {
    const Library *library =
        program_import_ir(unit->program, node->text,
                          path_directory(unit->arena, unit->file->source->path), node_name(node));
    if (library)
        add_library(unit->arena, &unit->file->libraries, library);
}

void add_lua_import(Program *program, RuleFile *file, LuaImport import) {
    LuaImport *added = arena_copy(&program->arena, &import, sizeof import);
    arena_push(&program->arena, &file->lua_imports, added);
    arena_push(&program->arena, &program->lua_imports, added);
}

// For lowering the types and constants that stand outside any rule.
static Lowering lowering_without_rule(Program *program, const RuleFile *file, const Node *node) {
    Arena *arena = &program->arena;
    RuleGroup *group = ARENA_NEW(arena, RuleGroup);
    group->span = node_name(node);
    Lowering lowering = {program, arena, ARENA_NEW(arena, Rule), ARENA_NEW(arena, Scope),
                         .side = SIDE_EXPRESSION};
    lowering.rule->group = group;
    lowering.scope->file = file;
    return lowering;
}

const Declaration *resolve_declare(Program *program, const RuleFile *file, const Node *node) {
    Lowering lowering = lowering_without_rule(program, file, node);
    return lower_declaration(&lowering, node);
}

static void read_option(Unit *unit, const Node *node) {
    Lowering lowering = lowering_without_rule(unit->program, unit->file, node);
    const Term *fallback = lower_operand(&lowering, node->first);
    if (fallback->kind != TERM_BOOLEAN && fallback->kind != TERM_STRING &&
        (fallback->kind != TERM_INTEGER || fallback->integer.width > 64)) {
        lower_error(&lowering, fallback->span, NULL,
                    "an option's default is a whole number, true, false or a string");
        return;
    }
    Option option = {node->text, node->count > 1 ? node->last->text : "", fallback,
                     node_name(node)};
    arena_push(unit->arena, &unit->program->options, option);
}

static void read_pattern(Unit *unit, const Node *node) {
    EACH_CHILD (parameter, node->first)
        if (parameter->kind != NODE_LOCAL && parameter->kind != NODE_CONSTANT_VARIABLE &&
            parameter->kind != NODE_TYPE_VARIABLE && parameter->kind != NODE_REST)
            report_error(unit->program->diagnostics, parameter->span,
                         "a pattern's parameter is a name, such as %%x, $c or $T");
    if (!node->last->count)
        report_error(unit->program->diagnostics, node_name(node),
                     "this pattern has no alternatives");
    map_put(&unit->program->pattern_files, node, unit->file);
    add_pattern(unit, node, node_name(node));
}

static void read_test(Unit *unit, const Node *node) {
    if (node->last->kind == NODE_BROKEN)
        return;
    Test test = {.name = node->text,
                 .span = node_name(node),
                 .input = node->first->next->span,
                 .expected = node->last->span};
    EACH_CHILD (setting, node->first) {
        if (setting->kind == NODE_SETTING)
            arena_push(unit->arena, &test.settings,
                       (Setting){setting->text, setting->first->text, node_name(setting)});
        else if (string_is(setting->text, "platform"))
            test.platform = setting->first->text;
        else
            report_error(unit->program->diagnostics, node_name(setting),
                         "expected platform \"NAME\" or KEY=VALUE");
    }
    arena_push(unit->arena, &unit->file->tests, test);
}

static void read_declaration(Unit *unit, const Node *node) {
    switch (node->kind) {
    case NODE_IMPORT:
        arena_push(unit->arena, &unit->file->imports, import_names(unit, node));
        break;
    case NODE_IMPORT_LUA:
        add_lua_import(unit->program, unit->file,
                       (LuaImport){node->text, node->first->text,
                                   path_directory(unit->arena, unit->file->source->path), false,
                                   node_name(node)});
        break;
    case NODE_DECLARE: {
        const Declaration *declaration = resolve_declare(unit->program, unit->file, node);
        if (declaration)
            add_declaration(unit, declaration);
        break;
    }
    case NODE_IMPORT_IR: import_ir(unit, node); break;
    case NODE_OPTION: read_option(unit, node); break;
    case NODE_PATTERN: read_pattern(unit, node); break;
    case NODE_TEST: read_test(unit, node); break;
    case NODE_STEPS:
        if (unit->steps)
            report_error(unit->program->diagnostics, node_name(node),
                         "a file has at most one 'steps'");
        unit->steps = node;
        break;
    default: break;
    }
}

void load_declarations(Unit *unit) {
    EACH_CHILD (node, unit->file->syntax)
        read_declaration(unit, node);
}
