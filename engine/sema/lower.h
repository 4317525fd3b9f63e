// Lowering turns the syntax of one rule into terms (eval/rule.h). It resolves each name to a
// variable, builtin or Lua function, and inlines named patterns. Private to this folder.
#ifndef LLRW_SEMA_LOWER_H
#define LLRW_SEMA_LOWER_H

#include "sema/program.h"

typedef struct Scope Scope;

// A name stands for a variable, or for syntax that a family or a pattern's caller supplied.
typedef struct Binding {
    Sort sort;
    const char *name;
    int slot;
    const Node *node;
    Scope *node_scope; // where the names in `node` are looked up
} Binding;

struct Scope {
    VEC(Binding) bindings;
    const Scope *family; // the bindings of the enclosing `for`, or NULL
    const RuleFile *file;
    bool is_pattern; // the inside of a named pattern
    bool is_row;     // a row of a `for`, which many rules share, so it cannot introduce a variable
};

typedef enum Side {
    SIDE_PATTERN,    // a new name is a new variable
    SIDE_EXPRESSION, // computed from bound names
    SIDE_RESULT,     // as that, and instructions are built
} Side;

// Which alternative each use of a named pattern takes in the rule being lowered.
typedef struct Choice {
    unsigned taken, count;
} Choice;
typedef VEC(Choice) Choices;

typedef struct Lowering {
    Program *program;
    Arena *arena;
    Rule *rule;
    Scope *scope;
    Side side;
    Term *repetition;    // that is being lowered, or NULL
    bool has_lanes;      // the rule mentions a constant vector
    bool names_are_open; // in a script's fragment, the script supplies any unbound name
    Choices *choices;
    size_t next_choice, depth, term_count;
    bool failed;
} Lowering;

void lower_error(Lowering *lowering, Span span, const char *hint, const char *format, ...)
    PRINTF_LIKE(4, 5);
Term *term_new(Lowering *lowering, TermKind kind, Span span, size_t count);
Term *term_for_slot(Lowering *lowering, int slot, Span span);
int variable_new(Lowering *lowering, Sort sort, const char *name, Span span);
const Binding *scope_find(const Scope *scope, Sort sort, const char *name);
// `splat (i32 1)` means `1`: a constant takes its type from where it stands.
const Node *skip_splat(const Node *node);
// Follows a family's or a pattern's variable to the syntax that it stands for.
const Node *substitute(const Node *node, Scope **scope);

bool term_is_float_type(const Term *type);
// A dump spells most floats as the bits of a double. Any other term is left as it is.
void read_hex_as_float(Term *term, const Node *node);
Term *lower_operand(Lowering *lowering, const Node *node);
Term *lower_on_side(Lowering *lowering, const Node *node, Side side);
// The right-hand side of a line, where an instruction needs no variable of its own.
Term *lower_source(Lowering *lowering, const Node *node);
Term *lower_variable(Lowering *lowering, Sort sort, const char *name, Span span);
Term *lower_type(Lowering *lowering, const Node *node);
Term *lower_global(Lowering *lowering, const Node *node);
Term *lower_repetition(Lowering *lowering, const Node *node);
// In a repetition, the variable that stands for each member of the list of this name; or NULL.
Term *lower_member_of_list(Lowering *lowering, const char *name, Span span);
Term *lower_application(Lowering *lowering, const Node *node, bool as_source);
Term *lower_children(Lowering *lowering, TermKind kind, const Node *node,
                     Term *lower(Lowering *, const Node *));
Term *lower_failed(Lowering *lowering, const Node *node);
Sort sort_of_name(const Node *node);
// Of a part of a token, such as an attribute's argument. NULL after a syntax error.
const Node *parse_inside(Lowering *lowering, const Node *token, const char *from, const char *to);
Term *lower_instruction(Lowering *lowering, const Node *node);
const char *lower_quoted(Lowering *lowering, const char *quote); // the string that starts there
void lower_attribute(Lowering *lowering, Attributes *attributes, const Node *node);
void lower_attachment(Lowering *lowering, const Node *node, Attachments *attachments);
void lower_warning(Lowering *lowering, const Node *line);
Declaration *lower_declaration(Lowering *lowering, const Node *node);
const LuaFunction *lower_lua_function(Program *program, const RuleFile *file, const char *path,
                                      Span span);

// Resolves and types a rule, and adds a Rule to `rules` for each combination of its patterns'
// alternatives. `result` is NULL for a bare pattern.
void lower_rule(Program *program, const RuleFile *file, const Scope *family, const RuleGroup *group,
                const Node *match, const Node *result, Rules *rules);
Rule *lower_fragment(Program *program, const RuleFile *file, const Node *lines, bool is_operand);

// The passes over a lowered rule.
void check_bindings(Lowering *lowering);
void spread_over_lanes(Lowering *lowering);
void check_types(Lowering *lowering);

#endif
