// Where a rule file mentions names, and what each stands for. Private to this folder.
#ifndef LLRW_LSP_NAMES_H
#define LLRW_LSP_NAMES_H

#include "lsp/query.h"

typedef enum NameKind {
    NAME_VARIABLE, // with its sigil
    NAME_RULE,
    NAME_TEST,
    NAME_PATTERN, // or guard
    NAME_BUILTIN,
    NAME_OPTION,
    NAME_ALIAS,
    NAME_LUA_FUNCTION, // the name has its alias, which the span leaves out
    NAME_GLOBAL,
    NAME_RULE_FILE,
    NAME_SCRIPT,
    NAME_LIBRARY,
} NameKind;

typedef struct Mention {
    NameKind kind;
    Span span; // of just the name
    const char *name;
    // For a variable, the rule, pattern or `for` that it belongs to; else the declaration around
    // it.
    const Node *scope;
    bool declares;
} Mention;

typedef struct Index {
    const RuleFile *file;
    SyntaxTree tree;
    VEC(Mention) mentions; // in order
} Index;

// mentions.c. Broken lines count too.
const Index *index_file(Query *query, const RuleFile *file);
const Mention *mention_at(const Index *index, uint32_t offset); // or just before it; or NULL
// The innermost declaration that holds the offset, or is still open there; or NULL.
const Node *declaration_at(const Index *index, uint32_t offset);

// resolve.c
typedef struct Declared {
    const Node *node;
    Span name;
} Declared;
typedef VEC(Declared) Declarations;

// The declarations of this kind that the file can name. NULL stands for any name.
Declarations declarations_for(Query *query, const RuleFile *file, NodeKind kind, const char *name);
// Where it is declared, or the start of the file that it names; without a source if that is
// unknown.
Span definition_of(Query *query, const Index *index, const Mention *mention);

// references.c
typedef struct References {
    VEC(const Index *) files; // that were searched
    VEC(const Mention *) mentions;
} References;

// Files that hold the text `also`, which may be NULL, are searched too.
References find_references(Query *query, const Index *index, const Mention *mention,
                           const char *also);

// rename_check.c
typedef VEC(Source) Renaming; // the new text of each file that it changes

Renaming renamed_texts(Query *query, const References *found, const char *name);
bool keeps_meaning(Query *query, const char *path, const Renaming *renaming);

// manual.c. What the manual's tables say of a word, in Markdown; or NULL.
const char *builtin_meaning(Arena *arena, const char *name);
const char *keyword_meaning(Arena *arena, const char *word);

#endif
