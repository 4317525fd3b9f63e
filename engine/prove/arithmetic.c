// The builtins on numbers, of which at least one is not known.
#include "eval/floats.h"
#include "prove/encoder.h"

static const Symbol NO_NUMBER = {"#b0", 1, true, "true"};

Symbol with_width(Encoder *encoder, Symbol number, unsigned width) {
    if (!width)
        return NO_NUMBER;
    Symbol result = {resized(encoder, number, width, true), width, false, number.absent};
    if (!number.is_exact && number.width != width)
        result.absent = "true";
    else if (number.width > width)
        result.absent = either(encoder, number.absent,
                               SMT("(and (distinct %s %s) (distinct %s %s))", number.bits,
                                   resized(encoder, result, number.width, true), number.bits,
                                   resized(encoder, result, number.width, false)));
    return result;
}

// With a known number the engine does it, which keeps the formula a literal.
static Symbol in_width(Encoder *encoder, Quantity number, unsigned width) {
    Datum sized = {DATUM_INTEGER};
    if (!is_known(number))
        return with_width(encoder, number.symbol, width);
    if (datum_to_bits(encoder->arena, number.datum, width, &sized.bits))
        return symbol_of(encoder, known(sized));
    return (Symbol){small(encoder, width, 0), width, false, "true"};
}

static Symbol in_format(Encoder *encoder, Quantity number, IrType type, IrRounding *rounding) {
    Symbol none = lane_of(encoder, type, NULL, "true");
    *rounding = IR_UNROUNDED;
    if (is_known(number)) {
        IrValue constant = datum_to_float(encoder->arena, number.datum, type, rounding);
        return constant ? value_of_constant(encoder, constant)->lanes[0] : none;
    }
    if (number.symbol.is_exact)
        obstruct(encoder, OUT_OF_SCOPE, "it makes a float of an integer constant");
    return number.symbol.format ? float_constant_as(encoder, number.symbol, none) : none;
}

Symbol as_operand(Encoder *encoder, Quantity number, IrType type) {
    IrRounding rounding;
    number = unwrapped(encoder, number);
    Symbol lane = ir_scalar_kind(type) == IR_TYPE_FLOAT
                      ? in_format(encoder, number, ir_type_scalar(type), &rounding)
                      : in_width(encoder, number, ir_type_width(type));
    lane.absent = either(encoder, lane.absent, number.undefined);
    return lane;
}

static Symbol widened(Encoder *encoder, Symbol number, unsigned width) {
    return (Symbol){resized(encoder, number, width, true), width, true, number.absent};
}

// Two exact numbers get `room` bits more than the wider has.
static void make_common(Encoder *encoder, Quantity a, Quantity b, unsigned room, Symbol *x,
                        Symbol *y) {
    *x = symbol_of(encoder, a);
    *y = symbol_of(encoder, b);
    if (x->is_exact && y->is_exact) {
        unsigned width = (x->width > y->width ? x->width : y->width) + room;
        *x = widened(encoder, *x, width);
        *y = widened(encoder, *y, width);
    } else {
        unsigned width = x->is_exact ? y->width : x->width;
        *x = in_width(encoder, a, width);
        *y = in_width(encoder, b, width);
    }
}

static Formula is_negative_number(Encoder *encoder, Quantity number) {
    if (number.datum.kind != DATUM_NUMBER || is_known(number))
        return number.datum.kind == DATUM_NUMBER && bits_is_negative(number.datum.bits) ? "true"
                                                                                        : "false";
    return string_starts_with(number.symbol.bits, "((_ zero_extend")
               ? "false"
               : is_negative(encoder, number.symbol);
}

static Quantity as_unsigned(Encoder *encoder, Quantity number, unsigned place_width) {
    if (!decide(encoder, is_negative_number(encoder, number)))
        return number;
    return place_width ? unknown_number(encoder, in_width(encoder, number, place_width))
                       : known(UNDEFINED);
}

// The bits that an exact shift may need.
static unsigned room_to_shift(Encoder *encoder, Quantity amount) {
    uint64_t most = WIDEST_PROVED;
    Symbol symbol = symbol_of(encoder, amount);
    if (is_known(amount) && !datum_to_index(amount.datum, &most))
        return 0;
    if (!is_known(amount) && symbol.width <= 9)
        most = 1U << (symbol.width - 1);
    else if (most > WIDEST_PROVED ||
             (!is_known(amount) &&
              decide(encoder, SMT("(bvsgt %s %s)", symbol.bits,
                                  small(encoder, symbol.width, WIDEST_PROVED)))))
        return obstruct(encoder, OUT_OF_SCOPE, "it shifts a number that has no width by too much")
            .width;
    return (unsigned)most;
}

