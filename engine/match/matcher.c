#include "match/matcher.h"

#include "ir/create.h"
#include "ir/metadata.h"
#include "ir/module.h"
#include "lang/builtins.h"

#include <math.h>

// Inlined, the rarer cases would make every level of the recursion pay for their frames.
#define OUT_OF_LINE __attribute__((noinline))

// The instructions above the one being matched, up to the nearest phi.
typedef struct Ancestor {
    IrValue instruction;
    const struct Ancestor *above;
} Ancestor;

void matcher_init(Matcher *matcher, const Program *program, IrModule module, const Host *host) {
    *matcher = (Matcher){.program = program};
    matcher->environment =
        (Environment){module, ir_module_context(module), host, &matcher->scratch, .rule = NULL};
}

void matcher_forget_names(Matcher *matcher) {
    map_free(&matcher->names);
    arena_free(&matcher->lasting);
}

void matcher_free(Matcher *matcher) {
    matcher_forget_names(matcher);
    map_free(&matcher->resolved);
    arena_free(&matcher->scratch);
    vec_free(&matcher->trail);
    vec_free(&matcher->postponed);
    free(matcher->environment.slots);
    *matcher = (Matcher){0};
}

static const NameChoice *matching_choice(const NameSet *names, IrValue global, Slice *captures) {
    Slice name = ir_name(global), base = ir_overload_base_name(global);
    for (size_t i = 0; i < names->choices.count; i++) {
        const NameChoice *choice = &names->choices.items[i];
        if (name_choice_matches(choice, name, captures) ||
            (base.length != name.length && name_choice_matches(choice, base, captures)))
            return choice;
    }
    return NULL;
}

const NameMatches *matcher_names_of(Matcher *matcher, IrValue global) {
    NameMatches *matches = map_get(&matcher->names, global);
    if (matches)
        return matches;
    const Program *program = matcher->program;
    VEC(const NameSet *) found = {0};
    PointerMap seen = {0};
    Slice names[] = {ir_name(global), ir_overload_base_name(global)};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (const NameSetList *link = string_map_get(&program->exact_names, names[i]); link;
             link = link->next)
            if (map_add(&seen, link->names))
                vec_push(&found, link->names);
    for (size_t i = 0; i < program->globs.count; i++)
        if (matching_choice(program->globs.items[i], global, NULL) &&
            map_add(&seen, program->globs.items[i]))
            vec_push(&found, program->globs.items[i]);
    matches = arena_alloc(&matcher->lasting, sizeof *matches + found.count * sizeof(NameSet *));
    for (; matches->count < found.count; matches->count++)
        matches->sets[matches->count] = found.items[matches->count];
    vec_free(&found);
    map_free(&seen);
    map_put(&matcher->names, global, matches);
    return matches;
}

static bool miss(Matcher *matcher, MissKind kind, const Term *term, Datum found) {
    matcher->miss = (Miss){kind, term, found, NULL};
    return false;
}

static bool lacks(Matcher *matcher, MissKind kind, const Term *term, IrValue instruction,
                  const char *wanted) {
    matcher->miss = (Miss){kind, term, datum_value(instruction), wanted};
    return false;
}

static bool match_term(Matcher *matcher, const Term *term, Datum found, const Ancestor *above);

static bool match_operation(Matcher *matcher, const Term *term, IrValue instruction,
                            const Ancestor *above);

// As match_term, with the commonest case first: a name for any value or for an instruction.
static bool match_value(Matcher *matcher, const Term *term, IrValue value, const Ancestor *above) {
    const Variable *variable = term->kind == TERM_VARIABLE && !term->type
                                   ? &matcher->environment.rule->variables.items[term->slot]
                                   : NULL;
    const Term *line = variable ? variable->definition : NULL;
    Datum *slot = variable ? &matcher->environment.slots[term->slot] : NULL;
    if (!variable || variable->sort != SORT_VALUE || slot->kind ||
        (line && (line->kind != TERM_OPERATION || line->type)))
        return match_term(matcher, term, (Datum){DATUM_VALUE, .value = value}, above);
    slot->kind = DATUM_VALUE;
    slot->value = value;
    matcher->trail.items[matcher->trail.count++] = term->slot;
    if (line && !match_operation(matcher, line, value, above))
        return false;
    matcher->progress += line ? 2 : 1;
    return true;
}

