// What the user asked of the plugin, with flags or in the environment.
#ifndef LLRW_HOSTS_PLUGIN_SETTINGS_H
#define LLRW_HOSTS_PLUGIN_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>

// Where in a build a set of rules runs.
typedef enum Stage { STAGE_START, STAGE_END, STAGE_LTO, STAGE_COUNT } Stage;

// Each is a list of items. The first ones are the stages' rules, in the order of Stage.
typedef enum SettingId {
    SETTING_START_RULES,
    SETTING_END_RULES,
    SETTING_LTO_RULES,
    SETTING_PLATFORM,
    SETTING_OPTIONS,
    SETTING_PATH,
    SETTING_RECORD,
    SETTING_LOAD_ONLY,
    SETTING_COUNT
} SettingId;

typedef struct SettingInfo {
    const char *flag, *operand;
    const char *help;     // NULL for the flags that only the CMake package uses
    const char *variable; // read if the flag is not given; or NULL
} SettingInfo;

extern const SettingInfo setting_table[SETTING_COUNT];

// What the flag was given the index'th time; NULL past the last. In flags.cpp.
const char *flag_value(SettingId setting, size_t index);

// Ends in NULL, holds no empty item, and is freed with one call of free.
char **setting_items(SettingId setting);
// The items between the semicolons of `list`, in the same form.
char **split_items(const char *list);

bool setting_is_given(SettingId setting);
bool setting_has(SettingId setting, const char *item);

static inline SettingId rules_of(Stage stage) {
    return (SettingId)stage;
}

#endif
