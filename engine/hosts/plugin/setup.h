// From the settings, or the pass's parameters, to a rewriter.
#ifndef LLRW_HOSTS_PLUGIN_SETUP_H
#define LLRW_HOSTS_PLUGIN_SETUP_H

#include "hosts/plugin/settings.h"
#include "llrw/llrw.h"

typedef enum PluginSetup {
    PLUGIN_READY,
    PLUGIN_NO_RULES,
    PLUGIN_FAILED // and the handler was told why
} PluginSetup;

// RULES;platform=NAME;KEY=VALUE, in any order and number.
PluginSetup setup_from_parameters(llrw_rewriter *rewriter, const char *parameters);
// The handler hears of errors in other stages' rules, which may be loaded to see their options.
PluginSetup setup_for_stage(llrw_rewriter *rewriter, Stage stage, llrw_diagnostic_handler handler,
                            void *user_data);

#endif
