// The parts of an instruction that most patterns leave out.
#include "match/terms.h"

static bool lacks(Matcher *matcher, MissKind kind, const Term *term, IrValue instruction,
                  const char *wanted) {
    matcher->miss = (Miss){kind, term, datum_value(instruction), wanted};
    return false;
}

static bool has_literal_attribute(Matcher *matcher, IrValue call, int place,
                                  const Attribute *wanted) {
    // What this LLVM cannot read, none of its IR has; the matcher's address stands for that.
    IrAttributeSet set = map_get(&matcher->resolved, wanted);
    if (!set) {
        if (!ir_parse_attributes(matcher->environment.context, wanted->text, place, &set) || !set)
            set = (IrAttributeSet)matcher;
        map_put(&matcher->resolved, wanted, set);
    }
    return set != (IrAttributeSet)matcher && ir_has_all_attributes(call, place, set);
}

static bool match_numbers(Matcher *matcher, const Terms *wanted, const char *text) {
    for (size_t i = 0; i < wanted->count; i++) {
        text += strspn(text, ", ");
        Slice digits = {text, strspn(text, "0123456789")};
        if (!digits.length ||
            !match_optional(
                matcher, wanted->items[i],
                (Datum){DATUM_NUMBER, .bits = bits_parse(&matcher->scratch, digits, 10)}))
            return false;
        text += digits.length;
    }
    return !*text || wanted->items[wanted->count - 1]->kind == TERM_ANY;
}

static bool match_arguments(Matcher *matcher, IrValue call, int place, const Attribute *wanted) {
    IrAttributeArguments found;
    if (!ir_attribute_arguments(call, place, wanted->name, &matcher->scratch, &found))
        return false;
    Term *const *terms = wanted->arguments.items;
    switch (wanted->form) {
    case ATTRIBUTE_TYPE: return match_optional(matcher, terms[0], datum_type(found.type));
    case ATTRIBUTE_NUMBERS: return match_numbers(matcher, &wanted->arguments, found.text);
    case ATTRIBUTE_RANGE:
        return found.low && match_optional(matcher, terms[0], datum_value(found.low)) &&
               match_optional(matcher, terms[1], datum_value(found.high));
    default: return match_optional(matcher, terms[0], datum_string(found.text));
    }
}

static bool match_attribute(Matcher *matcher, IrValue call, int place, const Attribute *wanted) {
    if (wanted->form == ATTRIBUTE_LITERAL)
        return has_literal_attribute(matcher, call, place, wanted);
    if (wanted->form != ATTRIBUTE_PLAIN)
        return match_arguments(matcher, call, place, wanted);
    Text value = {0};
    bool found = ir_find_attribute(call, place, wanted->name, wanted->value ? &value : NULL) &&
                 (!wanted->value || string_is(text_string(&value), wanted->value));
    text_free(&value);
    return found;
}

OUT_OF_LINE bool match_attributes(Matcher *matcher, const Term *term, IrValue call, int place,
                                  const Attributes *attributes) {
    for (size_t i = 0; attributes && i < attributes->count; i++)
        if (!ir_has_attributes(call) ||
            !match_attribute(matcher, call, place, &attributes->items[i]))
            return lacks(matcher, MISS_ATTRIBUTE, term, call, attributes->items[i].text);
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

// The `addrspace` of a call is its callee's.
static IrType addressed_type(IrValue instruction) {
    IrValue callee = ir_called_value(instruction);
    return ir_type_of(callee ? callee : instruction);
}

OUT_OF_LINE bool match_details(Matcher *matcher, const Term *term, IrValue instruction) {
    const Details *d = term->operation->details;
    if (d->ordering && d->ordering != ir_ordering(instruction))
        return lacks(matcher, MISS_DETAIL, term, instruction, ir_ordering_name(d->ordering));
    if (d->failure_ordering && d->failure_ordering != ir_failure_ordering(instruction))
        return lacks(matcher, MISS_DETAIL, term, instruction,
                     ir_ordering_name(d->failure_ordering));
    if (d->sync_scope &&
        !match_optional(matcher, d->sync_scope,
                        (Datum){DATUM_STRING, .string = ir_sync_scope(instruction)}))
        return lacks(matcher, MISS_DETAIL, term, instruction,
                     arena_printf(&matcher->scratch, "syncscope(%.*s)",
                                  SLICE_ARGS(span_text(d->sync_scope->span))));
    if (d->convention != IR_NO_CONVENTION && d->convention != ir_convention(instruction))
        return lacks(matcher, MISS_DETAIL, term, instruction,
                     ir_convention_name(d->convention, &matcher->scratch));
    if (d->has_bundles && !ir_has_bundles(instruction))
        return lacks(matcher, MISS_DETAIL, term, instruction, "with operand bundles");
    if (d->normal && ir_opcode(instruction) != IR_INVOKE)
        return lacks(matcher, MISS_DETAIL, term, instruction, "an invoke");
    IrType addressed = d->address_space ? addressed_type(instruction) : NULL;
    if (addressed && ir_scalar_kind(addressed) != IR_TYPE_POINTER)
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
