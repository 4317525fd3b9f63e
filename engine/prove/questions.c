// What guards ask about values and options. An analysis may answer anything that is true of the
// value, and a question about the IR around the match anything at all.
#include "ir/facts.h"
#include "prove/encoder.h"

enum { OPTION_BITS = 64, USE_COUNT_BITS = 32 };

// A question has one answer, but the result adds uses as it goes.
static Formula guess(Encoder *encoder, const Term *call, const Quantity *arguments,
                     unsigned width) {
    const char *key = call->builtin->name;
    for (size_t i = 0; i < call->count; i++) {
        const Piece *piece = arguments[i].piece;
        bool changes = encoder->in_result &&
                       IS_ONE_OF(call->builtin, BUILTIN_ONE_USE, BUILTIN_USES, BUILTIN_IS_DEAD);
        key = arguments[i].datum.kind == DATUM_STRING
                  ? SMT("%s '%s'", key, datum_text(encoder->environment, arguments[i].datum))
                  : SMT("%s %p", key, piece && !changes ? (const void *)piece : (const void *)call);
    }
    encoder->has_guessed = true;
    return named_unknown(encoder, key, width);
}

typedef Formula (*LaneFact)(Encoder *encoder, Symbol lane, Formula answer);

// An instruction that is not run on this path tells nothing about its operands.
static Formula in_every_lane(Encoder *encoder, Quantity asked, LaneFact fact, Formula answer) {
    Formula holds = "true";
    Era outer = encoder->era;
    for (encoder->era = ERA_OF_ROOT; encoder->era <= ERA_OF_EDGE; encoder->era++) {
        if (asked.piece ? !is_executed_in(encoder, asked.piece, encoder->era)
                        : encoder->era != outer)
            continue;
        const Value *value =
            asked.piece ? value_of_piece(encoder, asked.piece) : value_of_quantity(encoder, asked);
        for (size_t i = 0; i < value->count; i++)
            holds = both(encoder, holds, fact(encoder, value->lanes[i], answer));
    }
    encoder->era = outer;
    return holds;
}

static Formula is_no_poison(Encoder *encoder, Symbol lane, Formula answer) {
    return negation(encoder, both(encoder, answer, lane.absent));
}

static Formula has_zeros(Encoder *encoder, Symbol lane, Formula mask) {
    prefer(encoder, SMT("(= %s (bvnot %s))", mask, lane.bits));
    return either(encoder, lane.absent,
                  SMT("(= (bvand %s %s) %s)", mask, lane.bits, small(encoder, lane.width, 0)));
}

static Formula has_ones(Encoder *encoder, Symbol lane, Formula mask) {
    lane.bits = SMT("(bvnot %s)", lane.bits);
    return has_zeros(encoder, lane, mask);
}

static Formula has_no_sign(Encoder *encoder, Symbol lane, Formula answer) {
    return either(encoder, lane.absent,
                  negation(encoder, both(encoder, answer, is_negative(encoder, lane))));
}

static Formula is_outside(Encoder *encoder, Symbol lane, Formula classes) {
    return either(encoder, lane.absent, negation(encoder, is_in_classes(encoder, lane, classes)));
}

// What the engine says of the sample.
static Datum real_answer(Encoder *encoder, const Term *call, const Quantity *arguments) {
    Datum data[] = {arguments[0].datum, arguments[call->count - 1].datum};
    return builtin_apply(
        &(Call){encoder->environment, encoder->arena, call, call->builtin->code, data});
}

