// How the linker sees a global, LLVM's lists of globals, and what landing pads need.
#include "edit/global_fields.h"
#include "edit/lists.h"
#include "edit/unwinding.h"
#include "script/state.h"

static bool check_boolean(lua_State *L) {
    if (!lua_isboolean(L, 3) && !lua_isnil(L, 3))
        fail(L, "'%s' takes a boolean, not a %s", lua_tostring(L, 2), luaL_typename(L, 3));
    return lua_toboolean(L, 3);
}

static const char *optional_word(lua_State *L) {
    return lua_toboolean(L, 3) ? check_name(L, 3) : NULL;
}

static void get_word(lua_State *L, void *global, int property) {
    lua_pushstring(L, ir_property(global, (IrProperty)property));
}

static void set_word(lua_State *L, IrValue global, int property) {
    bool is_plain = property == IR_THREAD_LOCAL && lua_isboolean(L, 3) && lua_toboolean(L, 3);
    fail_on(L, edit_set_property(check_module(L), global, (IrProperty)property,
                                 is_plain ? "generaldynamic" : optional_word(L)));
}

// The field's name, at index 2, is the word.
static bool has_unnamed_addr(lua_State *L, IrValue global) {
    const char *word = ir_property(global, IR_UNNAMED_ADDR);
    return word && string_is(word, lua_tostring(L, 2));
}

enum { UNNAMED_ADDR, DSO_LOCAL, COMDAT, ADDRESS_SPACE, PERSONALITY };

static void get(lua_State *L, void *global, int code) {
    switch (code) {
    case UNNAMED_ADDR: lua_pushboolean(L, has_unnamed_addr(L, global)); break;
    case DSO_LOCAL: lua_pushboolean(L, ir_is_dso_local(global)); break;
    case ADDRESS_SPACE: lua_pushinteger(L, ir_type_address_space(ir_type_of(global))); break;
    case PERSONALITY: push_value(L, ir_personality(global)); break;
    default:
        if (ir_comdat(global).length)
            push_slice(L, ir_comdat(global));
    }
}

static const char *assign(lua_State *L, Editor *editor, IrValue global, int code) {
    switch (code) {
    case UNNAMED_ADDR:
        return check_boolean(L) == has_unnamed_addr(L, global)
                   ? NULL
                   : edit_set_property(editor, global, IR_UNNAMED_ADDR,
                                       check_boolean(L) ? lua_tostring(L, 2) : NULL);
    case DSO_LOCAL: return edit_set_dso_local(editor, global, check_boolean(L));
    case COMDAT: return edit_set_comdat(editor, global, optional_word(L));
    case PERSONALITY:
        return edit_set_personality(editor, global,
                                    lua_isnil(L, 3) ? NULL : check_value(L, 3, ON_GLOBAL));
    default:
        if (ir_value_kind(global) != IR_VALUE_VARIABLE)
            return "only a variable can move to another address space";
        if (!lua_isinteger(L, 3) || (lua_Unsigned)lua_tointeger(L, 3) > IR_LAST_ADDRESS_SPACE)
            return "an address space is an integer from 0 to 2^24 - 1";
        sandbox_charge(L, 400);
        return edit_set_address_space(editor, global, (unsigned)lua_tointeger(L, 3));
    }
}

static void set(lua_State *L, IrValue global, int code) {
    fail_on(L, assign(L, check_module(L), global, code));
}

static int make_invoke(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue call = check_value(L, 1, ON_INSTRUCTION), block = ir_block_of(call);
    Split halves;
    sandbox_charge(L, 600);
    fail_on(L, edit_make_invoke(editor, call, check_value(L, 2, ON_BLOCK), &halves));
    if (halves.head != block)
        move_handle(L, block, halves.head);
    script_of(L)->instructions_made++;
    push_value(L, halves.rest);
    return 1;
}

static GlobalList check_list(lua_State *L) {
    Editor *editor = check_module_self(L);
    const char *name = check_name(L, 2);
    for (GlobalList list = 0; list < LIST_COUNT; list++) {
        if (string_is(global_list_names[list], name)) {
            sandbox_charge(L, 100 + 10 * list_length(editor, list));
            return list;
        }
    }
    fail(L, "'%s' is none of LLVM's lists\nhint: they are %s, %s, %s and %s", name,
         global_list_names[0], global_list_names[1], global_list_names[2], global_list_names[3]);
}

