// Finds and loads rule files: their imports, families, steps and tests.
#include "sema/lower.h"
#include "support/limits.h"

#include <strings.h>

typedef struct Loader {
    Program *program;
    Arena *arena;
    RuleFile *file;
    StringMap rule_names; // to the syntax of the file's own rule
    PointerMap imported_rules;
    const Node *steps;
    size_t rows;
} Loader;

static const RuleFile *load_named(Program *program, const char *name, const char *beside,
                                  Span wanted_at);

RuleFile *program_scratch_file(Program *program, const Source *source) {
    RuleFile *file = ARENA_NEW(&program->arena, RuleFile);
    file->source = source;
    file->name = source->path;
    arena_push(&program->arena, &program->files, file);
    return file;
}

static const char *folder_of(Loader *loader) {
    return path_directory(loader->arena, loader->file->source->path);
}

static void add_pattern(Loader *loader, const Node *pattern, Span span) {
    const Node *old = string_map_get(&loader->file->patterns, slice_of(pattern->text));
    if (old && old != pattern) {
        report_error(loader->program->diagnostics, span, "there is already a pattern '%s'",
                     pattern->text);
        report_note(loader->program->diagnostics, old->span, "it is here");
    }
    if (old)
        return;
    string_map_put(&loader->file->patterns, slice_of(pattern->text), (void *)pattern);
    arena_push(loader->arena, &loader->file->pattern_nodes, pattern);
}

static void add_declaration(Loader *loader, const Declaration *declaration) {
    if (string_map_get(&loader->file->declarations, slice_of(declaration->name)) == declaration)
        return;
    string_map_put(&loader->file->declarations, slice_of(declaration->name), (void *)declaration);
    arena_push(loader->arena, &loader->file->declaration_list, declaration);
}

static const RuleFile *import_names(Loader *loader, const Node *node) {
    const RuleFile *other = load_named(loader->program, node->text, folder_of(loader), node->span);
    if (!other)
        return NULL;
    for (size_t i = 0; i < other->pattern_nodes.count; i++)
        add_pattern(loader, other->pattern_nodes.items[i], node->span);
    for (size_t i = 0; i < other->declaration_list.count; i++)
        add_declaration(loader, other->declaration_list.items[i]);
    return other;
}

static void import_rules(Loader *loader, const RuleFile *other) {
    for (size_t i = 0; other && i < other->rules.count; i++)
        if (map_add(&loader->imported_rules, other->rules.items[i]))
            arena_push(loader->arena, &loader->file->rules, other->rules.items[i]);
}

static const LuaImport *add_lua_import(Program *program, RuleFile *file, LuaImport import) {
    LuaImport *added = arena_copy(&program->arena, &import, sizeof import);
    arena_push(&program->arena, &file->lua_imports, added);
    arena_push(&program->arena, &program->lua_imports, added);
    return added;
}

// For what stands outside any rule.
static Lowering bare_lowering(Loader *loader, const Node *node) {
    RuleGroup *group = ARENA_NEW(loader->arena, RuleGroup);
    group->span = node->span;
    Lowering lowering = {loader->program,
                         loader->arena,
                         ARENA_NEW(loader->arena, Rule),
                         ARENA_NEW(loader->arena, Scope),
                         SIDE_EXPRESSION,
                         .failed = false};
    lowering.rule->group = group;
    lowering.scope->file = loader->file;
    return lowering;
}

static void read_option(Loader *loader, const Node *node) {
    Lowering lowering = bare_lowering(loader, node);
    const Term *fallback = lower_operand(&lowering, node->first);
    if (fallback->kind != TERM_BOOLEAN && fallback->kind != TERM_STRING &&
        (fallback->kind != TERM_INTEGER || fallback->integer.width > 64)) {
        lower_error(&lowering, fallback->span, NULL,
                    "an option's default is a whole number, true, false or a string");
        return;
    }
    Option option = {node->text, node->count > 1 ? node->last->text : "", fallback, node->span};
    arena_push(loader->arena, &loader->program->options, option);
}

