#include "hosts/plugin/settings.h"

#include "support/memory.h"

const SettingInfo setting_table[SETTING_COUNT] = {
    [SETTING_START_RULES] = {"llrw-start-rules", "rules", "Rules to run before optimization",
                             "LLRW_START_RULES"},
    [SETTING_END_RULES] = {"llrw-rules", "rules", "Rules to run after optimization", "LLRW_RULES"},
    [SETTING_LTO_RULES] = {"llrw-lto-rules", "rules", "Rules to run after link-time optimization",
                           "LLRW_LTO_RULES"},
    [SETTING_PLATFORM] = {"llrw-platform", "name", "The platform for the rules", "LLRW_PLATFORM"},
    [SETTING_OPTIONS] = {"llrw-option", "key=value", "An option of the rules", "LLRW_OPTIONS"},
    [SETTING_PATH] = {"llrw-path", "folder", "A folder to search for rules, before LLRW_PATH"},
    [SETTING_RECORD] = {"llrw-record", "file"},
    [SETTING_LOAD_ONLY] = {"llrw-load-only", "pass"},
};

// Copies the strings that are not empty into one block, behind the pointers to them.
static char **pack(const Strings *strings) {
    size_t pointers = (strings->count + 1) * sizeof(char *), bytes = 0, count = 0;
    for (size_t i = 0; i < strings->count; i++)
        bytes += strlen(strings->items[i]) + 1;
    char **items = mem_zeroed(1, pointers + bytes), *next = (char *)items + pointers;
    for (size_t i = 0; i < strings->count; i++) {
        if (*strings->items[i]) {
            items[count++] = next;
            next = stpcpy(next, strings->items[i]) + 1;
        }
    }
    return items;
}

char **split_items(const char *list) {
    char *copy = mem_strdup(list), *rest = NULL;
    Strings strings = {0};
    for (char *item = strtok_r(copy, ";", &rest); item; item = strtok_r(NULL, ";", &rest))
        vec_push(&strings, item);
    char **items = pack(&strings);
    vec_free(&strings);
    free(copy);
    return items;
}

char **setting_items(SettingId setting) {
    const char *name = setting_table[setting].variable;
    const char *variable = name && !flag_value(setting, 0) ? getenv(name) : NULL;
    if (variable && setting != SETTING_PLATFORM) // which is never a list
        return split_items(variable);
    Strings strings = {0};
    if (variable)
        vec_push(&strings, variable);
    for (size_t i = 0; flag_value(setting, i); i++)
        vec_push(&strings, flag_value(setting, i));
    char **items = pack(&strings);
    vec_free(&strings);
    return items;
}

bool setting_is_given(SettingId setting) {
    char **items = setting_items(setting);
    bool is_given = items[0] != NULL;
    free(items);
    return is_given;
}

bool setting_has(SettingId setting, const char *item) {
    char **items = setting_items(setting);
    bool found = false;
    for (char **each = items; *each; each++)
        found |= strcmp(*each, item) == 0;
    free(items);
    return found;
}
