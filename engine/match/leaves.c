// The terms that hold no instruction: types, constants, metadata and assembly.
#include "match/terms.h"

#include "eval/floats.h"
#include "ir/expression.h"
#include "ir/module.h"

#include <math.h>

static bool match_type_parts(Matcher *matcher, const Term *term, IrType type, size_t first) {
    if (term->count - first != ir_type_length(type))
        return false;
    for (size_t i = first; i < term->count; i++)
        if (!match_term(matcher, term->parts[i], datum_type(ir_type_member(type, i - first)), NULL))
            return false;
    return true;
}

static bool match_target_type(Matcher *matcher, const Term *term, IrType type) {
    IrTargetType target;
    if (!ir_read_target_type(type, &target) || !slice_equal(target.name, term->string))
        return false;
    size_t count = target.type_count + target.number_count;
    for (size_t i = 0; i < term->count; i++) {
        if (term->parts[i]->kind == TERM_REST)
            return true;
        if (i == count ||
            !match_term(matcher, term->parts[i],
                        i < target.type_count ? datum_type(target.types[i])
                                              : datum_number(target.numbers[i - target.type_count]),
                        NULL))
            return false;
    }
    return term->count == count;
}

OUT_OF_LINE bool match_type(Matcher *matcher, const Term *term, IrType type) {
    IrTypeKind kind = ir_type_kind(type);
    IrType element;
    switch (term->kind) {
    case TERM_PRIMITIVE_TYPE: return ir_type_primitive(type) == term->primitive;
    case TERM_INTEGER_TYPE: return ir_type_is_integer(type, term->width);
    case TERM_NAMED_TYPE:
        if (!map_get(&matcher->resolved, term))
            map_put(&matcher->resolved, term, evaluate_type(&matcher->environment, term));
        return map_get(&matcher->resolved, term) == type;
    case TERM_POINTER_TYPE:
        if (kind != IR_TYPE_POINTER ||
            !match_optional(matcher, term->parts[1], datum_number(ir_type_address_space(type))))
            return false;
        element = ir_type_element(type); // an opaque pointer points to anything
        return !element || match_optional(matcher, term->parts[0], datum_type(element));
    case TERM_VECTOR_TYPE:
    case TERM_ARRAY_TYPE:
        return kind == (term->kind == TERM_ARRAY_TYPE ? IR_TYPE_ARRAY : IR_TYPE_VECTOR) &&
               ir_type_is_scalable(type) == term->flag &&
               match_optional(matcher, term->parts[0],
                              datum_number((int64_t)ir_type_length(type))) &&
               match_optional(matcher, term->parts[1], datum_type(ir_type_element(type)));
    case TERM_TARGET_TYPE: return match_target_type(matcher, term, type);
    case TERM_STRUCT_TYPE:
        return kind == IR_TYPE_STRUCT && ir_type_is_packed(type) == term->flag &&
               match_type_parts(matcher, term, type, 0);
    default:
        return kind == IR_TYPE_FUNCTION && ir_type_is_variadic(type) == term->flag &&
               match_optional(matcher, term->parts[0], datum_type(ir_type_result(type))) &&
               match_type_parts(matcher, term, type, 1);
    }
}

static bool match_number(Matcher *matcher, const Term *term, Datum found) {
    Datum wanted = term->kind == TERM_INTEGER ? (Datum){DATUM_NUMBER, .bits = term->integer}
                   : term->kind == TERM_FLOAT
                       ? (Datum){DATUM_REAL, .real = term->real, .digits = term->digits}
                       : datum_boolean(term->flag);
    Datum number = datum_unwrapped(found);
    if (!datum_is_floating(number))
        return term->kind != TERM_FLOAT &&
               datum_is_true(datum_equal(&matcher->scratch, wanted, number));
    bool is_any_nan = term->kind == TERM_FLOAT && isnan(term->real) && term->digits;
    if (is_any_nan)
        return number.kind == DATUM_FLOAT ? ir_float_is_nan(number.value) : isnan(number.real);
    return match_computed(matcher, datum_among_floats(term, wanted), number);
}

