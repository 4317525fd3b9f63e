#include "hosts/plugin/setup.h"

#include <stdlib.h>
#include <string.h>

static void add_search_folders(llrw_rewriter *rewriter) {
    char **folders = setting_items(SETTING_PATH);
    for (char **folder = folders; *folder; folder++)
        llrw_add_search_folder(rewriter, *folder);
    free(folders);
}

// Cuts KEY=VALUE down to KEY, and returns the value. KEY alone means KEY=1.
static const char *cut_value(char *item) {
    char *equals = strchr(item, '=');
    if (!equals)
        return "1";
    *equals = '\0';
    return equals + 1;
}

PluginSetup setup_from_parameters(llrw_rewriter *rewriter, const char *parameters) {
    add_search_folders(rewriter);
    bool ok = true, has_rules = false;
    char **items = split_items(parameters);
    for (char **item = items; *item; item++) {
        if (!strchr(*item, '=')) {
            has_rules = true;
            ok &= llrw_load_rules(rewriter, *item);
            continue;
        }
        const char *value = cut_value(*item);
        if (strcmp(*item, "platform") == 0)
            llrw_set_platform(rewriter, value);
        else
            llrw_set_option(rewriter, *item, value);
    }
    free(items);
    return !ok ? PLUGIN_FAILED : has_rules ? PLUGIN_READY : PLUGIN_NO_RULES;
}

// Gives the rewriter the stage's rules and every option.
static bool load_stage(llrw_rewriter *rewriter, Stage stage) {
    add_search_folders(rewriter);
    char **platforms = setting_items(SETTING_PLATFORM), **options = setting_items(SETTING_OPTIONS),
         **rules = setting_items(rules_of(stage));
    for (char **platform = platforms; *platform; platform++)
        llrw_set_platform(rewriter, *platform);
    for (char **option = options; *option; option++)
        llrw_set_option(rewriter, *option, cut_value(*option));
    bool ok = true;
    for (char **name = rules; *name; name++)
        ok &= llrw_load_rules(rewriter, *name);
    free(platforms);
    free(options);
    free(rules);
    return ok;
}

// Takes from the rewriter the options that only the rules of `other` declare. An option that no
// stage declares stays, for the run to refuse.
static bool leave_options_to(llrw_rewriter *rewriter, Stage other, llrw_diagnostic_handler handler,
                             void *user_data) {
    llrw_rewriter *theirs = NULL;
    bool ok = true;
    char **options = setting_items(SETTING_OPTIONS);
    for (char **key = options; ok && *key; key++) {
        cut_value(*key);
        if (!llrw_option_is_unknown(rewriter, *key))
            continue;
        if (!theirs) {
            theirs = llrw_create();
            llrw_set_diagnostic_handler(theirs, handler, user_data);
            ok = load_stage(theirs, other);
        }
        if (ok && !llrw_option_is_unknown(theirs, *key))
            llrw_set_option(rewriter, *key, NULL);
    }
    free(options);
    llrw_destroy(theirs);
    return ok;
}

PluginSetup setup_for_stage(llrw_rewriter *rewriter, Stage stage, llrw_diagnostic_handler handler,
                            void *user_data) {
    if (!setting_is_given(rules_of(stage)))
        return PLUGIN_NO_RULES;
    bool ok = load_stage(rewriter, stage);
    for (Stage other = 0; ok && other < STAGE_COUNT; other++)
        if (other != stage && setting_is_given(rules_of(other)))
            ok = leave_options_to(rewriter, other, handler, user_data);
    return ok ? PLUGIN_READY : PLUGIN_FAILED;
}
