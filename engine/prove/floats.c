// The float instructions and intrinsics of LLVM's language reference, in the default environment.
// The solver has one NaN, so the bits of a NaN are worked out here.
#include "ir/facts.h"
#include "prove/encoder.h"

static unsigned exponent_bits(Symbol a) {
    return a.format == IR_HALF ? 5 : a.format == IR_DOUBLE ? 11 : a.format == IR_FP128 ? 15 : 8;
}

static unsigned fraction_bits(Symbol a) {
    return a.width > exponent_bits(a) + 2 ? a.width - exponent_bits(a) - 1 : 2;
}

static const char *sizes_of(Encoder *encoder, Symbol a) {
    return SMT("%u %u", exponent_bits(a), fraction_bits(a) + 1);
}

static Formula define_number(Encoder *encoder, Symbol like, Formula body) {

    return encoder->obstacle
               ? "#b0"
               : define(encoder, SMT("(_ FloatingPoint %s)", sizes_of(encoder, like)), body);
}

static Formula sign_of(Encoder *encoder, Symbol a) {
    return bits_at(encoder, a.bits, a.width - 1, 1);
}

static Formula fraction_of(Encoder *encoder, Symbol a) {
    return bits_at(encoder, a.bits, 0, fraction_bits(a));
}

static Formula with_sign(Encoder *encoder, Symbol a, Formula sign) {
    return define_bits(encoder, a.width,
                       SMT("(concat %s %s)", sign, bits_at(encoder, a.bits, 0, a.width - 1)));
}

Formula float_number(Encoder *encoder, Symbol a) {
    return a.number
               ? a.number
               : define_number(encoder, a, SMT("((_ to_fp %s) %s)", sizes_of(encoder, a), a.bits));
}

Formula either_number(Encoder *encoder, Formula condition, Symbol a, Symbol b) {
    return define_number(
        encoder, a,
        SMT("(ite %s %s %s)", condition, float_number(encoder, a), float_number(encoder, b)));
}

static Formula is(Encoder *encoder, const char *property, Symbol a) {
    return define_truth(encoder, SMT("(fp.is%s %s)", property, float_number(encoder, a)));
}

Formula is_nan(Encoder *encoder, Symbol a) {
    return is(encoder, "NaN", a);
}

Formula is_signaling(Encoder *encoder, Symbol a) {
    return both(encoder, is_nan(encoder, a),
                SMT("(= %s #b0)", bits_at(encoder, a.bits, fraction_bits(a) - 1, 1)));
}

Formula is_in_classes(Encoder *encoder, Symbol a, Formula classes) {
    static const char *const magnitudes[] = {"Infinite", "Normal", "Subnormal", "Zero"};
    Formula bit = SMT("(ite %s %s %s)", is_signaling(encoder, a), bits_at(encoder, classes, 0, 1),
                      bits_at(encoder, classes, 1, 1));
    for (unsigned i = 0; i < COUNT_OF(magnitudes); i++)
        bit = if_else(encoder, is(encoder, magnitudes[i], a), 1,
                      SMT("(ite %s %s %s)", is(encoder, "Negative", a),
                          bits_at(encoder, classes, 2 + i, 1), bits_at(encoder, classes, 9 - i, 1)),
                      bit);
    return SMT("(= %s #b1)", bit);
}

// A predicate has a bit for each of equal, greater, less and unordered.
Formula float_compares(Encoder *encoder, IrQualifier predicate, Symbol a, Symbol b) {
    static const char *const orders[] = {"eq", "gt", "lt"};
    Formula holds =
        predicate & 8 ? either(encoder, is_nan(encoder, a), is_nan(encoder, b)) : "false";
    for (unsigned i = 0; i < COUNT_OF(orders); i++)
        if (predicate >> i & 1)
            holds = either(encoder, holds,
                           SMT("(fp.%s %s %s)", orders[i], float_number(encoder, a),
                               float_number(encoder, b)));
    return holds;
}

Symbol float_negated(Encoder *encoder, Symbol a) {
    a.number = define_number(encoder, a, SMT("(fp.neg %s)", float_number(encoder, a)));
    a.bits = with_sign(encoder, a, SMT("(bvnot %s)", sign_of(encoder, a)));
    return a;
}

