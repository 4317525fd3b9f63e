// Loaded rules, ready to run on any number of modules.
#ifndef LLRW_REWRITE_SESSION_H
#define LLRW_REWRITE_SESSION_H

#include "ir/passes.h"
#include "match/tree.h"
#include "script/script.h"

typedef struct RuleStats {
    uint64_t tried, fired, nanoseconds;
} RuleStats;

// One rewrite: a rule that fired, or a script that changed something.
typedef struct Rewrite {
    uint64_t number; // from 1
    const char *label;
    Span span;
    Slice function;             // its bytes are NULL for a script
    const char *before, *after; // lines of IR; empty for a script
    const char *others;         // those of `with` lines that it removed; or NULL
} Rewrite;

#define UNLIMITED_FUEL UINT64_MAX

typedef struct RunSettings {
    uint64_t fuel;
    uint64_t max_rewrites; // in one function and step; 0 for a limit that grows with the function
    Strings only, skip;
    bool keep_dead, no_verify;
    bool verify_each;           // after every rewrite, so that a failure names one rule
    bool reference_matcher;     // try every form of every rule, as a check on the decision tree
    bool mutes_warnings;        // those of `warn` lines
    bool traces_warnings;       // a rule that only warns is traced too, with the number 0
    uint64_t rewrites_before;   // from earlier runs on this module; numbers and fuel go on from it
    const char *known_problems; // what the verifier said of the module before the run; or NULL
    const IrNeeds *needs;       // NULL unless the module lacks some bodies
    RuleStats *stats;           // by RuleGroup.index; or NULL
    void (*trace)(void *receiver, const Rewrite *rewrite);
    void *receiver;
} RunSettings;

// What a user chooses for a session, besides the rules. Zero means the default, except for `fuel`.
typedef struct Setup {
    Strings folders, defines, only, skip;
    const char *platform;
    const char *start; // as in SearchPath
    uint64_t fuel, max_rewrites, lua_memory, lua_instructions;
    bool keep_dead, no_verify;
} Setup;

typedef struct PlannedStep {
    const Step *step;
    Rules rules; // those that --only and --skip leave
    DecisionTree *tree;
} PlannedStep;

typedef struct RuleGroups {
    const RuleGroup **items;
    size_t count, capacity;
} RuleGroups;

typedef struct Session {
    Arena arena;
    SearchPath search;
    Diagnostics *diagnostics;
    Program program;
    ScriptSettings scripting;
    RunSettings settings;
    IrPasses passes; // another program runs them, unless a host says otherwise
    VEC(const RuleFile *) selected;
    VEC(PlannedStep) plan;
    VEC(const RuleFile *) from_memory;
    Script *script; // for the next module, or the one being worked on; or NULL
    QueryCache queries;
    Warner warner;
    Strings scripts_read;
    SourceCache script_sources; // in use if `scripting.sources` points to it

    // Results of the last run.
    uint64_t rewrites, nanoseconds_verifying;
    bool blame_is_unsure; // it failed to verify and said nothing: run again with verify_each
} Session;

void session_init(Session *session, Diagnostics *diagnostics);
void session_free(Session *session);

// Applies the choices, which must outlive the session.
void session_set_up(Session *session, const Setup *setup);
// Adds LLRW_PATH to the search path, and what is installed under `prefix`.
void session_find_data(Session *session, const char *prefix);
// KEY=VALUE, or KEY for KEY=1.
void session_define(Session *session, const char *setting);

// These return false after reporting an error.
bool session_load(Session *session, const char *name);
// Loads `text` as if it were the rule file at `path`.
bool session_load_text(Session *session, const char *path, Slice text);
// Plans the selected files' steps, and starts their scripts. Call again after changing settings.
bool session_prepare(Session *session);
// Has LLVM read the libraries and pipelines of a prepared session. A run does so only as it needs
// them, since its input may yet be handed over to another LLVM.
bool session_check_ir(Session *session);
// For prepared sessions with the same Setup and `shares_settings`: checks that each option, and
// each name in --only and --skip, is known to one of them.
bool sessions_check_shared(Session *sessions, size_t count);
// After a failure the module is half rewritten, and must not be used. With `can_retry`, invalid IR
// that several rules may have caused is not reported, but sets `blame_is_unsure`.
bool session_run(Session *session, IrModule module, bool can_retry);

// Sets up an editor, a matcher and a fresh Lua state for one module. False after reporting an
// error. The editor and the matcher must stay where they are until session_end_module.
bool session_begin_module(Session *session, IrModule module, Editor *editor, Matcher *matcher);
void session_end_module(Session *session, Editor *editor, Matcher *matcher);

// Adds the names in a value of --only or --skip.
void split_rule_names(Arena *arena, const char *list, Strings *names);
// Whether --only and --skip leave this rule.
bool session_uses(const Session *session, const RuleGroup *group);
// The rules that the prepared steps run, each once, in the order in which they were loaded.
RuleGroups session_planned_rules(const Session *session, Arena *arena);
// Every rule file, script and file of IR that was read.
Strings session_files(Session *session);

#endif
