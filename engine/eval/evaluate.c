#include "eval/evaluate.h"

#include "eval/builtins.h"
#include "eval/floats.h"
#include "ir/metadata.h"
#include "ir/module.h"

#include <math.h>

Datum datum_number(int64_t number) {
    unsigned width = 64 - (unsigned)__builtin_clrsbll(number);
    return (Datum){DATUM_NUMBER,
                   .bits = {width, .word = (uint64_t)number & (UINT64_MAX >> (64 - width))}};
}

Datum datum_unwrapped(Datum datum) {
    Datum number;
    if (datum.kind != DATUM_VALUE)
        return datum;
    number.kind = ir_constant_bits(datum.value, &number.bits)     ? DATUM_INTEGER
                  : (number.value = ir_scalar_float(datum.value)) ? DATUM_FLOAT
                                                                  : DATUM_VALUE;
    return number.kind == DATUM_VALUE ? datum : number;
}

bool datum_is_true(Datum datum) {
    if (datum.kind == DATUM_BOOLEAN)
        return datum.boolean;
    datum = datum_unwrapped(datum);
    if (datum.kind == DATUM_NUMBER || datum.kind == DATUM_INTEGER)
        return bits_population(datum.bits) != 0;
    return datum.kind > DATUM_NIL;
}

bool datum_to_bits(Arena *arena, Datum datum, unsigned width, Bits *bits) {
    datum = datum_unwrapped(datum);
    if (datum.kind == DATUM_BOOLEAN && width == 1)
        *bits = (Bits){1, .word = datum.boolean};
    else if (datum.kind == DATUM_INTEGER && datum.bits.width == width)
        *bits = datum.bits;
    else if (datum.kind == DATUM_NUMBER && width &&
             (datum.bits.width <= width || bits_fit(datum.bits, width)))
        *bits = bits_resize(arena, datum.bits, width, true);
    else
        return false;
    return true;
}

bool datum_to_index(Datum datum, uint64_t *index) {
    datum = datum_unwrapped(datum);
    bool is_natural = datum.kind == DATUM_INTEGER ||
                      (datum.kind == DATUM_NUMBER && !bits_is_negative(datum.bits));
    if (!is_natural ||
        (datum.bits.width > 64 && datum.bits.width - bits_leading_zeros(datum.bits) > 64))
        return false;
    *index = bits_low_word(datum.bits);
    return true;
}

IrType datum_type_of(Environment *environment, Datum datum) {
    switch (datum.kind) {
    case DATUM_TYPE: return datum.type;
    case DATUM_VALUE: return ir_type_of(datum.value);
    case DATUM_INTEGER: return ir_integer_type(environment->context, datum.bits.width);
    case DATUM_BOOLEAN: return ir_integer_type(environment->context, 1);
    default: return NULL;
    }
}

static bool is_integer(Datum datum) {
    return datum.kind == DATUM_NUMBER || datum.kind == DATUM_INTEGER;
}

Datum datum_equal(Arena *arena, Datum a, Datum b) {
    if (!a.kind || !b.kind)
        return UNDEFINED;
    if (a.kind == DATUM_VALUE && b.kind == DATUM_VALUE && a.value == b.value)
        return datum_boolean(true);
    a = datum_unwrapped(a);
    b = datum_unwrapped(b);
    Bits x, y;
    if (datum_is_floating(a) || datum_is_floating(b)) {
        Datum equal = float_compare(arena, ir_qualifier_named(IR_FCMP, "oeq"), a, b);
        return equal.kind || a.kind == b.kind ? equal : datum_boolean(false);
    }
    if ((is_integer(a) || is_integer(b)) && a.kind >= DATUM_BOOLEAN && a.kind <= DATUM_INTEGER &&
        b.kind >= DATUM_BOOLEAN && b.kind <= DATUM_INTEGER)
        return datums_to_common_bits(arena, a, b, &x, &y) ? datum_boolean(bits_compare(IR_EQ, x, y))
                                                          : UNDEFINED;
    if (a.kind != b.kind)
        return datum_boolean(false);
    switch (a.kind) {
    case DATUM_BOOLEAN: return datum_boolean(a.boolean == b.boolean);
    case DATUM_STRING: return datum_boolean(slice_equal(a.string, b.string));
    case DATUM_TYPE: return datum_boolean(a.type == b.type);
    case DATUM_METADATA: return datum_boolean(a.metadata == b.metadata);
    case DATUM_LIST:
        return datum_boolean(
            slice_equal((Slice){(const char *)a.list.items, a.list.count * sizeof(IrValue)},
                        (Slice){(const char *)b.list.items, b.list.count * sizeof(IrValue)}));
    default: return datum_boolean(a.kind == DATUM_NIL);
    }
}