Symbol float_magnitude(Encoder *encoder, Symbol a) {
    a.number = define_number(encoder, a, SMT("(fp.abs %s)", float_number(encoder, a)));
    a.bits = with_sign(encoder, a, "#b0");
    return a;
}

// A conversion keeps the high bits.
static Formula payload_in_format(Encoder *encoder, Symbol nan, Symbol like) {
    unsigned from = fraction_bits(nan), to = fraction_bits(like);
    return to <= from
               ? bits_at(encoder, nan.bits, from - to, to)
               : SMT("(concat %s %s)", fraction_of(encoder, nan), small(encoder, to - from, 0));
}

static Formula nan_of(Encoder *encoder, Symbol like, Formula sign, Formula payload) {
    return define_bits(
        encoder, like.width,
        SMT("(concat %s %s %s)", sign, small(encoder, exponent_bits(like), -1), payload));
}

Formula nan_in_format(Encoder *encoder, Symbol nan, Symbol like) {
    return nan_of(encoder, like, sign_of(encoder, nan), payload_in_format(encoder, nan, like));
}

// A NaN that loses some of its payload becomes one that the prover does not know.
Symbol float_constant_as(Encoder *encoder, Symbol a, Symbol like) {
    if (a.format == like.format)
        return a;
    Symbol result = {NULL, like.width, false, a.absent, like.format}, kept = result, other = result;
    result.number = define_number(
        encoder, like,
        SMT("((_ to_fp %s) RNE %s)", sizes_of(encoder, like), float_number(encoder, a)));
    kept.bits = nan_in_format(encoder, a, like);
    other.bits = named_unknown(encoder, SMT("what %s is", kept.bits), like.width);
    assume(encoder, is_nan(encoder, other));
    Formula is_whole = equal(encoder, nan_in_format(encoder, kept, a), a.bits);
    trust_only(encoder, either(encoder, negation(encoder, is_nan(encoder, a)), is_whole),
               "it narrows a constant that may be a NaN");
    result.bits = if_else(encoder, is_nan(encoder, a), like.width,
                          if_else(encoder, is_whole, like.width, kept.bits, other.bits),
                          SMT("(fp.to_ieee_bv %s)", result.number));
    return result;
}

static Symbol any_float(Encoder *encoder, Symbol like) {
    return (Symbol){choose(encoder, like.width), like.width, false, "false", like.format};
}

static Symbol any_zero(Encoder *encoder, Symbol like) {
    Symbol zero = {small(encoder, like.width, 0), like.width, false, like.absent, like.format};
    zero.bits = with_sign(encoder, zero, sign_of(encoder, any_float(encoder, like)));
    return zero;
}

// A NaN has either sign, and the preferred payload or that of an operand, made quiet or not.
// A choice that is none of those stands for one with its first bits, as a hint from a narrower
// format is.
static Formula any_nan(Encoder *encoder, Symbol like, const Symbol *operands, size_t count) {
    enum { FIRST_BITS = 7 };
    unsigned width = fraction_bits(like);
    Symbol wanted = any_float(encoder, like);
    Formula wish = fraction_of(encoder, wanted),
            quiet = SMT("(concat #b1 %s)", small(encoder, width - 1, 0)), payload = quiet;
    for (unsigned low = width - FIRST_BITS, round = 0; round < 2 && !encoder->obstacle;
         low = 0, round++) {
        for (size_t i = 0; i < 2 * count; i++) {
            Formula own = payload_in_format(encoder, operands[i / 2], like);
            own = i % 2 ? SMT("(bvor %s %s)", own, quiet) : own;
            Formula is_it =
                SMT("(and %s (= %s %s) (distinct %s %s))", is_nan(encoder, operands[i / 2]),
                    bits_at(encoder, wish, low, width - low),
                    bits_at(encoder, own, low, width - low), own, small(encoder, width, 0));
            payload = if_else(encoder, is_it, width, own, payload);
        }
    }
    return nan_of(encoder, like, sign_of(encoder, wanted),
                  if_else(encoder, equal(encoder, wish, quiet), width, quiet, payload));
}

static Formula breaks_promise(Encoder *encoder, const Formula *flags, Symbol a) {
    Formula no_nans = flag_of(flags, IR_NNAN), no_infinities = flag_of(flags, IR_NINF);
    if (!a.format || (string_is(no_nans, "false") && string_is(no_infinities, "false")))
        return "false";
    return either(encoder, both(encoder, no_nans, is_nan(encoder, a)),
                  both(encoder, no_infinities, is(encoder, "Infinite", a)));
}

