#include "ir/shim/bridge.hpp"

Bits bits_from_int(Arena *arena, unsigned width, int64_t value) {
    return toBits(arena, APInt(64, static_cast<uint64_t>(value)).sextOrTrunc(width));
}

Bits bits_parse(Arena *arena, Slice digits, unsigned radix) {
    uint64_t small = 0;
    APInt number = !toRef(digits).getAsInteger(radix, small) && small <= INT64_MAX
                       ? APInt(64, small)
                       : APInt(4 * digits.length + 1, toRef(digits), radix);
    return toBits(arena, number.zextOrTrunc(number.getActiveBits() + 1));
}

Bits bits_resize(Arena *arena, Bits bits, unsigned width, bool is_signed) {
    if (bits.width == width)
        return bits;
    if (bits.width <= 64 && width <= 64) {
        uint64_t word = is_signed ? static_cast<uint64_t>(bits_low_signed(bits)) : bits.word;
        bits.word = word & (~uint64_t{0} >> (64 - width));
        bits.width = width;
        return bits;
    }
    APInt number = toAPInt(bits);
    return toBits(arena, is_signed ? number.sextOrTrunc(width) : number.zextOrTrunc(width));
}

namespace {
using Overflowing = APInt (APInt::*)(const APInt &, bool &) const;

bool wraps(IrFlags flags, const APInt &a, const APInt &b, Overflowing asUnsigned,
           Overflowing asSigned) {
    bool unsignedWraps = false, signedWraps = false;
    if (flags & IR_NUW)
        (void)(a.*asUnsigned)(b, unsignedWraps);
    if (flags & IR_NSW)
        (void)(a.*asSigned)(b, signedWraps);
    return unsignedWraps || signedWraps;
}

bool isDefined(IrOpcode opcode, IrFlags flags, const APInt &a, const APInt &b) {
    bool exact = flags & IR_EXACT;
    switch (opcode) {
    case IR_ADD: return !wraps(flags, a, b, &APInt::uadd_ov, &APInt::sadd_ov);
    case IR_SUB: return !wraps(flags, a, b, &APInt::usub_ov, &APInt::ssub_ov);
    case IR_MUL: return !wraps(flags, a, b, &APInt::umul_ov, &APInt::smul_ov);
    case IR_UDIV:
    case IR_UREM: return !b.isZero() && (!exact || a.urem(b).isZero());
    case IR_SDIV:
    case IR_SREM:
        return !b.isZero() && !(a.isMinSignedValue() && b.isAllOnes()) &&
               (!exact || a.srem(b).isZero());
    case IR_SHL:
        return b.ult(a.getBitWidth()) && (!(flags & IR_NUW) || a.shl(b).lshr(b) == a) &&
               (!(flags & IR_NSW) || a.shl(b).ashr(b) == a);
    case IR_LSHR:
    case IR_ASHR: return b.ult(a.getBitWidth()) && (!exact || a.lshr(b).shl(b) == a);
    case IR_OR: return !(flags & IR_DISJOINT) || !a.intersects(b);
    default: return opcode == IR_AND || opcode == IR_XOR;
    }
}

APInt compute(IrOpcode opcode, const APInt &a, const APInt &b) {
    switch (opcode) {
    case IR_ADD: return a + b;
    case IR_SUB: return a - b;
    case IR_MUL: return a * b;
    case IR_UDIV: return a.udiv(b);
    case IR_UREM: return a.urem(b);
    case IR_SDIV: return a.sdiv(b);
    case IR_SREM: return a.srem(b);
    case IR_SHL: return a.shl(b);
    case IR_LSHR: return a.lshr(b);
    case IR_ASHR: return a.ashr(b);
    case IR_AND: return a & b;
    case IR_OR: return a | b;
    default: return a ^ b;
    }
}
} // namespace

bool bits_binary(Arena *arena, IrOpcode opcode, IrFlags flags, Bits a, Bits b, Bits *result) {
    APInt left = toAPInt(a), right = toAPInt(b);
    if (!isDefined(opcode, flags, left, right))
        return false;
    *result = toBits(arena, compute(opcode, left, right));
    return true;
}

bool bits_compare(IrQualifier predicate, Bits a, Bits b) {
    static_assert(int{IR_EQ} == int{CmpInst::ICMP_EQ} && int{IR_SLE} == int{CmpInst::ICMP_SLE});
    return ICmpInst::compare(toAPInt(a), toAPInt(b), static_cast<CmpInst::Predicate>(predicate));
}

unsigned bits_leading_zeros(Bits bits) {
    return bits.width - toAPInt(bits).getActiveBits();
}

unsigned bits_trailing_zeros(Bits bits) {
#if LLVM_VERSION_MAJOR < 17
    return toAPInt(bits).countTrailingZeros();
#else
    return toAPInt(bits).countr_zero();
#endif
}

unsigned bits_population(Bits bits) {
#if LLVM_VERSION_MAJOR < 17
    return toAPInt(bits).countPopulation();
#else
    return toAPInt(bits).popcount();
#endif
}

unsigned bits_signed_width(Bits bits) {
    return bits.width - toAPInt(bits).getNumSignBits() + 1;
}

const char *bits_text(Arena *arena, Bits bits, bool is_signed) {
    SmallString<32> text;
    toAPInt(bits).toString(text, 10, is_signed);
    return copyTo(arena, text);
}