const char *datum_text(Environment *environment, Datum datum) {
    Arena *arena = environment->arena;
    Text list = {0};
    double real;
    switch (datum.kind) {
    case DATUM_UNDEFINED: return "undefined";
    case DATUM_NIL: return "nil";
    case DATUM_BOOLEAN: return datum.boolean ? "true" : "false";
    case DATUM_NUMBER: return bits_text(arena, datum.bits, true);
    case DATUM_INTEGER:
        return arena_printf(arena, "i%u %s", datum.bits.width,
                            bits_text(arena, datum.bits, datum.bits.width > 1));
    case DATUM_FLOAT:
        return ir_constant_double(datum.value, &real)
                   ? arena_printf(arena, "%.17g", real)
                   : ir_operand_text(environment->module, datum.value, false, arena);
    case DATUM_REAL: return arena_printf(arena, "%.17g", datum.real);
    case DATUM_STRING: return arena_strndup(arena, datum.string.bytes, datum.string.length);
    case DATUM_VALUE: return ir_operand_text(environment->module, datum.value, true, arena);
    case DATUM_TYPE: return ir_type_text(datum.type, arena);
    case DATUM_METADATA: return ir_metadata_text(environment->module, datum.metadata, arena);
    default:
        for (size_t i = 0; i < datum.list.count; i++)
            text_add_listed(&list, datum_text(environment, datum_value(datum.list.items[i])));
        return text_move_to(arena, &list);
    }
}

bool evaluate_can_analyse(Environment *environment, IrValue value) {
    const Host *host = environment->host;
    return !host || !host->can_analyse || host->can_analyse(host->self, environment, value);
}

void evaluate_needs_uses(const Environment *environment, IrValue value) {
    const IrNeeds *needs = environment->cache ? environment->cache->needs : NULL;
    if (needs && !ir_function_of(value))
        ir_need(needs, IR_NEEDS_EVERYTHING, NULL);
}

static IrType evaluate_member_types(Environment *environment, const Term *term) {
    IrType *types = ARENA_ARRAY(environment->arena, IrType, term->count);
    for (size_t i = 0; i < term->count; i++)
        if (!(types[i] = evaluate_type(environment, term->parts[i])))
            return NULL;
    if (term->kind == TERM_STRUCT_TYPE)
        return ir_struct_type(environment->context, types, term->count, term->flag);
    return ir_function_type(types[0], types + 1, term->count - 1, term->flag);
}

static IrType evaluate_target_type(Environment *environment, const Term *term) {
    IrTargetType target = {term->string, ARENA_ARRAY(environment->arena, IrType, term->count)};
    unsigned *numbers = ARENA_ARRAY(environment->arena, unsigned, term->count);
    target.numbers = numbers;
    for (size_t i = 0; i < term->count; i++) {
        Datum part = term->parts[i]->kind == TERM_REST ? UNDEFINED
                                                       : evaluate(environment, term->parts[i], 0);
        uint64_t number;
        if (part.kind == DATUM_TYPE && !target.number_count)
            target.types[target.type_count++] = part.type;
        else if (datum_to_index(part, &number) && number <= UINT32_MAX)
            numbers[target.number_count++] = (unsigned)number;
        else
            return NULL;
    }
    return ir_target_type(environment->context, &target);
}

IrType evaluate_type(Environment *environment, const Term *term) {
    IrContext context = environment->context;
    IrType element;
    uint64_t number;
    switch (term->kind) {
    case TERM_PRIMITIVE_TYPE: return ir_primitive_type(context, term->primitive);
    case TERM_INTEGER_TYPE: return ir_integer_type(context, term->width);
    case TERM_NAMED_TYPE: return ir_named_struct(context, term->string.bytes);
    case TERM_POINTER_TYPE:
        element = evaluate_type(environment, term->parts[0]);
        if (!datum_to_index(evaluate(environment, term->parts[1], 0), &number))
            return NULL;
        return ir_pointer_type(context, element, number);
    case TERM_VECTOR_TYPE:
    case TERM_ARRAY_TYPE:
        element = evaluate_type(environment, term->parts[1]);
        if (!element || !datum_to_index(evaluate(environment, term->parts[0], 0), &number))
            return NULL;
        return term->kind == TERM_ARRAY_TYPE ? ir_array_type(element, number)
                                             : ir_vector_type(element, number, term->flag);
    case TERM_STRUCT_TYPE:
    case TERM_FUNCTION_TYPE: return evaluate_member_types(environment, term);
    case TERM_TARGET_TYPE: return evaluate_target_type(environment, term);
    case TERM_VARIABLE: return datum_type_of(environment, environment->slots[term->slot]);
    default: return datum_type_of(environment, evaluate(environment, term, 0));
    }
}

const char *evaluate_name(Environment *environment, const Term *global) {
    if (global->names->exact)
        return global->names->exact;
    const NameChoice *choice = &global->names->choices.items[0];
    Text name = {0};
    for (size_t i = 0; i < choice->count; i++) {
        const NamePiece *piece = &choice->items[i];
        if (piece->kind == PIECE_TEXT) {
            text_append(&name, piece->text.bytes, piece->text.length);
            continue;
        }
        Datum part = datum_unwrapped(evaluate(environment, global->parts[piece->capture], 0));
        if (part.kind <= DATUM_NIL) {
            text_free(&name);
            return NULL;
        }
        if (part.kind == DATUM_TYPE)
            ir_type_mangle(part.type, &name);
        else if (part.kind == DATUM_INTEGER)
            text_add(&name, bits_text(environment->arena, part.bits, part.bits.width > 1));
        else
            text_add(&name, datum_text(environment, part));
    }
    return text_move_to(environment->arena, &name);
}