Symbol with_fast_math(Encoder *encoder, const Formula *flags, Symbol result, const Symbol *operands,
                      size_t count) {
    Formula poison = either(encoder, result.absent, breaks_promise(encoder, flags, result));
    for (size_t i = 0; i < count; i++)
        poison = either(
            encoder, poison,
            either(encoder, operands[i].absent, breaks_promise(encoder, flags, operands[i])));
    if (result.format && !string_is(flag_of(flags, IR_NSZ), "false")) {
        Formula is_loose = both(encoder, flag_of(flags, IR_NSZ), is(encoder, "Zero", result));
        distrust_if_pinned(encoder, is_loose);
        result = either_lane(encoder, is_loose, any_zero(encoder, result), result);
    }
    result.absent = poison;
    return result;
}

// Under nsz, for the few operands whose zero's sign shows in more than a zero.
static Symbol with_loose_zero(Encoder *encoder, const Formula *flags, Symbol a) {
    if (string_is(flag_of(flags, IR_NSZ), "false"))
        return a;
    Formula flips = SMT("(and %s %s (= %s #b1))", flag_of(flags, IR_NSZ), is(encoder, "Zero", a),
                        choose(encoder, 1));
    distrust_if_pinned(encoder, flips);
    return either_lane(encoder, flips, float_negated(encoder, a), a);
}

static Symbol computed(Encoder *encoder, const Formula *flags, Symbol like, Formula number,
                       const Symbol *operands, size_t count) {
    Symbol result = {NULL,    like.width,  false,
                     "false", like.format, define_number(encoder, like, number)};
    result.bits = define_bits(encoder, like.width, SMT("(fp.to_ieee_bv %s)", result.number));
    distrust_if_pinned(encoder, is_nan(encoder, result));
    if (count && !string_is(flag_of(flags, IR_NNAN), "true"))
        result.bits = if_else(encoder, is_nan(encoder, result), like.width,
                              any_nan(encoder, like, operands, count), result.bits);
    return with_fast_math(encoder, flags, result, operands, count);
}

// Operands that commute get one order, whichever way they are written.
static Formula rounded(Encoder *encoder, const char *operation, const Symbol *operands,
                       size_t count) {
    Costly costly = {SMT("%s %u", operation, operands[0].format)};
    for (size_t i = 0; i < count; i++)
        costly.operands[i] = float_number(encoder, operands[i]);
    bool commutes = count > 1 && !string_is(operation, "div"),
         swaps = commutes && strcmp(costly.operands[0], costly.operands[1]) > 0;
    Formula all = "";
    for (size_t i = 0; i < count; i++)
        all = SMT("%s %s", all, costly.operands[i < 2 ? i ^ swaps : i]);
    costly.result = define_number(encoder, operands[0], SMT("(fp.%s RNE%s)", operation, all));
    note_costly(encoder, costly, commutes);
    return costly.result;
}

static Formula remainder_of(Encoder *encoder, Symbol a, Symbol b) {
    trust_only(encoder, "false", "the prover does not know what 'frem' computes");
    Formula key = SMT("(concat %s %s)", a.bits, b.bits);
    Symbol result = {
        applied(encoder, SMT("a remainder of %s", ir_primitive_name(a.format)), key, a.width),
        a.width, false, "false", a.format};
    return float_number(encoder, result);
}

