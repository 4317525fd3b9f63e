#include "ir/shim/bridge.hpp"

#include "llvm/Support/Error.h"

extern "C" {
#include "ir/floats.h"
}

namespace {
constexpr auto nearest = APFloat::rmNearestTiesToEven;

const APFloat &valueOf(IrValue number) {
    return as<ConstantFP>(number)->getValueAPF();
}

const fltSemantics &formatOf(IrType type) {
    return unwrap(type)->getScalarType()->getFltSemantics();
}

IrValue constantOf(IrType type, const APFloat &number) {
    return handle(ConstantFP::get(unwrap(type), number));
}

APFloat quadOf(APFloat number) {
    bool lossy = false;
    number.convert(APFloat::IEEEquad(), nearest, &lossy);
    return number;
}

// A ppc_fp128 is the sum of two doubles, and APFloat::convert sees only the first.
bool sumHalves(APFloat &number) {
    APInt halves = number.bitcastToAPInt();
    APFloat low(APFloat::IEEEdouble(), halves.extractBits(64, 64));
    number = APFloat(APFloat::IEEEdouble(), halves.extractBits(64, 0));
    if (low.isZero() || !number.isFinite())
        return true;
    number = quadOf(number);
    return number.add(quadOf(low), nearest) == APFloat::opOK;
}

IrRounding convert(APFloat &number, const fltSemantics &format) {
    if (&number.getSemantics() == &format)
        return IR_UNROUNDED;
    bool isExact = &number.getSemantics() != &APFloat::PPCDoubleDouble() || sumHalves(number);
    bool wasSignaling = number.isSignaling(), lossy = false;
    number.convert(format, nearest, &lossy);
    if (wasSignaling) { // converting made it quiet
        APInt payload = number.bitcastToAPInt();
        number = APFloat::getSNaN(format, number.isNegative(), &payload);
    }
    return isExact && !lossy          ? IR_UNROUNDED
           : number.isFiniteNonZero() ? IR_ROUNDED
                                      : IR_OUT_OF_RANGE;
}
} // namespace

IrValue ir_scalar_float(IrValue value) {
    IrValue scalar = ir_scalar_constant(value);
    return scalar && isa<ConstantFP>(unwrap(scalar)) ? scalar : nullptr;
}

bool ir_constant_double(IrValue value, double *number) {
    IrValue scalar = ir_scalar_float(value);
    if (!scalar)
        return false;
    APFloat converted = valueOf(scalar);
    bool isExact = convert(converted, APFloat::IEEEdouble()) == IR_UNROUNDED;
    *number = converted.convertToDouble();
    return isExact;
}

IrValue ir_float_from_real(IrType type, double number, const char *digits, IrRounding *rounding) {
    APFloat result(number);
    if (digits && !result.isNaN() && (ir_type_width(type) > 64 || !result.isNormal())) {
        result = APFloat(formatOf(type));
        auto status = cantFail(result.convertFromString(digits, nearest));
        *rounding = status == APFloat::opOK    ? IR_UNROUNDED
                    : result.isFiniteNonZero() ? IR_ROUNDED
                                               : IR_OUT_OF_RANGE;
    } else {
        *rounding = convert(result, formatOf(type));
    }
    return constantOf(type, result);
}

IrValue ir_float_constant(IrType type, double number, bool *exact) {
    IrRounding rounding = IR_UNROUNDED;
    IrValue constant = ir_float_from_real(type, number, nullptr, &rounding);
    if (exact)
        *exact = rounding == IR_UNROUNDED;
    return constant;
}

IrValue ir_float_from_bits(IrType type, Bits bits) {
    return constantOf(type, APFloat(formatOf(type), toAPInt(bits)));
}

Bits ir_float_bits(IrValue number, Arena *arena) {
    return toBits(arena, valueOf(number).bitcastToAPInt());
}

IrValue ir_float_convert(IrType type, IrValue number, IrRounding *rounding) {
    APFloat result = valueOf(number);
    *rounding = convert(result, formatOf(type));
    return constantOf(type, result);
}

IrType ir_common_float_type(IrType a, IrType b) {
    if (a == b)
        return a;
    if (ir_type_width(a) < ir_type_width(b))
        std::swap(a, b);
    if (ir_type_width(a) == 16) // half and bfloat
        return wrap(Type::getFloatTy(unwrap(a)->getContext()));
    bool hasPair = unwrap(a)->isPPC_FP128Ty() || unwrap(b)->isPPC_FP128Ty();
    return hasPair && ir_type_width(b) > 64 ? nullptr : a;
}

IrValue ir_float_binary(IrOpcode opcode, IrValue a, IrValue b) {
    APFloat result = valueOf(a);
    switch (opcode) {
    case IR_FADD: result.add(valueOf(b), nearest); break;
    case IR_FSUB: result.subtract(valueOf(b), nearest); break;
    case IR_FMUL: result.multiply(valueOf(b), nearest); break;
    default: result.divide(valueOf(b), nearest); break;
    }
    return constantOf(ir_type_of(a), result);
}

bool ir_float_compare(IrQualifier predicate, IrValue a, IrValue b) {
    return FCmpInst::compare(valueOf(a), valueOf(b), static_cast<CmpInst::Predicate>(predicate));
}

IrValue ir_float_negate(IrValue number) {
    return constantOf(ir_type_of(number), neg(valueOf(number)));
}

bool ir_float_is_negative(IrValue number) {
    return valueOf(number).isNegative();
}

bool ir_float_is_nan(IrValue number) {
    return valueOf(number).isNaN();
}

const char *ir_float_digits(IrValue number, Arena *arena) {
    if (!valueOf(number).isFinite())
        return nullptr;
    char digits[64];
    return copyTo(arena, {digits, valueOf(number).convertToHexString(digits, 0, false, nearest)});
}