static Quantity integer_arithmetic(Encoder *encoder, IrOpcode opcode, Quantity a, Quantity b,
                                   unsigned place_width) {
    if (a.datum.kind == DATUM_NUMBER && b.datum.kind == DATUM_NUMBER &&
        (opcode == IR_LSHR || opcode == IR_UDIV || opcode == IR_UREM)) {
        a = as_unsigned(encoder, a, place_width);
        b = as_unsigned(encoder, b, place_width);
    }
    if (!a.datum.kind || !b.datum.kind || datum_is_floating(a.datum))
        return known(UNDEFINED);
    bool is_exact = a.datum.kind == DATUM_NUMBER && b.datum.kind == DATUM_NUMBER;
    bool shifts = opcode == IR_SHL || opcode == IR_LSHR || opcode == IR_ASHR;
    unsigned room = opcode == IR_MUL     ? symbol_of(encoder, b).width
                    : is_exact && shifts ? room_to_shift(encoder, b) + 1
                                         : 1;
    Symbol x, y;
    make_common(encoder, a, b,
                opcode == IR_MUL && symbol_of(encoder, a).width < room ? symbol_of(encoder, a).width
                                                                       : room,
                &x, &y);
    Formula fails = either(encoder, a.undefined, b.undefined);
    Symbol result = binary_operation(encoder, opcode, NULL, x, y, &fails);
    return unknown_number(encoder, (Symbol){result.bits, result.width, is_exact,
                                            either(encoder, result.absent, fails)});
}

// As to_common_format. NULL if they have none; else the format of a result.
static IrType make_common_floats(Encoder *encoder, const Quantity *pair, Symbol *symbols) {
    bool has_format[2] = {pair[0].datum.kind == DATUM_FLOAT, pair[1].datum.kind == DATUM_FLOAT};
    if (pair[0].datum.kind == DATUM_INTEGER || pair[1].datum.kind == DATUM_INTEGER)
        return NULL;
    if (!has_format[0] && !has_format[1]) {
        obstruct(encoder, OUT_OF_SCOPE, "it makes a float of an integer constant");
        return NULL;
    }
    IrType type = ir_type_of(pair[!has_format[0]].datum.value);
    if (has_format[0] && has_format[1] &&
        !(type = ir_common_float_type(type, ir_type_of(pair[1].datum.value))))
        return NULL;
    IrRounding roundings[2];
    for (size_t i = 0; i < 2; i++)
        symbols[i] = in_format(encoder, pair[i], type, &roundings[i]);
    bool is_out_of_range = roundings[0] == IR_OUT_OF_RANGE || roundings[1] == IR_OUT_OF_RANGE;
    for (size_t i = 0; is_out_of_range && i < 2; i++)
        symbols[i] =
            in_format(encoder, pair[i], ir_primitive_type(encoder->environment->context, IR_FP128),
                      &roundings[i]);
    return encoder->obstacle ? NULL : type;
}

static Quantity float_operation(Encoder *encoder, IrOpcode opcode, const Quantity *pair) {
    IrOpcode own = opcode == IR_ADD   ? IR_FADD
                   : opcode == IR_SUB ? IR_FSUB
                   : opcode == IR_MUL ? IR_FMUL
                                      : opcode;
    Symbol symbols[2];
    IrType type =
        own != opcode || own == IR_FDIV ? make_common_floats(encoder, pair, symbols) : NULL;
    if (!type)
        return known(UNDEFINED);
    Instruction instruction = {
        own, .type = ir_primitive_type(encoder->environment->context, symbols[0].format),
        .count = 2};
    return unknown_number(
        encoder, float_constant_as(encoder, float_instruction(encoder, &instruction, symbols),
                                   lane_of(encoder, type, NULL, "false")));
}

static Quantity float_order(Encoder *encoder, IrQualifier predicate, const Quantity *pair) {
    Symbol symbols[2];
    if (predicate == IR_NO_QUALIFIER || !make_common_floats(encoder, pair, symbols))
        return known(UNDEFINED);
    return unknown_truth(encoder, float_compares(encoder, predicate, symbols[0], symbols[1]),
                         "false");
}

static Quantity order(Encoder *encoder, IrQualifier predicate, Quantity a, Quantity b) {
    if (datum_is_floating(a.datum) || datum_is_floating(b.datum))
        return known(UNDEFINED);
    Symbol x, y;
    make_common(encoder, a, b, 0, &x, &y);
    Formula undefined = either(encoder, x.absent, y.absent);
    if (x.is_exact && predicate >= IR_UGT && predicate <= IR_ULE)
        undefined = either(encoder, is_negative_number(encoder, a), is_negative_number(encoder, b));
    return unknown_truth(encoder, compares(encoder, predicate, x, y), undefined);
}

