"""Nondeterminism. A run asks a chooser wherever LLVM allows several values, so the set of allowed
results is what the runs give under all answers."""
from __future__ import annotations

import random
from typing import Hashable, Iterable, Sequence, TypeVar

T = TypeVar("T")
WIDEST_LISTED = 8


class Chooser:
    """Takes the first of everything."""

    def __init__(self, hints: Iterable[int] = ()) -> None:
        self.hints = list(hints)  # bit patterns that are worth trying first
        self.asked = 0
        self.sampled = False  # whether some question had too many answers to list

    def index(self, _topic: Hashable, _count: int) -> int:
        return 0

    def pick(self, topic: Hashable, options: Sequence[T]) -> T:
        """All lanes of an instruction ask under the same topic."""
        if len(options) == 1:
            return options[0]
        self.asked += 1
        return options[self.index(topic, len(options)) % len(options)]

    def any_bits(self, topic: Hashable, bits: int) -> int:
        size = 1 << bits
        likely = [n % size for n in (*self.hints, 0, -1, 1, size // 2, size // 2 - 1, size // 4, size // 3)]
        self.sampled |= bits > WIDEST_LISTED
        rest = range(size if bits <= WIDEST_LISTED else 0)
        options: list[int] = list(dict.fromkeys([*likely, *rest]))
        return self.pick(topic, options)


class RandomChooser(Chooser):
    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self.rng = rng

    def index(self, _topic: Hashable, _count: int) -> int:
        return self.rng.randrange(_count)


class Odometer(Chooser):
    """Goes through all answers, a run for each. With `lanes_alike`, all lanes get the same answer:
    that still shows each value of each lane, in far fewer runs, but not each combination."""

    def __init__(self, hints: Iterable[int] = (), lanes_alike: bool = False) -> None:
        super().__init__(hints)
        self.lanes_alike = lanes_alike
        self.wheels: dict[Hashable, tuple[int, int]] = {}  # the answer, and how many there are

    def index(self, _topic: Hashable, _count: int) -> int:
        key = _topic if self.lanes_alike else self.asked
        answer, count = self.wheels.get(key, (0, 0))
        self.wheels[key] = answer, max(count, _count)
        return answer

    def advance(self) -> bool:
        """Prepares the next run, if there is one."""
        self.asked = 0
        while self.wheels:
            key, (answer, count) = self.wheels.popitem()
            if answer + 1 < count:
                self.wheels[key] = answer + 1, count
                return True
        return False
