"""What LLVM adds to IEEE 754, on one lane: fast-math flags, and the choice of a NaN or of a zero.

A target may have NaN payloads of its own. As on x86 and ARM, there are none here.
"""
from __future__ import annotations

from typing import Callable, Optional, Sequence

from . import ieee
from .irtypes import Float, Int, Scalar
from .values import Unsupported, fits_signed, fits_unsigned, signed, wrap

OPERATORS = ("fadd", "fsub", "fmul", "fdiv", "frem")
# A predicate's place here has a bit for each relation that makes it true.
PREDICATES = ("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
              "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true")
EQUAL, GREATER, LESS, UNORDERED = 1, 2, 4, 8
EXTREMES = ("minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum")

Pick = Callable[[str, Sequence[int]], int]


def apply_flags(flags: frozenset[str], form: Float, a: int, pick: Pick, topic: str) -> Optional[int]:
    """What the flags make of an operand or a result."""
    if "nnan" in flags and ieee.is_nan(form, a) or "ninf" in flags and ieee.is_infinite(form, a):
        return None
    if "nsz" in flags and ieee.is_zero(form, a):
        return pick(topic, (a, a ^ ieee.sign_bit(form)))
    return a


def some_nan(old: Float, new: Float, args: list[int], pick: Pick) -> int:
    """It has either sign, and no payload or that of an operand, which may have been made quiet."""
    payloads = [ieee.quiet_bit(new)]
    for arg in args:
        if ieee.is_nan(old, arg):
            payload = wrap(arg, old.fraction) << new.fraction >> old.fraction
            payloads += [payload | ieee.quiet_bit(new), payload]
    return pick("nan", [sign | ieee.infinity(new) | payload for payload in dict.fromkeys(payloads)
                        if payload for sign in (0, ieee.sign_bit(new))])


def compare(predicate: str, form: Float, a: int, b: int) -> int:
    x, y = ieee.rank(form, a), ieee.rank(form, b)
    relation = EQUAL if x == y else GREATER if x > y else LESS
    if ieee.is_nan(form, a) or ieee.is_nan(form, b):
        relation = UNORDERED
    return int(PREDICATES.index(predicate) & relation != 0)


def extreme(name: str, form: Float, args: list[int], pick: Pick) -> int:
    numbers = [arg for arg in args if not ieee.is_nan(form, arg)]
    is_old_form = name in ("minnum", "maxnum")
    if not numbers or len(numbers) < len(args) and name in ("minimum", "maximum"):
        return ieee.NAN
    if is_old_form and any(ieee.classify(form, arg) == "snan" for arg in args):
        return pick("signaling", (numbers[0], ieee.NAN))
    if is_old_form and all(ieee.is_zero(form, arg) for arg in numbers):
        return pick("zeros", sorted(set(numbers)))
    numbers.sort(key=lambda arg: (ieee.rank(form, arg), -arg))
    return numbers[0 if name.startswith("min") else -1]


def arithmetic(name: str, form: Float, args: list[int], pick: Pick) -> int:
    if name in EXTREMES:
        return extreme(name, form, args, pick)
    if name == "fmuladd":
        product = ieee.compute("fmul", form, args[:2])
        apart = product if product == ieee.NAN else ieee.compute("fadd", form, [product, args[2]])
        return pick("fused", sorted({apart, ieee.compute("fma", form, args)}))
    if name in OPERATORS or name in ieee.ROUNDINGS or name in ("sqrt", "fma"):
        return ieee.compute(name, form, args)
    raise Unsupported(name)


def to_integer(name: str, form: Float, bits: int, a: int) -> Optional[int]:
    is_signed, saturates = name.startswith("fptosi"), name.endswith(".sat")
    if ieee.is_nan(form, a):
        return 0 if saturates else None
    if ieee.is_infinite(form, a):
        whole = -1 << bits if a & ieee.sign_bit(form) else 1 << bits
    else:
        whole = int(ieee.decode(form, a))
    if (fits_signed if is_signed else fits_unsigned)(whole, bits):
        return wrap(whole, bits)
    least = 1 << (bits - 1) if is_signed else 0
    return wrap(least if whole < 0 else least - 1, bits) if saturates else None


def from_integer(name: str, flags: frozenset[str], bits: int, form: Float, a: int) -> Optional[int]:
    if "nneg" in flags and signed(a, bits) < 0:
        return None
    return ieee.encode(form, signed(a, bits) if name == "sitofp" else a)


def without_flags(name: str, form: Float, result: Scalar, args: list[int], pick: Pick) -> Optional[int]:
    a, minus = args[0], ieee.sign_bit(form)
    if name in PREDICATES:
        return compare(name, form, a, args[1])
    if isinstance(result, Int):
        return to_integer(name, form, result.bits, a)
    if name == "fneg":
        return a ^ minus
    if name in ("fabs", "copysign"):
        return a & ~minus | (args[1] & minus if name == "copysign" else 0)
    assert isinstance(result, Float)
    found = ieee.convert(form, result, a) if name in ("fpext", "fptrunc") else arithmetic(name, form, args, pick)
    return some_nan(form, result, args, pick) if found == ieee.NAN else found


def operate(name: str, flags: frozenset[str], form: Float, result: Scalar, args: list[int],
            pick: Pick) -> Optional[int]:
    """An instruction, intrinsic or predicate whose operands are floats."""
    if name == "is.fpclass":
        return args[1] >> ieee.CLASSES.index(ieee.classify(form, args[0])) & 1
    seen = [apply_flags(flags, form, arg, pick, f"operand {place}") for place, arg in enumerate(args)]
    if None in seen:
        return None
    found = without_flags(name, form, result, [arg for arg in seen if arg is not None], pick)
    if found is None or not isinstance(result, Float):
        return found
    return apply_flags(flags, result, found, pick, "result")