static Datum evaluate_call(Environment *environment, const Term *term, unsigned width) {
    if (__builtin_expect(environment->stand_in != NULL, false))
        return environment->stand_in(environment, term, width);
    const Builtin *builtin = term->kind == TERM_BUILTIN ? term->builtin : NULL;
    if (builtin && builtin->parameters[0] == 'l') {
        if (builtin->apply) // all but && and ||
            return builtin->apply(&(Call){environment, environment->arena, term, .width = width});
        bool decisive = builtin->id == BUILTIN_EITHER;
        for (size_t i = 0; i < 2; i++) {
            Datum side = evaluate(environment, term->parts[i], 0);
            if (!side.kind)
                return UNDEFINED;
            if (datum_is_true(side) == decisive)
                return datum_boolean(decisive);
        }
        return datum_boolean(!decisive);
    }
    Datum few[3], *arguments = term->count <= COUNT_OF(few)
                                   ? few
                                   : ARENA_ARRAY(environment->arena, Datum, term->count);
    bool passes_width = builtin && builtin->result == 'n' && builtin->parameters[0] == 'n';
    for (size_t i = 0; i < term->count; i++) {
        const Term *part = term->parts[i];
        arguments[i] = part->kind == TERM_VARIABLE && !part->type
                           ? environment->slots[part->slot]
                           : evaluate(environment, part, passes_width ? width : 0);
        if (!arguments[i].kind)
            return UNDEFINED;
    }
    if (!builtin)
        return environment->host->call(environment->host->self, environment, term, arguments);
    return builtin_apply(
        &(Call){environment, environment->arena, term, builtin->code, arguments, width});
}

static Datum evaluate_float_bits(Environment *environment, const Term *term) {
    IrType type = ir_primitive_type(environment->context, term->float_format);
    return (Datum){DATUM_FLOAT, .value = ir_float_from_bits(type, term->integer)};
}

// A number that is written with a float's type takes that format.
__attribute__((noinline)) static Datum with_format(Environment *environment, Datum datum,
                                                   IrType type) {
    IrRounding rounding;
    IrValue number = datum_to_float(environment->arena, datum, ir_type_scalar(type), &rounding);
    if (number && rounding == IR_OUT_OF_RANGE && ir_float_is_nan(number))
        return UNDEFINED;
    return number ? (Datum){DATUM_FLOAT, .value = number} : datum;
}

__attribute__((noinline)) static Datum evaluate_untyped(Environment *environment, const Term *term,
                                                        unsigned width) {
    const char *name;
    switch (term->kind) {
    case TERM_VARIABLE:
    case TERM_REST: return environment->slots[term->slot];
    case TERM_INTEGER: return (Datum){DATUM_NUMBER, .bits = term->integer};
    case TERM_FLOAT: return (Datum){DATUM_REAL, .real = term->real, .digits = term->digits};
    case TERM_FLOAT_BITS: return evaluate_float_bits(environment, term);
    case TERM_BOOLEAN: return datum_boolean(term->flag);
    case TERM_STRING: return (Datum){DATUM_STRING, .string = term->string};
    case TERM_NULL: return NIL;
    case TERM_GLOBAL:
        name = evaluate_name(environment, term);
        return name ? datum_value(ir_global_named(environment->module, slice_of(name))) : UNDEFINED;
    case TERM_BUILTIN:
    case TERM_LUA: return evaluate_call(environment, term, width);
    case TERM_OPTION:
    case TERM_FACT: return environment->host->setting(environment->host->self, environment, term);
    default: return term_is_type(term) ? datum_type(evaluate_type(environment, term)) : UNDEFINED;
    }
}

Datum datum_with_type(Environment *environment, Datum datum, IrType type) {
    if (datum.kind != DATUM_NUMBER && !datum_is_floating(datum))
        return datum;
    if (ir_scalar_kind(type) != IR_TYPE_INTEGER)
        return ir_scalar_kind(type) == IR_TYPE_FLOAT ? with_format(environment, datum, type)
                                                     : datum;
    if (datum.kind != DATUM_NUMBER)
        return datum;
    Datum sized = {DATUM_INTEGER};
    return datum_to_bits(environment->arena, datum, ir_type_width(type), &sized.bits) ? sized
                                                                                      : UNDEFINED;
}

Datum evaluate(Environment *environment, const Term *term, unsigned width) {
    if (!term->type && (term->kind == TERM_BUILTIN || term->kind == TERM_LUA))
        return evaluate_call(environment, term, width);
    if (!term->type)
        return evaluate_untyped(environment, term, width);
    IrType type = evaluate_type(environment, term->type);
    return type ? datum_with_type(environment,
                                  evaluate_untyped(environment, term, ir_type_width(type)), type)
                : UNDEFINED;
}
