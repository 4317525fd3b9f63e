// What LLVM can tell of memory and of floats: aliasing, and float classes.
#include "ir/aliasing.h"
#include "ir/facts.h"
#include "script/state.h"

enum { COST_OF_A_QUERY = 200 };

// Either may be a constant.
static void check_pair(lua_State *L, IrValue a, IrValue b) {
    IrValue first = ir_function_of(a), second = ir_function_of(b);
    if ((ir_opcode(a) && !first) || (ir_opcode(b) && !second))
        fail(L, "this instruction is not in place yet");
    if (first && second && first != second)
        fail(L, "these are in two functions, @%.*s and @%.*s, and LLVM can compare only within one",
             SLICE_ARGS(ir_name(first)), SLICE_ARGS(ir_name(second)));
    if (first || second)
        check_analysable(L, first ? first : second);
    sandbox_charge(L, COST_OF_A_QUERY);
}

static IrValue check_pointer(lua_State *L, int index) {
    IrValue pointer = check_value(L, index, ON_ANY);
    if (ir_type_kind(ir_type_of(pointer)) != IR_TYPE_POINTER)
        fail(L, "expected a pointer, not %s\nhint: to compare two accesses, use may_overlap",
             ir_type_text(ir_type_of(pointer), scratch(L)));
    return pointer;
}

static uint64_t optional_size(lua_State *L, int index) {
    if (lua_isnoneornil(L, index))
        return IR_ANY_SIZE;
    luaL_argcheck(L, luaL_checkinteger(L, index) > 0, index, "a size must be positive");
    return (uint64_t)lua_tointeger(L, index);
}

static IrAliasing compare_pointers(lua_State *L, uint64_t a_size, uint64_t b_size) {
    IrValue a = check_pointer(L, 1), b = check_pointer(L, 2);
    check_pair(L, a, b);
    return ir_pointers_alias(check_module(L)->module, a, a_size, b, b_size);
}

static int may_alias(lua_State *L) {
    lua_pushboolean(L,
                    compare_pointers(L, optional_size(L, 3), optional_size(L, 4)) != IR_NO_ALIAS);
    return 1;
}

static int must_alias(lua_State *L) {
    lua_pushboolean(L, compare_pointers(L, 1, 1) == IR_MUST_ALIAS);
    return 1;
}

static int ask_of_accesses(lua_State *L, bool (*question)(IrValue, IrValue)) {
    IrValue a = check_value(L, 1, ON_INSTRUCTION), b = check_value(L, 2, ON_INSTRUCTION);
    check_pair(L, a, b);
    lua_pushboolean(L, question(a, b));
    return 1;
}

static int may_write_to(lua_State *L) {
    return ask_of_accesses(L, ir_may_write_to);
}

static int may_read_from(lua_State *L) {
    return ask_of_accesses(L, ir_may_read_from);
}

static bool touches(IrValue a, IrValue b) {
    return ir_may_write_to(a, b) || ir_may_read_from(a, b);
}

static int may_overlap(lua_State *L) {
    return ask_of_accesses(L, touches);
}

static int float_classes(lua_State *L) {
    IrValue value = check_value(L, 1, ON_ANY);
    if (ir_scalar_kind(ir_type_of(value)) != IR_TYPE_FLOAT)
        fail(L, "only floats have classes, and this is %s",
             ir_type_text(ir_type_of(value), scratch(L)));
    check_pair(L, value, value);
    unsigned classes = ir_float_classes(check_module(L)->module, value);
    lua_newtable(L);
    for (const IrClassName *known = ir_class_names; known->name; known++) {
        lua_pushboolean(L, (classes & known->classes) != 0);
        lua_setfield(L, -2, known->name);
    }
    lua_pushinteger(L, classes);
    return 2;
}

void open_aliasing(lua_State *L) {
    static const luaL_Reg methods[] = {{"may_alias", may_alias},
                                       {"must_alias", must_alias},
                                       {"may_overlap", may_overlap},
                                       {"may_write_to", may_write_to},
                                       {"may_read_from", may_read_from},
                                       {"float_classes", float_classes},
                                       {NULL, NULL}};
    add_members(L, REGISTRY_VALUE_METATABLE, NULL, methods);
}
