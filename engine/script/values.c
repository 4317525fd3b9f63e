// The fields of values, and the methods that change nothing.
#include "edit/values.h"
#include "edit/globals.h"
#include "edit/instructions.h"
#include "ir/demangle.h"
#include "ir/expression.h"
#include "ir/global.h"
#include "ir/metadata.h"
#include "script/state.h"

enum {
    KIND,
    TYPE,
    NAME,
    OPCODE,
    BLOCK,
    FUNC,
    NEXT,
    PREVIOUS,
    CALLEE,
    CALLED,
    POINTER,
    VALUE_TYPE,
    IS_CONSTANT,
    IS_DECLARATION,
    IS_TERMINATOR,
    IS_DEAD,
    READS,
    WRITES,
    SIDE_EFFECTS,
    HAS_USES,
    ONE_USE,
    IS_UNDEF,
    IS_POISON,
    IS_ZERO,
    ENTRY,
    FIRST,
    TERMINATOR,
    INDEX,
    BASE_NAME,
    TEXT,
    SIGNED,
    UNSIGNED,
    PREDICATE,
    ORDERING,
    ALIGNMENT,
    CONVENTION,
    LINKAGE,
    SECTION,
    INITIALIZER,
    READ_ONLY,
    OPERANDS,
    SUCCESSORS,
    PARAMS,
    ELEMENTS,
};

static IrValue related_value(IrValue value, int code) {
    switch (code) {
    case BLOCK: return ir_block_of(value);
    case FUNC: return ir_function_of(value);
    case NEXT:
        return !ir_opcode(value)    ? ir_next_block(value)
               : ir_block_of(value) ? ir_next_instruction(value)
                                    : NULL;
    case PREVIOUS: return ir_block_of(value) ? ir_previous_instruction(value) : NULL;
    case CALLEE: return ir_callee(value);
    case CALLED: return ir_called_value(value);
    case POINTER:
        return ir_constant_opcode(value) == IR_GEP ? ir_input(value, 0) : ir_pointer_operand(value);
    case ENTRY: return ir_first_block(value);
    case FIRST: return ir_first_instruction(value);
    case TERMINATOR: return ir_terminator(value);
    default: return ir_initializer(value);
    }
}

static void get_value(lua_State *L, void *value, int code) {
    push_value(L, ir_kept_alive(related_value(value, code)));
}

static bool has_property(IrValue value, int code) {
    switch (code) {
    case IS_CONSTANT: return ir_is_constant(value);
    case IS_DECLARATION: return ir_is_declaration(value);
    case IS_TERMINATOR: return ir_is_terminator(value);
    case IS_DEAD: return ir_is_trivially_dead(value);
    case READS: return ir_may_read_memory(value);
    case WRITES: return ir_may_write_memory(value);
    case SIDE_EFFECTS: return ir_has_side_effects(value);
    case HAS_USES: return ir_is_global(value) ? ir_is_used(value) : ir_has_uses(value);
    case ONE_USE: return ir_has_one_use(value);
    case IS_UNDEF: return ir_is_undef(value);
    case IS_POISON: return ir_is_poison(value);
    case IS_ZERO: return ir_is_zero(value);
    default: return ir_is_read_only(value);
    }
}

static void get_boolean(lua_State *L, void *value, int code) {
    lua_pushboolean(L, has_property(value, code));
}

// Of any other constant, nothing.
static IrBlueprint read_expression(lua_State *L, IrValue constant) {
    IrBlueprint blueprint = {.qualifier = IR_NO_QUALIFIER};
    sandbox_charge(L, 20);
    ir_read_expression(constant, scratch(L), &blueprint);
    return blueprint;
}

static void get_demangled(lua_State *L, void *global, int code) {
    (void)code;
    sandbox_charge(L, DEMANGLING_COST);
    const char *source = ir_demangled(ir_name(global), scratch(L));
    push_slice(L, source ? slice_of(source) : ir_name(global));
}

