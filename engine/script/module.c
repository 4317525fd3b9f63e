// The module: its functions and globals.
#include "edit/global_fields.h"
#include "edit/globals.h"
#include "ir/create.h"
#include "ir/demangle.h"
#include "script/state.h"

Editor *check_module_self(lua_State *L) {
    if (!to_handle(L, 1, REGISTRY_MODULE_METATABLE))
        fail(L, "expected the module\nhint: a method is called with ':', as in module:functions()");
    return check_module(L);
}

enum { NAME, TRIPLE, DATA_LAYOUT };

static void get(lua_State *L, void *self, int code) {
    (void)self;
    IrModule module = check_module(L)->module;
    push_slice(L, code == NAME ? ir_module_name(module)
                               : slice_of(code == TRIPLE ? ir_module_triple(module)
                                                         : ir_module_data_layout(module)));
}

static void set(lua_State *L, IrValue self, int code) {
    (void)self;
    Editor *editor = check_module(L);
    const char *text = check_name(L, 3);
    sandbox_charge(L, 400 + 20 * ir_module_instruction_count(editor->module)); // it is verified
    fail_on(L, (code == TRIPLE ? edit_set_triple : edit_set_data_layout)(editor, text));
}

// Whether a global matches one of the globs from argument 2 on, or there are none. An intrinsic's
// name stands for all its overloads, and a glob with `::` is also tried on the demangled name.
static bool is_wanted(lua_State *L, IrValue global) {
    Slice name = ir_name(global);
    for (int i = 2; i <= lua_gettop(L); i++) {
        Slice glob = check_slice(L, i);
        if (memchr(glob.bytes, ':', glob.length))
            script_of(L)->budget -= DEMANGLING_COST;
        if (glob_matches(glob, name) || glob_matches(glob, ir_overload_base_name(global)) ||
            ir_source_name_fits(name, glob))
            return true;
    }
    return lua_gettop(L) < 2;
}

static IrValues wanted_globals(lua_State *L, bool functions) {
    IrModule module = check_module_self(L)->module;
    for (int i = 2; i <= lua_gettop(L); i++)
        check_slice(L, i);
    IrValues globals = {0};
    for (IrValue global = functions ? ir_first_function(module) : ir_first_variable(module); global;
         global = functions ? ir_next_function(global) : ir_next_variable(global)) {
        script_of(L)->budget -= 5;
        if (is_wanted(L, global))
            vec_push(&globals, global);
    }
    return globals;
}

static int functions(lua_State *L) {
    IrValues all = wanted_globals(L, true);
    return push_iterator(L, &all);
}

static int globals(lua_State *L) {
    IrValues all = wanted_globals(L, false);
    return push_iterator(L, &all);
}

static int calls(lua_State *L) {
    IrValues callees = wanted_globals(L, true), found = {0};
    for (size_t i = 0; i < callees.count; i++) {
        size_t kept = found.count;
        collect_users(callees.items[i], true, &found);
        for (size_t j = kept; j < found.count; j++)
            if (ir_callee(found.items[j]) == callees.items[i] &&
                !ir_is_debug_marker(found.items[j]))
                found.items[kept++] = found.items[j];
        found.count = kept;
    }
    vec_free(&callees);
    analyses_sort(&check_module(L)->analyses, &found);
    return push_iterator(L, &found);
}

static int get_global(lua_State *L) {
    push_value(L, ir_global_named(check_module_self(L)->module, check_slice(L, 2)));
    return 1;
}

static int add_function(lua_State *L) {
    check_module_self(L);
    Editor *editor = check_editable(L);
    const char *name = check_name(L, 2);
    IrValue function;
    sandbox_charge(L, 400);
    fail_on(L, edit_add_function(editor, name, check_type(L, 3), &function));
    push_value(L, function);
    return 1;
}

static unsigned optional_address_space(lua_State *L, int index) {
    lua_Integer space = luaL_optinteger(L, index, 0);
    luaL_argcheck(L, space >= 0 && space <= IR_LAST_ADDRESS_SPACE, index, "no such address space");
    return (unsigned)space;
}

static int add_global(lua_State *L) {
    check_module_self(L);
    Editor *editor = check_editable(L);
    const char *name = check_name(L, 2);
    IrType type = check_type(L, 3);
    IrValue variable;
    sandbox_charge(L, 400);
    fail_on(L, edit_add_variable(editor, name, type, optional_address_space(L, 4), &variable));
    push_value(L, variable);
    return 1;
}

static int add_string(lua_State *L) {
    check_module_self(L);
    Editor *editor = check_editable(L);
    Slice text = check_slice(L, 2);
    sandbox_charge(L, 400 + text.length);
    push_value(L, edit_add_string(editor, text, optional_address_space(L, 3)));
    return 1;
}

void open_module(lua_State *L) {
    static const Field fields[] = {{"name", 0, get, NULL, NAME},
                                   {"triple", 0, get, set, TRIPLE},
                                   {"data_layout", 0, get, set, DATA_LAYOUT},
                                   {NULL, 0, NULL, NULL, 0}};
    static const luaL_Reg methods[] = {{"functions", functions},
                                       {"globals", globals},
                                       {"calls", calls},
                                       {"get", get_global},
                                       {"add_function", add_function},
                                       {"add_global", add_global},
                                       {"add_string", add_string},
                                       {NULL, NULL}};
    add_members(L, REGISTRY_MODULE_METATABLE, fields, methods);
}
