// What builder.lua asks of the engine: where code may stand, and the rows of the opcode table.
// It keeps its place as an anchor: the instruction to build before, or a block to build at its end.
#include "edit/placement.h"
#include "ir/create.h"
#include "script/state.h"

static int push_anchor(lua_State *L, IrPoint point) {
    push_value(L, point.before ? point.before : point.block);
    return 1;
}

// Lua that a rule's result calls may be given an instruction that is in no block yet.
static IrValue check_placed(lua_State *L) {
    IrValue instruction = check_value(L, 1, ON_INSTRUCTION);
    if (!ir_block_of(instruction))
        fail(L, "this instruction is not in place yet");
    return instruction;
}

static int anchor_before(lua_State *L) {
    return push_anchor(L, placement_before(check_placed(L)));
}

static int anchor_after(lua_State *L) {
    IrValue instruction = check_placed(L);
    if (placement_after_splits_edge(instruction)) {
        check_editable(L);
        sandbox_charge(L, 400);
        script_of(L)->instructions_made++;
    }
    IrPoint point;
    fail_on(L, placement_after(check_module(L), instruction, &point));
    return push_anchor(L, point);
}

static int anchor_at_start(lua_State *L) {
    return push_anchor(L, placement_at_start(check_value(L, 1, ON_BLOCK)));
}

static int anchor_after_phis(lua_State *L) {
    return push_anchor(L, placement_after_phis(check_value(L, 1, ON_BLOCK)));
}

// How many operands the opcode has, if that never varies; else -1.
static int fixed_operand_count(IrOpcode opcode, Arena *arena) {
    size_t count = 0;
    while (ir_operand_count_fault(opcode, count, arena))
        count++;
    bool may_have_more = ir_operand_role(opcode, count + 1, count) != IR_END;
    return may_have_more ? -1 : (int)count;
}

static void set_boolean(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

// host.regular_opcodes() describes, by name, each opcode that is written as
//     NAME [FLAGS] [PREDICATE] OPERAND, ... [to TYPE]
// with a fixed number of operands.
static int regular_opcodes(lua_State *L) {
    lua_newtable(L);
    for (IrOpcode opcode = IR_NO_OPCODE + 1; opcode < IR_OPCODE_COUNT; opcode++) {
        IrShape shape = ir_opcode_shape(opcode);
        bool is_cast = shape == IR_SHAPE_CAST;
        if (!ir_can_build(opcode) || shape == IR_SHAPE_MEMORY ||
            (ir_type_is_chosen(opcode) && !is_cast))
            continue;
        int count = fixed_operand_count(opcode, scratch(L));
        if (count < 0)
            continue;
        lua_createtable(L, 0, 5);
        lua_pushinteger(L, count);
        lua_setfield(L, -2, "operands");
        set_boolean(L, "is_cast", is_cast);
        set_boolean(L, "has_predicate", ir_opcode_has_qualifier(opcode));
        set_boolean(L, "has_condition", ir_operand_role(opcode, (size_t)count, 0) == IR_BITS);
        set_boolean(L, "has_flags", is_cast || shape == IR_SHAPE_BINARY || ir_opcode_flags(opcode));
        lua_setfield(L, -2, ir_opcode_name(opcode));
    }
    return 1;
}

void open_builder(lua_State *L, int host_table) {
    static const luaL_Reg functions[] = {
        {"anchor_before", anchor_before},     {"anchor_after", anchor_after},
        {"anchor_at_start", anchor_at_start}, {"anchor_after_phis", anchor_after_phis},
        {"regular_opcodes", regular_opcodes}, {NULL, NULL}};
    lua_pushvalue(L, host_table);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