static Quantity ask_analysis(Encoder *encoder, const Term *call, const Quantity *arguments) {
    BuiltinId id = call->builtin->id;
    Datum real = real_answer(encoder, call, arguments);
    IrType type = ir_type_of(arguments[0].datum.value);
    if (!real.kind)
        return known(real);
    unsigned width = real.kind == DATUM_INTEGER ? real.bits.width : 0;
    Formula answer = guess(encoder, call, arguments, width), fact = "true";
    if (id == BUILTIN_NEVER_POISON) {
        fact = in_every_lane(encoder, arguments[0], is_no_poison, answer);
    } else if (id == BUILTIN_IS_NEVER && ir_scalar_kind(type) == IR_TYPE_FLOAT) {
        Formula classes = small(
            encoder, 32, ir_classes_named(datum_text(encoder->environment, arguments[1].datum)));
        fact = either(encoder, negation(encoder, answer),
                      in_every_lane(encoder, arguments[0], is_outside, classes));
    } else if (id != BUILTIN_IS_NEVER) {
        fact = in_every_lane(encoder, arguments[0],
                             !width                     ? has_no_sign
                             : id == BUILTIN_KNOWN_ONES ? has_ones
                                                        : has_zeros,
                             answer);
    }
    assume(encoder, fact);
    return width ? unknown_number(encoder, (Symbol){answer, width, false, "false"})
                 : unknown_truth(encoder, answer, "false");
}

static Quantity has_flag(Encoder *encoder, const Term *call, const Quantity *arguments) {
    const Piece *piece = arguments[0].piece;
    IrFlags wanted = arguments[1].datum.kind == DATUM_STRING
                         ? ir_flags_named(datum_text(encoder->environment, arguments[1].datum))
                         : 0;
    if (!wanted)
        return known(UNDEFINED);
    encoder->has_loose_flags |= (wanted & LOOSE_FLAGS) != 0;
    if (!piece || piece->kind != PIECE_INSTRUCTION)
        return unknown_truth(encoder, guess(encoder, call, arguments, 0), "false");
    IrOpcode opcode = piece->blueprint.opcode;
    wanted &= ~piece->blueprint.flags;
    Formula holds = wanted & ~ir_opcode_flags(opcode) ? "false"
                    : wanted & ~modelled_flags(opcode, piece->type)
                        ? guess(encoder, call, arguments, 0)
                        : "true";
    for (IrFlags left = wanted & modelled_flags(opcode, piece->type); left; left &= left - 1)
        holds = both(encoder, holds, flag_of(flags_of_piece(encoder, piece), left));
    return unknown_truth(encoder, holds, "false");
}

Quantity encode_question(Encoder *encoder, const Term *call, Quantity *arguments) {
    const Builtin *builtin = call->builtin;
    if (builtin->id == BUILTIN_FUNCTION)
        return known(datum_value(encoder->sample->function));
    if (!call->count || builtin->id == BUILTIN_COUNT)
        return unmodelled(encoder, call);
    if (builtin->parameters[0] == 'v' && arguments[0].datum.kind != DATUM_VALUE)
        return known(UNDEFINED);
    if (IS_ONE_OF(builtin, BUILTIN_NEVER_POISON, BUILTIN_KNOWN_ZEROS, BUILTIN_KNOWN_ONES,
                  BUILTIN_IS_NONNEGATIVE, BUILTIN_IS_NEVER))
        return ask_analysis(encoder, call, arguments);
    if (builtin->id == BUILTIN_HAS_FLAG)
        return has_flag(encoder, call, arguments);
    bool is_described = arguments[0].piece && arguments[0].piece->kind != PIECE_INPUT;
    if (is_described &&
        IS_ONE_OF(builtin, BUILTIN_IS_CONSTANT, BUILTIN_IS_ARGUMENT, BUILTIN_IS_INSTRUCTION,
                  BUILTIN_IS_INDIRECT, BUILTIN_OPCODE, BUILTIN_ALIGNMENT))
        return known(real_answer(encoder, call, arguments));
    if (builtin->result == 'b')
        return unknown_truth(encoder, guess(encoder, call, arguments, 0), "false");
    if (builtin->id != BUILTIN_USES)
        return unmodelled(encoder, call);
    Symbol uses = {guess(encoder, call, arguments, USE_COUNT_BITS), USE_COUNT_BITS};
    return unknown_number(encoder, (Symbol){resized(encoder, uses, uses.width + 1, false),
                                            uses.width + 1, true, "false"});
}

