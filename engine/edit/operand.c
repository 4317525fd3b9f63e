// Operands, constants and metadata of a result. A literal takes the type of its place.
#include "edit/constants.h"
#include "edit/draft.h"
#include "eval/builtins.h"
#include "eval/floats.h"
#include "ir/expression.h"
#include "support/excerpt.h"

void *draft_fail(Draft *draft, Verdict verdict, Span span, const char *format, ...) {
    if (draft_failed(draft))
        return NULL;
    va_list args;
    va_start(args, format);
    draft->outcome.problem = arena_vprintf(draft->arena, format, args);
    va_end(args);
    draft->outcome.verdict = draft->environment->failed ? BUILD_ERROR : verdict;
    draft->outcome.span = span;
    return NULL;
}

static void *undefined(Draft *draft, const Term *term) {
    return draft_fail(draft, BUILD_UNDEFINED, term->span, "'%.*s' is undefined here",
                      SLICE_ARGS(span_text(term->span)));
}

static void *ill_typed(Draft *draft, const Term *term, IrType type) {
    const char *text = slice_excerpt(span_text(term->span), 0, draft->arena);
    if (!type)
        return draft_fail(draft, BUILD_ERROR, term->span,
                          "the type of '%s' cannot be inferred; write it", text);
    return draft_fail(draft, BUILD_ERROR, term->span, "'%s' cannot have the type %s", text,
                      ir_type_text(type, draft->arena));
}

IrType draft_type(Draft *draft, const Term *term) {
    IrType type = evaluate_type(draft->environment, term);
    if (type)
        return type;
    if (term_is_computed(term))
        return undefined(draft, term);
    return draft_fail(draft, BUILD_ERROR, term->span, "'%.*s' is no valid type in this module",
                      SLICE_ARGS(span_text(term->span)));
}

IrType draft_inferred_type(Draft *draft, const Term *term) {
    if (term->type)
        return draft_type(draft, term->type);
    return term->type_source ? evaluate_type(draft->environment, term->type_source) : NULL;
}

static const Variable *variable_of(const Draft *draft, const Term *term) {
    bool is_variable = term->kind == TERM_VARIABLE || term->kind == TERM_REST;
    return is_variable ? &draft->environment->rule->variables.items[term->slot] : NULL;
}

void draft_note_if_doubtful(Draft *draft, const Term *term, Datum datum) {
    const Variable *variable = variable_of(draft, term);
    if (variable ? !variable->may_not_dominate : !term_is_computed(term))
        return;
    if (datum.kind == DATUM_VALUE)
        arena_push(draft->arena, &draft->doubtful, datum.value);
    for (size_t i = 0; datum.kind == DATUM_LIST && i < datum.list.count; i++)
        arena_push(draft->arena, &draft->doubtful, datum.list.items[i]);
}

static bool is_shapeless_literal(const Term *term) {
    return term->kind == TERM_FLOAT_BITS ||
           (term->kind >= TERM_NULL && term->kind <= TERM_TUPLE && term->kind != TERM_STRING);
}

Operand draft_operand(Draft *draft, const Term *term, IrType expected) {
    Operand operand = {term, UNDEFINED};
    if (term->kind == TERM_OPERATION) {
        operand.datum = datum_value(draft_instruction(draft, term, expected));
    } else if (term->kind == TERM_GLOBAL) {
        operand.datum = datum_value(draft_global(draft, term));
    } else if (!is_shapeless_literal(term)) {
        IrType place =
            expected || !term_is_computed(term) ? expected : draft_inferred_type(draft, term);
        unsigned width = place ? ir_type_width(place) : 0;
        operand.datum = evaluate(draft->environment, term, width);
        if (draft->decisions)
            *draft_decision(draft, term) = (Decision){width, operand.datum};
        if (operand.datum.kind <= DATUM_NIL)
            undefined(draft, term);
        draft_note_if_doubtful(draft, term, operand.datum);
    }
    return operand;
}

static bool is_special(const Term *term) {
    return term->kind == TERM_AGGREGATE && term->string.length &&
           ir_special_named(term->string.bytes);
}

static bool is_expression(const Term *term) {
    return term->kind == TERM_AGGREGATE && term->string.length && !is_special(term);
}