// Matches a part that a pattern may leave out.
static bool match_optional(Matcher *matcher, const Term *term, Datum found) {
    return !term || match_term(matcher, term, found, NULL);
}

static bool is_same(Matcher *matcher, Datum a, Datum b) {
    if (a.kind == DATUM_VALUE && b.kind == DATUM_VALUE)
        return a.value == b.value;
    return datum_is_true(datum_equal(&matcher->scratch, a, b));
}

static bool match_variable(Matcher *matcher, const Term *term, Datum found, const Ancestor *above) {
    const Variable *variable = &matcher->environment.rule->variables.items[term->slot];
    Datum *slot = &matcher->environment.slots[term->slot];
    if (variable->sort == SORT_CONSTANT && found.kind == DATUM_VALUE) {
        IrValue scalar = ir_scalar_constant(found.value);
        if (!scalar)
            return miss(matcher, MISS_NOT_CONSTANT, term, found);
        if (slot->kind == DATUM_VALUE && ir_scalar_constant(slot->value) == scalar)
            return true;
    }
    if (slot->kind)
        return is_same(matcher, *slot, found) || miss(matcher, MISS_NOT_THE_SAME, term, found);
    if ((variable->sort == SORT_VALUE && found.kind != DATUM_VALUE) ||
        (variable->sort == SORT_TYPE && found.kind != DATUM_TYPE) || !found.kind)
        return miss(matcher, MISS_CONSTANT, term, found);
    *slot = found;
    matcher->trail.items[matcher->trail.count++] = term->slot;
    return !variable->definition || match_term(matcher, variable->definition, found, above);
}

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

OUT_OF_LINE static bool match_type(Matcher *matcher, const Term *term, IrType type) {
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
                   : term->kind == TERM_FLOAT ? (Datum){DATUM_REAL, .real = term->real}
                                              : datum_boolean(term->flag);
    Datum number = datum_unwrapped(found);
    double real;
    if (number.kind != DATUM_REAL)
        return term->kind != TERM_FLOAT &&
               datum_is_true(datum_equal(&matcher->scratch, wanted, number));
    if (!datum_to_real(wanted, &real))
        return false;
    if (isnan(real) || found.kind != DATUM_VALUE)
        return isnan(real) ? isnan(number.real) : real == number.real;
    // By identity, so that 0.0 is not -0.0. A fraction is rounded to the type, as in a result.
    IrValue scalar = ir_scalar_constant(found.value);
    bool exact;
    return ir_float_constant(ir_type_of(scalar), real, &exact) == scalar &&
           (exact || term->kind == TERM_FLOAT);
}

static Datum metadata_datum(IrMetadata metadata) {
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
            : found.kind != DATUM_VALUE || ir_value_kind(found.value) != IR_VALUE_CONSTANT)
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

OUT_OF_LINE static bool match_constant(Matcher *matcher, const Term *term, Datum found) {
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
        return value && ir_scalar_kind(ir_type_of(value)) == IR_TYPE_FLOAT &&
               ir_type_width(ir_type_of(value)) == term->integer.width &&
               ir_float_from_bits(ir_type_of(value), term->integer) == value;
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
    default: return match_members(matcher, term, found);
    }
}

OUT_OF_LINE static bool match_global(Matcher *matcher, const Term *term, IrValue value) {
    IrValue global = ir_is_constant(value) ? ir_strip_pointer_casts(value) : value;
    const NameMatches *matches = ir_is_global(global) ? matcher_names_of(matcher, global) : NULL;
    size_t i = 0;
    while (matches && i < matches->count && matches->sets[i] != term->names)
        i++;
    if (!matches || i == matches->count)
        return miss(matcher, MISS_NAME, term, datum_value(global));
    if (!term->count)
        return true;
    Slice *captures = ARENA_ARRAY(&matcher->scratch, Slice, term->count);
    const NameChoice *choice = matching_choice(term->names, global, captures);
    for (i = 0; i < choice->count; i++) {
        size_t capture = choice->items[i].capture;
        if (choice->items[i].kind == PIECE_CAPTURE &&
            !match_optional(matcher, term->parts[capture],
                            (Datum){DATUM_STRING, .string = captures[capture]}))
            return false;
    }
    return true;
}

