// What must hold for the rule to apply: its guards, and the constants that its match computes.
#include "eval/floats.h"
#include "prove/encoder.h"

#include <math.h>

void apply_only_if(Encoder *encoder, Formula condition) {
    if (string_is(condition, "false"))
        obstruct(encoder, GUARD_FAILS, "it does not apply");
    if (depends_on_choices(condition))
        obstruct(encoder, OUT_OF_SCOPE, "it asks about a value that the match is free to choose");
    if (!encoder->obstacle)
        encoder->applies = both(encoder, encoder->applies, condition);
}

// As match_computed, for a constant that is found in the IR.
static Formula is_as_computed(Encoder *encoder, Quantity wanted, const Value *found) {
    Formula holds = wanted.datum.kind ? negation(encoder, wanted.undefined) : "false";
    IrType type = ir_type_scalar(found->type);
    bool is_vector =
        wanted.datum.kind == DATUM_VALUE && ir_type_of(wanted.datum.value) == found->type;
    if (wanted.is_open)
        obstruct(encoder, OUT_OF_SCOPE, "it computes with a value that may be no constant");
    for (size_t i = 0; i < found->count && !encoder->obstacle && !string_is(holds, "false"); i++) {
        Symbol lane = found->lanes[i];
        Formula same = "false";
        IrRounding rounding;
        if (is_vector) {
            Symbol other = value_of_quantity(encoder, wanted)->lanes[i];
            holds = both(encoder, holds,
                         both(encoder, equal(encoder, lane.absent, other.absent),
                              either(encoder, lane.absent, have_same_bits(encoder, lane, other))));
            continue;
        }
        Quantity number = unwrapped(encoder, wanted);
        if (lane.format && is_known(number)) {
            IrValue constant = datum_to_float(encoder->arena, number.datum, type, &rounding);
            if (constant && float_matches(encoder->arena, number.datum, constant))
                same =
                    have_same_bits(encoder, lane, value_of_constant(encoder, constant)->lanes[0]);
        } else if (lane.format && number.symbol.format == lane.format) {
            same = have_same_bits(encoder, lane, number.symbol);
        } else if (lane.format || lane.object) {
            obstruct(encoder, OUT_OF_SCOPE,
                     "its match computes a pointer, or a float of another type");
        } else {
            Quantity is_it = encode_equality(encoder, number, unknown_number(encoder, lane));
            same = both(encoder, negation(encoder, is_it.undefined), is_true(encoder, is_it));
        }
        holds = both(encoder, holds, both(encoder, negation(encoder, lane.absent), same));
    }
    return holds;
}

void encode_computed_operands(Encoder *encoder) {
    const Sample *sample = encoder->sample;
    for (size_t i = 0; i < sample->pieces.count && !encoder->obstacle; i++) {
        const Piece *piece = sample->pieces.items[i];
        if (term_is_computed(piece->term)) {
            Quantity wanted = encode_expression(encoder, piece->term, ir_type_width(piece->type));
            apply_only_if(encoder, is_as_computed(encoder, wanted, value_of_piece(encoder, piece)));
        } else if (piece->kind == PIECE_CONSTANT && piece->term->kind == TERM_FLOAT) {
            assume(encoder, is_nan(encoder, value_of_piece(encoder, piece)->lanes[0]));
        }
    }
    for (size_t i = 0; i < sample->matcher->postponed.count; i++)
        require_known(encoder, sample->matcher->postponed.items[i].term);
    if (!encoder->obstacle && !match_postponed(sample->matcher))
        obstruct(encoder, NO_MATCH, "a computed type differs");
}

// A `with` line further down may have bound the name already.
static void bind(Encoder *encoder, const Term *name, Quantity quantity) {
    const Piece *piece = encoder->in_result ? NULL : encoder->sample->by_slot[name->slot];
    Datum *slot = &encoder->environment->slots[name->slot];
    if (piece) {
        apply_only_if(encoder, is_as_computed(encoder, quantity, value_of_piece(encoder, piece)));
        return;
    }
    if (slot->kind && !encoder->in_result) {
        Quantity same = encode_equality(encoder, encode_expression(encoder, name, 0), quantity);
        apply_only_if(encoder, datum_is_floating(datum_unwrapped(quantity.datum))
                                   ? "true"
                                   : is_true(encoder, same));
        encoder->has_guessed = true;
        return;
    }
    const Variable *variable = &encoder->rule->variables.items[name->slot];
    if (!encoder->in_result && variable->sort == SORT_CONSTANT &&
        (!variable->has_lanes || quantity.is_open))
        unwrapped(encoder, quantity); // which must be possible
    if (!encoder->in_result && !encoder->obstacle &&
        !match_part(encoder->sample->matcher, name, quantity.datum))
        apply_only_if(encoder, "false");
    *slot = quantity.datum;
    quantity.undefined = "false";
    encoder->bound[name->slot] = quantity;
}

void encode_guard(Encoder *encoder, const Action *action) {
    Quantity quantity = encode_expression(encoder, action->source, 0);
    apply_only_if(encoder, negation(encoder, quantity.undefined));
    if (action->kind == ACTION_WHERE || quantity.datum.kind <= DATUM_BOOLEAN) {
        apply_only_if(encoder, is_true(encoder, quantity));
        quantity = known(datum_boolean(true));
    }
    if (action->kind == ACTION_LET && !encoder->obstacle)
        bind(encoder, action->target, quantity);
}

static bool says(const Term *guard, BuiltinId question, int slot) {
    if (term_calls(guard, BUILTIN_BOTH))
        return says(guard->parts[0], question, slot) || says(guard->parts[1], question, slot);
    return term_calls(guard, question) && guard->parts[0]->kind == TERM_VARIABLE &&
           guard->parts[0]->slot == slot;
}

bool guards_say(const Rule *rule, BuiltinId question, int slot) {
    for (size_t i = 0; i < rule->guards.count; i++)
        if (rule->guards.items[i].kind == ACTION_WHERE &&
            says(rule->guards.items[i].source, question, slot))
            return true;
    return false;
}
