// Lowers an instruction. The grammar gives its flags, types, operands and attachments as one list,
// and the opcode decides what each of them is.
#include "ir/create.h"
#include "ir/metadata.h"
#include "sema/lower.h"

typedef struct Reader {
    Lowering *lowering;
    const Node *node;
    Operation *operation;
    const char *name; // of the opcode, for messages
    Terms operands;
    Term *type;
    bool in_pattern, past_callee, lacks_operand;
} Reader;

static Details *details_of(Reader *reader) {
    Operation *operation = reader->operation;
    if (!operation->details) {
        operation->details = ARENA_NEW(reader->lowering->arena, Details);
        operation->details->convention = IR_NO_CONVENTION;
    }
    return operation->details;
}

static const Attributes *argument_attributes(Lowering *lowering, const Node *argument) {
    if (argument->kind != NODE_TYPED || argument->count == 1)
        return NULL;
    Attributes *attributes = ARENA_NEW(lowering->arena, Attributes);
    for (const Node *word = argument->first; word != argument->last; word = word->next)
        lower_attribute(lowering, attributes, word);
    return attributes;
}

void lower_attachment(Lowering *lowering, const Node *node, Attachments *attachments) {
    if (string_is(node->text, "dbg")) // the editor sets debug locations itself
        return;
    Attachment attachment = {slice_of(node->text),
                             node->first ? lower_operand(lowering, node->first) : NULL, node->span};
    arena_push(lowering->arena, attachments, attachment);
}

static void unknown_word(Reader *reader, const Node *word) {
    IrOpcode opcode = reader->operation->opcode;
    Suggestion suggestion = {.typed = word->text};
    Text known = {0};
    for (IrFlags flags = ir_opcode_flags(opcode); flags; flags &= flags - 1) {
        suggestion_offer(&suggestion, ir_flag_name(flags));
        text_add_listed(&known, ir_flag_name(flags));
    }
    const char *name;
    for (IrQualifier q = opcode == IR_ICMP ? IR_EQ : 0; (name = ir_qualifier_name(opcode, q));
         q++) {
        suggestion_offer(&suggestion, name);
        text_add_listed(&known, name);
    }
    Arena *arena = reader->lowering->arena;
    const char *list = known.length ? arena_printf(arena, "it takes: %s", known.bytes) : NULL;
    text_free(&known);
    if (string_is(word->text, "named"))
        list = "a name comes last, in quotes: named \"sum\"";
    lower_error(reader->lowering, word->span, suggestion_hint(&suggestion, arena, list),
                "'%s' cannot be '%s'", reader->name, word->text);
}

static void read_sync_scope(Reader *reader, const Node *word) {
    const Node *scope = parse_inside(reader->lowering, word, strchr(word->text, '(') + 1,
                                     word->text + word->length - 1);
    if (scope)
        details_of(reader)->sync_scope = lower_operand(reader->lowering, scope);
}

static bool read_atomic_word(Reader *reader, const Node *node) {
    const char *word = node->text;
    IrOpcode opcode = reader->operation->opcode;
    IrOrdering ordering = ir_ordering_named(word);
    bool can_be_atomic =
        opcode == IR_FENCE || (opcode != IR_ALLOCA && ir_opcode_shape(opcode) == IR_SHAPE_MEMORY);
    if (!can_be_atomic || !(ordering || string_starts_with(word, "syncscope(")))
        return false;
    Details *details = details_of(reader);
    if (!ordering)
        read_sync_scope(reader, node);
    else
        *(details->ordering && opcode == IR_CMPXCHG ? &details->failure_ordering
                                                    : &details->ordering) = ordering;
    reader->operation->flags |= ir_opcode_flags(opcode) & IR_ATOMIC;
    return true;
}

static void read_call_word(Reader *reader, const Node *word) {
    Details *details = details_of(reader);
    int convention = ir_convention_named(word->text);
    if (convention != IR_NO_CONVENTION)
        details->convention = convention;
    else if (!word_in(word->text, "dso_local local_unnamed_addr unnamed_addr"))
        lower_attribute(reader->lowering,
                        reader->past_callee ? &details->function_attributes
                                            : &details->result_attributes,
                        word);
}

