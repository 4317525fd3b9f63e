"""LLVM's types, and their sizes under a data layout."""
from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Union


@dataclass(frozen=True)
class Int:
    bits: int

    def __str__(self) -> str:
        return f"i{self.bits}"


@dataclass(frozen=True)
class Float:
    name: str
    exponent: int
    fraction: int

    @property
    def bits(self) -> int:
        return 1 + self.exponent + self.fraction

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Ptr:
    space: int = 0

    def __str__(self) -> str:
        return f"ptr addrspace({self.space})" if self.space else "ptr"


Scalar = Union[Int, Float, Ptr]


@dataclass(frozen=True)
class Vector:
    count: int
    element: Scalar

    def __str__(self) -> str:
        return f"<{self.count} x {self.element}>"


@dataclass(frozen=True)
class Aggregate:
    """A struct or an array."""
    fields: tuple[Type, ...]
    is_array: bool = False

    def __str__(self) -> str:
        if self.is_array:
            return f"[{len(self.fields)} x {self.fields[0]}]"
        return "{ " + ", ".join(map(str, self.fields)) + " }" if self.fields else "void"


Type = Union[Scalar, Vector, Aggregate]

BOOL, VOID = Int(1), Aggregate(())
HALF, BFLOAT, FLOAT = Float("half", 5, 10), Float("bfloat", 8, 7), Float("float", 8, 23)
DOUBLE, FP128 = Float("double", 11, 52), Float("fp128", 15, 112)
FLOATS = {each.name: each for each in (HALF, BFLOAT, FLOAT, DOUBLE, FP128)}


def scalars(whole: Type) -> list[Scalar]:
    """The type of each lane. An aggregate has the lanes of all its fields."""
    if isinstance(whole, Vector):
        return [whole.element] * whole.count
    if isinstance(whole, Aggregate):
        return [lane for field in whole.fields for lane in scalars(field)]
    return [whole]


def element(whole: Type) -> Scalar:
    return whole.element if isinstance(whole, Vector) else scalars(whole)[0]


def with_element(shape: Type, lane: Scalar) -> Type:
    return Vector(shape.count, lane) if isinstance(shape, Vector) else lane


def round_up(n: int, step: int) -> int:
    return -(-n // step) * step


class Layout:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self.big_endian = "E" in text.split("-")
        self.pointers = {0: (64, 64)}  # the bits of a pointer and of an index, by address space
        self.integers = {1: 1, 8: 1, 16: 2, 32: 4, 64: 4}  # alignments, by width
        for part in text.split("-"):
            numbers = [int(n) for n in re.findall(r":(\d+)", part)]
            head = part.partition(":")[0]
            if re.fullmatch(r"p\d*", head):
                self.pointers[int(head[1:] or 0)] = numbers[0], numbers[3 if len(numbers) > 3 else 0]
            elif re.fullmatch(r"i\d+", head):
                self.integers[int(head[1:])] = numbers[0] // 8

    def index_bits(self, pointer: Ptr) -> int:
        return self.pointers.get(pointer.space, self.pointers[0])[1]

    def bits(self, whole: Type) -> int:
        if isinstance(whole, (Int, Float)):
            return whole.bits
        if isinstance(whole, Ptr):
            return self.pointers.get(whole.space, self.pointers[0])[0]
        if isinstance(whole, Vector):
            return whole.count * self.bits(whole.element)
        return 8 * self.offsets(whole)[-1]

    def stored_size(self, whole: Type) -> int:
        return round_up(self.bits(whole), 8) // 8

    def alignment(self, whole: Type) -> int:
        if isinstance(whole, Aggregate):
            return max(map(self.alignment, whole.fields), default=1)
        if isinstance(whole, Int):
            wider = [width for width in self.integers if width >= whole.bits]
            return self.integers[min(wider, default=max(self.integers))]
        return 1 << (self.stored_size(whole) - 1).bit_length()

    def size(self, whole: Type) -> int:
        """The distance between the elements of an array."""
        return round_up(self.stored_size(whole), self.alignment(whole))

    def offsets(self, whole: Aggregate) -> list[int]:
        """Where each field starts, and last where the whole ends."""
        found, end = [], 0
        for field in whole.fields:
            found.append(round_up(end, self.alignment(field)))
            end = found[-1] + self.size(field)
        return [*found, round_up(end, self.alignment(whole))]