static void read_pattern(Loader *loader, const Node *node) {
    EACH_CHILD (parameter, node->first)
        if (parameter->kind != NODE_LOCAL && parameter->kind != NODE_CONSTANT_VARIABLE &&
            parameter->kind != NODE_TYPE_VARIABLE && parameter->kind != NODE_REST)
            report_error(loader->program->diagnostics, parameter->span,
                         "a pattern's parameter is a name, such as %%x, $c or $T");
    if (!node->last->count)
        report_error(loader->program->diagnostics, node->span, "this pattern has no alternatives");
    map_put(&loader->program->pattern_files, node, loader->file);
    add_pattern(loader, node, node->span);
}

static void read_test(Loader *loader, const Node *node) {
    Test test = {.name = node->text,
                 .span = node->span,
                 .input = node->first->next->span,
                 .expected = node->last->span};
    EACH_CHILD (setting, node->first) {
        if (setting->kind == NODE_SETTING)
            arena_push(loader->arena, &test.settings,
                       (Setting){setting->text, setting->first->text, setting->span});
        else if (string_is(setting->text, "platform"))
            test.platform = setting->first->text;
        else
            report_error(loader->program->diagnostics, setting->span,
                         "expected platform \"NAME\" or KEY=VALUE");
    }
    arena_push(loader->arena, &loader->file->tests, test);
}

// Everything but rules, which may use names from further down.
static void read_declaration(Loader *loader, const Node *node) {
    switch (node->kind) {
    case NODE_IMPORT:
        arena_push(loader->arena, &loader->file->imports, import_names(loader, node));
        break;
    case NODE_IMPORT_LUA:
        add_lua_import(
            loader->program, loader->file,
            (LuaImport){node->text, node->first->text, folder_of(loader), false, node->span});
        break;
    case NODE_DECLARE: {
        Lowering lowering = bare_lowering(loader, node);
        const Declaration *declaration = lower_declaration(&lowering, node);
        if (declaration)
            add_declaration(loader, declaration);
        break;
    }
    case NODE_OPTION: read_option(loader, node); break;
    case NODE_PATTERN: read_pattern(loader, node); break;
    case NODE_TEST: read_test(loader, node); break;
    case NODE_STEPS:
        if (loader->steps)
            report_error(loader->program->diagnostics, node->span,
                         "a file has at most one 'steps'");
        loader->steps = node;
        break;
    default: break;
    }
}

static void read_rule(Loader *loader, const Node *node, const Scope *family, const char *row) {
    Program *program = loader->program;
    const Node *old = string_map_get(&loader->rule_names, slice_of(node->text));
    if (old && old != node) {
        report_error(program->diagnostics, node->span, "there is already a rule '%s'", node->text);
        report_note(program->diagnostics, old->span, "it is here");
    }
    string_map_put(&loader->rule_names, slice_of(node->text), (void *)node);
    RuleGroup *group = ARENA_NEW(loader->arena, RuleGroup);
    *group = (RuleGroup){node->text,
                         row ? arena_printf(loader->arena, "%s[%s]", node->text, row) : node->text,
                         node->span, program->groups.count, loader->file};
    arena_push(loader->arena, &program->groups, group);
    loader->file->has_own_rules = true;
    if (node->count == 2)
        lower_rule(program, loader->file, family, group, node->first, node->last,
                   &loader->file->rules);
    else if (!node->first->last || node->first->last->kind != NODE_BROKEN)
        report_error(program->diagnostics, node->span, "rule '%s' has no '=>' and no result",
                     node->text);
}

