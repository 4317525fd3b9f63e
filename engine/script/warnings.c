// llrw.warn
#include "ir/demangle.h"
#include "script/state.h"
#include "support/file.h"

static const char *about(Editor *editor, IrValue where, const char *message, Arena *arena) {
    IrValue owner = !where ? NULL : ir_is_global(where) ? where : ir_function_of(where);
    if (!owner)
        return message;
    const char *name = ir_demangled(ir_name(owner), arena);
    return arena_printf(arena, "%s: %s", name ? name : editor_operand(editor, owner, false, arena),
                        message);
}

// Each call is a warning of its own. A second run on the same module repeats the numbers.
static void report_call(Script *script, const Origin *origin, const char *message, Span line) {
    Diagnostics *diagnostics = script->program->diagnostics;
    diagnostics_send(diagnostics,
                     &(Diagnostic){SEVERITY_WARNING, origin->frames.items[origin->user].place,
                                   message, NULL, script->editor ? ++script->warnings : 0});
    warning_report_inlining(origin, diagnostics);
    if (line.source)
        report_note(diagnostics, line, "warned from here");
}

// No rule or step runs while a script loads.
static const char *author(const Script *script, Span line) {
    return script->label ? script->label : line.source ? path_base_name(line.source->path) : "lua";
}

int lua_warn(lua_State *L) {
    Script *script = script_of(L);
    const char *message = luaL_checkstring(L, 1);
    sandbox_charge(L, 2000);
    bool has_value = to_handle(L, 2, REGISTRY_VALUE_METATABLE) != NULL;
    IrValue where = has_value ? check_value(L, 2, ON_ANY) : script->in_guard ? script->root : NULL;
    Diagnostics *diagnostics = script->program->diagnostics;
    Warner *warner = script->settings.warner;
    Arena *arena = scratch(L);
    Span line = current_line(L);
    Origin origin =
        value_origin(&warner->files, script->editor ? script->editor->module : NULL, where, arena);
    if (warner->receive)
        warner_send(warner, diagnostics, (Warning){author(script, line), message, origin});
    else
        report_call(script, &origin, about(script->editor, where, message, arena), line);
    if (!has_value && !lua_isnoneornil(L, 2))
        report(diagnostics, SEVERITY_WARNING, line, "join the parts of a message with '..'",
               "the second argument of llrw.warn is no value of the IR, and is ignored");
    return 0;
}
