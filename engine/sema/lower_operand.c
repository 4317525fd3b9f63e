// Lowers operands, and resolves the names in them.
#include "sema/lower.h"
#include "support/limits.h"

#include <math.h>

void lower_error(Lowering *lowering, Span span, const char *hint, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vreport(lowering->program->diagnostics, SEVERITY_ERROR, span, hint, format, args);
    va_end(args);
    lowering->failed = true;
}

Term *term_new(Lowering *lowering, TermKind kind, Span span, size_t count) {
    Term *term = arena_alloc(lowering->arena, sizeof *term + count * sizeof(Term *));
    *term =
        (Term){.kind = kind, .count = (uint32_t)count, .parts = (Term **)(term + 1), .span = span};
    lowering->term_count++;
    lowering->program->term_count++;
    return term;
}

Term *lower_failed(Lowering *lowering, const Node *node) {
    lowering->failed = true;
    return term_new(lowering, TERM_ANY, node->span, 0);
}

Term *term_for_slot(Lowering *lowering, int slot, Span span) {
    Variable *variable = &lowering->rule->variables.items[slot];
    Term *term =
        term_new(lowering, variable->sort == SORT_LIST ? TERM_REST : TERM_VARIABLE, span, 0);
    term->slot = slot;
    variable->mentions++;
    return term;
}

static const char *with_sigil(Arena *arena, Sort sort, const char *name) {
    size_t length = strlen(name);
    char *text = arena_alloc(arena, length + sizeof "%...");
    text[0] = sort == SORT_VALUE || sort == SORT_LIST ? '%' : '$';
    memcpy(text + 1, name, length + 1);
    if (sort == SORT_LIST)
        memcpy(text + 1 + length, "...", sizeof "...");
    return text;
}

int variable_new(Lowering *lowering, Sort sort, const char *name, Span span) {
    int slot = (int)lowering->rule->variables.count;
    arena_push(lowering->arena, &lowering->rule->variables,
               (Variable){.name = name ? with_sigil(lowering->arena, sort, name) : NULL,
                          .sort = sort,
                          .span = span,
                          .is_private = lowering->scope->is_pattern});
    if (name)
        arena_push(lowering->arena, &lowering->scope->bindings,
                   (Binding){sort, name, slot, NULL, NULL});
    return slot;
}

const Binding *scope_find(const Scope *scope, Sort sort, const char *name) {
    for (; scope; scope = scope->family)
        for (size_t i = scope->bindings.count; i-- > 0;)
            if (scope->bindings.items[i].sort == sort &&
                string_is(scope->bindings.items[i].name, name))
                return &scope->bindings.items[i];
    return NULL;
}

Sort sort_of_name(const Node *node) {
    switch (node->kind) {
    case NODE_LOCAL: return SORT_VALUE;
    case NODE_REST: return node->length && !string_is(node->text, "_") ? SORT_LIST : SORT_UNKNOWN;
    case NODE_CONSTANT_VARIABLE:
    case NODE_WORD_VARIABLE: return SORT_CONSTANT;
    case NODE_TYPE_VARIABLE: return SORT_TYPE;
    default: return SORT_UNKNOWN;
    }
}

const Node *skip_splat(const Node *node) {
    while (node->kind == NODE_SPLAT)
        node = node->first->kind == NODE_TYPED ? node->first->last : node->first;
    return node;
}

const Node *substitute(const Node *node, Scope **scope) {
    for (;;) {
        node = skip_splat(node);
        Sort sort = sort_of_name(node);
        const Binding *binding = sort ? scope_find(*scope, sort, node->text) : NULL;
        if (!binding || !binding->node)
            return node;
        node = binding->node;
        *scope = binding->node_scope;
    }
}

