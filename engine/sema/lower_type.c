// Lowers types, and the @names of globals with their alternatives, globs and captures.
#include "sema/lower.h"

static Term *lower_type_word(Lowering *lowering, const Node *node) {
    IrPrimitive primitive = ir_primitive_named(node->text);
    bool is_integer = primitive == IR_NO_PRIMITIVE;
    Term *term =
        term_new(lowering, is_integer ? TERM_INTEGER_TYPE : TERM_PRIMITIVE_TYPE, node->span, 0);
    unsigned long long width = is_integer ? strtoull(node->text + 1, NULL, 10) : 1;
    if (!width || width > IR_WIDEST_INTEGER)
        lower_error(lowering, node->span, NULL, "an integer type has 1 to %d bits",
                    IR_WIDEST_INTEGER);
    if (is_integer)
        term->width = (unsigned)width;
    else
        term->primitive = primitive;
    return term;
}

static Term *lower_pointer_type(Lowering *lowering, const Node *node) {
    Term *term = term_new(lowering, TERM_POINTER_TYPE, node->span, 2);
    // `ptr` has no pointee even in a result.
    term->parts[0] = node->first->kind == NODE_TYPE_ANY
                         ? term_new(lowering, TERM_ANY, node->span, 0)
                         : lower_type(lowering, node->first);
    if (node->count > 1) {
        term->parts[1] = lower_operand(lowering, node->last);
    } else {
        term->parts[1] = term_new(lowering, TERM_INTEGER, node->span, 0);
        term->parts[1]->integer = (Bits){.width = 1};
    }
    return term;
}

static Term *lower_member_types(Lowering *lowering, TermKind kind, const Node *node) {
    bool variadic = kind == TERM_FUNCTION_TYPE && node->last->kind == NODE_REST;
    Term *term = term_new(lowering, kind, node->span, node->count - variadic);
    term->flag = variadic || node->length > 0;
    const Node *member = node->first;
    for (size_t i = 0; i < term->count; i++, member = member->next)
        term->parts[i] = lower_type(lowering, member);
    return term;
}

static Term *lower_target_type(Lowering *lowering, const Node *node) {
    Term *term = term_new(lowering, TERM_TARGET_TYPE, node->span, node->count);
    term->string = slice_of(node->text);
    size_t i = 0;
    EACH_CHILD (parameter, node) {
        if (parameter->kind == NODE_REST && (parameter->next || parameter->length))
            lower_error(lowering, parameter->span, NULL, "only a bare '...' can end a target type");
        term->parts[i++] = lower_operand(lowering, parameter);
    }
    return term;
}

Term *lower_type(Lowering *lowering, const Node *node) {
    Term *term;
    switch (node->kind) {
    case NODE_TYPE_WORD: return lower_type_word(lowering, node);
    case NODE_TYPE_VARIABLE: return lower_variable(lowering, SORT_TYPE, node->text, node->span);
    case NODE_LOCAL:
    case NODE_TYPE_NAME:
        term = term_new(lowering, TERM_NAMED_TYPE, node->span, 0);
        term->string = slice_of(node->text);
        return term;
    case NODE_ANY:
    case NODE_TYPE_ANY:
        return lower_operand(lowering, &(Node){.kind = NODE_ANY, .span = node->span});
    case NODE_APPLY: return lower_operand(lowering, node);
    case NODE_POINTER_TYPE: return lower_pointer_type(lowering, node);
    case NODE_VECTOR_TYPE:
    case NODE_ARRAY_TYPE:
        term =
            term_new(lowering, node->kind == NODE_ARRAY_TYPE ? TERM_ARRAY_TYPE : TERM_VECTOR_TYPE,
                     node->span, 2);
        term->flag = node->length > 0;
        term->parts[0] = lower_operand(lowering, node->first);
        term->parts[1] = lower_type(lowering, node->last);
        return term;
    case NODE_STRUCT_TYPE: return lower_member_types(lowering, TERM_STRUCT_TYPE, node);
    case NODE_FUNCTION_TYPE: return lower_member_types(lowering, TERM_FUNCTION_TYPE, node);
    case NODE_TARGET_TYPE: return lower_target_type(lowering, node);
    default:
        lower_error(lowering, node->span, NULL, "expected a type");
        return term_new(lowering, TERM_ANY, node->span, 0);
    }
}

typedef struct NameReader {
    Lowering *lowering;
    Span span;
    NameChoice choice;
    Terms captures;
    Text pending;  // literal bytes not yet in a piece
    Text spelling; // with a family's variables filled in, and captures unnamed
} NameReader;

static void end_text(NameReader *reader) {
    Arena *arena = reader->lowering->arena;
    if (!reader->pending.length)
        return;
    text_append(&reader->spelling, reader->pending.bytes, reader->pending.length);
    NamePiece piece = {PIECE_TEXT, syntax_unescape(arena, text_slice(&reader->pending)), 0};
    arena_push(arena, &reader->choice, piece);
    text_truncate(&reader->pending, 0);
}