OUT_OF_LINE static bool match_assembly(Matcher *matcher, const Term *term, IrValue value) {
    IrAssembly found;
    if (!ir_read_assembly(value, &found) || (term->assembly & ~found.flags))
        return miss(matcher, MISS_NAME, term, datum_value(value));
    return match_optional(matcher, term->parts[0], (Datum){DATUM_STRING, .string = found.text}) &&
           match_optional(matcher, term->parts[1],
                          (Datum){DATUM_STRING, .string = found.constraints});
}

OUT_OF_LINE static bool match_attributes(Matcher *matcher, const Term *term, IrValue call,
                                         int place, const Attributes *attributes) {
    for (size_t i = 0; attributes && i < attributes->count; i++) {
        const Attribute *wanted = &attributes->items[i];
        Text value = {0};
        bool found = ir_has_attributes(call) &&
                     ir_find_attribute(call, place, wanted->name, wanted->value ? &value : NULL) &&
                     (!wanted->value || string_is(text_string(&value), wanted->value));
        text_free(&value);
        if (!found)
            return lacks(matcher, MISS_ATTRIBUTE, term, call, wanted->text);
    }
    return true;
}

static bool match_attachments(Matcher *matcher, const Term *term, IrValue instruction,
                              const Attachments *attachments) {
    for (size_t i = 0; i < attachments->count; i++) {
        const Attachment *wanted = &attachments->items[i];
        size_t kind = map_get_index(&matcher->resolved, wanted);
        if (kind == MAP_ABSENT) {
            kind = ir_attachment_kind(matcher->environment.context, wanted->kind);
            map_put_index(&matcher->resolved, wanted, kind);
        }
        IrMetadata node = ir_attachment(instruction, (IrAttachmentKind)kind);
        if (!node)
            return lacks(matcher, MISS_ATTACHMENT, term, instruction, wanted->kind.bytes);
        if (!match_optional(matcher, wanted->node, metadata_datum(node)))
            return false;
    }
    return true;
}

OUT_OF_LINE static bool match_details(Matcher *matcher, const Term *term, IrValue instruction) {
    const Details *d = term->operation->details;
    if (d->ordering && d->ordering != ir_ordering(instruction))
        return lacks(matcher, MISS_DETAIL, term, instruction, ir_ordering_name(d->ordering));
    if (d->failure_ordering && d->failure_ordering != ir_failure_ordering(instruction))
        return lacks(matcher, MISS_DETAIL, term, instruction,
                     ir_ordering_name(d->failure_ordering));
    if (d->sync_scope && !slice_equal(slice_of(d->sync_scope), ir_sync_scope(instruction)))
        return lacks(matcher, MISS_DETAIL, term, instruction,
                     arena_printf(&matcher->scratch, "syncscope(\"%s\")", d->sync_scope));
    if (d->convention != IR_NO_CONVENTION && d->convention != ir_convention(instruction))
        return lacks(matcher, MISS_DETAIL, term, instruction,
                     ir_convention_name(d->convention, &matcher->scratch));
    if (d->has_bundles && !ir_has_bundles(instruction))
        return lacks(matcher, MISS_DETAIL, term, instruction, "with operand bundles");
    if (d->normal && ir_opcode(instruction) != IR_INVOKE)
        return lacks(matcher, MISS_DETAIL, term, instruction, "an invoke");
    IrType addressed =
        ir_type_of(ir_called_value(instruction) ? ir_called_value(instruction) : instruction);
    if (d->address_space && ir_scalar_kind(addressed) != IR_TYPE_POINTER)
        return lacks(matcher, MISS_DETAIL, term, instruction, "a pointer");
    return (!d->subject_type ||
            match_optional(matcher, d->subject_type, datum_type(ir_subject_type(instruction)))) &&
           (!d->alignment || match_optional(matcher, d->alignment,
                                            datum_number((int64_t)ir_alignment(instruction)))) &&
           (!d->address_space || match_optional(matcher, d->address_space,
                                                datum_number(ir_type_address_space(addressed)))) &&
           (!d->normal || (match_value(matcher, d->normal, ir_successor(instruction, 0), NULL) &&
                           match_value(matcher, d->unwind, ir_successor(instruction, 1), NULL))) &&
           match_attributes(matcher, term, instruction, IR_ON_FUNCTION, &d->function_attributes) &&
           match_attributes(matcher, term, instruction, IR_ON_RESULT, &d->result_attributes) &&
           match_attachments(matcher, term, instruction, &d->attachments);
}