static void read_word(Reader *reader, const Node *node) {
    Operation *operation = reader->operation;
    IrOpcode opcode = operation->opcode;
    Scope *scope = reader->lowering->scope;
    const Node *word = substitute(node, &scope);
    bool may_be_qualified = !opcode || ir_opcode_has_qualifier(opcode);
    IrFlags flags = ir_flags_named(word->text),
            allowed = ir_opcode_flags(opcode == IR_INVOKE ? IR_CALL : opcode);
    if (word->kind == NODE_WORD_VARIABLE || word->kind == NODE_CONSTANT_VARIABLE ||
        word->kind == NODE_APPLY) {
        if (!may_be_qualified || operation->qualifier_term)
            lower_error(reader->lowering, node->span, "only a 'for' can vary a flag",
                        "'%s' has no predicate for this to stand for", reader->name);
        operation->qualifier_term = lower_operand(reader->lowering, node);
    } else if (!word->length && word->kind == NODE_STRING) {
        return; // a row of a family that has no flag
    } else if (ir_qualifier_named(opcode, word->text) != IR_NO_QUALIFIER) {
        operation->qualifier = ir_qualifier_named(opcode, word->text);
    } else if (flags && (!opcode || !(flags & ~allowed))) {
        operation->flags |= flags;
    } else if (ir_opcode_is_call(opcode)) {
        read_call_word(reader, word);
    } else if (!opcode && (ir_qualifier_named(IR_ICMP, word->text) != IR_NO_QUALIFIER ||
                           ir_qualifier_named(IR_FCMP, word->text) != IR_NO_QUALIFIER)) {
        operation->qualifier_term = lower_operand(reader->lowering, node);
    } else if (!read_atomic_word(reader, word)) {
        unknown_word(reader, word);
    }
}

// `?` after a cast's opcode, or `?(CONDITION)` after that or a flag.
static void read_condition(Reader *reader, const Node *node, const Node *word) {
    Lowering *lowering = reader->lowering;
    Operation *operation = reader->operation;
    Scope *scope = lowering->scope;
    bool is_of_opcode = word == reader->node->first;
    IrFlags flags = is_of_opcode ? 0 : ir_flags_named(substitute(word, &scope)->text);
    if (reader->in_pattern)
        lower_error(lowering, node->span,
                    "a pattern can ask has_flag(%r, \"nuw\"), or look 'through' casts",
                    "'?' belongs in the result");
    else if (is_of_opcode ? operation->opcode && ir_opcode_shape(operation->opcode) != IR_SHAPE_CAST
                          : !flags)
        lower_error(lowering, node->span, NULL, "only a cast or a flag can have '?'");
    else if (flags && !node->first)
        lower_error(lowering, node->span, NULL, "this flag needs a condition, as in nuw?(...)");
    else if (operation->opcode &&
             (flags &
              ~ir_opcode_flags(operation->opcode == IR_INVOKE ? IR_CALL : operation->opcode)))
        unknown_word(reader, word);
    operation->is_optional |= is_of_opcode;
    if (node->first)
        arena_push(lowering->arena, &details_of(reader)->conditions,
                   (Condition){flags, lower_on_side(lowering, node->first, SIDE_EXPRESSION)});
}

// A template, like the name of a global.
static void read_name(Reader *reader, const Node *node) {
    if (reader->in_pattern)
        lower_error(reader->lowering, node->span, "a guard can ask name(%r)",
                    "'named' belongs in the result");
    Slice quoted = span_text(node_name(node));
    Node template = {NODE_NAMED, .span = node_name(node),
                     .text = arena_strndup(reader->lowering->arena, quoted.bytes, quoted.length)};
    details_of(reader)->name = lower_global(reader->lowering, &template);
}