// Adds a `*`, or a `{$name}` if `capture` is given.
static void add_wildcard(NameReader *reader, Term *capture) {
    Arena *arena = reader->lowering->arena;
    end_text(reader);
    text_add(&reader->spelling, capture ? "{$}" : "*");
    NamePiece piece = {capture ? PIECE_CAPTURE : PIECE_STAR, {0}, reader->captures.count};
    arena_push(arena, &reader->choice, piece);
    if (capture)
        arena_push(arena, &reader->captures, capture);
}

static void read_capture(NameReader *reader, Slice name) {
    Lowering *lowering = reader->lowering;
    bool is_type = name.length && name.bytes[0] >= 'A' && name.bytes[0] <= 'Z';
    Node variable = {.kind = is_type ? NODE_TYPE_VARIABLE : NODE_CONSTANT_VARIABLE,
                     .span = reader->span,
                     .text = arena_strndup(lowering->arena, name.bytes, name.length)};
    Scope *scope = lowering->scope;
    const Node *given = substitute(&variable, &scope);
    if (given->kind == NODE_WORD || given->kind == NODE_STRING || given->kind == NODE_INTEGER ||
        given->kind == NODE_TYPE_WORD) {
        text_add(&reader->pending, given->text);
        return;
    }
    if (!name.length || (is_type && lowering->side == SIDE_PATTERN))
        lower_error(lowering, reader->span, NULL,
                    "a piece of a name is captured in lower case, as in {$name}");
    add_wildcard(reader, lower_operand(lowering, &variable));
}

// Reads one alternative, and returns where it ends.
static const char *read_choice(NameReader *reader, const char *at) {
    at += strspn(at, " \t|@");
    bool quoted = *at == '"';
    for (at += quoted; *at && !strchr(quoted ? "\"" : " \t|", *at); at++) {
        size_t length = strcspn(at, "}\"");
        if (*at == '*') {
            add_wildcard(reader, NULL);
        } else if (at[0] == '{' && at[1] == '$' && at[length] == '}') {
            read_capture(reader, (Slice){at + 2, length - 2});
            at += length;
        } else {
            text_append(&reader->pending, at, 1);
        }
    }
    end_text(reader);
    text_add(&reader->spelling, "\"");
    return at + (quoted && *at);
}

static const char *exact_name(const NameChoice *choice) {
    return choice->count == 1 && choice->items[0].kind == PIECE_TEXT ? choice->items[0].text.bytes
                                                                     : NULL;
}

static void index_names(Program *program, NameSet *names) {
    bool has_glob = false;
    for (size_t i = 0; i < names->choices.count; i++) {
        const char *name = exact_name(&names->choices.items[i]);
        has_glob |= !name || names->is_demangled;
        if (!name)
            continue;
        NameSetList *link = ARENA_NEW(&program->arena, NameSetList);
        *link = (NameSetList){names, string_map_get(&program->exact_names, slice_of(name))};
        string_map_put(&program->exact_names, slice_of(name), link);
    }
    if (has_glob)
        arena_push(&program->arena, &program->globs, names);
    if (names->choices.count == 1)
        names->exact = exact_name(&names->choices.items[0]);
    string_map_put(&program->name_sets, slice_of(names->spelling), names);
}

Term *lower_global(Lowering *lowering, const Node *node) {
    NameReader reader = {.lowering = lowering, .span = node->span};
    NameSet *names = ARENA_NEW(lowering->arena, NameSet);
    for (const char *at = node->text; *at;) {
        reader.choice = (NameChoice){0};
        at = read_choice(&reader, at);
        arena_push(lowering->arena, &names->choices, reader.choice);
    }
    text_free(&reader.pending);
    names->spelling = text_move_to(lowering->arena, &reader.spelling);
    names->is_demangled = strstr(names->spelling, "::") != NULL;
    if (names->is_demangled && lowering->side == SIDE_RESULT && !strchr(node->text, '"'))
        lower_error(lowering, node->span, "a name that really holds '::' goes in quotes",
                    "a result needs the mangled name");
    bool is_open = names->choices.count > 1 || (!reader.choice.count && node->kind != NODE_NAMED);
    for (size_t i = 0; i < reader.choice.count; i++)
        is_open |= reader.choice.items[i].kind == PIECE_STAR;
    if (is_open && lowering->side != SIDE_PATTERN)
        lower_error(lowering, node->span, "capture the part that varies: @\"prefix{$rest}\"",
                    "outside the match, a name must be just one name");

    Term *term = term_new(lowering, TERM_GLOBAL, node->span, 0);
    term->parts = reader.captures.items;
    term->count = (uint32_t)reader.captures.count;
    term->names = string_map_get(&lowering->program->name_sets, slice_of(names->spelling));
    if (!term->names) {
        index_names(lowering->program, names);
        term->names = names;
    }
    return term;
}
