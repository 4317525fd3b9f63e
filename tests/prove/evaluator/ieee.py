"""IEEE 754 arithmetic on bit patterns: computed exactly, then rounded once, to nearest even."""
from __future__ import annotations

import math
from fractions import Fraction
from typing import Callable, Union

from .irtypes import Float

NAN = -1  # some NaN; the caller chooses which
HALF_WAY = Fraction(1, 2)
ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "floor": math.floor, "ceil": math.ceil, "trunc": math.trunc,
    "rint": round, "nearbyint": round, "roundeven": round,
    "round": lambda x: math.trunc(x + (HALF_WAY if x > 0 else -HALF_WAY))}
# In the order of the bits of llvm.is.fpclass.
CLASSES = ("snan", "qnan", "ninf", "nnorm", "nsub", "nzero", "pzero", "psub", "pnorm", "pinf")


def sign_bit(form: Float) -> int:
    return 1 << (form.exponent + form.fraction)


def quiet_bit(form: Float) -> int:
    return 1 << (form.fraction - 1)


def infinity(form: Float) -> int:
    return ((1 << form.exponent) - 1) << form.fraction


def magnitude(form: Float, a: int) -> int:
    return a & (sign_bit(form) - 1)


def is_nan(form: Float, a: int) -> bool:
    return magnitude(form, a) > infinity(form)


def is_infinite(form: Float, a: int) -> bool:
    return magnitude(form, a) == infinity(form)


def is_zero(form: Float, a: int) -> bool:
    return magnitude(form, a) == 0


def classify(form: Float, a: int) -> str:
    if is_nan(form, a):
        return "qnan" if a & quiet_bit(form) else "snan"
    size = magnitude(form, a)
    kind = "inf" if size == infinity(form) else "norm" if size >> form.fraction else "sub" if size else "zero"
    return ("n" if a & sign_bit(form) else "p") + kind


def least_exponent(form: Float) -> int:
    """The smallest subnormal number is 2 to this power."""
    return 2 - (1 << (form.exponent - 1)) - form.fraction


def decode(form: Float, a: int) -> Fraction:
    """The value of a finite float."""
    scale = max((magnitude(form, a) >> form.fraction) - 1, 0)
    digits = magnitude(form, a) - (scale << form.fraction)
    if a & sign_bit(form):
        digits = -digits
    power = scale + least_exponent(form)
    return Fraction(digits << power) if power >= 0 else Fraction(digits, 1 << -power)


def encode(form: Float, exact: Union[Fraction, int], sign_of_zero: int = 0) -> int:
    if not exact:
        return sign_of_zero
    top, bottom = abs(exact.numerator), exact.denominator
    log = top.bit_length() - bottom.bit_length()
    if top << max(-log, 0) < bottom << max(log, 0):
        log -= 1
    power = max(log - form.fraction, least_exponent(form))
    top, bottom = top << max(-power, 0), bottom << max(power, 0)
    digits, rest = divmod(top, bottom)
    if (2 * rest, digits & 1) > (bottom, 0):
        digits += 1
    size = min(((power - least_exponent(form)) << form.fraction) + digits, infinity(form))
    return size | sign_bit(form) if exact < 0 else size


def convert(old: Float, new: Float, a: int) -> int:
    if is_nan(old, a):
        return NAN
    sign = sign_bit(new) if a & sign_bit(old) else 0
    return sign | infinity(new) if is_infinite(old, a) else encode(new, decode(old, a), sign)


def rank(form: Float, a: int) -> int:
    """Orders the numbers; the two zeros are equal."""
    return -magnitude(form, a) if a & sign_bit(form) else a


def multiply_add(form: Float, a: int, b: int, c: int) -> int:
    sign = (a ^ b) & sign_bit(form)
    if is_infinite(form, a) or is_infinite(form, b):
        product = sign | infinity(form)
        return NAN if is_zero(form, a) or is_zero(form, b) or c == product ^ sign_bit(form) else product
    if is_infinite(form, c):
        return c
    # An exact zero is negative only as the sum of two negative zeros.
    return encode(form, decode(form, a) * decode(form, b) + decode(form, c), sign & c)


def divide(form: Float, a: int, b: int) -> int:
    sign = (a ^ b) & sign_bit(form)
    if is_infinite(form, a):
        return NAN if is_infinite(form, b) else sign | infinity(form)
    if is_zero(form, b):
        return NAN if is_zero(form, a) else sign | infinity(form)
    return sign if is_infinite(form, b) else encode(form, decode(form, a) / decode(form, b), sign)


def remainder(form: Float, a: int, b: int) -> int:
    if is_infinite(form, a) or is_zero(form, b):
        return NAN
    if is_infinite(form, b):
        return a
    x, y = decode(form, a), decode(form, b)
    return encode(form, x - math.trunc(x / y) * y, a & sign_bit(form))


def square_root(form: Float, a: int) -> int:
    if is_zero(form, a) or a == infinity(form):
        return a
    if a & sign_bit(form):
        return NAN
    x = decode(form, a)
    square = x.numerator * x.denominator << 4 * form.bits
    root = math.isqrt(square)
    # One more digit, far below the format's last, records that the root is not exact.
    return encode(form, Fraction(2 * root + (root * root != square), x.denominator << 2 * form.bits + 1))


def compute(name: str, form: Float, args: list[int]) -> int:
    """An arithmetic instruction or intrinsic."""
    if any(is_nan(form, arg) for arg in args):
        return NAN
    a, minus = args[0], sign_bit(form)
    if name in ROUNDINGS:
        return a if is_infinite(form, a) else encode(form, ROUNDINGS[name](decode(form, a)), a & minus)
    if name == "sqrt":
        return square_root(form, a)
    if name in ("fadd", "fsub"):
        return multiply_add(form, a, encode(form, 1), args[1] ^ (minus if name == "fsub" else 0))
    if name in ("fmul", "fma"):
        return multiply_add(form, a, args[1], args[2] if name == "fma" else minus)
    return {"fdiv": divide, "frem": remainder}[name](form, a, args[1])
