// Metadata as nested tables. A table is filled when it is first touched, so reading a corner of a
// large tree is cheap, cycles are no trouble, and no two places share a table: editing one changes
// nothing else. A table that comes back unchanged is the node that it was read from.
#include "edit/annotations.h"
#include "script/state.h"
#include "support/limits.h"

static IrContext context_of(lua_State *L) {
    return ir_module_context(check_module(L)->module);
}

void push_metadata(lua_State *L, IrMetadata metadata) {
    IrValue constant;
    Bits bits;
    switch (ir_metadata_kind(metadata)) {
    case IR_METADATA_NULL: lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_NULL); return;
    case IR_METADATA_STRING: push_slice(L, ir_metadata_string(metadata)); return;
    case IR_METADATA_SPECIAL: push_node(L, metadata); return;
    case IR_METADATA_OTHER: push_value(L, ir_metadata_as_value(context_of(L), metadata)); return;
    case IR_METADATA_CONSTANT:
        constant = ir_metadata_constant(metadata);
        if (ir_type_is_integer(ir_type_of(constant), 32) && ir_constant_bits(constant, &bits))
            lua_pushinteger(L, bits_low_signed(bits));
        else if (ir_type_is_integer(ir_type_of(constant), 1) && ir_constant_bits(constant, &bits))
            lua_pushboolean(L, (int)bits.word);
        else
            push_value(L, constant);
        return;
    default: break;
    }
    lua_newtable(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_LAZY_METATABLE);
    lua_setmetatable(L, -2);
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_ORIGINS);
    lua_pushvalue(L, -2);
    lua_pushlightuserdata(L, metadata);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

static IrMetadata origin_of(lua_State *L, int table) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_ORIGINS);
    lua_pushvalue(L, table);
    lua_rawget(L, -2);
    IrMetadata origin = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return origin;
}

static bool is_lazy(lua_State *L, int index) {
    if (!lua_istable(L, index) || !lua_getmetatable(L, index))
        return false;
    lua_rawgeti(L, LUA_REGISTRYINDEX, REGISTRY_LAZY_METATABLE);
    bool lazy = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return lazy;
}

void fill_if_lazy(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 8, NULL);
    fill_if_lazy_list(L, index);
    if (!is_lazy(L, index))
        return;
    IrMetadata tuple = origin_of(L, index);
    for (size_t i = 0; i < ir_metadata_length(tuple); i++) {
        push_metadata(L, ir_metadata_item(tuple, i));
        lua_rawseti(L, index, (lua_Integer)i + 1);
    }
    lua_pushnil(L);
    lua_setmetatable(L, index);
    if (ir_metadata_is_distinct(tuple)) {
        lua_pushboolean(L, true);
        lua_setfield(L, index, "distinct");
    }
}

static int lazy_read(lua_State *L) {
    fill_if_lazy(L, 1);
    lua_rawget(L, 1);
    return 1;
}

static int lazy_write(lua_State *L) {
    fill_if_lazy(L, 1);
    lua_rawset(L, 1);
    return 0;
}

static int lazy_length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)ir_metadata_length(origin_of(L, 1)));
    return 1;
}

static IrMetadata convert(lua_State *L, int index, Arena *arena, int depth);

static IrMetadata convert_table(lua_State *L, int table, Arena *arena, int depth) {
    IrMetadata origin = origin_of(L, table);
    if (is_lazy(L, table))
        return origin;
    fill_if_lazy_list(L, table);
    if (depth > LIMIT_NESTING)
        fail(L, "this metadata nests deeper than the limit of %d; does a table hold itself?",
             LIMIT_NESTING);
    size_t count = lua_rawlen(L, table), keys = 0;
    for (lua_pushnil(L); lua_next(L, table); keys++)
        lua_pop(L, 1);
    lua_pushliteral(L, "distinct");
    bool says_distinct = lua_rawget(L, table) != LUA_TNIL, distinct = lua_toboolean(L, -1);
    lua_pop(L, 1);
    if (keys != count + says_distinct)
        fail(L, "a table for metadata must be a list, without holes or named keys\nhint: llrw.null "
                "stands for null");
    sandbox_charge(L, 20 + 5 * count);
    IrMetadata *items = ARENA_ARRAY(arena, IrMetadata, count);
    IrMetadata self = origin ? origin : (IrMetadata)items; // any address that is no other node
    bool unchanged = origin && count == ir_metadata_length(origin) &&
                     distinct == ir_metadata_is_distinct(origin);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, table, (lua_Integer)i + 1);
        bool is_self = lua_rawequal(L, -1, table);
        items[i] = is_self ? self : convert(L, -1, arena, depth + 1);
        distinct |= is_self;
        unchanged = unchanged && items[i] == ir_metadata_item(origin, i);
        lua_pop(L, 1);
    }
    if (unchanged)
        return origin;
    return distinct ? ir_distinct_tuple(context_of(L), items, count, self)
                    : ir_tuple(context_of(L), items, count);
}

