// The attributes of functions and calls. A place is nil for the function, "result", or the number
// of a parameter.
#include "edit/annotations.h"
#include "script/state.h"

static IrValue check_holder(lua_State *L, int place_index, int *place) {
    IrValue holder = check_value(L, 1, ON_INSTRUCTION | ON_FUNCTION | ON_ARGUMENT);
    if (ir_value_kind(holder) == IR_VALUE_ARGUMENT) {
        *place = (int)ir_parameter_index(holder);
        return ir_function_of(holder);
    }
    if (!ir_has_attributes(holder))
        fail(L, "a '%s' has no attributes", ir_opcode_name(ir_opcode(holder)));
    size_t count = ir_opcode(holder) ? ir_operand_count(holder) : ir_parameter_count(holder);
    if (lua_isnoneornil(L, place_index))
        *place = IR_ON_FUNCTION;
    else if (lua_type(L, place_index) == LUA_TSTRING &&
             string_is(lua_tostring(L, place_index), "result"))
        *place = IR_ON_RESULT;
    else if (lua_isinteger(L, place_index) && (size_t)lua_tointeger(L, place_index) - 1 < count)
        *place = (int)lua_tointeger(L, place_index) - 1;
    else
        fail(L, "the place of an attribute is nil, \"result\", or a parameter's number up to %zu",
             count);
    return holder;
}

static int attribute(lua_State *L) {
    int place;
    IrValue holder = check_holder(L, 3, &place);
    const char *name = check_name(L, 2);
    Text value = {0};
    bool found = ir_find_attribute(holder, place, name, &value);
    const char *text = text_move_to(scratch(L), &value);
    lua_pushstring(L, found ? text : NULL);
    return 1;
}

static int has_attribute(lua_State *L) {
    attribute(L);
    lua_pushboolean(L, !lua_isnil(L, -1));
    return 1;
}

static int attributes(lua_State *L) {
    int place;
    size_t count;
    IrValue holder = check_holder(L, 2, &place);
    const char **texts = ir_attribute_texts(holder, place, scratch(L), &count);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, texts[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int add_attribute(lua_State *L) {
    Editor *editor = check_editable(L);
    int place;
    IrValue holder = check_holder(L, 3, &place);
    sandbox_charge(L, 2000);
    fail_on(L, edit_add_attributes(editor, holder, place, check_name(L, 2)));
    return 0;
}

static int remove_attribute(lua_State *L) {
    Editor *editor = check_editable(L);
    int place;
    IrValue holder = check_holder(L, 3, &place);
    edit_remove_attribute(editor, holder, place, check_name(L, 2));
    return 0;
}

void open_attributes(lua_State *L) {
    static const luaL_Reg methods[] = {{"attribute", attribute},
                                       {"has_attribute", has_attribute},
                                       {"attributes", attributes},
                                       {"add_attribute", add_attribute},
                                       {"remove_attribute", remove_attribute},
                                       {NULL, NULL}};
    add_members(L, REGISTRY_VALUE_METATABLE, NULL, methods);
}