// The shape of its operands says which opcodes `$op` can stand for.
static bool opcode_fits(const Term *term, IrOpcode actual) {
    const Operation *operation = term->operation;
    if (operation->opcode || !actual)
        return actual && (actual == operation->opcode ||
                          (operation->opcode == IR_CALL && actual == IR_INVOKE));
    IrShape shape = ir_opcode_shape(actual);
    if (operation->qualifier_term)
        return shape == IR_SHAPE_COMPARE;
    if (!operation->opcode_term || operation->any_operands || operation->has_rest)
        return true;
    return term->count == 2 ? ir_opcode_is_binary(actual)
                            : shape == IR_SHAPE_CAST || shape == IR_SHAPE_UNARY;
}

OUT_OF_LINE static bool match_rest(Matcher *matcher, const Term *rest, IrValue instruction,
                                   size_t first, size_t count) {
    if (rest->slot == NO_SLOT)
        return true;
    Datum list = {DATUM_LIST, .list = {ARENA_ARRAY(&matcher->scratch, IrValue, count), count}};
    for (size_t i = 0; i < count; i++)
        list.list.items[i] = ir_operand(instruction, first + i);
    return match_variable(matcher, rest, list, NULL);
}

static bool match_operands(Matcher *matcher, const Term *term, IrValue instruction,
                           const Ancestor *above) {
    const Operation *operation = term->operation;
    size_t count = ir_operand_count(instruction), fixed = term->count - operation->has_rest;
    if (operation->has_rest ? count < fixed : count != fixed)
        return miss(matcher, MISS_OPERAND_COUNT, term, datum_value(instruction));
    Ancestor here = {instruction, above};
    const Ancestor *ancestors = ir_opcode(instruction) == IR_PHI ? NULL : &here;
    for (size_t i = 0, index = 0; i < term->count; i++) {
        const Term *part = term->parts[i];
        if (part->kind == TERM_REST) {
            if (!match_rest(matcher, part, instruction, index, count - fixed))
                return false;
            index += count - fixed;
            continue;
        }
        size_t actual = commuted_index(operation, matcher->form, index++);
        IrValue operand = ir_operand(instruction, actual);
        // Only unreachable code can hold a value that is its own operand without a phi.
        for (const Ancestor *ancestor = ancestors; ancestor; ancestor = ancestor->above)
            if (ancestor->instruction == operand)
                return miss(matcher, MISS_CYCLE, part, datum_value(operand));
        if (!match_value(matcher, part, operand, ancestors) ||
            (part->attributes &&
             !match_attributes(matcher, part, instruction, (int)actual, part->attributes)))
            return false;
    }
    return true;
}

