"""Chooses random types that LLVM accepts for the instructions of a match.

Only LLVM's typing rules and the types that the match writes count here. Whether the rule's guards
accept a choice is for the engine to say.
"""
from __future__ import annotations

import random
import re
from typing import Callable, NamedTuple, Optional, Union

from evaluator import floats, ieee, integers
from evaluator.irtypes import (BFLOAT, BOOL, DOUBLE, FLOAT, FP128, HALF, Aggregate, Float, Int, Layout, Ptr, Scalar,
                               Type, Vector, element)

from .patterns import Node, Term, TypeTerm

WIDTHS = (1, 1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8, 9, 12, 13, 16, 17, 24, 31, 32, 33, 48, 63, 64, 65, 128)
FORMATS = (HALF, HALF, HALF, HALF, FLOAT, FLOAT, DOUBLE, DOUBLE, BFLOAT, FP128)
LENGTHS = (0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 2, 2, 3, 3, 4, 5, 8)  # 0 is a scalar
CAST_KINDS = {**dict.fromkeys(("trunc", "zext", "sext"), "ii"), "fpext": "ff", "fptrunc": "ff",
              "sitofp": "if", "uitofp": "if", "fptosi": "fi", "fptoui": "fi", "ptrtoint": "pi", "inttoptr": "ip"}
# A letter for each operand: `=` has the type of the first, `b` is a constant i1 and `n` a constant i32.
INTEGER_INTRINSICS = {
    **dict.fromkeys(("ctpop", "bitreverse", "bswap"), "="), **dict.fromkeys(("abs", "ctlz", "cttz"), "=b"),
    **{sign + name: "==" for sign in "su" for name in (
        "min", "max", "cmp", "add.sat", "sub.sat", "shl.sat",
        "add.with.overflow", "sub.with.overflow", "mul.with.overflow")},
    "fshl": "===", "fshr": "==="}
FLOAT_INTRINSICS = {**dict.fromkeys((*ieee.ROUNDINGS, "fabs", "sqrt", "fptosi.sat", "fptoui.sat"), "="),
                    **dict.fromkeys((*floats.EXTREMES[:4], "copysign"), "=="),
                    "fma": "===", "fmuladd": "===", "is.fpclass": "=n"}
REDUCTIONS = {**dict.fromkeys(("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"), "i"),
              **dict.fromkeys(("fadd", "fmul", "fmin", "fmax"), "f")}


class Conflict(Exception):
    """These choices give no valid IR."""


def require(condition: object) -> None:
    if not condition:
        raise Conflict


def kind_of(choice: Union[Scalar, int]) -> str:
    if isinstance(choice, int):
        return "v" if choice else "s"
    return "i" if isinstance(choice, Int) else "f" if isinstance(choice, Float) else "p"


class Unknown:
    """An element type, of the kinds i, f and p; or a length, of the kinds s and v."""

    def __init__(self, kinds: str, fixed: Union[Scalar, int, None] = None) -> None:
        self.kinds, self.fixed, self.chosen = kinds, fixed, fixed
        self.parent: Optional[Unknown] = None

    def root(self) -> Unknown:
        return self.parent.root() if self.parent else self

    def unify(self, other: Unknown) -> None:
        first, second = self.root(), other.root()
        if first is not second:
            require(None in (first.fixed, second.fixed) or first.fixed == second.fixed)
            first.kinds = "".join(kind for kind in first.kinds if kind in second.kinds)
            first.fixed = second.fixed if first.fixed is None else first.fixed
            second.parent = first
            require(first.kinds)

    def limit(self, kinds: str) -> None:
        self.unify(Unknown(kinds))

    def fix(self, choice: Union[Scalar, int]) -> None:
        self.unify(Unknown(kind_of(choice), choice))


class Slot(NamedTuple):
    element: Unknown
    length: Unknown

    def unify(self, *others: Slot) -> None:
        for other in others:
            self.element.unify(other.element)
            self.length.unify(other.length)

    def fix(self, whole: Type) -> None:
        require(not isinstance(whole, Aggregate))
        self.element.fix(element(whole))
        self.length.fix(whole.count if isinstance(whole, Vector) else 0)

    def type(self) -> Type:
        lane, count = self.element.root().chosen, self.length.root().chosen
        assert isinstance(lane, (Int, Float, Ptr)) and isinstance(count, int)
        return Vector(count, lane) if count else lane