// By shifting, which the solver does far faster than its own conversion.
static Symbol to_integer(Encoder *encoder, Symbol a, unsigned width, bool is_signed) {
    unsigned fraction = fraction_bits(a), wide = width + fraction + 2 + exponent_bits(a);
    Symbol exponent = {bits_at(encoder, a.bits, fraction, exponent_bits(a)), exponent_bits(a)};
    Symbol significand = {SMT("(concat #b1 %s)", fraction_of(encoder, a)), fraction + 1};
    Symbol shift = {define_bits(encoder, wide,
                                SMT("(bvsub %s %s)", resized(encoder, exponent, wide, false),
                                    small(encoder, wide, (1 << (exponent.width - 1)) - 1))),
                    wide};
    Formula zero = small(encoder, width, 0), negative = SMT("(= %s #b1)", sign_of(encoder, a));
    Formula shifted = SMT("(bvshl %s %s)", resized(encoder, significand, wide, false), shift.bits);
    Formula magnitude = if_else(encoder, is_negative(encoder, shift), width, zero,
                                bits_at(encoder, shifted, fraction, width));
    Symbol result = {if_else(encoder, negative, width, SMT("(bvneg %s)", magnitude), magnitude),
                     width};
    Formula has_wrong_sign =
        is_signed ? SMT("(xor %s %s)", negative, is_negative(encoder, result)) : negative;
    result.absent =
        either(encoder, a.absent,
               SMT("(or (= %s %s) (bvsge %s %s) (and %s %s))", exponent.bits,
                   small(encoder, exponent.width, -1), shift.bits, small(encoder, wide, width),
                   is_set(encoder, result), has_wrong_sign));
    return result;
}

static Symbol from_integer(Encoder *encoder, const Instruction *instruction, Symbol a,
                           Symbol like) {
    bool is_signed = instruction->opcode == IR_SITOFP;
    Formula number = define_number(encoder, like,
                                   SMT("((_ to_fp %s) RNE %s)", sizes_of(encoder, like),
                                       resized(encoder, a, a.width + 2, is_signed)));
    note_costly(encoder,
                (Costly){SMT("to format %u", like.format),
                         {resized(encoder, a, 2 * WIDEST_PROVED + 1, is_signed)},
                         number},
                false);
    Symbol result = computed(encoder, NULL, like, number, NULL, 0);
    result.absent =
        either(encoder, a.absent,
               both(encoder, flag_of(instruction->flags, IR_NNEG), is_negative(encoder, a)));
    return result;
}

// Widening is exact, so the next conversion can start from what was widened.
static Formula converted(Encoder *encoder, Symbol a, Symbol like) {
    Formula from = float_number(encoder, a),
            narrower = string_map_get(&encoder->memos, slice_of(SMT("before %s", from)));
    from = narrower ? narrower : from;
    Formula number =
        define_number(encoder, like, SMT("((_ to_fp %s) RNE %s)", sizes_of(encoder, like), from));
    if (like.width > a.width)
        string_map_put(&encoder->memos, slice_of(SMT("before %s", number)), (void *)from);
    return number;
}

Symbol float_instruction(Encoder *encoder, const Instruction *instruction, const Symbol *operands) {
    Symbol a = operands[0], b = operands[instruction->count - 1],
           like = lane_of(encoder, instruction->type, NULL, "false");
    Formula number;
    switch (instruction->opcode) {
    case IR_FNEG:
        return with_fast_math(encoder, instruction->flags, float_negated(encoder, a), NULL, 0);
    case IR_FCMP:
        return with_fast_math(
            encoder, instruction->flags,
            from_truth(encoder, float_compares(encoder, instruction->predicate, a, b), "false"),
            operands, 2);
    case IR_FPTOUI:
    case IR_FPTOSI: return to_integer(encoder, a, like.width, instruction->opcode == IR_FPTOSI);
    case IR_UITOFP:
    case IR_SITOFP: return from_integer(encoder, instruction, a, like);
    case IR_FADD: number = rounded(encoder, "add", operands, 2); break;
    case IR_FSUB:
        number = rounded(encoder, "add", (Symbol[]){a, float_negated(encoder, b)}, 2);
        break;
    case IR_FMUL: number = rounded(encoder, "mul", operands, 2); break;
    case IR_FDIV:
        number = rounded(encoder, "div",
                         (Symbol[]){a, with_loose_zero(encoder, instruction->flags, b)}, 2);
        break;
    case IR_FREM: number = remainder_of(encoder, a, b); break;
    default: number = converted(encoder, a, like);
    }
    return computed(encoder, instruction->flags, like, number, operands, instruction->count);
}