static bool is_integer(Quantity quantity) {
    return quantity.datum.kind >= DATUM_BOOLEAN && quantity.datum.kind <= DATUM_INTEGER;
}

Quantity encode_equality(Encoder *encoder, Quantity a, Quantity b) {
    if ((is_known(a) && is_known(b)) || !a.datum.kind || !b.datum.kind)
        return known(datum_equal(encoder->arena, a.datum, b.datum));
    if ((a.value && !a.symbol.bits) || (b.value && !b.symbol.bits))
        return encode_identity(encoder, a, b);
    Quantity pair[] = {unwrapped(encoder, a), unwrapped(encoder, b)};
    if (is_integer(pair[0]) && is_integer(pair[1]))
        return order(encoder, IR_EQ, pair[0], pair[1]);
    for (size_t i = 0; i < 2; i++)
        if (pair[i].datum.kind != DATUM_NUMBER && !datum_is_floating(pair[i].datum))
            return known(datum_boolean(false));
    Quantity same = float_order(encoder, ir_qualifier_named(IR_FCMP, "oeq"), pair);
    if (a.datum.kind != DATUM_VALUE || b.datum.kind != DATUM_VALUE ||
        ir_type_of(a.datum.value) != ir_type_of(b.datum.value))
        return same;
    Formula is_one_constant = have_same_bits(encoder, symbol_of(encoder, a), symbol_of(encoder, b));
    return unknown_truth(encoder, either(encoder, is_true(encoder, same), is_one_constant),
                         "false");
}

static Quantity compare(Encoder *encoder, const Quantity *arguments, bool has_floats) {
    if (arguments[0].datum.kind != DATUM_STRING)
        return known(UNDEFINED);
    const char *name = datum_text(encoder->environment, arguments[0].datum);
    IrQualifier predicate = ir_qualifier_named(IR_ICMP, name);
    if (has_floats || predicate == IR_NO_QUALIFIER)
        return float_order(encoder, ir_qualifier_named(IR_FCMP, name), arguments + 1);
    return order(encoder, predicate, arguments[1], arguments[2]);
}

static Quantity counted(Encoder *encoder, const Builtin *builtin, Quantity number) {
    Symbol a = number.symbol;
    if (!a.bits || a.format || (a.is_exact && builtin->id == BUILTIN_CTLZ))
        return known(UNDEFINED);
    if (builtin->result == 'b')
        return unknown_truth(
            encoder,
            SMT("(and %s %s)", is_set(encoder, a),
                is_number(encoder,
                          (Symbol){SMT("(bvand %s (%s %s %s))", a.bits,
                                       builtin->id == BUILTIN_IS_POW2 ? "bvsub" : "bvadd", a.bits,
                                       small(encoder, a.width, 1)),
                                   a.width},
                          0)),
            number.undefined);
    bool is_log = builtin->id == BUILTIN_LOG2;
    Symbol count = {count_bits(encoder, is_log ? "ctlz" : builtin->name, a), a.width, a.is_exact,
                    number.undefined};
    if (is_log)
        count.bits = SMT("(bvsub %s %s)", small(encoder, a.width, a.width - 1), count.bits);
    if (is_log || (a.is_exact && builtin->id == BUILTIN_CTTZ))
        count.absent = either(encoder, count.absent, is_number(encoder, a, 0));
    return unknown_number(encoder, count);
}

static Quantity resize(Encoder *encoder, const Term *call, const Quantity *arguments) {
    IrOpcode opcode = (IrOpcode)call->builtin->code;
    Symbol a = arguments[0].symbol;
    if (call->count == 1)
        return a.is_exact || a.format
                   ? arguments[0]
                   : unknown_number(encoder,
                                    (Symbol){resized(encoder, a, a.width + 1, opcode == IR_SEXT),
                                             a.width + 1, true, "false"});
    IrType type = datum_type_of(encoder->environment, arguments[1].datum);
    unsigned width = type && ir_scalar_kind(type) == IR_TYPE_INTEGER ? ir_type_width(type) : 0;
    if (!width || a.format ||
        (!a.is_exact && (opcode == IR_TRUNC ? width > a.width : width < a.width)))
        return known(UNDEFINED);
    return unknown_number(encoder,
                          (Symbol){resized(encoder, a, width, opcode == IR_SEXT || a.is_exact),
                                   width, false, "false"});
}

