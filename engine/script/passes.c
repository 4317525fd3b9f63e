// LLVM's passes, and what they mean for the handles that scripts hold.
//
// A pass may free anything, and in the command every global comes back as a new object. So the
// handles of globals are found again by name, and all others that point into the module go stale.
#include "edit/passes.h"
#include "edit/globals.h"
#include "edit/link.h"
#include "edit/signature.h"
#include "script/state.h"

static bool has_named_struct(IrType type, Arena *arena) {
    return strchr(ir_type_text(type, arena), '%') != NULL;
}

// Numbers and types belong to the context, as long as they mention no named struct.
static bool outlives_passes(lua_State *L, int handle, Arena *arena) {
    IrType type = to_handle(L, handle, REGISTRY_TYPE_METATABLE);
    IrValue value = to_handle(L, handle, REGISTRY_VALUE_METATABLE);
    if (value && ir_value_kind(value) == IR_VALUE_CONSTANT && !ir_input_count(value))
        type = ir_type_of(value);
    return type ? !has_named_struct(type, arena)
                : to_handle(L, handle, REGISTRY_MODULE_METATABLE) != NULL;
}

// Leaves a table of the handles of named globals, by name.
static void empty_handles(lua_State *L) {
    Arena *arena = scratch(L);
    lua_newtable(L);
    int by_name = lua_gettop(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_HANDLES);
    // Running out of memory must not leave the job half done, so all that allocates comes first.
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        IrValue value = to_handle(L, -1, REGISTRY_VALUE_METATABLE);
        if (value && ir_is_global(value) && ir_name(value).length) {
            push_slice(L, ir_name(value));
            lua_pushvalue(L, -2);
            lua_rawset(L, by_name);
        }
    }
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (!outlives_passes(L, -1, arena))
            point_handle_at(L, -1, NULL);
    lua_pop(L, 1);
}

static void restore_globals(lua_State *L, IrModule module) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        point_handle_at(L, -1, ir_global_named(module, check_slice(L, -2)));
    lua_pop(L, 1);
}

// Returns the editor's problem.
static const char *run_keeping_handles(lua_State *L, const char *pipeline, Span span) {
    Script *script = script_of(L);
    empty_handles(L);
    script->epoch++;
    free(script->answers);
    script->answers = NULL;
    map_free(&script->call_kinds);
    vec_free(&script->early_linkages);
    matcher_forget_module(&script->matcher);
    const char *problem = edit_run_passes(script->editor, pipeline, span);
    restore_globals(L, script->editor->module);
    return problem;
}

typedef struct StepRun {
    const Step *step;
    const char *problem;
} StepRun;

static int run_step(lua_State *L) {
    StepRun *run = lua_touserdata(L, 1);
    run->problem = run_keeping_handles(L, run->step->pipeline, run->step->span);
    return 0;
}

bool script_run_passes(Script *script, const Step *step, const char **problem) {
    StepRun run = {step, NULL};
    lua_pushcfunction(script->L, run_step);
    lua_pushlightuserdata(script->L, &run);
    bool ok = protected_call(script, 1, 0, step->span);
    *problem = run.problem;
    return ok;
}

enum { LONGEST_COMPLAINT = 2000 };

// Does what would be done if the script ended here.
static void finish_edits(lua_State *L, Editor *editor) {
    fail_on(L, edit_check_signatures_finished(editor));
    const LinkProblem *unlinked = edit_link_used(editor);
    if (unlinked)
        fail(L, "%s", link_problem_text(unlinked, scratch(L)));
    edit_settle_globals(editor);
    editor_mend_functions(editor);
    editor_keep_promises(editor);
    Text complaint = {0};
    bool is_valid = ir_verify_module(editor->module, &complaint);
    text_trim_end(&complaint);
    const char *text = text_move_to(scratch(L), &complaint);
    if (!is_valid)
        fail(L, "LLVM's passes need valid IR: %.*s", LONGEST_COMPLAINT, text);
}

static int run_passes(lua_State *L) {
    check_module_self(L);
    Editor *editor = check_editable(L);
    const char *pipeline = check_name(L, 2);
    sandbox_charge(L, 1000000);
    finish_edits(L, editor);
    fail_on(L, run_keeping_handles(L, pipeline, current_line(L)));
    return 0;
}

void open_passes(lua_State *L) {
    add_members(L, REGISTRY_MODULE_METATABLE, NULL,
                (luaL_Reg[]){{"run_passes", run_passes}, {NULL, NULL}});
}