static void get_string(lua_State *L, void *value, int code) {
    IrOpcode opcode = ir_opcode(value) ? ir_opcode(value) : ir_constant_opcode(value);
    Slice text;
    switch (code) {
    case KIND: lua_pushstring(L, ir_value_kind_name(ir_value_kind(value))); break;
    case NAME: push_slice(L, ir_name(value)); break;
    case BASE_NAME: push_slice(L, ir_overload_base_name(value)); break;
    case OPCODE: lua_pushstring(L, opcode ? ir_opcode_name(opcode) : NULL); break;
    case PREDICATE:
        lua_pushstring(L, ir_qualifier_name(opcode, ir_opcode(value)
                                                        ? ir_qualifier(value)
                                                        : read_expression(L, value).qualifier));
        break;
    case ORDERING: lua_pushstring(L, ir_ordering_name(ir_ordering(value))); break;
    case LINKAGE: lua_pushstring(L, ir_linkage(value)); break;
    case SECTION: lua_pushstring(L, ir_section(value)); break;
    case CONVENTION:
        if (ir_convention(value) != IR_NO_CONVENTION)
            lua_pushstring(L, ir_convention_name(ir_convention(value), scratch(L)));
        break;
    default:
        if (ir_constant_string(value, &text))
            push_slice(L, text);
    }
}

static void get_type(lua_State *L, void *value, int code) {
    push_type(L, code == TYPE          ? ir_type_of(value)
                 : ir_is_global(value) ? ir_global_value_type(value)
                 : ir_opcode(value)    ? ir_subject_type(value)
                                       : read_expression(L, value).type);
}

static void get_number(lua_State *L, void *value, int code) {
    Bits bits;
    double real;
    if (code == INDEX)
        lua_pushinteger(L, (lua_Integer)ir_parameter_index(value) + 1);
    else if (code == ALIGNMENT && ir_alignment(value))
        lua_pushinteger(L, (lua_Integer)ir_alignment(value));
    else if (code != ALIGNMENT && ir_constant_bits(value, &bits))
        push_bits(L, bits, code == SIGNED);
    else if (code == SIGNED && ir_constant_double(value, &real))
        lua_pushnumber(L, real);
}

// A phi's operands are its values alone; `incoming` has the blocks too.
static IrValue list_item(IrValue value, int code, size_t index) {
    size_t stride = ir_opcode(value) == IR_PHI ? 2 : 1;
    switch (code) {
    case OPERANDS:
        if (!ir_opcode(value))
            return ir_constant_opcode(value) && index < ir_input_count(value)
                       ? ir_input(value, index)
                       : NULL;
        return index < ir_operand_count(value) / stride ? ir_operand(value, index * stride) : NULL;
    case SUCCESSORS:
        value = ir_opcode(value) ? value : ir_terminator(value);
        return index < ir_successor_count(value) ? ir_successor(value, index) : NULL;
    case PARAMS: return index < ir_parameter_count(value) ? ir_parameter(value, index) : NULL;
    default: return ir_constant_element(value, index);
    }
}

static void get_list(lua_State *L, void *value, int code) {
    lua_newtable(L);
    IrValue item;
    for (size_t i = 0; (item = list_item(value, code, i)); i++) {
        sandbox_charge(L, 5);
        push_value(L, ir_kept_alive(item));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void get_incoming(lua_State *L, void *phi, int code) {
    (void)code;
    if (ir_opcode(phi) != IR_PHI)
        return;
    lua_newtable(L);
    for (size_t i = 0; i < ir_operand_count(phi); i += 2) {
        lua_createtable(L, 0, 2);
        push_value(L, ir_kept_alive(ir_operand(phi, i)));
        lua_setfield(L, -2, "value");
        push_value(L, ir_operand(phi, i + 1));
        lua_setfield(L, -2, "block");
        lua_rawseti(L, -2, (lua_Integer)i / 2 + 1);
    }
}

static void get_flags(lua_State *L, void *value, int code) {
    (void)code;
    if (!ir_opcode(value) && !ir_constant_opcode(value))
        return;
    IrFlags flags = ir_opcode(value) ? ir_flags(value) : read_expression(L, value).flags;
    lua_newtable(L);
    for (; flags; flags &= flags - 1) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, ir_flag_name(flags));
    }
}