static bool bind_row(Loader *loader, Scope *scope, const Node *variables, const Node *row) {
    if (row->count != variables->count) {
        report_error(loader->program->diagnostics, row->span, "this row needs %u items, not %u",
                     variables->count, row->count);
        return false;
    }
    // What a row holds may mention the variables of the families around this one.
    Scope *outer = ARENA_NEW(loader->arena, Scope);
    *outer = (Scope){.family = scope->family, .file = scope->file, .is_row = true};
    const Node *item = row->first;
    EACH_CHILD (variable, variables) {
        if (variable->kind != NODE_CONSTANT_VARIABLE && variable->kind != NODE_TYPE_VARIABLE) {
            report_error(loader->program->diagnostics, variable->span,
                         "expected a name, such as $op or $T");
            return false;
        }
        Sort sort = variable->kind == NODE_TYPE_VARIABLE ? SORT_TYPE : SORT_CONSTANT;
        arena_push(loader->arena, &scope->bindings,
                   (Binding){sort, variable->text, NO_SLOT, item, outer});
        item = item->next;
    }
    return true;
}

static void read_family(Loader *loader, const Node *node, const Scope *outer,
                        const char *outer_row) {
    Program *program = loader->program;
    EACH_CHILD (row, node->first->next) {
        if (++loader->rows > 2 * (size_t)LIMIT_RULES && !program->over_limit) {
            report_error(program->diagnostics, node->span,
                         "the families expand past the limit of %d rules", LIMIT_RULES);
            program->over_limit = true;
        }
        Scope *scope = ARENA_NEW(loader->arena, Scope);
        *scope = (Scope){.family = outer, .file = loader->file};
        if (program->over_limit || !bind_row(loader, scope, node->first, row))
            return;
        Text label = {0};
        text_add(&label, outer_row ? outer_row : "");
        EACH_CHILD (item, row)
            text_printf(&label, "%s%.*s", label.length ? ", " : "",
                        SLICE_ARGS(span_text(item->span)));
        EACH_CHILD (member, node->last) {
            if (member->kind == NODE_RULE && !program->over_limit)
                read_rule(loader, member, scope, text_string(&label));
            else if (member->kind == NODE_FAMILY)
                read_family(loader, member, scope, text_string(&label));
            else if (member->kind != NODE_BROKEN && member->kind != NODE_RULE)
                report_error(program->diagnostics, member->span,
                             "a 'for' holds only rules and other 'for's");
        }
        text_free(&label);
    }
}

static void add_step(Program *program, RuleFile *file, Step step) {
    arena_push(&program->arena, &file->steps, arena_copy(&program->arena, &step, sizeof step));
}

// The rules keep the order of the file, whatever the order of their names in the step.
static void read_rule_step(Loader *loader, const Node *node) {
    const Rules *all = &loader->file->rules;
    Step step = {.kind = string_is(node->text, "once") ? STEP_ONCE : STEP_REPEAT,
                 .span = node->span};
    StringMap named = {0}, found = {0};
    EACH_CHILD (name, node)
        string_map_put(&named, slice_of(name->text), loader);
    for (size_t i = 0; i < all->count; i++) {
        Slice name = slice_of(all->items[i]->group->name);
        if (node->count && !string_map_get(&named, name))
            continue;
        string_map_put(&found, name, loader);
        arena_push(loader->arena, &step.rules, all->items[i]);
    }
    EACH_CHILD (name, node) {
        if (string_map_get(&found, slice_of(name->text)) ||
            string_map_get(&loader->rule_names, slice_of(name->text)))
            continue;
        Suggestion suggestion = {.typed = name->text};
        for (size_t i = 0; i < all->count; i++)
            suggestion_offer(&suggestion, all->items[i]->group->name);
        report(loader->program->diagnostics, SEVERITY_ERROR, name->span,
               suggestion_hint(&suggestion, loader->arena, NULL), "there is no rule '%s'",
               name->text);
    }
    string_map_free(&named);
    string_map_free(&found);
    add_step(loader->program, loader->file, step);
}

