"""What instructions compute with."""
from __future__ import annotations

from typing import NamedTuple, Union

# The origin of null, and that of an address made from an integer, which may reach any object.
NOWHERE, ANYWHERE = -1, -2


class Pointer(NamedTuple):
    address: int
    origin: int  # the number of the object that it is based on


Lane = Union[int, Pointer, None]  # the bits of an integer or a float; None is poison
Value = tuple[Lane, ...]


class UndefinedBehaviour(Exception):
    pass


class Unsupported(Exception):
    """The IR has something that the evaluator does not know."""


def signed(n: int, bits: int) -> int:
    return n - (1 << bits) if n >> (bits - 1) else n


def wrap(n: int, bits: int) -> int:
    return n & ((1 << bits) - 1)


def fits_signed(n: int, bits: int) -> bool:
    return -(1 << (bits - 1)) <= n < 1 << (bits - 1)


def fits_unsigned(n: int, bits: int) -> bool:
    return 0 <= n < 1 << bits


def number(lane: Union[int, Pointer]) -> int:
    return lane.address if isinstance(lane, Pointer) else lane
