// Rule files, loaded and checked, with everything that they import.
#ifndef LLRW_SEMA_PROGRAM_H
#define LLRW_SEMA_PROGRAM_H

#include "eval/rule.h"
#include "support/file.h"

typedef struct LuaImport {
    const char *module; // a name for `require`, or a path if `is_path`
    const char *alias;
    const char *beside; // the folder to look in first
    bool is_path;
    Span span;
} LuaImport;

typedef struct LuaFunction {
    const LuaImport *import;
    const char *name; // empty if the module itself is the function
    Span span;
    size_t index; // in the program
} LuaFunction;

typedef struct Declaration {
    const char *name;
    Term *type; // its parts carry the attributes of the parameters
    Details details;
    const char *linkage, *visibility, *dll_storage; // as written; or NULL
} Declaration;

typedef enum LibraryKind { LIBRARY_FILE, LIBRARY_IN_RULES, LIBRARY_IN_SCRIPT } LibraryKind;

// IR whose definitions can be linked in: an imported file, or what a rule file or script defines.
typedef struct Library {
    LibraryKind kind;
    const Source *source; // for messages; bitcode has no text
    Slice ir;             // ends in a NUL, and has the offsets of the source
    Span span;            // where it is imported, or begins
} Library;
typedef struct Libraries {
    const Library **items;
    size_t count, capacity;
} Libraries;

typedef struct Option {
    const char *name, *help;
    const Term *fallback;
    Span span;
} Option;

typedef struct Setting {
    const char *key, *value;
    Span span;
} Setting;
typedef struct Settings {
    Setting *items;
    size_t count, capacity;
} Settings;

typedef struct Test {
    const char *name, *platform;
    Settings settings;
    Span span, input, expected;
} Test;

typedef enum StepKind { STEP_ONCE, STEP_REPEAT, STEP_RUN, STEP_PASSES } StepKind;

typedef struct Step {
    StepKind kind;
    Rules rules;
    const LuaFunction *function;
    const char *pipeline;
    const char *label; // of a script or passes: the name that its file was loaded by
    Span span;
} Step;

typedef struct RuleFile {
    const Source *source;
    const char *name;   // as it was first asked for
    const Node *syntax; // its declarations; NULL for a script or a scratch file
    Rules rules;        // in order, with the imported ones
    StringMap patterns, declarations;
    VEC(const Node *) pattern_nodes;
    VEC(const Declaration *) declaration_list;
    Libraries libraries; // with those of its imports
    VEC(const LuaImport *) lua_imports;
    VEC(const struct RuleFile *) imports; // NULL for one that could not be loaded
    VEC(const Step *) steps;              // with those of included files
    VEC(Test) tests;
    bool is_loading, has_own_rules;
} RuleFile;

typedef struct Program {
    Arena arena;
    const SearchPath *search;
    Diagnostics *diagnostics;
    // Told of a file before LLVM reads it, which may crash, and of NULL afterwards. It may be NULL.
    void (*on_reading)(const char *path);
    VEC(RuleFile *) files;
    Libraries libraries;
    Strings ir_files;
    VEC(const RuleGroup *) groups;
    VEC(const LuaImport *) lua_imports;
    VEC(const LuaFunction *) lua_functions;
    VEC(Option) options;
    VEC(const Term *) options_used, facts_used;
    bool asks_uniformity; // some rule calls is_uniform
    bool asks_sizes;      // or size

    // The @names that rules mention.
    StringMap name_sets;        // each NameSet, by its spelling
    StringMap exact_names;      // for a name, a NameSetList of the sets that spell it out
    VEC(const NameSet *) globs; // the sets with a `*` or a capture

    StringMap files_by_identity, overlays; // by path_identity
    PointerMap pattern_files;              // the file of each pattern's node

    // For the limits.
    size_t rule_count, term_count, form_count, depth;
    bool over_limit;
} Program;

typedef struct NameSetList {
    const NameSet *names;
    const struct NameSetList *next;
} NameSetList;

// A Program starts zeroed, but for `search` and `diagnostics`.
void program_free(Program *program);

// Loads a .llrw file, a .lua file or a shipped name. NULL if it cannot be found or read; other
// errors are counted in the diagnostics.
const RuleFile *program_load(Program *program, const char *name);
// The path that a name stands for in a file of the folder `beside`, or for the user; or NULL.
const char *program_find_rules(Program *program, const char *name, const char *beside);
// Loads rules from memory. `source` must outlive the program. Its path names it in messages, and
// its imports are looked for beside that path.
const RuleFile *program_load_source(Program *program, const Source *source);
// From now on the rule file at `path` reads as a copy of `text`, such as an editor's unsaved one,
// however it is reached. The file need not exist.
void program_overlay(Program *program, const char *path, Slice text);

// The script whose alias `name` starts with, as in `alias.function`; or NULL.
const LuaImport *lua_import_for(const RuleFile *file, const char *name);

// Reads a file of IR, unless that was done before; NULL after an error at `span`.
const Library *program_import_ir(Program *program, const char *name, const char *beside, Span span);
void add_library(Arena *arena, Libraries *libraries, const Library *library); // once

// An empty file in which to compile the fragments below.
RuleFile *program_scratch_file(Program *program, const Source *source);
// The match part of a rule. Each alternative is added to `rules`.
bool program_compile_pattern(Program *program, RuleFile *file, const Source *source, Rules *rules);
// The result part of a rule. The names that it uses without defining are left for the caller to
// bind. Its `replacement` is the value of its last line.
Rule *program_compile_fragment(Program *program, RuleFile *file, const Source *source);
// The same for a single operand or type.
Rule *program_compile_operand(Program *program, RuleFile *file, const Source *source);
const Declaration *program_compile_declaration(Program *program, const Source *source);

#endif