static void include_steps(Loader *loader, const Node *name) {
    const RuleFile *other = load_named(loader->program, name->text, folder_of(loader), name->span);
    if (other && loader->file->steps.count + other->steps.count > LIMIT_STEPS) {
        report_error(loader->program->diagnostics, name->span,
                     "the steps expand past the limit of %d", LIMIT_STEPS);
        return;
    }
    for (size_t i = 0; other && i < other->steps.count; i++)
        arena_push(loader->arena, &loader->file->steps, other->steps.items[i]);
}

static void read_step(Loader *loader, const Node *node) {
    Program *program = loader->program;
    if (word_in(node->text, "once repeat")) {
        read_rule_step(loader, node);
        return;
    }
    if (!node->count)
        report_error(program->diagnostics, node->span, "'%s' needs a name", node->text);
    EACH_CHILD (name, node) {
        if (string_is(node->text, "include")) {
            include_steps(loader, name);
            continue;
        }
        const LuaFunction *function =
            lower_lua_function(program, loader->file, name->text, name->span);
        if (function)
            add_step(program, loader->file,
                     (Step){STEP_RUN, .function = function, .label = loader->file->name,
                            .span = name->span});
        else
            report(program->diagnostics, SEVERITY_ERROR, name->span,
                   "import its script first: import lua \"FILE\" as NAME",
                   "unknown Lua function '%s'", name->text);
    }
}

static void read_file(Program *program, RuleFile *file) {
    Loader loader = {program, &program->arena, file, .steps = NULL};
    const Node *declarations =
        syntax_parse(file->source, SYNTAX_FILE, loader.arena, program->diagnostics);
    file->is_loading = true;
    EACH_CHILD (node, declarations)
        read_declaration(&loader, node);
    size_t imports = 0;
    EACH_CHILD (node, declarations) {
        if (node->kind == NODE_IMPORT)
            import_rules(&loader, file->imports.items[imports++]);
        else if (node->kind == NODE_RULE && !program->over_limit)
            read_rule(&loader, node, NULL, NULL);
        else if (node->kind == NODE_FAMILY)
            read_family(&loader, node, NULL, NULL);
    }
    if (loader.steps) {
        EACH_CHILD (step, loader.steps)
            read_step(&loader, step);
    } else {
        add_step(program, file,
                 (Step){STEP_REPEAT, file->rules, .span = span_of_file(file->source)});
    }
    file->is_loading = false;
    string_map_free(&loader.rule_names);
    map_free(&loader.imported_rules);
}

const RuleFile *program_load_source(Program *program, const Source *source) {
    RuleFile *file = program_scratch_file(program, source);
    read_file(program, file);
    return file;
}

// A script is a file with one step, which calls the function that it returns.
static RuleFile *load_script(Program *program, const char *path) {
    Source *source = ARENA_NEW(&program->arena, Source);
    source->path = path;
    RuleFile *file = program_scratch_file(program, source);
    // So that --only and --skip take the path as the user spells it.
    const char *start = path_join(&program->arena, search_start(program->search), "");
    const char *label = string_starts_with(path, start) ? path + strlen(start) : path;
    file->name = label;
    Span span = span_of_file(source);
    add_lua_import(program, file,
                   (LuaImport){path, "script", path_directory(&program->arena, path), true, span});
    add_step(program, file,
             (Step){STEP_RUN, .function = lower_lua_function(program, file, "script", span),
                    .label = label, .span = span});
    return file;
}

static const char *find_rules(Program *program, const char *name, const char *beside) {
    Arena *arena = &program->arena;
    static const char *const extensions[] = {".llrw", ".lua", ""};
    const char *found = NULL;
    const char *start = search_start(program->search);
    if (!beside && path_is_file(path_join(arena, start, name)))
        return path_join(arena, start, name);
    for (size_t i = 0; !found && i < COUNT_OF(extensions); i++)
        found = search_file(program->search, arena, beside, "rules",
                            arena_printf(arena, "%s%s", name, extensions[i]));
    return found || beside ? found
                           : search_file(&(SearchPath){0}, arena, start, "",
                                         arena_printf(arena, "%s.llrw", name));
}