class Typing:
    def __init__(self, nodes: list[Node], layout: Layout, rng: random.Random) -> None:
        self.layout, self.rng = layout, rng
        self.slots: list[Slot] = []
        self.named: dict[str, Slot] = {}
        self.operands: dict[str, list[Slot]] = {}
        self.subjects: dict[str, Slot] = {}  # what each getelementptr steps over
        self.constants: set[str] = set()  # values that LLVM wants to be constants
        self.conditions: list[Callable[[], bool]] = []
        self.pairs = {node.name for node in nodes if node.detail.endswith(".with.overflow")}
        for node in nodes:
            require(node.name not in self.named)
            require(all((term.text in self.pairs) == (node.opcode == "extractvalue") for term in node.operands))
            self.operands[node.name] = [self.of_term(term) for term in node.operands]
            self.constrain(node, self.slot(node.name), self.operands[node.name])

    def slot(self, name: str = "") -> Slot:
        if name not in self.named:
            self.slots.append(Slot(Unknown("ifp"), Unknown("sv")))
            if name in ("", "_"):
                return self.slots[-1]
            self.named[name] = self.slots[-1]
        return self.named[name]

    def annotate(self, slot: Slot, written: Optional[TypeTerm]) -> None:
        if isinstance(written, str):
            slot.unify(self.slot(written))
        elif isinstance(written, tuple):
            member = self.slot()
            self.annotate(member, written[1])
            self.lane_of(slot, member)
            count = written[0]
            slot.length.unify(Unknown("v", int(count)) if count.isdigit() else self.slot(f"length {count}").length)
        elif written is not None:
            slot.fix(written)

    def of_term(self, term: Term) -> Slot:
        text = term.text
        # The same constant may or may not have to be of one type.
        slot = self.slot(text if text[:1] in ("%", "<") or text[:1] == "$" and self.rng.random() < 0.8 else "")
        self.annotate(slot, term.type)
        for lane in term.lanes:
            self.lane_of(slot, self.of_term(lane))
            slot.length.fix(len(term.lanes))
        if text[:1] == "<":
            slot.length.limit("v")
        elif text in ("true", "false"):
            slot.element.fix(BOOL)
        elif text == "null":
            slot.element.limit("p")
        elif re.fullmatch(r"-?\d+", text):
            slot.element.limit("if" if self.rng.random() < 0.2 else "i")
        elif re.fullmatch(r"-?(\d.*|inf|nan)", text):
            slot.element.limit("f")
        return slot

    @staticmethod
    def lane_of(vector: Slot, lane: Slot) -> None:
        vector.element.unify(lane.element)
        vector.length.limit("v")
        lane.length.fix(0)

    def bits(self, slot: Slot) -> int:
        return self.layout.bits(element(slot.type()))

    def constrain(self, node: Node, result: Slot, args: list[Slot]) -> None:
        opcode = node.opcode
        self.annotate(self.subjects.setdefault(node.name, self.slot()) if opcode == "getelementptr" else result,
                      node.type)
        if opcode == "call":
            self.call(node, result, args)
        elif opcode in CAST_KINDS or opcode == "bitcast":
            require(len(args) == 1)
            self.cast(opcode, args[0], result)
        elif opcode in ("extractelement", "insertelement", "shufflevector"):
            require(len(args) == (2 if opcode == "extractelement" else 3))
            self.lane_move(node, result, args)
        elif opcode in ("load", "store", "getelementptr"):
            self.address(node, result, args)
        elif opcode in ("icmp", "fcmp"):
            require(len(args) == 2)
            require(node.detail in (integers.PREDICATES if opcode == "icmp" else floats.PREDICATES))
            args[0].unify(args[1], Slot(Unknown("ip" if opcode == "icmp" else "f"), result.length))
            result.element.fix(BOOL)
        elif opcode == "select":
            require(len(args) == 3)
            result.unify(*args[1:])
            args[0].element.fix(BOOL)
            args[0].length.unify(result.length if self.rng.random() < 0.6 else Unknown("s", 0))
        elif opcode == "extractvalue":
            require(node.number < 2)
            result.unify(Slot(Unknown("i", BOOL), args[0].length) if node.number else args[0])
        else:
            require(opcode in (*integers.OPERATORS, *floats.OPERATORS, "fneg", "freeze", "phi"))
            require(opcode == "phi" and args or len(args) == (1 if opcode in ("fneg", "freeze") else 2))
            result.unify(*args)
            result.element.limit("i" if opcode in integers.OPERATORS else "ifp" if opcode in ("freeze", "phi") else "f")

    def cast(self, opcode: str, old: Slot, new: Slot) -> None:
        if opcode == "bitcast":
            self.conditions.append(lambda: old.type() == new.type() or all(
                not isinstance(element(each.type()), Ptr) for each in (old, new))
                and self.layout.bits(old.type()) == self.layout.bits(new.type()))
            return
        old.length.unify(new.length)
        old.element.limit(CAST_KINDS[opcode][0])
        new.element.limit(CAST_KINDS[opcode][1])
        if opcode.endswith(("ext", "trunc")):
            narrow, wide = (old, new) if opcode.endswith("ext") else (new, old)
            self.conditions.append(lambda: self.bits(narrow) < self.bits(wide))

    def lane_move(self, node: Node, result: Slot, args: list[Slot]) -> None:
        if node.opcode == "shufflevector":
            args[0].unify(args[1], Slot(result.element, Unknown("v")))
            args[2].unify(Slot(Unknown("i", Int(32)), result.length))
            result.length.limit("v")
            if self.rng.random() < 0.5:
                result.length.unify(args[0].length)
            self.constants.add(node.operands[2].text)
            return
        args[-1].unify(Slot(Unknown("i"), Unknown("s", 0)))
        self.lane_of(args[0], result if node.opcode == "extractelement" else args[1])
        if node.opcode == "insertelement":
            result.unify(args[0])

    def address(self, node: Node, result: Slot, args: list[Slot]) -> None:
        require(len(args) == (1 if node.opcode == "load" else 2) and node.number & (node.number - 1) == 0)
        pointer = args[node.opcode == "store"]
        pointer.element.limit("p")
        if node.opcode != "getelementptr":
            pointer.length.fix(0)
            return
        args[1].element.limit("i")
        result.element.unify(pointer.element)
        for each in self.rng.choice((args, args, args, args[:1], args[1:])):
            result.length.unify(each.length)
        self.conditions.append(lambda: all(
            each.length.root().chosen in (0, result.length.root().chosen) for each in args))

    def call(self, node: Node, result: Slot, args: list[Slot]) -> None:
        name = node.detail
        if name.startswith("vector.reduce."):
            name = name.rpartition(".")[2]
            require(name in REDUCTIONS and len(args) == 1 + (name in ("fadd", "fmul")))
            result.element.limit(REDUCTIONS[name])
            result.unify(*args[:-1])
            self.lane_of(args[-1], result)
        elif name == "masked.load":
            require(len(args) in (3, 4))
            args[0].unify(Slot(Unknown("p"), Unknown("s", 0)))
            args[-2].unify(Slot(Unknown("i", BOOL), result.length))
            result.unify(args[-1], Slot(Unknown("if"), Unknown("v")))
            self.conditions.append(lambda: self.bits(result) % 8 == 0)
            if len(args) == 4:
                args[1].fix(Int(32))
                self.constants.add(node.operands[1].text)
        else:
            self.lanewise_call(node, result, args)

    def lanewise_call(self, node: Node, result: Slot, args: list[Slot]) -> None:
        name = node.detail
        letters = {**INTEGER_INTRINSICS, **FLOAT_INTRINSICS}.get(name, "")
        require(len(letters) == len(args))
        args[0].unify(Slot(Unknown("i" if name in INTEGER_INTRINSICS else "f"), result.length))
        for letter, term, slot in zip(letters, node.operands, args):
            if letter == "=":
                slot.unify(args[0])
            else:
                slot.fix(BOOL if letter == "b" else Int(32))
                self.constants.add(term.text)
        if name == "is.fpclass":
            result.element.fix(BOOL)
        elif name[1:] == "cmp" or name.startswith("fpto"):
            result.element.limit("i")
            self.conditions.append(lambda: self.bits(result) > 1)
        else:
            result.unify(args[0])
        if name == "bswap":
            self.conditions.append(lambda: self.bits(result) % 16 == 0)

    def choose(self, numbers: list[int]) -> None:
        """Widths at and next to these numbers, which the rule mentions, are tried too."""
        near = [n + step for n in numbers for step in (-1, 0, 1) if 0 < n + step <= 257]
        unknowns = list(dict.fromkeys(each.root() for slot in self.slots for each in slot))
        for attempt in range(40):
            # Sizes that must be equal are easier to find among the usual widths.
            widths = (8, 16, 32, 64) if attempt > 15 else near if near and self.rng.random() < 0.2 else WIDTHS
            for each in unknowns:
                each.chosen = self.draw(each.kinds, self.rng.choice(widths)) if each.fixed is None else each.fixed
            if all(holds() for holds in self.conditions):
                return
        raise Conflict

    def draw(self, kinds: str, width: int) -> Union[Scalar, int]:
        if kinds[0] in "sv":
            return self.rng.choice([each for each in LENGTHS if kind_of(each) in kinds])
        kind = self.rng.choice([each for each in "iiiiffp" if each in kinds])
        if kind == "p":
            return Ptr(self.rng.choice((0, 0, 0, 1)))
        return Int(width) if kind == "i" else self.rng.choice(FORMATS)