// One global or a list of them. The array is left on the stack.
static IrValues check_globals(lua_State *L, int index) {
    bool is_list = lua_istable(L, index);
    size_t count = is_list ? check_list_length(L, index) : 1;
    sandbox_charge(L, 20 * count);
    IrValues globals = {lua_newuserdatauv(L, count * sizeof(IrValue), 0), count};
    for (size_t i = 0; i < count; i++) {
        if (is_list)
            lua_rawgeti(L, index, (lua_Integer)i + 1);
        else
            lua_pushvalue(L, index);
        globals.items[i] = check_value(L, -1, ON_GLOBAL);
        lua_pop(L, 1);
    }
    return globals;
}

static int list_entries(lua_State *L) {
    GlobalList list = check_list(L);
    size_t length = list_length(check_module(L), list);
    lua_createtable(L, (int)length, 0);
    for (size_t i = 0; i < length; i++) {
        ListEntry entry = list_entry(check_module(L), list, i);
        lua_createtable(L, 0, 3);
        push_value(L, entry.global);
        lua_setfield(L, -2, "global");
        push_value(L, entry.data);
        lua_setfield(L, -2, "data");
        if (list_has_priorities(list)) {
            lua_pushinteger(L, entry.priority);
            lua_setfield(L, -2, "priority");
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int add_to_list(lua_State *L) {
    GlobalList list = check_list(L);
    Editor *editor = check_editable(L);
    lua_settop(L, 5);
    if (!list_has_priorities(list) && !(lua_isnil(L, 4) && lua_isnil(L, 5)))
        fail(L, "the entries of @%s have no priority or data", global_list_names[list]);
    ListEntry entry = {NULL, luaL_optinteger(L, 4, LAST_PRIORITY),
                       lua_isnil(L, 5) ? NULL : check_value(L, 5, ON_GLOBAL)};
    IrValues globals = check_globals(L, 3);
    ListEntry *entries = lua_newuserdatauv(L, globals.count * sizeof *entries, 0);
    for (size_t i = 0; i < globals.count; i++) {
        entries[i] = entry;
        entries[i].global = globals.items[i];
    }
    fail_on(L, edit_add_to_list(editor, list, entries, globals.count));
    return 0;
}

static int remove_from_list(lua_State *L) {
    GlobalList list = check_list(L);
    Editor *editor = check_editable(L);
    lua_settop(L, 3);
    IrValues globals = check_globals(L, 3);
    lua_pushinteger(L,
                    (lua_Integer)edit_remove_from_list(editor, list, globals.items, globals.count));
    return 1;
}

void open_globals(lua_State *L) {
    enum { ON_OBJECT = ON_FUNCTION | ON_VARIABLE };
    static const Field fields[] = {
        {"thread_local", ON_VARIABLE, get_word, set_word, IR_THREAD_LOCAL},
        {"visibility", ON_GLOBAL, get_word, set_word, IR_VISIBILITY},
        {"comdat_kind", ON_OBJECT, get_word, set_word, IR_COMDAT_KIND},
        {"comdat", ON_OBJECT, get, set, COMDAT},
        {"unnamed_addr", ON_GLOBAL, get, set, UNNAMED_ADDR},
        {"local_unnamed_addr", ON_GLOBAL, get, set, UNNAMED_ADDR},
        {"dso_local", ON_GLOBAL, get, set, DSO_LOCAL},
        {"addrspace", ON_GLOBAL, get, set, ADDRESS_SPACE},
        {"personality", ON_FUNCTION, get, set, PERSONALITY},
        {NULL, 0, NULL, NULL, 0},
    };
    add_members(L, REGISTRY_VALUE_METATABLE, fields,
                (luaL_Reg[]){{"make_invoke", make_invoke}, {NULL, NULL}});
    add_members(L, REGISTRY_MODULE_METATABLE, NULL,
                (luaL_Reg[]){{"list_entries", list_entries},
                             {"add_to_list", add_to_list},
                             {"remove_from_list", remove_from_list},
                             {NULL, NULL}});
}
