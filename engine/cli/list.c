// llrw list
#include "cli/cli.h"

typedef struct Lister {
    Cli *cli;
    VEC(OptionInfo) options;
} Lister;

// The first line of the comment that opens a file.
static const char *summary_of(Arena *arena, const Source *source) {
    const char *text =
        source->text && source->text[0] == ';' ? source->text + strspn(source->text, "; ") : "";
    return arena_strndup(arena, text, strcspn(text, "\n"));
}

static json_t *note_options(Lister *lister, const ScriptInfo *info) {
    json_t *described = json_array();
    for (size_t i = 0; i < info->options.count; i++) {
        const OptionInfo *option = &info->options.items[i];
        size_t known = 0;
        while (known < lister->options.count &&
               !string_is(lister->options.items[known].name, option->name))
            known++;
        if (known == lister->options.count)
            arena_push(&lister->cli->arena, &lister->options, *option);
        json_array_append_new(described,
                              json_pack("{so ss so so}", "name", json_text(option->name), "type",
                                        option->type, "default", json_text(option->fallback),
                                        "help", json_text(option->help)));
    }
    return described;
}

// Describes a rule set or a platform.
static bool list_one(Lister *lister, const char *rules, const char *platform) {
    Cli *cli = lister->cli;
    Session session;
    bool ok = start_session(cli, &session, &(Strings){&rules, rules != NULL, 1});
    session.scripting.only_checking = true;
    session.scripting.platform = platform;
    if ((ok = ok && session_prepare(&session))) {
        ScriptInfo info =
            session.script ? script_describe(session.script, &cli->arena) : (ScriptInfo){0};
        const char *name = rules ? rules : platform;
        const char *summary = rules ? summary_of(&cli->arena, session.selected.items[0]->source)
                                    : info.platform_summary;
        json_t *report = json_pack("{ss so so so}", "kind", rules ? "rules" : "platform", "name",
                                   json_text(name), "summary", json_text(summary), "options",
                                   note_options(lister, &info));
        if (rules)
            json_object_set_new(report, "needs_platform", json_boolean(info.needs_platform));
        if (cli->options.json)
            say_json(cli, json_incref(report));
        else
            say(cli, "  %-32s %s%s\n", name, summary,
                rules && info.needs_platform ? " (needs --platform)" : "");
        json_decref(report);
    }
    session_free(&session);
    return ok;
}

static void heading(Cli *cli, const char *text) {
    if (!cli->options.json)
        say(cli, "%s\n", styled(cli, BOLD, text));
}

int command_list(Cli *cli) {
    Session session;
    start_session(cli, &session, &(Strings){0});
    Strings sets = cli->options.arguments, platforms = {0};
    if (!sets.count) {
        list_files(&cli->arena, path_join(&cli->arena, session.search.data, "rules"), ".llrw",
                   &sets);
        platforms = script_platform_names(&session.search, &cli->arena);
    }
    session_free(&session);
    Lister lister = {.cli = cli};
    bool ok = true;
    heading(cli, "Rule sets (-r NAME)");
    for (size_t i = 0; i < sets.count; i++)
        ok &= list_one(&lister, sets.items[i], NULL);
    if (platforms.count)
        heading(cli, "\nPlatforms (--platform NAME)");
    for (size_t i = 0; i < platforms.count; i++)
        ok &= list_one(&lister, NULL, platforms.items[i]);
    if (lister.options.count)
        heading(cli, "\nOptions (-D KEY=VALUE)");
    for (size_t i = 0; !cli->options.json && i < lister.options.count; i++) {
        const OptionInfo *option = &lister.options.items[i];
        say(cli, "  %-32s %s (%s%s%s)\n", option->name, option->help, option->type,
            *option->fallback ? ", default " : "", option->fallback);
    }
    return ok ? STATUS_SUCCESS : STATUS_ERROR;
}