static void report_missing_operand(Reader *reader, const Node *type) {
    Lowering *lowering = reader->lowering;
    const char *hint = NULL;
    if (type->kind == NODE_TYPE_VARIABLE)
        hint = arena_printf(lowering->arena,
                            "a capital letter makes $%s a type; a constant is written $%c%s",
                            type->text, type->text[0] | 32, type->text + 1);
    reader->lacks_operand = true;
    lower_error(lowering, type->span, hint, "expected an operand after this type");
}

// Whether an operand without a type of its own is a float.
static bool takes_floats(const Reader *reader) {
    IrOpcode opcode = reader->operation->opcode;
    if (ir_operand_role(opcode, 1, 0) == IR_FLOATS)
        return true;
    const Term *type = opcode == IR_PHI ? reader->type : NULL;
    if (!opcode && reader->operands.count == 1)
        type = reader->operands.items[0]->type;
    return type && term_is_float_type(type);
}

static void add_operand(Reader *reader, const Node *node) {
    const Node *bare = node->kind == NODE_TYPED ? node->last : node;
    if (bare->kind == NODE_REPETITION && bare == node && bare->first->kind == NODE_BRACKETS &&
        (reader->operation->opcode != IR_PHI || bare->first->count != 2))
        lower_error(reader->lowering, node->span, NULL,
                    "only the entry of a phi repeats in brackets: [ value, block ]...");
    if (bare->kind == NODE_REPETITION && bare->first->kind != NODE_BRACKETS &&
        reader->operation->opcode == IR_PHI)
        lower_error(reader->lowering, node->span, NULL,
                    "a phi repeats whole entries: [ value, block ]...");
    if (bare->kind == NODE_REPETITION && bare != node)
        lower_error(reader->lowering, node->span, NULL,
                    "the type of a repeated operand goes inside its parentheses");
    Term *operand = bare->kind == NODE_REPETITION ? lower_repetition(reader->lowering, bare)
                                                  : lower_operand(reader->lowering, node);
    if (takes_floats(reader)) {
        Scope *scope = reader->lowering->scope;
        read_hex_as_float(operand, substitute(node, &scope));
    }
    if (term_is_type(operand) ||
        (operand->kind == TERM_VARIABLE &&
         reader->lowering->rule->variables.items[operand->slot].sort == SORT_TYPE))
        report_missing_operand(reader, node);
    if (ir_opcode_is_call(reader->operation->opcode))
        operand->attributes = argument_attributes(reader->lowering, node);
    else if (node->kind == NODE_TYPED && node->count > 1)
        unknown_word(reader, node->first);
    if (operand->kind == TERM_REST && reader->operation->has_rest && reader->in_pattern)
        lower_error(reader->lowering, node->span, NULL,
                    "a pattern can have only one '...' in a list");
    reader->operation->has_rest |= operand->kind == TERM_REST;
    arena_push(reader->lowering->arena, &reader->operands, operand);
}

static bool is_operand_or_type(const Node *node) {
    return node && (node->kind >= NODE_TYPED || node->kind == NODE_INSTRUCTION ||
                    node->kind == NODE_THROUGH);
}

// `%a` or `_` before a comma is the element type of a GEP only if a pointer seems to follow.
static bool starts_with_element_type(const Node *first) {
    const Node *second = first->next;
    if (second->kind == NODE_TYPED && second->type)
        return second->type->kind == NODE_POINTER_TYPE ||
               (second->type->kind == NODE_VECTOR_TYPE &&
                second->type->last->kind == NODE_POINTER_TYPE);
    if (first->kind == NODE_ANY)
        return is_operand_or_type(second->next) && second->kind != NODE_INTEGER &&
               second->kind != NODE_CONSTANT_VARIABLE;
    return (first->text[0] >= 'A' && first->text[0] <= 'Z') ||
           string_starts_with(first->text, "struct.") ||
           string_starts_with(first->text, "class.") || string_starts_with(first->text, "union.");
}

static bool has_lone_type(const Reader *reader) {
    return reader->type || (reader->operation->details && reader->operation->details->subject_type);
}

