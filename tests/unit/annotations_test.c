// lua/meta/ describes exactly what scripts are given. Both sides are turned into lists of
// entries such as "Value.name field, assignable", which must be the same.
#include "script/state.h"
#include "support/file.h"
#include "unit.h"

#include <glob.h>
#include <stdio.h>

static Arena arena;

static void add(Strings *entries, const char *class, const char *member, const char *kind) {
    arena_push(&arena, entries, arena_printf(&arena, "%s.%s %s", class, member, kind));
}

// The builder's binary operators and casts share one annotation each.
static const char *builder_kind(const char *method) {
    Slice name = slice_of(method);
    name.length -= method[name.length - 1] == '_'; // and_
    IrShape shape = ir_opcode_shape(ir_opcode_named(arena_strndup(&arena, method, name.length)));
    return shape == IR_SHAPE_BINARY ? "llrw.BuildBinary"
           : shape == IR_SHAPE_CAST ? "llrw.BuildCast"
                                    : "function";
}

// Of the table on top of the stack, which is popped.
static void add_bound(lua_State *L, const char *class, Strings *entries) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const char *name = lua_tostring(L, -2);
        const Field *field = lua_islightuserdata(L, -1) ? lua_touserdata(L, -1) : NULL;
        if (string_is(name, "__index"))
            continue;
        add(entries, class, name,
            string_is(class, "Builder") ? builder_kind(name)
            : lua_isfunction(L, -1)     ? "function"
            : field && field->set       ? "field, assignable"
                                        : "field");
    }
    lua_pop(L, 1);
}

static Strings bound_members(void) {
    static const struct {
        const char *class;
        int metatable;
    } handles[] = {{"Value", REGISTRY_VALUE_METATABLE},
                   {"Type", REGISTRY_TYPE_METATABLE},
                   {"Node", REGISTRY_NODE_METATABLE},
                   {"Module", REGISTRY_MODULE_METATABLE}};
    // llrw.platform and llrw.host are nil without a platform and a position.
    FILE *platform = fopen("empty.lua", "w");
    assert_non_null(platform);
    fputs("return {}\n", platform);
    fclose(platform);
    ScriptSettings settings = {
        .platform = "./empty.lua", .position = "start", .memory_mib = 64, .instructions = 1 << 20};
    Program program = {.search = &(SearchPath){0}, .diagnostics = &(Diagnostics){0}};
    Script *script = script_new(&program, &settings, &arena, NULL);
    assert_non_null(script);

    lua_State *L = script->L;
    Strings entries = {0};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, handles[i].metatable);
        lua_getfield(L, -1, "members");
        add_bound(L, handles[i].class, &entries);
        lua_pop(L, 1);
    }
    assert_int_equal(luaL_dostring(L, "return llrw, getmetatable(llrw.builder())"), LUA_OK);
    add_bound(L, "Builder", &entries);
    add_bound(L, "llrw", &entries);
    script_free(script);
    return entries;
}

static void add_annotated(const char *path, Strings *entries) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char line[512], class[64] = "", owner[64], name[64], type[64];
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "---@class llrw.%63s", class) == 1 ||
            sscanf(line, "---@class %63s", class) == 1)
            continue;
        if (sscanf(line, "function %63[A-Za-z]%*[.:]%63[a-z_0-9]", owner, name) == 2)
            add(entries, owner, name, "function");
        // The other classes describe plain tables.
        if (!word_in(class, "Value Type Node Module Builder llrw"))
            continue;
        if (sscanf(line, "---@field [\"%63[a-z]\"] %63s", name, type) == 2 ||
            sscanf(line, "---@field %63[a-z_0-9]%*[? ]%63s", name, type) == 2)
            add(entries, class, name,
                string_is(class, "Builder")    ? type
                : strstr(line, "# assignable") ? "field, assignable"
                                               : "field");
    }
    fclose(file);
}

static Strings annotated_members(void) {
    glob_t files;
    const char *pattern = arena_printf(&arena, "%s/lua/meta/*.lua", getenv("SOURCE_DIR"));
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    Strings entries = {0};
    for (size_t i = 0; i < files.gl_pathc; i++)
        add_annotated(files.gl_pathv[i], &entries);
    globfree(&files);
    return entries;
}

static size_t report_missing(const Strings *entries, const Strings *from, const char *complaint) {
    size_t missing = 0;
    for (size_t i = 0; i < entries->count; i++) {
        if (!strings_contain(from, entries->items[i])) {
            print_error("%s: %s\n", complaint, entries->items[i]);
            missing++;
        }
    }
    return missing;
}

TEST(annotations_match_the_bindings) {
    Strings bound = bound_members(), annotated = annotated_members();
    assert_true(strings_contain(&bound, "Value.name field, assignable"));
    size_t differences = report_missing(&bound, &annotated, "not in lua/meta/") +
                         report_missing(&annotated, &bound, "only in lua/meta/");
    arena_free(&arena);
    assert_int_equal(differences, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(annotations_match_the_bindings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
