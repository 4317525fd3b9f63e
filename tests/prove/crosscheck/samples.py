"""Random values, most of them at an edge or close to one drawn before."""
from __future__ import annotations

import random
from fractions import Fraction
from typing import Optional

from evaluator import ieee
from evaluator.irtypes import Float, Int, Layout, Ptr, Scalar, Type, scalars
from evaluator.machine import Argument
from evaluator.memory import Byte, Memory
from evaluator.values import NOWHERE, Lane, Pointer, wrap

OBJECT_SIZE = 64


def some_memory(layout: Layout, rng: random.Random) -> Memory:
    """Two objects, for pointer arguments to point into."""
    memory = Memory(layout, is_crowded=rng.random() < 0.5)
    for _ in range(2):
        start = memory.allocate(OBJECT_SIZE, 64).address
        memory.contents.update({start + offset: Byte(rng.getrandbits(8), 0xFF * (rng.random() < 0.02))
                                for offset in range(OBJECT_SIZE)})
    return memory


class Sampler:
    def __init__(self, rng: random.Random, known: Optional[list[int]] = None) -> None:
        self.rng = rng
        self.known = list(known or ())  # bit patterns of the rule, and those drawn so far

    def integer(self, bits: int) -> int:
        rng, top = self.rng, 1 << (bits - 1)
        if self.known and rng.random() < 0.35:
            old = rng.choice(self.known)
            return wrap(rng.choice((old, old, old, -old, ~old, old + 1, old - 1)), bits)
        power = 1 << rng.randrange(bits)
        return wrap(rng.choice((0, 0, 1, 1, -1, -1, 2, top, top - 1, top + 1, power, power, power - 1, -power, bits,
                                bits - 1, rng.randrange(bits), rng.randrange(6), rng.randrange(-9, 9),
                                rng.getrandbits(bits), rng.getrandbits(bits))), bits)

    def float(self, form: Float) -> int:
        rng, infinity = self.rng, ieee.infinity(form)
        sign = rng.choice((0, ieee.sign_bit(form)))
        if self.known and rng.random() < 0.25:
            return wrap(rng.choice(self.known) + rng.choice((0, 0, 0, 1, -1)), form.bits) ^ sign
        if rng.random() < 0.4:
            exact = Fraction(rng.choice((4, 4, 8, 12, rng.randrange(1, 24), 1 << rng.randrange(68))), 4)
            return sign | min(ieee.encode(form, exact) + rng.choice((0, 0, 0, 0, 1, -1)), infinity)
        payload = rng.getrandbits(form.fraction)
        return sign | rng.choice((0, 0, 0, infinity, infinity, infinity - 1, infinity | ieee.quiet_bit(form),
                                  infinity | payload | 1, 1, payload, 1 << form.fraction,
                                  rng.getrandbits(form.bits - 1), rng.getrandbits(form.bits - 1)))

    def bits(self, kind: Scalar) -> int:
        """For a constant; the only constant pointer is null."""
        if isinstance(kind, Ptr):
            return 0
        self.known.append(self.integer(kind.bits) if isinstance(kind, Int) else self.float(kind))
        return self.known[-1]

    def pointer(self, memory: Memory) -> Pointer:
        if self.rng.random() < 0.08:
            return Pointer(0, NOWHERE)
        origin = self.rng.choice((0, 0, 1))
        # Sometimes the address of one object is based on the other.
        start = memory.objects[origin if self.rng.random() < 0.85 else 1 - origin].start
        return Pointer(start + self.rng.choice((0, 0, 0, 0, 1, 4, 16, 32, 32, OBJECT_SIZE)), origin)

    def argument(self, whole: Type, memory: Memory, may_be_undef: bool) -> Argument:
        lanes = scalars(whole)
        if may_be_undef and memory.layout.bits(whole) <= 3 and self.rng.random() < 0.1:
            return None

        def lane(kind: Scalar) -> Lane:
            if self.rng.random() < 0.1 / len(lanes):
                return None
            return self.pointer(memory) if isinstance(kind, Ptr) else self.bits(kind)

        return tuple(map(lane, lanes))

    def lanes(self, kind: Scalar, count: int) -> list[int]:
        style = self.rng.random()
        if style < 0.25 and isinstance(kind, Int):
            return [1 << self.rng.randrange(kind.bits) for _ in range(count)]
        return [self.bits(kind)] * count if style > 0.85 else [self.bits(kind) for _ in range(count)]

    def mask(self, count: int, source: int) -> list[int]:
        """For a shuffle of vectors that have `source` lanes."""
        in_order = [index % (2 * source) for index in range(count)]
        low, high = self.rng.choice(((0, source), (0, source), (source, 2 * source), (0, 2 * source)))
        scattered = [self.rng.randrange(low, high) for _ in range(count)]
        return self.rng.choice((in_order, in_order[::-1], [0] * count, [0] * count, scattered[:1] * count,
                                scattered, scattered, scattered))
