// Constants from Lua's values, their expansion into instructions, and named structs.
#include "edit/constants.h"
#include "eval/floats.h"
#include "script/state.h"
#include "support/limits.h"

static IrValue number_constant(lua_State *L, int index, IrType type) {
    Arena *arena = &script_of(L)->scratch;
    Datum datum = to_datum(L, index, arena);
    IrTypeKind kind = ir_scalar_kind(type);
    IrRounding rounding;
    Bits bits;
    if (kind == IR_TYPE_FLOAT && !lua_isboolean(L, index))
        return datum_to_float(arena, datum, type, &rounding);
    if (kind == IR_TYPE_INTEGER && (!lua_isboolean(L, index) || ir_type_width(type) == 1) &&
        datum_to_bits(arena, datum, ir_type_width(type), &bits))
        return ir_int_constant(type, bits);
    fail(L, "%s does not fit %s", luaL_tolstring(L, index, NULL), ir_type_text(type, arena));
}

static IrValue operand_at(lua_State *L, int index, IrType wanted, int depth);

static IrValue list_constant(lua_State *L, int index, IrType type, int depth) {
    Arena *arena = &script_of(L)->scratch;
    IrTypeKind kind = ir_type_kind(type);
    if (kind < IR_TYPE_VECTOR || kind > IR_TYPE_STRUCT || !ir_type_is_data(type) ||
        ir_type_is_scalable(type))
        fail(L, "a list cannot stand for a value of type %s", ir_type_text(type, arena));
    if (depth > LIMIT_NESTING)
        fail(L, "these lists nest deeper than the limit of %d", LIMIT_NESTING);
    luaL_checkstack(L, 8, NULL);
    size_t count = check_list_length(L, index);
    if (count != ir_type_length(type))
        fail(L, "%s takes a list of %llu, not of %zu", ir_type_text(type, arena),
             (unsigned long long)ir_type_length(type), count);
    sandbox_charge(L, 20 + 10 * count);
    IrValue *members = lua_newuserdatauv(L, count * sizeof(IrValue), 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        IrValue given = to_handle(L, -1, REGISTRY_VALUE_METATABLE);
        if (given)
            fail_on(L, editor_check_constant(check_module(L), given));
        members[i] = operand_at(L, lua_gettop(L), ir_type_member(type, i), depth + 1);
        lua_pop(L, 1);
    }
    IrValue aggregate = ir_aggregate(type, members, count);
    lua_pop(L, 1);
    return aggregate;
}

static IrValue operand_at(lua_State *L, int index, IrType wanted, int depth) {
    IrValue value;
    if (lua_type(L, index) == LUA_TNUMBER || lua_isboolean(L, index)) {
        value = number_constant(L, index, wanted);
    } else if (lua_istable(L, index)) {
        value = list_constant(L, index, wanted, depth);
    } else if (lua_type(L, index) == LUA_TSTRING && ir_type_kind(wanted) == IR_TYPE_ARRAY) {
        sandbox_charge(L, lua_rawlen(L, index));
        value = ir_string_constant(ir_type_context(wanted), check_slice(L, index), false);
    } else {
        value = check_value(L, index, ON_ANY);
    }
    if (ir_is_constant(value) && ir_types_differ_in_pointee(ir_type_of(value), wanted))
        value = ir_constant_bitcast(value, wanted);
    Arena *arena = &script_of(L)->scratch;
    if (ir_type_of(value) != wanted)
        fail(L, "expected a value of type %s, not %s", ir_type_text(wanted, arena),
             ir_type_text(ir_type_of(value), arena));
    return value;
}

IrValue check_operand(lua_State *L, int index, IrType wanted) {
    return operand_at(L, lua_absindex(L, index), wanted, 0);
}

static int aggregate(lua_State *L) {
    scratch(L);
    IrType type = check_type(L, 1);
    push_value(L, ir_kept_alive(list_constant(L, 2, type, 0)));
    return 1;
}

static int array(lua_State *L) {
    scratch(L);
    IrType element = check_type(L, 1), type = ir_array_type(element, check_list_length(L, 2));
    if (!type)
        fail(L, "an array cannot hold %s", ir_type_text(element, scratch(L)));
    push_value(L, ir_kept_alive(list_constant(L, 2, type, 0)));
    return 1;
}

static int expand_constants(lua_State *L) {
    Editor *editor = check_editable(L);
    IrValue holder = check_value(L, 1, ON_INSTRUCTION | ON_FUNCTION);
    IrValue only = lua_isnoneornil(L, 2) ? NULL : check_value(L, 2, ON_GLOBAL);
    size_t size = 0;
    if (!ir_opcode(holder))
        IR_EACH_BLOCK (block, holder)
            IR_EACH_INSTRUCTION (instruction, block)
                size++;
    size_t count = edit_expand_constants(editor, holder, only);
    script_of(L)->instructions_made += count;
    sandbox_charge(L, 5 * size + 200 * count);
    lua_pushinteger(L, (lua_Integer)count);
    return 1;
}

// From a list of types, and after it whether they are packed.
static StructBody check_body(lua_State *L, int index) {
    StructBody body = {NULL, check_list_length(L, index), lua_toboolean(L, index + 1)};
    sandbox_charge(L, 20 * body.count);
    body.members = lua_newuserdatauv(L, (body.count + 1) * sizeof(IrType), 0);
    for (size_t i = 0; i < body.count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        body.members[i] = check_type(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    return body;
}

static int add_struct(lua_State *L) {
    check_module_self(L);
    Editor *editor = check_editable(L);
    const char *name = check_name(L, 2);
    IrType type;
    sandbox_charge(L, 400);
    fail_on(L, edit_add_struct(editor, name,
                               lua_isnoneornil(L, 3) ? (StructBody){0} : check_body(L, 3), &type));
    push_type(L, type);
    return 1;
}

static int get_struct(lua_State *L) {
    IrContext context = ir_module_context(check_module_self(L)->module);
    push_type(L, ir_named_struct(context, check_name(L, 2)));
    return 1;
}

static int set_body(lua_State *L) {
    Editor *editor = check_editable(L);
    IrType type = check_type(L, 1);
    fail_on(L, edit_set_struct_body(editor, type, check_body(L, 2)));
    return 0;
}

void open_constants(lua_State *L) {
    add_members(L, REGISTRY_VALUE_METATABLE, NULL,
                (luaL_Reg[]){{"expand_constants", expand_constants}, {NULL, NULL}});
    add_members(L, REGISTRY_TYPE_METATABLE, NULL,
                (luaL_Reg[]){{"set_body", set_body}, {NULL, NULL}});
    add_members(L, REGISTRY_MODULE_METATABLE, NULL,
                (luaL_Reg[]){{"add_struct", add_struct}, {"get_struct", get_struct}, {NULL, NULL}});
    lua_getglobal(L, "llrw");
    luaL_setfuncs(L, (luaL_Reg[]){{"aggregate", aggregate}, {"array", array}, {NULL, NULL}}, 0);
    lua_pop(L, 1);
}
