#include "hosts/plugin/settings.h"

#include <stdlib.h>
#include <string.h>

typedef enum ListKind { LIST_RULES, LIST_OPTIONS, LIST_PARAMETERS } ListKind;

static PluginSetup read_list(llrw_rewriter *rewriter, const char *list, ListKind kind) {
    char *copy = strdup(list ? list : ""), *rest = NULL;
    if (!copy)
        abort();
    bool ok = true, has_rules = false;
    for (char *item = strtok_r(copy, ";", &rest); item; item = strtok_r(NULL, ";", &rest)) {
        char *value = strchr(item, '=');
        if (kind == LIST_RULES || (kind == LIST_PARAMETERS && !value)) {
            has_rules = true;
            ok &= llrw_load_rules(rewriter, item);
            continue;
        }
        if (value)
            *value++ = '\0';
        if (kind == LIST_PARAMETERS && strcmp(item, "platform") == 0)
            llrw_set_platform(rewriter, value);
        else
            llrw_set_option(rewriter, item, value ? value : "1");
    }
    free(copy);
    return !ok ? PLUGIN_FAILED : has_rules ? PLUGIN_READY : PLUGIN_NO_RULES;
}

PluginSetup plugin_read_parameters(llrw_rewriter *rewriter, const char *parameters) {
    return read_list(rewriter, parameters, LIST_PARAMETERS);
}

PluginSetup plugin_read_environment(llrw_rewriter *rewriter) {
    const char *platform = getenv("LLRW_PLATFORM");
    if (platform && *platform)
        llrw_set_platform(rewriter, platform);
    read_list(rewriter, getenv("LLRW_OPTIONS"), LIST_OPTIONS);
    return read_list(rewriter, getenv("LLRW_RULES"), LIST_RULES);
}

bool plugin_environment_has_rules(void) {
    const char *rules = getenv("LLRW_RULES");
    return rules && *rules;
}
