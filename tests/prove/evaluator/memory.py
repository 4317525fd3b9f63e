"""Objects, the bytes in them, and addresses within them."""
from __future__ import annotations

from typing import NamedTuple, Optional

from .irtypes import Aggregate, Layout, Ptr, Type, Vector, round_up, scalars
from .values import (ANYWHERE, NOWHERE, Lane, Pointer, UndefinedBehaviour, Value, fits_signed,
                     fits_unsigned, number, signed, wrap)


class Byte(NamedTuple):
    bits: int
    poison: int  # a mask
    origin: int = ANYWHERE  # of the pointer that it is part of


POISON_BYTE = Byte(0, 0xFF)


def places(layout: Layout, whole: Type) -> list[tuple[int, int]]:
    """Where each lane lies in the value read as one integer, and how wide it is."""
    lanes = scalars(whole)
    bits = layout.bits(lanes[0])
    found = [(index * bits, bits) for index in range(len(lanes))]
    return found[::-1] if layout.big_endian else found


def pack(layout: Layout, whole: Type, value: Value) -> tuple[int, int]:
    """The bits of a scalar or a vector, and the mask of those that are poison."""
    bits = poison = 0
    for lane, (shift, width) in zip(value, places(layout, whole)):
        if lane is None:
            poison |= wrap(-1, width) << shift
        else:
            bits |= number(lane) << shift
    return bits, poison


def unpack(layout: Layout, whole: Type, bits: int, poison: int) -> tuple[Optional[int], ...]:
    return tuple(None if wrap(poison >> shift, width) else wrap(bits >> shift, width)
                 for shift, width in places(layout, whole))


class Memory:
    """With `is_crowded`, other modules' objects lie wherever an address made from an integer points."""

    def __init__(self, layout: Layout, is_crowded: bool = False) -> None:
        self.layout, self.is_crowded = layout, is_crowded
        self.objects: list[range] = []
        self.contents: dict[int, Byte] = {}

    def copy(self) -> Memory:
        other = Memory(self.layout, self.is_crowded)
        other.objects, other.contents = list(self.objects), dict(self.contents)
        return other

    def allocate(self, size: int, alignment: int) -> Pointer:
        start = round_up(self.objects[-1].stop + 1 if self.objects else 1, max(alignment, 16))
        self.objects.append(range(start, start + size))
        return Pointer(start, len(self.objects) - 1)

    def holds(self, origin: int, first: int, end: int) -> bool:
        """Whether these addresses lie in one object that a pointer of this origin may reach."""
        reachable = self.objects if origin == ANYWHERE else [] if origin == NOWHERE else [self.objects[origin]]
        return any(each.start <= first and end <= each.stop for each in reachable)

    def addresses(self, pointer: Lane, whole: Type, alignment: int) -> range:
        """Those of an access, from the least significant byte on."""
        size = self.layout.stored_size(whole)
        if (not isinstance(pointer, Pointer) or pointer.address % alignment
                or not self.holds(pointer.origin, pointer.address, pointer.address + size)):
            raise UndefinedBehaviour
        found = range(pointer.address, pointer.address + size)
        return found[::-1] if self.layout.big_endian else found

    def parts(self, pointer: Lane, whole: Type, alignment: int) -> list[tuple[Pointer, Type]]:
        """The fields of an aggregate, or the lanes of a vector of pointers; nothing for other types."""
        if isinstance(whole, Aggregate):
            fields = list(zip(self.layout.offsets(whole), whole.fields))
        elif isinstance(whole, Vector) and isinstance(whole.element, Ptr):
            fields = [(index * self.layout.size(whole.element), whole.element) for index in range(whole.count)]
        else:
            return []
        self.addresses(pointer, whole, alignment)
        assert isinstance(pointer, Pointer)
        return [(Pointer(pointer.address + offset, pointer.origin), field) for offset, field in fields]

    def store(self, pointer: Lane, whole: Type, value: Value, alignment: int) -> None:
        if parts := self.parts(pointer, whole, alignment):
            for place, field in parts:
                count = len(scalars(field))
                self.store(place, field, value[:count], 1)
                value = value[count:]
            return
        bits, poison = pack(self.layout, whole, value)
        origin = value[0].origin if isinstance(value[0], Pointer) else ANYWHERE
        poison |= -1 << self.layout.bits(whole)  # what fills the last byte is not specified
        for index, address in enumerate(self.addresses(pointer, whole, alignment)):
            self.contents[address] = Byte(bits >> 8 * index & 0xFF, poison >> 8 * index & 0xFF, origin)

    def load(self, pointer: Lane, whole: Type, alignment: int) -> Value:
        if parts := self.parts(pointer, whole, alignment):
            return tuple(lane for place, field in parts for lane in self.load(place, field, 1))
        found = [self.contents.get(address, POISON_BYTE) for address in self.addresses(pointer, whole, alignment)]
        value = unpack(self.layout, whole, int.from_bytes(bytes(each.bits for each in found), "little"),
                       int.from_bytes(bytes(each.poison for each in found), "little"))
        if not isinstance(whole, Ptr) or value[0] is None:
            return value
        origins = {each.origin for each in found}
        return (Pointer(value[0], origins.pop() if len(origins) == 1 else NOWHERE),)

    def offset(self, base: Pointer, bits: int, flags: frozenset[str], steps: list[tuple[int, int, int]]) -> Lane:
        """A getelementptr with `bits` in an index. Each step is an index, its width and its scale."""
        no_signed_wrap, no_unsigned_wrap = bool(flags & {"inbounds", "nusw"}), "nuw" in flags
        low, total = wrap(base.address, bits), 0
        high = base.address - low
        visited = [base.address]
        for index, width, scale in steps:
            narrow = wrap(signed(index, width), bits)
            step = signed(narrow, bits) * scale
            total += step
            if no_signed_wrap and not (fits_signed(signed(index, width), bits) and fits_signed(step, bits)
                                       and fits_signed(total, bits) and fits_unsigned(low + step, bits)):
                return None
            if no_unsigned_wrap and not (fits_unsigned(index, bits) and fits_unsigned(low + narrow * scale, bits)):
                return None
            low = wrap(low + step, bits)
            visited.append(high + low)
        if "inbounds" in flags and any(index for index, _, _ in steps):
            is_foreign = self.is_crowded and base.origin == ANYWHERE and all(visited)
            if any(visited) and not is_foreign and not self.holds(base.origin, min(visited), max(visited)):
                return None
        return Pointer(visited[-1], base.origin)