static void get_location(lua_State *L, void *value, int code) {
    (void)code;
    IrLocation location;
    if (!ir_location(value, &location))
        return;
    lua_createtable(L, 0, 3);
    push_slice(L, location.file);
    lua_setfield(L, -2, "file");
    lua_pushinteger(L, location.line);
    lua_setfield(L, -2, "line");
    lua_pushinteger(L, location.column);
    lua_setfield(L, -2, "column");
}

static unsigned location_number(lua_State *L, const char *key, lua_Integer least,
                                lua_Integer most) {
    lua_getfield(L, 3, key);
    lua_Integer number = lua_isinteger(L, -1) ? lua_tointeger(L, -1) : lua_isnil(L, -1) ? 0 : -1;
    if (number < least || number > most)
        fail(L, "a location's %s is an integer from %lld to %lld", key, (long long)least,
             (long long)most);
    return (unsigned)number;
}

static void set_location(lua_State *L, IrValue value, int code) {
    (void)code;
    if (!ir_opcode(value))
        fail(L, "only an instruction's location can be assigned");
    IrLocation location = {0};
    if (lua_istable(L, 3)) {
        location.line = location_number(L, "line", 1, UINT32_MAX);
        location.column = location_number(L, "column", 0, UINT16_MAX);
        if (lua_getfield(L, 3, "file") != LUA_TNIL)
            location.file = check_slice(L, -1);
    }
    value = check_value(L, 1, ON_INSTRUCTION); // again, since the table may have run a metamethod
    fail_on(L, lua_istable(L, 3) || lua_isnil(L, 3)
                   ? edit_set_location(check_module(L), value, location)
                   : edit_copy_location(check_module(L), value, check_value(L, 3, ON_INSTRUCTION)));
}

void collect_users(IrValue value, bool through_casts, IrValues *instructions) {
    IR_EACH_USE (use, value) {
        IrValue user = ir_user(use);
        IrOpcode expression = ir_constant_opcode(user);
        if (ir_opcode(user) && ir_block_of(user))
            vec_push(instructions, user);
        else if (expression && (!through_casts || ir_opcode_shape(expression) == IR_SHAPE_CAST))
            collect_users(user, through_casts, instructions);
    }
}

void push_and_free(lua_State *L, IrValues *values) {
    size_t count = values->count;
    const IrValue *copy = arena_copy(scratch(L), values->items, count * sizeof(IrValue));
    vec_free(values);
    sandbox_charge(L, 20 * count);
    push_values(L, copy, count);
}

static void get_users(lua_State *L, void *value, int predecessors) {
    IrValues users = {0};
    collect_users(value, false, &users);
    size_t kept = 0;
    for (size_t i = 0; i < users.count; i++)
        if (!predecessors || ir_is_terminator(users.items[i]))
            users.items[kept++] = predecessors ? ir_block_of(users.items[i]) : users.items[i];
    users.count = kept;
    analyses_sort(&check_module(L)->analyses, &users);
    push_and_free(L, &users);
}

// The new value is at index 3.
static const char *assign(lua_State *L, Editor *editor, IrValue value, int code) {
    switch (code) {
    case NAME: return edit_rename(editor, value, check_name(L, 3));
    case PREDICATE:
        return ir_opcode(value) ? edit_set_predicate(editor, value, check_name(L, 3))
                                : "a constant cannot be changed; make another with llrw.constant";
    case CONVENTION: return edit_set_convention(editor, value, check_name(L, 3));
    case LINKAGE: return edit_set_linkage(editor, value, check_name(L, 3));
    case ALIGNMENT: return edit_set_alignment(editor, value, (uint64_t)lua_tointeger(L, 3));
    case INITIALIZER:
        return edit_set_initializer(
            editor, value,
            lua_isnil(L, 3) ? NULL : check_operand(L, 3, ir_global_value_type(value)));
    case SECTION:
        edit_set_section(editor, value, lua_isnil(L, 3) ? "" : check_name(L, 3));
        return NULL;
    default: edit_set_read_only(editor, value, lua_toboolean(L, 3)); return NULL;
    }
}

