// Lowers NAME(ARGUMENTS): a builtin, a Lua function, or a named pattern or guard, which is inlined.
#include "eval/builtins.h"
#include "ir/expression.h"
#include "sema/lower.h"

static Term *lower_argument(Lowering *lowering, const Node *node) {
    return lower_on_side(lowering, node, SIDE_EXPRESSION);
}

static const Node *take_alternative(Lowering *lowering, const Node *alternatives) {
    if (alternatives->count == 1)
        return alternatives->first;
    if (lowering->next_choice == lowering->choices->count)
        vec_push(lowering->choices, (Choice){0, alternatives->count});
    const Node *taken = alternatives->first;
    for (unsigned i = lowering->choices->items[lowering->next_choice++].taken; i > 0; i--)
        taken = taken->next;
    return taken;
}

static void bind_parameter(Lowering *lowering, Scope *inner, const Node *parameter,
                           const Node *argument) {
    Binding binding = {sort_of_name(parameter), parameter->text, NO_SLOT, argument,
                       lowering->scope};
    // A value is matched once, however often the pattern mentions it.
    if (binding.sort == SORT_VALUE && lowering->side == SIDE_PATTERN &&
        skip_splat(argument)->kind != NODE_LOCAL) {
        Term *definition = lower_source(lowering, argument);
        binding.slot = variable_new(lowering, SORT_VALUE, NULL, argument->span);
        binding.node = NULL;
        lowering->rule->variables.items[binding.slot].definition = definition;
    }
    arena_push(lowering->arena, &inner->bindings, binding);
}

static Term *expand_pattern(Lowering *lowering, const Node *use, const Node *pattern,
                            bool as_source) {
    const Node *parameters = pattern->first, *alternatives = pattern->last;
    if (use->count != parameters->count) {
        lower_error(lowering, use->span, NULL, "%s '%s' takes %u argument%s, not %u",
                    pattern_is_guard(pattern) ? "guard" : "pattern", use->text, parameters->count,
                    parameters->count == 1 ? "" : "s", use->count);
        return lower_failed(lowering, use);
    }
    const Node *only = alternatives->count == 1 ? alternatives->first : NULL;
    bool is_expression =
        only && only->count == 1 && (only->kind == NODE_WHERE || only->first->kind == NODE_APPLY);
    if (lowering->side == SIDE_RESULT && !only) {
        lower_error(lowering, use->span, NULL,
                    "pattern '%s' has alternatives, so it cannot be built", use->text);
        return lower_failed(lowering, use);
    }
    if (lowering->side == SIDE_EXPRESSION && !is_expression) {
        lower_error(
            lowering, use->span,
            arena_printf(
                lowering->arena,
                "to test a value, write: let %s(...) = %%value. A shared condition is a 'guard'",
                use->text),
            "pattern '%s' cannot stand in an expression", use->text);
        return lower_failed(lowering, use);
    }
    const Node *alternative = alternatives->count ? take_alternative(lowering, alternatives) : NULL;
    if (!alternative || alternative->kind == NODE_BROKEN)
        return lower_failed(lowering, use);
    Scope *outer = lowering->scope, *inner = ARENA_NEW(lowering->arena, Scope);
    inner->file = map_get(&lowering->program->pattern_files, pattern);
    inner->is_pattern = true;
    const Node *argument = use->first;
    EACH_CHILD (parameter, parameters) {
        bind_parameter(lowering, inner, parameter, argument);
        argument = argument->next;
    }
    lowering->scope = inner;
    Term *term = (as_source ? lower_source : lower_operand)(lowering, alternative->first);
    if (alternative->count > 1) {
        Action guard = {.kind = ACTION_WHERE,
                        .span = alternative->last->span,
                        .source = lower_argument(lowering, alternative->last)};
        Rule *rule = lowering->rule;
        arena_push(lowering->arena, lowering->side == SIDE_PATTERN ? &rule->guards : &rule->actions,
                   guard);
    }
    lowering->scope = outer;
    return term;
}

const LuaImport *lua_import_for(const RuleFile *file, const char *name) {
    for (size_t i = 0; i < file->lua_imports.count; i++)
        if (slice_equal(slice_of(file->lua_imports.items[i]->alias),
                        (Slice){name, strcspn(name, ".")}))
            return file->lua_imports.items[i];
    return NULL;
}

const LuaFunction *lower_lua_function(Program *program, const RuleFile *file, const char *path,
                                      Span span) {
    const LuaImport *import = lua_import_for(file, path);
    if (!import)
        return NULL;
    const char *member = path + strlen(import->alias);
    LuaFunction *function = ARENA_NEW(&program->arena, LuaFunction);
    *function =
        (LuaFunction){import, member + (*member == '.'), span, program->lua_functions.count};
    arena_push(&program->arena, &program->lua_functions, function);
    return function;
}