// Floats are matched by their bits, so that 0.0 is not -0.0, and a NaN is itself.
bool match_computed(Matcher *matcher, Datum wanted, Datum found) {
    found = datum_unwrapped(found);
    if (found.kind == DATUM_FLOAT)
        return float_matches(&matcher->scratch, datum_unwrapped(wanted), found.value);
    return datum_is_true(datum_equal(&matcher->scratch, wanted, found));
}

Datum metadata_datum(IrMetadata metadata) {
    switch (ir_metadata_kind(metadata)) {
    case IR_METADATA_NULL: return NIL;
    case IR_METADATA_STRING: return (Datum){DATUM_STRING, .string = ir_metadata_string(metadata)};
    case IR_METADATA_CONSTANT: return datum_value(ir_metadata_constant(metadata));
    default: return (Datum){DATUM_METADATA, .metadata = metadata};
    }
}

// The members of a tuple or an aggregate. A final `...` stands for any more.
OUT_OF_LINE static bool match_members(Matcher *matcher, const Term *term, Datum found) {
    bool is_tuple = term->kind == TERM_TUPLE,
         is_open = term->count && term->parts[term->count - 1]->kind == TERM_REST;
    if (is_tuple
            ? found.kind != DATUM_METADATA || ir_metadata_kind(found.metadata) != IR_METADATA_TUPLE
            : found.kind != DATUM_VALUE || ir_value_kind(found.value) != IR_VALUE_CONSTANT ||
                  ir_type_is_scalable(ir_type_of(found.value)))
        return false;
    size_t wanted = term->count - is_open;
    uint64_t length =
        is_tuple ? ir_metadata_length(found.metadata) : ir_type_length(ir_type_of(found.value));
    if (is_open ? length < wanted : length != wanted)
        return false;
    for (size_t i = 0; i < wanted; i++)
        if (!match_optional(matcher, term->parts[i],
                            is_tuple ? metadata_datum(ir_metadata_item(found.metadata, i))
                                     : datum_value(ir_constant_element(found.value, i))))
            return false;
    return true;
}

static bool has_room_for(const Term *term, size_t count) {
    for (size_t i = 0; i < term->count; i++)
        if (term->parts[i]->kind == TERM_REST)
            return count + 1 >= term->count;
    return count == term->count;
}

// The parts of `term` have room for the values, which live as long as the match.
static bool match_values(Matcher *matcher, const Term *term, IrValue *values, size_t count) {
    for (size_t i = 0, at = 0; i < term->count; i++) {
        const Term *part = term->parts[i];
        if (part->kind != TERM_REST) {
            if (at == count || !match_value(matcher, part, values[at++], NULL))
                return false;
            continue;
        }
        Datum rest = {DATUM_LIST, .list = {values + at, count + 1 - term->count}};
        if (at + rest.list.count > count ||
            (part->slot != NO_SLOT &&
             !match_term(matcher, &(Term){TERM_VARIABLE, .slot = part->slot}, rest, NULL)))
            return false;
        at += rest.list.count;
    }
    return true;
}

// With opaque pointers, a cast or a GEP of zeros that the text shows is not there.
static bool match_folded_away(Matcher *matcher, const Term *term, IrValue value) {
    IrOpcode opcode = term->operation->opcode;
    if (!term->count || term->operation->has_rest || !ir_is_constant(value) ||
        (opcode != IR_BITCAST && opcode != IR_GEP))
        return false;
    for (size_t i = 1; i < term->count; i++)
        if (term->parts[i]->kind != TERM_INTEGER || bits_population(term->parts[i]->integer))
            return false;
    const Term *indexed = term->operation->details ? term->operation->details->subject_type : NULL;
    if (indexed && indexed->kind == TERM_VARIABLE && ir_is_global(value) &&
        !match_optional(matcher, indexed, datum_type(ir_global_value_type(value))))
        return false;
    return match_value(matcher, term->parts[0], value, NULL);
}

