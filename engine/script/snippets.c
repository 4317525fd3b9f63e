// The rule language inside Lua: patterns to match, and types, constants and instructions to build.
// Each text is compiled once. Its %names and $names are the keys of a table.
#include "edit/build.h"
#include "script/state.h"
#include "support/excerpt.h"

static void keep_first_error(void *self, const Diagnostic *diagnostic) {
    Text *error = &((Script *)self)->snippet_error;
    if (error->length || diagnostic->severity != SEVERITY_ERROR)
        return;
    text_printf(error, "%s, in \"%s\"", diagnostic->message,
                slice_excerpt(diagnostic->place.line_text, diagnostic->place.column,
                              &((Script *)self)->scratch));
    if (diagnostic->hint)
        text_printf(error, "\nhint: %s", diagnostic->hint);
}

static const Source *start_compiling(lua_State *L, Slice text) {
    Script *script = script_of(L);
    sandbox_charge(L, 2000 + 20 * text.length);
    diagnostics_forget(&script->snippet_diagnostics);
    text_truncate(&script->snippet_error, 0);
    script->snippets.rule_count = script->snippets.term_count = script->snippets.form_count = 0;
    return source_from_text(&script->snippets.arena, "", text);
}

static void finish_compiling(lua_State *L) {
    Script *script = script_of(L);
    matcher_forget_names(&script->matcher);
    if (script->snippet_diagnostics.errors)
        fail(L, "%s", text_string(&script->snippet_error));
}

static const Rules *compile(lua_State *L, int index, SnippetKind kind) {
    Script *script = script_of(L);
    Slice text = check_slice(L, index);
    check_module(L);
    if (script->matcher_is_busy)
        fail(L, "patterns and builders cannot be used while a pattern's guard is being evaluated");
    Rules *rules = string_map_get(&script->compiled[kind], text);
    if (rules)
        return rules;
    Program *program = &script->snippets;
    const Source *source = start_compiling(L, text);
    rules = ARENA_NEW(&program->arena, Rules);
    if (kind == SNIPPET_PATTERN)
        program_compile_pattern(program, script->snippet_file, source, rules);
    else
        arena_push(&program->arena, rules,
                   (kind == SNIPPET_FRAGMENT ? program_compile_fragment : program_compile_operand)(
                       program, script->snippet_file, source));
    finish_compiling(L);
    string_map_put(&script->compiled[kind], source_text(source), rules);
    return rules;
}

static const char *bare_name(const Variable *variable, Arena *arena) {
    return arena_strndup(arena, variable->name + 1,
                         strlen(variable->name + 1) -
                             (variable->sort == SORT_LIST ? strlen("...") : 0));
}

static Datum check_list(lua_State *L, int index, Arena *arena) {
    Datum list = {DATUM_LIST, .list = {NULL, check_list_length(L, index)}};
    list.list.items = ARENA_ARRAY(arena, IrValue, list.list.count);
    for (size_t i = 0; i < list.list.count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        list.list.items[i] = check_value(L, -1, ON_ANY);
        lua_pop(L, 1);
    }
    return list;
}

static bool is_defined_by(const Rule *rule, size_t slot) {
    for (size_t i = 0; i < rule->actions.count; i++)
        if (rule->actions.items[i].kind == ACTION_LET &&
            (size_t)rule->actions.items[i].target->slot == slot)
            return true;
    return rule->variables.items[slot].in_result;
}

