// embed FILE.lua SYMBOL OUT.c: compiles a script during the build, so that no run has to.
#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>

static int write_bytes(lua_State *L, const void *bytes, size_t size, void *out) {
    (void)L;
    for (size_t i = 0; i < size; i++)
        fprintf(out, "%d,%s", ((const unsigned char *)bytes)[i], i % 32 ? "" : "\n");
    return 0;
}

int main(int count, char **arguments) {
    lua_State *L = luaL_newstate();
    FILE *out =
        count == 4 && luaL_loadfile(L, arguments[1]) == LUA_OK ? fopen(arguments[3], "w") : NULL;
    if (out) {
        const char *symbol = arguments[2];
        fprintf(out, "const unsigned char %s[] = {", symbol);
        lua_dump(L, write_bytes, out, 1); // stripped: errors point at the user's script anyway
        fprintf(out, "};\nconst unsigned long %s_size = sizeof %s;\n", symbol, symbol);
    } else {
        fprintf(stderr, "embed: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "cannot write");
    }
    lua_close(L);
    return !out || fclose(out) != 0;
}