static bool match_operation(Matcher *matcher, const Term *term, IrValue instruction,
                            const Ancestor *above) {
    const Operation *operation = term->operation;
    IrOpcode opcode = ir_opcode(instruction);
    Datum found = {DATUM_VALUE, .value = instruction};
    if (!opcode_fits(term, opcode))
        return miss(matcher, MISS_OPCODE, term, found);
    bool swapped = commuted_index(operation, matcher->form, 0) != 0;
    if (swapped && opcode != IR_PHI && !ir_is_commutative(instruction))
        return miss(matcher, MISS_NOT_COMMUTATIVE, term, found);
    matcher->progress++;
    if (operation->opcode_term &&
        !match_optional(matcher, operation->opcode_term, datum_string(ir_opcode_name(opcode))))
        return false;
    if (operation->callee &&
        !match_value(matcher, operation->callee, ir_called_value(instruction), NULL))
        return false;
    if (!operation->any_operands && !match_operands(matcher, term, instruction, above))
        return false;
    if (operation->qualifier != IR_NO_QUALIFIER || operation->qualifier_term) {
        IrQualifier qualifier =
            swapped ? ir_predicate_swapped(ir_qualifier(instruction)) : ir_qualifier(instruction);
        if (operation->qualifier != IR_NO_QUALIFIER && operation->qualifier != qualifier)
            return miss(matcher, MISS_QUALIFIER, term, found);
        if (operation->qualifier_term &&
            !match_optional(matcher, operation->qualifier_term,
                            datum_string(ir_qualifier_name(opcode, qualifier))))
            return false;
        matcher->progress++;
    }
    if (operation->flags | operation->forbidden) {
        IrFlags flags = ir_flags(instruction);
        if (operation->flags & ~flags)
            return miss(matcher, MISS_FLAGS, term, found);
        if (operation->forbidden & flags)
            return miss(matcher, MISS_SPECIAL_ACCESS, term, found);
    }
    return !operation->details || match_details(matcher, term, instruction);
}

// With opaque pointers, a cast or a GEP of zeros that the text shows is not there.
OUT_OF_LINE static bool match_constant_expression(Matcher *matcher, const Term *term,
                                                  IrValue value) {
    IrOpcode opcode = term->operation->opcode;
    if (ir_constant_opcode(value) == opcode && ir_input_count(value) == term->count) {
        for (size_t i = 0; i < term->count; i++)
            if (!match_value(matcher, term->parts[i], ir_input(value, i), NULL))
                return false;
        return true;
    }
    bool vanishes =
        term->count && ir_is_constant(value) && (opcode == IR_BITCAST || opcode == IR_GEP);
    for (size_t i = 1; vanishes && i < term->count; i++)
        vanishes =
            term->parts[i]->kind == TERM_INTEGER && !bits_population(term->parts[i]->integer);
    return vanishes ? match_value(matcher, term->parts[0], value, NULL)
                    : miss(matcher, MISS_CONSTANT, term, datum_value(value));
}

static void unbind_to(Matcher *matcher, size_t count) {
    while (matcher->trail.count > count)
        matcher->environment.slots[vec_pop(&matcher->trail)].kind = DATUM_UNDEFINED;
}

// The farthest value that matches wins, so a bare name gets the very start of the chain.
OUT_OF_LINE static bool match_through(Matcher *matcher, const Term *term, IrValue value,
                                      const Ancestor *above) {
    IrValues chain = {0};
    for (size_t mark = 0;; value = ir_input(value, 0)) {
        if (chain.count > mark && chain.items[mark] == value) // Brent's way to find a cycle
            return miss(matcher, MISS_CYCLE, term, datum_value(value));
        arena_push(&matcher->scratch, &chain, value);
        if (chain.count > 2 * mark + 1)
            mark = chain.count - 1;
        if (!term->through->has[ir_opcode(value)] || !ir_input_count(value))
            break;
    }
    size_t bound = matcher->trail.count, postponed = matcher->postponed.count;
    unsigned progress = matcher->progress, best = progress;
    Miss nearest = {0};
    for (size_t i = chain.count; i-- > 0;) {
        if (match_value(matcher, term->parts[0], chain.items[i], above))
            return true;
        if (!nearest.term || matcher->progress > best) {
            nearest = matcher->miss;
            best = matcher->progress;
        }
        unbind_to(matcher, bound);
        matcher->postponed.count = postponed;
        matcher->progress = progress;
    }
    matcher->miss = nearest;
    matcher->progress = best;
    return false;
}

