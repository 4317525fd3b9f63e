// The integer instructions and intrinsics of LLVM's language reference.
#include "prove/encoder.h"

// When the flag is there and its promise broken.
static Formula breaks(Encoder *encoder, const Formula *flags, IrFlags flag, Formula broken) {
    return both(encoder, flag_of(flags, flag), broken);
}

Formula is_negative(Encoder *encoder, Symbol a) {
    return SMT("(bvslt %s %s)", a.bits, small(encoder, a.width, 0));
}

static Formula signed_minimum(Encoder *encoder, unsigned width) {
    return width == 1 ? "#b1" : SMT("(concat #b1 %s)", small(encoder, width - 1, 0));
}

Formula compares(Encoder *encoder, IrQualifier predicate, Symbol a, Symbol b) {
    const char *name = predicate == IR_EQ   ? "="
                       : predicate == IR_NE ? "distinct"
                                            : SMT("bv%s", ir_qualifier_name(IR_ICMP, predicate));
    return SMT("(%s %s %s)", name, a.bits, b.bits);
}

Formula overflows(Encoder *encoder, IrOpcode opcode, bool is_signed, Symbol a, Symbol b) {
    const char *name = ir_opcode_name(opcode);
    if (opcode == IR_SHL)
        return SMT("(distinct (bv%s (bvshl %s %s) %s) %s)", is_signed ? "ashr" : "lshr", a.bits,
                   b.bits, b.bits, a.bits);
    unsigned wide = opcode == IR_MUL ? 2 * a.width : a.width + 1;
    Symbol wrapped = {SMT("(bv%s %s %s)", name, a.bits, b.bits), a.width, false, NULL};
    return SMT("(distinct (bv%s %s %s) %s)", name, resized(encoder, a, wide, is_signed),
               resized(encoder, b, wide, is_signed), resized(encoder, wrapped, wide, is_signed));
}

static Formula division_fails(Encoder *encoder, IrOpcode opcode, Symbol a, Symbol b) {
    Formula fails = either(encoder, b.absent, SMT("(not %s)", is_set(encoder, b)));
    if (opcode == IR_UDIV || opcode == IR_UREM)
        return fails;
    // A poison dividend may be the minimum.
    Formula is_minimum =
        either(encoder, a.absent, SMT("(= %s %s)", a.bits, signed_minimum(encoder, a.width)));
    return either(encoder, fails,
                  both(encoder, is_minimum, SMT("(= %s %s)", b.bits, small(encoder, b.width, -1))));
}

Symbol binary_operation(Encoder *encoder, IrOpcode opcode, const Formula *flags, Symbol a, Symbol b,
                        Formula *fails) {
    Formula bits =
        define_bits(encoder, a.width, SMT("(bv%s %s %s)", ir_opcode_name(opcode), a.bits, b.bits));
    Formula poison = either(encoder, a.absent, b.absent), zero = small(encoder, a.width, 0),
            inexact = "false";
    if (opcode == IR_SHL || opcode == IR_LSHR || opcode == IR_ASHR) {
        poison =
            either(encoder, poison, SMT("(bvuge %s %s)", b.bits, small(encoder, a.width, a.width)));
        inexact = SMT("(distinct (bvshl %s %s) %s)", bits, b.bits, a.bits);
    } else if (opcode >= IR_UDIV && opcode <= IR_SREM) {
        *fails = either(encoder, *fails, division_fails(encoder, opcode, a, b));
        inexact =
            SMT("(distinct (bv%crem %s %s) %s)", ir_opcode_name(opcode)[0], a.bits, b.bits, zero);
    }
    if (opcode == IR_MUL || (opcode >= IR_UDIV && opcode <= IR_SREM))
        note_costly(encoder,
                    (Costly){SMT("%s %u", ir_opcode_name(opcode), a.width), {a.bits, b.bits}, bits},
                    opcode == IR_MUL);
    IrFlags allowed = ir_opcode_flags(opcode);
    if (allowed & IR_NUW) {
        poison = either(encoder, poison,
                        breaks(encoder, flags, IR_NUW, overflows(encoder, opcode, false, a, b)));
        poison = either(encoder, poison,
                        breaks(encoder, flags, IR_NSW, overflows(encoder, opcode, true, a, b)));
    }
    if (allowed & IR_EXACT)
        poison = either(encoder, poison, breaks(encoder, flags, IR_EXACT, inexact));
    if (allowed & IR_DISJOINT)
        poison = either(encoder, poison,
                        breaks(encoder, flags, IR_DISJOINT,
                               SMT("(distinct (bvand %s %s) %s)", a.bits, b.bits, zero)));
    return (Symbol){bits, a.width, false, poison};
}

Symbol cast_operation(Encoder *encoder, IrOpcode opcode, const Formula *flags, Symbol a,
                      unsigned width) {
    Symbol result = {define_bits(encoder, width, resized(encoder, a, width, opcode == IR_SEXT)),
                     width, false, a.absent};
    if (opcode == IR_ZEXT)
        result.absent = either(encoder, result.absent,
                               breaks(encoder, flags, IR_NNEG, is_negative(encoder, a)));
    for (int is_signed = 0; opcode == IR_TRUNC && is_signed < 2; is_signed++) {
        Formula loses_bits =
            SMT("(distinct %s %s)", resized(encoder, result, a.width, is_signed), a.bits);
        result.absent = either(encoder, result.absent,
                               breaks(encoder, flags, is_signed ? IR_NSW : IR_NUW, loses_bits));
    }
    return result;
}

