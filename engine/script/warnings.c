// llrw.warn
#include "script/state.h"

static IrValue function_around(IrValue value) {
    return ir_value_kind(value) == IR_VALUE_FUNCTION ? value : ir_function_of(value);
}

// The value's place in the user's source; or else the input, if there is one yet.
static Place place_of(const Editor *editor, IrValue where, Arena *arena) {
    IrValue located = where && !ir_opcode(where) ? function_around(where) : where;
    IrLocation location;
    if (located && ir_location(located, &location) && location.line)
        return (Place){.file = arena_printf(arena, "%.*s", SLICE_ARGS(location.file)),
                       .line = location.line,
                       .column = location.column};
    const char *input = editor ? ir_module_name(editor->module).bytes : NULL;
    return (Place){.file = input && *input ? input : NULL};
}

static const char *about(Editor *editor, IrValue where, const char *message, Arena *arena) {
    IrValue owner = !where ? NULL : ir_is_global(where) ? where : ir_function_of(where);
    if (!owner)
        return message;
    return arena_printf(arena, "%s: %s", editor_operand(editor, owner, false, arena), message);
}

int lua_warn(lua_State *L) {
    Script *script = script_of(L);
    const char *message = luaL_checkstring(L, 1);
    sandbox_charge(L, 2000);
    bool has_value = to_handle(L, 2, REGISTRY_VALUE_METATABLE) != NULL;
    IrValue where = has_value ? check_value(L, 2, ON_ANY) : script->in_guard ? script->root : NULL;
    Diagnostics *diagnostics = script->program->diagnostics;
    Arena *arena = scratch(L);
    Span line = current_line(L);
    // Each call is a warning of its own. A second run on the same module repeats the numbers.
    diagnostics_send(diagnostics,
                     &(Diagnostic){SEVERITY_WARNING, place_of(script->editor, where, arena),
                                   about(script->editor, where, message, arena), NULL,
                                   script->editor ? ++script->warnings : 0});
    if (line.source)
        report_note(diagnostics, line, "warned from here");
    if (!has_value && !lua_isnoneornil(L, 2))
        report(diagnostics, SEVERITY_WARNING, line, "join the parts of a message with '..'",
               "the second argument of llrw.warn is no value of the IR, and is ignored");
    return 0;
}