// Binds the names that a fragment uses to the entries of the table at `bindings`, if that is not 0.
static Environment *bind(lua_State *L, const Rule *rule, int bindings) {
    Matcher *matcher = &script_of(L)->matcher;
    bool has_table = bindings && !lua_isnoneornil(L, bindings);
    if (has_table)
        luaL_checktype(L, bindings, LUA_TTABLE);
    // A type given as text is itself a snippet, so the matcher is left alone until all are read.
    Datum *slots = lua_newuserdatauv(L, rule->variables.count * sizeof(Datum) + 1, 0);
    for (size_t i = 0; i < rule->variables.count; i++) {
        const Variable *variable = &rule->variables.items[i];
        slots[i] = UNDEFINED;
        if (!variable->name || is_defined_by(rule, i))
            continue;
        Arena *arena = &script_of(L)->scratch;
        lua_pushstring(L, bare_name(variable, arena));
        if (!has_table || lua_rawget(L, bindings) == LUA_TNIL)
            fail(L, "%s has no value\nhint: give it in the table, as in {[\"%s\"] = ...}",
                 variable->name, bare_name(variable, arena));
        int top = lua_gettop(L);
        slots[i] = variable->sort == SORT_LIST   ? check_list(L, top, arena)
                   : variable->sort == SORT_TYPE ? datum_type(check_type(L, top))
                                                 : to_datum(L, top, arena);
        lua_settop(L, top - 1);
    }
    matcher_start(matcher, rule);
    for (size_t i = 0; i < rule->variables.count; i++)
        matcher->environment.slots[i] = slots[i];
    lua_pop(L, 1);
    return &matcher->environment;
}

static void check_outcome(lua_State *L, const Outcome *outcome, int text) {
    if (outcome->verdict != BUILT)
        fail(L, "%s, in \"%s\"", outcome->problem,
             slice_excerpt(check_slice(L, text), outcome->span.begin, &script_of(L)->scratch));
}

IrType type_from_text(lua_State *L, int text, int bindings) {
    text = lua_absindex(L, text);
    const Rule *rule = compile(L, text, SNIPPET_OPERAND)->items[0];
    const Term *source = rule->actions.items[0].source;
    if (source->kind == TERM_VARIABLE && rule->variables.items[source->slot].sort == SORT_VALUE) {
        const char *name = rule->variables.items[source->slot].name + 1; // a bare %struct.name
        IrType named = ir_named_struct(ir_module_context(check_module(L)->module), name);
        if (!named)
            fail(L, "the module has no type %%%s", name);
        return named;
    }
    Datum type = evaluate(bind(L, rule, bindings), source, 0);
    if (type.kind != DATUM_TYPE)
        fail(L, "\"%s\" is no valid type in this module",
             slice_excerpt(check_slice(L, text), 0, &script_of(L)->scratch));
    return type.type;
}

static int type(lua_State *L) {
    scratch(L);
    push_type(L, type_from_text(L, 1, 2));
    return 1;
}

static int constant(lua_State *L) {
    scratch(L);
    const Rule *rule = compile(L, 1, SNIPPET_OPERAND)->items[0];
    Editor *editor = check_module(L);
    sandbox_charge(L, 100 + lua_rawlen(L, 1));
    Outcome outcome = build_fragment(editor, bind(L, rule, 2), (IrPoint){0}, NULL);
    check_outcome(L, &outcome, 1);
    push_value(L, ir_kept_alive(outcome.value));
    return 1;
}

// host.build(anchor, located_like, text, bindings): before an instruction, or at the end of a
// block.
static int build(lua_State *L) {
    Editor *editor = check_editable(L);
    scratch(L);
    IrValue anchor = check_value(L, 1, ON_INSTRUCTION | ON_BLOCK);
    IrValue located_like = lua_isnil(L, 2) ? NULL : check_value(L, 2, ON_INSTRUCTION);
    IrPoint point =
        ir_opcode(anchor) ? (IrPoint){ir_block_of(anchor), anchor} : (IrPoint){anchor, NULL};
    const Rule *rule = compile(L, 3, SNIPPET_FRAGMENT)->items[0];
    sandbox_charge(L, 200 * rule->actions.count);
    if (!point.before && ir_terminator(point.block))
        fail(L, "this block already ends in a terminator");
    Environment *environment = bind(L, rule, 4);
    Outcome outcome = build_fragment(editor, environment, point, located_like);
    check_outcome(L, &outcome, 3);
    script_of(L)->instructions_made += outcome.made.count;
    push_value(L, outcome.value);
    lua_newtable(L);
    for (size_t i = 0; i < rule->variables.count; i++) {
        if (rule->variables.items[i].in_result) {
            push_datum(L, environment->slots[i], false);
            lua_setfield(L, -2, rule->variables.items[i].name + 1);
        }
    }
    return 2;
}