Symbol compare_operation(Encoder *encoder, IrQualifier predicate, const Formula *flags, Symbol a,
                         Symbol b) {
    Formula signs_differ = SMT("(xor %s %s)", is_negative(encoder, a), is_negative(encoder, b));
    return from_truth(encoder, compares(encoder, predicate, a, b),
                      either(encoder, either(encoder, a.absent, b.absent),
                             breaks(encoder, flags, IR_SAMESIGN, signs_differ)));
}

Formula count_bits(Encoder *encoder, const char *which, Symbol a) {
    bool is_population = string_is(which, "ctpop");
    Formula count = small(encoder, a.width, is_population ? 0 : a.width);
    for (unsigned zeros = a.width; zeros-- > 0;) {
        Formula bit =
            bits_at(encoder, a.bits, string_is(which, "ctlz") ? a.width - 1 - zeros : zeros, 1);
        count = define_bits(
            encoder, a.width,
            is_population
                ? SMT("(bvadd %s %s)", count,
                      resized(encoder, (Symbol){bit, 1, false, NULL}, a.width, false))
                : SMT("(ite (= %s #b1) %s %s)", bit, small(encoder, a.width, zeros), count));
    }
    return count;
}

static Formula reversed(Encoder *encoder, Symbol a, unsigned unit) {
    Formula result = SMT("((_ extract %u 0) %s)", unit - 1, a.bits);
    for (unsigned low = unit; low < a.width; low += unit)
        result = define_bits(
            encoder, low + unit,
            SMT("(concat %s ((_ extract %u %u) %s))", result, low + unit - 1, low, a.bits));
    return result;
}

static Formula funnel_shift(Encoder *encoder, bool left, const Symbol *arguments) {
    unsigned width = arguments[0].width;
    Symbol amount = {SMT("(bvurem %s %s)", arguments[2].bits, small(encoder, width, width)), width,
                     false, NULL};
    return SMT("((_ extract %u %u) (bv%s (concat %s %s) %s))", left ? 2 * width - 1 : width - 1,
               left ? width : 0, left ? "shl" : "lshr", arguments[0].bits, arguments[1].bits,
               resized(encoder, amount, 2 * width, false));
}

// uadd.sat, uadd.with.overflow and their kin.
static Symbol checked_arithmetic(Encoder *encoder, const char *name, Symbol a, Symbol b) {
    IrOpcode opcode = ir_opcode_named(arena_strndup(encoder->arena, name + 1, 3));
    bool is_signed = name[0] == 's';
    Formula unused = "false", overflow = overflows(encoder, opcode, is_signed, a, b);
    Symbol result = binary_operation(encoder, opcode, NULL, a, b, &unused);
    if (string_ends_with(name, "overflow"))
        return (Symbol){SMT("(concat (ite %s #b1 #b0) %s)", overflow, result.bits), a.width + 1,
                        false, result.absent};
    Formula minimum = signed_minimum(encoder, a.width);
    Formula limit = is_signed
                        ? SMT("(ite %s %s (bvnot %s))", is_negative(encoder, a), minimum, minimum)
                        : small(encoder, a.width, opcode == IR_SUB ? 0 : -1);
    result.bits = SMT("(ite %s %s %s)", overflow, limit, result.bits);
    return result;
}

Symbol integer_intrinsic(Encoder *encoder, const char *name, const Symbol *arguments,
                         unsigned width) {
    Symbol a = arguments[0], result = a;
    if (word_in(name, "smax smin umax umin")) {
        IrQualifier wins =
            ir_qualifier_named(IR_ICMP, SMT("%c%s", name[0], name[2] == 'a' ? "gt" : "lt"));
        result.bits = SMT("(ite %s %s %s)", compares(encoder, wins, a, arguments[1]), a.bits,
                          arguments[1].bits);
        result.absent = either(encoder, a.absent, arguments[1].absent);
    } else if (word_in(name, "abs ctlz cttz")) {
        bool is_abs = name[0] == 'a';
        result.bits = is_abs
                          ? SMT("(ite %s (bvneg %s) %s)", is_negative(encoder, a), a.bits, a.bits)
                          : count_bits(encoder, name, a);
        Formula at_edge =
            SMT("(= %s %s)", a.bits,
                is_abs ? signed_minimum(encoder, a.width) : small(encoder, a.width, 0));
        result.absent =
            either(encoder, a.absent, both(encoder, is_set(encoder, arguments[1]), at_edge));
    } else if (word_in(name, "fshl fshr")) {
        result.bits = funnel_shift(encoder, name[3] == 'l', arguments);
        result.absent =
            either(encoder, a.absent, either(encoder, arguments[1].absent, arguments[2].absent));
    } else if (word_in(name, "scmp ucmp")) {
        Formula is_less = compares(encoder, name[0] == 's' ? IR_SLT : IR_ULT, a, arguments[1]);
        Formula unless_less = if_else(encoder, equal(encoder, a.bits, arguments[1].bits), width,
                                      small(encoder, width, 0), small(encoder, width, 1));
        result = (Symbol){if_else(encoder, is_less, width, small(encoder, width, -1), unless_less),
                          width, false, either(encoder, a.absent, arguments[1].absent)};
    } else if (word_in(name, "bswap bitreverse ctpop")) {
        result.bits = name[0] == 'c' ? count_bits(encoder, name, a)
                                     : reversed(encoder, a, name[1] == 's' ? 8 : 1);
    } else {
        result = checked_arithmetic(encoder, name, a, arguments[1]);
    }
    result.bits = define_bits(encoder, result.width, result.bits);
    return result;
}
