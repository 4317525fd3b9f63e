// From the pass's parameters or the environment to a rewriter.
#ifndef LLRW_HOSTS_PLUGIN_SETTINGS_H
#define LLRW_HOSTS_PLUGIN_SETTINGS_H

#include "llrw/llrw.h"

typedef enum PluginSetup {
    PLUGIN_READY,
    PLUGIN_NO_RULES,
    PLUGIN_FAILED // and the rewriter's handler was told why
} PluginSetup;

// RULES;platform=NAME;KEY=VALUE, in any order and number.
PluginSetup plugin_read_parameters(llrw_rewriter *rewriter, const char *parameters);
// LLRW_RULES, LLRW_PLATFORM and LLRW_OPTIONS.
PluginSetup plugin_read_environment(llrw_rewriter *rewriter);
bool plugin_environment_has_rules(void);

#endif
