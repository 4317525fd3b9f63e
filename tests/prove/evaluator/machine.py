"""Runs a function once, with a chooser to settle what LLVM leaves open.

Each use of `undef` may see another value, and so may each use of what is computed from it. Such a
value is held as a function that computes it anew.
"""
from __future__ import annotations

import functools
from typing import Callable, NamedTuple, Optional, Sequence, Union

from . import ieee, integers
from .choices import Chooser
from .ir import NO_PROMISES, Function, Instruction, Module, Operand, Promises
from .irtypes import Aggregate, Float, Int, Ptr, Scalar, Type, element, scalars
from .memory import Byte, Memory
from .operations import Operation, numbers
from .values import NOWHERE, Lane, Pointer, UndefinedBehaviour, Unsupported, Value, wrap

Held = Union[Value, Callable[[], Value]]
Argument = Optional[Value]  # None is undef
MOST_STEPS = 10_000


class Outcome(NamedTuple):
    value: Value
    memory: dict[int, Byte]


def read(held: Held) -> Value:
    return held if isinstance(held, tuple) else held()


def breaks(promises: Promises, kind: Scalar, lane: Lane) -> bool:
    if isinstance(lane, Pointer):
        return promises.nonnull and not lane.address or lane.address % promises.alignment != 0
    if lane is not None and isinstance(kind, Float):
        return ieee.classify(kind, lane) in promises.never
    if lane is not None and isinstance(kind, Int) and promises.ranges:
        return not any(wrap(lane - low, kind.bits) < wrap(high - low, kind.bits) for low, high in promises.ranges)
    return False


def keep_promises(promises: Promises, whole: Type, held: Held) -> Held:
    if promises is NO_PROMISES or promises == NO_PROMISES:
        return held

    def checked() -> Value:
        return tuple(None if breaks(promises, kind, lane) else lane for kind, lane in zip(scalars(whole), read(held)))

    if not promises.noundef:
        return checked() if isinstance(held, tuple) else checked
    value = checked()
    if None in value or value != checked():
        raise UndefinedBehaviour
    return value