// Whether this part is a type that stands alone, like the first of a load.
static bool is_lone_type(const Reader *reader, const Node *part) {
    IrOpcode opcode = reader->operation->opcode;
    if (node_is_type(part))
        return true;
    bool could_be = part->kind == NODE_LOCAL || part->kind == NODE_ANY || part->kind == NODE_APPLY;
    if (!could_be || has_lone_type(reader) || reader->operands.count != (opcode == IR_VA_ARG))
        return false;
    if (opcode == IR_ALLOCA || opcode == IR_VA_ARG)
        return true;
    return is_operand_or_type(part->next) &&
           (opcode == IR_LOAD ||
            (opcode == IR_GEP && part->kind != NODE_APPLY && starts_with_element_type(part)));
}

// As in `load i32 ...`, where the type is not that of an operand.
static bool is_lone_type_and_rest(const Reader *reader, const Node *part) {
    IrOpcode opcode = reader->operation->opcode;
    return part->kind == NODE_TYPED && part->type && part->count == 1 &&
           part->last->kind == NODE_REST && !reader->operands.count && !has_lone_type(reader) &&
           (opcode == IR_LOAD || opcode == IR_ALLOCA || opcode == IR_GEP || opcode == IR_PHI ||
            opcode == IR_LANDINGPAD);
}

static void read_lone_type(Reader *reader, const Node *node) {
    IrOpcode opcode = reader->operation->opcode;
    Term *type = lower_type(reader->lowering, node);
    bool is_void = type->kind == TERM_PRIMITIVE_TYPE && type->primitive == IR_VOID;
    if (opcode == IR_ALLOCA || opcode == IR_GEP || type->kind == TERM_FUNCTION_TYPE)
        details_of(reader)->subject_type = type;
    else if (opcode == IR_RET && is_void)
        reader->operation->any_operands = false;
    else if (ir_opcode_is_call(opcode) || opcode == IR_LOAD || opcode == IR_VA_ARG ||
             opcode == IR_PHI || opcode == IR_LANDINGPAD ||
             (reader->in_pattern && !opcode && !reader->operation->opcode_term))
        reader->type = type;
    else
        report_missing_operand(reader, node);
}

// `[ %a, %b ]` holds the entry of a phi, or the cases or targets of a jump.
static bool read_brackets(Reader *reader, const Node *part) {
    IrOpcode opcode = reader->operation->opcode;
    const Node *brackets = part->kind == NODE_TYPED ? part->last : part;
    if (brackets->kind == NODE_REPETITION && opcode == IR_PHI) {
        if (part->type)
            reader->type = lower_type(reader->lowering, part->type);
        add_operand(reader, brackets);
        return true;
    }
    if (brackets->kind != NODE_BRACKETS ||
        (opcode != IR_PHI && opcode != IR_SWITCH && opcode != IR_INDIRECTBR))
        return false;
    if (part->type)
        reader->type = lower_type(reader->lowering, part->type);
    if (opcode == IR_PHI && brackets->count != 2)
        lower_error(reader->lowering, brackets->span, NULL,
                    "an entry of a phi is [ value, block ]");
    EACH_CHILD (item, brackets)
        add_operand(reader, item);
    return true;
}

static Term *lower_assembly(Lowering *lowering, const Node *node) {
    Term *term = term_new(lowering, TERM_ASSEMBLY, node->span, 2);
    EACH_CHILD (flag, node->first) {
        term->assembly |= ir_assembly_flag_named(flag->text);
        if (!ir_assembly_flag_named(flag->text))
            lower_error(lowering, flag->span,
                        "it takes: sideeffect, alignstack, inteldialect, unwind",
                        "'asm' cannot be '%s'", flag->text);
    }
    term->parts[0] = lower_operand(lowering, node->first->next);
    term->parts[1] = lower_operand(lowering, node->last);
    return term;
}