static void set_field(lua_State *L, IrValue value, int code) {
    fail_on(L, assign(L, check_module(L), value, code));
    if (code == LINKAGE && edit_check_linkage(check_module(L), value))
        vec_push(&script_of(L)->early_linkages, ((EarlyLinkage){value, current_line(L)}));
    if (code == NAME && ir_is_global(value))
        matcher_forget_names(&script_of(L)->matcher);
}

enum { ON_LOCAL = ON_INSTRUCTION | ON_BLOCK | ON_ARGUMENT, ON_PLAIN_CONSTANT = KIND_BIT(CONSTANT) };

static const Field fields[] = {
    {"erased", ON_ANY, NULL, NULL, 0},
    {"kind", ON_ANY, get_string, NULL, KIND},
    {"type", ON_ANY, get_type, NULL, TYPE},
    {"name", ON_ANY, get_string, set_field, NAME},
    {"users", ON_ANY, get_users, NULL, false},
    {"has_uses", ON_ANY, get_boolean, NULL, HAS_USES},
    {"has_one_use", ON_ANY, get_boolean, NULL, ONE_USE},
    {"is_constant", ON_ANY, get_boolean, NULL, IS_CONSTANT},
    {"func", ON_LOCAL, get_value, NULL, FUNC},
    {"opcode", ON_INSTRUCTION | ON_PLAIN_CONSTANT, get_string, NULL, OPCODE},
    {"operands", ON_INSTRUCTION | ON_PLAIN_CONSTANT, get_list, NULL, OPERANDS},
    {"block", ON_INSTRUCTION, get_value, NULL, BLOCK},
    {"next", ON_INSTRUCTION | ON_BLOCK, get_value, NULL, NEXT},
    {"previous", ON_INSTRUCTION, get_value, NULL, PREVIOUS},
    {"callee", ON_INSTRUCTION, get_value, NULL, CALLEE},
    {"called", ON_INSTRUCTION, get_value, NULL, CALLED},
    {"pointer", ON_INSTRUCTION | ON_PLAIN_CONSTANT, get_value, NULL, POINTER},
    {"value_type", ON_INSTRUCTION | ON_PLAIN_CONSTANT | ON_GLOBAL, get_type, NULL, VALUE_TYPE},
    {"flags", ON_INSTRUCTION | ON_PLAIN_CONSTANT, get_flags, NULL, 0},
    {"predicate", ON_INSTRUCTION | ON_PLAIN_CONSTANT, get_string, set_field, PREDICATE},
    {"ordering", ON_INSTRUCTION, get_string, NULL, ORDERING},
    {"alignment", ON_INSTRUCTION | ON_FUNCTION | ON_VARIABLE, get_number, set_field, ALIGNMENT},
    {"convention", ON_INSTRUCTION | ON_FUNCTION, get_string, set_field, CONVENTION},
    {"location", ON_INSTRUCTION | ON_FUNCTION, get_location, set_location, 0},
    {"incoming", ON_INSTRUCTION, get_incoming, NULL, 0},
    {"successors", ON_INSTRUCTION | ON_BLOCK, get_list, NULL, SUCCESSORS},
    {"is_terminator", ON_INSTRUCTION, get_boolean, NULL, IS_TERMINATOR},
    {"is_dead", ON_INSTRUCTION, get_boolean, NULL, IS_DEAD},
    {"reads_memory", ON_INSTRUCTION, get_boolean, NULL, READS},
    {"writes_memory", ON_INSTRUCTION, get_boolean, NULL, WRITES},
    {"has_side_effects", ON_INSTRUCTION, get_boolean, NULL, SIDE_EFFECTS},
    {"first", ON_BLOCK, get_value, NULL, FIRST},
    {"terminator", ON_BLOCK, get_value, NULL, TERMINATOR},
    {"predecessors", ON_BLOCK, get_users, NULL, true},
    {"index", ON_ARGUMENT, get_number, NULL, INDEX},
    {"params", ON_FUNCTION, get_list, NULL, PARAMS},
    {"entry", ON_FUNCTION, get_value, NULL, ENTRY},
    {"base_name", ON_GLOBAL, get_string, NULL, BASE_NAME},
    {"demangled", ON_GLOBAL, get_demangled, NULL, 0},
    {"is_declaration", ON_GLOBAL, get_boolean, NULL, IS_DECLARATION},
    {"linkage", ON_GLOBAL, get_string, set_field, LINKAGE},
    {"section", ON_FUNCTION | ON_VARIABLE, get_string, set_field, SECTION},
    {"initializer", ON_VARIABLE, get_value, set_field, INITIALIZER},
    {"read_only", ON_VARIABLE, get_boolean, set_field, READ_ONLY},
    {"number", ON_PLAIN_CONSTANT, get_number, NULL, SIGNED},
    {"unsigned", ON_PLAIN_CONSTANT, get_number, NULL, UNSIGNED},
    {"text", ON_CONSTANT | ON_INSTRUCTION, get_string, NULL, TEXT},
    {"elements", ON_PLAIN_CONSTANT, get_list, NULL, ELEMENTS},
    {"is_zero", ON_PLAIN_CONSTANT, get_boolean, NULL, IS_ZERO},
    {"is_undef", ON_PLAIN_CONSTANT, get_boolean, NULL, IS_UNDEF},
    {"is_poison", ON_PLAIN_CONSTANT, get_boolean, NULL, IS_POISON},
    {NULL, 0, NULL, NULL, 0},
};