static IrMetadata convert(lua_State *L, int index, Arena *arena, int depth) {
    IrContext context = context_of(L);
    index = lua_absindex(L, index);
    luaL_checkstack(L, 8, NULL);
    switch (lua_type(L, index)) {
    case LUA_TLIGHTUSERDATA: return NULL; // llrw.null
    case LUA_TTABLE: return convert_table(L, index, arena, depth);
    case LUA_TSTRING: return ir_string_metadata(context, check_slice(L, index));
    case LUA_TBOOLEAN:
        return ir_constant_metadata(
            ir_small_int(ir_integer_type(context, 1), lua_toboolean(L, index)));
    case LUA_TNUMBER:
        if (!lua_isinteger(L, index))
            return ir_constant_metadata(ir_float_constant(ir_primitive_type(context, IR_DOUBLE),
                                                          lua_tonumber(L, index), NULL));
        lua_Integer number = lua_tointeger(L, index);
        return ir_constant_metadata(ir_small_int(
            ir_integer_type(context, number >= INT32_MIN && number <= UINT32_MAX ? 32 : 64),
            number));
    default: break;
    }
    IrMetadata node = to_handle(L, index, REGISTRY_NODE_METATABLE);
    if (node)
        return node;
    IrValue constant = check_value(L, index, ON_CONSTANT);
    if (ir_type_kind(ir_type_of(constant)) == IR_TYPE_TOKEN) // LLVM would free it twice
        fail(L, "metadata cannot hold a token");
    return ir_constant_metadata(constant);
}

IrMetadata to_metadata(lua_State *L, int index, Arena *arena) {
    return convert(L, index, arena, 0);
}

static IrMetadata check_node(lua_State *L, int index, Arena *arena) {
    if (!lua_istable(L, index) && !to_handle(L, index, REGISTRY_NODE_METATABLE))
        fail(L, "expected a metadata node, which is a table such as {1} or {\"text\"}");
    return to_metadata(L, index, arena);
}

static bool is_module(lua_State *L) {
    return to_handle(L, 1, REGISTRY_MODULE_METATABLE) != NULL;
}

static IrValue check_holder(lua_State *L) {
    return check_value(L, 1, ON_INSTRUCTION | ON_FUNCTION | ON_VARIABLE);
}

// One result for each node of that kind, or nil.
static int push_attachments(lua_State *L) {
    IrValue holder = check_holder(L);
    IrAttachmentKind kind = ir_attachment_kind(context_of(L), check_slice(L, 2));
    size_t count;
    IrMetadata *nodes = ir_attachments_of_kind(holder, kind, scratch(L), &count);
    luaL_checkstack(L, (int)count + 8, NULL);
    lua_pushnil(L);
    for (size_t i = 0; i < count; i++)
        push_metadata(L, nodes[i]);
    return count ? (int)count : 1;
}

static int metadata(lua_State *L) {
    if (!is_module(L))
        return push_attachments(L);
    push_named_metadata(L, check_name(L, 2));
    return 1;
}

static void set_named(lua_State *L, Editor *editor, const char *name) {
    if (extend_named_metadata(L, name, 3))
        return;
    Arena *arena = scratch(L);
    IrMetadata *nodes = NULL;
    size_t count = 0;
    if (!lua_isnoneornil(L, 3)) {
        count = check_list_length(L, 3);
        nodes = ARENA_ARRAY(arena, IrMetadata, count);
    }
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (lua_Integer)i + 1);
        nodes[i] = check_node(L, -1, arena);
        lua_pop(L, 1);
    }
    fail_on(L, edit_set_named_metadata(editor, name, nodes, count));
}

// The nodes are the arguments from 3 on.
static void set_attachments(lua_State *L, Editor *editor, IrAttachmentKind kind) {
    IrValue holder = check_holder(L);
    Arena *arena = scratch(L);
    while (lua_gettop(L) > 2 && lua_isnil(L, -1))
        lua_pop(L, 1);
    size_t count = (size_t)lua_gettop(L) - 2, old_count;
    IrMetadata *nodes = ARENA_ARRAY(arena, IrMetadata, count);
    for (size_t i = 0; i < count; i++)
        nodes[i] = check_node(L, (int)i + 3, arena);
    // A script that reads one of several nodes and writes it back does not mean to drop the rest.
    IrMetadata *old = ir_attachments_of_kind(holder, kind, arena, &old_count);
    IrMetadata origin = count != 1 ? NULL : lua_istable(L, 3) ? origin_of(L, 3) : nodes[0];
    for (size_t i = 0; origin && i < old_count; i++) {
        if (old[i] == origin) {
            old[i] = nodes[0];
            nodes = old;
            count = old_count;
            break;
        }
    }
    fail_on(L, edit_set_attachments(editor, holder, kind, nodes, count));
}

