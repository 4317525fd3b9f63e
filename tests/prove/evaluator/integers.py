"""Integer instructions and intrinsics, on one lane. A result of None is poison."""
from __future__ import annotations

import operator
from typing import Callable, Optional

from .values import UndefinedBehaviour, Unsupported, fits_signed, fits_unsigned, signed, wrap

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul,
    "and": operator.and_, "or": operator.or_, "xor": operator.xor}
SHIFTS = ("shl", "lshr", "ashr")
DIVISIONS = ("udiv", "sdiv", "urem", "srem")
OPERATORS = (*ARITHMETIC, *SHIFTS, *DIVISIONS)
PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")


def checked(as_unsigned: int, as_signed: int, flags: frozenset[str], bits: int) -> Optional[int]:
    """Wraps an exact result, unless a flag forbids that."""
    if "nuw" in flags and not fits_unsigned(as_unsigned, bits):
        return None
    if "nsw" in flags and not fits_signed(as_signed, bits):
        return None
    return wrap(as_unsigned, bits)


def binary(op: str, flags: frozenset[str], bits: int, a: int, b: int) -> Optional[int]:
    if op in ARITHMETIC:
        if "disjoint" in flags and a & b:
            return None
        compute = ARITHMETIC[op]
        return checked(compute(a, b), compute(signed(a, bits), signed(b, bits)), flags, bits)
    if b >= bits:
        return None
    if op == "shl":
        return checked(a << b, signed(a, bits) << b, flags, bits)
    if "exact" in flags and wrap(a, b):
        return None
    return wrap((a if op == "lshr" else signed(a, bits)) >> b, bits)


def divide(op: str, flags: frozenset[str], bits: int, a: Optional[int], b: Optional[int]) -> Optional[int]:
    if not b:
        raise UndefinedBehaviour
    # A poison dividend may be the signed minimum.
    if op[0] == "s" and signed(b, bits) == -1 and a in (None, 1 << (bits - 1)):
        raise UndefinedBehaviour
    if a is None:
        return None
    if op[0] == "s":
        a, b = signed(a, bits), signed(b, bits)
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    remainder = a - quotient * b
    if "exact" in flags and remainder:
        return None
    return wrap(quotient if op.endswith("div") else remainder, bits)


def compare(predicate: str, flags: frozenset[str], bits: int, a: int, b: int) -> Optional[int]:
    if "samesign" in flags and (a ^ b) >> (bits - 1):
        return None
    if predicate[0] == "s":
        a, b = signed(a, bits), signed(b, bits)
    return int(getattr(operator, predicate[-2:])(a, b))


def resize(op: str, flags: frozenset[str], old: int, new: int, a: int) -> Optional[int]:
    if op == "trunc":
        return checked(a, signed(a, old), flags, new)
    if "nneg" in flags and signed(a, old) < 0:
        return None
    return wrap(signed(a, old), new) if op == "sext" else a


def readings(name: str, bits: int, *args: int) -> list[int]:
    """The operands as an intrinsic whose name starts with `s` or `u` reads them."""
    return [signed(n, bits) if name[0] == "s" else n for n in args]


def saturate(n: int, is_signed: bool, bits: int) -> int:
    low = -(1 << (bits - 1)) if is_signed else 0
    return wrap(max(low, min(n, low + (1 << bits) - 1)), bits)


def overflows(name: str, bits: int, a: int, b: int) -> int:
    exact = ARITHMETIC[name[1:4]](*readings(name, bits, a, b))
    return int(not (fits_signed if name[0] == "s" else fits_unsigned)(exact, bits))


def count_or_move_bits(name: str, bits: int, a: int) -> int:
    text = f"{a:0{bits}b}"
    if name == "bswap":
        return int.from_bytes(a.to_bytes(bits // 8, "little"), "big")
    return {"ctpop": text.count("1"), "bitreverse": int(text[::-1], 2),
            "ctlz": bits - len(text.lstrip("0")), "cttz": bits - len(text.rstrip("0"))}[name]


def intrinsic(name: str, bits: int, result_bits: int, args: list[int]) -> Optional[int]:
    a = args[0]
    if name in ("ctpop", "bitreverse", "bswap", "ctlz", "cttz"):
        return None if a == 0 and any(args[1:]) else count_or_move_bits(name, bits, a)
    if name == "abs":
        return None if args[1] and a == 1 << (bits - 1) else abs(signed(a, bits))
    if name in ("fshl", "fshr"):
        amount = args[2] % bits
        return wrap((a << bits | args[1]) >> (bits - amount if name == "fshl" else amount), bits)
    a, b = readings(name, bits, *args[:2])
    if name[1:] in ("min", "max"):
        return wrap(min(a, b) if name[1:] == "min" else max(a, b), bits)
    if name[1:] == "cmp":
        return wrap((a > b) - (a < b), result_bits)
    if name[1:] in ("add.sat", "sub.sat"):
        return saturate(ARITHMETIC[name[1:4]](a, b), name[0] == "s", bits)
    if name[1:] == "shl.sat":
        return None if args[1] >= bits else saturate(a << args[1], name[0] == "s", bits)
    raise Unsupported(f"llvm.{name}")