// The reference has changed its mind on minnum and maxnum, so a proof must hold for both readings.
// In the older, zeros are equal and any NaN loses. In the newer, -0 is less, and a signaling NaN
// may win.
static Formula extreme(Encoder *encoder, const char *name, Symbol a, Symbol b) {
    bool is_least = name[1] == 'i';
    Formula x = float_number(encoder, a), y = float_number(encoder, b);
    Formula first_wins = SMT("(or (fp.%s %s %s) (and (fp.eq %s %s) %s))", is_least ? "lt" : "gt", x,
                             y, x, y, is(encoder, is_least ? "Negative" : "Positive", a));
    bool nan_wins = string_ends_with(name, "imum");
    Formula a_is_nan = is_nan(encoder, a), b_is_nan = is_nan(encoder, b);
    Symbol result =
        either_lane(encoder, either(encoder, first_wins, nan_wins ? a_is_nan : b_is_nan), a, b);
    if (word_in(name, "minnum maxnum")) {
        Formula is_newer = named_unknown(encoder, "the newer minnum", 0);
        prefer(encoder, negation(encoder, is_newer));
        Symbol wanted = any_float(encoder, a);
        Formula may_be_nan = SMT("(and %s (or %s %s) %s)", is_newer, is_signaling(encoder, a),
                                 is_signaling(encoder, b), is_nan(encoder, wanted));
        Formula are_opposite_zeros =
            SMT("(and (not %s) (fp.eq %s %s) (distinct %s %s))", is_newer, x, y, x, y);
        result = either_lane(encoder, are_opposite_zeros, any_zero(encoder, a), result);
        result = either_lane(encoder, may_be_nan, wanted, result);
    }
    return float_number(encoder, result);
}

static bool is_literally(Encoder *encoder, Symbol a, double number) {
    IrValue constant =
        ir_float_constant(ir_primitive_type(encoder->environment->context, a.format), number, NULL);
    return string_is(a.bits, value_of_constant(encoder, constant)->lanes[0].bits);
}

static Formula multiply_add(Encoder *encoder, const Symbol *arguments, bool may_round_twice) {
    // The solver is very slow with fma, so it is spared the cases that need none.
    for (size_t i = 0; i < 2; i++)
        if (is_literally(encoder, arguments[i], 1.0))
            return rounded(encoder, "add", (Symbol[]){arguments[!i], arguments[2]}, 2);
    if (is_literally(encoder, arguments[2], -0.0))
        return rounded(encoder, "mul", arguments, 2);
    Formula fused = rounded(encoder, "fma", arguments, 3);
    if (!may_round_twice)
        return fused;
    Symbol product = arguments[0];
    product.number = rounded(encoder, "mul", arguments, 2);
    Formula unfused = rounded(encoder, "add", (Symbol[]){product, arguments[2]}, 2);
    return SMT("(ite (= %s #b0) %s %s)", choose(encoder, 1), fused, unfused);
}

Symbol float_intrinsic(Encoder *encoder, const char *name, const Formula *flags,
                       const Symbol *arguments) {
    Symbol a = arguments[0];
    if (string_is(name, "fabs"))
        return with_fast_math(encoder, flags, float_magnitude(encoder, a), NULL, 0);
    if (string_is(name, "copysign")) {
        Symbol magnitude = float_magnitude(encoder, a);
        Formula negative =
            SMT("(= %s #b1)", sign_of(encoder, with_loose_zero(encoder, flags, arguments[1])));
        return with_fast_math(
            encoder, flags,
            either_lane(encoder, negative, float_negated(encoder, magnitude), magnitude), arguments,
            2);
    }
    if (string_is(name, "is.fpclass")) {
        demand(encoder, SMT("(bvule %s %s)", arguments[1].bits, small(encoder, 32, IR_CLASS_ALL)),
               "llvm.is.fpclass has no such classes");
        return from_truth(encoder, is_in_classes(encoder, a, arguments[1].bits), a.absent);
    }
    if (word_in(name, "fma fmuladd"))
        return computed(encoder, flags, a, multiply_add(encoder, arguments, name[2] == 'u'),
                        arguments, 3);
    if (name[0] == 'm')
        return computed(encoder, flags, a, extreme(encoder, name, a, arguments[1]), arguments, 2);
    if (string_is(name, "sqrt"))
        return computed(encoder, flags, a, rounded(encoder, name, arguments, 1), arguments, 1);
    const char *mode = string_is(name, "floor")   ? "RTN"
                       : string_is(name, "ceil")  ? "RTP"
                       : string_is(name, "trunc") ? "RTZ"
                       : string_is(name, "round") ? "RNA"
                                                  : "RNE";
    return computed(encoder, flags, a,
                    SMT("(fp.roundToIntegral %s %s)", mode, float_number(encoder, a)), arguments,
                    1);
}
