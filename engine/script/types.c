// The fields of types.
#include "script/state.h"

enum {
    KIND,
    NAME,
    WIDTH,
    LENGTH,
    MIN_LENGTH,
    ADDRESS_SPACE,
    SIZE,
    STORE_SIZE,
    ALIGNMENT,
    ELEMENT,
    SCALAR,
    RESULT,
    MEMBERS,
    VARIADIC,
    PACKED,
    OPAQUE,
    SCALABLE
};

static void get_members(lua_State *L, IrType type) {
    lua_newtable(L);
    for (uint64_t i = 0; i < ir_type_length(type); i++) {
        push_type(L, ir_type_member(type, i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void get(lua_State *L, void *type, int code) {
    IrTypeKind kind = ir_type_kind(type);
    IrLayout layout;
    switch (code) {
    case KIND: lua_pushstring(L, ir_type_kind_name(kind)); return;
    case NAME: lua_pushstring(L, ir_type_name(type)); return;
    case ELEMENT: push_type(L, ir_type_element(type)); return;
    case SCALAR: push_type(L, ir_type_scalar(type)); return;
    case RESULT: push_type(L, kind == IR_TYPE_FUNCTION ? ir_type_result(type) : NULL); return;
    case VARIADIC: lua_pushboolean(L, ir_type_is_variadic(type)); return;
    case PACKED: lua_pushboolean(L, ir_type_is_packed(type)); return;
    case OPAQUE: lua_pushboolean(L, ir_type_is_opaque(type)); return;
    case SCALABLE: lua_pushboolean(L, ir_type_is_scalable(type)); return;
    default: break;
    }
    if (code == WIDTH && ir_type_width(type))
        lua_pushinteger(L, ir_type_width(type));
    else if ((code == MIN_LENGTH || (code == LENGTH && !ir_type_is_scalable(type))) &&
             kind >= IR_TYPE_VECTOR && kind <= IR_TYPE_FUNCTION)
        lua_pushinteger(L, (lua_Integer)ir_type_length(type));
    else if (code == ADDRESS_SPACE && ir_scalar_kind(type) == IR_TYPE_POINTER)
        lua_pushinteger(L, ir_type_address_space(type));
    else if (code == MEMBERS && (kind == IR_TYPE_STRUCT || kind == IR_TYPE_FUNCTION))
        get_members(L, type);
    else if (code >= SIZE && code <= ALIGNMENT &&
             ir_type_layout(check_module(L)->module, type, &layout))
        lua_pushinteger(L, (lua_Integer)(code == SIZE         ? layout.size
                                         : code == STORE_SIZE ? layout.store_size
                                                              : layout.alignment));
    else if (code >= SIZE && code <= ALIGNMENT && ir_type_is_scalable(type))
        script_of(L)->sizeless_type = type;
}

void open_types(lua_State *L) {
    static const Field fields[] = {
        {"kind", 0, get, NULL, KIND},
        {"name", 0, get, NULL, NAME},
        {"width", 0, get, NULL, WIDTH},
        {"length", 0, get, NULL, LENGTH},
        {"min_length", 0, get, NULL, MIN_LENGTH},
        {"addrspace", 0, get, NULL, ADDRESS_SPACE},
        {"size", 0, get, NULL, SIZE},
        {"store_size", 0, get, NULL, STORE_SIZE},
        {"alignment", 0, get, NULL, ALIGNMENT},
        {"element", 0, get, NULL, ELEMENT},
        {"scalar", 0, get, NULL, SCALAR},
        {"result", 0, get, NULL, RESULT},
        {"members", 0, get, NULL, MEMBERS},
        {"is_variadic", 0, get, NULL, VARIADIC},
        {"is_packed", 0, get, NULL, PACKED},
        {"is_opaque", 0, get, NULL, OPAQUE},
        {"is_scalable", 0, get, NULL, SCALABLE},
        {NULL, 0, NULL, NULL, 0},
    };
    add_members(L, REGISTRY_TYPE_METATABLE, fields, NULL);
}