static int declare(lua_State *L) {
    Script *script = script_of(L);
    Editor *editor = check_editable(L);
    const char *text = check_name(L, 2);
    text = lua_pushfstring(L, "%s%s", string_starts_with(text, "declare ") ? "" : "declare ", text);
    const Source *source = start_compiling(L, slice_of(text));
    const Declaration *declaration = program_compile_declaration(&script->snippets, source);
    finish_compiling(L);
    matcher_start(&script->matcher, &(Rule){0});
    Outcome outcome = build_declaration(editor, &script->matcher.environment, declaration);
    check_outcome(L, &outcome, 2);
    push_value(L, outcome.value);
    return 1;
}

// value:match(pattern) gives a table of what the names stand for, or nil.
static int match(lua_State *L) {
    Script *script = script_of(L);
    IrValue value = check_value(L, 1, ON_ANY);
    const Rules *rules = compile(L, 2, SNIPPET_PATTERN);
    Matcher *matcher = &script->matcher;
    if (ir_opcode(value) && !ir_block_of(value))
        fail(L, "this instruction is not in place yet");
    const Rule *rule = NULL;
    script->matcher_is_busy = true;
    script->analysis_was_refused = false;
    for (size_t i = 0; !rule && i < rules->count; i++) {
        script->budget -= 20 * (int64_t)rule_form_count(rules->items[i]);
        rule = match_any_form(matcher, rules->items[i], value) ? rules->items[i] : NULL;
    }
    script->matcher_is_busy = false;
    if (script->analysis_was_refused)
        fail_analysis(L);
    if (matcher->environment.failed)
        fail(L, "a guard of this pattern failed");
    lua_pushnil(L);
    if (rule)
        lua_newtable(L);
    for (size_t i = 0; rule && i < rule->variables.count; i++) {
        const Variable *variable = &rule->variables.items[i];
        if (variable->name) {
            push_datum(L, matcher->environment.slots[i], variable->sort == SORT_CONSTANT);
            lua_setfield(L, -2, bare_name(variable, &matcher->scratch));
        }
    }
    return 1;
}

// host.root_opcodes(pattern) lets a search skip most instructions without a handle for each.
static int root_opcodes(lua_State *L) {
    const Rules *rules = compile(L, 1, SNIPPET_PATTERN);
    IrOpcode opcode =
        rules->count == 1
            ? term_definition(rules->items[0], rules->items[0]->root)->operation->opcode
            : IR_NO_OPCODE;
    if (opcode)
        lua_pushstring(L, ir_opcode_name(opcode));
    if (opcode == IR_CALL)
        lua_pushstring(L, ir_opcode_name(IR_INVOKE));
    return lua_gettop(L) - 1;
}

void open_snippets(lua_State *L, int host_table) {
    Script *script = script_of(L);
    script->snippet_diagnostics = (Diagnostics){.receive = keep_first_error, .receiver = script};
    script->snippets =
        (Program){.search = script->program->search, .diagnostics = &script->snippet_diagnostics};
    script->snippet_file =
        program_scratch_file(&script->snippets, source_from_text(&script->arena, "", slice_of("")));
    add_members(L, REGISTRY_VALUE_METATABLE, NULL, (luaL_Reg[]){{"match", match}, {NULL, NULL}});
    add_members(L, REGISTRY_MODULE_METATABLE, NULL,
                (luaL_Reg[]){{"declare", declare}, {NULL, NULL}});
    lua_pushvalue(L, host_table);
    luaL_setfuncs(L, (luaL_Reg[]){{"build", build}, {"root_opcodes", root_opcodes}, {NULL, NULL}},
                  0);
    lua_getglobal(L, "llrw");
    luaL_setfuncs(L, (luaL_Reg[]){{"type", type}, {"constant", constant}, {NULL, NULL}}, 0);
    lua_pop(L, 2);
}
