// The syntax tree. It records what was written; lower.c gives it meaning.
#ifndef LLRW_GRAMMAR_SYNTAX_H
#define LLRW_GRAMMAR_SYNTAX_H

#include "support/diagnostics.h"

typedef enum NodeKind {
    NODE_LIST,
    NODE_BROKEN, // stands for something with a syntax error

    // Declarations. The comment gives `text`, then the children.
    NODE_RULE,       // name: list of match lines, list of result lines
    NODE_FAMILY,     // list of variables, list of rows, list of declarations
    NODE_PATTERN,    // name: list of parameters, list of alternatives
    NODE_IMPORT,     // file
    NODE_IMPORT_LUA, // module: alias
    NODE_DECLARE,    // as the parts of a call
    NODE_OPTION,     // name: default, help
    NODE_STEPS,      // steps
    NODE_STEP,       // keyword: names
    NODE_TEST,       // name: list of settings, input, expected
    NODE_SETTING,    // key: value
    NODE_RAW,        // IR in a test

    // Lines.
    NODE_DEFINE,      // name, source
    NODE_ALTERNATIVE, // source, guard
    NODE_WHERE,       // condition
    NODE_LET,         // target, expression
    NODE_KEEP,
    NODE_ERASE,
    NODE_ATTACH, // target, attachments
    NODE_DETACH, // target, attachments

    // Instructions, and their parts other than operands and types.
    NODE_INSTRUCTION,         // opcode as a word, parts
    NODE_CONSTANT_EXPRESSION, // the same
    NODE_THROUGH,             // list of opcodes, operand
    NODE_WORD,                // a flag, predicate, ordering, attribute or name
    NODE_WORD_VARIABLE,       // $op where a word would stand
    NODE_TO,                  // type
    NODE_ALIGN,               // number
    NODE_ADDRESS_SPACE,       // number
    NODE_ATTACHMENT,          // kind: node
    NODE_LIKE,                // names
    NODE_ARGUMENTS,           // operands
    NODE_EDGES,               // an invoke's two blocks
    NODE_BUNDLES,

    // Operands and expressions.
    NODE_TYPED, // type or NULL in `type`: attributes, value
    NODE_ANY,
    NODE_LOCAL,
    NODE_REST,
    NODE_CONSTANT_VARIABLE,
    NODE_GLOBAL,
    NODE_INTEGER,
    NODE_FLOAT,
    NODE_LITERAL, // true, null, undef, ...
    NODE_STRING,
    NODE_BYTES,
    NODE_SETTING_NAME, // option.x, platform.y
    NODE_BRACKETS,     // items
    NODE_AGGREGATE,    // items
    NODE_TUPLE,        // items
    NODE_METADATA_NUMBER,
    NODE_ASSEMBLY, // list of flags, text, constraints
    NODE_APPLY,    // function or operator: arguments

    // Types.
    NODE_TYPE_WORD,
    NODE_TYPE_VARIABLE,
    NODE_TYPE_NAME,
    NODE_TYPE_ANY,
    NODE_POINTER_TYPE,  // pointee, address space; `ptr` has a TYPE_ANY
    NODE_VECTOR_TYPE,   // "vscale" or "": length, element
    NODE_ARRAY_TYPE,    // length, element
    NODE_STRUCT_TYPE,   // "packed" or "": members
    NODE_FUNCTION_TYPE, // result, parameters
    NODE_TARGET_TYPE,   // name: parameters
} NodeKind;

typedef struct Node {
    NodeKind kind;
    uint32_t count, depth;
    uint32_t length; // of `text`, which a string may fill with NULs
    Span span;
    const char *text; // without sigil or quotes; never NULL
    struct Node *type;
    struct Node *first, *last, *next;
} Node;

#define EACH_CHILD(child, node)                                                                    \
    for (const Node *child = (node)->first; child; (child) = (child)->next)

static inline bool node_is_type(const Node *node) {
    return node->kind >= NODE_TYPE_WORD;
}

typedef enum SyntaxGoal {
    SYNTAX_FILE,
    SYNTAX_LINES,   // one side of a rule
    SYNTAX_OPERAND, // or a type
} SyntaxGoal;

// Implemented by grammar/. Gives a list, in which whatever had a syntax error is NODE_BROKEN.
Node *syntax_parse(const Source *source, SyntaxGoal goal, Arena *arena, Diagnostics *diagnostics);
// Undoes LLVM's \XX and \\ escapes.
Slice syntax_unescape(Arena *arena, Slice quoted_contents);

#endif