// An unknown name becomes a new variable. check_bindings reports the unbound ones afterwards,
// since a guard may use a name from a later line.
Term *lower_variable(Lowering *lowering, Sort sort, const char *name, Span span) {
    const Binding *binding = scope_find(lowering->scope, sort, name);
    if (binding && binding->node) {
        Scope *scope = lowering->scope;
        lowering->scope = binding->node_scope;
        Term *term = lower_operand(lowering, binding->node);
        lowering->scope = scope;
        return term;
    }
    Term *member =
        !binding && sort == SORT_VALUE ? lower_member_of_list(lowering, name, span) : NULL;
    if (member)
        return member;
    if (!binding && lowering->scope->is_row) {
        lower_error(lowering, span, NULL, "a row can mention only the variables of an outer 'for'");
        return term_new(lowering, TERM_ANY, span, 0);
    }
    return term_for_slot(lowering,
                         binding ? binding->slot : variable_new(lowering, sort, name, span), span);
}

static Term *lower_integer(Lowering *lowering, const Node *node) {
    bool negative = node->text[0] == '-';
    const char *digits = node->text + negative;
    bool is_hex = string_starts_with(digits, "0x");
    if (node->length > LIMIT_INTEGER_BITS / 4) {
        lower_error(lowering, node->span, NULL, "this number has more digits than the limit of %d",
                    LIMIT_INTEGER_BITS / 4);
        return lower_failed(lowering, node);
    }
    Term *term = term_new(lowering, TERM_INTEGER, node->span, 0);
    term->integer =
        bits_parse(lowering->arena, slice_of(digits + (is_hex ? 2 : 0)), is_hex ? 16 : 10);
    if (is_hex && node->length == strlen("0x") + 16 && !negative)
        term->float_format = IR_DOUBLE;
    if (negative) {
        Bits zero = bits_from_int(lowering->arena, term->integer.width, 0);
        bits_binary(lowering->arena, IR_SUB, 0, zero, term->integer, &term->integer);
        term->integer =
            bits_resize(lowering->arena, term->integer, bits_signed_width(term->integer), true);
    }
    return term;
}

static Term *lower_float_bits(Lowering *lowering, const Node *node) {
    static const struct FloatSpelling {
        char letter;
        IrPrimitive format;
        unsigned digits;
    } spellings[] = {{'H', IR_HALF, 4},
                     {'R', IR_BFLOAT, 4},
                     {'K', IR_X86_FP80, 20},
                     {'L', IR_FP128, 32},
                     {'M', IR_PPC_FP128, 32}};
    const struct FloatSpelling *spelling = spellings;
    while (spelling->letter != node->text[2])
        spelling++;
    size_t count = node->length - 3;
    if (count > spelling->digits) {
        lower_error(lowering, node->span, NULL, "no %s has this many digits",
                    count > 32 ? "float" : ir_primitive_name(spelling->format));
        return lower_failed(lowering, node);
    }
    // As LLVM reads them: 0xL and 0xM give their low 64 bits first, and 0xK its high 16.
    const char *digits = node->text + 3;
    size_t head = spelling->digits == 32 ? (count < 16 ? 0 : 16) : count < 4 ? count : 4;
    Slice parts[] = {{digits, head}, {digits + head, count - head}};
    uint64_t words[2] = {0};
    for (size_t i = 0; i < 2; i++)
        if (parts[i].length)
            words[i ^ (spelling->format == IR_X86_FP80)] =
                bits_low_word(bits_parse(lowering->arena, parts[i], 16));
    Term *term = term_new(lowering, TERM_FLOAT_BITS, node->span, 0);
    term->float_format = spelling->format;
    term->integer = (Bits){4 * spelling->digits, .word = words[0]};
    if (term->integer.width > 64)
        term->integer.words = arena_copy(lowering->arena, words, sizeof words);
    return term;
}

