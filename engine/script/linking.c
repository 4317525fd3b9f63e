// Code from elsewhere: imported IR, and IR that a script writes.
#include "edit/link.h"
#include "ir/io.h"
#include "script/state.h"

static Libraries *visible(lua_State *L) {
    return &script_of(L)->snippet_file->libraries;
}

static void fail_on_link(lua_State *L, const LinkProblem *problem) {
    if (problem)
        fail(L, "%s", link_problem_text(problem, scratch(L)));
}

static int import_ir(lua_State *L) {
    Script *script = script_of(L);
    Program *program = &script->snippets;
    const char *name = check_name(L, 1);
    if (name[0] == '/' || strstr(arena_printf(scratch(L), "/%s/", name), "/../"))
        fail(L,
             "a script reads only from the search path, so '%s' cannot be imported\nhint: -I "
             "adds a folder",
             name);
    sandbox_charge(L, 20000);
    Span line = current_line(L);
    diagnostics_forget(&script->snippet_diagnostics);
    const Library *library = program_import_ir(
        program, name, line.source ? path_directory(&program->arena, line.source->path) : ".",
        line);
    if (!library)
        fail(L,
             "cannot find or read the IR '%s'\nhint: it is looked for beside this file, then in "
             "-I folders and LLRW_PATH",
             name);
    size_t known = visible(L)->count;
    add_library(&program->arena, visible(L), library);
    if (visible(L)->count > known) { // so that it is among the files that were read
        Source *file = ARENA_NEW(&script->arena, Source);
        file->path = library->source->path;
        arena_push(&script->arena, &script->sources, (Chunk){file, ""});
    }
    return 0;
}

static int link_global(lua_State *L) {
    check_module_self(L);
    Editor *editor = check_editable(L);
    const char *name = check_name(L, 2);
    IrValue global;
    uint64_t revision = editor->revision;
    fail_on_link(L, edit_link(editor, visible(L), name, &global));
    sandbox_charge(L, editor->revision == revision ? 100 : 20000);
    push_value(L, global);
    return 1;
}

static int define(lua_State *L) {
    check_module_self(L);
    Editor *editor = check_editable(L);
    Arena *arena = &script_of(L)->arena;
    Slice text = slice_of(check_name(L, 2));
    sandbox_charge(L, 20000 + 50 * text.length);
    if (ir_is_bitcode(text))
        fail(L, "expected IR as text\nhint: llrw.import_ir reads a file of bitcode");
    const Source *source = source_from_text(arena, "", text);
    Library *library = ARENA_NEW(arena, Library);
    *library = (Library){LIBRARY_IN_SCRIPT, source, {source->text, text.length}, current_line(L)};
    IrValues functions = {0};
    fail_on_link(L, edit_define(editor, visible(L), library, scratch(L), &functions));
    luaL_checkstack(L, (int)functions.count + LUA_MINSTACK, "too many functions");
    for (size_t i = 0; i < functions.count; i++)
        push_value(L, functions.items[i]);
    return (int)functions.count;
}

void open_linking(lua_State *L) {
    Script *script = script_of(L);
    // A script is shared by the rule files, so it sees the libraries of all.
    const Libraries *all = &script->program->libraries;
    for (size_t i = 0; i < all->count; i++) {
        arena_push(&script->snippets.arena, &script->snippets.libraries, all->items[i]);
        arena_push(&script->snippets.arena, visible(L), all->items[i]);
    }
    add_members(L, REGISTRY_MODULE_METATABLE, NULL,
                (luaL_Reg[]){{"link", link_global}, {"define", define}, {NULL, NULL}});
    lua_getglobal(L, "llrw");
    luaL_setfuncs(L, (luaL_Reg[]){{"import_ir", import_ir}, {NULL, NULL}}, 0);
    lua_pop(L, 1);
}