static void report_missing(Program *program, const char *name, Span wanted_at) {
    Strings shipped = {0};
    if (program->search->data)
        list_files(&program->arena, path_join(&program->arena, program->search->data, "rules"),
                   ".llrw", &shipped);
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < shipped.count; i++)
        suggestion_offer(&suggestion, shipped.items[i]);
    report(program->diagnostics, SEVERITY_ERROR, wanted_at,
           suggestion_hint(&suggestion, &program->arena,
                           "'llrw list' shows the shipped sets; -I adds a folder to search"),
           "cannot find the rules '%s'", name);
}

static const RuleFile *load_named(Program *program, const char *name, const char *beside,
                                  Span wanted_at) {
    const char *path = find_rules(program, name, beside);
    if (!path) {
        report_missing(program, name, wanted_at);
        return NULL;
    }
    Slice identity = slice_of(path_identity(&program->arena, path));
    RuleFile *file = string_map_get(&program->files_by_identity, identity);
    if (file && file->is_loading) {
        report_error(program->diagnostics, wanted_at, "import cycle: '%s' is already being loaded",
                     path);
        return NULL;
    }
    if (file)
        return file;
    const char *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".lua") == 0)
        return load_script(program, path);
    if (program->depth >= LIMIT_NESTING) {
        report_error(program->diagnostics, wanted_at, "imports nest deeper than the limit of %d",
                     LIMIT_NESTING);
        return NULL;
    }
    const Source *source = source_load(&program->arena, path, wanted_at, program->diagnostics);
    if (!source)
        return NULL;
    file = program_scratch_file(program, source);
    file->name = arena_strdup(&program->arena, name);
    string_map_put(&program->files_by_identity, identity, file);
    program->depth++;
    read_file(program, file);
    program->depth--;
    return file;
}

const RuleFile *program_load(Program *program, const char *name) {
    return load_named(program, name, NULL, NO_SPAN);
}

bool program_compile_pattern(Program *program, RuleFile *file, const Source *source, Rules *rules) {
    size_t errors = program->diagnostics->errors;
    const Node *lines = syntax_parse(source, SYNTAX_LINES, &program->arena, program->diagnostics);
    RuleGroup *group = ARENA_NEW(&program->arena, RuleGroup);
    *group = (RuleGroup){"pattern", "pattern", {source, 0, (uint32_t)source->length}, 0, file};
    lower_rule(program, file, NULL, group, lines, NULL, rules);
    return program->diagnostics->errors == errors;
}

Rule *program_compile_fragment(Program *program, RuleFile *file, const Source *source) {
    return lower_fragment(program, file,
                          syntax_parse(source, SYNTAX_LINES, &program->arena, program->diagnostics),
                          false);
}

Rule *program_compile_operand(Program *program, RuleFile *file, const Source *source) {
    return lower_fragment(
        program, file, syntax_parse(source, SYNTAX_OPERAND, &program->arena, program->diagnostics),
        true);
}

const Declaration *program_compile_declaration(Program *program, const Source *source) {
    const Node *nodes = syntax_parse(source, SYNTAX_FILE, &program->arena, program->diagnostics);
    if (nodes->count != 1 || nodes->first->kind != NODE_DECLARE) {
        report_error(program->diagnostics, span_of_line(source, 1),
                     "expected just one declaration");
        return NULL;
    }
    Loader loader = {program, &program->arena, program_scratch_file(program, source),
                     .steps = NULL};
    Lowering lowering = bare_lowering(&loader, nodes->first);
    return lower_declaration(&lowering, nodes->first);
}

void program_free(Program *program) {
    for (size_t i = 0; i < program->files.count; i++) {
        string_map_free(&program->files.items[i]->patterns);
        string_map_free(&program->files.items[i]->declarations);
    }
    string_map_free(&program->name_sets);
    string_map_free(&program->exact_names);
    string_map_free(&program->files_by_identity);
    map_free(&program->pattern_files);
    arena_free(&program->arena);
}
