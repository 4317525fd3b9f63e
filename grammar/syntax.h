// The syntax tree. It records what was written, and engine/sema gives that its meaning. Any text
// gives a tree: what has a syntax error becomes a NODE_BROKEN, and the rest is parsed as usual.
#ifndef LLRW_GRAMMAR_SYNTAX_H
#define LLRW_GRAMMAR_SYNTAX_H

#include "support/diagnostics.h"

typedef enum NodeKind {
    NODE_LIST,
    // A line or declaration with a syntax error. An empty one at the end of a block or test stands
    // for its missing `}`.
    NODE_BROKEN,

    // Declarations. The comment gives `text`, then the children.
    NODE_RULE,       // name: list of match lines, list of result lines
    NODE_FAMILY,     // list of variables, list of rows, list of declarations
    NODE_PATTERN,    // name: list of parameters, list of alternatives; a guard has one NODE_WHERE
    NODE_IMPORT,     // file
    NODE_IMPORT_LUA, // module: alias
    NODE_IMPORT_IR,  // file
    NODE_IR,         // a `define`, or a line of IR beside it; a NODE_BROKEN if it lacks its `}`
    NODE_DECLARE,    // as the parts of a call
    NODE_OPTION,     // name: default, help
    NODE_STEPS,      // steps
    NODE_STEP,       // keyword: names
    NODE_TEST,       // name: list of settings, input, expected; or a NODE_BROKEN last
    NODE_SETTING,    // key: value
    NODE_RAW,        // IR in a test

    // Lines.
    NODE_DEFINE,      // name, source
    NODE_ALTERNATIVE, // source, guard
    NODE_WHERE,       // condition
    NODE_LET,         // target, expression
    NODE_KEEP,
    NODE_ERASE,  // name, unless it is the root
    NODE_WITH,   // line
    NODE_ATTACH, // target, attachments
    NODE_DETACH, // target, attachments
    NODE_WARN,   // text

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
    NODE_NAMED,               // name
    NODE_CONDITION,           // of the word before it: expression, if any
    NODE_ARGUMENTS,           // operands
    NODE_EDGES,               // an invoke's two blocks
    NODE_BUNDLES,             // strings, each with its arguments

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
    NODE_SPLAT,        // operand
    NODE_LANES,        // name: <$m...>
    NODE_REPETITION,   // operand, or brackets
    NODE_ENTRY,        // of a table: key, value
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
    uint32_t count, depth; // its children, and the levels below it
    uint32_t length;       // of `text`, which a string may fill with NULs
    Span span;             // all of it, but for parentheses around it, or braces around a list
    uint32_t name_begin, name_end; // see node_name
    const char *text;              // without sigil or quotes; never NULL
    struct Node *type;
    struct Node *first, *last, *next;
} Node;

#define EACH_CHILD(child, node)                                                                    \
    for (const Node *child = (node)->first; child; (child) = (child)->next)

static inline bool node_is_type(const Node *node) {
    return node->kind >= NODE_TYPE_WORD;
}

static inline bool pattern_is_guard(const Node *pattern) {
    return pattern->last->first && pattern->last->first->kind == NODE_WHERE;
}

// The token that `text` came from, such as a rule's name; the keyword of a `for` or `steps`; and
// otherwise the whole node. Messages about a declaration point here.
static inline Span node_name(const Node *node) {
    Span name = {node->span.source, node->name_begin, node->name_end};
    return name;
}

typedef enum SyntaxTokenKind {
    TOKEN_SPACE,   // blanks and newlines
    TOKEN_COMMENT, // without its newline
    TOKEN_IGNORED, // allowed so that a dump can be pasted, but without meaning: #0, inrange(0, 8)
    TOKEN_INVALID, // a stray character or an unclosed string
    TOKEN_KEYWORD,
    TOKEN_OPCODE,
    TOKEN_WORD,     // a flag, predicate or attribute
    TOKEN_NAME,     // of a rule, option, test or script; option.x, platform.y
    TOKEN_FUNCTION, // with its `(`
    TOKEN_VARIABLE, // %x, %xs..., $c, $T, _
    TOKEN_GLOBAL,   // with all its alternatives: @a|@b
    TOKEN_METADATA,
    TOKEN_TYPE,
    TOKEN_LITERAL, // a number, true, null, ...
    TOKEN_STRING,
    TOKEN_PUNCTUATION,
    TOKEN_IR, // one side of a test, or a NODE_IR, with the comments inside it
} SyntaxTokenKind;

typedef struct SyntaxToken {
    SyntaxTokenKind kind;
    uint32_t begin, end;
} SyntaxToken;

// A file's nodes, and the tokens that their spans cover.
typedef struct SyntaxTree {
    const Node *root;        // a list of declarations, which spans the file
    VEC(SyntaxToken) tokens; // in order; every byte of the file is in exactly one
} SyntaxTree;

SyntaxTree syntax_tree(const Source *source, Arena *arena, Diagnostics *diagnostics);
// The index of the token that holds this byte, or the number of tokens if none does. A node's
// tokens are those from its span's beginning up to, but without, the one at its end.
size_t syntax_token_at(const SyntaxTree *tree, uint32_t offset);

typedef enum SyntaxGoal {
    SYNTAX_FILE,
    SYNTAX_LINES,   // one side of a rule
    SYNTAX_OPERAND, // or a type
} SyntaxGoal;

// Only the nodes, as a list, for callers that need no tokens.
Node *syntax_parse(const Source *source, SyntaxGoal goal, Arena *arena, Diagnostics *diagnostics);
// Likewise for an operand or type inside one token, such as the argument of an attribute.
Node *syntax_parse_operand(Span span, Arena *arena, Diagnostics *diagnostics);
// Undoes LLVM's \XX and \\ escapes.
Slice syntax_unescape(Arena *arena, Slice quoted_contents);

#endif
