// Fills in the names in the text of a `warn` line.
#include "edit/draft.h"
#include "ir/demangle.h"

// A message is a C string, so a NUL is shown as IR writes it.
static void add_bytes(Slice bytes, Text *out) {
    for (size_t i = 0; i < bytes.length; i++)
        if (bytes.bytes[i])
            text_append(out, &bytes.bytes[i], 1);
        else
            text_add(out, "\\00");
}

static void add_symbol(Draft *draft, Slice symbol, Text *out) {
    const char *demangled = ir_demangled(symbol, draft->arena);
    add_bytes(demangled ? slice_of(demangled) : symbol, out);
}

static void add_value(Draft *draft, IrValue value, Text *out) {
    if (ir_is_global(value) && ir_name(value).length)
        add_symbol(draft, ir_name(value), out);
    else if (ir_opcode(value) && !ir_block_of(value)) // through a `let`; it has no number yet
        text_printf(out, "a new '%s'", ir_opcode_name(ir_opcode(value)));
    else
        text_add(out, editor_operand(draft->editor, value, false, draft->arena));
}

static void add_datum(Draft *draft, Datum datum, Text *out) {
    switch (datum.kind) {
    case DATUM_STRING: add_symbol(draft, datum.string, out); break;
    case DATUM_VALUE: add_value(draft, datum.value, out); break;
    case DATUM_INTEGER:
        text_add(out, bits_text(draft->arena, datum.bits, datum.bits.width > 1));
        break;
    case DATUM_LIST:
        for (size_t i = 0; i < datum.list.count; i++) {
            text_add(out, i ? ", " : "");
            add_value(draft, datum.list.items[i], out);
        }
        break;
    default: text_add(out, datum_text(draft->environment, datum));
    }
}

static void add_name(Draft *draft, const Term *name, Text *out) {
    // A row of a family may name a global that the module lacks.
    const char *symbol = name->kind == TERM_GLOBAL ? evaluate_name(draft->environment, name) : NULL;
    if (symbol)
        add_symbol(draft, slice_of(symbol), out);
    else
        add_datum(draft, datum_unwrapped(evaluate(draft->environment, name, 0)), out);
}

const char *draft_message(Draft *draft, const Message *message) {
    Text text = {0};
    for (size_t i = 0; i < message->pieces.count; i++) {
        const Term *piece = message->pieces.items[i];
        if (i % 2)
            add_name(draft, piece, &text);
        else
            add_bytes(piece->string, &text);
        if (draft->environment->failed)
            draft_fail(draft, BUILD_ERROR, piece->span, "this has no value");
    }
    return text_move_to(draft->arena, &text);
}