static Term *lower_float(Lowering *lowering, const Node *node) {
    if (string_starts_with(node->text, "0x"))
        return lower_float_bits(lowering, node);
    if (string_starts_with(node->text, "-0x")) {
        lower_error(lowering, node->span, NULL, "the bits of a float cannot have a sign");
        return lower_failed(lowering, node);
    }
    Term *term = term_new(lowering, TERM_FLOAT, node->span, 0);
    term->real = parse_real(node->text);
    bool is_zero = strspn(node->text, "-0.") == strcspn(node->text, "eE");
    term->digits = is_zero ? NULL : node->text;
    return term;
}

static Term *lower_literal(Lowering *lowering, const Node *node) {
    const char *word = node->text;
    TermKind kind = word_in(word, "true false")     ? TERM_BOOLEAN
                    : word_in(word, "nan inf -inf") ? TERM_FLOAT
                    : string_is(word, "null")       ? TERM_NULL
                    : string_is(word, "undef")      ? TERM_UNDEF
                    : string_is(word, "poison")     ? TERM_POISON
                                                    : TERM_ZERO;
    Term *term = term_new(lowering, kind, node->span, 0);
    if (kind == TERM_FLOAT) {
        term->real = word[0] == 'n' ? NAN : word[0] == '-' ? -INFINITY : INFINITY;
        term->digits = word[0] == 'n' ? word : NULL;
    } else {
        term->flag = string_is(word, "true");
    }
    return term;
}

static Term *string_term(Lowering *lowering, TermKind kind, const Node *node, size_t skipped) {
    Term *term = term_new(lowering, kind, node->span, 0);
    term->string = (Slice){node->text + skipped, node->length - skipped};
    return term;
}

static Term *lower_setting(Lowering *lowering, const Node *node) {
    bool is_option = string_starts_with(node->text, "option.");
    Term *term = string_term(lowering, is_option ? TERM_OPTION : TERM_FACT, node,
                             strlen(is_option ? "option." : "platform."));
    if (is_option)
        arena_push(lowering->arena, &lowering->program->options_used, term);
    else
        arena_push(lowering->arena, &lowering->program->facts_used, term);
    return term;
}

Term *lower_children(Lowering *lowering, TermKind kind, const Node *node,
                     Term *lower(Lowering *, const Node *)) {
    Term *term = term_new(lowering, kind, node->span, node->count);
    size_t i = 0;
    EACH_CHILD (child, node)
        term->parts[i++] = lower(lowering, child);
    return term;
}

bool term_is_float_type(const Term *type) {
    if (type->kind == TERM_VECTOR_TYPE)
        type = type->parts[1];
    return type->kind == TERM_PRIMITIVE_TYPE && type->primitive >= IR_HALF &&
           type->primitive <= IR_PPC_FP128;
}

void read_hex_as_float(Term *term, const Node *node) {
    if (term->kind != TERM_INTEGER || node->kind != NODE_INTEGER ||
        !string_starts_with(node->text, "0x"))
        return;
    uint64_t bits = bits_low_word(term->integer);
    term->kind = TERM_FLOAT;
    term->digits = NULL;
    memcpy(&term->real, &bits, sizeof bits);
}

static Term *lower_typed(Lowering *lowering, const Node *node) {
    Term *term = lower_operand(lowering, node->last);
    if (!node->type)
        return term;
    if (term->type) { // it has a type of its own, which this one must equal
        if (lowering->side != SIDE_PATTERN)
            return term;
        int slot = variable_new(lowering, SORT_VALUE, NULL, node->span);
        lowering->rule->variables.items[slot].definition = term;
        term = term_for_slot(lowering, slot, node->span);
    }
    term->type = lower_type(lowering, node->type);
    if (term_is_float_type(term->type))
        read_hex_as_float(term, skip_splat(node->last));
    return term;
}