static Term *unknown_function(Lowering *lowering, const Node *node) {
    const RuleFile *file = lowering->scope->file;
    size_t alias_length = strcspn(node->text, ".");
    Suggestion suggestion = {.typed = arena_strndup(lowering->arena, node->text, alias_length)};
    const char *otherwise = NULL;
    if (node->text[alias_length]) {
        for (size_t i = 0; i < file->lua_imports.count; i++)
            suggestion_offer(&suggestion, file->lua_imports.items[i]->alias);
        otherwise =
            arena_printf(lowering->arena, "import its script first: import lua \"NAME\" as %s",
                         suggestion.typed);
    } else {
        builtins_offer(&suggestion);
        for (size_t i = 0; i < file->pattern_nodes.count; i++)
            suggestion_offer(&suggestion, file->pattern_nodes.items[i]->text);
    }
    lower_error(lowering, node->span,
                ir_opcode_named(node->text)
                    ? "an instruction is written (add %x, %y), not add(%x, %y)"
                    : suggestion_hint(&suggestion, lowering->arena, otherwise),
                "unknown function or pattern '%s'", node->text);
    return lower_failed(lowering, node);
}

// Like a constant expression, it is a TERM_AGGREGATE whose `string` is the word that starts it.
static Term *lower_special_constant(Lowering *lowering, const Node *node) {
    bool is_address = ir_special_named(node->text) == IR_BLOCKADDRESS;
    if (lowering->side == SIDE_EXPRESSION || (is_address && lowering->side == SIDE_RESULT)) {
        lower_error(lowering, node->span, "to test a value, write: let PATTERN = %value",
                    "'%s' can be matched, but not made here", node->text);
        return lower_failed(lowering, node);
    }
    Term *term = lower_children(lowering, TERM_AGGREGATE, node, lower_operand);
    term->string = slice_of(node->text);
    return term;
}

// The key, then each entry's key and value. The entry for `_` gives only its value.
static Term *lower_table(Lowering *lowering, const Node *node) {
    Term *term = term_new(lowering, TERM_BUILTIN, node->span, 2 * (size_t)node->count);
    term->count = 0;
    EACH_CHILD (entry, node) {
        bool is_entry = entry != node->first;
        if (is_entry &&
            (entry->kind != NODE_ENTRY || (entry->first->kind == NODE_ANY && entry->next))) {
            lower_error(lowering, entry->span, NULL, "expected KEY: VALUE, or at the end _: VALUE");
            is_entry = entry->kind == NODE_ENTRY;
        }
        if (is_entry && entry->first->kind != NODE_ANY)
            term->parts[term->count++] = lower_argument(lowering, entry->first);
        term->parts[term->count++] = lower_argument(lowering, is_entry ? entry->last : entry);
    }
    return term;
}

static Term *expand_guard(Lowering *lowering, const Node *use, const Node *guard) {
    Side outer = lowering->side;
    lowering->side = SIDE_EXPRESSION;
    Term *term = expand_pattern(lowering, use, guard, false);
    lowering->side = outer;
    return term;
}

Term *lower_application(Lowering *lowering, const Node *node, bool as_source) {
    const RuleFile *file = lowering->scope->file;
    bool is_operator = node_name(node).begin != node->span.begin;
    const Node *pattern =
        is_operator ? NULL : string_map_get(&file->patterns, slice_of(node->text));
    const Builtin *builtin = builtin_named(node->text, node->count);
    if (pattern && pattern_is_guard(pattern))
        return expand_guard(lowering, node, pattern);
    // A pattern may take a builtin's name, which still means the builtin in a guard.
    if (pattern && !(builtin && lowering->side == SIDE_EXPRESSION && !builtin_yields(builtin)))
        return expand_pattern(lowering, node, pattern, as_source);
    const LuaFunction *lua = lower_lua_function(lowering->program, file, node->text, node->span);
    if (!lua && ir_special_named(node->text))
        return lower_special_constant(lowering, node);
    if (!lua && !builtin)
        return unknown_function(lowering, node);
    Term *term =
        !lua && builtin->id == BUILTIN_LOOKUP
            ? lower_table(lowering, node)
            : lower_children(lowering, lua ? TERM_LUA : TERM_BUILTIN, node, lower_argument);
    if (lua) {
        term->lua = lua;
        return term;
    }
    term->builtin = builtin;
    lowering->program->asks_uniformity |= builtin->id == BUILTIN_IS_UNIFORM;
    lowering->program->asks_sizes |= builtin->id == BUILTIN_SIZE;
    lowering->has_lanes |= builtin->result == 'c' || builtin->parameters[0] == 'c';
    Span where = node->span;
    const char *hint = NULL;
    const char *fault = builtin_misuse(lowering->rule, term, lowering->arena, &where, &hint);
    if (!fault)
        return term;
    lower_error(lowering, where, hint, "%s", fault);
    return lower_failed(lowering, node);
}