// `value`, which may be NULL, if another constant can hold it.
static IrValue expect_constant(Draft *draft, const Term *term, IrValue value) {
    if (value && ir_is_constant(value)) {
        const char *problem = editor_check_constant(draft->editor, value);
        return problem ? draft_fail(draft, BUILD_ERROR, term->span, "%s", problem) : value;
    }
    if (!value)
        return NULL;
    for (size_t i = 0; is_expression(term) && i < ir_input_count(value); i++)
        if (!ir_is_constant(ir_input(value, i)) && i < term->parts[0]->count)
            return expect_constant(draft, term->parts[0]->parts[i], ir_input(value, i));
    if (is_expression(term))
        return draft_fail(draft, BUILD_ERROR, term->span,
                          "LLVM %d has '%s' only as an instruction, which cannot stand here",
                          ir_llvm_major(), term->string.bytes);
    return draft_fail(draft, BUILD_ERROR, term->span, "'%s' must be a constant here",
                      slice_excerpt(span_text(term->span), 0, draft->arena));
}

static IrValue draft_constant(Draft *draft, const Term *term, IrType expected) {
    return expect_constant(draft, term, draft_value(draft, term, expected));
}

// It is drafted as an instruction, for the same checks, and stays one if it cannot be a constant.
static IrValue settle_expression(Draft *draft, const Term *term, IrType type) {
    IrValues *made = &draft->outcome.made;
    size_t made_before = made->count;
    IrValue value = draft_instruction(draft, term->parts[0], type);
    if (!value || made->count == made_before || vec_last(made) != value)
        return value;
    for (size_t i = 0; i < ir_input_count(value); i++)
        if (ir_is_constant(ir_input(value, i)) && !expect_constant(draft, term, ir_input(value, i)))
            return NULL;
    IrValue constant = ir_as_constant(draft->editor->module, value);
    if (!constant)
        return value;
    ir_delete(vec_pop(made));
    return constant;
}

// An instruction is checked against its function, so outside any it gets one for the while.
static IrValue settle_lone_expression(Draft *draft, const Term *term, IrType type) {
    IrType nothing = ir_primitive_type(draft->environment->context, IR_VOID);
    draft->function =
        ir_add_function(draft->editor->module, "", ir_function_type(nothing, NULL, 0, false));
    ir_unlink(draft->function);
    IrValue constant = expect_constant(draft, term, settle_expression(draft, term, type));
    ir_delete(draft->function);
    draft->function = NULL;
    return constant;
}

static IrValue settle_special(Draft *draft, const Term *term) {
    IrSpecial special = ir_special_named(term->string.bytes);
    IrValue *operands = ARENA_ARRAY(draft->arena, IrValue, term->count);
    for (size_t i = 0; i < term->count; i++) {
        IrType type = ir_special_operand_type(draft->environment->context, special, i);
        if (!(operands[i] = draft_constant(draft, term->parts[i], type)))
            return NULL;
    }
    const char *fault;
    IrValue constant = ir_special_constant(special, operands, term->count, &fault);
    return constant ? constant
                    : draft_fail(draft, BUILD_ERROR, term->span, "this '%s' cannot be made: %s",
                                 term->string.bytes, fault);
}

static IrValue settle_aggregate(Draft *draft, const Term *term, IrType type) {
    IrValue *members = ARENA_ARRAY(draft->arena, IrValue, term->count);
    for (size_t i = 0; i < term->count; i++) {
        IrType wanted = type ? ir_type_member(type, i) : NULL;
        if (!(members[i] = draft_constant(draft, term->parts[i], wanted)))
            return NULL;
        members[i] = draft_adapt_pointer(draft, members[i], wanted, term->span);
    }
    // `<0, 1>` says its own length, which a shuffle's mask needs.
    if (term->count && !term->type && span_text(term->span).bytes[0] == '<' &&
        (!type || ir_type_kind(type) == IR_TYPE_VECTOR))
        type = ir_vector_type(ir_type_of(members[0]), term->count, false);
    IrValue aggregate = type ? ir_aggregate(type, members, term->count) : NULL;
    return aggregate ? aggregate : ill_typed(draft, term, type);
}

static IrValue settle_literal(Draft *draft, const Term *term, IrType type) {
    IrContext context = draft->environment->context;
    if (term->kind == TERM_BYTES)
        return ir_string_constant(context, term->string, false);
    if (is_special(term))
        return settle_special(draft, term);
    if (is_expression(term))
        return (draft->function ? settle_expression : settle_lone_expression)(draft, term, type);
    if (term->kind == TERM_AGGREGATE)
        return settle_aggregate(draft, term, type);
    if (term->kind == TERM_ZERO && type && ir_type_kind(type) == IR_TYPE_TOKEN)
        return ir_zero(type);
    if (term->kind == TERM_TUPLE) {
        IrMetadata node = draft_metadata(draft, term);
        return node ? ir_metadata_as_value(context, node) : NULL;
    }
    if (!type && term->kind == TERM_NULL)
        type = ir_pointer_type(context, NULL, 0);
    if (!type || !ir_type_is_data(type) || (term->kind == TERM_ZERO && !ir_zero(type)) ||
        (term->kind == TERM_NULL && ir_scalar_kind(type) != IR_TYPE_POINTER))
        return ill_typed(draft, term, type);
    if (term->kind != TERM_FLOAT_BITS)
        return term->kind == TERM_UNDEF    ? ir_undef(type)
               : term->kind == TERM_POISON ? ir_poison(type)
                                           : ir_zero(type);
    if (ir_type_primitive(ir_type_scalar(type)) != term->float_format)
        return ill_typed(draft, term, type);
    return ir_float_from_bits(type, term->integer);
}