OUT_OF_LINE static bool match_expression(Matcher *matcher, const Term *term, IrValue value) {
    const Operation *wanted = term->operation;
    IrBlueprint found;
    if ((wanted->opcode && wanted->opcode != ir_constant_opcode(value)) ||
        !ir_read_expression(value, &matcher->scratch, &found) || !has_room_for(term, found.count))
        return match_folded_away(matcher, term, value);
    return !(wanted->flags & ~found.flags) &&
           (wanted->qualifier == IR_NO_QUALIFIER || wanted->qualifier == found.qualifier) &&
           (!wanted->details ||
            match_optional(matcher, wanted->details->subject_type, datum_type(found.type))) &&
           match_values(matcher, term, found.operands, found.count);
}

OUT_OF_LINE static bool match_special(Matcher *matcher, const Term *term, IrValue value) {
    IrValue *operands = ARENA_ARRAY(&matcher->scratch, IrValue, IR_MOST_SPECIAL_OPERANDS);
    size_t count = ir_read_special(value, ir_special_named(term->string.bytes), operands);
    while (count > 2 && !has_room_for(term, count) && ir_is_zero(operands[count - 1]))
        count--; // the text leaves these out
    return count && has_room_for(term, count) && match_values(matcher, term, operands, count);
}

OUT_OF_LINE bool match_constant(Matcher *matcher, const Term *term, Datum found) {
    IrValue value = found.kind == DATUM_VALUE ? found.value : NULL;
    if (value && ir_value_kind(value) == IR_VALUE_METADATA &&
        (term->kind == TERM_TUPLE || term->kind == TERM_STRING))
        return match_constant(matcher, term, metadata_datum(ir_value_as_metadata(value)));
    Slice string;
    switch (term->kind) {
    case TERM_INTEGER:
    case TERM_FLOAT:
    case TERM_BOOLEAN: return match_number(matcher, term, found);
    case TERM_FLOAT_BITS:
        found = datum_unwrapped(found);
        return found.kind == DATUM_FLOAT &&
               ir_type_primitive(ir_type_of(found.value)) == term->float_format &&
               ir_float_from_bits(ir_type_of(found.value), term->integer) == found.value;
    case TERM_NULL:
        return value ? ir_scalar_kind(ir_type_of(value)) == IR_TYPE_POINTER && ir_is_zero(value)
                     : found.kind == DATUM_NIL;
    case TERM_UNDEF: return value && ir_is_undef(value);
    case TERM_POISON: return value && ir_is_poison(value);
    case TERM_ZERO: return value && ir_is_zero(value);
    case TERM_BYTES:
        return value &&
               value == ir_string_constant(matcher->environment.context, term->string, false);
    case TERM_STRING:
        if (value)
            return ir_constant_string(value, &string) && slice_equal(string, term->string);
        return found.kind == DATUM_STRING && slice_equal(found.string, term->string);
    default: break;
    }
    if (term->kind == TERM_TUPLE || !term->string.length)
        return match_members(matcher, term, found);
    if (!value || !ir_is_constant(value))
        return false;
    return ir_special_named(term->string.bytes) ? match_special(matcher, term, value)
                                                : match_expression(matcher, term->parts[0], value);
}

OUT_OF_LINE bool match_assembly(Matcher *matcher, const Term *term, IrValue value) {
    IrAssembly found;
    if (!ir_read_assembly(value, &found) || (term->assembly & ~found.flags))
        return miss(matcher, MISS_NAME, term, datum_value(value));
    return match_optional(matcher, term->parts[0], (Datum){DATUM_STRING, .string = found.text}) &&
           match_optional(matcher, term->parts[1],
                          (Datum){DATUM_STRING, .string = found.constraints});
}
