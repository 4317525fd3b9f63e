"""Whether everything that one function may do on an input is something that another may do."""
from __future__ import annotations

import random
from dataclasses import dataclass
from typing import Iterator, NamedTuple, Optional, Sequence

from .choices import Chooser, Odometer, RandomChooser
from .ir import Module
from .machine import Argument, Machine, Outcome
from .memory import POISON_BYTE, Byte, Memory
from .values import ANYWHERE, NOWHERE, Lane, Pointer, number


class Difference(NamedTuple):
    before: Optional[Outcome]  # one of the things that the original does
    after: Optional[Outcome]  # something that it does not; None is undefined behaviour
    is_certain: bool  # or else the original had too many choices to try them all

    def __str__(self) -> str:
        if self.before and self.after and all(map(lane_allows, self.before.value, self.after.value)):
            return "the memory differs"
        return f"{describe(self.before)} became {describe(self.after)}"


def describe_lanes(value: Argument) -> str:
    if value is None:
        return "undef"
    return "<" + ", ".join("poison" if lane is None else hex(lane) if isinstance(lane, int) else str(lane)
                           for lane in value) + ">"


def describe(outcome: Optional[Outcome]) -> str:
    return describe_lanes(outcome.value) if outcome else "undefined behaviour"


def origin_allows(old: int, new: int) -> bool:
    """The new pointer must reach all that the old one did."""
    return old in (new, NOWHERE) or new == ANYWHERE


def lane_allows(old: Lane, new: Lane) -> bool:
    if isinstance(old, Pointer) and isinstance(new, Pointer):
        return old.address == new.address and origin_allows(old.origin, new.origin)
    return old is None or old == new


def byte_allows(old: Byte, new: Byte) -> bool:
    changed = (old.bits ^ new.bits | new.poison) & ~old.poison
    return old.poison == 0xFF or not changed and origin_allows(old.origin, new.origin)


def memory_allows(old: Outcome, new: Outcome) -> bool:
    return old.memory == new.memory or all(
        byte_allows(byte, new.memory.get(address, POISON_BYTE)) for address, byte in old.memory.items())


def allows(old: Optional[Outcome], new: Optional[Outcome]) -> bool:
    if old is None or new is None:
        return old is None
    return all(map(lane_allows, old.value, new.value)) and memory_allows(old, new)


@dataclass
class Comparison:
    """One call of a function, in a module and in its rewritten form."""
    before: Module
    after: Module
    function: str
    arguments: Sequence[Argument]
    memory: Memory

    def __post_init__(self) -> None:
        self.readings = 1 + any(each.opcode == "freeze" for function in self.before.functions.values()
                                for block in function.blocks.values() for each in block)

    def run(self, module: Module, chooser: Chooser) -> Optional[Outcome]:
        return Machine(module, self.memory, chooser).run(self.function, self.arguments, self.readings)

    def all_runs(self, module: Module, chooser: Odometer, limit: int) -> Iterator[Optional[Outcome]]:
        """If the limit cuts them short, the chooser is marked as having sampled."""
        for _ in range(limit):
            yield self.run(module, chooser)
            if not chooser.advance():
                return
        chooser.sampled = True

    def some_results(self, count: int, rng: random.Random) -> list[Optional[Outcome]]:
        first = Chooser()
        found = [self.run(self.after, first)]
        for _ in range(count if first.asked else 0):
            if (outcome := self.run(self.after, RandomChooser(rng))) not in found:
                found.append(outcome)
        return found

    def unexplained(self, results: list[Optional[Outcome]], limit: int) -> Optional[Difference]:
        """Looks for a run of the original that allows each result."""
        chooser, old = Odometer(hints(results)), None
        for old in self.all_runs(self.before, chooser, limit):
            results = [new for new in results if not allows(old, new)]
            if not results:
                return None
        return Difference(old, results[0], not chooser.sampled)

    def explained_by_lane(self, results: list[Optional[Outcome]], limit: int) -> bool:
        """Like `unexplained`, but each lane of a result may have a run of its own."""
        left = [(new, index) for new in results for index in range(len(new.value) if new and new.value else 1)]
        for old in self.all_runs(self.before, Odometer(hints(results), lanes_alike=True), limit):
            if old is None:
                return True
            left = [(new, index) for new, index in left if not (
                new and memory_allows(old, new)
                and all(map(lane_allows, old.value[index:index + 1], new.value[index:index + 1])))]
            if not left:
                return True
        return False

    def quickly(self, rng: random.Random) -> Optional[Difference]:
        """May miss a difference, but one that it calls certain is."""
        results = self.some_results(4, rng)
        found = self.unexplained(results, 40)
        if not found or found.is_certain:
            return found
        return None if self.explained_by_lane(results, 200) else self.unexplained(results, 600)

    def thoroughly(self, rng: random.Random) -> Optional[Difference]:
        return self.unexplained(self.some_results(300, rng), 70_000)


def hints(results: list[Optional[Outcome]]) -> list[int]:
    return [number(lane) for each in results if each for lane in each.value if lane is not None][:16]