static IrValue settle_float(Draft *draft, const Operand *operand, IrType type) {
    IrRounding rounding;
    IrValue number = datum_to_float(draft->arena, datum_among_floats(operand->term, operand->datum),
                                    type, &rounding);
    // A NaN that is written by its bits must keep them.
    bool is_another_nan = rounding == IR_OUT_OF_RANGE && operand->datum.kind != DATUM_FLOAT &&
                          ir_float_is_nan(ir_scalar_float(number));
    return is_another_nan ? undefined(draft, operand->term) : number;
}

static IrValue settle_number(Draft *draft, const Operand *operand, IrType type) {
    Datum datum = operand->datum;
    bool is_integer_place = type && ir_scalar_kind(type) == IR_TYPE_INTEGER;
    if (datum.kind == DATUM_INTEGER || datum.kind == DATUM_BOOLEAN) {
        IrType own = datum_type_of(draft->environment, datum);
        type = type && ir_type_scalar(type) == own ? type : own;
    } else if (type && ir_scalar_kind(type) == IR_TYPE_FLOAT) {
        return settle_float(draft, operand, type);
    } else if (!type && datum.kind == DATUM_FLOAT) {
        return datum.value;
    } else if (!is_integer_place || datum_is_floating(datum)) {
        return ill_typed(draft, operand->term, type);
    }
    Bits bits;
    if (datum_to_bits(draft->arena, datum, ir_type_width(type), &bits))
        return ir_int_constant(type, bits);
    return draft_fail(draft, BUILD_UNDEFINED, operand->term->span, "%s does not fit %s",
                      datum_text(draft->environment, datum), ir_type_text(type, draft->arena));
}

static IrValue settle_string(Draft *draft, const Operand *operand, IrType type) {
    IrContext context = draft->environment->context;
    if (type && ir_type_kind(type) == IR_TYPE_METADATA)
        return ir_metadata_as_value(context, ir_string_metadata(context, operand->datum.string));
    if (type && ir_type_kind(type) != IR_TYPE_POINTER)
        return ill_typed(draft, operand->term, type);
    IrValue variable, pointer = ir_add_string(draft->editor->module, operand->datum.string,
                                              type ? ir_type_address_space(type) : 0, &variable);
    arena_push(draft->arena, &draft->globals, variable);
    return pointer;
}

// A `$c` is a number, so it may become a splat or a scalar. A `%x` is what it is.
static bool is_adaptable(const Draft *draft, const Operand *operand) {
    const Variable *variable = variable_of(draft, operand->term);
    if (term_has_lanes(draft->environment->rule, operand->term))
        return false;
    return (variable ? variable->sort == SORT_CONSTANT : term_is_computed(operand->term)) &&
           ir_scalar_constant(operand->datum.value);
}

static IrValue settle_datum(Draft *draft, const Operand *operand, IrType type) {
    Datum datum = operand->datum;
    if (datum.kind == DATUM_VALUE) {
        bool adapts = type && type != ir_type_of(datum.value) && is_adaptable(draft, operand) &&
                      ir_type_scalar(type) == ir_type_scalar(ir_type_of(datum.value));
        return adapts ? ir_splat(type, ir_scalar_constant(datum.value)) : datum.value;
    }
    switch (datum.kind) {
    case DATUM_UNDEFINED: return settle_literal(draft, operand->term, type);
    case DATUM_STRING: return settle_string(draft, operand, type);
    case DATUM_METADATA: return ir_metadata_as_value(draft->environment->context, datum.metadata);
    case DATUM_TYPE:
    case DATUM_LIST:
        return draft_fail(draft, BUILD_ERROR, operand->term->span,
                          "expected one value here, not a %s",
                          datum.kind == DATUM_TYPE ? "type" : "list");
    default: return settle_number(draft, operand, type);
    }
}

