// The stages that turn a rule file into rules and steps. program.c runs them. Private to this
// folder.
#ifndef LLRW_SEMA_STAGES_H
#define LLRW_SEMA_STAGES_H

#include "sema/lower.h"

// A rule with one row of each `for` around it, or an import, whose rules go in its place.
typedef struct Instance {
    const Node *node;
    const Scope *family; // what the rows bind, or NULL
    const char *label;   // as RuleGroup's
    const RuleFile *imported;
} Instance;

// One file, while it is being compiled.
typedef struct Unit {
    Program *program;
    Arena *arena;
    RuleFile *file;
    const Node *steps;       // or NULL
    VEC(Instance) instances; // in the order of the file
    StringMap rule_names;    // of the file's own rules, to their syntax
    size_t rows, own_rules;  // expanded so far
} Unit;

// program.c
void compile_file(Program *program, RuleFile *file);

// files.c. Finds and compiles a file, unless that was done before; NULL after an error at
// `wanted_at`. `beside` is the folder of the file that names it, or NULL if the user did.
const RuleFile *load_file(Program *program, const char *name, const char *beside, Span wanted_at);
// The same for the name in an `import` or an `include`.
const RuleFile *load_import(Unit *unit, const Node *name);

// declarations.c. Everything but rules and steps, so that those may use names from further down.
void load_declarations(Unit *unit);
void add_lua_import(Program *program, RuleFile *file, LuaImport import);
const Declaration *resolve_declare(Program *program, const RuleFile *file, const Node *node);

// libraries.c
void gather_own_ir(Unit *unit);

// families.c. Fills `instances`.
void expand_families(Unit *unit);

// steps.c
void resolve_steps(Unit *unit);
void add_step(Program *program, RuleFile *file, Step step);

#endif