bool asks_about_words(const Term *call) {
    for (size_t i = 0; i < call->count; i++)
        if (call->parts[i]->kind == TERM_BUILTIN &&
            IS_ONE_OF(call->parts[i]->builtin, BUILTIN_NAME, BUILTIN_DEMANGLED, BUILTIN_ATTRIBUTE,
                      BUILTIN_CONVENTION, BUILTIN_METADATA))
            return true;
    return false;
}

Quantity guess_about_words(Encoder *encoder, const Term *call) {
    encoder->has_guessed = true;
    return unknown_truth(
        encoder, named_unknown(encoder, SMT("the answer to %p", (const void *)call), 0), "false");
}

static Formula is_one_lane(Encoder *encoder, Symbol a, Symbol b) {
    Formula same = have_same_bits(encoder, a, b);
    if (a.object && b.object)
        same = both(encoder, same, equal(encoder, a.object, b.object));
    return both(encoder, equal(encoder, a.absent, b.absent), either(encoder, a.absent, same));
}

// Whether a value is another, or some constant. They may be equal and yet be two.
Quantity encode_identity(Encoder *encoder, Quantity a, Quantity b) {
    if (a.piece && a.piece == b.piece)
        return known(datum_boolean(true));
    if (!a.value || a.symbol.bits)
        return encode_identity(encoder, b, a);
    encoder->has_guessed = true;
    Formula answer = named_unknown(encoder,
                                   SMT("whether %p is %s", (const void *)a.value,
                                       b.value         ? SMT("%p", (const void *)b.value)
                                       : b.symbol.bits ? b.symbol.bits
                                                       : datum_text(encoder->environment, b.datum)),
                                   0);
    Formula same = "true";
    // Equal floats, such as 0.0 and -0.0, may differ, and those of two formats may be equal.
    bool has_floats = a.value->count && a.value->lanes[0].format;
    bool may_differ = (a.piece && !is_executed_in(encoder, a.piece, encoder->era)) ||
                      (b.piece && !is_executed_in(encoder, b.piece, encoder->era));
    for (size_t i = 0; i < a.value->count && !may_differ; i++) {
        Symbol lane = a.value->lanes[i];
        Formula fact = "true";
        if (b.value && !b.symbol.bits) {
            if (b.value->type == a.value->type && !has_floats)
                fact = is_one_lane(encoder, lane, b.value->lanes[i]);
        } else if (!lane.object && datum_unwrapped(b.datum).kind != DATUM_VALUE) {
            Quantity number = unknown_number(encoder, lane),
                     is_it = encode_equality(encoder, number, b);
            fact = both(encoder, negation(encoder, either(encoder, lane.absent, is_it.undefined)),
                        is_true(encoder, is_it));
            if (has_floats && b.datum.kind == DATUM_VALUE)
                fact = either(encoder, fact, is_nan(encoder, lane));
        }
        same = both(encoder, same, fact);
    }
    assume(encoder, either(encoder, negation(encoder, answer), same));
    return unknown_truth(encoder, answer, "false");
}

// One that the command line does not set may have any value.
Quantity encode_option(Encoder *encoder, const Term *option) {
    const char *name = SMT("option.%.*s", SLICE_ARGS(option->string));
    for (size_t i = 0; i < encoder->options.count; i++)
        if (string_is(encoder->options.items[i].name, name))
            return encoder->options.items[i].quantity;
    const OptionValue *set = encoder->settings->options.items;
    while (!slice_equal(set->name, option->string))
        set++;
    Quantity quantity = known(set->value);
    if (set->is_fixed)
        return quantity;
    if (set->value.kind != DATUM_BOOLEAN && set->value.kind != DATUM_NUMBER)
        rest_on(encoder, SMT("%s is %s", name, datum_text(encoder->environment, set->value)));
    else if (set->value.kind == DATUM_BOOLEAN)
        quantity = known(datum_boolean(odometer_pick(encoder->odometer, 2) ? !set->value.boolean
                                                                           : set->value.boolean));
    else
        quantity = unknown_number(
            encoder, (Symbol){fresh_bits(encoder, OPTION_BITS), OPTION_BITS, true, "false"});
    arena_push(encoder->arena, &encoder->options, (Shown){name, quantity});
    return quantity;
}