static Term *lower_through(Lowering *lowering, const Node *node) {
    IrOpcodeSet *opcodes = ARENA_NEW(lowering->arena, IrOpcodeSet);
    EACH_CHILD (name, node->first)
        if (!ir_opcode_set_add(opcodes, name->text))
            lower_error(lowering, name->span, "write 'cast', or opcodes joined by '|'",
                        "'%s' is no opcode", name->text);
    if (lowering->side != SIDE_PATTERN)
        lower_error(lowering, node->span, NULL, "'through' belongs in the match");
    Term *term = term_new(lowering, TERM_THROUGH, node->span, 1);
    term->through = opcodes;
    term->parts[0] = lower_operand(lowering, node->last);
    return term;
}

static Term *lower_nested(Lowering *lowering, const Node *node) {
    if (lowering->side == SIDE_EXPRESSION) {
        lower_error(lowering, node->span,
                    node->first->kind == NODE_WORD_VARIABLE
                        ? "to subtract, put a space on both sides of '-'"
                        : "to test a value, write: let (PATTERN) = %value",
                    "an instruction cannot stand in an expression");
        return lower_failed(lowering, node);
    }
    Term *term = lower_instruction(lowering, node);
    if (lowering->side == SIDE_RESULT || term->kind != TERM_OPERATION)
        return term;
    int slot = variable_new(lowering, SORT_VALUE, NULL, node->span);
    lowering->rule->variables.items[slot].definition = term;
    return term_for_slot(lowering, slot, node->span);
}

// Its one part is the operation.
static Term *lower_constant_expression(Lowering *lowering, const Node *node) {
    Term *operation = lower_nested(lowering, node);
    Term *term = term_new(lowering, TERM_AGGREGATE, node->span, 1);
    term->string = slice_of(node->first->text);
    term->parts[0] = operation;
    term->type = operation->type;
    return term;
}

// The limit on operands holds back named patterns and searches among many names. A script's text
// has no such patterns, so its literals are free.
static Term *lower_member(Lowering *lowering, const Node *node) {
    size_t terms = lowering->term_count, names = lowering->rule->variables.count;
    Term *term = lower_operand(lowering, node);
    if (lowering->names_are_open && !lowering->failed && names == lowering->rule->variables.count)
        lowering->term_count = terms;
    return term;
}

static Term *lower_aggregate(Lowering *lowering, const Node *node) {
    const char *hint = "a script can make one of any size, with llrw.array";
    size_t terms = 0;
    EACH_CHILD (member, node)
        terms += member->kind == NODE_TYPED ? 2 : 1;
    if (lowering->names_are_open || terms <= LIMIT_RULE_TERMS)
        return lower_children(lowering, TERM_AGGREGATE, node, lower_member);
    lower_error(lowering, (Span){node->span.source, node->span.begin, node->span.begin + 1}, hint,
                "this constant of %u members is past the limit of %d operands and types in a rule",
                node->count, LIMIT_RULE_TERMS);
    return lower_failed(lowering, node);
}

static Term *lower_rest(Lowering *lowering, const Node *node) {
    if (sort_of_name(node))
        return lower_variable(lowering, SORT_LIST, node->text, node->span);
    if (lowering->side != SIDE_PATTERN)
        lower_error(lowering, node->span, "name it in the match, as in %args...",
                    "'...' stands for nothing here");
    Term *term = term_new(lowering, TERM_REST, node->span, 0);
    term->slot = NO_SLOT;
    return term;
}

static Term *lower_lanes(Lowering *lowering, const Node *node) {
    Term *term = lower_variable(lowering, SORT_CONSTANT, node->text, node->span);
    if (term->kind == TERM_VARIABLE && lowering->side == SIDE_PATTERN)
        lowering->rule->variables.items[term->slot].has_lanes = lowering->has_lanes = true;
    return term;
}

static Term *misplaced(Lowering *lowering, const Node *node, const char *message) {
    lower_error(lowering, node->span, NULL, "%s", message);
    return lower_failed(lowering, node);
}