static bool match_untyped(Matcher *matcher, const Term *term, Datum found, const Ancestor *above) {
    if (term->kind == TERM_VARIABLE)
        return match_variable(matcher, term, found, above);
    if (term->kind == TERM_ANY || term->kind == TERM_REST)
        return true;
    if (term_is_computed(term)) {
        vec_push(&matcher->postponed, (Postponed){term, found});
        return true;
    }
    if (term_is_type(term))
        return (found.kind == DATUM_TYPE && match_type(matcher, term, found.type)) ||
               miss(matcher, MISS_TYPE, term, found);
    if (term->kind < TERM_GLOBAL || found.kind != DATUM_VALUE)
        return (term->kind < TERM_GLOBAL && match_constant(matcher, term, found)) ||
               miss(matcher, MISS_CONSTANT, term, found);
    switch (term->kind) {
    case TERM_OPERATION: return match_operation(matcher, term, found.value, above);
    case TERM_GLOBAL: return match_global(matcher, term, found.value);
    case TERM_ASSEMBLY: return match_assembly(matcher, term, found.value);
    case TERM_THROUGH: return match_through(matcher, term, found.value, above);
    default: return match_constant_expression(matcher, term, found.value);
    }
}

static bool match_term(Matcher *matcher, const Term *term, Datum found, const Ancestor *above) {
    if (!match_untyped(matcher, term, found, above))
        return false;
    matcher->progress++;
    return !term->type || found.kind != DATUM_VALUE ||
           match_term(matcher, term->type, datum_type(ir_type_of(found.value)), NULL);
}

static bool match_postponed(Matcher *matcher) {
    for (size_t i = 0; i < matcher->postponed.count; i++) {
        Postponed postponed = matcher->postponed.items[i];
        IrType type = datum_type_of(&matcher->environment, postponed.found);
        Datum wanted =
            evaluate(&matcher->environment, postponed.term, type ? ir_type_width(type) : 0);
        if (!datum_is_true(datum_equal(&matcher->scratch, wanted, postponed.found)))
            return miss(matcher, MISS_COMPUTED, postponed.term, postponed.found);
        matcher->progress++;
    }
    matcher->postponed.count = 0;
    return true;
}

static bool match_guard(Matcher *matcher, const Action *guard) {
    Datum result = evaluate(&matcher->environment, guard->source, 0);
    matcher->progress++;
    if (guard->kind == ACTION_WHERE)
        return datum_is_true(result) || miss(matcher, MISS_GUARD, guard->source, result);
    if (!datum_is_present(result))
        return miss(matcher, MISS_LET, guard->source, result);
    return match_term(matcher, guard->target, result, NULL) && match_postponed(matcher);
}

void matcher_start(Matcher *matcher, const Rule *rule) {
    Environment *environment = &matcher->environment;
    size_t count = rule->variables.count;
    if (count > matcher->slot_capacity) {
        matcher->slot_capacity = matcher->trail.capacity = 2 * count;
        environment->slots = mem_resize(environment->slots, matcher->slot_capacity * sizeof(Datum));
        matcher->trail.items =
            mem_resize(matcher->trail.items, matcher->slot_capacity * sizeof(int));
    }
    for (size_t i = 0; i < count; i++)
        environment->slots[i].kind = DATUM_UNDEFINED;
    environment->rule = rule;
    environment->root = NULL;
    matcher->trail.count = matcher->postponed.count = matcher->progress = 0;
    arena_reset(&matcher->scratch);
}

bool match_form(Matcher *matcher, const Rule *rule, unsigned form, IrValue root) {
    matcher_start(matcher, rule);
    matcher->environment.root = root;
    matcher->form = form;
    if (!match_value(matcher, rule->root, root, NULL) ||
        (matcher->postponed.count && !match_postponed(matcher)))
        return false;
    for (size_t i = 0; i < rule->guards.count; i++)
        if (!match_guard(matcher, &rule->guards.items[i]))
            return false;
    return true;
}

bool match_any_form(Matcher *matcher, const Rule *rule, IrValue root) {
    for (unsigned form = 0; form < rule_form_count(rule) && !matcher->environment.failed; form++)
        if (match_form(matcher, rule, form, root))
            return true;
    return false;
}
