// llrw list
#include "tools/list.h"
#include "cli/cli.h"

typedef struct Lister {
    Cli *cli;
    VEC(OptionInfo) options;
} Lister;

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
    Description description;
    bool ok = start_session(cli, &session, &(Strings){&rules, rules != NULL, 1}) &&
              list_describe(&session, platform, &cli->arena, &description);
    if (ok) {
        const char *name = rules ? rules : platform, *summary = description.summary;
        ScriptInfo info = description.scripts;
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
        sets = list_shipped_sets(&session, &cli->arena);
        platforms = list_platforms(&session, &cli->arena);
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