static Term *lower_any(Lowering *lowering, const Node *node) {
    if (lowering->side != SIDE_PATTERN)
        lower_error(lowering, node->span,
                    node->kind == NODE_ANY ? "give it a name in the match"
                                           : "write the node out, as in !{i32 1}",
                    "'%.*s' stands for nothing outside the match",
                    SLICE_ARGS(span_text(node->span)));
    return term_new(lowering, TERM_ANY, node->span, 0);
}

static Term *lower_node(Lowering *lowering, const Node *node, bool as_source) {
    switch (node->kind) {
    case NODE_LOCAL:
    case NODE_CONSTANT_VARIABLE:
    case NODE_WORD_VARIABLE:
        return lower_variable(lowering, sort_of_name(node), node->text, node->span);
    case NODE_REST: return lower_rest(lowering, node);
    case NODE_LANES: return lower_lanes(lowering, node);
    case NODE_REPETITION:
        return misplaced(lowering, node, "only the operands of an instruction can repeat");
    case NODE_ENTRY:
        return misplaced(lowering, node,
                         "only 'lookup' takes KEY: VALUE, after its first argument");
    case NODE_ANY:
    case NODE_METADATA_NUMBER: return lower_any(lowering, node);
    case NODE_SPLAT: return lower_node(lowering, skip_splat(node), as_source);
    case NODE_TYPED: return lower_typed(lowering, node);
    case NODE_INTEGER: return lower_integer(lowering, node);
    case NODE_FLOAT: return lower_float(lowering, node);
    case NODE_LITERAL: return lower_literal(lowering, node);
    case NODE_WORD:
    case NODE_STRING: return string_term(lowering, TERM_STRING, node, 0);
    case NODE_BYTES: return string_term(lowering, TERM_BYTES, node, 0);
    case NODE_SETTING_NAME: return lower_setting(lowering, node);
    case NODE_GLOBAL: return lower_global(lowering, node);
    case NODE_BRACKETS:
    case NODE_AGGREGATE: return lower_aggregate(lowering, node);
    case NODE_TUPLE: return lower_children(lowering, TERM_TUPLE, node, lower_operand);
    case NODE_APPLY: return lower_application(lowering, node, as_source);
    case NODE_THROUGH: return lower_through(lowering, node);
    case NODE_INSTRUCTION: return (as_source ? lower_instruction : lower_nested)(lowering, node);
    case NODE_CONSTANT_EXPRESSION: return lower_constant_expression(lowering, node);
    default: break;
    }
    if (node_is_type(node))
        return lower_type(lowering, node);
    lower_error(lowering, node->span, NULL, "expected an operand");
    return lower_failed(lowering, node);
}

// Named patterns may use one another, so what they expand to needs its own limits.
static Term *lower_within_limits(Lowering *lowering, const Node *node, bool as_source) {
    if (lowering->depth > 2 * (size_t)LIMIT_NESTING || lowering->term_count > LIMIT_RULE_TERMS) {
        if (!lowering->failed)
            lower_error(lowering, lowering->rule->group->span,
                        lowering->names_are_open
                            ? "split it; llrw.array makes a constant of any size from a list"
                            : "split the rule; a named pattern cannot use itself",
                        "this %s expands past the limits of %d levels and %d operands",
                        lowering->names_are_open ? "text" : "rule", LIMIT_NESTING,
                        LIMIT_RULE_TERMS);
        lowering->term_count = SIZE_MAX / 2;
        return lower_failed(lowering, node);
    }
    lowering->depth++;
    Term *term = lower_node(lowering, node, as_source);
    lowering->depth--;
    return term;
}

Term *lower_operand(Lowering *lowering, const Node *node) {
    return lower_within_limits(lowering, node, false);
}

Term *lower_source(Lowering *lowering, const Node *node) {
    return lower_within_limits(lowering, node, true);
}

Term *lower_on_side(Lowering *lowering, const Node *node, Side side) {
    Side outer = lowering->side;
    lowering->side = side;
    Term *term = lower_operand(lowering, node);
    lowering->side = outer;
    return term;
}