static void read_callee(Reader *reader, const Node *node) {
    // Calls are matched through casts, so a cast in the text changes nothing.
    while (node->kind == NODE_CONSTANT_EXPRESSION || node->kind == NODE_TYPED)
        node = node->kind == NODE_TYPED ? node->last : node->first->next;
    reader->operation->callee =
        (node->kind == NODE_ASSEMBLY ? lower_assembly : lower_operand)(reader->lowering, node);
    reader->past_callee = true;
}

static void read_like(Reader *reader, const Node *node) {
    if (reader->in_pattern)
        lower_error(reader->lowering, node_name(node), NULL, "'like' belongs in the result");
    const Rule *rule = reader->lowering->rule;
    EACH_CHILD (name, node) {
        Term *model = lower_operand(reader->lowering, name);
        if (rule->root && model->kind == TERM_VARIABLE && model->slot == rule->replacement)
            model->slot = rule->root->slot; // what was matched, not what replaces it
        for (size_t i = 0; model->kind == TERM_VARIABLE && i < rule->actions.count; i++) {
            const Action *action = &rule->actions.items[i];
            if (action->kind == ACTION_REPLACE && action->source &&
                action->source->slot == model->slot)
                model->slot = action->target->slot;
        }
        arena_push(reader->lowering->arena, &details_of(reader)->like, model);
    }
}

static void read_part(Reader *reader, const Node *part) {
    Lowering *lowering = reader->lowering;
    IrOpcode opcode = reader->operation->opcode;
    switch (part->kind) {
    case NODE_WORD:
    case NODE_WORD_VARIABLE: read_word(reader, part); return;
    case NODE_RAW:
        lower_attribute(lowering, &details_of(reader)->function_attributes, part);
        return;
    case NODE_LIKE: read_like(reader, part); return;
    case NODE_NAMED: read_name(reader, part); return;
    case NODE_ATTACHMENT:
        lower_attachment(lowering, part, &details_of(reader)->attachments);
        return;
    case NODE_ADDRESS_SPACE:
        details_of(reader)->address_space = lower_operand(lowering, part->first);
        return;
    case NODE_TO:
        if (opcode && ir_opcode_shape(opcode) != IR_SHAPE_CAST)
            lower_error(lowering, part->first->span, NULL, "only a cast has 'to TYPE'");
        reader->type = lower_type(lowering, part->first);
        return;
    case NODE_ALIGN:
        if (opcode && ir_opcode_shape(opcode) != IR_SHAPE_MEMORY)
            lower_error(lowering, part->span, NULL, "'%s' has no alignment", reader->name);
        details_of(reader)->alignment = lower_operand(lowering, part->first);
        return;
    case NODE_EDGES:
        details_of(reader)->normal = lower_operand(lowering, part->first);
        details_of(reader)->unwind = lower_operand(lowering, part->last);
        return;
    case NODE_BUNDLES:
        if (!reader->in_pattern)
            lower_error(lowering, part->span, "a call that replaces a call inherits its bundles",
                        "a result cannot make operand bundles");
        details_of(reader)->has_bundles = true;
        return;
    case NODE_ARGUMENTS:
        reader->operation->any_operands = false;
        EACH_CHILD (argument, part)
            add_operand(reader, argument);
        return;
    default: break;
    }
    if (is_lone_type(reader, part)) {
        read_lone_type(reader, part);
    } else if (is_lone_type_and_rest(reader, part)) {
        read_lone_type(reader, part->type);
        add_operand(reader, part->last);
    } else if (ir_opcode_is_call(opcode) && opcode != IR_CALLBR && !reader->past_callee) {
        read_callee(reader, part);
    } else if (!read_brackets(reader, part)) {
        add_operand(reader, part);
    }
}

