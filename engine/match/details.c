// The parts of an instruction that most patterns leave out.
#include "match/terms.h"

static bool lacks(Matcher *matcher, MissKind kind, const Term *term, IrValue instruction,
                  const char *wanted) {
    matcher->miss = (Miss){kind, term, datum_value(instruction), wanted};
    return false;
}

OUT_OF_LINE bool match_attributes(Matcher *matcher, const Term *term, IrValue call, int place,
                                  const Attributes *attributes) {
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
