/* libllrw: applies rule files and scripts to LLVM modules in your own process.
 *
 * A rewriter serves one thread at a time. Rewriters share nothing, so several may work at once on
 * modules of different LLVM contexts. The library copies the strings it is given. It prints
 * nothing: every message goes to a handler. Like LLVM, it aborts when memory runs out.
 *
 * Later versions only add: functions, enumerators, and members at the end of the structures that
 * the library hands out.
 */
#ifndef LLRW_LLRW_H
#define LLRW_LLRW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define LLRW_API __attribute__((visibility("default")))
#else
#define LLRW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* LLVMModuleRef is a pointer to this. C++ gets one from llvm::wrap(&module). */
struct LLVMOpaqueModule;

/* Rules and settings, ready to run on any number of modules. */
typedef struct llrw_rewriter llrw_rewriter;

typedef enum llrw_severity {
    LLRW_ERROR = 0,
    LLRW_WARNING = 1,
    LLRW_NOTE = 2, /* adds to the error or warning before it */
    LLRW_PRINT = 3 /* what a script passed to `print` */
} llrw_severity;

typedef struct llrw_diagnostic {
    llrw_severity severity;
    const char *message;
    const char *hint;      /* or NULL */
    const char *file;      /* a rule file, a script, the input or its source; or NULL */
    unsigned line, column; /* from 1; 0 if unknown */
    const char *formatted; /* all of it as the command shows it, ending in a newline */
    const char *rule;      /* the rule whose `warn` line this is; or NULL */
} llrw_diagnostic;

/* What a rule or script has to say about the module. */
typedef struct llrw_remark {
    const char *rule;
    const char *function; /* NULL for a remark on the whole module */
    const char *message;
    const char *data; /* JSON; "null" if there is none */
} llrw_remark;

/* One firing of a rule, or one script step that changed something. */
typedef struct llrw_rewrite {
    uint64_t number;       /* from 1 in each run */
    const char *rule;      /* for a script step, the name that its file was loaded by */
    const char *function;  /* NULL for a script step */
    const char *before;    /* the root instruction; empty for a script step */
    const char *after;     /* lines of IR: what stands in its place; or empty */
    const char *file;      /* where the rule or step is written */
    unsigned line, column; /* from 1; 0 if unknown */
} llrw_rewrite;

/* What one rule did in a run. */
typedef struct llrw_rule_stats {
    const char *rule;
    const char *file;
    unsigned line, column;
    uint64_t tried; /* the instructions that fit the outline of its pattern */
    uint64_t fired;
    uint64_t nanoseconds;
} llrw_rule_stats;

#define LLRW_UNLIMITED_FUEL UINT64_MAX

/* What a handler receives lasts until it returns. It must return normally, and must neither call
 * the rewriter nor change the module. */
typedef void (*llrw_diagnostic_handler)(const llrw_diagnostic *diagnostic, void *user_data);
typedef void (*llrw_remark_handler)(const llrw_remark *remark, void *user_data);
typedef void (*llrw_trace_handler)(const llrw_rewrite *rewrite, void *user_data);

/* The library's version, as "MAJOR.MINOR.PATCH". */
LLRW_API const char *llrw_version(void);
/* The major version of the shared LLVM that it uses. Modules must come from that same library. */
LLRW_API int llrw_llvm_major(void);

/* Never NULL. */
LLRW_API llrw_rewriter *llrw_create(void);
/* Does nothing for NULL. */
LLRW_API void llrw_destroy(llrw_rewriter *rewriter);

/* Each replaces the handler before it. With NULL, as at first, the messages are dropped. */
LLRW_API void llrw_set_diagnostic_handler(llrw_rewriter *rewriter, llrw_diagnostic_handler handler,
                                          void *user_data);
LLRW_API void llrw_set_remark_handler(llrw_rewriter *rewriter, llrw_remark_handler handler,
                                      void *user_data);
/* Like --trace. Describing each rewrite makes a run slower. */
LLRW_API void llrw_set_trace_handler(llrw_rewriter *rewriter, llrw_trace_handler handler,
                                     void *user_data);

/* Like -I. Folders are searched in the order added, then those of LLRW_PATH, then the installed
 * data. Add them before loading the rules that need them. */
LLRW_API void llrw_add_search_folder(llrw_rewriter *rewriter, const char *folder);

/* Like -r: a name such as "std/peephole", or the path of a rule file or script. Rules run in the
 * order loaded. False after reporting an error; every later run of this rewriter then fails. */
LLRW_API bool llrw_load_rules(llrw_rewriter *rewriter, const char *name);
/* The same for the `length` bytes of a rule file that are in memory. `path` is not opened: messages
 * name it, and imports are looked for first in its folder. */
LLRW_API bool llrw_load_rules_text(llrw_rewriter *rewriter, const char *path, const char *text,
                                   size_t length);

/* Like --only and --skip: names between commas, in which * is a wildcard. Each replaces the list
 * before it, and NULL clears it. The next run checks the names. */
LLRW_API void llrw_set_only(llrw_rewriter *rewriter, const char *names);
LLRW_API void llrw_set_skip(llrw_rewriter *rewriter, const char *names);
/* Like --fuel: each run stops after this many rewrites, and succeeds. At first it is
 * LLRW_UNLIMITED_FUEL. */
LLRW_API void llrw_set_fuel(llrw_rewriter *rewriter, uint64_t fuel);
/* Like --stats: whether runs count and time each rule, for llrw_stats. At first they do not. */
LLRW_API void llrw_set_stats(llrw_rewriter *rewriter, bool enabled);

/* Like --platform: a name or a path, or NULL for none. The next run checks it. */
LLRW_API void llrw_set_platform(llrw_rewriter *rewriter, const char *platform);
/* Like -D KEY=VALUE. A NULL value restores the default. The next run checks it. */
LLRW_API void llrw_set_option(llrw_rewriter *rewriter, const char *key, const char *value);
/* Whether the option is set and the rules do not declare it, so that a run would refuse it. This is
 * for a host that gives the same options to several rewriters. It reports nothing, and is false if
 * another error keeps the scripts from loading. */
LLRW_API bool llrw_option_is_unknown(llrw_rewriter *rewriter, const char *key);

/* Loads the scripts and checks the platform and the options now, which a run otherwise does first.
 * It also checks imported IR and pipelines, which a run does only as it needs them. False after
 * reporting an error. */
LLRW_API bool llrw_prepare(llrw_rewriter *rewriter);

/* Rewrites a valid module in place, and verifies what changed. Nothing is carried from one run to
 * the next. False after reporting an error: the module may then be half rewritten and is only fit
 * to be disposed of, but the rewriter can run again. */
LLRW_API bool llrw_run(llrw_rewriter *rewriter, struct LLVMOpaqueModule *module);

/* How many rules fired, and scripts changed something, in the last run. */
LLRW_API uint64_t llrw_rewrite_count(const llrw_rewriter *rewriter);
/* The statistics of each rule that the last run's steps held, in the order loaded, for each index
 * from 0; then NULL. They last until the next run. Script steps have none. */
LLRW_API const llrw_rule_stats *llrw_stats(const llrw_rewriter *rewriter, size_t index);

/* The path of a rule file, script or platform file that has been read, for each index from 0; then
 * NULL. A run adds the modules that scripts require as they go. It lasts as long as the rewriter.
 */
LLRW_API const char *llrw_file_read(llrw_rewriter *rewriter, size_t index);

#ifdef __cplusplus
}
#endif

#endif
