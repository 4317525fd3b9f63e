// The methods that copy code, move it to another function, and inline it.
#include "edit/cloning.h"
#include "script/state.h"

static void charge_for_copying(lua_State *L, IrValue function) {
    size_t size = 0;
    IR_EACH_BLOCK (block, function)
        IR_EACH_INSTRUCTION (instruction, block)
            size++;
    sandbox_charge(L, 400 + 200 * size);
    script_of(L)->instructions_made += size;
}

static IrType with_more_parameters(lua_State *L, IrType type, int list) {
    size_t own = ir_type_length(type),
           count = own + (lua_isnoneornil(L, list) ? 0 : check_list_length(L, list));
    IrType *parameters = lua_newuserdatauv(L, (count + 1) * sizeof(IrType), 0);
    for (size_t i = 0; i < own; i++)
        parameters[i] = ir_type_member(type, i);
    for (size_t i = own; i < count; i++) {
        lua_rawgeti(L, list, (lua_Integer)(i - own) + 1);
        parameters[i] = check_type(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    type = ir_function_type(ir_type_result(type), parameters, count, ir_type_is_variadic(type));
    if (!type)
        fail(L, "a parameter cannot have one of these types");
    return type;
}

int clone_function(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue function = check_value(L, 1, ON_FUNCTION);
    const char *name = check_name(L, 2);
    lua_settop(L, 3);
    IrType type = with_more_parameters(L, ir_global_value_type(function), 3);
    charge_for_copying(L, function);
    IrValue copy;
    fail_on(L, edit_clone_function(editor, function, name, type, &copy));
    push_value(L, copy);
    return 1;
}

// A table from values to what stands for them, or nil. It leaves its room on the stack.
static Substitutes check_map(lua_State *L, int index) {
    if (lua_isnil(L, index))
        return (Substitutes){0};
    if (!lua_istable(L, index))
        fail(L, "expected a table from values to what stands for them, not %s",
             luaL_typename(L, index));
    push_sorted_keys(L, index);
    int keys = lua_gettop(L);
    size_t count = lua_rawlen(L, keys);
    sandbox_charge(L, 20 * count);
    Substitute *items = lua_newuserdatauv(L, count * sizeof *items, 0);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, keys, (lua_Integer)i + 1);
        items[i].old = check_value(L, keys + 2, ON_INSTRUCTION | ON_ARGUMENT | ON_BLOCK);
        lua_rawget(L, index);
        items[i].value = check_operand(L, keys + 2, ir_type_of(items[i].old));
    }
    return (Substitutes){items, count};
}

static void set_copy(lua_State *L, IrValue original, IrValue copy) {
    push_value(L, original);
    push_value(L, copy);
    lua_rawset(L, -3);
}

static int clone_body_into(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue source = check_value(L, 1, ON_FUNCTION), target = check_value(L, 2, ON_FUNCTION);
    lua_settop(L, 3);
    Substitutes given = check_map(L, 3);
    charge_for_copying(L, source);
    fail_on(L, edit_clone_body(editor, source, target, given));
    lua_newtable(L);
    IrValue copied_block = ir_first_block(target);
    IR_EACH_BLOCK (block, source) {
        set_copy(L, block, copied_block);
        IrValue copy = ir_first_instruction(copied_block);
        IR_EACH_INSTRUCTION (instruction, block) {
            set_copy(L, instruction, copy);
            copy = ir_next_instruction(copy);
        }
        copied_block = ir_next_block(copied_block);
    }
    return 1;
}

static int move_body_into(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue source = check_value(L, 1, ON_FUNCTION), target = check_value(L, 2, ON_FUNCTION);
    lua_settop(L, 3);
    sandbox_charge(L, 400);
    fail_on(L, edit_move_body(editor, source, target, check_map(L, 3)));
    return 0;
}

// Reads (instructions, place, map). It gives a table from each instruction to its copy, or nothing
// if they are moved.
static int copy_instructions(lua_State *L, bool moves) {
    Editor *editor = check_editable(L);
    lua_settop(L, 3);
    size_t count = check_list_length(L, 1);
    IrValue anchor = check_value(L, 2, ON_INSTRUCTION | ON_BLOCK);
    IrValue *instructions = lua_newuserdatauv(L, 2 * count * sizeof(IrValue), 0);
    IrValue *made = instructions + count;
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        instructions[i] = check_value(L, lua_gettop(L), ON_INSTRUCTION);
    }
    Substitutes given = check_map(L, 3);
    sandbox_charge(L, 200 * count);
    fail_on(L, (moves ? edit_move_instructions
                      : edit_clone_instructions)(editor, instructions, count, anchor, given, made));
    if (moves)
        return 0;
    script_of(L)->instructions_made += count;
    lua_newtable(L);
    for (size_t i = 0; i < count; i++)
        set_copy(L, instructions[i], made[i]);
    return 1;
}

static int clone_instructions(lua_State *L) {
    return copy_instructions(L, false);
}

static int move_instructions(lua_State *L) {
    return copy_instructions(L, true);
}

static int can_inline(lua_State *L) {
    Editor *editor = check_module(L);
    sandbox_charge(L, 2000);
    return push_verdict(L, edit_check_inline(editor, check_value(L, 1, ON_INSTRUCTION)));
}

static int inline_call(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue call = check_value(L, 1, ON_INSTRUCTION), callee = ir_callee(call), result;
    if (callee && ir_value_kind(callee) == IR_VALUE_FUNCTION)
        charge_for_copying(L, callee);
    fail_on(L, edit_inline(editor, call, &result));
    push_value(L, result);
    return 1;
}

void open_cloning(lua_State *L) {
    static const luaL_Reg methods[] = {{"clone_body_into", clone_body_into},
                                       {"move_body_into", move_body_into},
                                       {"can_inline", can_inline},
                                       {"inline", inline_call},
                                       {NULL, NULL}};
    static const luaL_Reg functions[] = {{"clone_instructions", clone_instructions},
                                         {"move_instructions", move_instructions},
                                         {NULL, NULL}};
    add_members(L, REGISTRY_VALUE_METATABLE, NULL, methods);
    lua_getglobal(L, "llrw");
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