static void read_opcode(Reader *reader, const Node *node) {
    Scope *scope = reader->lowering->scope;
    const Node *word = substitute(node, &scope);
    reader->name = word->text;
    if (word->kind == NODE_WORD_VARIABLE || word->kind == NODE_CONSTANT_VARIABLE) {
        reader->operation->opcode_term = lower_operand(reader->lowering, node);
        return;
    }
    reader->operation->opcode = ir_opcode_named(word->text);
    if (reader->operation->opcode || (reader->in_pattern && string_is(word->text, "any")))
        return;
    Suggestion suggestion = {.typed = word->text};
    ir_offer_opcodes(&suggestion);
    lower_error(reader->lowering, word->span,
                suggestion_hint(&suggestion, reader->lowering->arena, NULL),
                "'%.*s' is no instruction that can be built or matched here",
                SLICE_ARGS(span_text(word->span)));
}

// With a condition it may give its operand's type instead of the one that is written.
static void settle_optional_cast(Reader *reader) {
    const Details *details = reader->operation->details;
    if (!reader->lowering->failed && (reader->operands.count != 1 || reader->operation->has_rest))
        lower_error(reader->lowering, reader->node->span, NULL, "a cast takes one operand");
    if (details && details->conditions.count && !details->conditions.items[0].flags) {
        details_of(reader)->subject_type = reader->type;
        reader->type = NULL;
    }
}

static void check_shape(Reader *reader) {
    Operation *operation = reader->operation;
    Lowering *lowering = reader->lowering;
    Span span = reader->node->span;
    const char *fault = NULL;
    if (operation->opcode && !operation->any_operands && !operation->has_rest &&
        !reader->lacks_operand)
        fault = ir_operand_count_fault(operation->opcode, reader->operands.count, lowering->arena);
    bool is_of_family = reader->node->first->kind == NODE_WORD_VARIABLE;
    if (fault)
        lower_error(lowering, span,
                    is_of_family && reader->in_pattern
                        ? arena_printf(lowering->arena, "'$%s ...' takes any operands",
                                       reader->node->first->text)
                        : NULL,
                    "%s", fault);
    if (reader->in_pattern)
        return;
    if (ir_opcode_is_call(operation->opcode) && !operation->callee)
        lower_error(lowering, span, NULL, "this call needs a callee");
    if (ir_opcode_has_qualifier(operation->opcode) && operation->qualifier == IR_NO_QUALIFIER &&
        !operation->qualifier_term)
        lower_error(lowering, span, NULL, "'%s' needs its %s", reader->name,
                    operation->opcode == IR_ATOMICRMW ? "operation" : "predicate");
    for (size_t i = 0; operation->details && i < operation->details->attachments.count; i++)
        if (!operation->details->attachments.items[i].node)
            lower_error(lowering, operation->details->attachments.items[i].span, NULL,
                        "this attachment needs a node, such as !{}");
}

static bool callee_may_commute(const Term *callee) {
    if (!callee || callee->kind != TERM_GLOBAL)
        return false;
    for (size_t i = 0; i < callee->names->choices.count; i++) {
        const NameChoice *choice = &callee->names->choices.items[i];
        if (choice->count && choice->items[0].kind == PIECE_TEXT &&
            (choice->count == 1 ? ir_intrinsic_may_commute(choice->items[0].text.bytes)
                                : slice_starts_with(choice->items[0].text, "llvm.")))
            return true;
    }
    return false;
}

static bool may_commute(const Reader *reader) {
    const Operation *operation = reader->operation;
    Term *const *operands = reader->operands.items;
    size_t count = reader->operands.count;
    if (operation->opcode == IR_PHI)
        return count == 4 && !operation->has_rest;
    if (count < 2 || operands[0]->kind == TERM_REST || operands[1]->kind == TERM_REST)
        return false;
    bool alike = operands[0]->kind == operands[1]->kind &&
                 (operands[0]->kind == TERM_ANY ||
                  (operands[0]->kind == TERM_VARIABLE && operands[0]->slot == operands[1]->slot));
    if (alike && !ir_opcode_has_qualifier(operation->opcode))
        return false;
    return operation->opcode
               ? ir_opcode_commutes(operation->opcode) || callee_may_commute(operation->callee)
               : count == 2;
}

