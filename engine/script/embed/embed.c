// Compiles scripts during the build, so that no run has to.
//
//   embed OUT.c SYMBOL FOLDER FILE...             an array of CompiledScript, as compiled.h says
//   embed OUT.c SYMBOL FOLDER --stripped FILE...  the same without their text or line numbers
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static int write_bytes(lua_State *L, const void *bytes, size_t size, void *out) {
    (void)L;
    for (size_t i = 0; i < size; i++)
        fprintf(out, "\\%03o%s", ((const unsigned char *)bytes)[i], i % 32 == 31 ? "\"\n\"" : "");
    return 0;
}

static bool push_file(lua_State *L, const char *path) {
    FILE *file = fopen(path, "rb");
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (int byte; file && (byte = getc(file)) != EOF;)
        luaL_addchar(&text, (char)byte);
    luaL_pushresult(&text);
    return file && fclose(file) == 0;
}

static bool write_script(lua_State *L, const char *folder, const char *name, bool strips,
                         FILE *out) {
    const char *chunk_name = lua_pushfstring(L, "@llrw:%s", name);
    if (!push_file(L, lua_pushfstring(L, "%s/%s", folder, name))) {
        perror(name);
        return false;
    }
    size_t length;
    const char *text = lua_tolstring(L, -1, &length);
    if (luaL_loadbuffer(L, text, length, chunk_name) != LUA_OK) {
        fprintf(stderr, "embed: %s\n", lua_tostring(L, -1));
        return false;
    }
    fprintf(out, "{\"%s\", \"%s\", LITERAL(\"", name, chunk_name);
    write_bytes(L, text, strips ? 0 : length, out);
    fputs("\"), LITERAL(\"", out);
    lua_dump(L, write_bytes, out, strips);
    fputs("\")},\n", out);
    lua_settop(L, 0);
    return true;
}

int main(int count, char **arguments) {
    FILE *out = count > 4 ? fopen(arguments[1], "w") : NULL;
    if (!out) {
        fputs("embed: cannot write\n", stderr);
        return 1;
    }
    fprintf(out,
            "#include \"script/compiled.h\"\n#define LITERAL(text) {text, sizeof text - 1}\n"
            "const CompiledScript %s[] = {\n",
            arguments[2]);
    lua_State *L = luaL_newstate();
    bool strips = strcmp(arguments[4], "--stripped") == 0, ok = true;
    for (int i = 4 + strips; ok && i < count; i++)
        ok = write_script(L, arguments[3], arguments[i], strips, out);
    fputs("{0}};\n", out);
    lua_close(L);
    return fclose(out) != 0 || !ok;
}