class Machine:
    def __init__(self, module: Module, memory: Memory, chooser: Chooser) -> None:
        self.module, self.memory, self.chooser = module, memory.copy(), chooser
        self.steps = 0
        self.variables = {name: (self.memory.allocate(module.layout.size(first.type), alignment),)
                          for name, (first, alignment) in module.variables.items()}
        for name, (first, _) in module.variables.items():
            if first.source != "undef" and scalars(first.type):
                self.memory.store(self.variables[name][0], first.type, read(self.hold(first, {})), 1)

    def run(self, name: str, arguments: Sequence[Argument], readings: int) -> Optional[Outcome]:
        """None is undefined behaviour. Reading the result twice tells undef from a frozen value."""
        function, lasting = self.module.functions[name], list(self.memory.objects)
        try:
            held = self.call(function, [self.hold(Operand(each.type, "undef"), {}) if value is None else value
                                        for each, value in zip(function.parameters, arguments)])
            value = tuple(lane for _ in range(readings) for lane in read(held))
        except UndefinedBehaviour:
            return None
        end = lasting[-1].stop if lasting else 0
        return Outcome(value, {address: byte for address, byte in self.memory.contents.items() if address < end})

    def anything(self, kind: Scalar) -> Lane:
        bits = self.chooser.any_bits(self.steps, self.module.layout.bits(kind))
        return Pointer(bits, NOWHERE) if isinstance(kind, Ptr) else bits

    def undefined(self, whole: Type) -> Value:
        self.steps += 1
        return tuple(map(self.anything, scalars(whole)))

    def hold(self, operand: Operand, names: dict[str, Held]) -> Held:
        source = operand.source
        if isinstance(source, int):
            return (source,)
        if isinstance(source, Instruction):
            return self.execute(source, names)
        if isinstance(source, list):
            members = [self.hold(member, names) for member in source]

            def joined() -> Value:
                return tuple(lane for member in members for lane in read(member))

            return joined if any(map(callable, members)) else joined()
        if source[0] in "%@":
            return names[source] if source[0] == "%" else self.variables[source]
        if source == "undef":
            return functools.partial(self.undefined, operand.type)
        return tuple(None if source == "poison" else Pointer(0, NOWHERE) if isinstance(kind, Ptr) else 0
                     for kind in scalars(operand.type))

    def operation(self, instruction: Instruction) -> Operation:
        self.steps += 1
        step = self.steps
        return Operation(instruction, self.module.layout,
                         lambda topic, options: self.chooser.pick((step, topic), options))

    def call(self, function: Function, arguments: list[Held]) -> Held:
        names = {str(each.source): keep_promises(each.promises, each.type, held)
                 for each, held in zip(function.parameters, arguments)}
        previous, label = "", next(iter(function.blocks))
        while self.steps < MOST_STEPS:
            self.steps += 1
            *body, last = function.blocks[label]
            names.update({each.name: self.enter(each, previous, names) for each in body if each.opcode == "phi"})
            for each in body:
                if each.opcode != "phi":
                    names[each.name] = keep_promises(each.promises, each.type, self.execute(each, names))
            held = self.hold(last.operands[0], names) if last.operands else ()
            if last.opcode == "ret":
                return held
            if last.opcode == "unreachable":
                raise UndefinedBehaviour
            condition = read(keep_promises(Promises(noundef=True), last.type, held))
            # A branch is a switch whose one case is false.
            cases = [read(self.hold(each, names)) for each in last.operands[1:]] if last.opcode == "switch" else [(0,)]
            previous, label = label, last.labels[cases.index(condition) + 1 if condition in cases else 0]
        raise Unsupported("a long loop")

    def enter(self, phi: Instruction, previous: str, names: dict[str, Held]) -> Held:
        held = self.hold(phi.operands[phi.labels.index(previous)], names)

        def passed() -> Value:
            return tuple(map(self.operation(phi).with_flags, read(held)))

        return passed() if isinstance(held, tuple) else passed

    def execute(self, instruction: Instruction, names: dict[str, Held]) -> Held:
        opcode, operands = instruction.opcode, instruction.operands
        if opcode == "shufflevector":
            operands = [*operands[:2], as_mask(operands[2])]
        held = [keep_promises(each.promises, each.type, self.hold(each, names)) for each in operands]
        if instruction.detail in self.module.functions:
            return self.call(self.module.functions[instruction.detail], held)
        if opcode == "freeze":
            value = read(held[0])
            self.steps += 1
            return tuple(self.anything(kind) if lane is None else lane
                         for kind, lane in zip(scalars(instruction.type), value))
        if opcode in ("alloca", "load", "store") or instruction.detail.startswith("@llvm.masked.load."):
            # Memory holds just one of the values that a stored undef stands for.
            self.chooser.sampled |= opcode == "store" and callable(held[0])
            return self.access(instruction, [read(each) for each in held])

        def computed() -> Value:
            args = [read(each) for each in held]
            if opcode == "getelementptr":
                return self.offsets(instruction, args)
            return self.operation(instruction).run(args)

        if not any(map(callable, held)):
            return computed()
        if opcode in integers.DIVISIONS:
            computed()  # it may trap, even if nothing reads it
        return computed

    def offsets(self, instruction: Instruction, args: list[Value]) -> Value:
        layout, pointer, count = self.module.layout, element(instruction.type), max(map(len, args))
        assert isinstance(pointer, Ptr)
        found: list[Lane] = []
        for base, *indices in zip(*(arg * (count // len(arg)) for arg in args)):
            if not isinstance(base, Pointer) or None in indices:
                found.append(None)
                continue
            whole: Type = Aggregate((instruction.subject,), is_array=True)
            steps = []
            for index, operand in zip(indices, instruction.operands[1:]):
                assert isinstance(index, int)
                if isinstance(whole, Aggregate) and not whole.is_array:
                    steps.append((index and 1, 2, layout.offsets(whole)[index]))
                    whole = whole.fields[index]
                else:
                    whole = whole.fields[0] if isinstance(whole, Aggregate) else element(whole)
                    steps.append((index, layout.bits(element(operand.type)), layout.size(whole)))
            found.append(self.memory.offset(base, layout.index_bits(pointer), instruction.flags, steps))
        return tuple(found)

    def access(self, instruction: Instruction, args: list[Value]) -> Value:
        layout = self.module.layout
        if instruction.opcode == "call":
            return self.masked_load(instruction.type, args)
        whole = instruction.operands[0].type if instruction.opcode == "store" else instruction.subject
        alignment = instruction.alignment or layout.alignment(whole)
        if instruction.opcode == "alloca":
            count = numbers(args[0])[0] or 0 if args else 1
            return (self.memory.allocate(count * layout.size(whole), alignment),)
        if instruction.opcode == "load":
            return self.memory.load(args[0][0], whole, alignment)
        self.memory.store(args[1][0], whole, args[0], alignment)
        return ()

    def masked_load(self, whole: Type, args: list[Value]) -> Value:
        # Since LLVM 22 the alignment is an attribute, which makes a misaligned pointer poison.
        alignment = numbers(args.pop(1))[0] or 1 if len(args) == 4 else 1
        (base,), mask, others = args
        if not any(mask) and None not in mask:
            return others
        if None in mask or not isinstance(base, Pointer) or base.address % alignment:
            raise UndefinedBehaviour
        size, rest = divmod(self.module.layout.bits(element(whole)), 8)
        if rest:  # the lanes share bytes
            return tuple(lane if enabled else other
                         for enabled, lane, other in zip(mask, self.memory.load(base, whole, 1), others))
        return tuple(self.memory.load(base._replace(address=base.address + index * size), element(whole), 1)[0]
                     if enabled else others[index] for index, enabled in enumerate(mask))


def as_mask(operand: Operand) -> Operand:
    """In a shuffle's mask, `undef` is an older spelling of `poison`."""
    if isinstance(operand.source, list):
        return operand._replace(source=[as_mask(lane) for lane in operand.source])
    return operand._replace(source="poison") if operand.source == "undef" else operand
