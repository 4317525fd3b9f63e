// What expressions give: a datum where that is known, and otherwise a formula.
#include "eval/floats.h"
#include "prove/encoder.h"

Quantity known(Datum datum) {
    return (Quantity){datum, datum.kind ? "false" : "true"};
}

bool is_known(Quantity quantity) {
    return !quantity.symbol.bits && !quantity.value;
}

Quantity also_undefined(Encoder *encoder, Quantity quantity, Formula when) {
    quantity.undefined = either(encoder, quantity.undefined, when);
    return string_is(quantity.undefined, "true") ? known(UNDEFINED) : quantity;
}

Quantity unknown_number(Encoder *encoder, Symbol symbol) {
    if (encoder->obstacle)
        return known(UNDEFINED);
    Quantity number = {datum_number(1), "false", symbol};
    if (symbol.format)
        number.datum = (Datum){DATUM_FLOAT, .value = placeholder_of(ir_primitive_type(
                                                encoder->environment->context, symbol.format))};
    else if (!symbol.is_exact)
        number.datum =
            (Datum){DATUM_INTEGER, .bits = bits_from_int(encoder->arena, symbol.width, 1)};
    number.symbol.absent = "false";
    if (!symbol.is_exact) // else as_unsigned looks at how it was made
        number.symbol.bits = define_bits(encoder, symbol.width, symbol.bits);
    return also_undefined(encoder, number, symbol.absent);
}

Quantity unknown_truth(Encoder *encoder, Formula truth, Formula undefined) {
    Quantity quantity = known(datum_boolean(!string_is(truth, "false")));
    if (!word_in(truth, "true false"))
        quantity.symbol = from_truth(encoder, truth, "false");
    return also_undefined(encoder, quantity, undefined);
}

Quantity unknown_constant(Encoder *encoder, const Value *value) {
    return encoder->obstacle
               ? known(UNDEFINED)
               : (Quantity){datum_value(placeholder_of(value->type)), "false", .value = value};
}

Quantity unmodelled(Encoder *encoder, const Term *call) {
    obstruct(encoder, OUT_OF_SCOPE, "the prover does not know what '%s' gives here",
             call->builtin->name);
    return known(UNDEFINED);
}

Quantity unwrapped(Encoder *encoder, Quantity quantity) {
    if (quantity.value && !quantity.symbol.bits) {
        obstruct(encoder, OUT_OF_SCOPE, "it computes with a value that may be no %s",
                 quantity.is_open ? "constant" : "splat");
        return known(UNDEFINED);
    }
    return (Quantity){datum_unwrapped(quantity.datum), quantity.undefined, quantity.symbol};
}

Symbol symbol_of(Encoder *encoder, Quantity number) {
    Datum datum = datum_unwrapped(number.datum);
    if (number.symbol.bits)
        return number.symbol;
    if (datum.kind == DATUM_FLOAT)
        return value_of_constant(encoder, datum.value)->lanes[0];
    if (datum.kind == DATUM_NUMBER || datum.kind == DATUM_INTEGER)
        return (Symbol){literal(encoder, datum.bits), datum.bits.width, datum.kind == DATUM_NUMBER,
                        "false"};
    return from_truth(encoder, datum_is_true(datum) ? "true" : "false",
                      datum.kind == DATUM_BOOLEAN ? "false" : "true");
}

Formula is_true(Encoder *encoder, Quantity quantity) {
    quantity = unwrapped(encoder, quantity);
    if (is_known(quantity) || quantity.symbol.format)
        return datum_is_true(quantity.datum) ? "true" : "false";
    return is_set(encoder, quantity.symbol);
}

static bool are_alike(Encoder *encoder, Quantity a, Quantity b) {
    DatumKind kind = a.datum.kind;
    if (kind != b.datum.kind || !(a.symbol.bits || is_known(a)) || !(b.symbol.bits || is_known(b)))
        return false;
    if (kind == DATUM_FLOAT || (kind == DATUM_VALUE && a.symbol.bits && b.symbol.bits))
        return ir_type_of(a.datum.value) == ir_type_of(b.datum.value);
    return kind == DATUM_NUMBER || ((kind == DATUM_INTEGER || kind == DATUM_BOOLEAN) &&
                                    symbol_of(encoder, a).width == symbol_of(encoder, b).width);
}

// Those of different kinds or types cannot share a formula, so each gets a sample of its own.
Quantity either_quantity(Encoder *encoder, Formula condition, Quantity a, Quantity b) {
    Formula undefined = if_else(encoder, condition, 0, a.undefined, b.undefined);
    if (!a.datum.kind || !b.datum.kind)
        return also_undefined(encoder, a.datum.kind ? a : b, undefined);
    if (!are_alike(encoder, a, b))
        return decide(encoder, condition) ? a : b;
    Symbol x = symbol_of(encoder, a), y = symbol_of(encoder, b);
    unsigned width = x.width > y.width ? x.width : y.width;
    x.bits = resized(encoder, x, width, true);
    y.bits = resized(encoder, y, width, true);
    x.width = y.width = width;
    Quantity chosen = unknown_number(encoder, either_lane(encoder, condition, x, y));
    if (a.datum.kind == DATUM_VALUE || a.datum.kind == DATUM_BOOLEAN)
        chosen.datum = a.datum.kind == DATUM_VALUE ? a.datum : datum_boolean(true);
    return also_undefined(encoder, chosen, undefined);
}