Term *lower_instruction(Lowering *lowering, const Node *node) {
    Operation *operation = ARENA_NEW(lowering->arena, Operation);
    Reader reader = {lowering, node, operation, .in_pattern = lowering->side == SIDE_PATTERN};
    *operation = (Operation){
        .qualifier = IR_NO_QUALIFIER, .commute_bit = -1, .any_operands = reader.in_pattern};
    read_opcode(&reader, node->first);
    for (const Node *last = node->first, *part = last->next; part; last = part, part = part->next) {
        if (part->kind == NODE_CONDITION)
            read_condition(&reader, part, last);
        else if (!part->next || part->next->kind != NODE_CONDITION)
            read_part(&reader, part);
    }
    if (operation->is_optional)
        settle_optional_cast(&reader);
    operation->any_operands &= !reader.operands.count;
    check_shape(&reader);

    bool is_constant = node->kind == NODE_CONSTANT_EXPRESSION && reader.in_pattern;
    if (reader.in_pattern && !is_constant && may_commute(&reader))
        operation->commute_bit = (int)lowering->rule->commute_bits++;
    Term *term =
        term_new(lowering, is_constant ? TERM_CONSTANT_EXPRESSION : TERM_OPERATION, node->span, 0);
    term->operation = operation;
    term->parts = reader.operands.items;
    term->count = (uint32_t)reader.operands.count;
    term->type = reader.type;
    return term;
}

static Term *lower_parameter(Lowering *lowering, const Node *node) {
    bool has_type = node->kind == NODE_TYPED && node->type;
    Term *type = lower_type(lowering, has_type ? node->type : node);
    type->attributes = argument_attributes(lowering, node);
    return type;
}

// Reads a word that says how the linker finds the function. False for any other part.
static bool read_symbol_word(Lowering *lowering, Declaration *declaration, const Node *part) {
    if (part->kind != NODE_WORD)
        return false;
    if (word_in(part->text, "external extern_weak"))
        declaration->linkage = part->text;
    else if (word_in(part->text, "hidden protected"))
        declaration->visibility = part->text;
    else if (word_in(part->text, "dllimport dllexport"))
        declaration->dll_storage = part->text;
    else
        return word_in(part->text, "default dso_preemptable");
    if (declaration->visibility && declaration->dll_storage)
        lower_error(lowering, part->span, NULL, "a function that is %s cannot be %s",
                    declaration->visibility, declaration->dll_storage);
    return true;
}

Declaration *lower_declaration(Lowering *lowering, const Node *node) {
    Declaration *declaration = ARENA_NEW(lowering->arena, Declaration);
    declaration->details.convention = IR_NO_CONVENTION;
    Reader reader = {lowering, node,
                     &(Operation){.opcode = IR_CALL, .details = &declaration->details},
                     .name = "declare"};
    EACH_CHILD (part, node) {
        if (part->kind == NODE_GLOBAL) {
            declaration->name = lower_global(lowering, part)->names->exact;
            reader.past_callee = true;
        } else if (part->kind == NODE_ARGUMENTS) {
            bool variadic = part->last && part->last->kind == NODE_REST;
            Term *type =
                term_new(lowering, TERM_FUNCTION_TYPE, node_name(node), 1 + part->count - variadic);
            type->flag = variadic;
            type->parts[0] = reader.type;
            const Node *parameter = part->first;
            for (size_t i = 1; i < type->count; i++, parameter = parameter->next)
                type->parts[i] = lower_parameter(lowering, parameter);
            declaration->type = type;
        } else if (node_is_type(part)) {
            reader.type = lower_type(lowering, part);
        } else if (part->kind == NODE_ATTACHMENT) {
            continue; // its number means nothing outside the dump that it was pasted from
        } else if (!read_symbol_word(lowering, declaration, part)) {
            read_part(&reader, part);
        }
    }
    if (!lowering->failed && (!declaration->name || lowering->rule->variables.count))
        lower_error(lowering, node_name(node), NULL, "a declaration cannot hold variables");
    return lowering->failed ? NULL : declaration;
}
