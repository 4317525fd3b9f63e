"""The instructions and intrinsics that compute a value from their operands alone."""
from __future__ import annotations

import dataclasses
import functools
import re
from typing import Callable, Optional, Sequence

from . import floats, integers
from .floats import Pick
from .ir import Instruction
from .irtypes import Aggregate, Float, Int, Layout, Ptr, Scalar, Type, element, scalars
from .memory import pack, unpack
from .values import ANYWHERE, Lane, Pointer, Unsupported, Value, number, wrap

FLOAT_REDUCTIONS = {"fadd": "fadd", "fmul": "fmul", "fmin": "minnum", "fmax": "maxnum",
                    "fminimum": "minimum", "fmaximum": "maximum"}


@functools.cache
def intrinsic_name(callee: str) -> str:
    """Without `llvm.` and the types."""
    return re.sub(r"(\.(v\d+)?([ip]|b?f)\d+\w*)*$", "", callee.removeprefix("@llvm."))


def numbers(value: Value) -> list[Optional[int]]:
    return [None if lane is None else number(lane) for lane in value]


@dataclasses.dataclass
class Operation:
    """One execution of an instruction."""
    instruction: Instruction
    layout: Layout
    pick: Pick

    def on_lane(self, name: str, old: Scalar, new: Scalar, lanes: Value) -> Lane:
        flags, bits = self.instruction.flags, self.layout.bits(old)
        if name in integers.DIVISIONS:
            return integers.divide(name, flags, bits, *numbers(lanes))
        if None in lanes:
            return None
        args = [number(lane) for lane in lanes if lane is not None]
        if isinstance(old, Float):
            return floats.operate(name, flags, old, new, args, self.pick)
        if name in integers.OPERATORS:
            return integers.binary(name, flags, bits, *args)
        if name in integers.PREDICATES:
            return integers.compare(name, flags, bits, *args)
        if isinstance(new, Float):
            value = floats.from_integer(name, flags, bits, new, args[0])
            return self.with_flags(value)
        if name == "inttoptr":
            return Pointer(wrap(args[0], self.layout.bits(new)), ANYWHERE)
        if not isinstance(new, Int):
            raise Unsupported(name)
        if isinstance(old, Ptr):
            return wrap(args[0], new.bits)
        if name in ("trunc", "zext", "sext"):
            return integers.resize(name, flags, bits, new.bits, args[0])
        return integers.intrinsic(name, bits, new.bits, args)

    def lanewise(self, name: str, new: Type, args: list[Value]) -> Value:
        """A scalar beside vectors, such as the flag of `llvm.abs`, counts for every lane."""
        old, count = element(self.instruction.operands[0].type), len(args[0])
        return tuple(self.on_lane(name, old, element(new), lanes)
                     for lanes in zip(*(arg * (count // len(arg)) for arg in args)))

    def with_flags(self, lane: Lane) -> Lane:
        """Fast-math flags, on a value that the instruction only passes on."""
        form = element(self.instruction.type)
        if isinstance(form, Float) and isinstance(lane, int):
            return floats.apply_flags(self.instruction.flags, form, lane, self.pick, "result")
        return lane

    def select(self, conditions: Value, first: Value, second: Value) -> Value:
        return tuple(None if condition is None else self.with_flags(a if condition else b)
                     for condition, a, b in zip(conditions * len(first), first, second))

    def bitcast(self, value: Value) -> Value:
        old, new = self.instruction.operands[0].type, self.instruction.type
        if isinstance(element(old), Ptr):
            return value
        return unpack(self.layout, new, *pack(self.layout, old, value))

    def member(self) -> slice:
        """The lanes that the indices of an extractvalue or insertvalue name."""
        whole, start = self.instruction.operands[0].type, 0
        for index in self.instruction.indices:
            assert isinstance(whole, Aggregate)
            start += sum(len(scalars(field)) for field in whole.fields[:index])
            whole = whole.fields[index]
        return slice(start, start + len(scalars(whole)))

    def reduce(self, name: str, args: list[Value]) -> Value:
        """Floats are reduced in order, from the start value if there is one."""
        lane, name = element(self.instruction.type), FLOAT_REDUCTIONS.get(name, name)
        total, *rest = (each for arg in args for each in arg)
        for step, each in enumerate(rest):
            pick: Pick = functools.partial(prefixed, self.pick, step)
            total = dataclasses.replace(self, pick=pick).on_lane(name, lane, lane, (total, each))
        return (total if rest else self.with_flags(total),)

    def intrinsic(self, name: str, args: list[Value]) -> Value:
        if name.startswith("vector.reduce."):
            return self.reduce(name.rpartition(".")[2], args)
        if name.endswith(".with.overflow"):
            whole = self.instruction.operands[0].type
            bits = self.layout.bits(element(whole))
            return self.lanewise(name[1:4], whole, args) + tuple(
                None if a is None or b is None else integers.overflows(name, bits, a, b)
                for a, b in zip(*map(numbers, args)))
        return self.lanewise(name, self.instruction.type, args)

    def run(self, args: list[Value]) -> Value:
        opcode = self.instruction.opcode
        if opcode == "call":
            return self.intrinsic(intrinsic_name(self.instruction.detail), args)
        if opcode in LANE_MOVES:
            return LANE_MOVES[opcode](*args)
        if opcode == "select":
            return self.select(*args)
        if opcode == "bitcast":
            return self.bitcast(args[0])
        if opcode == "extractvalue":
            return args[0][self.member()]
        if opcode == "insertvalue":
            return args[0][:self.member().start] + args[1] + args[0][self.member().stop:]
        return self.lanewise(self.instruction.detail or opcode, self.instruction.type, args)


def prefixed(pick: Pick, step: int, topic: str, options: Sequence[int]) -> int:
    return pick(f"{step} {topic}", options)


def extract(vector: Value, indices: Value) -> Value:
    return tuple(None if index is None or index >= len(vector) else vector[index] for index in numbers(indices))


def insert(vector: Value, lane: Value, indices: Value) -> Value:
    index = numbers(indices)[0]
    if index is None or index >= len(vector):
        return (None,) * len(vector)
    return vector[:index] + lane + vector[index + 1:]


LANE_MOVES: dict[str, Callable[..., Value]] = {
    "extractelement": extract, "insertelement": insert,
    "shufflevector": lambda first, second, mask: extract(first + second, mask)}
