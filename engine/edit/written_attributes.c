// The attributes that a result or a declaration writes, with their arguments computed.
#include "edit/draft.h"

static void add_escaped(Text *text, const char *string) {
    text_add(text, "\"");
    for (; *string; string++)
        text_printf(text, *string == '"' || *string == '\\' ? "\\%02X" : "%c", *string);
    text_add(text, "\"");
}

static void add_range(Draft *draft, Text *text, const Terms *bounds, IrType type) {
    for (size_t i = 0; i < bounds->count; i++) {
        IrValue bound = draft_value(draft, bounds->items[i], type);
        Bits bits;
        if (!bound || !ir_constant_bits(bound, &bits)) {
            draft_fail(draft, BUILD_ERROR, bounds->items[i]->span, "expected an integer here");
            return;
        }
        type = ir_type_scalar(ir_type_of(bound));
        text_printf(text, "%s %s", i ? "," : ir_type_text(type, draft->arena),
                    bits_text(draft->arena, bits, false));
    }
}

static const char *argument_text(Draft *draft, const Term *term) {
    Datum datum = datum_unwrapped(draft_operand(draft, term, NULL).datum);
    return datum.kind == DATUM_INTEGER ? bits_text(draft->arena, datum.bits, false)
                                       : datum_text(draft->environment, datum);
}

// `type` is that of the value that the attribute describes, or NULL.
static void add_text(Draft *draft, Text *text, const Attribute *attribute, IrType type) {
    const Terms *arguments = &attribute->arguments;
    text_add(text, text->length ? " " : "");
    if (!arguments->count) {
        text_add(text, attribute->text);
    } else if (attribute->form == ATTRIBUTE_STRING) {
        add_escaped(text, attribute->name);
        text_add(text, "=");
        add_escaped(text, argument_text(draft, arguments->items[0]));
    } else {
        text_printf(text, "%s(", attribute->name);
        if (attribute->form == ATTRIBUTE_RANGE)
            add_range(draft, text, arguments, type);
        for (size_t i = 0; attribute->form != ATTRIBUTE_RANGE && i < arguments->count; i++)
            text_printf(text, "%s%s", i ? ", " : "", argument_text(draft, arguments->items[i]));
        text_add(text, ")");
    }
}

static IrType described_type(IrValue holder, int place) {
    if (!ir_opcode(holder) || place == IR_ON_FUNCTION)
        return NULL;
    return ir_type_scalar(
        ir_type_of(place == IR_ON_RESULT ? holder : ir_operand(holder, (size_t)place)));
}

void draft_attributes(Draft *draft, IrValue holder, int place, const Attributes *attributes) {
    if (!attributes || !attributes->count)
        return;
    IrAttributeSet set = map_get(&draft->editor->cache, attributes);
    if (set) {
        ir_add_attributes(holder, place, set);
        return;
    }
    Text text = {0};
    for (size_t i = 0; i < attributes->count; i++) {
        const Attribute *attribute = &attributes->items[i];
        IrType type;
        if (attribute->form != ATTRIBUTE_TYPE || place < 0)
            add_text(draft, &text, attribute, described_type(holder, place));
        else if ((type = draft_type(draft, attribute->arguments.items[0])))
            ir_add_type_attribute(holder, place, attribute->name, type);
    }
    const char *all = text_move_to(draft->arena, &text);
    if (draft_failed(draft))
        return;
    if (!ir_parse_attributes(draft->environment->context, all, place, &set)) {
        draft_fail(draft, BUILD_ERROR, attributes->items[0].span,
                   "LLVM %d does not take '%s' on a %s%s", ir_llvm_major(), all,
                   place == IR_ON_FUNCTION ? "function"
                   : place == IR_ON_RESULT ? "result"
                                           : "parameter",
                   strchr(all, '%') ? ", or the module lacks that type" : "");
        return;
    }
    if (!attributes->has_terms)
        map_put(&draft->editor->cache, attributes, set);
    ir_add_attributes(holder, place, set);
}