IrValue draft_settle(Draft *draft, const Operand *operand, IrType expected) {
    const Term *term = operand->term;
    bool is_fixed = operand->datum.kind == DATUM_VALUE && !is_adaptable(draft, operand);
    IrType type =
        term->type || (!expected && !is_fixed) ? draft_inferred_type(draft, term) : expected;
    IrValue value = draft_failed(draft) ? NULL : settle_datum(draft, operand, type);
    if (draft->decisions)
        draft_decision(draft, term)->value = value;
    if (!value || !term->type || ir_type_of(value) == type ||
        ir_types_differ_in_pointee(ir_type_of(value), type))
        return value;
    return draft_fail(draft, BUILD_ERROR, term->span, "this is %s, not %s as written",
                      ir_type_text(ir_type_of(value), draft->arena),
                      ir_type_text(type, draft->arena));
}

IrValue draft_settled(Draft *draft, const Operand *operand) {
    bool has_type = operand->term->type || is_special(operand->term) ||
                    (operand->datum.kind == DATUM_VALUE && !is_adaptable(draft, operand));
    return has_type ? draft_settle(draft, operand, NULL) : NULL;
}

IrValue draft_value(Draft *draft, const Term *term, IrType expected) {
    Operand operand = draft_operand(draft, term, expected);
    return draft_settle(draft, &operand, expected);
}

static IrMetadata draft_item(Draft *draft, const Term *term) {
    IrContext context = draft->environment->context;
    if (term->kind == TERM_TUPLE)
        return draft_metadata(draft, term);
    if (term->kind == TERM_NULL && !term->type)
        return NULL;
    Operand operand = draft_operand(draft, term, NULL);
    if (operand.datum.kind == DATUM_STRING && !term->type)
        return ir_string_metadata(context, operand.datum.string);
    if (operand.datum.kind == DATUM_METADATA)
        return operand.datum.metadata;
    IrValue value = draft_settle(
        draft, &operand, operand.datum.kind == DATUM_NUMBER ? ir_integer_type(context, 32) : NULL);
    if (value && !ir_is_constant(value))
        return draft_fail(draft, BUILD_ERROR, term->span, "metadata can hold only constants");
    return value ? ir_constant_metadata(value) : NULL;
}

enum { SMALL_NUMBERS = 16 };

// Most attachments are one literal or one small number. Where such a node is remembered; or NULL.
static IrMetadata *remembered_tuple(Draft *draft, const Term *tuple) {
    const Term *item = tuple->count == 1 ? tuple->parts[0] : NULL;
    if (!item || (item->type && item->type->kind != TERM_INTEGER_TYPE))
        return NULL;
    uint64_t index = 0;
    if (item->kind == TERM_VARIABLE) {
        Datum number = draft->environment->slots[item->slot];
        if (number.kind != DATUM_NUMBER || !datum_to_index(number, &index) ||
            index >= SMALL_NUMBERS)
            return NULL;
    } else if (item->kind != TERM_INTEGER && item->kind != TERM_BOOLEAN) {
        return NULL;
    }
    IrMetadata *nodes = map_get(&draft->editor->cache, tuple);
    if (!nodes)
        map_put(&draft->editor->cache, tuple,
                nodes = ARENA_ARRAY(&draft->editor->lasting, IrMetadata, SMALL_NUMBERS));
    return &nodes[index];
}

IrMetadata draft_metadata(Draft *draft, const Term *term) {
    if (term->kind != TERM_TUPLE) {
        Datum datum = draft_operand(draft, term, NULL).datum;
        return datum.kind == DATUM_METADATA
                   ? datum.metadata
                   : draft_fail(draft, BUILD_ERROR, term->span,
                                "expected a metadata node, such as !{i32 1}");
    }
    IrMetadata *remembered = remembered_tuple(draft, term);
    if (remembered && *remembered)
        return *remembered;
    IrMetadata *items = ARENA_ARRAY(draft->arena, IrMetadata, term->count);
    for (size_t i = 0; i < term->count; i++)
        items[i] = draft_item(draft, term->parts[i]);
    IrMetadata tuple =
        draft_failed(draft) ? NULL : ir_tuple(draft->environment->context, items, term->count);
    if (remembered)
        *remembered = tuple;
    return tuple;
}

IrAttachmentKind draft_attachment_kind(Draft *draft, const Attachment *attachment) {
    size_t kind = map_get_index(&draft->editor->cache, attachment);
    if (kind == MAP_ABSENT) {
        kind = ir_attachment_kind(draft->environment->context, attachment->kind);
        map_put_index(&draft->editor->cache, attachment, kind);
    }
    return (IrAttachmentKind)kind;
}