static int operand(lua_State *L) {
    IrValue user = check_value(L, 1, ON_INSTRUCTION | ON_PLAIN_CONSTANT);
    push_value(L, ir_kept_alive(list_item(user, OPERANDS, (size_t)luaL_checkinteger(L, 2) - 1)));
    return 1;
}

static int blocks(lua_State *L) {
    IrValue function = check_value(L, 1, ON_FUNCTION);
    IrValues all = {0};
    IR_EACH_BLOCK (block, function)
        vec_push(&all, block);
    return push_iterator(L, &all);
}

static IrOpcodeSet check_opcodes(lua_State *L, int first) {
    IrOpcodeSet opcodes = {0};
    for (int i = first; i <= lua_gettop(L); i++)
        if (!ir_opcode_set_add(&opcodes, check_name(L, i)))
            fail(L, "'%s' is no opcode", lua_tostring(L, i));
    return opcodes;
}

static int instructions(lua_State *L) {
    IrValue holder = check_value(L, 1, ON_FUNCTION | ON_BLOCK);
    IrOpcodeSet opcodes = check_opcodes(L, 2);
    bool is_function = ir_value_kind(holder) == IR_VALUE_FUNCTION, takes_all = lua_gettop(L) == 1;
    IrValues all = {0};
    for (IrValue block = is_function ? ir_first_block(holder) : holder; block;
         block = is_function ? ir_next_block(block) : NULL)
        IR_EACH_INSTRUCTION (instruction, block)
            if (takes_all || opcodes.has[ir_opcode(instruction)])
                vec_push(&all, instruction);
    return push_iterator(L, &all);
}

static int through(lua_State *L) {
    IrValue value = check_value(L, 1, ON_ANY);
    IrOpcodeSet opcodes = check_opcodes(L, 2);
    push_value(L, analyses_chain_start(&check_module(L)->analyses, value, &opcodes));
    return 1;
}

void open_values(lua_State *L) {
    static const luaL_Reg methods[] = {{"operand", operand},
                                       {"blocks", blocks},
                                       {"instructions", instructions},
                                       {"through", through},
                                       {NULL, NULL}};
    add_members(L, REGISTRY_VALUE_METATABLE, fields, methods);
}
