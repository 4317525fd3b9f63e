#include "tools/list.h"

#include "tools/test.h"

Strings list_shipped_sets(const Session *session, Arena *arena) {
    Strings files = {0}, sets = {0};
    list_files(arena, path_join(arena, session->search.data, "rules"), ".llrw", &files);
    for (size_t i = 0; i < files.count; i++)
        if (!is_test_sibling(files.items[i]))
            arena_push(arena, &sets, files.items[i]);
    return sets;
}

Strings list_platforms(const Session *session, Arena *arena) {
    return script_platform_names(&session->search, arena);
}

// The first line of the comment that opens a file.
static const char *summary_of(Arena *arena, const Source *source) {
    const char *text =
        source->text && source->text[0] == ';' ? source->text + strspn(source->text, "; ") : "";
    return arena_strndup(arena, text, strcspn(text, "\n"));
}

bool list_describe(Session *session, const char *platform, Arena *arena, Description *description) {
    session->scripting.only_checking = true;
    session->scripting.platform = platform;
    if (!session_prepare(session))
        return false;
    description->scripts =
        session->script ? script_describe(session->script, arena) : (ScriptInfo){0};
    description->summary = platform ? description->scripts.platform_summary
                                    : summary_of(arena, session->selected.items[0]->source);
    return true;
}