static int set_metadata(lua_State *L) {
    Editor *editor = check_editable(L);
    const char *name = check_name(L, 2);
    if (!*name)
        fail(L, "metadata needs a name");
    if (is_module(L)) {
        set_named(L, editor, name);
        return 0;
    }
    set_attachments(L, editor, ir_attachment_kind(context_of(L), slice_of(name)));
    return 0;
}

static int metadata_names(lua_State *L) {
    size_t count;
    const char **names =
        is_module(L) ? ir_named_metadata_names(check_module(L)->module, scratch(L), &count) : NULL;
    IrAttachment *attachments = names ? NULL : ir_attachments(check_holder(L), scratch(L), &count);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        if (!names && i && attachments[i].kind == attachments[i - 1].kind)
            continue;
        push_slice(L, names ? slice_of(names[i])
                            : ir_attachment_name(context_of(L), attachments[i].kind));
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    return 1;
}

static bool is_labelled(IrMetadata node, IrMetadata label) {
    return ir_metadata_kind(node) == IR_METADATA_TUPLE && ir_metadata_length(node) &&
           ir_metadata_item(node, 0) == label;
}

// Depth first, without recursion. Most nodes are leaves, and need not be remembered.
static IrMetadata find_below(IrMetadata start, IrMetadata label, uint64_t *visited) {
    VEC(IrMetadata) pending = {0};
    PointerMap seen = {0};
    IrMetadata found = NULL;
    vec_push(&pending, start);
    for (; pending.count && !found; ++*visited) {
        IrMetadata node = vec_pop(&pending);
        size_t before = pending.count;
        found = is_labelled(node, label) ? node : NULL;
        for (size_t i = ir_metadata_kind(node) == IR_METADATA_TUPLE ? ir_metadata_length(node) : 0;
             i-- > 0;) {
            if (ir_metadata_kind(ir_metadata_item(node, i)) != IR_METADATA_TUPLE)
                continue;
            if (pending.count == before && !map_add(&seen, node))
                break;
            vec_push(&pending, ir_metadata_item(node, i));
        }
    }
    vec_free(&pending);
    map_free(&seen);
    return found;
}

static IrMetadata find_child(IrMetadata node, IrMetadata label, uint64_t *visited) {
    size_t length = ir_metadata_kind(node) == IR_METADATA_TUPLE ? ir_metadata_length(node) : 0;
    for (; *visited < length; ++*visited)
        if (is_labelled(ir_metadata_item(node, *visited), label))
            return ir_metadata_item(node, *visited);
    return NULL;
}

static int find_metadata(lua_State *L) {
    uint64_t visited = 0;
    IrMetadata label = ir_string_metadata(context_of(L), check_slice(L, 2));
    IrMetadata found = (lua_toboolean(L, 3) ? find_child : find_below)(check_node(L, 1, scratch(L)),
                                                                       label, &visited);
    sandbox_charge(L, 5 * visited);
    lua_pushnil(L);
    if (found)
        push_metadata(L, found);
    return 1;
}

void open_metadata(lua_State *L) {
    static const luaL_Reg methods[] = {{"metadata", metadata},
                                       {"set_metadata", set_metadata},
                                       {"metadata_names", metadata_names},
                                       {NULL, NULL}};
    add_members(L, REGISTRY_VALUE_METATABLE, NULL, methods);
    add_members(L, REGISTRY_MODULE_METATABLE, NULL, methods);
    lua_newtable(L);
    luaL_setfuncs(L,
                  (luaL_Reg[]){{"__index", lazy_read},
                               {"__newindex", lazy_write},
                               {"__len", lazy_length},
                               {"__metatable", NULL},
                               {NULL, NULL}},
                  0);
    lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_LAZY_METATABLE);
    lua_getglobal(L, "llrw");
    lua_pushlightuserdata(L, NULL);
    lua_pushvalue(L, -1);
    lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_NULL);
    lua_setfield(L, -2, "null");
    lua_pushcfunction(L, find_metadata);
    lua_setfield(L, -2, "find_metadata");
    lua_pop(L, 1);
}
