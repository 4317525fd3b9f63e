// The methods that change instructions and blocks. Each reads its arguments, and leaves the checks
// and the change to an operation of engine/edit.
#include "edit/control_flow.h"
#include "edit/erase.h"
#include "edit/instructions.h"
#include "edit/values.h"
#include "script/state.h"

int push_verdict(lua_State *L, const char *problem) {
    lua_pushboolean(L, !problem);
    if (!problem)
        return 1;
    const char *hint = strstr(problem, "\nhint: ");
    lua_pushlstring(L, problem, hint ? (size_t)(hint - problem) : strlen(problem));
    return 2;
}

static int erase(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue value = check_value(L, 1, ON_INSTRUCTION | ON_BLOCK | ON_FUNCTION | ON_VARIABLE);
    fail_on(L, edit_erase(editor, value));
    return 0;
}

static int erase_and_sweep(lua_State *L) {
    Editor *editor = check_editable(L);
    fail_on(L, edit_erase_and_sweep(editor, check_value(L, 1, ON_INSTRUCTION)));
    return 0;
}

static int replace_uses(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue value = check_value(L, 1, ON_INSTRUCTION | ON_ARGUMENT | ON_GLOBAL);
    fail_on(L, edit_replace_uses(editor, value, check_operand(L, 2, ir_type_of(value))));
    return 0;
}

static int replace_with(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    IrValue replacement = check_operand(L, 2, ir_type_of(instruction));
    fail_on(L, edit_replace_instruction(editor, instruction, replacement));
    return 0;
}

static int set_operand(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    size_t stride = ir_opcode(instruction) == IR_PHI ? 2 : 1; // scripts do not count its blocks
    size_t index = (size_t)luaL_checkinteger(L, 2) - 1;
    if (index >= ir_operand_count(instruction) / stride)
        fail(L, "this '%s' has operands 1 to %zu", ir_opcode_name(ir_opcode(instruction)),
             ir_operand_count(instruction) / stride);
    IrValue operand = check_operand(L, 3, ir_type_of(ir_operand(instruction, index * stride)));
    fail_on(L, edit_set_operand(editor, instruction, index * stride, operand));
    return 0;
}

static int set_callee(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue call = check_value(L, 1, ON_INSTRUCTION);
    fail_on(L, edit_set_callee(editor, call, check_value(L, 2, ON_FUNCTION)));
    return 0;
}

static int set_flag(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    bool on = lua_isnone(L, 3) || lua_toboolean(L, 3);
    fail_on(L, edit_set_flag(editor, instruction, check_name(L, 2), on));
    return 0;
}

static int move_before(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    fail_on(L, edit_move_before(editor, instruction, check_value(L, 2, ON_INSTRUCTION | ON_BLOCK)));
    return 0;
}

static int move_after(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    if (ir_block_of(instruction) == check_value(L, 2, ON_INSTRUCTION | ON_BLOCK) &&
        ir_terminator(ir_block_of(instruction)) == instruction)
        return 0; // a terminator is at the end of its block already
    fail_on(L, edit_move_after(editor, instruction, check_value(L, 2, ON_INSTRUCTION)));
    return 0;
}

static int clone(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue original = check_value(L, 1, ON_INSTRUCTION | ON_FUNCTION), copy;
    if (!ir_opcode(original))
        return clone_function(L);
    IrValue anchor =
        lua_isnoneornil(L, 2) ? original : check_value(L, 2, ON_INSTRUCTION | ON_BLOCK);
    sandbox_charge(L, 200);
    fail_on(L, edit_clone_before(editor, original, anchor, &copy));
    script_of(L)->instructions_made++;
    push_value(L, copy);
    return 1;
}

static IrValue check_phi(lua_State *L) {
    IrValue phi = check_value(L, 1, ON_INSTRUCTION);
    if (ir_opcode(phi) != IR_PHI)
        fail(L, "expected a phi, not a '%s'", ir_opcode_name(ir_opcode(phi)));
    return phi;
}

static int add_incoming(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue phi = check_phi(L), value = check_operand(L, 2, ir_type_of(phi));
    fail_on(L, edit_add_incoming(editor, phi, value, check_value(L, 3, ON_BLOCK)));
    return 0;
}

static int remove_incoming(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue phi = check_phi(L);
    edit_remove_incoming(editor, phi, check_value(L, 2, ON_BLOCK));
    return 0;
}

static const char *optional_name(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? "" : check_name(L, index);
}

static int split_block(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION), block = ir_block_of(instruction);
    Split halves;
    sandbox_charge(L, 400);
    fail_on(L, edit_split_block(editor, instruction, optional_name(L, 2), &halves));
    if (halves.head != block)
        move_handle(L, block, halves.head);
    script_of(L)->instructions_made++;
    push_value(L, halves.rest);
    return 1;
}

static int split_edge(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue from = check_value(L, 1, ON_BLOCK), to = check_value(L, 2, ON_BLOCK), middle;
    sandbox_charge(L, 400);
    fail_on(L, edit_split_edge(editor, from, to, &middle));
    script_of(L)->instructions_made++;
    push_value(L, middle);
    return 1;
}

static int replace_successor(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue block = check_value(L, 1, ON_BLOCK), old = check_value(L, 2, ON_BLOCK);
    fail_on(L, edit_replace_successor(editor, block, old, check_value(L, 3, ON_BLOCK)));
    return 0;
}

static int add_block(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue function = check_value(L, 1, ON_FUNCTION), block;
    IrValue after = lua_isnoneornil(L, 3) ? NULL : check_value(L, 3, ON_BLOCK);
    sandbox_charge(L, 200);
    fail_on(L, edit_add_block(editor, function, optional_name(L, 2), after, &block));
    push_value(L, block);
    return 1;
}

static int remove_unreachable_blocks(lua_State *L) {
    Editor *editor = check_editable(L);
    size_t count;
    fail_on(L, edit_erase_unreachable_blocks(editor, check_value(L, 1, ON_FUNCTION), &count));
    lua_pushinteger(L, (lua_Integer)count);
    return 1;
}

void open_editing(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"erase", erase},
        {"erase_and_sweep", erase_and_sweep},
        {"replace_uses", replace_uses},
        {"replace_with", replace_with},
        {"set_operand", set_operand},
        {"set_callee", set_callee},
        {"set_flag", set_flag},
        {"move_before", move_before},
        {"move_after", move_after},
        {"clone", clone},
        {"add_incoming", add_incoming},
        {"remove_incoming", remove_incoming},
        {"split_block", split_block},
        {"split_edge", split_edge},
        {"replace_successor", replace_successor},
        {"add_block", add_block},
        {"remove_unreachable_blocks", remove_unreachable_blocks},
        {NULL, NULL},
    };
    add_members(L, REGISTRY_VALUE_METATABLE, NULL, methods);
}
