// The Lua host: it loads a program's scripts and platform in a sandbox, and runs them on a module.
#ifndef LLRW_SCRIPT_SCRIPT_H
#define LLRW_SCRIPT_SCRIPT_H

#include "edit/editor.h"
#include "edit/warning.h"
#include "eval/evaluate.h"
#include "sema/program.h"

typedef struct Remark {
    const char *rule;
    Slice function; // its bytes are NULL for a remark on the whole module
    Slice message;
    struct json_t *data;
} Remark;

typedef struct ScriptSettings {
    const char *platform;        // a name or a path; or NULL
    const char *platform_beside; // the folder that a relative path starts in; or NULL
    Settings options;
    size_t memory_mib;
    uint64_t instructions;
    bool only_checking;          // so a platform is not needed
    bool shares_settings;        // with other rules, so an option that these lack is no error
    const char *position, *pass; // for llrw.host; NULL outside a compiler
    SourceCache *sources;        // or NULL to read the scripts for each module
    Warner *warner;
    bool wants_remarks;
    void *receiver;
    void (*print)(void *receiver, Slice text);
    void (*remark)(void *receiver, const Remark *remark);
} ScriptSettings;

typedef struct Script Script;

bool script_is_needed(const Program *program, const ScriptSettings *settings);
// Loads the platform and every import, and checks the options. NULL after reporting an error.
// `files`, if given, gets the path of each file that was read, even then.
Script *script_new(const Program *program, const ScriptSettings *settings, Arena *arena,
                   Strings *files);
void script_list_files(const Script *script, Arena *arena, Strings *files); // adds the missing ones
void script_free(Script *script);

// A script serves one module, so that nothing is carried from one input to the next.
void script_begin(Script *script, Editor *editor);
const Host *script_host(Script *script);
bool script_run(Script *script, const Step *step);
// As edit_run_passes, keeping the handles right. False after reporting an error of Lua's.
bool script_run_passes(Script *script, const Step *step, const char **problem);

typedef struct OptionInfo {
    const char *name, *type, *fallback, *help;
} OptionInfo;
typedef struct ScriptInfo {
    VEC(OptionInfo) options;
    const char *platform_summary;
    bool needs_platform;
} ScriptInfo;
ScriptInfo script_describe(Script *script, Arena *arena);
bool script_has_option(Script *script, const char *name, Suggestion *nearest);
Strings script_platform_names(const SearchPath *search, Arena *arena);

#endif