static Quantity with_sign_changed(Encoder *encoder, bool is_absolute, Quantity a) {
    if (a.symbol.format)
        return unknown_number(encoder,
                              (is_absolute ? float_magnitude : float_negated)(encoder, a.symbol));
    Quantity negated = integer_arithmetic(encoder, IR_SUB, known(datum_number(0)), a, 0);
    return is_absolute ? either_quantity(encoder, is_negative(encoder, a.symbol), negated, a)
                       : negated;
}

static Quantity extreme(Encoder *encoder, IrQualifier predicate, Quantity a, Quantity b) {
    Quantity first_wins = order(encoder, predicate, a, b);
    if (!first_wins.datum.kind)
        return first_wins;
    Symbol x, y;
    make_common(encoder, a, b, 0, &x, &y);
    return also_undefined(
        encoder, unknown_number(encoder, either_lane(encoder, is_true(encoder, first_wins), x, y)),
        first_wins.undefined);
}

static Quantity would_overflow(Encoder *encoder, int code, Quantity a, Quantity b) {
    Symbol x, y;
    make_common(encoder, a, b, 0, &x, &y);
    return unknown_truth(
        encoder, overflows(encoder, OVERFLOW_OPCODE(code), OVERFLOW_FLAG(code) == IR_NSW, x, y),
        x.is_exact ? "true" : either(encoder, x.absent, y.absent));
}

// As builtin_apply prepares them. False if one is no number.
static bool read_numbers(Encoder *encoder, const Term *call, Quantity *arguments,
                         bool *has_floats) {
    *has_floats = call->builtin->id == BUILTIN_FDIV;
    for (size_t i = 0; i < call->count; i++) {
        char sort = builtin_parameter(call->builtin, i);
        if (sort == 'n')
            arguments[i] = unwrapped(encoder, arguments[i]);
        Datum *datum = &arguments[i].datum;
        if (sort == 'n' && (datum->kind < DATUM_BOOLEAN || datum->kind > DATUM_REAL))
            return false;
        if (sort == 'n' && datum->kind == DATUM_BOOLEAN)
            *datum = (Datum){DATUM_INTEGER, .bits = {1, .word = datum->boolean}};
        *has_floats |= sort != 't' && datum_is_floating(datum_unwrapped(*datum));
    }
    for (size_t i = 0; *has_floats && i < call->count; i++)
        arguments[i].datum = datum_among_floats(call->parts[i], arguments[i].datum);
    return true;
}

Quantity encode_arithmetic(Encoder *encoder, const Term *call, Quantity *arguments,
                           unsigned place_width) {
    const Builtin *builtin = call->builtin;
    BuiltinId id = builtin->id;
    bool has_floats;
    if (!read_numbers(encoder, call, arguments, &has_floats))
        return known(UNDEFINED);
    Quantity a = arguments[0], b = arguments[call->count - 1];
    if (id <= BUILTIN_FDIV)
        return has_floats ? float_operation(encoder, (IrOpcode)builtin->code, arguments)
                          : integer_arithmetic(encoder, (IrOpcode)builtin->code, a, b, place_width);
    if (id == BUILTIN_NEGATE || id == BUILTIN_ABS)
        return with_sign_changed(encoder, id == BUILTIN_ABS, a);
    if (id == BUILTIN_INVERT)
        return integer_arithmetic(encoder, IR_XOR, a, known(datum_number(-1)), 0);
    if (id >= BUILTIN_EQUALS && id <= BUILTIN_NE) {
        Quantity same = encode_equality(encoder, a, b);
        return builtin->code == IR_EQ
                   ? same
                   : unknown_truth(encoder, negation(encoder, is_true(encoder, same)),
                                   same.undefined);
    }
    if (id >= BUILTIN_UGT && id <= BUILTIN_SLE)
        return order(encoder, builtin->code, a, b);
    if (id == BUILTIN_COMPARE)
        return compare(encoder, arguments, has_floats);
    if (id >= BUILTIN_UMIN && id <= BUILTIN_SMAX)
        return extreme(encoder, builtin->code, a, b);
    if (id >= BUILTIN_LOG2 && id <= BUILTIN_IS_MASK)
        return counted(encoder, builtin, as_unsigned(encoder, a, place_width));
    if (id >= BUILTIN_ZEXT && id <= BUILTIN_SIGNED)
        return resize(encoder, call, arguments);
    if (id >= BUILTIN_UADD_OVERFLOWS && id <= BUILTIN_SMUL_OVERFLOWS)
        return has_floats ? known(UNDEFINED) : would_overflow(encoder, builtin->code, a, b);
    if (id != BUILTIN_INT)
        return unmodelled(encoder, call);
    obstruct(encoder, OUT_OF_SCOPE, "it computes a type from a constant");
    return known(UNDEFINED);
}
